"""The public Python interface."""

import doctest
from pathlib import Path

import pytest

import kartentisch
from kartentisch import Evening
from tests.drivers.evenings import refused


def test_the_manual_s_example():
    manual = Path(__file__).parent.parent / "docs" / "python.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_the_promised_names():
    assert kartentisch.__all__ == ["Evening", "Refusal", "__version__"]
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
