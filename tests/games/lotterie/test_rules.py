import pytest

from kartentisch.core.moves import SETTLE
from kartentisch.games.lotterie.rules import Action
from tests.drivers.evenings import DRAW, WORKED_SALE, after, begin, lotterie, refused


def test_the_worked_evening_row_by_row():
    state = after(begin(lotterie(), 1), WORKED_SALE)
    assert [field.stake for field in state.view().fields] == [52, 36]
    balances = [(state := after(state, "draw")).company.balances for _row in range(5)]
    assert balances == [(-48, -36), (-40, -36), (-40, -36), (-40, 4), (160, 4)]
    view = after(state, "settle").view()
    assert (view.bank, view.settled, view.allowed) == (-164, True, frozenset())
    assert [field.winnings for field in view.fields] == [212, 40]


def test_a_main_prize_of_nine():
    assert after(begin(lotterie(top_prize=9), 1), WORKED_SALE, DRAW).company.balances == (140, 4)


def test_all_cards_at_one_price_return_fifteen_sixteenths():
    assert after(begin(lotterie(1, stake=1), 5), "buy 1," * 32, DRAW).company.balances == (-2,)


@pytest.mark.parametrize(
    ("players", "share", "most", "reason"),
    [
        (1, "free", 32, "sold_out"),
        (2, "free", 32, "sold_out"),
        (3, "free", 16, "field_full"),
        (4, "free", 16, "field_full"),
        (5, "free", 12, "field_full"),
        (8, "free", 12, "field_full"),
        (3, "equal", 10, "share_reached"),
        (7, "equal", 4, "share_reached"),
    ],
)
def test_how_many_cards_a_player_may_hold(players, share, most, reason):
    state = after(begin(lotterie(players, share=share), 1), "buy 1," * most)
    with refused(reason):
        after(state, "buy 1")


def test_the_turn_goes_round_and_remembers_who_had_none():
    state = begin(lotterie(3), 1)
    views = [state.view(), *((state := after(state, "pass")).view() for _ in range(3))]
    assert [(view.turn, tuple(seat.id for seat in view.without_turn)) for view in views] == [
        (0, (1, 2)),
        (1, (2,)),
        (2, ()),
        (0, ()),
    ]


@pytest.mark.parametrize(
    ("earlier", "move", "reason"),
    [
        ("", "draw", "nothing_sold"),
        ("", "buy 0", "price"),
        ("", "buy 11", "price"),
        ("", "hit", "unknown_move"),
        ("", "new round", "finish_round"),
        ("buy 1", "settle", "finish_round"),
        ("buy 1,draw", "buy 1", "sale_over"),
        ("buy 1,draw", "pass", "sale_over"),
        ("buy 1,draw,draw,draw,draw", "settle", "finish_round"),
        (f"buy 1,{DRAW}", "draw", "round_over"),
        ("settle", "buy 1", "settled"),
    ],
)
def test_refusals(earlier, move, reason):
    state = after(begin(lotterie(), 1), earlier)
    with refused(reason):
        after(state, move)


def test_a_new_round_keeps_balances_and_starts_with_the_first_seat():
    view = after(begin(lotterie(), 1), WORKED_SALE, DRAW, "new round").view()
    assert (view.round, view.balances, view.turn, view.unsold, view.drawn) == (
        2,
        (160, 4),
        0,
        32,
        (),
    )
    assert view.allowed == {Action.BUY, Action.PASS, SETTLE}


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"players": 0}, "players"),
        ({"players": 9}, "players"),
        ({"players": 0, "bots": 2}, "players"),
        ({"stake": 4}, "minimum_stake"),
        ({"stake": 1.0}, "minimum_stake"),
        ({"players": ["Jo", "jo"]}, "name_taken"),
        ({"top_prize": 8}, "house_rule"),
    ],
)
def test_impossible_set_ups(setup, reason):
    with refused(reason):
        lotterie(**setup)
