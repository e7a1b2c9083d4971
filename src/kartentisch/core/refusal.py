"""Why something was not done. Others put it into words."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """The reasons of no one game. A game has its own besides; `Evening` promises the values."""

    # Set-up
    PLAYERS = auto()
    DEAL = auto()
    HOUSE_RULE = auto()
    NAME_EMPTY = auto()
    NAME_TOO_WIDE = auto()
    NAME_UNPRINTABLE = auto()
    NAME_TAKEN = auto()
    NAME_RESERVED = auto()
    NO_LAST_TIME = auto()
    TOO_FEW_TO_ROTATE = auto()
    ROUNDS = auto()
    NO_SUCH_PUZZLE = auto()
    # Coming and going
    NAME_UNKNOWN = auto()
    HAS_LEFT = auto()
    NO_ROOM = auto()
    TOO_MANY_NAMES = auto()
    LAST_PERSON = auto()
    BETWEEN_ROUNDS_ONLY = auto()
    # Over all evenings
    NAME_NOT_STORED = auto()
    SAT_TOGETHER = auto()
    PERSON_AND_COMPUTER = auto()
    COLOUR_TAKEN = auto()
    DATE = auto()
    DATES_REVERSED = auto()
    NOTHING_IS_STORED = auto()
    # Moves
    UNKNOWN_MOVE = auto()
    SETTLED = auto()
    FINISH_ROUND = auto()
    NOT_ALLOWED = auto()
    NOT_YOUR_TURN = auto()
    # The table
    TABLE_FULL = auto()
    MOVED_ON = auto()
    PLAYED_ELSEWHERE = auto()
    COMPUTER_ON_TURN = auto()
    COMPUTER_BEGINS = auto()
    STILL_SHOWING = auto()
    BANKER_IS_ASKED = auto()
    # Input
    NOT_LATIN = auto()
    # Typed answers
    YES_OR_NO = auto()
    CHOICE = auto()
    NOT_TEXT = auto()
    LINE_TOO_LONG = auto()
    # The browser
    BAD_MESSAGE = auto()
    TOO_FAST = auto()
    PORT_TAKEN = auto()
    NOT_DOWNLOADED = auto()


class Refusal(Exception):
    """Something is against the rules, and nothing has changed."""

    def __init__(self, reason: StrEnum, **details: object) -> None:
        self.args = (str(reason), details) if details else (str(reason),)
        self.reason = reason
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        """An exception is unpickled from its `args`, which are not this constructor's."""
        return type(self), (self.reason,), {**vars(self), "args": self.args}


class IllegalMove(Exception):
    """Its argument says which of a list, counted from 1."""


def is_between(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def require_between(reason: StrEnum, value: object, low: int, high: int) -> None:
    if not is_between(value, low, high):
        raise Refusal(reason, low=low, high=high)
