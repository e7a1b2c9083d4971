"""The stored evenings: listing, checking, loading, deleting. No deal number gets out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from kartentisch.catalogue import stored_as
from kartentisch.core.company import Company, SeatId
from kartentisch.core.moves import Move
from kartentisch.core.rules import Setup
from kartentisch.protocols import Game
from kartentisch.store import looks, order, seals, setups, writing
from kartentisch.store.database import LOCK_WAIT_SECONDS, Connection, Database
from kartentisch.store.errors import BadFile, DamagedEvening, EveningRef, Flaw, NotWritten
from kartentisch.store.playthrough import LoggedMove, Playthrough
from kartentisch.store.rows import (
    COLUMNS,
    EveningRow,
    EveningRows,
    Standing,
    fetch,
    reporting_damage,
    required_row,
    row_of,
)

# Long enough for a commit, and short enough for a page when another program holds the file.
BRIEF_WAIT_SECONDS = 0.1
_ONE_EVENING_SECONDS = 12 * 60 * 60


@dataclass(frozen=True)
class Entry:
    """An evening as a list shows it."""

    ref: EveningRef
    setup: Setup
    numbered: bool
    started: datetime
    played: datetime
    standing: Standing

    @property
    def id(self) -> int:
        return self.ref.id

    @property
    def game(self) -> Game[Any]:
        return stored_as(self.setup.game)

    @property
    def title(self) -> str:
        return self.game.title_of(self.setup)

    @property
    def dated(self) -> datetime:
        return dated(self.started, self.played)

    @property
    def company(self) -> Company:
        return Company(self.standing.seats or self.setup.seats, self.standing.balances)


class Totals(NamedTuple):
    """One seat's finished rounds in one evening."""

    staked: int
    won: int
    nets: list[int]


Listed = Entry | DamagedEvening
Totalled = tuple[Listed, dict[SeatId, Totals]]


