"""What both games take in, and the events that both give out."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from kartentisch.games.refusal import Reason, Refusal


class Action(StrEnum):
    """The values are stored in the journal and offered in the Python interface."""

    BUY = "buy"
    PASS = "pass"
    DRAW = "draw"
    NEW_ROUND = "new round"
    BET = "bet"
    HIT = "hit"
    STAND = "stand"
    SETTLE = "settle"


_WITH_AMOUNT = (Action.BUY, Action.BET)


class Move(NamedTuple):
    action: Action
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.action} {self.amount}" if self.action in _WITH_AMOUNT else self.action.value

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Move":
        word, _, amount = text.partition(" ")
        try:
            if word in _WITH_AMOUNT:
                return Move(Action(word), int(amount))
            if text not in _WITH_AMOUNT:
                return Move(Action(text))
        except ValueError:
            pass
        raise Refusal(Reason.UNKNOWN_MOVE)


class Result(NamedTuple):
    """One seat's round. `won` is all that came back, so the balance moves by `net`."""

    seat: int
    round: int
    staked: int
    won: int

    @property
    def net(self) -> int:
        return self.won - self.staked


@dataclass(frozen=True)
class RoundOver:
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Settled:
    limit_reached: bool = False
