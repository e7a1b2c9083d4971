"""What takes the screen at a round's end: the main prize in stages, and the standings."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Self

from kartentisch.core.cards import Suit
from kartentisch.core.company import Seat
from kartentisch.core.moves import Event, RoundOver
from kartentisch.games.lotterie.rules import MAIN_PRIZE, ROWS, Field, LotterieView, Prize
from kartentisch.protocols import Frame


class Moment(StrEnum):
    STAGE = auto()
    PRIZE = auto()
    OLD_STANDINGS = auto()
    STANDINGS = auto()


@dataclass(frozen=True)
class Narrowed(Event):
    """The main prize is of one of these suits. Frames bring this; the rules know nothing of it."""

    suits: tuple[Suit, ...]
    still_in: tuple[Field, ...]  # with just the cards that can win, and what they would

    @classmethod
    def to(cls, suits: tuple[Suit, ...], view: LotterieView) -> Self:
        def hopes(field: Field) -> Field:
            left = (held for held in field.holdings if held.card.suit in suits and not held.prize)
            times = view.setup.rules.top_prize
            return field._replace(holdings=tuple(h._replace(prize=times * h.price) for h in left))

        return cls(suits, tuple(field for field in map(hopes, view.fields) if field.holdings))


class Standing(NamedTuple):
    place: int
    seat: Seat
    balance: int
    net: int  # of the round


def stage(frame: Frame[LotterieView]) -> Narrowed:
    return next(event for event in reversed(frame.news) if isinstance(event, Narrowed))


def last_row(view: LotterieView) -> list[Prize]:
    """The cards that were turned last, and what they paid."""
    paid = {h.card: (field.seat.id, h.prize) for field in view.fields for h in field.holdings}
    cards = view.drawn[ROWS[view.rows_turned - 1].start :]
    return [Prize(card, *paid.get(card, (None, 0))) for card in cards]


def main_prize(view: LotterieView) -> Prize | None:
    return last_row(view)[0] if view.rows_turned == MAIN_PRIZE else None


def standings(frame: Frame[LotterieView]) -> list[Standing]:
    results = next(event.results for event in frame.news if isinstance(event, RoundOver))
    is_old, (seats, now, _holder) = frame.moment == Moment.OLD_STANDINGS, frame.view.company
    rows = [(now[r.seat] - r.net * is_old, seats[r.seat], r.net) for r in results]
    return [
        Standing(1 + sum(other > balance for other, *_rest in rows), seat, balance, net)
        for balance, seat, net in sorted(rows, key=lambda row: (-row[0], row[1].id))
    ]
