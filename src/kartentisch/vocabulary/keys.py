"""What a key or a button asks for, and the keys that are the same in every game."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from kartentisch.core.moves import BANKER
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.language import _, typed

DIGITS = "1234567890"
# Within this time a second click at one place counts only where every click counts.
DOUBLE_CLICK_SECONDS = 0.4
# For so long, a click at the same place is still meant for the control that was there.
SWAP_SECONDS = 1.5
# These concern the screen, not the table.
TOOL_KEYS = {"?": "rules", "h": "coach", "l": "lessons", "p": "players"}
PAGE_KEYS = {" ": 1, "right": 1, "left": -1}  # in the rules


class Do(StrEnum):
    """The wishes of no one game. table/wishes.py says who may ask each, and when."""

    # The set-up
    ANSWER, ANSWER_AND_READ, BACK = "answer", "answer-and-read", "back"
    NAME, ADD_PERSON, REMOVE, AS_LAST_TIME = "name", "add-person", "remove", "as-last-time"
    ADD_BOT, REMOVE_BOT, RULE, GAME, PACK = "add-bot", "remove-bot", "rule", "game", "pack"
    ROUNDS, TERM, START, SPEED = "rounds", "term", "start", "speed"
    # Phones and their seats
    JOIN, CLAIM, ASK, LEAVE, GO, STAY = "join", "claim", "ask", "leave", "go", "stay"
    GIVE, DENY, RELEASE, LOOK = "give", "deny", "release", "look"
    # The company
    ADD_PLAYER, ADD_COMPUTER, RENAME = "add-player", "add-computer", "rename"
    REMOVE_PLAYER, BRING_BACK = "remove-player", "bring-back"
    # Play
    YES, NO, CANCEL, SETTLE = "yes", "no", "cancel", "settle"
    PUT, READY = "put", "ready"  # a phone's basket
    END = "end"  # settle, after asking
    ONWARD = "onward"  # to the settlement that a round has forced, or to a computer player's round
    SAME_CARDS, NEW_CARDS, PLAY_AGAIN = "same-cards", "new-cards", "play-again"


class Wish(NamedTuple):
    do: str  # a `Do`, or one of the game's actions
    value: str = ""
    typed: str = ""  # what stands in the set-up's field meanwhile
    dimmed: bool = False  # made on a button that was shown as unusable
    # Only wishes that travel need these: who asks (a guest, or "" for a screen that only looks
    # on), the turn that their screen showed, and an id under which they are granted only once.
    who: str = BANKER
    turn: str | None = None
    id: str | None = None


class Control(NamedTuple):
    key: str  # what a click on it stands for
    cap: str
    label: str
    primary: bool = False
    repeats: bool = False  # quick clicks on it are meant for one turn after another
    each_click: bool = False  # a double click counts twice
    usable: bool = True  # if not, it is dimmed and says why
    other_labels: tuple[str, ...] = ()  # that it has at other times, and keeps room for
    short_label: str = ""  # for a row that is too narrow


def letters(words: Iterable[str], wish: Wish) -> dict[str, Wish]:
    """Those typed words that are a single letter are keys too."""
    return {word: wish for word in words if len(word) == 1}


def end_words() -> list[str]:
    return typed("f2, e, end")


def in_play() -> dict[str, Wish]:
    return {
        "f2": Wish(Do.SETTLE),
        "escape": Wish(Do.CANCEL),
        **letters(end_words(), Wish(Do.END)),
        **letters(answers.yes(), Wish(Do.YES)),
        **letters(answers.no(), Wish(Do.NO)),
    }


def closing_rules() -> list[str]:
    return ["escape", "?", *letters(answers.no(), Wish(Do.NO))]


def yes(label: str) -> Control:
    return Control("y", _("Y"), label, primary=True)


def no(label: str) -> Control:
    return Control("n", "N", label)


def end() -> Control:
    return Control("e", "F2/E", _("End"))
