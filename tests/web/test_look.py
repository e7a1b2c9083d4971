"""Packs, motion, the main prize, chips and the replay, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import WORKED_SALE, lotterie, seventeen, table
from tests.drivers.pages import (
    answered,
    button,
    centre,
    clicks,
    field,
    later,
    open_table,
    sees,
    stored,
    take_seat,
    tool,
)

FOUR_ROWS = "draw,draw,draw,draw"
WATCH_MOTION = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    moved.push(this.matches('.chip') ? 'chip' : 'card');
    return animate.apply(this, given);
  };
}"""


def test_the_host_changes_the_pack_for_every_screen_and_it_is_remembered(visit, server, store):
    table(seventeen(), "bet 10,hit,hit,hit,bet 5,hit", store=store)
    board = open_table(visit, server, "Continue")
    phone = take_seat(visit, board, "Jo", locale="de-DE")
    tool(board, "packs")
    board.click("#do-packgerman")
    expect(phone.get_by_role("img", name="Grün Ober")).to_be_visible()
    expect(board.locator("#own-hand .card >> nth=1")).to_have_accessible_name("Ober of leaves")
    assert phone.get_attribute("#pack", "href") == "/packs/de/german.css"
    assert "Der Unter zählt 2" in phone.get_attribute("#rules-pages", "data-html")
    phone.click("#do-yes")
    expect(phone.locator("#spoken")).to_contain_text("Eichel König")
    assert phone.locator("#tool-packs").count() == 0
    server.kill()
    server.start()
    assert visit(server.host_link).get_attribute("#pack", "href") == "/packs/en/german.css"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_and_chips_move_unless_that_is_unwanted(visit, server, store, motion):
    table(lotterie(), "buy 1", store=store)
    board = open_table(visit, server, "Continue", reduced_motion=motion)
    board.evaluate(WATCH_MOTION)
    board.keyboard.press("0")
    answered(board)
    assert board.text_content("[data-of='0']") == "−22"
    board.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert set(board.evaluate("moved")) == (set() if motion == "reduce" else {"card", "chip"})
    assert board.evaluate("moved").count("card") <= 1
    expect(board.locator(".flying, [data-counting]")).to_have_count(0)


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_the_main_prize_takes_the_screen(visit, server, store):
    table(lotterie(["Anna", "Ben", "Cem"]), WORKED_SALE, FOUR_ROWS, store=store)
    board = open_table(visit, server, "Continue")
    board.keyboard.press("d")
    expect(board.locator(".hopes b")).to_have_text(["Anna", "Ben"])
    board.keyboard.press("x")
    expect(board.locator("#moment")).to_have_text("Anna cleans up! +200", use_inner_text=True)
    expect(board.locator(".confetti").first).to_be_attached()
    board.mouse.click(*centre(board, "#moment"))
    expect(board.locator("#moment")).to_have_count(0)


@pytest.mark.both_hosts
def test_an_unsold_main_prize_is_not_celebrated(visit, server, store):
    table(lotterie(), "buy 1", FOUR_ROWS, store=store)
    board = open_table(visit, server, "Continue")
    board.keyboard.press("d")
    sees(board, "The bank says thank you.")
    assert board.locator(".confetti, #moment .won").count() == 0


@pytest.mark.both_hosts
def test_the_coach_leaves_the_prompt_where_it_is(visit, server, store):
    table(lotterie(), WORKED_SALE, "draw", store=store)
    board = open_table(visit, server, "Continue")
    board.keyboard.press("h")
    expect(board.locator(".advice")).to_be_visible()
    expect(board.locator("#caption")).to_have_text("Row 1: Anna +4")


@pytest.mark.both_hosts
def test_chips_add_up_in_the_field_and_on_the_table(visit, server, store, home):
    table(seventeen(150), store=store)
    board = open_table(visit, server, "Continue")
    button(board, "100").click()
    button(board, "Take the chips back").click()
    field(board, "Bet").fill("100,00 €")
    clicks(board, centre(board, "#do-fill5"), 2, 100)
    button(board, "25").click()
    button(board, "1").click()
    button(board, "100").click()
    expect(board.locator("#problem")).to_have_text("That would be more than 150.")
    button(board, "Place bet").click()
    expect(board.locator(".stake .chip")).to_have_text("136")
    assert stored(home)["moves"] == ["bet 136"]


@pytest.mark.both_hosts
def test_a_replay_by_keys_buttons_and_slider(visit, server, store):
    table(lotterie(), WORKED_SALE, FOUR_ROWS, "draw,new round,buy 1", store=store)
    page = visit(server.host_link)
    page.goto(f"{server.url}/evenings/1/replay")
    for key in ("ArrowLeft", "ArrowRight", "Space", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".field .card")).to_have_count(3)
    page.click("#step-next-round")
    sees(page, "Round 2")
    clicks(page, centre(page, "#step-previous"), 2, 100)
    sees(page, "Move 14 of 17.")
    page.locator("#slider").fill("15")
    sees(page, "Anna cleans up!")
    page.reload()
    sees(page, "Move 15 of 17.")
    page.keyboard.press("ArrowUp")
    sees(page, "Move 0 of 17.")
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_have_text("The evening is unfinished.")


def test_a_phone_finds_its_way_back_to_a_closed_table(visit, server, store):
    table(lotterie(), "buy 1", store=store)
    board = open_table(visit, server, "Continue")
    phone = take_seat(visit, board, "Anna")
    assert board.title().startswith("Lotterie · Anna, 22 · Round 1 · since")
    board.goto(server.url)
    for control in ("[name=close]", "#agree"):
        later(board)
        board.click(control)
    expect(phone.locator("main")).to_contain_text("This table is closed")
    later(board)
    button(board, "Continue").click()
    sees(phone, "worth to you?")


def test_a_coach_that_teaches_afterwards_and_a_replay_that_marks_it(visit, server, store):
    table(seventeen(), "bet 10", store=store, deal=1)
    board = open_table(visit, server, "Continue")
    phone = take_seat(visit, board, "Jo")
    tool(phone, "coach")
    expect(phone.locator(".advice")).to_contain_text("Take one.")
    tool(phone, "lessons")
    expect(phone.locator(".advice")).to_have_count(0)
    phone.reload()
    phone.wait_for_selector("[data-turn]")
    board.keyboard.type("ln")
    for page in (board, phone):
        expect(page.locator(".advice")).to_contain_text("On 8, drawing was better.")
    board.goto(f"{server.url}/evenings/1/replay")
    expect(board.locator("[data-mistake]")).to_have_count(1)
    board.click("#step-mistake")
    sees(board, "Standing cost 5.76 chips")
    board.goto(f"{server.url}/stats?numbered=yes")
    expect(board.locator("td.best_share")).to_have_text("0 %")
    expect(board.get_by_role("img", name="Best choices over time")).to_be_visible()
