"""Why something was not done. The presentation layer words it."""

from enum import StrEnum, auto


class Reason(StrEnum):
    # Set-up
    PLAYERS = auto()
    MINIMUM_STAKE = auto()
    LIMIT = auto()
    DEAL = auto()
    HOUSE_RULE = auto()
    NAME_EMPTY = auto()
    NAME_TOO_WIDE = auto()
    NAME_UNPRINTABLE = auto()
    NAME_TAKEN = auto()
    NAME_RESERVED = auto()
    # Moves
    UNKNOWN_MOVE = auto()
    SETTLED = auto()
    FINISH_ROUND = auto()
    PRICE = auto()
    SALE_OVER = auto()
    SOLD_OUT = auto()
    FIELD_FULL = auto()
    SHARE_REACHED = auto()
    NOTHING_SOLD = auto()
    ROUND_OVER = auto()
    BET = auto()
    BET_FIRST = auto()
    # The table
    MOVED_ON = auto()
    PLAYED_ELSEWHERE = auto()
    # Typed answers
    YES_OR_NO = auto()
    AMBIGUOUS_TEN = auto()
    NOT_A_PURCHASE = auto()
    CHOICE = auto()
    NOT_TEXT = auto()
    LINE_TOO_LONG = auto()
    # Questions about the odds
    NOT_A_RANK = auto()
    NOT_IN_PACK = auto()
    HAND_FINISHED = auto()
    TOO_MANY_CARDS = auto()
    # The browser
    NOT_ALLOWED = auto()
    NOT_YOUR_TURN = auto()
    SEATS_CLOSED = auto()
    TABLE_FULL = auto()
    BAD_MESSAGE = auto()
    TOO_FAST = auto()


class Refusal(Exception):
    """Something is against the rules, and nothing has changed."""

    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason.value, *([details] if details else []))
        self.reason = reason
        self.details = details


def is_between(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def require_between(reason: Reason, value: object, low: int, high: int) -> None:
    if not is_between(value, low, high):
        raise Refusal(reason, low=low, high=high)
