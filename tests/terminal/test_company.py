"""Coming and going, several at 17 & 4 and the rotating bank in the full screen."""

import pytest

from kartentisch.core import changes
from tests.drivers import program
from tests.drivers.evenings import DRAW, lotterie, make, play, resumed, seventeen, table
from tests.drivers.pseudo_terminal import Terminal
from tests.drivers.stage import Screen

WIDE = [f"Hannelore-Sofie{n}" for n in range(8)]


def names(screen):
    return [seat.name for seat in screen.played.view.company.present]


def test_the_lone_player_needs_no_more_keys_and_others_are_added_on_the_way():
    assert "Your bet?" in Screen("17und4").type("100,-\nJo\n")
    screen = Screen("17und4")
    assert "Add person" in screen.type("+100\nJo")
    assert "What is player 2 called?" in screen.press("down")
    screen.type("\n")
    assert names(screen) == ["Jo", "Player 2", "Robo-Lion"]


def test_a_rotating_bank_asks_for_a_second_name():
    screen = Screen("17und4")
    screen.type("*")
    screen.press("up", " ", "enter")
    assert "What is player 2 called?" in screen.type("100\nJo\n")
    assert "Bank: Jo" in screen.type("Mia\n")


def test_a_wish_in_mid_round_is_noted_shown_and_carried_out():
    screen = Screen(table(lotterie(["Ana", "Ben"]), "buy 1"), animate=False)
    assert "already called Ben" in screen.type("p+ben\n")
    screen.type("\b\b\bDora\nc")
    screen.press("down", "delete", "up")
    assert "Ana is now called Anna." in screen.type("r\bna\n")
    assert "Coming: Dora, Robo-Lion. Going: Ben." in screen.type("\x1b")
    assert names(screen) == ["Anna", "Ben"]
    screen.type("+ddddd")
    assert names(screen) == ["Anna", "Dora", "Robo-Lion"]


def test_backspace_returns_a_card_only_by_the_house_rule():
    assert "a purchase is final" in Screen(table(lotterie())).type("0\b")
    assert "Anna Stake 2 " in Screen(table(lotterie(take_back="yes"))).type("10\b")


def test_a_half_typed_bet_does_not_become_the_next_player_s():
    screen = Screen(table(seventeen(100, "Jo", "Mia")))
    screen.type("50")
    screen.click("Players")
    screen.press("delete", "escape")
    screen.wait(1)
    screen.type("\n")
    assert (screen.played.view.name, screen.played.view.bet) == ("Mia", 1)


def test_a_new_evening_with_other_people_and_the_other_game():
    screen = Screen(table(lotterie(["Anna", "Ben", "Cem"])))
    screen.press("f2", "w", "up", "up", "delete", "#", "down")
    screen.type("20\nDora\n")
    assert (screen.played.setup.limit, names(screen)) == (20, ["Anna", "Cem", "Dora"])


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("holder", ["house", "rotate"])
def test_eight_at_17_and_4_fit(language, holder):
    played = table(seventeen(1_000_000, *WIDE, bank_holder=holder))
    screen = Screen(played, language=language, coach=True, animate=False)
    for keys in ["120000\njn", *["90000\njjn"] * (15 if holder == "house" else 13)]:
        for key in keys:
            screen.wait(1)
            screen.type(key)
        assert screen.text.count("Hannelore") >= 8
    assert "Anna" not in screen.press("f2")
    assert played.view.settled


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("holder", ["house", "rotate"])
def test_a_settlement_of_sixteen_fits(language, holder):
    played = table(lotterie(WIDE, bank_holder=holder, take_back="yes"), "buy 10,pass," * 8, DRAW)
    for seat in played.view.company.seats:
        for change in (changes.leaving(seat), None):
            make(played, change or changes.joining(played.view.company, seat.name.upper()[::-1]))
    screen = Screen(play(played, "new round", "buy 7,pass," * 8), language=language)
    screen.type("pr\x1b\x1b" + "d" * 6)
    assert screen.press("f2").count("→") == len(played.view.company.payments()) > 8
    assert "└───" in screen.press("tab")  # the chart's axes


def test_the_menu_remembers_but_flags_and_pipes_do_not(home):
    def started(*arguments):
        return Terminal([program.COMMAND, *arguments], program.environment(home))

    with started() as terminal:
        terminal.wait_for("House rules")
        terminal.send("7 \r0", until="Hausregeln")
        terminal.send("q")
        assert terminal.exit_status() == 0
    with started() as terminal:
        terminal.wait_for("Hausregeln")
        terminal.send("1", until="neunfach")
    with started("lotterie", "--lang", "en") as terminal:
        terminal.wait_for("10× the price")
    piped = program.run(home, typed="5\n").out
    assert "10 times its price" in piped


@pytest.mark.parametrize("keys", ["x", "skip\n", "aussetzen\n"])
def test_sitting_out(keys):
    screen = Screen(table(seventeen(100, "Gerda", "Al")))
    assert "Your bet, Al?" in screen.type(keys)
    assert "sits out" in screen.words
    screen.wait(1)
    assert "Everyone has sat out" in screen.click("Sit out")


def test_a_withdrawn_newcomer_s_row_goes():
    screen = Screen(table(seventeen(100, "Jo"), "bet 1"))
    screen.type("p+Typo\n")
    assert "Typo does not join in after all." in screen.press("down", "delete")
    assert "Typo" not in screen.type("r\n")


def test_the_rules_name_who_holds_the_bank():
    screen = Screen(table(seventeen(100, "Jo", "Mia", bank_holder="rotate"), "bet 5,stand"))
    assert "Round 2" in screen.words
    assert "Mia holds the bank." in screen.type("?")
    assert "computer's bank" not in screen.words


def test_a_bet_typed_for_a_turn_that_another_window_ends_is_nobody_else_s(store):
    table(seventeen(100, "Jo", "Mia"), store=store)
    screen = Screen(1, store)
    screen.type("2")
    play(resumed(store, 1), "skip")
    assert "Your bet, Mia?" in screen.wait(3)
    assert "Your move was not made" in screen.type("\n")


def test_a_typed_bet_goes_with_its_player():
    screen = Screen(table(seventeen(100, "Al", "Cem")))
    screen.type("25")
    screen.click("Players")
    assert "25" not in screen.press("delete", "escape")
