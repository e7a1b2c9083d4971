"""Stored evenings: listing, checking, loading, deleting."""

import json
import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Company
from kartentisch.core.moves import Move
from kartentisch.core.names import comparable
from kartentisch.core.rules import Setup
from kartentisch.journal import copies, grades, order, seals, setups
from kartentisch.journal.course import (
    COLUMNS,
    Course,
    Row,
    Standing,
    Stored,
    fetch,
    replayed,
    reporting_damage,
    results_of,
    row_of,
)
from kartentisch.journal.database import LOCK_WAIT_SECONDS, Connection, Database
from kartentisch.journal.errors import BadFile, DamagedEvening, Flaw, NoSuchEvening, NotWritten

_CHECKED = f"{seals.SEAL}, {seals.MOVES}, {seals.STANDING}"
# Earlier releases wrote no seals. Each list replays and seals so many moves, and adds up the rest.
_UNSEALED_MOVES_REPLAYED = 2000
_EVENINGS_AT_A_TIME = 100


@dataclass(frozen=True)
class Entry:
    """An evening as a list shows it. It holds no deal number."""

    id: int
    setup: Setup
    numbered: bool
    started: datetime
    played: datetime
    standing: Standing

    @property
    def company(self) -> Company:
        return Company(self.standing.seats or self.setup.seats, self.standing.balances)


class Totals(NamedTuple):
    """One seat's finished rounds in one evening."""

    staked: int
    won: int
    nets: list[int]


class Selection(NamedTuple):
    game: str | None = None
    unfinished: bool = False
    most: int = -1
    without: Collection[int] = ()


EVERY = Selection()
Listed = Entry | DamagedEvening
Totalled = tuple[Listed, dict[int, Totals]]  # by seat


