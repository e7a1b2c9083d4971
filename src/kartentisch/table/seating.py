"""Wishes about who sits at a table: phones that seek a seat, and players who come and go."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from kartentisch.core import changes
from kartentisch.core.company import MOST_SEATS, Seat
from kartentisch.core.moves import BANKER, Actor, Move
from kartentisch.core.names import valid_name
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.store.playthrough import Playthrough
from kartentisch.table.gathering import Gathering, News
from kartentisch.vocabulary import faces
from kartentisch.vocabulary.keys import Do, Wish
from kartentisch.vocabulary.language import _, in_each, signed

MOST_ASKING = 40


class MoveThen(NamedTuple):
    """Moves that are made all or not at all, and then the rest of their wish."""

    moves: list[Move]
    then: Callable[[], object] = lambda: None


class Request(NamedTuple):
    """What allowing a phone's request would do now."""

    guest: str
    name: str
    balance: int | None = None  # of that seat, once play has begun
    is_new: bool = False  # to the evening; otherwise it asks for somebody's seat

    @property
    def seat(self) -> str:
        whose = _("{name}'s seat", name=self.name)
        return whose if self.balance is None else f"{whose} ({signed(self.balance)})"

    @property
    def number(self) -> int:
        """Two digits by which the banker tells apart the phones that ask for a seat."""
        return 10 + int(self.guest, 16) % 90

    @property
    def value(self) -> str:
        """For the wish that allows it, which is late if the request has come to mean more."""
        return f"{self.guest} {'as' if self.is_new else 'for'} {self.name}"


def requests(table: Gathering) -> Iterator[Request]:
    for guest, name in table.asking.items():
        known = table.phase.known_as(name)
        yield Request(guest, *known) if known else Request(guest, name, is_new=True)


def sit_down(table: Gathering, wish: Wish) -> None:
    if not wish.value.strip():  # a guest would not know why they are called 44
        raise Refusal(Reason.NAME_EMPTY)
    (table.draft.join if wish.do == Do.JOIN else table.draft.claim)(wish.value, wish.who)
    forget_request(table, wish)


def forget_request(table: Gathering, wish: Wish) -> None:
    table.asking.pop(wish.who, None)
    table.news.pop(wish.who, None)


def ask_for_seat(table: Gathering, wish: Wish) -> None:
    if wish.value not in table.phase.names():
        raise Refusal(Reason.MOVED_ON)
    _ask(table, wish.who, wish.value)


def ask_to_join(table: Gathering, wish: Wish) -> None:
    played = table.director.played
    seat = played.company.find(wish.value)
    if seat and (seat.bot or seat.stays):
        raise Refusal(Reason.NAME_TAKEN, name=seat.name)
    refusal = played.refusal(changes.joining(played.company, wish.value, later=True))
    if refusal and not played.view.settled:  # then it waits for the next evening
        raise refusal
    _ask(table, wish.who, seat.name if seat else valid_name(wish.value))


def _ask(table: Gathering, guest: str, name: str) -> None:
    if len(table.asking) >= MOST_ASKING:
        raise Refusal(Reason.TOO_FAST)
    table.asking[guest] = name
    table.news.pop(guest, None)


def give(table: Gathering, wish: Wish) -> MoveThen | None:
    asked = next((r for r in requests(table) if wish.value == r.value), None)
    if asked is None:
        raise Refusal(Reason.MOVED_ON)

    def seat_the_phone() -> Move | None:
        before = table.phase.phones().get(asked.name)
        if needed := table.phase.give_seat(asked.name, asked.guest):
            return needed
        table.news |= {before: News.GIVEN_AWAY} if before else {}
        forget_request(table, wish._replace(who=asked.guest))
        return None

    return MoveThen([move], seat_the_phone) if (move := seat_the_phone()) else None


def deny(table: Gathering, wish: Wish) -> None:
    if table.asking.pop(wish.value, None) is None:
        raise Refusal(Reason.MOVED_ON)
    table.news[wish.value] = News.REFUSED


