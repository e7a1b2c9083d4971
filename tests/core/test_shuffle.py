from collections import Counter

import pytest

from kartentisch.core.cards import FULL_PACK, SKAT_PACK
from kartentisch.core.shuffle import shuffled


@pytest.mark.parametrize(
    ("pack", "purpose", "first"),
    [
        (SKAT_PACK, "sale", "7♣ 8♦ A♠ 9♥ 9♦ 10♣ A♣ 9♠ J♠ 7♥"),
        (SKAT_PACK, "draw", "7♦ 7♣ Q♠ A♠ 10♠ Q♦ 9♠ 7♥ 9♦ Q♥"),
        (FULL_PACK, "play", "8♦ 4♥ 3♥ 7♥ K♥ 10♣ A♠ 9♦ 4♦ 9♠"),
    ],
)
def test_deal_one_never_changes(pack, purpose, first):
    assert " ".join(map(str, shuffled(pack, 1, 1, purpose)[:10])) == first


def chi_square_in_sigmas(counts, cells, freedom):
    expected = counts.total() / cells
    assert len(counts) == cells
    return (sum((n - expected) ** 2 / expected for n in counts.values()) - freedom) / (
        2 * freedom
    ) ** 0.5


@pytest.mark.parametrize("pack", [SKAT_PACK, FULL_PACK])
def test_every_card_is_equally_likely_in_every_place(pack):
    counts = Counter(
        pair for deal in range(20_000) for pair in enumerate(shuffled(pack, deal, 1, "play"))
    )
    assert abs(chi_square_in_sigmas(counts, len(pack) ** 2, len(pack) * (len(pack) - 1))) < 3


def test_every_order_is_equally_likely():
    counts = Counter(shuffled(SKAT_PACK[:5], 7, round_, "sale") for round_ in range(24_000))
    assert abs(chi_square_in_sigmas(counts, 120, 119)) < 3
