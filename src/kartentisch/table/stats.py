"""Each player's record over all evenings, from the stored round results."""

from dataclasses import dataclass, field
from itertools import accumulate

from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.journal.errors import DamagedEvening
from kartentisch.journal.evenings import Entry
from kartentisch.table.archive import Archive


@dataclass
class Record:
    seat: Seat
    game: str
    evenings: int = 0
    staked: int = 0
    won: int = 0
    nets: list[int] = field(default_factory=list)  # of every round, oldest first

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


def records(archive: Archive) -> tuple[list[Record], list[DamagedEvening]]:
    """The records, people before computer players; and the evenings that had to be left out."""
    entries = archive.entries_with_totals()
    found: dict[tuple[bool, str, str], Record] = {}
    for entry, totals in reversed(entries):
        if not isinstance(entry, Entry):
            continue
        game = entry.setup.game
        for seat in entry.setup.seats:
            key = (seat.bot is not None, comparable(seat.name), game)
            record = found.get(key) or found.setdefault(key, Record(seat, game))
            record.evenings += 1
            if played := totals.get(seat.id):
                record.staked += played.staked
                record.won += played.won
                record.nets += played.nets
    damaged = [entry for entry, _totals in entries if isinstance(entry, DamagedEvening)]
    return [found[key] for key in sorted(found)], damaged