def release(table: Gathering, wish: Wish) -> None:
    table.tell((seat := _seat(table, wish.value)).name, News.FREED)
    table.director.release(seat.name)


def add(table: Gathering, wish: Wish) -> MoveThen:
    played, later = table.director.played, table.settings.notes_changes
    name, style = _free_computer(played) if wish.do == Do.ADD_COMPUTER else (wish.value, None)
    return MoveThen([changes.joining(played.company, name, style, later=later)])


def remove_or_bring_back(table: Gathering, wish: Wish) -> MoveThen:
    seat = _seat(table, wish.value)
    return MoveThen([_going_or_staying(table, seat, goes=wish.do == Do.REMOVE_PLAYER)])


def go_or_stay(table: Gathering, wish: Wish) -> MoveThen | None:
    seat, shown = table.director.held_by(wish.who), table.director.seat_of(wish.who)
    if not (seat and shown and seat.stays == (wish.do == Do.GO)):
        return None  # a second tap changes nothing
    # The evening may be past the round that is still shown, and in which one may yet stay.
    actor: Actor = BANKER if seat.away and not shown.away else seat.id
    return MoveThen([_going_or_staying(table, seat, goes=seat.stays).by(actor)])


def rename(table: Gathering, wish: Wish) -> MoveThen:
    which, _space, name = wish.value.partition(" ")
    move = changes.renaming(table.director.played.company, seat := _seat(table, which), name)
    return MoveThen([move], lambda: table.follow_name(seat.name, valid_name(name)))


def choose_look(table: Gathering, wish: Wish) -> None:
    """Its value is such as "colour=3 Anna". A phone chooses only its own."""
    choice, _space, name = wish.value.partition(" ")
    part, _is, number = choice.partition("=")
    if name not in table.phase.names():
        raise Refusal(Reason.MOVED_ON)
    if wish.who != BANKER and name != table.phase.name_of(wish.who):
        raise Refusal(Reason.NOT_ALLOWED)
    offered = {"colour": faces.COLOURS, "face": faces.FACES}.get(part, ())
    if number not in map(str, offered):
        raise Refusal(Reason.BAD_MESSAGE)
    cast, people = dict(table.cast), table.phase.names()
    if part == "colour" and any(cast[n].colour == int(number) for n in people if n != name):
        raise Refusal(Reason.COLOUR_TAKEN)
    own = table.venue.preferences.recall_look(name) or cast[name]  # its colour may be borrowed
    table.venue.preferences.keep_look(name, own._replace(**{part: int(number)}))


def handle(seat: Seat) -> str:
    """How a wish names a seat: by its id, but not while that may yet become somebody else's."""
    return f"new-{quote(seat.name)}" if seat.is_new else str(seat.id)


def _seat(table: Gathering, wanted: str) -> Seat:
    for seat in table.director.played.company.seats:
        if wanted in (handle(seat), handle(seat._replace(is_new=True))):
            return seat
    raise Refusal(Reason.MOVED_ON)


def _going_or_staying(table: Gathering, seat: Seat, *, goes: bool) -> Move:
    company, later = table.director.played.company, table.settings.notes_changes
    staying = changes.joining(company, seat.name, later=later)
    return changes.leaving(seat, later=later) if goes else staying


def _free_computer(played: Playthrough) -> tuple[str, str]:
    """A new one as long as there are names and seats, then one who has left."""
    company, bots = played.company, played.game.bots
    if bots is None:
        raise Refusal(Reason.UNKNOWN_MOVE)
    gone = ((seat.name, seat.bot) for seat in company.seats if seat.bot and not seat.stays)
    unused = (p for p in bots.PLAYERS if not any(map(company.find, in_each(p[0]))))
    for name, style in (*((_(name), style) for name, style in unused), *gone):
        if len(company.seats) < MOST_SEATS or company.find(name):
            return name, style
    raise Refusal(Reason.NO_ROOM, high=played.setup.MOST_PLAYERS)
