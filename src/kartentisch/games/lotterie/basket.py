"""A phone's basket: the multiples of the cards that it wants to buy on its turn."""

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Move
from kartentisch.core.refusal import Refusal, require_between
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, Action, LotterieView, Objection
from kartentisch.vocabulary import answers

AGAIN = "again"  # as in the last round


def round_for(view: LotterieView, seat: SeatId) -> int | None:
    """Also for whoever was passed without a card, since the turn may come round again."""
    if view.turn is None or view.company.lone_person is not None:
        return None
    is_waiting = any(field.seat.id == seat and not field.holdings for field in view.fields)
    return view.round if seat == view.turn or is_waiting else None


def changed(view: LotterieView, seat: SeatId, held: tuple[int, ...], text: str) -> tuple[int, ...]:
    if text == AGAIN:
        return view.bought_before.get(seat, ())[: _room(view, seat)]
    if text in ("", Action.BACK):
        return held[:-1] if text else held
    require_between(Objection.PRICE, multiple := answers.amount(text), 1, HIGHEST_MULTIPLE)
    if len(held) >= _room(view, seat):
        raise Refusal(Objection.BASKET_FULL)
    return (*held, multiple)


def moves(view: LotterieView, held: tuple[int, ...]) -> list[Move]:
    return [*purchases(view, held), Move(Action.PASS)]


def purchases(view: LotterieView, multiples: tuple[int, ...]) -> list[Move]:
    """As many as the pack and the buyer's field allow."""
    most = 0 if view.turn is None else min(view.unsold, _room(view, view.turn))
    return [Move(Action.BUY, multiple) for multiple in multiples[:most]]


def _room(view: LotterieView, seat: SeatId) -> int:
    return view.setup.rules.most_cards(len(view.fields)) - len(view.field(seat).holdings)
