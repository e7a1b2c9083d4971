"""The stored evenings as interfaces may know them: without their deal numbers."""

from contextlib import suppress
from functools import lru_cache

from kartentisch.catalogue import GAMES
from kartentisch.core import changes
from kartentisch.core.company import Seat
from kartentisch.core.moves import Move
from kartentisch.core.names import comparable, shown, valid_name
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.journal.course import Course
from kartentisch.journal.errors import BadFile, DamagedEvening, Flaw, StorageError
from kartentisch.journal.evenings import Entry as Entry
from kartentisch.journal.evenings import Journal, entry_of
from kartentisch.journal.evenings import Listed as Listed
from kartentisch.journal.evenings import Selection as Selection
from kartentisch.table.saver import Saver
from kartentisch.table.table import Table
from kartentisch.text.language import in_each

# Long enough for a commit on a good disk, short enough for a page.
_GLANCE_SECONDS = 0.004
_FIRST_GLANCE_SECONDS = 0.25
_EVENINGS_NAMED = 5


class Archive:
    """Every method reads the disk, and may be called from any thread."""

    def __init__(self, journal: Journal, saver: Saver) -> None:
        self._journal, self.saver = journal, saver
        self._glanced: dict[Selection, list[Listed]] = {}
        self.entry, self.entries, self.latest = journal.entry, journal.entries, journal.latest
        self.entries_with_totals, self.search = journal.entries_with_totals, journal.search
        self.grades_of = journal.grades_of
        self.documents, self.delete = journal.documents, journal.delete

    def resume(self, evening: int) -> Table:
        return Table(self._journal.load(evening), self.saver)

    def opened(self, evening: int) -> tuple[Table, Entry]:
        course = self._journal.load(evening)
        return Table(course, self.saver), entry_of(course)

    def clear_away(self, evening: int) -> None:
        """Delete an evening if it is still empty."""
        with suppress(StorageError):
            if self.resume(evening).is_empty:
                self.delete(evening)

    def rename(self, old: str, new: str) -> tuple[int, list[DamagedEvening]]:
        """In all evenings or none. Gives how many changed, and those that could not be read."""
        moves, damaged = self._renamings(old, new)
        self._journal.extend(moves)
        return len(moves), damaged

    def check_renaming(self, old: str, new: str) -> None:
        self._renamings(old, new)

    def _renamings(
        self, old: str, new: str
    ) -> tuple[list[tuple[Course, Move]], list[DamagedEvening]]:
        new, listed = valid_name(new), self.entries()
        found = [(e, seat) for e in listed if isinstance(e, Entry) if (seat := _seat(e, old))]
        # A person may have a computer player's name, but is never the same player.
        found = [(entry, seat) for entry, seat in found if not seat.bot] or found
        if not found:
            raise Refusal(Reason.NAME_NOT_STORED, name=shown(old))
        moves, together = [], []
        for entry, seat in reversed(found):
            company = (course := self._journal.load(entry.id)).state.company
            try:
                if seat.name != new:
                    moves.append((course, changes.renaming(company, seat, new)))
            except Refusal:
                together.append(str(entry.id))
        if together:
            ids = ", ".join(together[:_EVENINGS_NAMED]) + ", …" * (len(together) > _EVENINGS_NAMED)
            raise Refusal(Reason.SAT_TOGETHER, name=shown(old), other=new, ids=ids)
        return moves, [entry for entry in listed if isinstance(entry, DamagedEvening)]

    def glance(self, which: Selection) -> list[Listed]:
        """Like `entries`; but while the file is in use, the list as it was last time."""
        key = which._replace(without=())
        try:
            patience = _GLANCE_SECONDS if key in self._glanced else _FIRST_GLANCE_SECONDS
            self._glanced[key] = self.entries(which, patience)
        except BadFile as bad:
            if bad.flaw is not Flaw.IN_USE:
                raise
        return [e for e in self._glanced.setdefault(key, []) if e.id not in which.without]


def _seat(entry: Entry, name: str) -> Seat | None:
    """A computer player is also found by its name in another language, as `stats` shows it."""
    if seat := entry.company.find(name):
        return seat
    alike = _in_each_language(entry.setup.game, comparable(name))
    return next((seat for seat in entry.company.seats if seat.bot and seat.name in alike), None)


@lru_cache(maxsize=16)
def _in_each_language(game: str, name: str) -> list[str]:
    known = (in_each(own) for own, _style in bots.PLAYERS) if (bots := GAMES[game].bots) else ()
    return next((names for names in known if name in map(comparable, names)), [])
