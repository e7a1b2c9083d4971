"""What an evening consists of, and playing a stored one again to check it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple, Self

from kartentisch.core.company import Seat
from kartentisch.core.moves import Event, Move, Result, RoundOver
from kartentisch.core.refusal import Refusal
from kartentisch.core.rules import Setup, State
from kartentisch.journal import seals, setups
from kartentisch.journal.database import Connection
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening

_LARGEST_ID = 2**63 - 1


class Opening(NamedTuple):
    """With its moves, this is the whole evening."""

    setup: Setup
    deal: int
    numbered: bool
    started: float


class Line(NamedTuple):
    """A move, the browser request that asked for it, and the results if it ended a round."""

    move: Move
    request: str | None = None
    results: tuple[Result, ...] = ()


class Standing(NamedTuple):
    """Kept beside the moves so that lists need not replay them."""

    moves: int
    rounds: int
    settled: bool
    balances: tuple[int, ...]
    seats: tuple[Seat, ...] | None  # None: as in the set-up

    @classmethod
    def of(cls, state: State, moves: int, rounds: int) -> Self:
        seats, balances, _holder = state.company
        changed = None if seats == state.setup.seats else seats
        return cls(moves, rounds, state.settled, balances, changed)


class Row(NamedTuple):
    """A row of `evenings`. Damage can put any value anywhere."""

    id: int
    game: Any
    setup: Any
    deal: Any
    numbered: Any
    started: Any
    played: Any
    moves: Any
    rounds: Any
    settled: Any
    balances: Any
    seats: Any

    def opening(self) -> Opening:
        setup = setups.decode(self.game, self.setup)
        return Opening(setup, int(self.deal), bool(self.numbered), self.started)

    def standing(self) -> Standing:
        balances = tuple(json.loads(self.balances))
        seats = None if self.seats is None else setups.decode_seats(self.seats)
        return Standing(self.moves, self.rounds, self.settled == 1, balances, seats)


COLUMNS = ", ".join(Row._fields)


class Place(NamedTuple):
    """Where an evening was last seen, and how it looked there."""

    row: Row
    moves: int
    file: object  # its identity


class Stored(NamedTuple):
    place: Place
    moves: list[Any]
    results: list[Any]
    moves_are_sealed: bool


class Course(NamedTuple):
    """An evening as far as it has been played. It holds the secret state."""

    opening: Opening
    lines: Sequence[Line]
    state: State
    events: tuple[Event, ...] = ()  # of the last move
    place: Place | None = None

    @property
    def standing(self) -> Standing:
        rounds = sum(bool(line.results) for line in self.lines)
        return Standing.of(self.state, len(self.lines), rounds)


def line_for(move: Move, events: Iterable[Event], request: str | None) -> Line:
    results = next((event.results for event in events if isinstance(event, RoundOver)), ())
    bare = _bare(move)
    return Line(bare.move, request, results) if request or results else bare


@lru_cache(maxsize=256)  # so that equal moves share memory
def _bare(move: Move) -> Line:
    return Line(Move.parse(str(move)))


def results_of(lines: Iterable[Line]) -> list[Result]:
    return sorted(result for line in lines for result in line.results)


def row_of(connection: Connection, evening: int) -> Row | None:
    query = f"SELECT {COLUMNS} FROM evenings WHERE id = ?"
    found = 0 < evening <= _LARGEST_ID and connection.execute(query, (evening,)).fetchone()
    return Row(*found) if found else None


def fetch(connection: Connection, evening: int) -> Stored:
    if (row := row_of(connection, evening)) is None:
        raise NoSuchEvening(evening)
    moves, results = (
        connection.execute(query, (evening,)).fetchall()
        for query in (
            "SELECT number, move, request FROM moves WHERE evening = ? ORDER BY number",
            "SELECT seat, round, staked, won FROM results WHERE evening = ? ORDER BY seat, round",
        )
    )
    place = Place(row, len(moves), connection.identity)
    return Stored(place, moves, results, seals.vouch_for_moves(connection, evening))


def replayed(stored: Stored) -> Course:
    """May raise `DamagedEvening`. Wrong balances or results alone are no damage."""
    row = stored.place.row
    with reporting_damage(row.id):
        opening = row.opening()
        state, lines = opening.setup.begin(opening.deal), list[Line]()
        events: tuple[Event, ...] = ()
        for number, text, request in stored.moves:
            if number != len(lines) + 1:
                raise DamagedEvening(row.id)
            state, events = state.apply(move := Move.parse(text))
            is_sound = isinstance(request, str) and request.isprintable()
            lines.append(line_for(move, events, request if is_sound else None))
    course = Course(opening, lines, state, events, stored.place)
    if not _has_witness(course, stored):
        raise DamagedEvening(row.id)
    return course


def _has_witness(course: Course, stored: Stored) -> bool:
    """A changed move may still be legal, so something else in the file has to agree with them."""
    row = stored.place.row
    with suppress(ValueError, TypeError):
        if row.standing() == course.standing:
            return True
    if stored.moves_are_sealed:
        return True
    # Results say nothing about a round that is not over.
    ends = course.state.settled or any(line.results for line in course.lines[-1:])
    return ends and row.moves == len(course.lines) and stored.results == results_of(course.lines)


@contextmanager
def reporting_damage(evening: int) -> Iterator[None]:
    """Whatever stored values provoke inside the block means that this evening is damaged."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError, Refusal) as e:
        raise DamagedEvening(evening) from e
