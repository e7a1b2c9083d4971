"""What can be wrong with any screen in Chromium, at any size."""

import re
from collections import Counter
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.drivers.pages import PHONE

SIZES = [(640, 300), (820, 1180), (640, 720), (360, 640), (390, 664), (1280, 720), (1920, 1080)]
_FAULTS = Path(__file__).with_name("faults.js").read_text().removeprefix("export default ")
_TEXT_SIZE = "parseFloat(getComputedStyle(document.querySelector('main')).fontSize)"
_UNREADABLE = """() => [...document.querySelectorAll('.card, .chart')]
  .filter((picture) => getComputedStyle(picture).forcedColorAdjust !== 'none').length"""
# The page itself keeps only the last few.
LISTEN = """window.heard = [];
new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
  if (target.id === "spoken") heard.push(...[...addedNodes].map((node) => node.textContent));
})).observe(document, { subtree: true, childList: true });"""


def faults_as_it_is(page, *, is_cramped=False):
    return page.evaluate(_FAULTS.rstrip().removesuffix(";"), is_cramped)


def layout_faults(page):
    size = page.viewport_size
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield from ((width, height, fault) for fault in faults_as_it_is(page))
    page.set_viewport_size(size)


def faults(page):
    """Also with large print, forced colours and axe."""
    size, session = page.viewport_size, page.context.new_cdp_session(page)
    yield from layout_faults(page)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for font in (24, 32, 16):
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        page.wait_for_function(f"() => {_TEXT_SIZE} === {font}")
        yield from ((font, fault) for fault in faults_as_it_is(page, is_cramped=True))
    page.set_viewport_size(size)
    page.emulate_media(forced_colors="active", color_scheme="dark")
    assert page.evaluate(_UNREADABLE) == 0
    page.emulate_media(forced_colors="none", color_scheme="light")
    assert "only" in page.evaluate("getComputedStyle(document.body).colorScheme")
    for found in Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]:
        yield found["id"], found["nodes"][0]["html"]


def heard(page):
    """The announcements since the last call."""
    return page.evaluate("heard.splice(0)")


def said_twice(announcements):
    """Among those for one move. A total belongs to its card, and the bank draws for each hand."""
    told = (s for each in announcements for s in re.split(r"(?<=[.!?]) (?!Zusammen|Total)", each))
    return [s for s, count in Counter(told).items() if count > 1 and not s.endswith("…")]


def listed(found):
    """For an assertion's message."""
    return "\n".join(map(str, found))
