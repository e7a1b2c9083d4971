"""What a game's rules consist of, and the one check of whether a move may be made."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from kartentisch.core import changes
from kartentisch.core.company import Company, Seat, SeatId
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import (
    BANKER,
    LEAVE,
    RENAME,
    SETTLE,
    Actor,
    Event,
    Move,
    Result,
    Settled,
)
from kartentisch.core.names import require_seatable
from kartentisch.core.refusal import Reason, Refusal, require_between

# Python refuses to write longer whole numbers as text, which the shuffle needs.
LARGEST_DEAL = 10**4000


class Kind(NamedTuple):
    """What everyone may know about one of a game's actions."""

    by_seat: bool = False  # a player may make it on their turn; otherwise only the banker
    has_amount: bool = False
    ends_turn: bool = True  # a tap made before it would mean something else after it
    by_lone_player: bool = False  # it concerns everyone, so only the one person at a table may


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
        if self.rules.rotates and len(self.seats) < 2:
            raise Refusal(Reason.TOO_FEW_TO_ROTATE)

    @property
    def terms(self) -> dict[str, int]:
        return {term.name: getattr(self, term.name) for term in self.TERMS}

    @classmethod
    def knows(cls, move: Move) -> bool:
        kind = cls.ACTIONS.get(move.action)
        return kind is not None and kind.has_amount == (move.amount is not None)

    @classmethod
    def bars(
        cls, actor: Actor, action: str, turn: SeatId | None, company: Company
    ) -> StrEnum | None:
        """Why this actor may not take this action on that seat's turn, whatever the cards."""
        if actor == BANKER:
            return None
        if cls.ACTIONS[action].by_lone_player:
            people = [seat.id for seat in company.present if not seat.bot]
            return None if people == [actor] else Reason.NOT_ALLOWED
        if actor is None or not cls.ACTIONS[action].by_seat:
            return Reason.NOT_ALLOWED
        if turn is None:
            return cls.BETWEEN_TURNS
        return None if actor == turn else Reason.NOT_YOUR_TURN

    def has_something_left(self, balance: int) -> bool:
        return True

    def able(self, company: Company) -> list[Seat]:
        return [s for s in company.present if self.has_something_left(company.balances[s.id])]

    def why_over(self, company: Company) -> Reason | None:
        """Why an evening cannot go on with this company."""
        able = self.able(company)
        if all(seat.bot for seat in able):
            return Reason.LAST_PERSON
        return Reason.TOO_FEW_TO_ROTATE if self.rules.rotates and len(able) < 2 else None

    def lined_up(
        self, company: Company, last_holder: SeatId | None
    ) -> tuple[Company, tuple[SeatId, ...]]:
        """For a new round: the company with its bank's holder, and who plays, in their order."""
        able = [seat.id for seat in self.able(company)]
        if self.rules.rotates:
            following = (seat for seat in able if last_holder is None or seat > last_holder)
            company = company._replace(holder=next(following, able[0]))
        return company, tuple(seat for seat in able if seat != company.holder)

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

    @property
    def holder(self) -> Seat | None:
        return None if self.company.holder is None else self.company.seats[self.company.holder]

    @property
    def bot_on_turn(self) -> str | None:
        """Its style."""
        return None if self.turn is None or self.settled else self.company.seats[self.turn].bot

    def bars(self, actor: Actor, action: str) -> StrEnum | None:
        return self.setup.bars(actor, action, self.turn, self.company)


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A game's secret state. Every move is forbidden until `_objection` has none."""

    setup: Setup
    deal: int
    company: Company
    round: int
    turn: SeatId | None
    last_holder: SeatId | None = None  # of the bank, in the round before this one
    settled: bool = False

    def refusal(self, move: Move) -> Refusal | None:
        """For one of the game's own moves; `apply` checks those of the company."""
        if self.settled:
            return Refusal(Reason.SETTLED)
        if not self.setup.knows(move):
            return Refusal(Reason.UNKNOWN_MOVE)
        barred = self.setup.bars(move.actor, move.action, self.turn, self.company)
        return Refusal(barred) if barred else self._objection(move)

    def allowed(self) -> frozenset[str]:
        """To the banker, whom nothing bars but the state of the game."""
        tried = () if self.settled else _one_of_each(type(self.setup))
        return frozenset([move.action for move in tried if not self._objection(move)])

    def apply(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if move.change:
            after, events = self._note(move)
        elif refusal := self.refusal(move):
            raise refusal
        elif move.action == SETTLE:
            return self._with(settled=True, turn=None), (Settled(),)
        else:
            after, events = self._make(move)
        if after.company.seats is not self.setup.seats:  # spares most evenings the search
            after, events = after._carry_out(events)
        if (holder := after.company.holder) is not None and holder != self.company.holder:
            events += (changes.BankPassed(holder),)
        return after, events

    @property
    def _is_between_rounds(self) -> bool:
        return self.refusal(Move(SETTLE, None, BANKER)) is None

    def _with(self, **fields: object) -> Self:
        """As `dataclasses.replace`, which would be most of the time that a replay takes."""
        after = object.__new__(type(self))
        object.__setattr__(after, "__dict__", self.__dict__ | fields)
        return after

    def _note(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        assert move.change
        if self.settled and move.action != RENAME:
            raise Refusal(Reason.SETTLED)
        setup, seat = self.setup, move.change.seat
        company = changes.noted(self.company, move, setup.MOST_PLAYERS, setup.BOT_STYLES)
        after = self._with(company=company)
        if move.action == RENAME:
            return after, (changes.Renamed(seat, self.company.seats[seat].name),)
        if not (move.change.later or self._is_between_rounds):
            raise Refusal(Reason.BETWEEN_ROUNDS_ONLY)
        if move.action == LEAVE and (reason := setup.why_over(company.regrouped())):
            raise Refusal(reason)
        return after, () if self._is_between_rounds else (changes.Noted(seat),)

    def _carry_out(self, events: tuple[Event, ...]) -> tuple[Self, tuple[Event, ...]]:
        changing = [seat for seat in self.company.seats if seat.changing]
        if not (changing and self._is_between_rounds):
            return self, events
        if self.setup.why_over(company := self.company.regrouped()):
            seats = tuple(seat._replace(changing=False) for seat in self.company.seats)
            lapsed = (changes.Lapsed(seat.id) for seat in changing)
            return self._with(company=self.company._replace(seats=seats)), (*events, *lapsed)
        told = (changes.Joined(s.id) if s.away else changes.Left(s.id) for s in changing)
        return self._regrouped(company), (*events, *told)

    def _with_holder_s(self, results: tuple[Result, ...]) -> tuple[Result, ...]:
        if (holder := self.company.holder) is None:
            return results
        won, staked = sum(r.won for r in results), sum(r.staked for r in results)
        return tuple(sorted([*results, Result(holder, self.round, staked=won, won=staked)]))

    def _seen(self) -> tuple[Any, Company, int, SeatId | None, bool, frozenset[str]]:
        """The fields that every view starts with."""
        return self.setup, self.company, self.round, self.turn, self.settled, self.allowed()

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def _objection(self, move: Move) -> Refusal | None: ...

    @abstractmethod
    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]: ...

    @abstractmethod
    def _regrouped(self, company: Company) -> Self:
        """Between rounds, once players have come or gone."""


@cache
def _one_of_each(setup: type[Setup]) -> list[Move]:
    kinds = setup.ACTIONS.items()
    return [Move(action, 1 if kind.has_amount else None, BANKER) for action, kind in kinds]
