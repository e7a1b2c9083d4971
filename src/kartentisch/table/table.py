"""An evening in play."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from kartentisch.games import Event, Setup, State, View, begin
from kartentisch.games.moves import Action, Move, RoundOver
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.journal.errors import (
    DamagedEvening,
    NoSuchEvening,
    NotWritten,
    Overtaken,
    StorageError,
)
from kartentisch.journal.evenings import Journal, Line, Opening, Standing, reporting_damage
from kartentisch.table import bots
from kartentisch.table.deals import fresh_deal

# Enough to recognise anything that a whole party could still be waiting to hear about.
_REQUESTS_REMEMBERED = 256


class Step(NamedTuple):
    """A move, what it brought about, and the table afterwards."""

    move: Move | None  # None: the table before the first move
    events: tuple[Event, ...]
    view: View


class Table:
    """Holds the secret state. What leaves it are views and events, after they are stored."""

    def __init__(self, opening: Opening, journal: Journal | None) -> None:
        self._opening = opening
        self._journal = journal
        self._state = begin(opening.setup, opening.deal)
        self._moves: list[Move] = []
        self._unsaved: list[Line] = []
        self._requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._failing = False
        self.id: int | None = None
        self.rounds = 0  # finished ones
        # Counts every move but purchases: a tap made in one turn must not land in the next.
        self.turn = 0
        self.last = Step(None, (), self._state.view())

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

    def with_same_cards(self) -> Self:
        """A new evening for the same company with this one's deal, once that is no secret."""
        if self.deal is None:
            raise Refusal(Reason.FINISH_ROUND)
        return self.open(self.setup, self._journal, self.deal)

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

    def has_served(self, request: str) -> bool:
        return request in self._requests

    def can_draw(self) -> bool:
        """Like the view's `allowed`, but counting on computer players who have yet to buy."""
        return Action.DRAW in self.view.allowed or bots.still_to_buy(self.view)

    def play(self, move: Move, request: str | None = None) -> list[Step]:
        """Make a person's move, and the computer players' moves around it, as one commit."""
        if self.catch_up():
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        state, steps = self._with_bots(move)
        lines = [_line(step.move, step.events, request) for step in steps if step.move]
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

    def history(self) -> Iterator[tuple[Move | None, tuple[Event, ...], State]]:
        """The evening so far, played again. States are for this layer alone."""
        state = begin(self.setup, self._opening.deal)
        yield None, (), state
        for move in list(self._moves):
            state, events = state.apply(move)
            yield move, events, state

    def _with_bots(self, move: Move) -> tuple[State, list[Step]]:
        state, view = self._state, self.view
        steps: list[Step] = []

        def make(move: Move) -> None:
            nonlocal state, view
            state, events = state.apply(move)
            view = state.view()
            steps.append(Step(move, events, view))

        def let_bots_buy() -> None:
            while bot_moves := bots.moves_on_turn(view):
                for bot_move in bot_moves:
                    make(bot_move)

        while move.action is Action.DRAW and bots.still_to_buy(view):
            make(Move(Action.PASS))
            let_bots_buy()
        make(move)
        let_bots_buy()
        return state, steps

    def _advance(self, state: State, lines: list[Line], events: tuple[Event, ...]) -> None:
        for line in lines:
            self._moves.append(Move.parse(str(line.move)))  # cached, so equal moves share memory
            self.turn += line.move.action is not Action.BUY
            self.rounds += bool(line.results)
            if line.request and line.request not in self._requests:
                self._requests.append(line.request)
        self._state = state
        self.last = Step(lines[-1].move, events, state.view())

    def _standing(self, lines: list[Line], state: State) -> Standing:
        rounds = self.rounds + sum(bool(line.results) for line in lines)
        return Standing(self.move_count + len(lines), rounds, state.settled, state.balances)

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
                earlier = (_line(move, events) for move, events, _ in self.history() if move)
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


def _line(move: Move, events: Iterable[Event], request: str | None = None) -> Line:
    results = next((event.results for event in events if isinstance(event, RoundOver)), ())
    return Line(move, request, results)
