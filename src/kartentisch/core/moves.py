"""What every game takes in, and the events that every game gives out."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from kartentisch.core.company import SeatId

BANKER: Final = "banker"
# The banker may act for any seat. None is an onlooker, who may do nothing.
Actor: TypeAlias = SeatId | Literal["banker"] | None
SETTLE: Final = "settle"  # the one action of every game


class Move(NamedTuple):
    action: str
    amount: int | None = None
    actor: Actor = None

    def __str__(self) -> str:
        """As stored in the journal and offered in the Python interface."""
        return str(self.action) if self.amount is None else f"{self.action} {self.amount}"

    def by(self, actor: Actor) -> "Move":
        return Move(self.action, self.amount, actor)

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Move":
        """As the banker's move: what it does to the cards is the same whoever may make it."""
        word, _, amount = text.partition(" ")
        try:
            return Move(word, int(amount), BANKER)
        except ValueError:
            return Move(text, None, BANKER)


class Result(NamedTuple):
    """One seat's round. `won` is all that came back, so the balance moves by `net`."""

    seat: SeatId
    round: int
    staked: int
    won: int

    @property
    def net(self) -> int:
        return self.won - self.staked


class Event:
    """Something that everyone at the table may see happen."""


@dataclass(frozen=True)
class Won(Event):
    """A single prize, or a single bet won."""

    amount: int
    seat: SeatId
    round: int


@dataclass(frozen=True)
class RoundOver(Event):
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Settled(Event):
    forced: bool = False  # by the rules, not by anyone's wish
