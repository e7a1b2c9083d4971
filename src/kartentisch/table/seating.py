"""Wishes about who sits at a table: phones that seek a seat, and players who come and go."""

from kartentisch.core import changes
from kartentisch.core.company import MOST_SEATS, Seat
from kartentisch.core.moves import Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.draft import Draft
from kartentisch.table.room import News, Room
from kartentisch.table.table import Table
from kartentisch.text import answers
from kartentisch.text.language import _, in_each

MOST_ASKING = 40
GUESTS = ("join", "claim", "leave", "ask", "go", "stay")
BANKER_S = ("add-player", "add-computer", "remove-player", "bring-back", "rename", "release")


def change_company(room: Room, do: str, value: str, request: str | None) -> None:
    """For the banker, in play. A value is a name, a seat's id, or for `rename` both."""
    director = room.director
    company, later = director.table.view.company, director.notes_changes
    if do == "add-player":
        move = changes.joining(company, value, later=later)
    elif do == "add-computer":
        move = changes.joining(company, *_free_computer(director.table), later=later)
    else:
        number, _space, name = value.partition(" ")
        if answers.identifier(number) >= len(company.seats):
            raise Refusal(Reason.MOVED_ON)
        seat = company.seats[int(number)]
        if do == "release":
            room.release(seat.id, News.FREED)
            return
        if do == "rename":
            move = changes.renaming(company, seat, name)
        elif do == "bring-back":
            move = changes.joining(company, seat.name, later=later)
        else:
            move = changes.leaving(seat, later=later)
    director.propose(move, request)
    if do == "rename" and move.change:
        asked = company.seats[move.change.seat].name
        room.asking |= {guest: move.change.name for guest, n in room.asking.items() if n == asked}


def decide_request(room: Room, guest: str, request: str | None, *, allowed: bool) -> None:
    if (name := room.asking.get(guest)) is None:
        raise Refusal(Reason.MOVED_ON)
    if not allowed:
        del room.asking[guest]
        room.news[guest] = News.REFUSED
        return
    if not isinstance(draft := room.phase, Draft):
        _give_seat(room, guest, name, request)
    elif name not in room.people():
        draft.join(name, guest)
    elif before := draft.hand_over(name, guest):
        room.news[before] = News.GIVEN_AWAY
    room.news |= {other: News.GIVEN_AWAY for other, n in room.asking.items() if n == name}
    room.news.pop(guest)
    room.asking = {other: n for other, n in room.asking.items() if n != name}


def seek_seat(room: Room, guest: str, do: str, name: str, request: str | None) -> None:
    draft = room.phase if isinstance(room.phase, Draft) else None
    if do in ("go", "stay"):
        _go_or_stay(room, guest, request, goes=do == "go")
    elif room.has_seat(guest):
        if draft and do == "leave":
            draft.leave(guest)
        elif do != "join" and not (draft and do == "claim"):  # those are done already
            raise Refusal(Reason.NOT_ALLOWED)
    else:
        if do == "leave":
            room.asking.pop(guest, None)
        elif draft and do != "ask":
            (draft.join if do == "join" else draft.claim)(name, guest)
            room.asking.pop(guest, None)
        else:
            _ask(room, guest, name, is_new=do == "join")
        room.news.pop(guest, None)


def _ask(room: Room, guest: str, name: str, *, is_new: bool) -> None:
    if len(room.asking) >= MOST_ASKING:
        raise Refusal(Reason.TOO_FAST)
    if is_new and (table := room.table):
        move, seat = _coming(table, name)
        if seat.bot:
            raise Refusal(Reason.NAME_TAKEN, name=seat.name)
        if not table.view.settled:  # then it waits for the next evening
            table.check(move)
        elif seat.name in room.people():
            raise Refusal(Reason.NAME_TAKEN, name=seat.name)
        name = seat.name
    elif name not in room.people():
        raise Refusal(Reason.MOVED_ON)
    room.asking[guest] = name


def _coming(table: Table, name: str) -> tuple[Move, Seat]:
    company = table.view.company
    move = changes.joining(company, name, later=True)
    assert move.change
    return move, company.find(name) or Seat(move.change.seat, move.change.name, away=True)


def _give_seat(room: Room, guest: str, name: str, request: str | None) -> None:
    move, seat = _coming(room.director.table, name)
    if seat.bot:
        raise Refusal(Reason.NAME_TAKEN, name=seat.name)
    if seat.away and not seat.changing:
        room.director.propose(move, request)
    room.release(seat.id, News.GIVEN_AWAY)
    room.seats[guest] = seat.id


def _go_or_stay(room: Room, guest: str, request: str | None, *, goes: bool) -> None:
    if room.table is None or not room.has_seat(guest):
        raise Refusal(Reason.NOT_ALLOWED)
    company = room.table.view.company
    if (seat := company.seats[room.seats[guest]]).stays == goes:  # a second tap changes nothing
        stay = changes.joining(company, seat.name, later=True)
        move = changes.leaving(seat, later=True) if goes else stay
        room.director.propose(move.by(seat.id), request)


def _free_computer(table: Table) -> tuple[str, str]:
    """A new one as long as there are names and seats, then one who has left."""
    company, bots = table.view.company, table.game.bots
    if bots is None:
        raise Refusal(Reason.UNKNOWN_MOVE)
    gone = ((seat.name, seat.bot) for seat in company.seats if seat.bot and not seat.stays)
    unused = (p for p in bots.PLAYERS if not any(map(company.find, in_each(p[0]))))
    for name, style in (*((_(name), style) for name, style in unused), *gone):
        if len(company.seats) < MOST_SEATS or company.find(name):
            return name, style
    raise Refusal(Reason.NO_ROOM, high=table.setup.MOST_PLAYERS)
