"""What a game's rules consist of, and the one check of whether a move may be made."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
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
    Change,
    Event,
    Move,
    Result,
    RoundOver,
    Settled,
    Won,
)
from kartentisch.core.names import require_seatable
from kartentisch.core.refusal import IllegalMove, Reason, Refusal, require_between

# Python refuses to write longer whole numbers as text, which the shuffle needs.
LARGEST_DEAL = 10**4000
MOST_ROUNDS = 999


class ActionTraits(NamedTuple):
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
    ACTIONS: ClassVar[Mapping[str, ActionTraits]]
    MOST_PLAYERS: ClassVar[int]
    TERMS: ClassVar[tuple[Term, ...]] = ()
    BOT_STYLES: ClassVar[Collection[str]] = ()
    BETWEEN_TURNS: ClassVar[StrEnum] = Reason.NOT_YOUR_TURN  # told while it is nobody's turn

    seats: tuple[Seat, ...]
    rules: HouseRules
    rounds: int | None = field(default=None, kw_only=True)  # of a match
    day: str | None = field(default=None, kw_only=True)  # of a puzzle or an old deal of the day
    # So many moves were stored in format 2, and are replayed as they were played: those who waited
    # to come or go did not count yet, a withdrawn newcomer kept a seat, and wishes lapsed together.
    old_moves: int = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        require_between(Reason.PLAYERS, len(self.seats), 1, self.MOST_PLAYERS)
        if self.seats[0].bot or not {seat.bot for seat in self.seats} <= {None, *self.BOT_STYLES}:
            raise Refusal(Reason.PLAYERS, low=1, high=self.MOST_PLAYERS)
        for term in self.TERMS:
            require_between(term.reason, getattr(self, term.name), 1, term.highest)
        if self.rounds is not None:
            require_between(Reason.ROUNDS, self.rounds, 1, MOST_ROUNDS)
        require_seatable([seat.name for seat in self.seats])
        if self.rules.rotates and len(self.seats) < 2:
            raise Refusal(Reason.TOO_FEW_TO_ROTATE)

    @property
    def terms(self) -> dict[str, int]:
        return {term.name: getattr(self, term.name) for term in self.TERMS}

    @classmethod
    def knows(cls, move: Move) -> bool:
        traits = cls.ACTIONS.get(move.action)
        return traits is not None and traits.has_amount == (move.amount is not None)

    @classmethod
    def bars(
        cls, actor: Actor, action: str, turn: SeatId | None, company: Company
    ) -> StrEnum | None:
        """Why this actor may not take this action on that seat's turn, whatever the cards."""
        if actor == BANKER:
            return None
        if cls.ACTIONS[action].by_lone_player:
            is_alone = actor is not None and actor == company.lone_person
            return None if is_alone else Reason.NOT_ALLOWED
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

    def is_played_out(self, rounds: int, company: Company) -> bool:
        """Whether a match has got to its end after so many rounds, rather than been given up."""
        return rounds == self.rounds or self.why_over(company) is not None

    def next_table(self, company: Company) -> set[SeatId] | None:
        """Who is there once wishes are granted, as far as the evening can then go on; or None."""
        present = {seat.id for seat in company.seats if seat.takes_part}
        going = [seat for seat in company.present if seat.changing]
        coming = [seat for seat in company.staying if seat.changing]
        for seat in (*going, *reversed(coming)):
            should_be_away = seat in going or len(present) > self.MOST_PLAYERS
            if should_be_away and not self.why_over(company.with_present(present - {seat.id})):
                present.remove(seat.id)
        is_over = len(present) > self.MOST_PLAYERS or self.why_over(company.with_present(present))
        return None if is_over else present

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
        first = self._first_state(deal, Company(self.seats, (0,) * len(self.seats)))
        return first._with(old_moves=self.old_moves)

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
    you: SeatId | None = field(default=None, kw_only=True)  # whom one screen addresses

    @property
    def balances(self) -> tuple[int, ...]:
        return self.company.balances

    @property
    def bank(self) -> int:
        return self.company.bank

    @property
    def round_shown(self) -> int:
        """In a heading, where it belongs with the bank's holder."""
        return max(1, self.round)

    @property
    def is_between_rounds(self) -> bool:
        return SETTLE in self.allowed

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
    old_moves: int = 0  # of the set-up's, those still to come

    def refusal(self, move: Move) -> Refusal | None:
        """The one legality check."""
        if self.settled and not (move.change and move.action == RENAME):
            return Refusal(Reason.SETTLED)
        if move.change:
            return self._objection_to_change(move, move.change)
        if not self.setup.knows(move):
            return Refusal(Reason.UNKNOWN_MOVE)
        barred = self.setup.bars(move.actor, move.action, self.turn, self.company)
        return Refusal(barred) if barred else self._objection(move)

    def allowed(self) -> frozenset[str]:
        """To the banker, whom nothing bars but the state of the game."""
        tried = () if self.settled else _one_of_each(type(self.setup))
        return frozenset([move.action for move in tried if not self._objection(move)])

    def apply(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if refusal := self.refusal(move):
            raise refusal
        if move.change:
            after, events = self._note(move.action, move.change)
        elif move.action == SETTLE:
            after, events = self._with(settled=True, turn=None), (Settled(),)
        else:
            after, events = self._make(move)
        if after.company.seats is not self.setup.seats:  # spares most evenings the search
            after, events = after._carry_out(events)
        if (holder := after.company.holder) is not None and holder != self.company.holder:
            events += (changes.BankPassed(after.company.seats[holder]),)
        return after._with(old_moves=self.old_moves - 1) if self.old_moves else after, events

    def play(self, moves: Iterable[Move]) -> Iterator[tuple[Move, tuple[Event, ...], Self]]:
        """Each move with its events and the state after it. May raise `IllegalMove`."""
        state = self
        for number, move in enumerate(moves, 1):
            try:
                state, events = state.apply(move)
            except Refusal as refusal:
                raise IllegalMove(number) from refusal
            yield move, events, state

    @property
    def _is_between_rounds(self) -> bool:
        return self.refusal(Move(SETTLE, None, BANKER)) is None

    def _with(self, **fields: object) -> Self:
        """As `dataclasses.replace`, which would be most of the time that a replay takes."""
        after = object.__new__(type(self))
        object.__setattr__(after, "__dict__", self.__dict__ | fields)
        return after

    def _objection_to_change(self, move: Move, change: Change) -> Refusal | None:
        setup = self.setup
        try:
            company = changes.checked(self.company, move, setup.MOST_PLAYERS, setup.BOT_STYLES)
        except Refusal as refusal:
            return refusal
        if not (move.action == RENAME or change.later or self._is_between_rounds):
            return Refusal(Reason.BETWEEN_ROUNDS_ONLY)
        reason = setup.why_over(company.regrouped()) if move.action == LEAVE else None
        # A newcomer is free to withdraw, even if somebody else must then stay.
        if reason and not (self.company.seats[change.seat].away and setup.next_table(company)):
            return Refusal(reason)
        return None

    def _note(self, action: str, change: Change) -> tuple[Self, tuple[Event, ...]]:
        company, seat = changes.noted(self.company, action, change)
        if self.old_moves:
            company = company.with_seat(seat := seat._replace(is_new=False))
        after = self._with(company=company)
        if action == RENAME:
            return after, (changes.Renamed(seat, self.company.seats[seat.id].name),)
        if self._is_between_rounds:
            return after, ()
        after, events = after._past_those_who_go()
        return after, (changes.Noted(seat), *events)

    def _carry_out(self, events: tuple[Event, ...]) -> tuple[Self, tuple[Event, ...]]:
        if not (any(seat.changing for seat in self.company.seats) and self._is_between_rounds):
            return self, events
        company, told = self._wishes_granted()
        is_as_before = all(isinstance(event, changes.Lapsed) for event in told)
        after = self._with(company=company) if is_as_before else self._regrouped(company)
        return after, (*events, *told)

    def _next_table(self) -> set[SeatId] | None:
        company, why_over = self.company, self.setup.why_over
        if not self.old_moves:
            return self.setup.next_table(company)
        seats = company.present if why_over(company.regrouped()) else company.staying
        return None if why_over(company) else {seat.id for seat in seats}

    def _wishes_granted(self) -> tuple[Company, list[Event]]:
        """At the end of a round after which the evening can go on."""
        if not (wishes := [seat for seat in self.company.seats if seat.changing]):
            return self.company, []
        present = self._next_table() or set()
        company = self.company.with_present(present)
        lapsed = [seat for seat in wishes if (seat.id in present) != seat.stays]
        granted = (company.named(seat.name) for seat in wishes if seat not in lapsed)
        told = (changes.Left(seat) if seat.away else changes.Joined(seat) for seat in granted)
        return company, [*told, *map(changes.Lapsed, lapsed)]

    def _settled_by_force(self, results: tuple[Result, ...]) -> tuple[Self, list[Event]]:
        """With the end of this round. All wishes lapse."""
        company, events = self.company, [*self._round_over(results), Settled(forced=True)]
        if not self.old_moves:
            events += (changes.Lapsed(seat) for seat in company.staying if seat.changing)
            company = company.with_present([seat.id for seat in company.present])
        return self._with(settled=True, company=company), events

    def _round_over(self, results: tuple[Result, ...]) -> list[Event]:
        """The bank's holder staked what the others won, and won what they staked."""
        if (holder := self.company.holder) is None:
            return [RoundOver(results)]
        won, staked = sum(r.won for r in results), sum(r.staked for r in results)
        own = Result(holder, self.round, staked=won, won=staked)
        gain = [Won(own.net, holder, self.round)] if own.net > 0 else []
        return [*gain, RoundOver(tuple(sorted([*results, own])))]

    def _past_those_who_go(self) -> tuple[Self, list[Event]]:
        """Within a round, once a wish has been noted."""
        return self, []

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
    actions = setup.ACTIONS.items()
    return [Move(action, 1 if traits.has_amount else None, BANKER) for action, traits in actions]
