"""Whole evenings in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from kartentisch.vocabulary.language import MINUS, signed, speaking
from tests.drivers import program
from tests.drivers.evenings import DRAW, field_size, lotterie, table
from tests.drivers.pages import (
    PHONE,
    button,
    is_accessible,
    join,
    later,
    open_table,
    sees,
    stored,
    tool,
)
from tests.drivers.screens import faults_as_it_is, layout_faults, listed

KEY_DOWN = """(init) => document.body.dispatchEvent(
  new KeyboardEvent('keydown', {...init, bubbles: true, cancelable: true}))"""


@pytest.mark.short_walk
def test_a_party_with_a_reload_and_a_restart_in_mid_sale(visit, server, home):
    board = open_table(visit, server, "With friends: Lotterie")
    anna, ben = join(visit, board, "Anna"), join(visit, board, "<b>Ben")
    oma = join(visit, board, "Oma", locale="de-DE")
    television = visit(server.url)
    television.fill("#code", board.inner_text(".code"))
    is_accessible(television)
    television.get_by_role("button", name="Show the board").click()
    for page in (board, anna):
        is_accessible(page)
    board.keyboard.type("n32")

    sees(anna, "worth to you?")
    anna.evaluate("for (let tap = 0; tap < 3; tap++) document.getElementById('do-buy2').click()")
    sees(television, "29 unsold")
    anna.reload()
    expect(anna.locator(".in-front .card")).to_have_count(3)
    anna.tap("#do-pass")
    sees(ben, "worth to you?")
    server.kill()
    expect(ben.locator("#offline")).to_contain_text("No connection")
    server.start()
    ben.tap("#do-buy10")
    sees(board, "28 unsold")
    ben.tap("#do-pass")
    sees(oma, "eine Karte wert?")
    oma.tap("#do-buy1")
    sees(board, "27 unsold")
    for page in (board, oma, ben, television):
        is_accessible(page)

    for _row in range(5):
        board.keyboard.press("F1")
    sees(oma, "Hauptgewinn 10×")
    board.keyboard.press("Escape")
    board.keyboard.press("Escape")
    sees(oma, "Runde 1 ist vorbei")
    is_accessible(anna)
    board.keyboard.press("F2")
    for page in (board, anna, television):
        sees(page, "Settlement")
        is_accessible(page)
    evening = stored(home)
    assert evening["moves"] == f"buy 2,buy 2,buy 2,pass,buy 10,pass,buy 1,{DRAW},settle".split(",")
    for player in evening["players"]:
        row = television.locator(".podium li", has_text=player["name"])
        with speaking("en", MINUS):
            expect(row.locator(".chips")).to_have_text(signed(player["balance"]))


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_lotterie_by_keyboard_alone(visit, server, home):
    board = open_table(visit, server, "With friends: Lotterie")
    board.keyboard.type("j ")
    expect(board.locator("#rules")).to_contain_text("The sale", use_inner_text=True)
    is_accessible(board)
    board.keyboard.type("n2ez?\n\n22\n 0z")
    sees(board, "22 has not had a turn")
    is_accessible(board)
    # A German keyboard's plus, a held digit, and whether F1 is left to the browser.
    board.evaluate(KEY_DOWN, {"key": "+", "code": "BracketRight"})
    for repeat in (False, True, True):
        board.evaluate(KEY_DOWN, {"key": "5", "repeat": repeat})
    assert board.evaluate(KEY_DOWN, {"key": "F1"}) is False
    board.keyboard.type("zdzd..")
    sees(board, "Round 1 is over")
    later(board)
    board.keyboard.type("zej")
    sees(board, "Settlement")
    evening = stored(home)
    assert evening["moves"] == f"buy 2,buy 10,pass,buy 5,{DRAW},new round,settle".split(",")
    assert [player["name"] for player in evening["players"]] == ["ez?", "22"]


@pytest.mark.both_hosts
def test_enter_after_a_click_presses_nothing_again(visit, server, store, home):
    table(lotterie(1), store=store)
    board = open_table(visit, server, "Continue")
    for words in ("6", "Done"):
        button(board, words).click()
        board.keyboard.type("\n ")
    board.keyboard.type("h")
    sees(board, "main prize")
    assert stored(home)["moves"] == ["buy 3", *["draw"] * 4]


@pytest.mark.short_walk
def test_the_worked_17_and_4_evening_from_board_and_phone(visit, server, home):
    program.run(home, "17und4", "--deal", 1, typed="100\nJo\n")
    board = open_table(visit, server, "Continue")
    phone = visit(board.get_attribute(".qr", "data-link"), PHONE)
    button(phone, "I have a seat already").click()
    button(phone, "Jo").click()
    board.get_by_role("button", name="Allow").click()
    board.keyboard.type("10\njjj")
    sees(phone, "Bust! You lose 10.")
    later(board)
    button(phone, "5").click()
    button(phone, "Place bet").click()
    later(phone)
    for total in (8, 11, 15):
        expect(phone.locator("#own-hand .total")).to_have_text(str(total))
        button(phone, "Yes, one more").click()
        later(phone)
    sees(board, "You lose 5.")
    later(board)
    board.keyboard.type("20\njjjh")
    sees(board, "36 of 48 cards are too high. Better stop.")
    button(phone, "No, thanks").click()
    sees(board, "19 beats the bank's 18.")
    for page in (board, phone):
        is_accessible(page)
        assert [fault for fault in faults_as_it_is(page) if "too small" not in fault] == []
    board.keyboard.press("F2")
    sees(board, "Every choice was the best one.")
    assert stored(home)["bank"] == -5


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_17_and_4_by_mouse_alone_where_a_double_click_is_one_move(visit, server, home):
    board = open_table(visit, server, "With friends: 17 & 4")
    button(board, "Start").click()
    later(board)
    board.dblclick("#send-bet")
    board.wait_for_selector("#do-no:not([aria-disabled])")
    tool(board, "coach")
    sees(board, "No card is too high.")
    assert stored(home)["moves"] == ["bet 1"]


def test_when_guests_fill_the_seats_the_next_digit_is_the_stake(visit, server):
    board = open_table(visit, server, "With friends: Lotterie")
    board.keyboard.type("n1")
    expect(board.locator("#field-name")).to_be_focused()
    join(visit, board, "Anna")
    board.keyboard.type("2")
    sees(board, "Minimum stake 2")
    tool(board, "players")
    expect(board.locator("#do-close")).to_be_focused()


@pytest.mark.short_walk
def test_someone_else_s_move_leaves_my_focus_and_is_announced_once(visit, server):
    board = open_table(visit, server, "With friends: Lotterie")
    board.keyboard.type("n3Om")
    anna = join(visit, board, "Anna")
    expect(board.locator("#field-name")).to_be_focused()
    board.keyboard.type("a\nBen\n1")
    sees(anna, "worth to you?")
    button(anna, "7").focus()
    board.keyboard.type("2")
    sees(anna, "31 unsold")
    expect(anna.locator("#do-buy7")).to_be_focused()
    board.keyboard.type("+3")
    sees(anna, "30 unsold")
    assert anna.inner_text("#spoken").count("Oma buys") == 1


@pytest.mark.parametrize("players", [1, 4, 6, 8])
def test_a_sold_out_board_fits_the_screen(visit, server, store, players):
    setup = lotterie([f"Hannelore-Sophi{n}" for n in range(players)], stake=3)
    table(
        setup,
        *("buy 10," + "pass," * (card % field_size(setup) == 0) for card in range(1, 33)),
        "draw," * 4,
        store=store,
    )
    look = {"locale": "de-DE", "reduced_motion": "reduce", "has_touch": True}
    board = open_table(visit, server, "Weiterspielen", **look)
    board.keyboard.type("h")
    expect(board.locator(".advice")).to_be_visible()
    assert not listed(layout_faults(board))
    assert board.evaluate("document.documentElement.scrollHeight") == 720
    assert board.evaluate("document.getAnimations().length") == 0
    assert not set(board.content()) & set("♣♠♥♦")
    expect(board.locator(".field .card")).to_have_count(32)


@pytest.mark.short_walk
def test_the_start_page_and_a_closed_table(visit, server):
    board = open_table(visit, server, "With friends: 17 & 4")
    phone = visit(board.get_attribute(".qr", "data-link"), PHONE)
    tool(board, "home")
    tool(board, "de")
    expect(board.locator("h1")).to_have_text("Was spielen wir?")
    is_accessible(board)
    board.get_by_role("button", name="Schließen").click()
    expect(phone.locator("main")).to_contain_text("This table is closed")


@pytest.mark.both_hosts
def test_back_does_not_change_the_language(visit, server):
    page = visit(server.host_link)
    for language, title in (("de", "Was spielen wir?"), ("en", "What shall we play?")):
        tool(page, language)
        expect(page.locator("h1")).to_have_text(title)
        page.get_by_role("link", name=re.compile("Statisti")).click()
        expect(page.locator("h1")).to_contain_text("Statisti")
        page.wait_for_load_state()
        page.go_back()
        later(page)
    page.get_by_role("link", name=re.compile("Statisti")).click()
    expect(page.locator("h1")).to_have_text("Statistics")
    later(page)
    tool(page, "de")
    expect(page.locator("h1")).to_have_text("Statistik")
    page.wait_for_load_state()
    while "stats" in page.url:
        page.go_back()
    expect(page.locator("h1")).to_have_text("Was spielen wir?")
