"""M1 in line mode: matches, personal bests and the costliest mistake."""

from dataclasses import replace

import pytest

from tests.drivers import program
from tests.drivers.evenings import seventeen, table


@pytest.mark.parametrize(("game", "rounds"), [("lotterie", 0), ("17und4", 1000)])
def test_refused_lengths(home, game, rounds):
    done = program.run(home, game, "--rounds", rounds)
    assert (done.returncode, "from 1 to 999" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("choices", "told"),
    [("j\nj\nn", "standing on 15 in round 1."), ("j\nj\nj", "Every choice was the best one.")],
)
@pytest.mark.parametrize("flags", [[], ["--coach"]])
def test_a_match_alone_ends_with_its_costliest_mistake(home, choices, told, flags):
    typed = f"100\nJo\n10\n{choices}\n"
    out = program.run(home, "17und4", "--deal", 1, "--rounds", 1, *flags, typed=typed).out
    assert out.count(told) == 1


def test_a_match_needs_no_further_answer(home):
    typed = program.WORKED_LOTTERIE.removesuffix("f2\n")
    out = program.run(home, "lotterie", "--deal", 1, "--rounds", 1, typed=typed).out
    assert "Last round: 1 of 1." in out
    assert "lotterie --deal 1 --rounds 1" in out
    assert out.endswith("Anna +160\n22 +4\nBank -164\n")


def test_a_personal_best_is_among_like_matches_whose_cards_were_unknown(store, home, monkeypatch):
    monkeypatch.setattr(
        "kartentisch.store.playthrough.fresh_deal", lambda: 1
    )  # Jo wins by standing on 12

    def is_best(bet, rounds=1, deal=None, name="Jo", limit=100):
        setup = replace(seventeen(limit, name), rounds=rounds)
        match = table(setup, f"bet {bet},hit", store=store, deal=deal)
        out = program.run(home, "resume", match.id, typed="n\ne\n").out
        return next((line for line in out.splitlines() if "personal best" in line), None)

    assert [is_best(5), is_best(5), is_best(50, deal=1), is_best(40, limit=200)] == [None] * 4
    assert [is_best(30, rounds=2), is_best(20, name="Mia")] == [None] * 2
    assert is_best(6) == "A new personal best for Jo: +6! The old one was +5."
