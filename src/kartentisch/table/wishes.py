"""What anyone can ask of a table, and who may ask it. Whatever is not granted here is refused."""

from typing import NamedTuple

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.draft import Draft
from kartentisch.table.room import News, Room
from kartentisch.table.table import Table
from kartentisch.text import answers
from kartentisch.text.keys import Order

MOST_ASKING = 40
_BANKER_S = ("release", "same-cards", "new-cards")
_GUESTS = ("join", "claim", "leave", "ask")


class Wish(NamedTuple):
    do: str
    value: str = ""
    # Only wishes that travel need these two: the table's turn as their screen showed it, and
    # an id under which they are granted once however often they come.
    turn: str | None = None
    id: str | None = None
    dimmed: bool = False  # made on a button that was shown as unusable


def ask(room: Room, do: str, value: str = "") -> None:
    """For the banker at the program's own keyboard."""
    grant(room, BANKER, Wish(do, value))


def grant(room: Room, who: str | None, wish: Wish) -> bool:
    """False if the wish was granted before; may raise `Refusal`. `Room.conclude` follows."""
    if who is None:
        raise Refusal(Reason.NOT_ALLOWED)
    request = wish.id and f"{who}/{wish.id}"
    if request and room.has_served(request):
        return False
    phase = room.phase
    if who == BANKER and wish.do in ("give", "deny"):
        _decide_request(room, wish)
    elif who != BANKER and wish.do in _GUESTS:
        _seek_seat(room, who, wish)
        room.begin_if_set_up()
    elif isinstance(phase, Draft):
        if who != BANKER:
            raise Refusal(Reason.NOT_ALLOWED)
        _set_up(room, phase, wish)
        room.begin_if_set_up()
    elif who == BANKER and wish.do in _BANKER_S:
        _manage(room, phase.table, wish)
    else:
        _require_turn(room, wish)
        order, actor = Order(wish.do, wish.value), room.actor(who)
        if wish.dimmed:
            raise phase.why_not(order, actor)
        phase.command(order, actor, request)
    if request and not room.has_served(request):
        room.served.append(request)
    return True


def _require_turn(room: Room, wish: Wish) -> None:
    if wish.turn not in (None, room.turn):
        raise Refusal(Reason.MOVED_ON)


def _set_up(room: Room, draft: Draft, wish: Wish) -> None:
    match wish.do:
        case "back" | "remove" | "as-last-time" if wish.dimmed:
            pass
        case "answer" | "answer-and-read":
            _require_turn(room, wish)
            draft.answer(wish.value)
        # A name is good at any question, since a guest may have taken the seat it was asked for.
        case "name" if wish.value.strip() or draft.asks_name:
            draft.join(wish.value, None)
        case "name":
            raise Refusal(Reason.NAME_EMPTY)
        case "back":
            draft.back(wish.value)
        case "remove":
            room.news |= {
                p.guest: News.FREED for p in draft.people if p.guest and p.name == wish.value
            }
            draft.remove_seat(wish.value or None)
        case "add-bot":
            draft.add_bot()
        case "remove-bot":
            draft.remove_bot()
        case "as-last-time" if room.earlier and not draft.people:
            draft.take_over(room.earlier)
        case _:
            raise Refusal(Reason.MOVED_ON)
    room.asking = {guest: name for guest, name in room.asking.items() if name in room.people()}


def _manage(room: Room, table: Table, wish: Wish) -> None:
    if wish.do == "release":
        room.release(answers.identifier(wish.value), News.FREED)
    else:
        room.begin(table.again(same_cards=wish.do == "same-cards"))


def _decide_request(room: Room, wish: Wish) -> None:
    guest, name = wish.value, room.asking.pop(wish.value, None)
    if name is None or name not in room.people():
        raise Refusal(Reason.MOVED_ON)
    if wish.do == "deny":
        room.news[guest] = News.REFUSED
        return
    if not isinstance(room.phase, Draft):
        seat = next(s.id for s in room.phase.view.company.seats if s.name == name)
        room.release(seat, News.GIVEN_AWAY)
        room.seats[guest] = seat
    elif before := room.phase.hand_over(name, guest):
        room.news[before] = News.GIVEN_AWAY
    room.news |= {other: News.GIVEN_AWAY for other, n in room.asking.items() if n == name}
    room.asking = {other: n for other, n in room.asking.items() if n != name}


def _seek_seat(room: Room, guest: str, wish: Wish) -> None:
    draft = room.phase if isinstance(room.phase, Draft) else None
    if room.has_seat(guest):
        if draft and wish.do == "leave":
            draft.leave(guest)
        elif wish.do != "join" and not (draft and wish.do == "claim"):  # those are done already
            raise Refusal(Reason.NOT_ALLOWED)
        return
    if wish.do == "ask":
        if wish.value not in room.people():
            raise Refusal(Reason.MOVED_ON)
        if len(room.asking) >= MOST_ASKING:
            raise Refusal(Reason.TOO_FAST)
        room.asking[guest] = wish.value
    else:
        if draft and wish.do != "leave":
            (draft.join if wish.do == "join" else draft.claim)(wish.value, guest)
        elif wish.do != "leave":
            raise Refusal(Reason.SEATS_CLOSED)
        room.asking.pop(guest, None)
    room.news.pop(guest, None)
