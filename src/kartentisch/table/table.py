"""An evening in play: check, apply, store, then hand out."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from kartentisch.catalogue import GAMES
from kartentisch.core.changes import Renamed
from kartentisch.core.company import people_first
from kartentisch.core.moves import RENAME, SETTLE, Event, Move, Result, RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import Setup, State, View
from kartentisch.journal.copies import Document, EveningCopy, Wanted
from kartentisch.journal.course import Course, Line, Opening, Standing, line_for
from kartentisch.journal.errors import Cause
from kartentisch.protocols import Frame
from kartentisch.table.deals import fresh_deal
from kartentisch.table.saver import Saver

# Enough to recognise anything that a whole party could still be waiting to hear about.
_REQUESTS_REMEMBERED = 256


class _Proposal(NamedTuple):
    """Moves on their way to the disk, which nobody has seen yet."""

    state: State
    lines: list[Line]
    steps: list[Frame[View]]
    after: int  # the number of moves before them


class Table:
    """Holds the secret state. What leaves it are views and events, after they are stored."""

    def __init__(self, course: Course, saver: Saver | None) -> None:
        self.game = GAMES[course.opening.setup.game]
        self._opening, self._saver = course.opening, saver
        self._lines: list[Line] = []
        self._requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._proposal: _Proposal | None = None
        self.missed: list[Event] = []  # in another window, before those of `last`
        self.rounds = 0  # finished ones
        self.turns = 0  # ended ones: a tap made in one turn must not land in the next
        self._advance(course.state, course.lines, course.events)
        self._copy = EveningCopy(course, self._wanted(course.state))

    @classmethod
    def open(cls, setup: Setup, saver: Saver | None, deal: int | None = None) -> Self:
        """A new evening. With no saver it leaves no trace."""
        number = fresh_deal() if deal is None else deal
        opening = Opening(setup, number, deal is not None, time.time())
        table = cls(Course(opening, (), setup.begin(number)), saver)
        if saver:
            saver.store(table._copy)
        return table

    def again(self) -> Self:
        """The same cards for those who are at the table, once this deal is no secret."""
        if self.deal is None:
            raise Refusal(Reason.MOVED_ON)
        setup = replace(self.setup, seats=people_first(self.view.company.staying))
        return self.open(setup, self._saver, self.deal)

    @property
    def id(self) -> int | None:
        """Its number in the file, once it has one."""
        return self._copy.id

    @property
    def started(self) -> float:
        return self._opening.started

    @property
    def view(self) -> View:
        return self.last.view

    @property
    def setup(self) -> Setup:
        return self._opening.setup

    @property
    def numbered(self) -> bool:
        return self._opening.numbered

    @property
    def deal(self) -> int | None:
        """The deal number tells every card to come, so it is None until the settlement."""
        return self._opening.deal if self._state.settled else None

    @property
    def moves(self) -> Sequence[Move]:
        return [line.move for line in self._lines]

    @property
    def results(self) -> list[Result]:
        return [result for line in self._lines for result in line.results]

    @property
    def move_count(self) -> int:
        return len(self._lines)

    @property
    def is_empty(self) -> bool:
        """Whether no round has been begun."""
        return not self.rounds and (self.view.settled or SETTLE in self.view.allowed)

    @property
    def is_waiting(self) -> bool:
        """Whether something is on its way to the disk, and must not be shown yet."""
        return self._saver is not None and self._saver.is_awaited(self._copy)

    @property
    def is_stored(self) -> bool:
        return self._saver is None or not self._saver.holds(self._copy)

    @property
    def unsaved(self) -> Cause | None:
        """Why the file lacks something that has been shown."""
        return self._saver.why_behind(self._copy) if self._saver else None

    @property
    def allowed(self) -> frozenset[str]:
        """Like the view's, but counting on computer players who would move first."""
        bots, view = self.game.bots, self.view
        return view.allowed | {a for a in self.setup.ACTIONS if bots and bots.before(a, view)}

    @property
    def opening_moves(self) -> list[Move]:
        """Of a computer player who begins a round.

        They wait for a person's word; otherwise nobody could come, go or settle.
        """
        return self.game.bots.on_turn(self.view) if self.game.bots else []

    def refusal(self, move: Move) -> Refusal | None:
        return self._state.refusal(move)

    def check(self, move: Move) -> None:
        """Raise `Refusal` unless the move could be made."""
        self._state.apply(move)

    def has_served(self, request: str) -> bool:
        proposed = self._proposal.lines if self._proposal else ()
        return request in self._requests or any(line.request == request for line in proposed)

    def referred_to_by(self, json_object: str) -> Document:
        """For storing beside the evening: it keeps up with the evening's number."""
        return Document(json_object, self._copy)

    def watch_file(self, on: bool) -> None:
        if self._saver:
            (self._saver.watch if on else self._saver.release)(self._copy)

    def propose(self, move: Move, request: str | None = None) -> None:
        """Send a person's move, and the computer players' moves around it, to the disk."""
        assert self._proposal is None
        if self.catch_up():
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        state, made, steps = self._with_bots(move)
        lines = [line_for(m, step.events, request) for m, step in zip(made, steps, strict=True)]
        self._proposal = _Proposal(state, lines, steps, self.move_count)
        self._copy.wanted = self._wanted(state, lines)
        if self._saver:
            self._saver.store(self._copy)

    def conclude(self) -> list[Frame[View]]:
        """Once the table has stopped waiting: make the proposed moves, or raise `Refusal`."""
        assert not self.is_waiting
        proposal, self._proposal = self._proposal, None
        if proposal is None:
            return []
        self.catch_up()
        if proposal.after != self.move_count:
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        self._advance(proposal.state, proposal.lines, proposal.steps[-1].events)
        self._copy.wanted = self._wanted(self._state)
        return proposal.steps

    def catch_up(self) -> bool:
        """Take over what the saver has found played elsewhere; say whether there was anything."""
        found, known = self._copy.elsewhere, self.move_count
        if found is None or len(found.lines) <= known:
            return False
        if [line.move for line in found.lines[:known]] != self.moves:
            return False  # this table has moved on too, and gets a number of its own
        state, self.missed = self._state, []
        for line in found.lines[known:-1]:
            state, events = state.apply(line.move)
            self.missed += events
        self._advance(found.state, found.lines[known:], found.events)
        self._copy.wanted = self._wanted(self._state)
        return True

    def events(self) -> Iterator[Event]:
        """All that has happened so far."""
        return (event for _move, events, _state in self._history() for event in events)

    def moves_with_events(self) -> Iterator[tuple[Move, tuple[Event, ...]]]:
        return ((move, events) for move, events, _state in self._history())

    def replay(self) -> "Replay":
        """With the names as they have been corrected since."""
        steps = ((events, state) for _move, events, state in self._history())
        shown = (step for step in steps if not isinstance(step[0][0], Renamed))
        names = [seat.name for seat in self.view.company.seats]
        return Replay([((), self.setup.begin(self._opening.deal)), *shown], names)

    def _history(self) -> Iterator[tuple[Move, tuple[Event, ...], State]]:
        state = self.setup.begin(self._opening.deal)
        for move in self.moves:
            state, events = state.apply(move)
            yield move, events, state

    def _with_bots(self, wished: Move) -> tuple[State, list[Move], list[Frame[View]]]:
        state, view, bots = self._state, self.view, self.game.bots
        made: list[Move] = []
        steps: list[Frame[View]] = []

        def make(moves: list[Move]) -> None:
            nonlocal state, view
            while moves:
                for move in moves:
                    state, events = state.apply(move)
                    view = state.view()
                    made.append(move)
                    steps.append(Frame(view, events))
                waits = move.change or any(isinstance(event, RoundOver) for event in events)
                moves = bots.on_turn(view) if bots and not waits else []

        while bots and (first := bots.before(wished.action, view)):
            make(first)
        opening = self.opening_moves
        make(opening if [wished] == opening[:1] else [wished])
        return state, made, steps

    def _advance(self, state: State, lines: Sequence[Line], events: tuple[Event, ...]) -> None:
        actions = self.setup.ACTIONS
        for line in lines:
            self._lines.append(line)
            action = line.move.action
            self.turns += action != RENAME if line.move.change else actions[action].ends_turn
            self.rounds += bool(line.results)
            if line.request and line.request not in self._requests:
                self._requests.append(line.request)
        self._state = state
        self.last = Frame(state.view(), events)

    def _wanted(self, state: State, proposed: Sequence[Line] = ()) -> Wanted:
        moves = self.move_count + len(proposed)
        rounds = self.rounds + sum(bool(line.results) for line in proposed)
        return Wanted(self._lines, self.move_count, proposed, Standing.of(state, moves, rounds))


class Replay:
    """A frame for every move of an evening, from the empty table on."""

    def __init__(self, history: list[tuple[tuple[Event, ...], State]], names: list[str]) -> None:
        self._history, self._names = history, names

    def __len__(self) -> int:
        return len(self._history)

    def __getitem__(self, index: int) -> Frame[View]:
        events, state = self._history[index]
        seats = tuple(seat._replace(name=self._names[seat.id]) for seat in state.company.seats)
        view = replace(state, company=state.company._replace(seats=seats)).view()
        return Frame(view, events, news=events)

    def __iter__(self) -> Iterator[Frame[View]]:
        return map(self.__getitem__, range(len(self)))

    def mistakes(self) -> list[int]:
        """The steps whose choice was not the best."""
        view = self[-1].view
        game = GAMES[view.setup.game]
        steps = enumerate(self._history)
        return [step for step, (events, _state) in steps if game.lessons(Frame(view, news=events))]

    def round_starts(self) -> list[int]:
        rounds = [state.round for _events, state in self._history]
        return [0, *(i for i in range(1, len(rounds)) if rounds[i] != rounds[i - 1])]
