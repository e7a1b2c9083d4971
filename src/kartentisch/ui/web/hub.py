"""All the open tables of a web host: opening, finding, closing and tidying them."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from kartentisch.core.company import Seat
from kartentisch.store.errors import Cause, EveningRef, StorageError
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Store
from kartentisch.table.director import TableSettings
from kartentisch.table.draft import Draft
from kartentisch.table.gathering import When
from kartentisch.table.stored_tables import StoredTables
from kartentisch.table.table import Table
from kartentisch.table.venue import Venue
from kartentisch.ui.web import credentials, limits
from kartentisch.ui.web.host import Gate, Network
from kartentisch.ui.web.host_keys import HostKeys


class Hub:
    def __init__(self, venue: Venue, network: Network | None, language: str) -> None:
        """Reads the disk."""
        self.venue = venue
        self.network = network  # None: there is one screen, and it is the host's
        self.gate: Gate | None = None  # a server's
        self.language = language  # for browsers that ask for none of ours
        self.keys, self.stored = HostKeys(venue.store, venue.saver), StoredTables(venue)
        self.tables: dict[str, Table] = {}  # by invitation
        self._visited: set[Table] = set()
        self._clearing: set[asyncio.Task[None]] = set()  # the loop itself keeps no task alive
        for table in self.stored.load():
            self._add(table)

    async def open(self, start: Draft | LiveEvening, once: str | None = None) -> Table | None:
        """None if there are too many tables, even after clearing away a finished one.

        A form that is sent twice has the same `once`, and opens one table.
        """
        already = self._opened_by(once)
        if isinstance(start, LiveEvening):
            at_it = (table for table in self.tables.values() if table.evening is start)
            already = next(at_it, None) or self.table_of(start.ref)
        if already:
            return already
        self.tidy_up(for_a_new_one=True)
        if len(self.tables) >= limits.TABLES:
            finished = (t for t in self.tables.values() if t.when is When.SETTLED and t.is_idle)
            if (idle := next(finished, None)) is None:
                return None
            self._remove(idle)
        table = Table(self.venue, start, TableSettings())
        table.invitation, table.code = credentials.new_token(), credentials.new_code()
        table.granted.extend([once] if once else [])
        self.stored.reopen(table)
        self._add(table)
        self.stored.keep(table)
        await table.get_ready()
        return table

    async def resume(self, evening: LiveEvening) -> Table | None:
        """At its own table, even if a rematch has been set up there since."""
        table = await self.table_after(evening.ref, evening.played.company.seats)
        if table is None or evening.played.view.settled or evening.played.game.puzzle:
            return await self.open(evening)
        async with table.changing():
            if table.is_open and not (table.is_under_way or self.table_of(evening.ref)):
                table.begin(evening)
        return await self.open(evening)

    async def rematch(
        self, table: Table | None, draft: Draft, once: str | None, *, at_once: bool = False
    ) -> Table | None:
        """At that table, so that its phones and television come along; or else at a new one."""
        if already := self._opened_by(once):
            return already
        if table is None:
            if at_once:
                draft.start()
            return await self.open(draft, once)
        async with table.changing():
            if table.is_open and once not in table.granted:
                table.granted.extend([once] if once else [])
                table.rematch(draft, at_once=at_once)
        return table

    async def table_after(
        self, evening: EveningRef | None, company: Iterable[Seat], *, with_phones: bool = False
    ) -> Table | None:
        """Where that evening was played, unless others or a game under way have it.

        A closed one is reopened.
        """
        if evening is None:
            return None
        names = {seat.name for seat in company if not seat.bot}
        for table in self.tables.values():
            if table is self.table_of(evening) or evening in table.hosted:
                is_theirs = names & set(table.phase.names()) or not table.phase.names()
                is_wanted = is_theirs and (table.phase.phones() or not with_phones)
                return table if is_wanted and not table.is_under_way else None
        with suppress(StorageError):  # a new table will do
            if last := self.stored.closed_after(evening, with_phones=with_phones):
                played = (closed := await self.venue.resume(last)).played
                is_free = played.view.settled or played.is_empty or last.id == evening.id
                if is_free and any(map(played.company.find, names)):
                    return await self.open(closed)
        return None

    def _opened_by(self, once: str | None) -> Table | None:
        return next((table for table in self.tables.values() if once in table.granted), None)

    async def close(self, table: Table) -> None:
        async with table.changing():
            if table.is_open:
                self._remove(table)
        await asyncio.gather(*self._clearing)

    def tidy_up(self, *, for_a_new_one: bool = False) -> None:
        for table in list(self.tables.values()):
            was_visited = for_a_new_one and table in self._visited
            has_gone_back = was_visited and table.is_blank
            is_old = time.time() - table.last_seen > limits.ABANDONED_SECONDS
            is_spare = not table.is_under_way and (has_gone_back or is_old)
            # The start page leads back to a puzzle anyway.
            if table.is_idle and (is_spare or (table.phase.game.puzzle and was_visited)):
                self._remove(table)

    async def follow_name(self, old: str, new: str) -> None:
        """It has been corrected in the file."""
        for table in list(self.tables.values()):
            async with table.changing():
                table.follow_name(old, new)
        await self.venue.saver.look()

    async def let_phones_join(self, wanted: bool) -> None:
        """May raise `Refusal`."""
        assert self.gate
        self.network = await self.gate.open_to_home_network(wanted)
        self.publish_all()

    async def renew_keys(self) -> None:
        """Whatever admitted anyone does so no more. Phones that scan again have their seats."""
        self.keys.renew()
        self.stored.forget_closed()  # their invitations would come back with their evenings
        before, self.tables = self.tables, {}
        for table in before.values():
            table.invitation, table.code = credentials.new_token(), credentials.new_code()
            self._add(table)
            self.stored.keep(table)
        self.publish_all()
        await self.keys.save()

    def publish_all(self) -> None:
        for table in self.tables.values():
            table.publish()

    def unsaved(self, table: Table | None = None) -> Cause | None:
        """Why a restart would lose something of this table, or of any; or the host's keys."""
        return (table.unsaved if table else self.venue.why_unsaved()) or self.keys.unsaved

    def newest_first(self) -> list[Table]:
        return sorted(self.tables.values(), key=lambda table: -table.opened)

    def unsettled(self) -> list[Table]:
        """As far as their screens know."""
        tables = [table for table in self.newest_first() if not table.phase.game.puzzle]
        return [t for t in tables if not (t.evening and t.director.pacer.at_settlement)]

    def table_with_code(self, typed: str) -> Table | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        return next((t for t in self.tables.values() if credentials.matches(code, t.code)), None)

    def table_of(self, evening: EveningRef | None) -> Table | None:
        refs = ((table, table.evening and table.evening.ref) for table in self.tables.values())
        return next((table for table, ref in refs if ref and evening and evening.means(ref)), None)

    def has_space_at(self, table: Table) -> bool:
        in_all = sum(len(each.listeners) for each in self.tables.values())
        return in_all < limits.SCREENS and len(table.listeners) < limits.SCREENS_PER_TABLE

    def note_visit(self, table: Table) -> None:
        table.last_seen = time.time()
        self._visited |= {table} if table.is_open else set()

    def _add(self, table: Table) -> None:
        while self.table_with_code(table.code):
            table.code = credentials.new_code()
        self.tables[table.invitation], table.on_leaving = table, self._clear_if_empty

    def _remove(self, table: Table) -> None:
        del self.tables[table.invitation]
        self._visited.discard(table)
        table.close()
        for evening in self.stored.close(table):
            if not self.table_of(EveningRef(evening)):
                self._clear_away(EveningRef(evening))

    def _clear_if_empty(self, left: LiveEvening) -> None:
        if left.played.is_empty and left.ref:
            self._clear_away(left.ref)

    def _clear_away(self, evening: EveningRef) -> None:
        if store := self.venue.store:
            work = self.venue.background.run(partial(_delete_if_empty, store, evening))
            self._clearing.add(task := self.venue.clock.create_task(work))
            task.add_done_callback(self._clearing.discard)


def _delete_if_empty(store: Store, evening: EveningRef) -> None:
    with suppress(StorageError):
        played, entry = store.load(evening)
        if played.is_empty:
            store.delete(entry.ref)
