"""The file's copies of what is open in memory, and bringing them up to date.

A copy's owner only ever replaces `wanted`; all else is set by the thread that writes. So neither
needs a lock, and a signal that interrupts the owner leaves nothing half done.
"""

import json
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from kartentisch.core.moves import RENAME, Move
from kartentisch.journal import order, seals, setups
from kartentisch.journal.course import (
    Course,
    Line,
    Opening,
    Place,
    Standing,
    fetch,
    line_for,
    replayed,
    results_of,
    row_of,
)
from kartentisch.journal.database import Connection, Database
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening


class Wanted(NamedTuple):
    lines: Sequence[Line]  # the table's own list, which only grows; of it, the first `shown`
    shown: int
    proposed: Sequence[Line]  # not shown yet, so they can still be refused
    standing: Standing

    def after(self, count: int) -> list[Line]:
        return [*self.lines[count : self.shown], *self.proposed[max(0, count - self.shown) :]]


class EveningCopy:
    def __init__(self, course: Course, wanted: Wanted) -> None:
        self._opening, self._place = course.opening, course.place
        self._deleted = False
        self.wanted = wanted
        self.number = self.id  # the same, but already within the transaction that gives it
        self.elsewhere: Course | None = None  # the evening as another window has taken it further

    @property
    def id(self) -> int | None:
        place = self._place
        return place.row.id if place and not self._deleted else None

    def is_outdated(self, connection: Connection) -> bool:
        place = self._place
        if place is None or place.moves != self.wanted.standing.moves:
            return True
        row = row_of(connection, place.row.id)
        # Whoever deletes an evening means it, unless they play on.
        self._deleted = row is None and _has_held(connection, place)
        return row != place.row and not self._deleted

    def write(self, connection: Connection) -> Callable[[], None]:
        """Returns what to call once the transaction has been committed."""
        wanted, place = self.wanted, self._place
        if place and row_of(connection, place.row.id) != place.row:
            found = self._same_evening(connection, place.row.id, wanted)
            if found and len(found.lines) > wanted.shown:
                return partial(setattr, self, "elsewhere", found)
            place = found.place if found else None
        elif place and wanted.standing.settled and not _holds(connection, place, wanted.after(0)):
            place = None  # damaged during play, and this is the last chance to store it whole
        if place is None or place.moves < wanted.standing.moves:
            evening = place.row.id if place else _create(connection, self._opening)
            _append(connection, evening, wanted, place.moves if place else 0)
            row = row_of(connection, evening)
            assert row
            place = Place(row, wanted.standing.moves, connection.identity)
        self.number = place.row.id
        return partial(self._note, place)

    def _note(self, place: Place) -> None:
        self._place, self._deleted = place, False

    def _same_evening(self, connection: Connection, evening: int, wanted: Wanted) -> Course | None:
        """None if this one needs a new number: moves that were shown cannot be taken back."""
        try:
            found = replayed(fetch(connection, evening))
        except (NoSuchEvening, DamagedEvening):
            return None
        pairs = zip(found.lines, wanted.lines[: wanted.shown], strict=False)
        agrees = all(theirs.move == ours.move for theirs, ours in pairs)
        return found if agrees and found.opening == self._opening else None


class Document(NamedTuple):
    text: str
    evening: EveningCopy | None = None  # if given, `text` is JSON and gets its number as "evening"

    @property
    def number(self) -> int | None:
        return self.evening.number if self.evening else None

    @property
    def body(self) -> str:
        if self.evening is None:
            return self.text
        return json.dumps(json.loads(self.text) | {"evening": self.number}, separators=(",", ":"))


class DocumentCopy:
    def __init__(self, name: str, stored: Document | None) -> None:
        self._name, self._number = name, stored.number if stored else None
        self.wanted = stored
        # Two servers may share the file. One that has only read a document gives way.
        self.insists = False
        self._file: object = None

    @property
    def is_renumbered(self) -> bool:
        wanted = self.wanted
        return wanted is not None and wanted.number != self._number

    def is_outdated(self, connection: Connection) -> bool:
        query, wanted = "SELECT body FROM documents WHERE name = ?", self.wanted
        (body,) = connection.execute(query, (self._name,)).fetchone() or [None]
        self._file = self._file or connection.identity
        is_ours = self.insists or body is None or self._file != connection.identity
        return is_ours and body != (wanted and wanted.body)

    def write(self, connection: Connection) -> Callable[[], None]:
        if (wanted := self.wanted) is None:
            connection.execute("DELETE FROM documents WHERE name = ?", (self._name,))
        else:
            query = "INSERT OR REPLACE INTO documents VALUES (?, ?)"
            connection.execute(query, (self._name, wanted.body))
        return partial(setattr, self, "_number", wanted and wanted.number)


