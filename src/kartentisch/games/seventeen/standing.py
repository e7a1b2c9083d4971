"""The chances of standing, for all of the player's hands at once."""

from collections import defaultdict
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kartentisch.games.seventeen.hand_graph import HandGraph
from kartentisch.games.seventeen.hands import TARGET, SeventeenRules, Verdict

Floats: TypeAlias = NDArray[np.float64]

# Stands for log(0). Its exponential is nothing beside any real chance, yet neither infinite
# (0 · inf is no number) nor so small that the processor takes its slow path.
_LOG_OF_NEVER = -60.0


def outcome(verdict: Verdict) -> Floats:
    """A verdict as chances to win, tie and lose."""
    return np.array([verdict.sign == sign for sign in (1, 0, -1)], dtype=np.float64)


def standing_chances(graph: HandGraph, rules: SeventeenRules) -> Floats:
    """Hand × (win, tie, lose), for the hands on which the player can stand."""
    totals = np.array(graph.totals)
    have, need = _log_factors(graph)
    # The player's totals against which the bank draws alike share one list of final hands.
    alike = defaultdict(list)
    for player in sorted(set(graph.totals) - {0, TARGET}):
        alike[tuple(rules.bank_draws(bank, player) for bank in range(TARGET + 1))].append(player)

    chances = np.zeros((len(totals), 3))
    for draws, player_totals in alike.items():
        finals, orders = _bank_finals(graph, draws)
        needs = np.ascontiguousarray(need[finals].T)
        orders_by_total = orders[:, None] * (totals[finals, None] == np.arange(TARGET + 1))
        for player in player_totals:
            hands = np.flatnonzero(totals == player)
            one_order = have[hands] @ needs
            bank_totals = np.exp(one_order, out=one_order) @ orders_by_total
            outcomes = np.array([outcome(rules.verdict(player, b)) for b in range(TARGET + 2)])
            bust = np.maximum(0, 1 - bank_totals.sum(axis=1, keepdims=True))
            chances[hands] = np.hstack([bank_totals, bust]) @ outcomes
    return chances


def _bank_finals(graph: HandGraph, draws: tuple[bool, ...]) -> tuple[NDArray[np.intp], Floats]:
    """The hands on which the bank stops without busting, and in how many orders each can come."""
    orders = [1] + [0] * (len(graph.totals) - 1)
    finals = []
    for hand, total in enumerate(graph.totals):
        if not (ways := orders[hand]):
            continue
        if not draws[total]:
            finals.append(hand)
            continue
        for following in graph.following[hand]:
            if following >= 0:
                orders[following] += ways
    return np.array(finals, dtype=np.intp), np.array(orders, dtype=np.float64)[finals]


def _log_factors(graph: HandGraph) -> tuple[Floats, Floats]:
    """Two matrices whose product is the log chance of one order of a bank's hand.

    That chance is a fraction with one factor above and one below for each card: "the second
    seven, of which three are left" over "the fourth card, of 47 left". `need` says which factors
    a bank's hand has, and `have` what they are once a player's hand has left the pack.
    """
    cards = graph.held.sum(axis=1)
    have, need = [], []
    for kind, supply in enumerate(graph.supply):
        for before in range(graph.held[:, kind].max()):
            left = supply - graph.held[:, kind] - before
            have.append(np.where(left > 0, np.log(np.maximum(left, 1)), _LOG_OF_NEVER))
            need.append(graph.held[:, kind] > before)
    for before in range(cards.max()):
        have.append(-np.log(graph.supply.sum() - cards - before))
        need.append(cards > before)
    return np.array(have).T.copy(), np.array(need, dtype=np.float64).T.copy()
