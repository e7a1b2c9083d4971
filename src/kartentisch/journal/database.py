"""Opens the file, checks it, migrates it and runs durable transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kartentisch.journal import schema
from kartentisch.journal.errors import BadFile, Flaw, NotWritten

FILE_NAME = "kartentisch.sqlite3"
LOCK_WAIT_SECONDS = 2.0
_SMALLEST_PAGE = 512


def default_path() -> Path:
    if home := os.environ.get("KARTENTISCH_HOME"):
        return Path(home).expanduser().absolute() / FILE_NAME
    from platformdirs import user_data_path

    return user_data_path("kartentisch", appauthor=False) / FILE_NAME


class Database:
    """The file at `path`, created by the first write; with no path, a stand-in in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def check(self) -> None:
        """Raise `BadFile` now rather than in the middle of a game."""
        self.read("SELECT 1")

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            connection = self._connect(create=False)
            return connection.execute(query, values).fetchall() if connection else []
        except (sqlite3.Error, OSError) as error:
            raise self._bad_file(error) from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when the block ends."""
        try:
            connection = self._connect(create=True)
            assert connection
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                self._version(connection)  # a newer release may have come by meanwhile
                yield connection
        except (sqlite3.Error, OSError, BadFile) as error:
            # SQLite remembers a file as read-only; only a new connection notices a repair.
            if self.path:
                self.close()
            raise NotWritten from error

    def _connect(self, *, create: bool) -> sqlite3.Connection | None:
        if self._connection:
            return self._connection
        if self.path and not (self.path.exists() and self.path.stat().st_size):
            if not create:
                return None
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path or ":memory:", timeout=LOCK_WAIT_SECONDS, isolation_level=None
        )
        try:
            # Bytes that are no text then damage one evening, not every query that meets them.
            connection.text_factory = lambda raw: raw.decode(errors="surrogateescape")
            # EXTRA also syncs the folder, without which a power cut can undo the last commit.
            for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
                connection.execute(f"PRAGMA {pragma}")
            version = self._inspect(connection)
            if version == 0 and not create:
                return None
            if version < len(schema.MIGRATIONS):
                self._migrate(connection)
            self._connection = connection
        finally:
            if not self._connection:
                connection.close()
        return connection

    def _inspect(self, connection: sqlite3.Connection) -> int:
        with connection:
            connection.execute("BEGIN")  # keeps writers away while the size is compared
            version = self._version(connection)
            # SQLite itself overlooks a cut inside the last page, and takes one byte for empty.
            if self.path and self.path.stat().st_size % _SMALLEST_PAGE:
                raise BadFile(self.path, Flaw.DAMAGED)
            pages, size = (_pragma(connection, name) for name in ("page_count", "page_size"))
            if self.path and self.path.stat().st_size < pages * size and version:
                raise BadFile(self.path, Flaw.DAMAGED)
        return version

    def _version(self, connection: sqlite3.Connection) -> int:
        version = _pragma(connection, "user_version")
        application = _pragma(connection, "application_id")
        if self.path and application != schema.APPLICATION_ID:
            used = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if application or version or used:
                raise BadFile(self.path, Flaw.FOREIGN)
        if self.path and version > len(schema.MIGRATIONS):
            raise BadFile(self.path, Flaw.NEWER)
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in schema.MIGRATIONS[self._version(connection) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _bad_file(self, error: Exception) -> BadFile:
        flaws = {
            sqlite3.SQLITE_NOTADB: Flaw.FOREIGN,
            sqlite3.SQLITE_CORRUPT: Flaw.DAMAGED,
            sqlite3.SQLITE_ERROR: Flaw.DAMAGED,  # a table or a column is missing
        }
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return BadFile(self.path or Path(FILE_NAME), flaws.get(code, Flaw.UNREADABLE))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
