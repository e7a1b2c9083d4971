"""Coming and going, the rotating bank and the payments in words: the same in every game."""

from collections.abc import Collection, Iterable, Iterator

from kartentisch.core import changes
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import Event
from kartentisch.core.rules import View
from kartentisch.vocabulary.language import N_, _, signed
from kartentisch.vocabulary.words import seat_name

BANK_HOLDER = {
    "bank_holder": (
        N_("Holder of the bank"),
        {"house": N_("the house"), "rotate": N_("each in turn")},
    )
}


def holds_the_bank(seat: Seat, you: SeatId | None = None) -> str:
    return (
        _("You hold the bank.") if seat.id == you else _("{name} holds the bank.", name=seat.name)
    )


def narrate(events: Iterable[Event], view: View) -> Iterator[str]:
    for event in events:
        if isinstance(event, changes.CompanyEvent):
            yield _tell(event, view)


def _tell(event: changes.CompanyEvent, view: View) -> str:
    seat = event.seat
    seat = seat if seat.is_new else seat._replace(name=view.name_of(seat.id))
    is_you = seat.id == view.you
    match event:
        case changes.Joined():
            return _("You are in.") if is_you else _("{name} joins in.", name=seat.name)
        case changes.Left():
            return _("You have left.") if is_you else _("{name} has left.", name=seat.name)
        case changes.Renamed():
            return _("{before} is now called {name}.", before=event.before, name=seat.name)
        case changes.BankPassed():
            return holds_the_bank(seat, view.you)
        case changes.Lapsed() if not seat.away:
            return _("{name} stays, or the evening would end.", name=seat.name)
        case changes.Lapsed() if view.settled:
            return _("The evening has ended before {name} could join in.", name=seat.name)
        case changes.Lapsed():
            return _("{name} cannot join in: the table stays full.", name=seat.name)
    if not seat.changing:
        stays_out = _("{name} does not join in after all.", name=seat.name)
        return stays_out if seat.away else _("{name} stays.", name=seat.name)
    if is_you:
        return _("You join in next round.") if seat.away else _("You leave after this round.")
    if seat.away:
        return _("{name} joins in next round.", name=seat.name)
    return _("{name} leaves after this round.", name=seat.name)


def notice(news: Iterable[Event], view: View, first: Seat | None = None) -> list[str]:
    """For a board: what is noted for the round's end, or else what has just changed."""
    seats = sorted(view.company.seats, key=lambda seat: not first or seat.name != first.name)
    noted = [changes.Noted(seat) for seat in seats if seat.changing and not view.settled]
    if len(noted) < 2 or (first and first.changing):
        return list(narrate(noted or _latest(news), view))
    coming, going = (
        ", ".join(seat.name for seat in seats if seat.changing and seat.away == away)
        for away in (True, False)
    )
    told = (N_("Coming: {names}."), coming), (N_("Going: {names}."), going)
    return [_(text, names=names) for text, names in told if names]


def _latest(news: Iterable[Event]) -> list[changes.CompanyEvent]:
    """The newest first, and none that a later one has overtaken."""
    latest: dict[object, changes.CompanyEvent] = {}
    for event in reversed([event for event in news if isinstance(event, changes.CompanyEvent)]):
        latest.setdefault("bank" if isinstance(event, changes.BankPassed) else event.seat.id, event)
    return [e for e in latest.values() if not (isinstance(e, changes.Noted) and e.seat.changing)]


def whereabouts(seat: Seat, view: View) -> str:
    """Empty for someone who simply plays."""
    if seat.changing and not view.settled:
        return _("joins in next round") if seat.away else _("leaves after this round")
    if seat.away:
        return _("has left")
    return _("holds the bank") if seat.id == view.company.holder and not view.settled else ""


def others_standing(view: View, playing: Collection[SeatId]) -> Iterator[str]:
    for seat, balance in view.company.standings():
        if seat.id not in playing:
            name = " ".join(filter(None, [seat_name(seat), whereabouts(seat, view)]))
            yield _("{name}: balance {balance}.", name=name, balance=signed(balance))
        elif seat.changing and not view.settled:
            yield _tell(changes.Noted(seat), view)


def payments(view: View) -> list[tuple[str, str, int]]:
    """Who pays whom how much."""

    def name(seat: SeatId | None) -> str:
        return "Bank" if seat is None else view.name_of(seat)

    return [(name(payer), name(payee), chips) for payer, payee, chips in view.company.payments()]


def payment(payer: str, payee: str, amount: int) -> str:
    if payer == "Bank":  # no player can have that name
        return _("The bank pays {amount} to {name}.", name=payee, amount=amount)
    if payee == "Bank":
        return _("{name} pays {amount} to the bank.", name=payer, amount=amount)
    return _("{name} pays {amount} to {other}.", name=payer, other=payee, amount=amount)


def what_can_change(settled: bool) -> str:
    if settled:
        return _("The evening is settled. Names can still be corrected.")
    return _("Players come and go between rounds. Until then, a wish is noted.")