Copy = EveningCopy | DocumentCopy


def commit(
    database: Database, due: Collection[Copy], open_: Collection[Copy], patience: float
) -> None:
    """Write `due` in one transaction, with the open documents that must follow their evenings."""
    with database.writing(patience) as connection:
        notes = [copy.write(connection) for copy in due if isinstance(copy, EveningCopy)]
        for copy in {*due, *open_}:
            if isinstance(copy, DocumentCopy) and (copy in due or copy.is_renumbered):
                notes.append(copy.write(connection))
    for note in notes:
        note()


def mend(connection: Connection, course: Course) -> None:
    """Store what follows from the moves of a checked evening, unless it has changed since."""
    place = course.place
    assert place
    if row_of(connection, place.row.id) == place.row and _holds(connection, place, course.lines):
        _set_standing(connection, place.row.id, course.standing)
        _seal(connection, place.row.id, course.lines)


def extend(connection: Connection, course: Course, move: Move) -> bool:
    """Store one more move of a checked evening. False if it has changed since."""
    place, (state, events) = course.place, course.state.apply(move)
    assert place
    if row_of(connection, place.row.id) != place.row:
        return False
    longer = Course(course.opening, [*course.lines, line_for(move, events, None)], state)
    wanted = Wanted(longer.lines, len(longer.lines), (), longer.standing)
    _append(connection, place.row.id, wanted, place.moves)
    return True


def _has_held(connection: Connection, place: Place) -> bool:
    query = "SELECT 1 FROM sqlite_sequence WHERE name = 'evenings' AND seq >= ?"
    given_out = connection.execute(query, (place.row.id,)).fetchone()
    return bool(given_out) and connection.identity == place.file


def _holds(connection: Connection, place: Place, lines: Sequence[Line]) -> bool:
    query = "SELECT number, move FROM moves WHERE evening = ? ORDER BY number"
    moves = [(number, str(line.move)) for number, line in enumerate(lines[: place.moves], 1)]
    return connection.execute(query, (place.row.id,)).fetchall() == moves


def _create(connection: Connection, opening: Opening) -> int:
    setup, deal, numbered, started = opening
    evening = connection.execute(
        "INSERT INTO evenings VALUES (NULL, ?, ?, ?, ?, ?, 0, 0, 0, 0, '', NULL)",
        (setup.game, setups.encode(setup), str(deal), numbered, started),
    ).lastrowid
    assert evening is not None
    return evening


def _append(connection: Connection, evening: int, wanted: Wanted, stored: int) -> None:
    # To correct a name is not to play, so the evening keeps its date.
    if not stored or any(line.move.action != RENAME for line in wanted.after(stored)):
        order.put_last(connection, evening, now := time.time())
        connection.execute("UPDATE evenings SET played = ? WHERE id = ?", (now, evening))
    _set_standing(connection, evening, wanted.standing)  # first, so that a failure is cheap
    lines = wanted.after(stored)
    connection.executemany(
        "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)",
        [(evening, n, str(line.move), line.request) for n, line in enumerate(lines, stored + 1)],
    )
    if wanted.standing.settled:
        _seal(connection, evening, wanted.after(0))
    else:
        _add_results(connection, evening, lines)


def _set_standing(connection: Connection, evening: int, standing: Standing) -> None:
    seats = standing.seats and setups.encode_seats(standing.seats)
    connection.execute(
        "UPDATE evenings SET moves = ?, rounds = ?, settled = ?, balances = ?, seats = ?"
        " WHERE id = ?",
        (*standing[:3], json.dumps(standing.balances), seats, evening),
    )


def _add_results(connection: Connection, evening: int, lines: Sequence[Line]) -> None:
    if rows := [(evening, *result) for result in results_of(lines)]:
        connection.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", rows)


def _seal(connection: Connection, evening: int, lines: Sequence[Line]) -> None:
    connection.execute("DELETE FROM results WHERE evening = ?", (evening,))
    _add_results(connection, evening, lines)
    seals.seal(connection, evening)
