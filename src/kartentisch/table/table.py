"""An evening in play: check, apply, store, then hand out."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Self

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import Event, Move, RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import Setup, State, View
from kartentisch.journal.errors import (
    DamagedEvening,
    NoSuchEvening,
    NotWritten,
    Overtaken,
    StorageError,
)
from kartentisch.journal.evenings import Journal, Line, Opening, Standing, reporting_damage
from kartentisch.protocols import Frame
from kartentisch.table.deals import fresh_deal

# Enough to recognise anything that a whole party could still be waiting to hear about.
_REQUESTS_REMEMBERED = 256


class Table:
    """Holds the secret state. What leaves it are views and events, after they are stored."""

    def __init__(self, opening: Opening, journal: Journal | None) -> None:
        self.game = GAMES[opening.setup.game]
        self._opening = opening
        self._journal = journal
        self._state = opening.setup.begin(opening.deal)
        self._moves: list[Move] = []
        self._unsaved: list[Line] = []
        self._requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._failing = False
        self.id: int | None = None
        self.rounds = 0  # finished ones
        self.turns = 0  # ended ones: a tap made in one turn must not land in the next
        self.last = Frame(self._state.view())

    @classmethod
    def open(cls, setup: Setup, journal: Journal | None, deal: int | None = None) -> Self:
        """A new evening. With no journal it leaves no trace."""
        table = cls(
            Opening(setup, fresh_deal() if deal is None else deal, deal is not None), journal
        )
        table.save()
        return table

    @classmethod
    def resume(cls, journal: Journal, evening: int) -> Self:
        opening = journal.opening(evening)
        with reporting_damage(evening):
            table = cls(opening, journal)
        table.id = evening
        table._follow_journal(journal, evening)
        return table

    def again(self, *, same_cards: bool) -> Self:
        """A new evening for the same company, once this one's deal is no secret."""
        if self.deal is None:
            raise Refusal(Reason.MOVED_ON)
        return self.open(self.setup, self._journal, self.deal if same_cards else None)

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
        return self._moves

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def is_behind_with_saving(self) -> bool:
        return self._failing

    @property
    def allowed(self) -> frozenset[str]:
        """Like the view's, but counting on computer players who would move first."""
        bots, view = self.game.bots, self.view
        return view.allowed | {a for a in self.setup.ACTIONS if bots and bots.before(a, view)}

    def refusal(self, move: Move) -> Refusal | None:
        return self._state.refusal(move)

    def has_served(self, request: str) -> bool:
        return request in self._requests

    def play(self, move: Move, request: str | None = None) -> list[Frame[View]]:
        """Make a person's move, and the computer players' moves around it, as one commit."""
        if self.catch_up():
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        state, made, steps = self._with_bots(move)
        lines = [_line(move, step.events, request) for move, step in zip(made, steps, strict=True)]
        try:
            self._store(lines, state)
        except Overtaken:
            self.catch_up()
            raise Refusal(Reason.PLAYED_ELSEWHERE) from None
        self._advance(state, lines, steps[-1].events)
        return steps

    def save(self) -> None:
        """Try to store what could not be stored so far."""
        if self.id is None or self._failing:
            self._store([], self._state)

    def catch_up(self) -> bool:
        """Take over what another process has played, and say whether there was anything."""
        known = self.move_count
        if self._journal and self.id is not None and not self._failing:
            # A file that has gone bad shows up as "not being saved" with the next move.
            with suppress(StorageError):
                self._follow_journal(self._journal, self.id)
        return self.move_count != known

    def events(self) -> Iterator[Event]:
        """All that has happened so far."""
        return (event for _move, events, _state in self._history() for event in events)

    def replay(self) -> "Replay":
        first = self.setup.begin(self._opening.deal)
        return Replay([((), first), *((events, state) for _, events, state in self._history())])

    def _history(self) -> Iterator[tuple[Move, tuple[Event, ...], State]]:
        state = self.setup.begin(self._opening.deal)
        for move in self._moves:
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
                moves = bots.on_turn(view) if bots else []

        while bots and (first := bots.before(wished.action, view)):
            make(first)
        make([wished])
        return state, made, steps

    def _advance(self, state: State, lines: list[Line], events: tuple[Event, ...]) -> None:
        for line in lines:
            self._moves.append(Move.parse(str(line.move)))  # cached, so equal moves share memory
            self.turns += self.setup.ACTIONS[line.move.action].ends_turn
            self.rounds += bool(line.results)
            if line.request and line.request not in self._requests:
                self._requests.append(line.request)
        self._state = state
        self.last = Frame(state.view(), events)

    def _standing(self, lines: list[Line], state: State) -> Standing:
        rounds = self.rounds + sum(bool(line.results) for line in lines)
        return Standing(self.move_count + len(lines), rounds, state.settled, state.company.balances)

    def _follow_journal(self, journal: Journal, evening: int) -> None:
        standing = journal.entry(evening).standing
        state, lines = self._state, []
        events: tuple[Event, ...] = ()
        if standing.moves > self.move_count:
            with reporting_damage(evening):
                for move, request, _ in journal.lines(evening, self.move_count, standing.moves):
                    state, events = state.apply(move)
                    lines.append(_line(move, events, request))
        if standing != self._standing(lines, state):
            raise DamagedEvening(evening)
        if lines:
            self._advance(state, lines, events)

    def _store(self, lines: list[Line], state: State) -> None:
        if self._journal is None:
            return
        standing = self._standing(lines, state)
        try:
            if not self._appended(self._journal, [*self._unsaved, *lines], standing):
                earlier = (_line(move, events) for move, events, _ in self._history())
                self.id = self._journal.create(self._opening, [*earlier, *lines], standing)
        except NotWritten:
            self._unsaved += lines
            self._failing = True
        else:
            self._unsaved = []
            self._failing = False

    def _appended(self, journal: Journal, lines: list[Line], standing: Standing) -> bool:
        """False if the evening needs a place of its own in the file."""
        if self.id is None:
            return False
        try:
            journal.append(self.id, self._opening.deal, lines, standing)
        except NoSuchEvening:
            return False
        except Overtaken:
            # Moves that have been shown cannot be taken back, so both versions are kept.
            if not self._failing and self._stored_version_opens(journal, self.id):
                raise
            return False
        return True

    def _stored_version_opens(self, journal: Journal, evening: int) -> bool:
        try:
            return self.resume(journal, evening).move_count > self.move_count
        except StorageError:
            return False


class Replay:
    """A frame for every move of an evening, from the empty table on."""

    def __init__(self, history: list[tuple[tuple[Event, ...], State]]) -> None:
        self._history = history

    def __len__(self) -> int:
        return len(self._history)

    def __getitem__(self, index: int) -> Frame[View]:
        events, state = self._history[index]
        return Frame(state.view(), events, news=events)

    def __iter__(self) -> Iterator[Frame[View]]:
        return map(self.__getitem__, range(len(self)))

    def round_starts(self) -> list[int]:
        rounds = [state.round for _events, state in self._history]
        return [0, *(i for i in range(1, len(rounds)) if rounds[i] != rounds[i - 1])]


def _line(move: Move, events: Iterable[Event], request: str | None = None) -> Line:
    results = next((event.results for event in events if isinstance(event, RoundOver)), ())
    return Line(move, request, results)
