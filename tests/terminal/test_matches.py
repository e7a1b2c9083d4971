"""Matches, the puzzle of the day, speeds and notices in the full screen."""

from dataclasses import replace
from datetime import date

import pytest

from kartentisch.core import changes
from kartentisch.history.daily import DailyRequest
from tests.drivers.evenings import lotterie, make, seventeen, table
from tests.drivers.stage import Screen

LONGEST = [f"Christiane-Mari{seat}" for seat in range(8)]


def test_the_length_is_a_choice_that_adds_no_question():
    screen = Screen("lotterie", deal=1)
    assert "Length: open end" in screen.words
    assert "Length: 5 rounds" in screen.type("==")
    assert "Round 1 of 5" in screen.type("n1=\n1")  # in a name it is a character
    assert screen.played.view.name_of(0) == "="


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_longest_heading_keeps_its_round_and_the_next_match_is_one_key(language):
    screen = Screen(table(replace(lotterie(LONGEST, 3), rounds=1)), language=language)
    assert {"en": "Last round: 1 of 1", "de": "Letzte Runde: 1 von 1"}[language] in screen.words
    first = screen.stage.evening
    screen.type("1" + "+" * 7 + "ddddd")
    screen.wait(3)
    screen.type("\nm")
    again = screen.played
    assert screen.stage.evening is not first
    assert (again.setup, again.numbered) == (first.played.setup, False)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_puzzle_of_the_day(store, language):
    wanted, copied = DailyRequest(date(2026, 12, 24)), []
    screen = Screen(wanted, store, language=language, animate=False)
    screen.stage.copy = copied.append
    assert "▶11" in screen.type(f"{LONGEST[0]}\n")
    assert "4 : 17" in screen.type("n")
    for key in "\njnjjjjnn":
        screen.wait(2)
        screen.type(key)
    screen.wait(2)
    assert "✅✅✅✅" in screen.type("\nc")
    assert copied[0].splitlines()[1:3] == ["❌", "✅✅✅✅"]
    assert "Solved at try 2!" in Screen(wanted, store).words  # the name is remembered
    assert "What is your name?" in Screen(wanted._replace(asks_name=True), store).words


def test_the_menu_leads_to_it():
    assert "Try 1" in Screen().type("dJo\n")


def test_only_the_very_first_round_teaches(store):
    screen, twin = Screen("lotterie", store, animate=False), "A card wins when its twin is drawn"
    assert twin in screen.type("n1Jo\n12")
    screen.type("ddddd")
    screen.wait(2)
    assert ("Round 2" in screen.type("d2"), twin in screen.words) == (True, False)
    assert twin not in Screen("lotterie", store).type("nn1Jo\n12")


def seconds_until_my_bet(screen):
    start = screen.clock.now
    screen.type("n")
    while "You lose 10. " not in screen.wait(0.1) or "Your bet" not in screen.words:
        assert screen.clock.now < start + 60
    return screen.clock.now - start


def test_three_speeds_that_are_remembered_and_my_own_hand_at_the_end(store):
    times = {}
    for speed in ("fast", "slow", "normal"):
        evening = table(seventeen(bots=3), "bet 10,hit,hit", store=store)
        screen = Screen(evening, store)
        assert f"Speed: {speed}" in screen.type("t")
        times[speed] = seconds_until_my_bet(screen)
    assert times["slow"] > 1.5 * times["normal"] > 4 * times["fast"]


def test_a_click_on_the_felt_skips_ahead():
    screen = Screen(evening := table(seventeen(bots=3), "bet 10,hit,hit"))
    screen.type("n")
    moves = evening.move_count
    screen.click_at(20, 10)
    assert ("Your bet?" in screen.words, evening.move_count) == (True, moves)


def test_drawing_without_a_card_asks_first():
    screen = Screen(evening := table(lotterie(LONGEST[:1], bots=3)))
    assert "Buy first, then draw." in screen.words
    assert ("Without a card" in screen.type("d"), evening.move_count) == (True, 0)
    screen.type("d")
    assert evening.view.rows_turned == 1


@pytest.mark.parametrize(("going", "told"), [(1, "geht nach dieser Runde."), (6, "Mehr unter P.")])
def test_a_long_notice_is_not_cut(going, told):
    evening = table(replace(lotterie(LONGEST), rounds=999), "buy 1")
    for seat in evening.view.company.seats[-going:]:
        make(evening, changes.leaving(seat, later=True))
    top = Screen(evening, language="de").text.splitlines()[0]
    assert (told in top, "Runde 1 von 999" in top, "…" in top) == (True, True, False)
