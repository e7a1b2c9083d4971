from dataclasses import replace

import pytest

from kartentisch.core.cards import Card, Suit
from kartentisch.games.seventeen.hands import Hand, SeventeenRules, Verdict
from kartentisch.games.seventeen.reports import ranks
from tests.drivers.evenings import WORKED_HANDS, after, begin, refused, seventeen


def cards(text):
    return tuple(Card(rank, Suit.CLUBS) for rank in ranks(text))


@pytest.mark.parametrize(
    ("hand", "ace", "total"),
    [
        ("A A", "11or1", 21),
        ("A 10", "11or1", 21),
        ("A K", "11or1", 15),
        ("B D K", "11or1", 9),
        ("10 5 A", "11or1", 16),
        ("5 A A", "11or1", 17),
        ("A 5 9", "11or1", 25),
        ("10 10 A", "11or1", 21),
        ("5 6 A", "11or1", 12),
        ("A A", "11", 21),
        ("10 5 A", "11", 26),
    ],
)
def test_counting(hand, ace, total):
    counted = Hand()
    for card in cards(hand):
        counted = counted.plus(card, SeventeenRules(ace=ace))
    assert counted.total == total


@pytest.mark.parametrize(
    ("pack", "moves", "rules", "verdict", "bank", "balance"),
    [
        ("10 A", "hit", {}, Verdict.PLAYER_21, 0, 10),
        ("10 10 2", "hit,hit", {}, Verdict.PLAYER_BUST, 0, -10),
        ("10 10 A A", "hit,stand", {}, Verdict.BANK_21, 21, -10),
        ("2 10 6 6", "stand", {}, Verdict.BANK_BUST, 22, 10),
        ("10 8 10 7", "hit,stand", {}, Verdict.PLAYER_HIGHER, 17, 10),
        ("10 8 10 9", "hit,stand", {}, Verdict.BANK_HIGHER, 19, -10),
        ("10 8 10 8", "hit,stand", {}, Verdict.TIE, 18, 0),
        ("10 8 10 8", "hit,stand", {"ties": "bank"}, Verdict.TIE_TO_BANK, 18, -10),
        ("10 9 10 8 2", "hit,stand", {"bank": "chase"}, Verdict.BANK_HIGHER, 20, -10),
        ("5 5 10", "stand", {"bank": "chase"}, Verdict.TIE, 5, 0),
    ],
)
def test_every_way_a_round_ends(pack, moves, rules, verdict, bank, balance):
    setup, stacked = seventeen(**rules), cards(pack)
    dealt = replace(
        after(begin(setup, 1), "bet 10"), pack=stacked, hand=Hand().plus(stacked[0], setup.rules)
    )
    view = after(dealt, moves).view()
    assert (view.verdict, view.bank_hand.total, view.balances[0]) == (verdict, bank, balance)


def test_the_worked_evening():
    view = after(begin(seventeen(), 1), WORKED_HANDS, "settle").view()
    assert (view.hand.points, view.bank_hand.points) == ((7, 4, 4, 4), (7, 3, 3, 5))
    assert (view.balances[0], view.bank, view.left(0)) == (5, -5, 105)


def test_chips_move_at_the_result_and_the_limit_settles_the_evening():
    state = after(begin(seventeen(limit=10), 1), "bet 10,hit,hit")
    assert (state.view().balances[0], state.settled) == (0, False)
    state = after(state, "hit")
    assert (state.view().balances[0], state.settled) == (-10, True)


@pytest.mark.parametrize(
    ("earlier", "move", "reason"),
    [
        ("", "bet 0", "bet"),
        ("", "bet 101", "bet"),
        ("bet 10,hit,hit,hit", "bet 91", "bet"),
        ("", "hit", "bet_first"),
        ("", "draw", "unknown_move"),
        ("bet 1", "settle", "finish_round"),
        ("bet 1", "bet 1", "finish_round"),
    ],
)
def test_refusals(earlier, move, reason):
    state = after(begin(seventeen(), 1), earlier)
    with refused(reason):
        after(state, move)


@pytest.mark.parametrize("limit", [0, 1_000_001])
def test_impossible_limits(limit):
    with refused("limit"):
        seventeen(limit)
