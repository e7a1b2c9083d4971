"""Deals whole batches of 17 & 4 rounds from real packs.

A round is a walk through a table, state × card → state, made from the engine's rules and the
player's strategy. Every round has its own pack, kept as one bit for each card dealt. A card is
picked from the whole pack, and picked again if its bit is set: that is drawing without
replacement, with no shuffle of the cards that a round never reaches.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.cards import Rank
from kartentisch.games.seventeen.hand_graph import BUST, NONE_LEFT, HandGraph
from kartentisch.games.seventeen.hands import SeventeenRules, Verdict

# The three first states end a round, and keep it: lost, tied, won.
SIGNS = (-1, 0, 1)
# A state's row has a column for each card, and as many again for "already dealt".
_CARDS = 64
_ROW = 2 * _CARDS
# Small enough for a batch's arrays to stay in the processor's cache.
_BATCH = 1 << 15
# Few rounds are over before this many cards, so dropping them earlier costs more than it saves.
_FIRST_CARDS = 4


class Dealer:
    def __init__(self, rules: SeventeenRules, graph: HandGraph, draws: Sequence[bool]) -> None:
        self._table, self._start = _transitions(rules, graph, draws)
        # 16 random bits pick a card. The few values left over pick the place after the last
        # card, which counts as dealt from the start.
        self._values_per_card = (1 << 16) // len(rules.pack)
        self._no_card = 1 << len(rules.pack)

    def deal(self, rounds: int, generator: np.random.Generator) -> NDArray[np.int64]:
        """How many of these rounds were lost, tied and won."""
        counts = np.zeros(len(SIGNS), dtype=np.int64)
        state = dealt = np.zeros(0, dtype=np.int64)
        while rounds or len(state):
            # Unfinished rounds go on beside fresh ones, so that the arrays never get short.
            fresh = min(rounds, _BATCH - len(state))
            rounds -= fresh
            new_state = np.full(fresh, self._start)
            new_dealt = np.full(fresh, self._no_card)
            for _ in range(_FIRST_CARDS):
                self._deal_one(new_state, new_dealt, generator)
            state, dealt = np.concatenate([state, new_state]), np.concatenate([dealt, new_dealt])
            self._deal_one(state, dealt, generator)
            self._deal_one(state, dealt, generator)
            counts += [np.count_nonzero(state == end * _ROW) for end in range(len(SIGNS))]
            going_on = np.flatnonzero(state >= len(SIGNS) * _ROW)
            state, dealt = state.take(going_on), dealt.take(going_on)
        return counts

    def _deal_one(
        self, state: NDArray[np.int64], dealt: NDArray[np.int64], generator: np.random.Generator
    ) -> None:
        raw = generator.bit_generator.random_raw((len(state) + 3) // 4)
        values = raw.astype("<u8", copy=False).view("<u2")[: len(state)]
        card = (values // self._values_per_card).astype(np.int64)
        bit = np.left_shift(1, card)
        card += state
        repeated = dealt & bit
        dealt |= bit
        card += np.minimum(repeated, 1, out=repeated) * _CARDS
        self._table.take(card, out=state, mode="clip")


def _transitions(
    rules: SeventeenRules, graph: HandGraph, draws: Sequence[bool]
) -> tuple[NDArray[np.int64], int]:
    """The table, holding each state as the offset of its row; and the first state."""
    ranks = [card.rank for card in rules.pack]
    rows: list[tuple[int, ...]] = [(end,) * len(ranks) for end in range(len(SIGNS))]
    # States with the same future share a row, which keeps the table small.
    number_of = {row: number for number, row in enumerate(rows)}

    def state(after: Callable[[Rank], int]) -> int:
        by_rank = {rank: after(rank) for rank in dict.fromkeys(ranks)}
        row = tuple(by_rank[rank] for rank in ranks)
        if row not in number_of:
            number_of[row] = len(rows)
            rows.append(row)
        return number_of[row]

    def end(verdict: Verdict) -> int:
        return SIGNS.index(verdict.sign)

    @cache
    def bank(player: int, total: int, held: int) -> int:
        if not rules.bank_draws(total, player):
            return end(rules.verdict(player, total))
        return state(lambda rank: bank(player, total + rules.points(rank, total, held), held + 1))

    @cache
    def player(hand: int) -> int:
        if hand in (BUST, NONE_LEFT):  # a card that is not left is never dealt
            return end(Verdict.PLAYER_BUST)
        if verdict := rules.early_verdict(graph.totals[hand]):
            return end(verdict)
        if not draws[hand]:
            return bank(graph.totals[hand], 0, 0)
        return state(lambda rank: player(graph.following[hand][graph.kind_of[rank]]))

    start = player(0)
    table = np.repeat(np.arange(len(rows), dtype=np.int64)[:, None], _ROW, axis=1)
    table[:, : len(ranks)] = rows
    return table.ravel() * _ROW, start * _ROW