class Journal:
    """Lists have the evening played last first. One whose seal does not fit is replayed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._to_mend: dict[int, Course] = {}
        self._totalled: dict[tuple[Any, ...], Totalled] = {}  # by row
        self._graded: dict[str, str] = {}  # documents yet to be stored

    def load(self, evening: int) -> Course:
        with self.database.reading() as connection:
            stored = fetch(connection, evening)
        course = replayed(stored)
        _entry(stored.place.row, course.standing)  # its dates must be sound too
        return course

    def entry(self, evening: int) -> Entry:
        return entry_of(self.load(evening))

    def entries(
        self, which: Selection = EVERY, patience: float = LOCK_WAIT_SECONDS
    ) -> list[Listed]:
        with self.database.reading(patience) as connection:
            chosen = _chosen(connection, which)
            found = _select(connection, chosen, _Budget())
        return [self._checked(each)[0] for each in found]

    def search(self, game: str | None, name: str, places: slice) -> tuple[list[Listed], int]:
        """Some of the evenings in which a name has this part, and how many there are in all."""
        with self.database.reading() as connection:
            query = "SELECT id, setup, seats FROM evenings WHERE game = coalesce(?, game)"
            rows = connection.execute(f"{query} {order.LAST_FIRST}", (game,)).fetchall()
        part = comparable(name)
        chosen = [row[0] for row in rows if not part or part in _names(*row[1:])]
        with self.database.reading() as connection:
            found = _select(connection, chosen[places], _Budget())
        return [self._checked(each)[0] for each in found], len(chosen)

    def entries_with_totals(self) -> list[Totalled]:
        """Only what has changed since the last call is checked again."""
        with self.database.reading() as connection:
            query = f"SELECT {COLUMNS} FROM evenings {order.LAST_FIRST}"
            rows = connection.execute(query).fetchall()
        known, budget = self._totalled, _Budget()
        missing = sorted(row[0] for row in rows if row not in known)
        fresh: dict[int, Totalled] = {}
        # A move cannot be stored while anyone reads, so each look is a short one.
        for start in range(0, len(missing), _EVENINGS_AT_A_TIME):
            chosen = missing[start : start + _EVENINGS_AT_A_TIME]
            with self.database.reading() as connection:
                sums = seals.sums_of_results(connection, chosen)
                found = _select(connection, chosen, budget, sums)
            for entry, course in map(self._checked, found):
                own = sums[entry.id] if isinstance(entry, Entry) else []
                fresh[entry.id] = entry, _totals(course) if course else _sealed_totals(own)
        now = {row: each for row in rows if (each := fresh.get(row[0]) or known.get(row))}
        self._totalled = now
        return list(now.values())

    def grades_of(
        self, entries: Sequence[Entry], most_moves: float = math.inf
    ) -> dict[int, grades.Grades | None]:
        """For evenings with right and wrong choices. None once so many moves have been replayed."""
        graded = [entry for entry in entries if GAMES[entry.setup.game].hindsight]
        stored = self.documents(f"{grades.PREFIX}*") if graded else {}
        found = {}
        for entry in graded:
            name, version = f"{grades.PREFIX}{entry.id}", f"{entry.started} {entry.standing.moves}"
            known = grades.decode(self._graded.get(name) or stored.get(name), version)
            if known is None and most_moves > 0:
                known, most_moves = {}, most_moves - entry.standing.moves
                with suppress(NoSuchEvening, DamagedEvening):  # since it was listed
                    with self.database.reading() as connection:
                        evening = fetch(connection, entry.id)
                    known = grades.worked_out(evening)
                    self._graded[name] = grades.encode(known, version)
            found[entry.id] = known
        return found

    def latest(self, *, unfinished: bool = False) -> int | None:
        """The number of the evening played last."""
        with self.database.reading() as connection:
            query = f"SELECT id FROM evenings WHERE NOT (? AND settled) {order.LAST_FIRST} LIMIT 1"
            return next((evening for (evening,) in connection.execute(query, (unfinished,))), None)

    def delete(self, evening: int) -> None:
        with self.database.reading() as connection:
            if row_of(connection, evening) is None:
                raise NoSuchEvening(evening)
        with self.database.writing() as connection:
            connection.execute("DELETE FROM evenings WHERE id = ?", (evening,))
            connection.execute(
                "DELETE FROM documents WHERE name IN (?, ?, ?)",
                (f"seal/{evening}", f"order/{evening}", f"{grades.PREFIX}{evening}"),
            )

    def extend(self, moves: Sequence[tuple[Course, Move]]) -> None:
        """One more move for each of these evenings, for all of them or none."""
        with self.database.writing() as connection:
            if not all(copies.extend(connection, course, move) for course, move in moves):
                raise BadFile(self.database.path, Flaw.IN_USE)

    def documents(self, pattern: str, patience: float = LOCK_WAIT_SECONDS) -> dict[str, Any]:
        """By name. A damaged body need not be text."""
        with self.database.reading(patience) as connection:
            query = "SELECT name, body FROM documents WHERE name GLOB ?"
            found = connection.execute(query, (pattern,))
            return {name: body for name, body in found if isinstance(name, str) and name.isascii()}

    def mend(self) -> None:
        """Store what lists have had to rebuild. If that fails, they rebuild it again."""
        courses, self._to_mend = self._to_mend, {}
        if courses or self._graded:
            with suppress(NotWritten), self.database.writing(patience=0) as connection:
                for course in list(courses.values()):
                    copies.mend(connection, course)
                graded, self._graded = self._graded, {}
                query = "INSERT OR REPLACE INTO documents VALUES (?, ?)"
                connection.executemany(query, list(graded.items()))

    def _checked(self, found: Row | Stored) -> tuple[Listed, Course | None]:
        try:
            if isinstance(found, Row):
                return _entry(found, found.standing()), None
            course = replayed(found)
            entry = _entry(found.place.row, course.standing)
        except DamagedEvening as damage:
            return damage, None
        self._to_mend[entry.id] = course
        return entry, course


def entry_of(course: Course) -> Entry:
    assert course.place
    return _entry(course.place.row, course.standing)


@dataclass
class _Budget:
    moves: int = _UNSEALED_MOVES_REPLAYED


def _chosen(connection: Connection, which: Selection) -> list[int]:
    rows = connection.execute(
        "SELECT id FROM evenings WHERE game = coalesce(?, game) AND NOT (? AND settled)"
        f" AND id NOT IN ({','.join('?' * len(which.without))}) {order.LAST_FIRST} LIMIT ?",
        (which.game, which.unfinished, *which.without, which.most),
    )
    return [evening for (evening,) in rows]


@lru_cache(maxsize=8192)
def _names(setup: Any, seats: Any) -> str:
    """Everyone's, comparable and a line each; nobody's if they are damaged."""
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        listed = json.loads(seats) if seats else [[s["name"]] for s in json.loads(setup)["seats"]]
        return "\n".join(comparable(seat[0]) for seat in listed)
    return ""


def _select(
    connection: Connection,
    evenings: list[int],
    budget: _Budget,
    sums: dict[int, list[Any]] | None = None,
) -> list[Row | Stored]:
    """A row whose seal fits speaks for its evening; of the others, all is fetched."""
    rows = connection.execute(
        f"SELECT {COLUMNS}, {_CHECKED} FROM (SELECT key AS place, value AS wanted"
        " FROM json_each(?)) CROSS JOIN evenings ON id = wanted ORDER BY place",
        (json.dumps(evenings),),
    )
    found: list[Row | Stored] = []
    for *columns, seal, moves, standing in rows:
        row, own = Row(*columns), None if sums is None else sums[columns[0]]
        if seals.vouches(seal, moves, standing, *([] if own is None else [seals.results(own)])) or (
            seal is None and budget.moves <= 0 and _adds_up(row, moves, own)
        ):
            found.append(row)
        else:
            found.append(stored := fetch(connection, row.id))
            budget.moves -= len(stored.moves)
    return found


def _adds_up(row: Row, moves: bytes, sums: list[Any] | None) -> bool:
    """A quicker, weaker check than a replay."""
    with suppress(DamagedEvening), reporting_damage(row.id):
        setup, standing = row.opening().setup, row.standing()
        listed = moves.partition(b"\n")[2].decode().split(",") if standing.moves else []
        nets = [totals.nets for totals in _sealed_totals(sums or []).values()]
        return (
            standing.seats is None
            and (len(listed), len(standing.balances)) == (standing.moves, len(setup.seats))
            and all(type(number) is int for number in (standing.rounds, *standing.balances))
            and all(setup.knows(Move.parse(move)) for move in set(listed))
            and (sums is None or tuple(map(sum, nets)) == standing.balances)
            and all(len(each) == standing.rounds for each in nets)
        )
    return False


def _entry(row: Row, standing: Standing) -> Entry:
    with reporting_damage(row.id):
        times = datetime.fromtimestamp(row.started), datetime.fromtimestamp(row.played)
        setup = setups.decode(row.game, row.setup)
        return Entry(row.id, setup, bool(row.numbered), *times, standing)


def _sealed_totals(sums: list[Any]) -> dict[int, Totals]:
    return {
        seat: Totals(int(staked), int(won), list(map(int, nets.split(b","))))
        for seat, staked, won, nets in sums
    }


def _totals(course: Course) -> dict[int, Totals]:
    by_seat = groupby(results_of(course.lines), attrgetter("seat"))
    return {
        seat: Totals(sum(r.staked for r in own), sum(r.won for r in own), [r.net for r in own])
        for seat, own in ((seat, list(results)) for seat, results in by_seat)
    }