class Store:
    """Every method reads the disk, and may be called from any thread.

    Lists have the evening played last first. One whose seal does not fit is replayed and mended.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._database = path, Database(path)
        self._last_list: list[Listed] = []

    def close(self) -> None:
        self._database.close()

    def check(self) -> None:
        """Raises `BadFile` now, rather than in the middle of a game."""
        with _unless_in_use(), self._database.reading(patience=0):
            pass

    def exact(self, evening: EveningRef) -> EveningRef:
        """With its fingerprint. A damaged evening has one too."""
        with self._database.reading() as connection:
            return required_row(connection, evening).ref

    def load(self, evening: EveningRef) -> tuple[Playthrough, Entry]:
        played, row, _file = self._load(evening)
        return played, entry_of(row, Standing.of(played))

    def entries(
        self,
        game: str | None = None,
        *,
        unfinished: bool = False,
        most: int = -1,
        patience: float = LOCK_WAIT_SECONDS,
    ) -> list[Listed]:
        with self._database.reading(patience) as connection:
            found = _select(connection, game, unfinished, most)
        return [entry for entry, _played in self._checked(found)]

    def entries_at_once(self) -> list[Listed]:
        """While another program holds the file, the list as it was last time."""
        with _unless_in_use():
            self._last_list = self.entries(patience=BRIEF_WAIT_SECONDS)
        return self._last_list

    def entries_with_totals(self) -> list[Totalled]:
        with self._database.reading() as connection:
            sums = seals.sums_of_results(connection)
            found = _select(connection, sums=sums)
        totalled: list[Totalled] = []
        for entry, played in self._checked(found):
            sealed = sums[entry.id] if isinstance(entry, Entry) else []
            totalled.append((entry, totals_of(played) if played else _sealed_totals(sealed)))
        return totalled

    def delete(self, evening: EveningRef) -> None:
        evening = self.exact(evening)  # so that a wrong number creates no file
        with self._database.writing() as connection:
            required_row(connection, evening)
            connection.execute("DELETE FROM evenings WHERE id = ?", (evening.id,))
            notes = [f"{kind}/{evening.id}" for kind in ("seal", "order", "grades")]
            connection.execute("DELETE FROM documents WHERE name IN (?, ?, ?)", notes)

    def rename(self, old: str, new: str, more: Sequence[tuple[EveningRef, Sequence[Move]]]) -> None:
        """By these moves, all or none. Replaying first lets a running game save meanwhile."""
        loaded = [(*self._load(evening)[:2], moves) for evening, moves in more]
        with self._database.writing() as connection:
            for played, row, moves in loaded:
                if (now := required_row(connection, row.ref)) != row:
                    played = fetch(connection, now).replayed()
                writing.extend(connection, row.id, played, list(map(LoggedMove, moves)))
            looks.move(connection, old, new)

    def documents(self, pattern: str, patience: float = LOCK_WAIT_SECONDS) -> dict[str, Any]:
        """By name. A damaged body need not be text."""
        with self._database.reading(patience) as connection:
            query = "SELECT name, body FROM documents WHERE name GLOB ?"
            found = connection.execute(query, (pattern,))
            return {name: body for name, body in found if isinstance(name, str) and name.isascii()}

    def remember(self, documents: dict[str, str]) -> None:
        """What took long to work out, if the file is free."""
        query = "INSERT OR REPLACE INTO documents VALUES (?, ?)"
        if documents:
            self._if_free(lambda connection: connection.executemany(query, documents.items()))

    def _load(self, evening: EveningRef) -> tuple[Playthrough, EveningRow, int | None]:
        """With its row, and the identity of the file."""
        with self._database.reading() as connection:
            rows = fetch(connection, required_row(connection, evening))
        entry_of(rows.row, Standing.of(played := rows.replayed()))  # its dates must be sound too
        return played, rows.row, connection.identity

    def _checked(
        self, found: list[EveningRow | EveningRows]
    ) -> list[tuple[Listed, Playthrough | None]]:
        checked: list[tuple[Listed, Playthrough | None]] = []
        replayed = []
        for each in found:
            try:
                if isinstance(each, EveningRow):
                    checked.append((entry_of(each, each.standing()), None))
                else:
                    played = each.replayed()
                    checked.append((entry_of(each.row, Standing.of(played)), played))
                    replayed.append((each.row, played))
            except DamagedEvening as damage:
                checked.append((damage, None))

        def mend(connection: Connection) -> None:
            for row, played in replayed:
                if row_of(connection, row.id) == row:
                    writing.seal(connection, row.id, played)

        if replayed:
            self._if_free(mend)
        return checked

    def _if_free(self, write: Callable[[Connection], object]) -> None:
        with suppress(NotWritten), self._database.writing(patience=0) as connection:
            write(connection)


@contextmanager
def _unless_in_use() -> Iterator[None]:
    try:
        yield
    except BadFile as bad:
        if bad.flaw is not Flaw.IN_USE:
            raise


def dated(started: datetime, played: datetime) -> datetime:
    """When it was last played; but an evening that runs past midnight keeps the day it began."""
    is_one_sitting = played.timestamp() - started.timestamp() <= _ONE_EVENING_SECONDS
    return started if is_one_sitting and played.date() > started.date() else played


def entry_of(row: EveningRow, standing: Standing) -> Entry:
    with reporting_damage(ref := row.ref):
        times = datetime.fromtimestamp(row.started), datetime.fromtimestamp(row.played)
        return Entry(ref, setups.decode(row.game, row.setup), bool(row.numbered), *times, standing)


def totals_of(played: Playthrough, after_round: int = 0) -> dict[SeatId, Totals]:
    by_seat = defaultdict(list)
    for result in sorted(played.results):
        if result.round > after_round:
            by_seat[result.seat].append(result)
    return {
        seat: Totals(sum(r.staked for r in own), sum(r.won for r in own), [r.net for r in own])
        for seat, own in by_seat.items()
    }


def _select(
    connection: Connection,
    game: str | None = None,
    unfinished: bool = False,
    most: int = -1,
    sums: dict[int, list[Any]] | None = None,
) -> list[EveningRow | EveningRows]:
    """A row whose seal fits speaks for its evening; of the others, all is fetched."""
    chosen = (
        "SELECT id FROM evenings WHERE game = coalesce(?, game) AND NOT (? AND settled)"
        f" {order.LAST_FIRST} LIMIT ?"
    )
    rows = connection.execute(
        f"SELECT {COLUMNS}, {seals.SEAL}, {seals.MOVES}, {seals.STANDING} FROM evenings"
        f" WHERE id IN ({chosen}) {order.LAST_FIRST}",
        (game, unfinished, most),
    )
    found: list[EveningRow | EveningRows] = []
    for *columns, seal, moves, standing in rows:
        row = EveningRow(*columns)
        results = [] if sums is None else [seals.results(sums[row.id])]
        is_sealed = seals.vouches(seal, moves, standing, *results)
        found.append(row if is_sealed else fetch(connection, row))
    return found


def _sealed_totals(sums: list[Any]) -> dict[SeatId, Totals]:
    return {
        seat: Totals(int(staked), int(won), list(map(int, nets.split(b","))))
        for seat, staked, won, nets in sums
    }
