"""The public Python interface."""

import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import kartentisch
from kartentisch import Evening, Refusal, strategy_value
from tests.drivers.evenings import refused


def test_the_manual_s_example():
    manual = Path(__file__).parent.parent / "docs" / "python.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_the_promised_names():
    assert kartentisch.__all__ == ["Evening", "Refusal", "__version__", "strategy_value"]
    public = {name for name in dir(Evening) if not name.startswith("_")}
    assert public == {
        "lotterie",
        "seventeen_and_four",
        *("play", "join", "leave", "rename", "turn"),
        "allowed",
        "balances",
        "bank",
        "cards",
        "points",
        "settled",
    }


@pytest.mark.parametrize("move", ["", "buy", "buy two", "pass 1", "fold"])
def test_nonsense_is_refused(move):
    with refused("unknown_move"):
        Evening.lotterie(["Anna"]).play(move)


@pytest.mark.parametrize("deal", [-1, 1.5, "1", 10**5000], ids=range(4))
def test_impossible_deals(deal):
    with refused("deal"):
        Evening.seventeen_and_four("Jo", limit=1, deal=deal)


def test_a_refusal_survives_pickling():
    with refused("bet") as caught:
        Evening.seventeen_and_four("Jo", limit=5).play("bet 6")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, Refusal)
    assert (copy.reason, copy.details, str(copy)) == (
        "bet",
        {"low": 1, "high": 5},
        str(caught.value),
    )


@pytest.mark.parametrize("move", [None, 5, b"hit", ["hit"]])
def test_a_move_or_name_that_is_no_string(move):
    evening = Evening.seventeen_and_four("Jo", limit=5, bank=17, ace=11)
    for use in (evening.play, evening.join, evening.leave):
        with pytest.raises(TypeError, match="must be a string"):
            use(move)


def test_a_strategy_s_exact_value():
    assert strategy_value(lambda _, total: total < 17) == pytest.approx(-0.035641348535, abs=1e-12)
    short = strategy_value(lambda values, total: total < 18 and len(values) < 5)
    assert short == pytest.approx(-0.011806752301, abs=1e-12)
    best = strategy_value(lambda _, total: total < 14, deck=32, ace=11, bank=17)
    assert best == pytest.approx(-0.027010423, abs=1e-9)


def test_a_strategy_is_asked_once_about_each_hand_that_it_can_meet():
    asked = []
    strategy_value(lambda values, total: asked.append((values, total)) or len(values) < 3)
    assert len(asked) == len(set(asked))
    assert {((5, 10, 11), 16), ((5, 11, 11), 17), ((11,), 11)} < set(asked)
    assert {len(values) for values, _total in asked} == {1, 2, 3}
    assert max(total for _values, total in asked) == 20


def test_a_strategy_that_cannot_be_valued():
    with refused("house_rule"):
        strategy_value(max, deck=36)
    for draws, told in ((17, "must be a function"), (lambda *_: None, "gave None")):
        with pytest.raises(TypeError, match=told):
            strategy_value(draws)


def test_importing_the_package_loads_no_numpy():
    script = "import sys, kartentisch; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
