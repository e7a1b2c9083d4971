"""M2 and M3: the days' packs, against every way of playing them."""

from datetime import date, timedelta

import pytest

from kartentisch.core.cards import SKAT_PACK
from kartentisch.core.shuffle import shuffled
from kartentisch.games.seventeen.puzzle import packs
from kartentisch.games.seventeen.puzzle.rules import Objection
from tests.drivers.evenings import after, puzzle, refused


def runs_by_playing(state):
    for choice in ("hit", "stand"):
        then = after(state, choice)
        if not then.failed:
            if len(then.hands) > len(state.hands):
                yield tuple(len(each.hand.cards) for each in then.hands)
            if len(then.hands) < 4:
                yield from runs_by_playing(then)


@pytest.mark.parametrize(
    ("day", "shuffle", "solution", "false_trails"),
    [(24, 43, (2, 3, 3, 1), 3), (27, 1, (3, 2, 3, 3), 8)],
)
def test_the_worked_days(day, shuffle, solution, false_trails):
    pack, found = packs.pack_and_solution(date(2026, 12, day))
    assert pack == shuffled(SKAT_PACK, 20261200 + day, shuffle, "puzzle")
    assert (found, len(packs.runs(pack)) - 4) == (solution, false_trails)


def test_four_weeks_have_one_solution_each_and_enough_false_trails():
    for ahead in range(28):
        day = date(2027, 1, 4) + timedelta(ahead)
        runs = list(runs_by_playing(first := puzzle(day.isoformat()).begin(0)))
        assert [run for run in runs if len(run) == 4] == [first.solution]
        assert len(runs) - 4 >= (1, 2, 2, 3, 3, 4, 5)[ahead % 7]


def test_a_hint_after_two_tries_names_the_hand_that_left_the_solution():
    state = after(puzzle().begin(0), "stand")
    with refused(Objection.NO_HINT_YET):
        after(state, "hint")
    with refused(Objection.TRY_IS_OVER):
        after(state, "hit")
    state = after(state, "retry,hit,stand,stand,stand,hint,hint")
    assert (state.view().hint, len(state.hints)) == (2, 1)


@pytest.mark.parametrize("move", ["settle", "solved in time"])
def test_only_the_solution_ends_it(move):
    with refused(Objection.NO_END):
        after(puzzle().begin(0), move)
