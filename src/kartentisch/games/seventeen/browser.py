"""What 17 & 4's templates show besides the view."""

from typing import NamedTuple

from kartentisch.core.company import Seat, SeatId
from kartentisch.games.seventeen.hands import Hand
from kartentisch.games.seventeen.rules import SeventeenView
from kartentisch.games.seventeen.wording import (
    bank_name,
    bank_rule,
    card_points,
    hand_total,
    last_hand,
    result,
)
from kartentisch.protocols import Frame


class Side(NamedTuple):
    name: str
    hand: Hand
    total: str
    points: list[str]


class Member(NamedTuple):
    seat: Seat
    balance: int
    last_hand: str
    part: str  # "turn", "holds" or nothing


class Board(NamedTuple):
    bank: Side
    player: Side
    result: str
    bank_rule: str
    members: tuple[Member, ...]


def values(frame: Frame[SeventeenView], _seat: SeatId | None) -> Board:
    view = frame.view
    hands = (bank_name(view), view.bank_hand), (view.name, view.hand)
    bank, player = (Side(name, hand, hand_total(hand), card_points(hand)) for name, hand in hands)
    parts = {} if view.settled else {view.turn: "turn", view.company.holder: "holds"}
    members = tuple(
        Member(seat, view.balances[seat.id], last_hand(view, seat), parts.get(seat.id, ""))
        for seat in view.company.present
    )
    return Board(bank, player, result(view), bank_rule(view), members)
