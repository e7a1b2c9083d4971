"""Lotterie's keys and typed answers. The wish to draw also starts the next round."""

import re

from kartentisch.core.moves import Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.games.lotterie import basket
from kartentisch.games.lotterie.rules import (
    HIGHEST_MULTIPLE,
    MAIN_PRIZE,
    Action,
    LotterieView,
    Objection,
)
from kartentisch.protocols import Doubt
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.keys import DIGITS, Control, Wish, end, letters, no
from kartentisch.vocabulary.language import _, listing, ngettext, typed

ALL_ROWS = "rows"
_DRAW = Wish(Action.DRAW)
SALE_KEYS = {
    **{key: Wish(Action.BUY, str(int(key) or HIGHEST_MULTIPLE)) for key in DIGITS},
    "+": Wish(Action.PASS),
}


def draw_words() -> list[str]:
    return typed("f1, d, draw")


def keys() -> dict[str, Wish]:
    return {
        **SALE_KEYS,
        "backspace": Wish(Action.BACK),
        "f1": _DRAW,
        **letters(draw_words(), _DRAW),
    }


def digit_keys(view: LotterieView) -> tuple[str, str] | None:
    return None if view.turn is None else (_("Buy"), " = 10×")


def buttons(view: LotterieView) -> list[Control]:
    if view.rows_turned == MAIN_PRIZE:
        return [end(), _draw(_("New round"))._replace(primary=True)]
    if view.turn is None:
        row = view.rows_turned + 1
        label = _("Turn the main prize") if row == MAIN_PRIZE else _("Draw row {row}", row=row)
        return [_draw(label)._replace(primary=True)]
    back = Control("backspace", "⌫", _("Return card"), short_label=_("Back"))
    return [
        *([back] if view.setup.rules.take_back == "yes" else []),
        *([_pass()._replace(primary=bool(_skipped(view)))] if view.fields[1:] else []),
        _draw(_("To the draw"))._replace(primary=not _skipped(view)),
    ]


def sequel(wish: Wish, view: LotterieView) -> list[Move]:
    """The browser's buttons for one person buy as before, and turn all rows that are left."""
    is_for_all = wish.do == Action.DRAW and wish.value == ALL_ROWS
    rows = [Move(Action.DRAW)] * is_for_all * (MAIN_PRIZE - 2 - view.rows_turned)
    return rows or _as_before(wish, view)[1:]


def _as_before(wish: Wish, view: LotterieView) -> list[Move]:
    if (
        wish[:2] != (Action.BUY, basket.AGAIN)
        or view.turn is None
        or view.field(view.turn).holdings
    ):
        return []
    return basket.purchases(view, view.bought_before.get(view.turn, ()))


def _pass() -> Control:
    return Control("+", "+", _("Next player"), repeats=True, short_label=_("Next"))


def _draw(label: str) -> Control:
    return Control("f1", _("F1/D"), label, repeats=True)


def _skipped(view: LotterieView) -> list[str]:
    return [seat.name for seat in view.without_turn if not seat.bot]


def doubt(move: Move, view: LotterieView) -> Doubt | None:
    if move.action != Action.DRAW:
        return None
    anyway = _draw(_("Draw anyway"))
    if skipped := _skipped(view):
        question = ngettext(
            "{names} has not had a turn. Draw anyway?",
            "{names} have not had a turn. Draw anyway?",
            len(skipped),
            names=listing(skipped),
        )
        return Doubt(question, [no(_("Back")), _pass()._replace(primary=True), anyway])
    if view.buyer_has_no_card and not any(field.holdings for field in view.people):
        question = _("Without a card you can win nothing. Draw anyway?")
        return Doubt(question, [no(_("Buy first"))._replace(primary=True), anyway])
    return None


def typed_line(line: str, view: LotterieView) -> list[Wish]:
    """A run of digits and plus signs is checked whole, because a purchase is final."""
    if line in draw_words():
        return [_DRAW]
    if line in typed("back"):
        return [Wish(Action.BACK)]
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


def move_for(wish: Wish, view: LotterieView) -> Move | None:
    if wish[:2] == (Action.BUY, basket.AGAIN):
        return next(iter(_as_before(wish, view)), None)
    if wish.do == Action.BUY:
        return Move(Action.BUY, answers.amount(wish.value))
    if wish.do == Action.DRAW and Action.NEW_ROUND in view.allowed:
        return Move(Action.NEW_ROUND)
    return Move(wish.do) if wish.do in (Action.BACK, Action.PASS, Action.DRAW) else None
