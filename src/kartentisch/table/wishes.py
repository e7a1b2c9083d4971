"""What anyone can ask of a table, and who may ask it. Whatever is not granted here is refused."""

from typing import NamedTuple

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table import seating
from kartentisch.table.draft import Draft
from kartentisch.table.room import News, Room
from kartentisch.text.keys import Order
from kartentisch.text.packs import Pack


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
    room.note_seats()
    if who == BANKER and wish.do in ("give", "deny"):
        seating.decide_request(room, wish.value, request, allowed=wish.do == "give")
    elif who == BANKER and wish.do == "pack" and wish.value in list(Pack):
        room.pack = Pack(wish.value)
        room.options.memory.keep("pack", wish.value)
    elif who != BANKER and wish.do in seating.GUESTS:
        seating.seek_seat(room, who, wish.do, wish.value, request)
    elif isinstance(phase, Draft):
        if who != BANKER:
            raise Refusal(Reason.NOT_ALLOWED)
        _set_up(room, phase, wish)
    elif who == BANKER and wish.do in seating.BANKER_S:
        # A seat's id holds all evening, but no longer.
        if wish.turn is not None and wish.turn.partition(".")[0] != str(room.sitting):
            raise Refusal(Reason.MOVED_ON)
        seating.change_company(room, wish.do, wish.value, request)
    elif who == BANKER and wish.do in ("same-cards", "new-cards"):
        if not phase.table.view.settled:
            raise Refusal(Reason.MOVED_ON)
        if wish.do == "same-cards":
            room.begin(phase.table.again())
        else:
            room.set_up_anew()
    else:
        _require_turn(room, wish)
        order, actor = Order(wish.do, wish.value), room.actor(who)
        if wish.dimmed:
            raise phase.why_not(order, actor)
        phase.command(order, actor, request)
    room.begin_if_set_up()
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
            room.asking = {guest: n for guest, n in room.asking.items() if n != wish.value}
        case "add-person":
            draft.add_person(wish.value)
        case "rule":
            rule, _is, value = wish.value.partition("=")
            draft.rules = draft.rules.from_text(draft.rules.as_text() | {rule: value})
            room.options.choose_house_rules(draft.game.name, draft.rules)
        case "game" if wish.value in GAMES and wish.value != draft.game.name:
            # What both games have, such as who holds the bank, stays as it is.
            usual = room.options.rules[wish.value]
            rules = room.options.rules[wish.value] = usual.from_text(
                usual.as_text() | draft.rules.as_text()
            )
            room.phase = draft.for_game(GAMES[wish.value], rules)
        case "add-bot":
            draft.add_bot()
        case "remove-bot":
            draft.remove_bot()
        case "as-last-time" if room.earlier and not draft.people:
            draft.take_over(room.earlier)
        case _:
            raise Refusal(Reason.MOVED_ON)
