import random

import pytest

from kartentisch.ui.terminal.scenes.house_rules import HouseRulesScene
from kartentisch.ui.wording.menu import Go
from tests.drivers.evenings import (
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    lotterie,
    resumed,
    seventeen,
    table,
)
from tests.drivers.stage import Screen


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_page_of_the_menu_fits(store, language):
    table(lotterie([f"Hannelore-Sophi{n}" for n in range(4)], bots=4), "buy 10", DRAW, store=store)
    screen = Screen(None, store, language=language)
    menu = screen.press("0", "0")
    for keys in ("5       ", "6       ", "7 \x1b", "8\x1b", "9\x1b", "1\x1b", "2\x1b"):
        assert screen.type(keys[0]) != menu
        screen.type(keys[1:])
        assert len(screen.stage.scenes) == 1


def test_the_menu_by_arrows_and_mouse():
    screen = Screen()
    assert "Hausregeln" in screen.click("Deutsch")
    screen.press("up", "up", "up", "up", "down", "right", "enter")
    assert screen.stage.ending is Go.PHONES


def test_house_rules_chosen_in_the_set_up_hold():
    screen = Screen("17und4")
    screen.type("*")
    screen.click("32 cards")
    screen.type("\n10\nJo\n")
    assert screen.played.setup.rules.deck == 32


def test_set_up_refuses_goes_back_and_takes_every_letter_as_text():
    screen = Screen("lotterie")
    assert "The idea" in screen.type("j")
    assert "The sale" in screen.type(" ")
    assert "from 1 to 8" in screen.type("n9")
    assert "Only the bank" in screen.type("+2Bank\n")
    screen.type("\b\b\b\bez?+h*\nBen\n\x1bno\n")
    assert "1, 2 or 3" in screen.type("4")
    screen.type("3")
    assert [seat.name for seat in screen.played.setup.seats] == [
        "ez?+h*",
        "Benno",
        "Robo-Lion",
    ]


def test_the_offer_to_continue_and_the_last_players(store):
    table(lotterie(["Anna", "Oma"]), "buy 2", store=store)
    screen = Screen("lotterie", store)
    assert "unfinished: Anna, Oma, last played" in screen.words
    assert "7♣" in screen.type("j")
    screen = Screen("lotterie", store)
    assert "Oma" in screen.type("n\t1")
    assert len(store.entries()) == 2


def test_a_whole_evening_by_mouse():
    screen = Screen("lotterie", deal=1, animate=False)
    for label in (
        "Start at once",
        "1",
        "Enter",
        "●●",
        "0 = 10×",
        *["F1/D"] * 5,
        "F2/E",
        "Y  Settle up",
    ):
        screen.click(label)
        screen.wait(0.5)
    assert "Settlement" in screen.words
    assert screen.played.view.fields[0].stake == 20


def test_enter_space_and_a_paste_do_nothing_in_a_sale():
    screen = Screen(table(lotterie(1)))
    screen.type("2\n \n")
    screen.stage.paste("999")
    assert list(map(str, screen.played.moves)) == ["buy 2"]


def test_an_unsaved_evening_is_not_given_up_for_the_next(store, home):
    home.write_text("a file where the folder should be")
    screen = Screen("lotterie", store, deal=1)
    screen.type("n2Anna\n\n222200+1359dddddd")
    screen.press("f2", "a")
    home.unlink()
    screen.wait(3)
    assert [entry.standing.balances for entry in store.entries()] == [(0, 0), (160, 4)]


def test_nothing_is_bought_unseen():
    screen = Screen(table(lotterie()))
    assert "answer y for yes" in screen.type("e0")
    screen.type("n")
    screen.stage.paint(20, 5)
    screen.press("3")
    assert screen.played.moves == []


def test_the_computer_players_last_purchases_do_not_look_like_a_sale():
    screen = Screen(table(lotterie(1, bots=3), "buy 1"))
    shown = screen.press("f1")
    assert "F1/D" not in shown
    assert "is buying" not in shown
    assert "Row 1: You +2" in screen.wait(1)


def test_the_main_prize_gets_its_moment():
    screen = Screen(table(lotterie(), WORKED_SALE, "draw," * 4))
    assert "10♣ +20" in screen.press("f1")
    assert ("Red! Still in:" in screen.wait(1.2), "10♣" in screen.words) == (True, False)
    assert ("Diamonds! Still in:" in screen.wait(1.3), "9♥" in screen.words) == (True, False)
    assert "Anna cleans up!" in screen.type("5")  # any key
    assert "1. Anna 0 1. 22 0" in screen.wait(3.5)
    assert "1. Anna +160" in screen.wait(1)
    assert "Anna cleans up! +200 Round 1 is over." in screen.wait(3)


