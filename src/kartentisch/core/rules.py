"""What a game's rules consist of, and the one check of whether a move may be made."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self

from kartentisch.core.company import Company, Seat, SeatId
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import BANKER, SETTLE, Actor, Event, Move, Settled
from kartentisch.core.names import require_seatable
from kartentisch.core.refusal import Reason, Refusal, require_between

# Python refuses to write longer whole numbers as text, which the shuffle needs.
LARGEST_DEAL = 10**4000


class Kind(NamedTuple):
    """What everyone may know about one of a game's actions."""

    by_seat: bool = False  # a player may make it on their turn; otherwise only the banker
    has_amount: bool = False
    ends_turn: bool = True  # a tap made before it would mean something else after it


class Term(NamedTuple):
    """A number from 1 up that is agreed for the evening. `name` is its field in the set-up."""

    name: str
    highest: int
    reason: StrEnum


@dataclass(frozen=True)
class Setup(ABC):
    game: ClassVar[str]  # as stored, and as typed on the command line
    ACTIONS: ClassVar[Mapping[str, Kind]]
    MOST_PLAYERS: ClassVar[int]
    TERMS: ClassVar[tuple[Term, ...]] = ()
    BOT_STYLES: ClassVar[Collection[str]] = ()
    BETWEEN_TURNS: ClassVar[StrEnum] = Reason.NOT_YOUR_TURN  # told while it is nobody's turn

    seats: tuple[Seat, ...]
    rules: HouseRules

    def __post_init__(self) -> None:
        require_between(Reason.PLAYERS, len(self.seats), 1, self.MOST_PLAYERS)
        if self.seats[0].bot or not {seat.bot for seat in self.seats} <= {None, *self.BOT_STYLES}:
            raise Refusal(Reason.PLAYERS, low=1, high=self.MOST_PLAYERS)
        for term in self.TERMS:
            require_between(term.reason, getattr(self, term.name), 1, term.highest)
        require_seatable([seat.name for seat in self.seats])

    @property
    def terms(self) -> dict[str, int]:
        return {term.name: getattr(self, term.name) for term in self.TERMS}

    @classmethod
    def knows(cls, move: Move) -> bool:
        kind = cls.ACTIONS.get(move.action)
        return kind is not None and kind.has_amount == (move.amount is not None)

    @classmethod
    def bars(cls, actor: Actor, action: str, turn: SeatId | None) -> StrEnum | None:
        """Why this actor may not take this action on that seat's turn, whatever the cards."""
        if actor == BANKER:
            return None
        if actor is None or not cls.ACTIONS[action].by_seat:
            return Reason.NOT_ALLOWED
        if turn is None:
            return cls.BETWEEN_TURNS
        return None if actor == turn else Reason.NOT_YOUR_TURN

    def begin(self, deal: int) -> "State":
        require_between(Reason.DEAL, deal, 0, LARGEST_DEAL)
        return self._first_state(deal, Company(self.seats, (0,) * len(self.seats)))

    @abstractmethod
    def _first_state(self, deal: int, company: Company) -> "State": ...


@dataclass(frozen=True)
class View:
    """All that may be seen. Interfaces, computer players and the coach get nothing else."""

    setup: Setup
    company: Company
    round: int
    turn: SeatId | None
    settled: bool
    allowed: frozenset[str]  # to the banker

    @property
    def balances(self) -> tuple[int, ...]:
        return self.company.balances

    @property
    def bank(self) -> int:
        return self.company.bank

    def name_of(self, seat: SeatId) -> str:
        return self.company.seats[seat].name


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A game's secret state. Every move is forbidden until `_objection` has none."""

    setup: Setup
    deal: int
    company: Company
    round: int
    turn: SeatId | None
    settled: bool = False

    def refusal(self, move: Move) -> Refusal | None:
        if self.settled:
            return Refusal(Reason.SETTLED)
        if not self.setup.knows(move):
            return Refusal(Reason.UNKNOWN_MOVE)
        barred = self.setup.bars(move.actor, move.action, self.turn)
        return Refusal(barred) if barred else self._objection(move)

    def apply(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if refusal := self.refusal(move):
            raise refusal
        if move.action == SETTLE:
            return replace(self, settled=True, turn=None), (Settled(),)
        return self._make(move)

    def _seen(self) -> tuple[Any, Company, int, SeatId | None, bool, frozenset[str]]:
        """The fields that every view starts with."""
        kinds = self.setup.ACTIONS.items()
        tried = (Move(action, 1 if kind.has_amount else None, BANKER) for action, kind in kinds)
        allowed = frozenset(move.action for move in tried if not self.refusal(move))
        return self.setup, self.company, self.round, self.turn, self.settled, allowed

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def _objection(self, move: Move) -> Refusal | None: ...

    @abstractmethod
    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]: ...
