"""What anyone can ask of a table. Whatever has no row here is refused."""

from collections.abc import Callable
from enum import Enum, Flag, auto
from typing import NamedTuple

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table import seating, setting_up
from kartentisch.table.gathering import Gathering, When
from kartentisch.table.seating import MoveThen
from kartentisch.vocabulary.keys import Do, Wish


class Who(Flag):
    HOST = auto()  # as the banker
    SEAT = auto()  # a phone that is at the table, or about to be
    WATCHER = auto()  # any other phone


class Late(Enum):
    """What must not have changed since the wish was made."""

    NEVER = auto()
    TURN = auto()
    EVENING = auto()  # a seat's id holds all evening, but no longer


Handler = Callable[[Gathering, Wish], MoveThen | None]


class Grant(NamedTuple):
    do: Do | None  # None stands for each of the game's own actions
    who: Who
    when: When
    late: Late
    handler: Handler


def _play(table: Gathering, wish: Wish) -> MoveThen | None:
    director = table.director
    if (move := director.move_for(wish)) is None:
        return None
    sequel = director.game.sequel(wish, director.played.view)
    return MoveThen([move, *(each.by(move.actor) for each in sequel)])


def _fill_basket(table: Gathering, wish: Wish) -> None:
    director = table.director
    if (seat := director.seated_phones().get(wish.who)) is None or wish.dimmed:
        raise Refusal(Reason.MOVED_ON)
    director.baskets.change(wish.who, seat, director.view, wish.value, is_ready=wish.do == Do.READY)


HOST, SEAT, WATCHER = Who
SET_UP, PLAY, SETTLED = When
BEGUN, ALWAYS = PLAY | SETTLED, SET_UP | PLAY | SETTLED
NEVER, TURN, EVENING = Late
_IN_PLAY = None, Do.YES, Do.NO, Do.CANCEL, Do.SETTLE, Do.END, Do.ONWARD
# Whatever else completes a set-up leaves the start to the banker.
STARTING = Do.ANSWER, Do.NAME, Do.START, Do.AS_LAST_TIME
GRANTS = [
    Grant(Do.ANSWER, HOST, SET_UP, TURN, setting_up.answer),
    Grant(Do.ANSWER_AND_READ, HOST, SET_UP, TURN, setting_up.answer),
    Grant(Do.NAME, HOST, SET_UP, NEVER, setting_up.name),
    Grant(Do.BACK, HOST, SET_UP, NEVER, lambda table, wish: table.draft.back(wish.typed)),
    Grant(Do.START, HOST, SET_UP, NEVER, setting_up.start),
    Grant(Do.TERM, HOST, SET_UP, NEVER, setting_up.term),
    Grant(Do.REMOVE, HOST, SET_UP, NEVER, setting_up.remove),
    Grant(Do.ADD_PERSON, HOST, SET_UP, NEVER, lambda table, w: table.draft.add_person(w.typed)),
    Grant(Do.ADD_BOT, HOST, SET_UP, NEVER, lambda table, _wish: table.draft.add_bot()),
    Grant(Do.REMOVE_BOT, HOST, SET_UP, NEVER, lambda table, _wish: table.draft.remove_bot()),
    Grant(Do.AS_LAST_TIME, HOST, SET_UP, NEVER, setting_up.as_last_time),
    Grant(Do.RULE, HOST, SET_UP, NEVER, setting_up.rule),
    Grant(Do.GAME, HOST, SET_UP, NEVER, setting_up.game),
    Grant(Do.ROUNDS, HOST, SET_UP, NEVER, lambda table, wish: table.draft.set_rounds(wish.value)),
    Grant(Do.SPEED, HOST, ALWAYS, NEVER, setting_up.speed),
    Grant(Do.PACK, HOST, ALWAYS, NEVER, setting_up.pack),
    Grant(Do.SAME_CARDS, HOST, SETTLED, EVENING, lambda table, _wish: table.deal_again()),
    Grant(Do.PLAY_AGAIN, HOST, SETTLED, EVENING, lambda t, _wish: t.rematch(at_once=True)),
    Grant(Do.NEW_CARDS, HOST, SETTLED, EVENING, lambda table, _wish: table.rematch()),
    Grant(Do.JOIN, WATCHER, SET_UP, NEVER, seating.sit_down),
    Grant(Do.JOIN, WATCHER, BEGUN, NEVER, seating.ask_to_join),
    Grant(Do.CLAIM, WATCHER, SET_UP, NEVER, seating.sit_down),
    Grant(Do.CLAIM, WATCHER, BEGUN, NEVER, seating.ask_for_seat),
    *(Grant(do, SEAT, ALWAYS, NEVER, lambda _table, _again: None) for do in (Do.JOIN, Do.CLAIM)),
    Grant(Do.ASK, WATCHER, ALWAYS, NEVER, seating.ask_for_seat),
    Grant(Do.LEAVE, WATCHER, ALWAYS, NEVER, seating.forget_request),
    Grant(Do.LEAVE, SEAT, SET_UP, NEVER, lambda table, wish: table.draft.leave(wish.who)),
    Grant(Do.LOOK, HOST | SEAT, ALWAYS, NEVER, seating.choose_look),
    Grant(Do.GO, SEAT, PLAY, EVENING, seating.go_or_stay),
    Grant(Do.STAY, SEAT, PLAY, EVENING, seating.go_or_stay),
    *(Grant(do, SEAT, PLAY, EVENING, _fill_basket) for do in (Do.PUT, Do.READY)),
    Grant(Do.GIVE, HOST, ALWAYS, NEVER, seating.give),
    Grant(Do.DENY, HOST, ALWAYS, NEVER, seating.deny),
    Grant(Do.RELEASE, HOST, BEGUN, EVENING, seating.release),
    Grant(Do.RENAME, HOST, BEGUN, EVENING, seating.rename),
    Grant(Do.ADD_PLAYER, HOST, PLAY, EVENING, seating.add),
    Grant(Do.ADD_COMPUTER, HOST, PLAY, EVENING, seating.add),
    Grant(Do.REMOVE_PLAYER, HOST, PLAY, EVENING, seating.remove_or_bring_back),
    Grant(Do.BRING_BACK, HOST, PLAY, EVENING, seating.remove_or_bring_back),
    # For a seat, only as far as the game's rules let it.
    *(Grant(do, HOST | SEAT, BEGUN, TURN, _play) for do in _IN_PLAY),
]


def handler_for(table: Gathering, wish: Wish) -> Handler:
    """Raises `Refusal` unless its sender may ask this now."""
    if not wish.who:
        raise Refusal(Reason.NOT_ALLOWED)
    row = _row_for(table, wish)
    must_begin = {NEVER: "", TURN: f"{table.turn}.", EVENING: f"{table.sitting}."}[row.late]
    if wish.turn is not None and not f"{wish.turn}.".startswith(must_begin):
        raise Refusal(Reason.MOVED_ON)
    return row.handler


def _row_for(table: Gathering, wish: Wish) -> Grant:
    who = HOST if wish.who == BANKER else SEAT if table.phase.name_of(wish.who) else WATCHER
    names = (wish.do, None) if wish.do in table.phase.game.setup.ACTIONS else (wish.do,)
    rows = [row for row in GRANTS if row.do in names and who in row.who]
    if row := next((row for row in rows if table.when in row.when), None):
        return row
    too_late = Reason.SETTLED if table.when is SETTLED else Reason.MOVED_ON
    raise Refusal(too_late if rows else Reason.NOT_ALLOWED)
