"""The pictures in which a choice is shown, and their sounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.seventeen.pacing import BANK_CARD_SECONDS, RESULT_SECONDS
from kartentisch.games.seventeen.puzzle.packs import HANDS
from kartentisch.games.seventeen.puzzle.rules import Judged, PuzzleView
from kartentisch.games.seventeen.rules import BankDrew, PlayerDrew
from kartentisch.protocols import Frame


def frames(before: PuzzleView, steps: Sequence[Frame[PuzzleView]]) -> Iterator[Frame[PuzzleView]]:
    events, shown = [e for step in steps for e in step.events], replace(before, allowed=frozenset())
    while any(isinstance(event, Judged) for event in events):
        match event := events[0]:
            case Judged() if not event.is_won:
                break
            case Judged():
                shown = replace(shown, hands=(*shown.hands, event), is_judged=True)
            case PlayerDrew():
                shown = replace(shown, hand=event.hand)
            case BankDrew():
                shown = replace(shown, bank_hand=event.hand)
        seconds = BANK_CARD_SECONDS / (1 if isinstance(event, BankDrew) else 2)
        yield Frame(shown, (events.pop(0),), RESULT_SECONDS if shown.is_judged else seconds)
    yield Frame(steps[-1].view, tuple(events))


def sound(event: Event, _seat: SeatId | None) -> str | None:
    if isinstance(event, Judged):
        won = "fanfare" if event.number == HANDS else f"hit-{event.number}"
        return won if event.is_won else "lose"
    return "card" if isinstance(event, PlayerDrew | BankDrew) else None
