"""A phone's basket: the multiples of the cards that it wants to buy on its turn."""

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Move
from kartentisch.core.refusal import Refusal, require_between
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, Action, LotterieView, Objection
from kartentisch.vocabulary import answers

AGAIN = "again"  # as in the last round


def round_for(view: LotterieView, seat: SeatId) -> int | None:
    is_to_come = seat == view.turn or any(each.id == seat for each in view.without_turn)
    return view.round if is_to_come and view.company.lone_person is None else None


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
