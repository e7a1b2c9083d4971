"""The pictures in which a move is shown, and their sounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.seventeen.hands import Verdict
from kartentisch.games.seventeen.rules import BankDrew, HandOver, PlayerDrew, SeventeenView, Stood
from kartentisch.protocols import Frame

BANK_CARD_SECONDS = 0.65
BOT_CARD_SECONDS = 0.45
RESULT_SECONDS = 1.8  # before a computer player takes the cards away


def frames(
    before: SeventeenView, steps: Sequence[Frame[SeventeenView]]
) -> Iterator[Frame[SeventeenView]]:
    for step in steps:
        events, pace = step.events, BOT_CARD_SECONDS if before.bot_on_turn else BANK_CARD_SECONDS
        if isinstance(events[0], Stood):
            waiting = replace(before, allowed=frozenset())
            yield Frame(waiting, events[:1], pace / 2)
            drawn = [event for event in events if isinstance(event, BankDrew)]
            for event in drawn:
                yield Frame(replace(waiting, bank_hand=event.hand), (event,), pace)
            events = events[1 + len(drawn) :]
        yield Frame(step.view, events, RESULT_SECONDS if step.view.verdict else BOT_CARD_SECONDS)
        before = step.view


def at_rest(view: SeventeenView) -> SeventeenView:
    """Once the computer players have finished, the last person's hand comes back."""
    seats = view.company.seats
    own = [h for h in view.last_hands.values() if h.round == view.round and not seats[h.seat].bot]
    if not (own and view.verdict and seats[view.player].bot):
        return view
    last = max(own, key=lambda over: over.seat)
    shown = replace(view, player=last.seat, hand=last.hand, bank_hand=last.bank_hand)
    return replace(shown, bet=last.bet, verdict=last.verdict)


def sound(event: Event, seat: SeatId | None) -> str | None:
    if isinstance(event, HandOver) and event.verdict.sign and seat in (None, event.seat):
        special = {Verdict.PLAYER_21: "fanfare", Verdict.PLAYER_BUST: "bust"}
        return special.get(event.verdict, "hit-3" if event.verdict.sign > 0 else "lose")
    return "card" if isinstance(event, PlayerDrew | BankDrew) else None
