"""Each player's record over all evenings, from the stored round results."""

from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.journal.errors import DamagedEvening
from kartentisch.journal.evenings import Entry
from kartentisch.table.archive import Archive
from kartentisch.text import language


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
        counted = set()  # an older evening may seat two spellings of one name
        for seat in entry.setup.seats:
            if seat.bot:
                seat = seat._replace(name=_as_called_now(seat.name, game, language.current()))
            key = (seat.bot is not None, comparable(seat.name), game)
            record = found.get(key) or found.setdefault(key, Record(seat, game))
            record.evenings += key not in counted
            counted.add(key)
            if played := totals.get(seat.id):
                record.staked += played.staked
                record.won += played.won
                record.nets += played.nets
    damaged = [entry for entry, _totals in entries if isinstance(entry, DamagedEvening)]
    return [found[key] for key in sorted(found)], damaged


@cache
def _as_called_now(name: str, game: str, _language: str) -> str:
    """A computer player is stored under its name in that evening's language."""
    known = (known for known, _style in bots.PLAYERS) if (bots := GAMES[game].bots) else ()
    return next((language.template(k) for k in known if name in language.in_each(k)), name)
