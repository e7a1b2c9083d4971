"""The chances of standing, for all of the player's hands at once."""

from collections import defaultdict
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kartentisch.games.seventeen.hand_graph import HandGraph
from kartentisch.games.seventeen.hands import TARGET, SeventeenRules, Verdict

Floats: TypeAlias = NDArray[np.float64]
Hands: TypeAlias = NDArray[np.intp]
_HANDS_AT_ONCE = 32  # so that their chances stay in the processor's cache
_SIGNS = np.array([1, 0, -1])

# Stands for log(0). Its exponential is nothing beside any real chance, yet neither infinite
# (0 · inf is no number) nor so small that the processor takes its slow path.
_LOG_OF_NEVER = -60.0


def outcome(verdict: Verdict) -> Floats:
    """A verdict as chances to win, tie and lose."""
    return np.array(verdict.sign == _SIGNS, dtype=np.float64)


def standing_chances(graph: HandGraph, rules: SeventeenRules) -> Floats:
    """Hand × (win, tie, lose), for the hands on which the player can stand."""
    totals = np.array(graph.totals)
    have, need = _log_factors(graph)
    # The player's totals against which the bank draws alike share one list of final hands.
    alike = defaultdict(list)
    for player in sorted(set(graph.totals) - {0, TARGET}):
        alike[tuple(rules.bank_draws(bank, player) for bank in range(TARGET + 1))].append(player)

    chances, steps = np.zeros((len(totals), 3)), _steps(graph)
    for draws, player_totals in alike.items():
        finals, orders = _bank_finals(steps, np.array(draws)[totals])
        needs = np.ascontiguousarray(need[finals].T, dtype=np.float64)
        room = np.empty((_HANDS_AT_ONCE, len(finals)))
        for player in player_totals:
            hands = np.flatnonzero(totals == player)
            signs = np.array([rules.verdict(player, bank).sign for bank in range(TARGET + 2)])
            outcomes = (signs[:, None] == _SIGNS).astype(np.float64)
            bust = outcomes[-1]
            # Whatever is no final hand is a bust, so each counts by how it differs from that.
            instead = orders[:, None] * (outcomes[totals[finals]] - bust)
            for start in range(0, len(hands), _HANDS_AT_ONCE):
                some = hands[start : start + _HANDS_AT_ONCE]
                one_order = np.matmul(have[some], needs, out=room[: len(some)])
                chances[some] = bust + np.exp(one_order, out=one_order) @ instead
    return np.maximum(chances, 0)


def _steps(graph: HandGraph) -> list[tuple[Hands, Hands]]:
    """For each number of cards held: every way from a hand to one with a card more."""
    hands, kinds = np.nonzero(graph.next_hands >= 0)
    following, cards = graph.next_hands[hands, kinds], graph.held.sum(axis=1)[hands]
    bounds = np.flatnonzero(np.diff(cards)) + 1
    return list(zip(np.split(hands, bounds), np.split(following, bounds), strict=True))


def _bank_finals(
    steps: list[tuple[Hands, Hands]], draws: NDArray[np.bool_]
) -> tuple[Hands, Floats]:
    """The hands on which the bank stops without busting, and in how many orders each can come."""
    orders = np.zeros(len(draws))
    orders[0] = 1
    for hands, following in steps:
        orders += np.bincount(following, (orders * draws)[hands], len(draws))
    finals = np.flatnonzero((orders > 0) & ~draws)
    return finals, orders[finals]


def _log_factors(graph: HandGraph) -> tuple[Floats, NDArray[np.bool_]]:
    """Two matrices whose product is the log chance of one order of a bank's hand.

    That chance is a fraction with one factor above and one below for each card: "the second
    seven, of which three are left" over "the fourth card, of 47 left". `need` says which factors
    a bank's hand has, and `have` what they are once a player's hand has left the pack.
    """
    # The cards of any kind count as one more kind, whose factors stand below.
    held = np.column_stack([graph.held, graph.held.sum(axis=1)]).astype(np.int8)
    supply, most = np.append(graph.supply, graph.supply.sum()), held.max(axis=0)
    kinds = np.repeat(np.arange(len(most)), most)
    before = np.concatenate([np.arange(count) for count in most])
    left = supply[kinds] - before - np.arange(most.max() + 1)[:, None]  # cards held × factor
    logs = np.where(left > 0, np.log(np.maximum(left, 1)), _LOG_OF_NEVER)
    logs[:, kinds == kinds[-1]] *= -1
    counts = held[:, kinds]
    return logs[counts, np.arange(len(kinds))], counts > before
