"""The stored evenings as interfaces may know them: without their deal numbers."""

from kartentisch.core.rules import Setup
from kartentisch.journal.documents import Documents
from kartentisch.journal.evenings import Entry as Entry
from kartentisch.journal.evenings import Journal
from kartentisch.table.table import Table


class Archive:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.documents = Documents(journal.database)
        self.entry, self.entries, self.latest = journal.entry, journal.entries, journal.latest
        self.totals, self.delete = journal.totals, journal.delete

    def open(self, setup: Setup, deal: int | None) -> Table:
        return Table.open(setup, self._journal, deal)

    def resume(self, evening: int) -> Table:
        return Table.resume(self._journal, evening)
