"""The keys of the full screen and the browser: what each means, and which to show now."""

from typing import NamedTuple

from kartentisch.games import View, lotterie
from kartentisch.games.moves import Action
from kartentisch.presentation import answers
from kartentisch.presentation.director import Command, Director, Doubt
from kartentisch.presentation.language import _

PRICE_KEYS = "1234567890"


class Order(NamedTuple):
    command: Command
    value: str = ""


_BOTH_GAMES = {
    "f2": Order(Command.F2),
    "e": Order(Command.END),
    "j": Order(Command.YES),
    "y": Order(Command.YES),
    "n": Order(Command.NO),
    "escape": Order(Command.CANCEL),
}
_LOTTERIE = {
    **_BOTH_GAMES,
    **{key: Order(Command.BUY, str(answers.multiple_of_key(key))) for key in PRICE_KEYS},
    **dict.fromkeys(["f1", "z", "d"], Order(Command.F1)),
    "+": Order(Command.PASS),
}


def keymap(view: View) -> dict[str, Order]:
    """Also the keys that are out of place now, so that they are told why."""
    if isinstance(view, lotterie.LotterieView):
        return _LOTTERIE
    return {**_BOTH_GAMES, "enter": Order(Command.ONWARD)} if view.settled else _BOTH_GAMES


class Control(NamedTuple):
    key: str  # what a click on it stands for
    cap: str
    label: str


def yes(label: str) -> Control:
    return Control("j", _("Y"), label)


def no(label: str) -> Control:
    return Control("n", "N", label)


def controls(director: Director) -> list[Control]:
    """What works now, apart from the prices and the bet's field."""
    view = director.view
    f1 = _("F1/D")
    if director.doubt is Doubt.ENDING:
        return [yes(_("settle up")), no(_("play on"))]
    if view.settled:
        return [Control("enter", "Enter", _("to the settlement"))]
    shown = []
    if Action.HIT in view.allowed:
        shown += [yes(_("another card")), no(_("stand"))]
    if Action.PASS in view.allowed:
        shown.append(Control("+", "+", _("next player")))
    if director.doubt is Doubt.PLAYERS_SKIPPED:
        return [no(_("back")), *shown, Control("f1", f1, _("draw anyway"))]
    if Action.NEW_ROUND in view.allowed:
        shown.append(Control("f1", f1, _("new round")))
    elif director.frame.drumroll:
        shown.append(Control("f1", f1, _("show it")))
    elif view.allowed and director.table.can_draw():
        shown.append(Control("f1", f1, _("draw")))
    if Action.SETTLE in view.allowed:
        shown.append(Control("e", "F2/E", _("end")))
    return shown
