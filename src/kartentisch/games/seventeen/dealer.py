"""Deals whole batches of 17 & 4 rounds from real packs.

A round is a walk through a table, state × rank → state, made from the engine's rules and the
player's strategy. Cards are picked from the whole pack, and a pick that repeats an earlier one of
its round is passed over: that is drawing without replacement, with no shuffle of the cards that a
round never reaches.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.cards import Rank, Suit
from kartentisch.games.seventeen.hand_graph import BUST, NONE_LEFT, HandGraph
from kartentisch.games.seventeen.hands import SeventeenRules, Verdict

# The three first states end a round, and keep it: lost, tied, won.
SIGNS = (-1, 0, 1)
# One look-up takes this many picks; with more, the table would outgrow the processor's cache.
_AT_ONCE = 3
# Most rounds are over by then, and dropping them earlier costs more than it saves.
_FIRST_PICKS = 3 * _AT_ONCE
_BATCH = 1 << 16
States: TypeAlias = NDArray[np.int32]
Picks: TypeAlias = NDArray[np.uint8]  # pick × round


class Dealer:
    """It keeps nothing between calls, so threads can share one."""

    def __init__(self, rules: SeventeenRules, graph: HandGraph, draws: Sequence[bool]) -> None:
        step, start = _transitions(rules, graph, draws)
        self._no_card = step.shape[1] - 1
        self._row = step.shape[1] ** _AT_ONCE
        # Each state is held as the offset of its row.
        self._table, self._start = step[step[step]].ravel() * self._row, start * self._row
        # 16 random bits pick from the pack, sorted by rank. The few values left over pick no card.
        self._values_per_card = (1 << 16) // len(rules.pack)

    def deal(self, rounds: int, generator: np.random.Generator) -> NDArray[np.int64]:
        """How many of these rounds were lost, tied and won."""
        counts = np.zeros(len(SIGNS), dtype=np.int64)

        def unfinished(state: States, picks: Picks, first: int) -> tuple[States, Picks]:
            state = self._walk(state, picks, first)
            counts[:] += [np.count_nonzero(state == end * self._row) for end in range(len(SIGNS))]
            going_on = np.flatnonzero(state >= len(SIGNS) * self._row)
            return state.take(going_on), picks.take(going_on, axis=1)

        start = np.array([self._start], dtype=np.int32)
        sizes = (min(_BATCH, rounds - done) for done in range(0, rounds, _BATCH))
        left = [unfinished(start, self._pick(_FIRST_PICKS, size, generator), 0) for size in sizes]
        # The few long rounds go on together, so that the arrays do not get short.
        state, picks = (np.hstack(parts) for parts in zip(*left, strict=True))
        while len(state):
            more = self._pick(_AT_ONCE, len(state), generator)
            state, picks = unfinished(state, np.vstack([picks, more]), len(picks))
        return counts

    def _pick(self, count: int, rounds: int, generator: np.random.Generator) -> Picks:
        raw = generator.bit_generator.random_raw(count * (words := -(-rounds // 4)))
        values = raw.astype("<u8", copy=False).view("<u2").reshape(count, 4 * words)
        values //= self._values_per_card
        return values[:, :rounds].astype(np.uint8)

    def _walk(self, state: States, picks: Picks, first: int) -> States:
        ranks = picks[first:] // len(Suit)
        is_repeat = np.zeros(ranks.shape, dtype=np.bool_)
        for earlier in range(len(picks) - 1):
            later = max(first, earlier + 1)
            is_repeat[later - first :] |= picks[later:] == picks[earlier]
        np.maximum(ranks, is_repeat.view(np.uint8) * self._no_card, out=ranks)
        base = self._no_card + 1
        columns = (ranks[0::3] * base + ranks[1::3]).astype(np.uint16) * base + ranks[2::3]
        for column in columns:
            state = self._table.take(state + column, mode="clip")
        return state


def _transitions(
    rules: SeventeenRules, graph: HandGraph, draws: Sequence[bool]
) -> tuple[NDArray[np.int32], int]:
    """State × rank, with a last column for a pick that is passed over; and the first state."""
    ranks = sorted({card.rank for card in rules.pack})
    rows: list[tuple[int, ...]] = [(end,) * len(ranks) for end in range(len(SIGNS))]
    # States with the same future share a row, which keeps the table small.
    number_of = {row: number for number, row in enumerate(rows)}

    def state(after: Callable[[Rank], int]) -> int:
        row = tuple(map(after, ranks))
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
    return np.array([(*row, number) for number, row in enumerate(rows)], dtype=np.int32), start
