"""A games night in real browsers: people come and go, and the game changes."""

import pytest
from playwright.sync_api import expect

from tests.drivers.pages import (
    PHONE,
    button,
    field,
    join,
    later,
    open_table,
    sees,
    stored,
    tool,
)


@pytest.mark.short_walk
def test_a_games_night(visit, server, home):
    board = open_table(visit, server, "With friends: Lotterie")
    link = board.get_attribute(".qr", "data-link")
    television = visit(f"{link}/tv")
    anna, ben = (join(visit, board, name) for name in ("Ana", "Ben"))
    dora = visit(link, PHONE, has_touch=True)
    field(dora, "What is your name?").fill("Do")  # she is still typing when play starts
    button(board, "House rules").click()
    board.click("#rule-take_back-yes")
    board.click("#house-rules-close")
    board.keyboard.type("n21")
    anna.tap("#do-buy10:not([aria-disabled])")
    button(anna, "2").tap()
    anna.tap("#do-back:not([aria-disabled])")
    expect(board.locator("#spoken")).to_contain_text("Ana returns")

    expect(dora.locator("#field-join")).to_have_value("Do")
    field(dora, "What is your name?").fill("ben")
    button(dora, "Join in").tap()
    expect(button(dora, "Ben")).to_be_focused()
    dora.keyboard.press("Escape")
    field(dora, "What is your name?").fill("Dora")
    board.keyboard.press("p")
    dora.press("#field-join", "Enter")  # a second tap this soon would count as a double one
    field(board, "Who joins in?").fill("ben")
    board.get_by_role("dialog", name="Players").get_by_role("button", name="Allow").click()
    sees(television, "Dora joins in next round.")
    button(board, "Add").first.click()
    expect(board.locator("#dialogue-problem")).to_contain_text("already called Ben")
    board.fill("#name-0", "Anna")
    board.keyboard.press("Enter")
    sees(anna, "Anna")
    board.fill("#name-1", "never sent")
    board.keyboard.press("Escape")
    expect(board.locator("#name-1")).to_have_value("Ben")
    tool(ben, "players")
    ben.tap("#do-go")
    sees(television, "Coming: Dora. Going: Ben.")
    sees(ben, "You leave after this round.")
    board.keyboard.type("dddddd..")
    sees(ben, "You have left with 0.")
    sees(board, "Round 1 is over")
    board.keyboard.press("F2")
    sees(dora, "Settlement")
    assert [player["name"] for player in stored(home)["players"]] == ["Anna", "Ben", "Dora"]

    tool(board, "new-cards")
    later(board)
    board.click("#tool-menu")
    button(board, "17 & 4 instead").click()
    button(board, "Limit 100").click()
    board.fill("#field-term", "20")
    board.keyboard.press("Enter")
    sees(board, "Limit 20")
    button(board, "House rules").click()
    board.click("#rule-bank_holder-rotate")
    board.click("#house-rules-close")
    button(board, "Start").click()
    sees(anna, "Bank: You")
    field(dora, "Bet").fill("7")
    button(dora, "Place bet").tap()
    later(dora)
    dora.tap("#do-no:not([aria-disabled])")
    sees(television, "Your bet, Anna?")
    assert {abs(player["balance"]) for player in stored(home)["players"]} == {7}
    tool(dora, "rules")
    expect(dora.locator("#rules")).to_contain_text("Szymanski")
    board.goto(f"{server.url}/rules")
    expect(board.locator("main")).to_contain_text("can be returned")


def test_more_players_and_a_computer_that_begins(visit, server, home):
    board = open_table(visit, server, "With friends: 17 & 4")
    button(board, "Add computer").click()
    jo = join(visit, board, "Jo")
    field(board, "Name").fill("Mia")
    button(board, "Start").click()
    sees(board, "Your bet, Jo?")
    tool(board, "players")
    for control in ("do-remove-player0", "do-add-computer", "do-remove-player1"):
        board.click(f"#{control}")
    expect(board.locator("#dialogue-problem")).to_contain_text("cannot leave")
    field(jo, "What is your name?").fill("Zoe")
    button(jo, "Join in").tap()
    board.get_by_role("dialog", name="Players").get_by_role("button", name="Allow").click()
    board.click("#do-remove-player1")
    sees(jo, "Robo-Lion begins this round.")
    jo.tap("#do-onward")
    board.keyboard.press("Escape")
    later(board)
    board.keyboard.type("5")  # which need not wait for the computer players
    expect(board.locator("#field-bet")).to_have_value("5")
    sees(jo, "Your bet?")
    assert sum(move.startswith("bet") for move in stored(home)["moves"]) == 2
