"""Every hand that 17 & 4 can deal, built by asking the engine's rules."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.cards import Rank
from kartentisch.games.seventeen.hands import TARGET, SeventeenRules

BUST = -1
NONE_LEFT = -2
_COUNT_BITS = 4  # a pack has at most eight cards of one kind
_TOTAL_BITS = 5


@dataclass(frozen=True)
class HandGraph:
    """Hands up to 21, fewest cards first. Orders with the same cards and total are one hand."""

    kinds: list[Rank]  # one rank for each group that counts alike, such as 2 and jack
    kind_of: dict[Rank, int]
    supply: NDArray[np.intp]  # cards of each kind in the pack
    held: NDArray[np.intp]  # hand × kind
    totals: list[int]
    following: list[list[int]]  # hand × kind: the next hand, BUST or NONE_LEFT

    @cached_property
    def next_hands(self) -> NDArray[np.intp]:
        """`following` as an array."""
        flat = np.fromiter(chain.from_iterable(self.following), dtype=np.intp)
        return flat.reshape(-1, len(self.kinds))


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
        """For each kind: where its count is, how many there are, and what it adds to a hand."""
        found = []
        for kind, rank in enumerate(kinds):
            shift, points = _COUNT_BITS * kind + _TOTAL_BITS, rules.points(rank, total, cards)
            found.append(
                (shift, supply[kind], (total + points <= TARGET) * ((1 << shift) + points))
            )
        return found

    # A hand is one integer: the count of each kind, and in the lowest bits its total.
    hands, number_of, following = [(0, 0)], {0: 0}, []
    for hand, cards in hands:  # grows while it is walked
        if (total := hand % (1 << _TOTAL_BITS)) == TARGET:
            following.append([NONE_LEFT] * len(kinds))
            continue
        row = []
        for shift, in_pack, added in steps(total, cards):
            if hand >> shift & 15 == in_pack:
                row.append(NONE_LEFT)
            elif not added:
                row.append(BUST)
            else:
                if (longer := hand + added) not in number_of:
                    number_of[longer] = len(hands)
                    hands.append((longer, cards + 1))
                row.append(number_of[longer])
        following.append(row)

    packed, totals = np.divmod(np.array(list(number_of), dtype=np.int64), 1 << _TOTAL_BITS)
    held = (packed[:, None] >> _COUNT_BITS * np.arange(len(kinds)) & 15).astype(np.intp)
    supplies = np.array([supply[kind] for kind in range(len(kinds))], dtype=np.intp)
    return HandGraph(kinds, kind_of, supplies, held, totals.tolist(), following)
