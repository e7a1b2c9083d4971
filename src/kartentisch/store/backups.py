"""A backup: the evenings and preferences of a file, and nothing else of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import Self

from kartentisch.store import looks, setups, twins, writing
from kartentisch.store.database import (
    LOCK_WAIT_SECONDS,
    Connection,
    blaming,
    connect,
    format_of,
    has_contents,
    migrate,
)
from kartentisch.store.errors import BadFile, DamagedEvening, EveningRef, Flaw
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.rows import EveningRow, Standing, fetch, reporting_damage, required_row
from kartentisch.store.store import entry_of

PREFERENCES = "chosen/*"
_LONGEST_VALUE = 20_000_000  # the moves of the longest evening, as one text for its seal
_OF_AN_EVENING = "evening IN (SELECT id FROM main.evenings)"
# Any other request names the phone that made it.
_REQUEST = f"CASE WHEN move GLOB 'join *' AND request GLOB '{twins.NEWCOMER}????' THEN request END"
# The rows that are taken. The host's key, the open tables and their seats are other documents.
_TAKEN = {
    "evenings": "id > 0",
    "moves": _OF_AN_EVENING,
    "results": _OF_AN_EVENING,
    "documents": f"(name GLOB '{PREFERENCES}' OR name GLOB 'seal/*' OR name GLOB 'order/*')",
}


class Backup:
    """Rows copied into a temporary database of our own making.

    So no trigger, index or deleted row of the file comes along, and its size costs no memory.
    """

    def __init__(self, path: Path, *, salvaging: bool = False) -> None:
        """May raise `BadFile`; the file is left as it is. `salvaging` takes what can be read."""
        self.contents = connect("", LOCK_WAIT_SECONDS)
        self.damaged: list[int] = []  # evenings that `checked` has left out
        with blaming(path), ExitStack() as on_failure:
            on_failure.callback(self.close)  # or the file would stay locked
            _copy(path, self.contents, salvaging)
            on_failure.pop_all()
            named = "SELECT DISTINCT evening FROM moves WHERE instr(move, '\"name\"')"
            for (evening,) in self.contents.execute(named).fetchall():
                with suppress(DamagedEvening):  # it is kept as it is
                    self._drop_earlier_names(evening)
            self._drop_strangers_looks()

    @classmethod
    def checked(cls, path: Path, *, salvaging: bool = False) -> Self:
        """For restoring: every evening is replayed. May raise `BadFile`."""
        backup = cls(path, salvaging=salvaging)
        with blaming(path):
            for evening in backup.evenings:
                try:
                    played = backup.load(evening)
                    entry_of(backup.row(evening), Standing.of(played))  # its dates must be sound
                    writing.seal(backup.contents, evening, played)
                except DamagedEvening:
                    backup.damaged.append(evening)
        return backup

    @classmethod
    def uploaded(cls, data: bytes, name: str) -> Self:
        """As `checked`. A `BadFile` has that name."""
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            (path := Path(folder, "backup")).write_bytes(data)
            try:
                return cls.checked(path)
            except BadFile as bad:
                raise BadFile(Path(name), bad.flaw) from bad

    @property
    def evenings(self) -> list[int]:
        numbers = self.contents.execute("SELECT id FROM evenings ORDER BY id")
        return [evening for (evening,) in numbers if evening not in self.damaged]

    def row(self, evening: int) -> EveningRow:
        return required_row(self.contents, EveningRef(evening))

    def load(self, evening: int) -> Playthrough:
        return fetch(self.contents, self.row(evening)).replayed()

    def _drop_earlier_names(self, evening: int) -> None:
        played = twins.with_final_names(self.load(evening))
        query = "UPDATE evenings SET setup = ? WHERE id = ?"
        self.contents.execute(query, (setups.encode(played.setup), evening))
        self.contents.executemany(
            "UPDATE moves SET move = ?, request = ? WHERE evening = ? AND number = ?",
            [(str(each.move), each.request, evening, n) for n, each in enumerate(played.log, 1)],
        )
        writing.seal(self.contents, evening, played)

    def _drop_strangers_looks(self) -> None:
        """Of those who are in none of its evenings."""
        stored = self.contents.execute("SELECT name FROM documents WHERE name GLOB 'chosen/face/*'")
        unused = {name for (name,) in stored}
        for row in map(self.row, self.evenings if unused else ()):
            with suppress(DamagedEvening), reporting_damage(row.ref):
                seats = entry_of(row, row.standing()).company.seats
                unused -= {f"chosen/{looks.key(seat.name)}" for seat in seats}
        self.contents.executemany("DELETE FROM documents WHERE name = ?", [[n] for n in unused])

    def rows(self, query: str, *values: object) -> Iterator[tuple[object, ...]]:
        return self.contents.execute(query, values)

    def as_bytes(self) -> bytes:
        self.contents.execute("VACUUM")  # or earlier names would be left in free space
        return self.contents.serialize()

    def close(self) -> None:
        self.contents.close()


def _copy(path: Path, into: Connection, salvaging: bool) -> None:
    if not has_contents(path):
        raise BadFile(path, Flaw.FOREIGN)
    into.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    into.execute("PRAGMA trusted_schema = OFF")
    into.execute(f"PRAGMA writable_schema = {salvaging}")  # or SQLite refuses a file that is cut
    into.execute("ATTACH ? AS source", (os.fsencode(path.absolute()),))
    into.execute("BEGIN")  # a game may be running on it
    if not (version := format_of(into, path, "source", may_be_cut=salvaging)):
        raise BadFile(path, Flaw.FOREIGN)
    migrate(into, 0, until=version)
    if salvaging:
        into.commit()  # SQLite ends a transaction that meets damage
    for table, taken in _TAKEN.items():
        if not (salvaging or _is_sound(into, table)):
            raise BadFile(path, Flaw.DAMAGED)
        columns = (
            _REQUEST if name == "request" else name
            for _place, name, *_more in into.execute(f"PRAGMA table_info({table})")
        )
        copy = f"INSERT INTO main.{table} SELECT {', '.join(columns)} FROM source.{table} WHERE "
        parts = [taken]
        if salvaging and taken == _OF_AN_EVENING:
            parts = [f"evening = {id_}" for (id_,) in into.execute("SELECT id FROM main.evenings")]
        for part in parts:
            with suppress(sqlite3.DatabaseError) if salvaging else nullcontext():
                into.execute(copy + part)
    into.commit()
    into.execute("DETACH source")
    migrate(into, version)


def _is_sound(connection: Connection, table: str) -> bool:
    """A view in a table's place could be endless."""
    query = "SELECT 1 FROM source.sqlite_master WHERE type = 'table' AND name = ?"
    if not connection.execute(query, (table,)).fetchone():
        return False
    return bool(connection.execute(f"PRAGMA source.quick_check({table})").fetchone() == ("ok",))