def test_a_card_has_finished_turning_when_the_animation_stops():
    screen = Screen(table(seventeen()))
    screen.type("1\n")
    while (seconds := screen.stage.scenes[-1].repaint_in()) < 1:
        screen.clock.wait(seconds)
    assert "8♦" in screen.text


def test_the_bet_s_field():
    screen = Screen(table(seventeen()))
    assert "settle up?" not in screen.type("ze")
    assert "from 1 to 100" in screen.type("hn\n")
    screen.type("10 €\njjj\n")
    assert "Bust with 22. You lose 10." in screen.type("j")
    screen.wait(1)
    screen.type("\nn7")  # typed while the bank is still drawing
    screen.wait(1)
    screen.type("\n")
    assert [move.amount for move in screen.played.moves if move.amount] == [10, 10, 7]


def test_the_coach_is_off_unless_asked_for():
    screen = Screen(table(seventeen(), "bet 10"))
    assert "Take one." not in screen.words
    assert "No card is too high. Take one." in screen.type("h")
    screen.type("n")
    assert "chips): standing on 8" in screen.press("f2")


def test_the_settlement_and_the_same_cards_again():
    screen = Screen(table(lotterie(), WORKED_SALE, DRAW))
    shown = screen.press("f2")
    assert all(
        part in shown for part in ("1 Anna +160", "2 22 +4", "Bank -164", "200 for Anna in round 1")
    )
    assert "7♣" in screen.type("a1")


def test_replay_goes_both_ways():
    screen = Screen(table(seventeen(), WORKED_HANDS), replay=True)
    start = screen.words
    assert "Jo wins 20" in screen.press("end")
    assert "Round 3, bet 20." in screen.press("up")
    assert "Jo loses 5" in screen.press("left")
    assert screen.press("home", "right", "left", "left") == start


def test_every_step_of_a_replay_fits():
    played = table(lotterie(["Hannelore-Sophie"], bots=3), "buy 1,pass", DRAW, "settle")
    screen = Screen(played, replay=True, language="de")
    assert "Hauptgewinn 10×" in screen.press(*["right"] * (played.move_count - 1))
    assert "Hauptgewinn!" in screen.wait(11)


def test_history_exports_and_deletes(store, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path))
    table(seventeen(), WORKED_HANDS, store=store)
    screen = Screen(None, store)
    assert "kartentisch-1-2.csv" in screen.type("8xx")
    assert len(list(tmp_path.glob("kartentisch-1*"))) == 4
    assert "Jo +5" in screen.press("delete", "n")
    assert "No evening" in screen.press("delete", "j")
    assert store.entries() == []


def test_not_being_saved_shows_until_saving_works(store, home):
    home.write_text("a file where the folder should be")
    screen = Screen("lotterie", store)
    screen.type("n1\n\n1")
    assert "Not being saved" in screen.type("2")
    home.unlink()
    assert "Not being saved" not in screen.wait(3)
    assert resumed(store, 1).view.unsold == 31


@pytest.mark.parametrize("start", [None, "lotterie", "17und4"])
def test_random_keys_clicks_and_sizes(store, tmp_path, monkeypatch, start, seed):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path))
    chance = random.Random(f"{start}{seed}")
    monkeypatch.setattr("kartentisch.store.playthrough.fresh_deal", lambda: chance.getrandbits(256))
    keys = [*"1112235890++-*jjnnzzzzehra?x 太\u0301[", *["enter"] * 3, "f1", "f2", "escape", "tab"]
    keys += ["up", "down", "left", "right", "backspace", "delete", "end"]
    screen = Screen(start, store, language=chance.choice(["de", "en"]), deal=seed)
    screen.type({"lotterie": "n+3\n\n\n\n2", "17und4": "500\n\n", None: "1n1\n\n1"}[start])
    for _step in range(1000):
        match chance.randrange(20):
            case 0:
                screen.size = chance.choice(
                    [(80, 24), (chance.randint(80, 180), chance.randint(24, 60))]
                )
            case 1:
                screen.stage.paint(chance.randint(1, 79), chance.randint(1, 30))
            case 2:
                screen.click_at(chance.randrange(80), chance.randrange(24))
            case 3 | 4:
                screen.wait(chance.random())
            case _:
                screen.press(chance.choice(keys))
    stored = [resumed(store, entry.id).view for entry in store.entries()]
    assert all(sum(view.balances) + view.bank == 0 for view in [*stored, screen.played.view])


def test_a_house_rule_with_three_choices():
    screen = Screen()
    screen.stage.show(HouseRulesScene(screen.stage, ["lotterie"]))
    screen.click("12×")
    assert screen.stage.venue.rules["lotterie"].top_prize == 12
    screen.press("left")
    assert screen.stage.venue.rules["lotterie"].top_prize == 9
