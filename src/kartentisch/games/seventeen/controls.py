"""17 & 4's keys and typed answers. Yes takes a card, and no stands."""

from kartentisch.core.moves import SETTLE, Move
from kartentisch.games.seventeen.rules import Action, SeventeenView
from kartentisch.protocols import Amount, Frame
from kartentisch.text import answers
from kartentisch.text.answers import yes_or_no
from kartentisch.text.keys import Command, Control, Order, no, yes
from kartentisch.text.language import _, typed


def key_words() -> list[str]:
    return typed("hit, draw") + typed("stand")


def keys() -> dict[str, Order]:
    return {}


def digit_keys() -> tuple[str, str]:
    return "", ""


def buttons(_frame: Frame[SeventeenView]) -> list[Control]:
    return [yes(_("another card")), no(_("stand"))]


def amount(view: SeventeenView) -> Amount:
    again = view.last_bet if view.last_bet <= view.highest_bet else None
    is_awaited = Action.BET in view.allowed and not view.bot_on_turn
    return Amount(Action.BET, _("Bet"), _("bet"), again, view.highest_bet, is_awaited)


def typed_line(line: str, view: SeventeenView) -> list[Order]:
    if Action.BET in view.allowed:
        return [Order(Action.BET, line)]
    takes_one = line in typed("hit, draw") or (line not in typed("stand") and yes_or_no(line))
    return [Order(Command.YES if takes_one else Command.NO)]


def line_hint(view: SeventeenView) -> str:
    if not (bet := amount(view)).is_awaited:
        return _("y or n")
    again = [_("empty: {bet}", bet=bet.default)] if bet.default else []
    end = [_("e to end")] if SETTLE in view.allowed else []
    return ", ".join([*again, *end]) or _("a number")


def move_for(order: Order, view: SeventeenView) -> Move | None:
    match order.do:
        case Action.BET:
            return Move(
                Action.BET, answers.amount(order.value) if order.value.strip() else view.last_bet
            )
        case Command.YES | Command.NO:
            return Move(Action.HIT if order.do == Command.YES else Action.STAND)
    return None
