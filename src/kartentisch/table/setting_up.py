"""What the banker's wishes for the set-up do, where that is more than one call."""

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.gathering import Gathering, News
from kartentisch.vocabulary.keys import Wish
from kartentisch.vocabulary.packs import Pack
from kartentisch.vocabulary.speeds import Speed


def answer(table: Gathering, wish: Wish) -> None:
    if wish.typed.strip() and wish.typed != wish.value:  # a name, not added yet
        table.draft.join(wish.typed, None)
    table.draft.answer(wish.value)


def start(table: Gathering, wish: Wish) -> None:
    if wish.typed.strip():
        table.draft.join(wish.typed, None)
    table.draft.start()


def term(table: Gathering, wish: Wish) -> None:
    name, _is, amount = wish.value.partition("=")
    table.draft.set_term(name, amount)


def name(table: Gathering, wish: Wish) -> None:
    """Good at any question, since a guest may have taken the seat that it was asked for."""
    if not (wish.value.strip() or table.draft.asks_name):
        raise Refusal(Reason.NAME_EMPTY)
    table.draft.join(wish.value, None)


def remove(table: Gathering, wish: Wish) -> None:
    table.tell(wish.value, News.FREED)
    table.draft.remove_seat(wish.value)
    table.asking = {guest: name for guest, name in table.asking.items() if name != wish.value}


def as_last_time(table: Gathering, _wish: Wish) -> None:
    if not table.earlier:
        raise Refusal(Reason.NO_LAST_TIME)
    if not table.draft.people:
        table.draft.take_over(table.earlier)


def rule(table: Gathering, wish: Wish) -> None:
    draft, (name, _is, value) = table.draft, wish.value.partition("=")
    draft.rules = draft.rules.from_text(draft.rules.as_text() | {name: value})
    table.venue.choose_house_rules(draft.game.name, draft.rules)


def game(table: Gathering, wish: Wish) -> None:
    """What both games have, such as who holds the bank, stays as it is."""
    if wish.value not in GAMES.keys() - {table.phase.game.name}:
        raise Refusal(Reason.MOVED_ON)
    usual = table.venue.rules[wish.value]
    rules = usual.from_text(usual.as_text() | table.phase.rules.as_text())
    table.venue.rules[wish.value] = rules
    table.phase = table.draft.for_game(GAMES[wish.value], rules)


def pack(table: Gathering, wish: Wish) -> None:
    if wish.value not in list(Pack):
        raise Refusal(Reason.BAD_MESSAGE)
    table.pack = Pack(wish.value)
    table.venue.preferences.keep("pack", wish.value)


def speed(table: Gathering, wish: Wish) -> None:
    if wish.value not in list(Speed):
        raise Refusal(Reason.BAD_MESSAGE)
    table.venue.preferences.keep("speed", wish.value)
