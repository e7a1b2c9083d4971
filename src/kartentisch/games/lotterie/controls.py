"""Lotterie's keys and typed answers. The order to draw also starts the next round."""

import re

from kartentisch.core.moves import Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, Action, LotterieView, Objection
from kartentisch.protocols import Doubt, Frame
from kartentisch.text import answers
from kartentisch.text.keys import DIGITS, Control, Order, letters, no
from kartentisch.text.language import _, listing, ngettext, typed

_DRAW = Order(Action.DRAW)
SALE_KEYS = {
    **{key: Order(Action.BUY, str(int(key) or HIGHEST_MULTIPLE)) for key in DIGITS},
    "+": Order(Action.PASS),
}


def draw_words() -> list[str]:
    return typed("f1, d, draw")


def keys() -> dict[str, Order]:
    return {
        **SALE_KEYS,
        "backspace": Order(Action.BACK),
        "f1": _DRAW,
        **letters(draw_words(), _DRAW),
    }


def digit_keys() -> tuple[str, str]:
    return _("Buy"), " = 10×"


def buttons(frame: Frame[LotterieView]) -> list[Control]:
    labels = draw, show, again = _("draw"), _("show it"), _("new round")
    label = again if Action.NEW_ROUND in frame.view.allowed else show if frame.drumroll else draw
    if frame.view.setup.rules.take_back == "no":
        return _pass_and_draw(label, labels)
    take_back = Control("backspace", "⌫", _("return card"), short_label=_("back"))
    return [take_back, *_pass_and_draw(label, labels)]


def _pass_and_draw(label: str, labels: tuple[str, ...] = ()) -> list[Control]:
    draw = Control("f1", _("F1/D"), label, primary=True, repeats=True, other_labels=labels)
    return [Control("+", "+", _("next player"), repeats=True, short_label=_("next")), draw]


def doubt(move: Move, view: LotterieView) -> Doubt | None:
    skipped = [seat.name for seat in view.without_turn if not seat.bot]
    if move.action != Action.DRAW or not skipped:
        return None
    question = ngettext(
        "{names} has not had a turn. Draw anyway?",
        "{names} have not had a turn. Draw anyway?",
        len(skipped),
        names=listing(skipped),
    )
    return Doubt(question, [no(_("back")), *_pass_and_draw(_("draw anyway"))])


def typed_line(line: str, view: LotterieView) -> list[Order]:
    """A run of digits and plus signs is checked whole, because a purchase is final."""
    if line in draw_words():
        return [_DRAW]
    if line in typed("back"):
        return [Order(Action.BACK)]
    if line and view.turn is None:
        raise Refusal(Objection.SALE_OVER if line[0] in SALE_KEYS else Reason.UNKNOWN_MOVE)
    if not re.fullmatch(r"[0-9+\s]*", line):
        raise Refusal(Objection.NOT_A_PURCHASE)
    if "10" in re.findall(r"[0-9]+", line):
        raise Refusal(Objection.AMBIGUOUS_TEN)
    return [SALE_KEYS[key] for key in line if key in SALE_KEYS]


def line_hint(view: LotterieView) -> str:
    if Action.BACK in view.allowed and not view.bot_on_turn:
        return _("digits buy, back returns one, + next player, d draws")
    if Action.PASS in view.allowed and not view.bot_on_turn:
        return _("digits buy, + next player, d draws")
    return _("d for a new round, e to end") if Action.NEW_ROUND in view.allowed else _("d draws")


def move_for(order: Order, view: LotterieView) -> Move | None:
    if order.do == Action.BUY:
        return Move(Action.BUY, answers.amount(order.value))
    if order.do == Action.DRAW and Action.NEW_ROUND in view.allowed:
        return Move(Action.NEW_ROUND)
    return Move(order.do) if order.do in (Action.BACK, Action.PASS, Action.DRAW) else None
