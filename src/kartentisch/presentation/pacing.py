"""Cuts a move that is already made and stored into the pictures in which it is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kartentisch.games import Event, View, lotterie, seventeen
from kartentisch.presentation.narration import is_main_prize
from kartentisch.table.table import Step

BOT_SECONDS = 0.3
LAST_PURCHASES_SECONDS = 0.9
BANK_CARD_SECONDS = 0.65
DRUMROLL_SECONDS = 2.0


class Frame(NamedTuple):
    view: View
    events: tuple[Event, ...]
    seconds: float = 0.0  # until the next frame
    drumroll: bool = False


def frames(before: View, steps: Sequence[Step]) -> Iterator[Frame]:
    """Frames before a result are built from the view before it, so they give nothing away."""
    if len(steps) > 1 and isinstance(steps[-1].events[0], lotterie.RowTurned):
        # Computer players' last purchases come as one picture, which must not look like a sale.
        bought = tuple(e for step in steps for e in step.events if isinstance(e, lotterie.Bought))
        sale = steps[-2].view
        assert isinstance(sale, lotterie.LotterieView)
        yield Frame(replace(sale, buyer=None, allowed=frozenset()), bought, LAST_PURCHASES_SECONDS)
        steps = steps[-1:]
    for _move, events, view in steps:
        if is_main_prize(events[0]):
            yield Frame(before, (), DRUMROLL_SECONDS, drumroll=True)
        if isinstance(before, seventeen.SeventeenView) and isinstance(events[0], seventeen.Stood):
            waiting = replace(before, allowed=frozenset())
            yield Frame(waiting, events[:1], BANK_CARD_SECONDS / 2)
            drawn = [event for event in events if isinstance(event, seventeen.BankDrew)]
            for event in drawn:
                yield Frame(replace(waiting, bank_hand=event.hand), (event,), BANK_CARD_SECONDS)
            events = events[1 + len(drawn) :]
        yield Frame(view, events, BOT_SECONDS if _bot_is_buying(view) else 0.0)
        before = view


def _bot_is_buying(view: View) -> bool:
    if not isinstance(view, lotterie.LotterieView) or view.buyer is None:
        return False
    return view.fields[view.buyer].seat.bot is not None
