"""What anyone can ask of a table, and who may ask it. Whatever is not granted here is refused."""

from typing import NamedTuple

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.table.draft import Draft
from kartentisch.table.room import Room
from kartentisch.table.table import Table
from kartentisch.text import answers
from kartentisch.text.keys import Order

MOST_ASKING = 40
_BANKER_S = ("give", "deny", "release", "same-cards", "new-cards")
_GUESTS = ("join", "claim", "leave", "ask")


class Wish(NamedTuple):
    do: str
    value: str = ""
    # Only wishes that travel need these two: the table's turn as their screen showed it, and
    # an id under which they are granted once however often they come.
    turn: str | None = None
    id: str | None = None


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
    if isinstance(phase := room.phase, Draft):
        if who == BANKER:
            _set_up(room, phase, wish)
        else:
            _sit_down(phase, who, wish)
        room.begin_if_set_up()
    elif who == BANKER and wish.do in _BANKER_S:
        _manage(room, phase.table, wish)
    elif who != BANKER and wish.do in _GUESTS:
        _ask_for_seat(room, phase.view, who, wish)
    else:
        _require_turn(room, wish)
        phase.command(Order(wish.do, wish.value), room.actor(who), request)
    if request and not room.has_served(request):
        room.served.append(request)
    return True


def _require_turn(room: Room, wish: Wish) -> None:
    if wish.turn not in (None, room.turn):
        raise Refusal(Reason.MOVED_ON)


def _set_up(room: Room, draft: Draft, wish: Wish) -> None:
    retyping = ""
    match wish.do:
        case "answer" | "answer-and-read":
            _require_turn(room, wish)
            draft.answer(wish.value)
        # A name is good at any question, since a guest may have taken the seat it was asked for.
        case "name" if wish.value.strip() or draft.asks_name:
            draft.join(wish.value, None)
        case "name":
            raise Refusal(Reason.NAME_EMPTY)
        case "back":
            retyping = draft.back()
        case "remove":
            draft.remove_seat(wish.value or None)
        case "add-bot":
            draft.add_bot()
        case "remove-bot":
            draft.remove_bot()
        case "as-last-time" if room.earlier and not draft.people:
            draft.take_over(room.earlier)
        case _:
            raise Refusal(Reason.MOVED_ON)
    room.retyping = retyping


def _sit_down(draft: Draft, guest: str, wish: Wish) -> None:
    seated = draft.name_of(guest)
    if wish.do not in ("join", "claim", "leave"):
        raise Refusal(Reason.NOT_ALLOWED)
    if wish.do != "leave" and seated is None:
        (draft.join if wish.do == "join" else draft.claim)(wish.value, guest)
    elif wish.do == "leave" and seated:
        draft.remove_seat(seated)


def _manage(room: Room, table: Table, wish: Wish) -> None:
    match wish.do:
        case "give" if wish.value in room.asking:
            seat = room.asking[wish.value]
            room.release(seat)
            room.seats[wish.value] = seat
            room.asking = {guest: s for guest, s in room.asking.items() if s != seat}
        case "deny" if room.asking.pop(wish.value, None) is not None:
            room.turned_down.add(wish.value)
        case "release":
            room.release(answers.identifier(wish.value))
        case "same-cards" | "new-cards":
            room.begin(table.again(same_cards=wish.do == "same-cards"))
        case _:
            raise Refusal(Reason.MOVED_ON)


def _ask_for_seat(room: Room, view: View, guest: str, wish: Wish) -> None:
    people = {str(seat.id): seat.id for seat in view.company.seats if not seat.bot}
    if wish.do == "ask" and wish.value in people and guest not in room.seats:
        if len(room.asking) >= MOST_ASKING:
            raise Refusal(Reason.TOO_FAST)
        room.asking[guest] = people[wish.value]
        room.turned_down.discard(guest)
    elif wish.do == "leave" and guest not in room.seats:
        room.asking.pop(guest, None)
    elif wish.do != "join":
        raise Refusal(Reason.NOT_ALLOWED)
    elif guest not in room.seats:
        raise Refusal(Reason.SEATS_CLOSED)
