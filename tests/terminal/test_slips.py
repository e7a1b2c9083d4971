"""Resting pointers, double clicks and words typed out, in the full screen."""

import random
from dataclasses import replace

import pytest

from kartentisch.vocabulary.keys import Control
from tests.drivers.evenings import DRAW, lotterie, moves, seventeen, table
from tests.drivers.stage import Screen


def clicks(screen, text, count, pause):
    place = screen.find(text)
    for _click in range(count):
        screen.click_at(*place)
        screen.wait(pause)


def places(screen):
    canvas = screen.canvas
    rows = (0, canvas.box.height - 1)
    return {t.key: box for box, t in canvas.targets if isinstance(t, Control) and box.y in rows}


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("setup", [lotterie(bots=2), seventeen(10**6)], ids=lambda s: s.game)
def test_no_key_moves_within_a_phase_of_a_random_evening(setup, language, seed):
    chance, screen = random.Random(seed), Screen(table(setup), language=language)
    known = {}
    for _key in range(150):
        screen.press(chance.choice([*"12+zzjn", "enter", "escape"]))
        screen.wait(chance.choice([0, 0.3, 0.7]))
        phase = " ".join(screen.text.splitlines()[-1].split()[-3:])  # by its main key
        for key, box in places(screen).items():
            assert known.setdefault((phase, key), box) == box or key in "ex"
    assert len({phase for phase, _key in known}) > 2


@pytest.mark.parametrize(
    ("setup", "before", "text", "count", "pause", "made"),
    [
        (lotterie(bots=2), "", "0 = 10×", 4, 0.1, "buy 10," * 4),
        (lotterie(1), f"buy 1,{DRAW}", "F1/D", 5, 1, "new round"),
        (lotterie(3), "buy 1", "Next player", 2, 0.15, "pass"),
        (lotterie(1), "buy 1", "F1/D", 2, 0.15, "draw"),
        (seventeen(), "bet 1", "Yes, one more", 2, 0.15, "hit"),
    ],
)
def test_clicks_at_one_place(setup, before, text, count, pause, made):
    played = table(setup, before)
    clicks(Screen(played), text, count, pause)
    assert played.moves == moves(before, made)


def test_a_price_is_refused_while_a_computer_player_buys():
    screen = Screen(played := table(lotterie(bots=3), "pass"))
    screen.type("+")
    count = played.move_count
    assert "a computer player's turn" in screen.click("0 = 10×")
    assert played.move_count == count


def test_two_clicks_add_two_computer_players():
    screen = Screen("lotterie")
    screen.type("n")
    clicks(screen, "Add computer", 2, 0.1)
    assert "Robo-Hamster" in screen.words


@pytest.mark.parametrize("pause", [0, 0.3, 1.2])
@pytest.mark.parametrize(("word", "move"), [("Nein", "stand"), ("no", "stand"), ("JA", "hit")])
def test_a_word_typed_out_acts_once(word, move, pause):
    screen = Screen(played := table(seventeen(), "bet 10,hit,hit"))
    for key in f"{word}\n":
        screen.type(key)
        screen.wait(pause)
    assert (played.moves[3:], "settle up?" in screen.words) == (moves(move), False)


def test_yes_to_ending_does_not_start_the_same_cards_again():
    assert "Settlement" in Screen(table(seventeen())).type("eja\n")


def test_keys_that_only_looked_like_a_word_all_act():
    assert "Settlement" in Screen(table(seventeen(), "bet 1")).type("nej")


@pytest.mark.parametrize(("pause", "asked"), [(0.3, "player 1"), (1.5, "player 2")])
def test_the_enter_after_a_digit(pause, asked):
    screen = Screen("lotterie")
    screen.type("n3")
    screen.wait(pause)
    assert f"What is {asked} called?" in screen.type("\n")


def test_going_back_to_correct_one_name_keeps_the_others():
    screen = Screen("lotterie")
    screen.type("n3Ana\nBen\nCe\x1b\x1b\bna\n\nm\n1")
    assert [seat.name for seat in screen.played.setup.seats] == ["Anna", "Ben", "Cem"]


def test_a_foreign_letter_gets_a_hint_and_cancels_nothing():
    words = Screen(table(seventeen())).type("eн")
    assert ("Latin letters" in words, "settle up?" in words) == (True, True)


def test_an_early_bet_is_placed_and_a_lost_limit_explained():
    screen = Screen(table(seventeen(20), "bet 10,hit,hit"))
    assert "Your bet?" in screen.type("j\n")  # from habit
    assert "You have lost your whole limit of 20." in screen.type("10\njjj")
    assert "You have lost your whole limit of 20." in screen.press("f2")


def test_the_rules_are_one_click_away_at_a_name():
    screen = Screen("17und4")
    screen.type("100\n")
    assert "The idea" in screen.click("Help")


@pytest.mark.parametrize("pause", [0, 0.8])
def test_other_words_make_no_move_by_their_later_letters(pause):
    for played, word, shown in (
        (table(seventeen(), "bet 1"), "ziehen", "Another card?"),
        (table(lotterie(), "buy 1", DRAW), "Ende", "settle up?"),
    ):
        screen, count = Screen(played), played.move_count
        for key in f"{word}\n":
            screen.type(key)
            screen.wait(pause)
        assert (played.move_count, shown in screen.words) == (count, True)


def test_a_name_after_closing_the_rules_is_whole_and_a_refusal_outlasts_its_enter():
    screen = Screen("lotterie")
    assert "from 1 to 8" in screen.type("n9\n")
    screen.press("1", "f1", "n")
    screen.wait(0.8)
    assert "Otto" in screen.type("Otto\n")


def test_a_price_that_has_just_come_under_the_pointer_is_silent_for_a_moment():
    screen = Screen(table(lotterie()))
    screen.press("f2")
    place = screen.find("match")
    for bought in (0, 0, 1):
        screen.click_at(*place)
        assert (screen.played.move_count, screen.stage.scenes[-1].problem) == (bought, "")
        screen.wait(1)


@pytest.mark.parametrize("pause", [0.6, 2])
def test_enter_after_f1_is_no_part_of_a_word(pause):
    screen = Screen(table(replace(lotterie(), rounds=1), "buy 1", "draw," * 4), animate=False)
    screen.press("f1")
    screen.wait(pause)
    assert "Settlement" in screen.press("enter")
