"""Every hand that 17 & 4 can deal, built by asking the engine's rules."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.cards import Rank
from kartentisch.games.seventeen.hands import TARGET, SeventeenRules

BUST = -1
NONE_LEFT = -2
_COUNT_BITS = 4  # a pack has at most eight cards of one kind


@dataclass(frozen=True)
class HandGraph:
    """Hands up to 21, fewest cards first. Orders with the same cards and total are one hand."""

    kinds: list[Rank]  # one rank for each group that counts alike, such as 2 and jack
    kind_of: dict[Rank, int]
    supply: NDArray[np.intp]  # cards of each kind in the pack
    held: NDArray[np.intp]  # hand × kind
    totals: list[int]
    following: list[list[int]]  # hand × kind: the next hand, BUST or NONE_LEFT


@cache
def hand_graph(rules: SeventeenRules) -> HandGraph:
    first_of_points: dict[int, Rank] = {}
    for card in rules.pack:
        first_of_points.setdefault(rules.points(card.rank), card.rank)
    kinds = list(first_of_points.values())
    kind_of = {c.rank: kinds.index(first_of_points[rules.points(c.rank)]) for c in rules.pack}
    supply = Counter(kind_of[card.rank] for card in rules.pack)

    @cache
    def steps(total: int, cards: int) -> list[tuple[int, int, int]]:
        return [
            (_COUNT_BITS * kind, supply[kind], total + rules.points(rank, total, cards))
            for kind, rank in enumerate(kinds)
        ]

    # A hand is (its counts packed into one integer, its total, its number of cards).
    hands = [(0, 0, 0)]
    number_of = {hands[0]: 0}
    following = []
    for counts, total, cards in hands:  # grows while it is walked
        if total == TARGET:
            following.append([NONE_LEFT] * len(kinds))
            continue
        row = []
        for shift, in_pack, new_total in steps(total, cards):
            if counts >> shift & 15 == in_pack:
                row.append(NONE_LEFT)
            elif new_total > TARGET:
                row.append(BUST)
            else:
                hand = (counts + (1 << shift), new_total, cards + 1)
                number = number_of.setdefault(hand, len(hands))
                if number == len(hands):
                    hands.append(hand)
                row.append(number)
        following.append(row)

    packed = np.array([counts for counts, _, _ in hands], dtype=np.int64)
    held = (packed[:, None] >> _COUNT_BITS * np.arange(len(kinds)) & 15).astype(np.intp)
    supplies = np.array([supply[kind] for kind in range(len(kinds))], dtype=np.intp)
    return HandGraph(kinds, kind_of, supplies, held, [total for _, total, _ in hands], following)
