"""Stored evenings: adding moves, listing, loading, deleting."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from kartentisch.core.company import Company
from kartentisch.core.moves import Move, Result
from kartentisch.core.refusal import Refusal
from kartentisch.core.rules import Setup
from kartentisch.journal import setups
from kartentisch.journal.database import Database
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening, Overtaken

_LARGEST_ID = 2**63 - 1
_ENTRY = "SELECT id, game, setup, numbered, started, played, moves, rounds, settled, balances"


class Opening(NamedTuple):
    """With its moves, this is the whole evening."""

    setup: Setup
    deal: int
    numbered: bool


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
        return Company(self.setup.seats, self.standing.balances)


class Totals(NamedTuple):
    """One seat's finished rounds in one evening."""

    evening: int
    seat: int
    staked: int
    won: int
    nets: list[int]


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, opening: Opening, lines: Sequence[Line], standing: Standing) -> int:
        setup, deal, numbered = opening
        with self.database.writing() as connection:
            evening = connection.execute(
                "INSERT INTO evenings VALUES (NULL, ?, ?, ?, ?, ?, 0, 0, 0, 0, '')",
                (setup.game, setups.encode(setup), str(deal), numbered, time.time()),
            ).lastrowid
            assert evening is not None
            _add(connection, evening, lines, standing)
        return evening

    def append(self, evening: int, deal: int, lines: Sequence[Line], standing: Standing) -> None:
        """Store `lines`, which lead to `standing`, unless someone else has moved."""
        with self.database.writing() as connection:
            # The deal tells this evening from its namesake in a file that was swapped meanwhile.
            stored = connection.execute(
                "SELECT moves FROM evenings WHERE id = ? AND deal = ?", (evening, str(deal))
            ).fetchone()
            if stored is None:
                raise NoSuchEvening(evening)
            if stored[0] != standing.moves - len(lines):
                raise Overtaken
            _add(connection, evening, lines, standing)

    def delete(self, evening: int) -> None:
        self._row("SELECT id", evening)
        with self.database.writing() as connection:
            connection.execute("DELETE FROM evenings WHERE id = ?", (evening,))

    def entry(self, evening: int) -> Entry:
        return _entry(self._row(_ENTRY, evening))

    def entries(
        self, *, game: str | None = None, unfinished: bool = False, most: int = -1
    ) -> list[Entry | DamagedEvening]:
        """The evenings, the one played last first."""
        rows = self.database.read(
            f"{_ENTRY} FROM evenings WHERE game = coalesce(?, game) AND NOT (? AND settled)"
            " ORDER BY played DESC, id DESC LIMIT ?",
            *(game, unfinished, most),
        )
        found: list[Entry | DamagedEvening] = []
        for row in rows:
            try:
                found.append(_entry(row))
            except DamagedEvening as damage:
                found.append(damage)
        return found

    def latest(self, *, game: str | None = None, unfinished: bool = False) -> int | None:
        """The number of the evening played last."""
        for entry in self.entries(game=game, unfinished=unfinished, most=1):
            return entry.id
        return None

    def opening(self, evening: int) -> Opening:
        game, setup, deal, numbered = self._row("SELECT game, setup, deal, numbered", evening)
        with reporting_damage(evening):
            return Opening(setups.decode(game, setup), int(deal), bool(numbered))

    def lines(self, evening: int, after: int, until: int) -> list[Line]:
        rows = self.database.read(
            "SELECT move, request FROM moves WHERE evening = ? AND number > ? AND number <= ?"
            " ORDER BY number",
            *(evening, after, until),
        )
        with reporting_damage(evening):
            return [Line(Move.parse(move), request) for move, request in rows]

    def totals(self) -> Iterator[Totals]:
        # The primary key's order is the grouping's, so rounds come in order and nothing is sorted.
        rows = self.database.read(
            "SELECT evening, seat, total(staked), total(won),"
            " group_concat(CAST(won - staked AS INT)) FROM results GROUP BY evening, seat"
        )
        for evening, seat, staked, won, nets in rows:
            yield Totals(evening, seat, int(staked), int(won), list(map(int, nets.split(","))))

    def _row(self, select: str, evening: int) -> Any:
        if 0 < evening <= _LARGEST_ID:
            for row in self.database.read(f"{select} FROM evenings WHERE id = ?", evening):
                return row
        raise NoSuchEvening(evening)


@contextmanager
def reporting_damage(evening: int) -> Iterator[None]:
    """Whatever stored values provoke inside the block means that this evening is damaged."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError, Refusal) as e:
        raise DamagedEvening(evening) from e


def _entry(row: Any) -> Entry:
    evening, game, setup_text, numbered, started, played, moves, rounds, settled, balances = row
    with reporting_damage(evening):
        setup = setups.decode(game, setup_text)
        chips = tuple(map(int, json.loads(balances)))
        if len(chips) != len(setup.seats):
            raise DamagedEvening(evening)
        standing = Standing(int(moves), int(rounds), bool(settled), chips)
        times = datetime.fromtimestamp(started), datetime.fromtimestamp(played)
        return Entry(evening, setup, bool(numbered), *times, standing)


def _add(
    connection: sqlite3.Connection, evening: int, lines: Sequence[Line], standing: Standing
) -> None:
    numbered = enumerate(lines, standing.moves - len(lines) + 1)
    connection.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(evening, number, str(line.move), line.request) for number, line in numbered],
    )
    connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?)",
        [(evening, *result) for line in lines for result in line.results],
    )
    connection.execute(
        "UPDATE evenings SET played = ?, moves = ?, rounds = ?, settled = ?, balances = ?"
        " WHERE id = ?",
        (time.time(), *standing[:3], json.dumps(standing.balances), evening),
    )
