"""What a key or a button asks for, and the keys that are the same in every game."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from kartentisch.text import answers
from kartentisch.text.language import _, typed

DIGITS = "1234567890"
# Within this time a second click at one place counts only where every click counts.
DOUBLE_CLICK_SECONDS = 0.4
# These concern the screen, not the table.
TOOL_KEYS = {"?": "rules", "h": "coach", "l": "lessons", "p": "players"}
PAGE_KEYS = {" ": 1, "right": 1, "left": -1}  # in the rules


class Command(StrEnum):
    """What a table in play understands besides its game's own orders."""

    YES = auto()
    NO = auto()
    CANCEL = auto()
    SETTLE = auto()
    END = auto()  # settle, after asking
    ONWARD = auto()  # to the settlement that a round has forced, or to a computer player's round


class Order(NamedTuple):
    do: str
    value: str = ""


class Control(NamedTuple):
    key: str  # what a click on it stands for
    cap: str
    label: str
    primary: bool = False
    repeats: bool = False  # quick clicks on it are meant for one turn after another
    each_click: bool = False  # a double click counts twice
    usable: bool = True  # if not, it keeps its place and says why
    other_labels: tuple[str, ...] = ()  # that it has at other times, and keeps room for
    short_label: str = ""  # for a row that is too narrow


def letters(words: Iterable[str], order: Order) -> dict[str, Order]:
    """Those typed words that are a single letter are keys too."""
    return {word: order for word in words if len(word) == 1}


def end_words() -> list[str]:
    return typed("f2, e, end")


def in_play() -> dict[str, Order]:
    return {
        "f2": Order(Command.SETTLE),
        "escape": Order(Command.CANCEL),
        **letters(end_words(), Order(Command.END)),
        **letters(answers.yes(), Order(Command.YES)),
        **letters(answers.no(), Order(Command.NO)),
    }


def closing_rules() -> list[str]:
    return ["escape", "?", *letters(answers.no(), Order(Command.NO))]


def yes(label: str) -> Control:
    return Control("y", _("Y"), label, primary=True)


def no(label: str) -> Control:
    return Control("n", "N", label)
