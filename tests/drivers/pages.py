"""Short ways to open and look at pages in Chromium."""

import json
import os
import re
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.drivers import program, site

PHONE = (360, 640)
GUARD_MS = 1600  # longer than any guard against slips
# A table's first picture is there before its scripts are, and takes no key until then.
_LISTENING = "html:has(#table[data-turn], #offline:not(:empty)), html.replay, html.page"
_TURN_PAGE = "(ms) => (top.name = (Number(top.name) || 0) + ms)"
TURNED = Path(__file__).with_name("turned")
_TURN_WORKER = """(ms) => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + ms;
}"""
expect.set_options(timeout=20_000)


def button(page, words):
    """By some whole words of its name."""
    name = re.compile(rf"(^| ){re.escape(words)}( |$)")
    return page.locator(_LISTENING).get_by_role("button", name=name)


def field(page, name):
    return page.locator(_LISTENING).get_by_role("textbox", name=name)


def sees(page, text):
    expect(page.locator("#table")).to_contain_text(
        text, use_inner_text=True, ignore_case=is_original(page)
    )
    is_listening(page)


def is_original(page):
    """That look writes in capitals."""
    expect(page.locator("main").first).to_be_attached()
    return bool(page.locator("html.original").count())


def is_listening(page):
    expect(page.locator(_LISTENING)).to_be_attached()


def is_accessible(page):
    page.wait_for_load_state()
    expect(page.locator("main").first).to_be_attached()
    page.emulate_media(reduced_motion="reduce")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def stored(home):
    site.copy_store_into(home)
    return json.loads(program.run(home, "export").out)


def open_table(visit, server, words, **options):
    board = visit(server.host_link, **options)
    board.get_by_role("button", name=words).click()
    board.wait_for_selector("[data-turn]")
    return board


def join(visit, board, name, **options):
    phone = visit(board.get_attribute(".qr", "data-link"), PHONE, has_touch=True, **options)
    phone.wait_for_selector("[data-turn]")
    phone.get_by_role("textbox").fill(name)
    phone.tap("#send-join")
    sees(board, name)
    return phone


def take_seat(visit, board, name, size=PHONE, **options):
    """A phone for an evening that is already in play."""
    phone = visit(board.get_attribute(".qr", "data-link"), size, has_touch=True, **options)
    phone.click("#do-seats")
    phone.click(f"[data-do=ask][data-value='{name}']")
    board.click("#asking [data-do=give]")
    phone.wait_for_selector("#keys", state="attached")
    later(phone)
    return phone


def centre(page, selector):
    page.wait_for_selector(selector)
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def clicks(page, place, count, pause_ms):
    """Their times are given, so that a busy machine cannot pull a double click apart."""
    session, start = page.context.new_cdp_session(getattr(page, "tab", page)), time.time()
    for click in range(count):
        event = {"x": place[0], "y": place[1], "button": "left", "clickCount": 1}
        event["timestamp"] = start + click * pause_ms / 1000
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": kind, **event})
        page.wait_for_timeout(pause_ms)  # the page may change between the halves


def click_slowly(page, place, count):
    """Once a second."""
    for _click in range(count):
        page.mouse.click(*place)
        page.wait_for_load_state()
        later(page, 1000)


def tool(page, name):
    is_listening(page)
    later(page)
    page.click("#tool-menu")
    page.click(f"#tool-{name}")


def answered(page):
    """Returns once the table has answered all that this page has sent."""
    shown = f"document.querySelector('{site.SHOWN}')?.contentWindow ?? globalThis"
    getattr(page, "tab", page).wait_for_function(f"() => !({shown}).openWish", polling=10)


def later(page, milliseconds=GUARD_MS):
    """Once the page has its answers, turns on the clocks of the table and of every page."""
    answered(page)
    with Path(os.environ["TURNED_CLOCK"]).open("ab") as tenths:
        tenths.write(bytes(milliseconds // 100))
    for tab in (tab for context in page.context.browser.contexts for tab in context.pages):
        tab.wait_for_function(_TURN_PAGE, arg=milliseconds)  # which outlasts a navigation
        for worker in tab.workers:
            worker.evaluate(_TURN_WORKER, milliseconds)


def house_rule(page, choice):
    """In the set-up; such as "take_back-yes"."""
    button(page, "House rules").click()
    page.click(f"#rule-{choice}")
    page.click("#house-rules-close")
    answered(page)
