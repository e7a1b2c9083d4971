"""What a browser can ask of a table, and who may ask it."""

from typing import Annotated

import msgspec

from kartentisch.games.lotterie import LotterieView
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.presentation import answers
from kartentisch.presentation.director import Command, Director
from kartentisch.presentation.draft import Draft, Question
from kartentisch.table.table import Table
from kartentisch.web import limits
from kartentisch.web.room import Room

BANKER = "banker"
_COMMANDS = frozenset(Command)
_SEAT_COMMANDS_IN_LOTTERIE = (Command.BUY, Command.PASS)


class Wish(msgspec.Struct, forbid_unknown_fields=True):
    # Chosen by the browser. A wish that comes again under the same id is not granted again.
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,40}\Z")]
    do: str
    turn: str = ""  # the table's turn as the browser showed it
    value: str = ""


def grant(room: Room, who: str, wish: Wish) -> bool:
    """`who` is BANKER or a guest. False if the wish was granted before; may raise `Refusal`."""
    request = f"{who}/{wish.id}"
    if room.has_served(request):
        return False
    if isinstance(stage := room.stage, Draft):
        if who == BANKER:
            _set_up(room, stage, wish)
        else:
            _sit_down(stage, who, wish)
        room.begin_if_set_up()
    elif wish.do in _COMMANDS:
        _play(room, stage, who, wish, request)
    elif who == BANKER:
        _manage(room, stage.table, wish)
    else:
        _ask_for_seat(room, stage.table, who, wish)
    if not room.has_served(request):
        room.served.append(request)
    return True


def _require_turn(room: Room, wish: Wish) -> None:
    if wish.turn != room.turn:
        raise Refusal(Reason.MOVED_ON)


def _set_up(room: Room, draft: Draft, wish: Wish) -> None:
    retyping = ""
    match wish.do:
        case "answer":
            _require_turn(room, wish)
            draft.answer(wish.value)
        # A name is good at any question, since a guest may have taken the seat it was asked for.
        case "name" if wish.value.strip() or draft.question is Question.NAME:
            draft.join(wish.value, None)
        case "name":
            raise Refusal(Reason.NAME_EMPTY)
        case "back":
            retyping = draft.back() or ""
        case "remove":
            draft.remove_seat(wish.value or None)
        case "add-bot":
            draft.add_bot()
        case "remove-bot":
            draft.remove_bot()
        case "as-last-time" if (earlier := room.options.latest(draft.game)) and not draft.people:
            draft.take_over(earlier.setup)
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


def _play(room: Room, director: Director, who: str, wish: Wish, request: str) -> None:
    # The picture, not the table: that may be ahead, past computer players who are still buying.
    command, view = Command(wish.do), director.view
    is_lotterie = isinstance(view, LotterieView)
    if who != BANKER and (
        who not in room.seats or (is_lotterie and command not in _SEAT_COMMANDS_IN_LOTTERIE)
    ):
        raise Refusal(Reason.NOT_ALLOWED)
    _require_turn(room, wish)
    if who != BANKER and isinstance(view, LotterieView) and view.buyer != room.seats[who]:
        raise Refusal(Reason.SALE_OVER if view.buyer is None else Reason.NOT_YOUR_TURN)
    director.command(command, wish.value, request)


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
            room.release(answers.amount(wish.value))
        case "same-cards" if table.view.settled:
            room.begin(table.with_same_cards())
        case "new-cards" if table.view.settled:
            room.begin(Table.open(table.setup, room.options.journal))
        case _:
            raise Refusal(Reason.MOVED_ON)


def _ask_for_seat(room: Room, table: Table, guest: str, wish: Wish) -> None:
    seat = answers.amount(wish.value)
    people = [number for number, taken in enumerate(table.setup.seats) if not taken.bot]
    if wish.do == "ask" and seat in people and guest not in room.seats:
        if len(room.asking) >= limits.SCREENS_PER_TABLE:
            raise Refusal(Reason.TOO_FAST)
        room.asking[guest] = seat
        room.turned_down.discard(guest)
    elif wish.do == "leave" and guest not in room.seats:
        room.asking.pop(guest, None)
    elif wish.do != "join":
        raise Refusal(Reason.NOT_ALLOWED)
    elif guest not in room.seats:
        raise Refusal(Reason.SEATS_CLOSED)
