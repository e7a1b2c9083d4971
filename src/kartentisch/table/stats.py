"""The season table: each player's record over many evenings, from the stored round results."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.journal.errors import DamagedEvening
from kartentisch.journal.evenings import Entry
from kartentisch.protocols import Grade
from kartentisch.table.archive import Archive
from kartentisch.text import language


class Scope(NamedTuple):
    """By the day on which an evening was last played; both ends count."""

    since: date | None = None
    until: date | None = None
    numbered: bool = False  # also evenings whose cards could be known

    def covers(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


@dataclass
class Record:
    seat: Seat
    game: str
    place: int = 0  # in its game; equal balances share one
    evenings_won: int = 0
    staked: int = 0
    won: int = 0
    nets: list[int] = field(default_factory=list)  # of every round, oldest first
    by_evening: dict[int, int] = field(default_factory=dict)  # its game's nth, and the net there
    grades: dict[int, Grade] = field(default_factory=dict)  # a person's choices there

    @property
    def evenings(self) -> int:
        return len(self.by_evening)

    @property
    def rounds(self) -> int:
        return len(self.nets)

    @property
    def balance(self) -> int:
        return self.won - self.staked

    @property
    def best_round(self) -> int:
        return max(self.nets, default=0)

    def balances(self) -> list[int]:
        return list(accumulate(self.nets, initial=0))

    @property
    def choices(self) -> int:
        return sum(grade.made for grade in self.grades.values())

    @property
    def best_choices(self) -> int:
        return sum(grade.best for grade in self.grades.values())

    def best_over_time(self, most: int) -> dict[int, float]:
        """The share of best choices in at most so many runs of evenings, by the last of each."""
        graded = list(self.grades.items())
        length = max(1, -(-len(graded) // most))
        runs = (dict(graded[start : start + length]) for start in range(0, len(graded), length))
        return {
            max(run): sum(g.best for g in run.values()) / sum(g.made for g in run.values())
            for run in runs
        }

    def balances_over(self, evenings: int) -> list[int]:
        """After each of its game's evenings, also those that it missed."""
        return list(accumulate(self.by_evening.get(n, 0) for n in range(evenings + 1)))


class Season(NamedTuple):
    records: list[Record]  # game by game, the highest balance first
    evenings: Counter[str]  # by game
    numbered_left_out: int
    damaged: list[DamagedEvening]
    ungraded: list[Entry]  # not yet in the best choices


def season(archive: Archive, scope: Scope, most_moves: float = math.inf) -> Season:
    """`most_moves` bounds the replaying for best choices that no earlier call has counted."""
    entries = archive.entries_with_totals()
    found: dict[tuple[str, bool, str], Record] = {}
    in_time = [
        (entry, totals)
        for entry, totals in reversed(entries)
        if isinstance(entry, Entry) and totals and scope.covers(entry.played.date())
    ]
    counting = [each for each in in_time if scope.numbered or not each[0].numbered]
    grades = archive.grades_of([entry for entry, _totals in reversed(counting)], most_moves)
    counted, left_out = Counter[str](), len(in_time) - len(counting)
    for entry, totals in counting:
        game, (seats, balances, _holder) = entry.setup.game, entry.company
        counted[game] += 1
        nth = counted[game]
        winning = max(1, *balances) if entry.standing.settled else None
        for number, played in totals.items():
            seat = seats[number]
            if seat.bot:
                seat = seat._replace(name=_as_called_now(seat.name, game, language.current()))
            key = (game, seat.bot is not None, comparable(seat.name))
            record = found.get(key) or found.setdefault(key, Record(seat, game))
            # An older evening may seat two spellings of one name.
            record.by_evening[nth] = record.by_evening.get(nth, 0) + played.won - played.staked
            record.evenings_won += balances[number] == winning
            record.staked += played.staked
            record.won += played.won
            record.nets += played.nets
            if not seat.bot and (grade := (grades.get(entry.id) or {}).get(number)):
                record.grades[nth] = grade
    damaged = [entry for entry, _totals in entries if isinstance(entry, DamagedEvening)]
    ungraded = [entry for entry, _totals in counting if grades.get(entry.id, {}) is None]
    ranked = _ranked([found[key] for key in sorted(found)])
    return Season(ranked, counted, left_out, damaged, ungraded)


def _ranked(records: list[Record]) -> list[Record]:
    ranked = []
    for game in GAMES:
        own = sorted((r for r in records if r.game == game), key=lambda record: -record.balance)
        for index, record in enumerate(own):
            is_tied = index and own[index - 1].balance == record.balance
            record.place = own[index - 1].place if is_tied else index + 1
        ranked += own
    return ranked


@cache
def _as_called_now(name: str, game: str, _language: str) -> str:
    """A computer player is stored under its name in that evening's language."""
    known = (known for known, _style in bots.PLAYERS) if (bots := GAMES[game].bots) else ()
    return next((language.template(k) for k in known if name in language.in_each(k)), name)
