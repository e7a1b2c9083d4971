"""An evening as far as it has been played. A move gives a new one, so any thread may read it."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from kartentisch.catalogue import stored_as
from kartentisch.core import changes
from kartentisch.core.company import Company, Seat, people_first
from kartentisch.core.moves import RENAME, Event, Move, Result, RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import Setup, State, View
from kartentisch.deals import fresh_deal
from kartentisch.protocols import Frame, Game

Step = tuple[Move, tuple[Event, ...], State]


class LoggedMove(NamedTuple):
    move: Move
    request: str | None = None  # the id of the browser's tap that asked for it
    # Once it has been made: what happened, and who was at the table afterwards.
    events: tuple[Event, ...] = ()
    company: Company | None = None

    @property
    def results(self) -> tuple[Result, ...]:
        """If it ended a round."""
        return next((event.results for event in self.events if isinstance(event, RoundOver)), ())


@dataclass(frozen=True, eq=False)
class Playthrough:
    """Its deal number and its state tell the cards to come, and are private to the store."""

    setup: Setup
    numbered: bool
    started: float
    _state: State
    log: tuple[LoggedMove, ...] = ()
    rounds: int = 0  # finished ones
    turns: int = 0  # ended ones: a tap made in one turn must not land in the next

    @classmethod
    def begun(cls, setup: Setup, deal: int | None = None) -> Self:
        state = setup.begin(fresh_deal() if deal is None else deal)
        return cls(setup, deal is not None, time.time(), state)

    def again(self) -> Self:
        """The same cards for those who are at the table, once this deal is no secret."""
        if self.deal is None:
            raise Refusal(Reason.MOVED_ON)
        seats = people_first(self.view.company.staying)
        setup = replace(self.setup, seats=seats, day=None, old_moves=0)
        return self.begun(setup, self.deal)

    @property
    def game(self) -> Game[Any]:
        return stored_as(self.setup.game)

    @cached_property
    def view(self) -> View:
        return self._state.view()

    @property
    def company(self) -> Company:
        return self._state.company

    @property
    def deal(self) -> int | None:
        """None until the settlement."""
        return self._state.deal if self._state.settled else None

    @property
    def moves(self) -> list[Move]:
        return [each.move for each in self.log]

    @property
    def events(self) -> list[Event]:
        return [event for each in self.log for event in each.events]

    @property
    def last_events(self) -> tuple[Event, ...]:
        """Of the last move that was not a corrected name."""
        return next((each.events for each in reversed(self.log) if each.move.action != RENAME), ())

    @property
    def play_count(self) -> int:
        """Of its moves other than corrected names."""
        return sum(each.move.action != RENAME for each in self.log)

    @property
    def results(self) -> list[Result]:
        return [result for each in self.log for result in each.results]

    @property
    def is_empty(self) -> bool:
        """Whether no round has been begun."""
        is_at_rest = self.view.settled or self.view.is_between_rounds
        return not self.rounds and (is_at_rest or not self.play_count)

    @property
    def allowed(self) -> frozenset[str]:
        """Like the view's, but counting on computer players who would move first."""
        bots, view = self.game.bots, self.view
        return view.allowed | {a for a in self.setup.ACTIONS if bots and bots.before(a, view)}

    @property
    def bot_moves(self) -> list[Move]:
        """At a round's start they wait for a person, or nobody could come, go or settle."""
        return self.game.bots.on_turn(self.view) if self.game.bots else []

    def refusal(self, move: Move) -> Refusal | None:
        return self._state.refusal(move)

    def goes_at_once(self, seat: Seat) -> bool:
        """If it wished to go now: between rounds, or since nobody else is left to play."""
        if seat.id != self.view.turn or self.refusal(move := changes.leaving(seat, later=True)):
            return self.view.is_between_rounds
        return seat.id not in [each.id for each in self._state.apply(move)[0].company.present]

    def history(self) -> list[tuple[Move, tuple[Event, ...], Company]]:
        """Each move so far, with its events and the company after it."""
        return [(each.move, each.events, each.company or self.company) for each in self.log]

    def after(self, *wished: Move, request: str | None = None) -> tuple[Self, list[Frame[View]]]:
        """With people's moves and the computer players' around them, and a picture of each."""
        state, view, bots = self._state, self.view, self.game.bots
        steps: list[Step] = []
        pictures: list[Frame[View]] = []

        def make(moves: list[Move]) -> None:
            nonlocal state, view
            while moves:
                for move in moves:
                    state, events = state.apply(move)
                    steps.append((move, events, state))
                    pictures.append(Frame(view := state.view(), events))
                is_over = any(isinstance(event, RoundOver) for event in events)
                waits = is_over or (move.change and view.is_between_rounds)
                moves = bots.on_turn(view) if bots and not waits else []

        opening = self.bot_moves
        for move in wished:
            while bots and (first := bots.before(move.action, view)):
                make(first)
            make(opening if [move] == opening[:1] else [move])
        return self._with(steps, [request] * len(steps)), pictures

    def followed_by(self, more: Sequence[LoggedMove]) -> Self:
        """With just these moves. May raise `IllegalMove`."""
        steps = self._state.play(each.move for each in more)
        return self._with(steps, [each.request for each in more])

    def _with(self, steps: Iterable[Step], requests: list[str | None]) -> Self:
        state, rounds, turns, log = self._state, self.rounds, self.turns, []
        for (move, events, state), request in zip(steps, requests, strict=True):
            log.append(made := LoggedMove(_as_stored(move), request, events, state.company))
            rounds += bool(made.results)
            turns += not move.change and self.setup.ACTIONS[move.action].ends_turn
        so_far = state, (*self.log, *log), rounds, turns
        return type(self)(self.setup, self.numbered, self.started, *so_far)


@lru_cache(maxsize=256)  # so that equal moves share memory
def _as_stored(move: Move) -> Move:
    return Move.parse(str(move))
