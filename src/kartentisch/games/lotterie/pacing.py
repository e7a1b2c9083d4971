"""The pictures in which a move is shown, and their sounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kartentisch.core.cards import Suit
from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.lotterie.moments import Moment, Narrowed
from kartentisch.games.lotterie.rules import (
    MAIN_PRIZE,
    Bought,
    LotterieView,
    Passed,
    Returned,
    RowTurned,
)
from kartentisch.protocols import Frame

PURCHASE_SECONDS = 0.3  # of a computer player, or from a basket
LAST_PURCHASES_SECONDS = 0.9
ROW_SECONDS = 1.9  # where they turn by themselves
STAGE_SECONDS = 1.1, 1.3, 1.6  # for all cards, the colour and the suit
PRIZE_SECONDS, UNSOLD_SECONDS = 3.4, 2.2
STANDINGS_SECONDS = 0.8, 2.6


def frames(
    before: LotterieView, steps: Sequence[Frame[LotterieView]]
) -> Iterator[Frame[LotterieView]]:
    rows = [step for step in steps if isinstance(step.events[0], RowTurned)]
    sale = steps[: len(steps) - len(rows)]
    if not rows:
        yield from (replace(step, seconds=PURCHASE_SECONDS) for step in sale[:-1])
        yield from sale[-1:]
        return
    if sale:  # computer players' last purchases come as one picture
        bought = tuple(e for step in sale for e in step.events if isinstance(e, Bought))
        closed = replace(_waiting(sale[-1].view), turn=None)
        yield Frame(closed, bought, LAST_PURCHASES_SECONDS, is_suspense=len(rows) > 1)
    for row in rows[:-1]:
        yield Frame(_waiting(row.view), row.events, ROW_SECONDS, is_suspense=True)
    yield from (
        _main_prize(before, rows[-1]) if rows[-1].view.rows_turned == MAIN_PRIZE else rows[-1:]
    )


def _waiting(view: LotterieView) -> LotterieView:
    return replace(view, allowed=frozenset())


def _main_prize(before: LotterieView, step: Frame[LotterieView]) -> Iterator[Frame[LotterieView]]:
    view, suit = step.view, step.view.drawn[-1].suit
    colour = tuple(each for each in Suit if each.is_red == suit.is_red)
    for suits, seconds in zip((tuple(Suit), colour, (suit,)), STAGE_SECONDS, strict=True):
        stage = Narrowed.to(suits, before)
        yield Frame(_waiting(before), (stage,), seconds, Moment.STAGE, is_suspense=True)
        if not stage.still_in:
            break
    seconds = PRIZE_SECONDS if view.drawn[-1] in view.winners else UNSOLD_SECONDS
    yield Frame(view, step.events, seconds, Moment.PRIZE)
    if not view.settled and (len(view.fields) > 1 or view.holder):
        yield Frame(view, (), STANDINGS_SECONDS[0], Moment.OLD_STANDINGS)
        yield Frame(view, (), STANDINGS_SECONDS[1], Moment.STANDINGS)
    yield Frame(view)


def sound(event: Event, seat: SeatId | None) -> str | None:
    match event:
        case Narrowed():
            return f"roll-{len(event.suits)}"
        case RowTurned() if event.row == MAIN_PRIZE:
            return "fanfare" if event.prizes[0].amount else "shrug"
        case RowTurned() if any(prize.amount for prize in event.prizes):
            return f"hit-{event.row}"
        case Bought() | Returned() | RowTurned():
            return "card"
    return "turn" if isinstance(event, Passed) and event.to == seat else None
