"""What 17 & 4's templates show besides the view."""

from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.games.seventeen.hands import Hand
from kartentisch.games.seventeen.rules import SeventeenView
from kartentisch.games.seventeen.wording import bank_rule, card_points, hand_total, result
from kartentisch.protocols import Frame
from kartentisch.text.language import _


class Side(NamedTuple):
    name: str
    hand: Hand
    total: str
    points: list[str]


class Board(NamedTuple):
    bank: Side
    player: Side
    result: str
    bank_rule: str


def values(frame: Frame[SeventeenView], _seat: SeatId | None) -> Board:
    view = frame.view
    hands = (_("Bank"), view.bank_hand), (view.name, view.hand)
    bank, player = (Side(name, hand, hand_total(hand), card_points(hand)) for name, hand in hands)
    return Board(bank, player, result(view), bank_rule(view))
