"""The puzzle of the day in the browser."""

import time
from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import puzzle, solving, table
from tests.drivers.pages import PHONE, answered, button, later, sees, stored
from tests.drivers.screens import faults, listed
from tests.drivers.server import text_of

REFUSING_SHEET = """(name) => {
  navigator.share = () => Promise.reject(new DOMException("", name));
  const { setData } = DataTransfer.prototype;
  DataTransfer.prototype.setData = function (kind, text) {
    setData.call(this, kind, (window.text = text));
  };
}"""
SOLVED = "hit,stand,hit,hit,hit,hit,stand,stand,solved late"


@pytest.fixture
def server_flags():
    return ["--no-animation"]


def board_at(host, address, form=None):
    place = host.request(address, form).headers["Location"].removesuffix("/board")
    return host.screen(place, "board")


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_from_the_name_to_the_shared_result(visit, server, home):
    page = visit(server.host_link, PHONE, has_touch=True, is_mobile=True)
    page.goto(f"{server.url}/daily?date=2026-12-24")
    page.fill("#name", "bank")
    page.tap("#begin")
    expect(page.locator(".problem")).to_contain_text("Only the bank is called Bank.")
    page.fill("#name", "Jo")
    later(page)
    page.tap("#begin")
    button(page, "No, thanks").tap()
    sees(page, "The bank's 17 beats 4.")
    page.goto(f"{server.url}/daily?date=24.12.2026")
    sees(page, "This try ends at hand 1.")
    for key in ["Enter", *"jnjjjjnn"]:
        later(page)
        page.keyboard.press(key)
        answered(page)
        page.keyboard.press("Escape")
    sees(page, "Solved at try 2!")
    later(page)
    for refusal, told in (("AbortError", ""), ("NotAllowedError", "Copied.")):
        page.evaluate(REFUSING_SHEET, refusal)
        button(page, "Share").tap()
        assert page.inner_text("#problem")[:7] == told
        later(page)
    link = f"{server.url}/daily?date=2026-12-24"
    assert page.evaluate("text") == f"Kartentisch · Puzzle No. 358\n❌\n✅✅✅✅\n{link}"
    assert (stored(home)["id"], stored(home)["tries"]) == (1, 2)


@pytest.mark.both_looks
def test_its_screens_at_every_size(visit, server):
    page = visit(server.host_link, has_touch=True, reduced_motion="reduce", locale="de-DE")
    page.goto(f"{server.url}/daily?date=2026-12-24")
    page.fill("#name", "Hannelore-Sophia")
    page.tap("#begin")
    page.wait_for_selector("[data-turn]")
    found = list(faults(page))
    for keys in ("n", ["Enter", "n", "i"], ["Enter", *"jnjjjj"], "nn"):
        for key in keys:
            later(page)
            page.keyboard.press(key)
        answered(page)
        found += [(keys, *fault) for fault in faults(page)]
    assert not listed(found)


def test_the_start_page_turns_to_the_new_day(visit, server):
    page = visit(server.host_link)
    page.wait_for_load_state()
    with page.expect_navigation():
        page.evaluate("""() => {
          const tomorrow = Date.now() + 86_401_000;
          Date.now = () => tomorrow;
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    expect(page.locator("#to-daily .today")).to_have_count(1)


def test_after_a_friend_one_tap_gives_the_puzzle_back(server, store):
    for name in ("Jo", "Mia"):
        table(puzzle(name=name), SOLVED, store=store)
    host = server.host()
    assert "Mia is playing. I am Jo Someone else" in board_at(host, "/daily?date=2026-12-27").text
    board = board_at(host, "/daily?date=2026-12-27&name=Jo")
    assert "Jo is playing. I am Mia" in board.text
    board.must("yes")
    assert "is playing" not in board.text
    assert "Puzzles Mia" in text_of(host.request("/puzzles?name=mia").text)
    assert "Mia" not in text_of(host.request("/").text).partition("Lotterie")[2]


def test_the_start_page_and_the_calendar_show_what_is_solved(server, monkeypatch):
    ahead = datetime(2027, 3, 1, 12).timestamp() - time.monotonic()
    monkeypatch.setattr(time, "time", lambda: ahead + time.monotonic())
    host, yesterday = server.host(), date(2027, 2, 28)
    board = board_at(host, f"/daily?date={yesterday}", {"name": "Jo"})
    board.must(*({"j": "yes", "n": "no"}[key] for key in solving(str(yesterday))))
    assert "Streak: 1 day." in host.request("/").text
    month = text_of(host.request(f"/puzzles?month={yesterday:%Y-%m}").text)
    assert (f" {yesterday.day} : 1 try" in month, month.count("1 try")) == (True, 1)
    for address in ("/daily?date=2999-01-01", "/puzzles?month=2025-12"):
        assert "There are puzzles from" in host.request(address).text
