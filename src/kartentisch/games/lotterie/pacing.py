"""The pictures in which a move is shown, and their sounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.lotterie.rules import Bought, LotterieView, Passed, Returned, RowTurned
from kartentisch.games.lotterie.wording import is_main_prize
from kartentisch.protocols import Frame

BOT_SECONDS = 0.3
LAST_PURCHASES_SECONDS = 0.9
DRUMROLL_SECONDS = 2.0


def frames(
    before: LotterieView, steps: Sequence[Frame[LotterieView]]
) -> Iterator[Frame[LotterieView]]:
    if len(steps) > 1 and isinstance(steps[-1].events[0], RowTurned):
        # Computer players' last purchases come as one picture, which must not look like a sale.
        bought = tuple(e for step in steps for e in step.events if isinstance(e, Bought))
        closed = replace(steps[-2].view, turn=None, allowed=frozenset())
        yield Frame(closed, bought, LAST_PURCHASES_SECONDS)
        steps = steps[-1:]
    for step in steps:
        if is_main_prize(step.events[0]):
            yield Frame(before, (), DRUMROLL_SECONDS, drumroll=True)
        before = step.view
        yield replace(step, seconds=BOT_SECONDS) if before.bot_on_turn else step


def sound(event: Event, seat: SeatId | None) -> str | None:
    match event:
        case RowTurned() if any(prize.amount for prize in event.prizes):
            return "fanfare" if is_main_prize(event) else "win"
        case Bought() | Returned() | RowTurned():
            return "card"
    return "turn" if isinstance(event, Passed) and event.to == seat else None
