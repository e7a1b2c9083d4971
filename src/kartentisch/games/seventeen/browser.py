"""What 17 & 4's template shows besides the view."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kartentisch.core.company import Seat
from kartentisch.games.seventeen import wording
from kartentisch.games.seventeen.coach import Unseen
from kartentisch.games.seventeen.hands import Hand
from kartentisch.games.seventeen.rules import Action, SeventeenView
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _


class Side(NamedTuple):
    name: str
    hand: Hand
    total: str
    points: list[str]
    printed: str  # on the felt, while no card lies there


class Member(NamedTuple):
    seat: Seat
    balance: int
    last_hand: str


class Board(NamedTuple):
    bank: Side
    player: Side
    kind: str  # of the finished hand on the table
    shout: str
    result: list[str]
    members: list[Member]  # the best first
    unseen: Callable[[], Unseen] | None  # while there is a choice; only a coached screen asks


def values(frame: Frame[SeventeenView]) -> Board:
    view = frame.view
    bank = _side(wording.bank_name(view), view.bank_hand, wording.bank_rule(view))
    aim = _("Aim for 21. Court cards: {values}", values=wording.card_values(view))
    player = _side(words.called(view, view.player), view.hand, aim)
    seats = sorted(view.company.present, key=lambda seat: -view.balances[seat.id])
    members = [Member(s, view.balances[s.id], wording.last_hand(view, s)) for s in seats]
    has_choice = Action.HIT in view.allowed
    unseen = partial(Unseen.after, view.hand, view.setup.rules) if has_choice else None
    return Board(bank, player, *wording.shout(view), wording.result(view), members, unseen)


def _side(name: str, hand: Hand, printed: str) -> Side:
    return Side(name, hand, wording.hand_total(hand), wording.card_points(hand), printed)
