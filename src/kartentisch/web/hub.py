"""All open tables and the screens that show them."""

import asyncio
import math
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from kartentisch.core.company import Seat
from kartentisch.journal.errors import Cause
from kartentisch.table.director import Director, Manner
from kartentisch.table.draft import Draft
from kartentisch.table.options import Options
from kartentisch.table.room import Room
from kartentisch.table.room_store import RoomStore
from kartentisch.table.table import Table
from kartentisch.web import credentials, limits
from kartentisch.web.network import Site
from kartentisch.web.screen import Screen


class Hub:
    def __init__(self, options: Options, site: Site, language: str) -> None:
        self.options = options
        self.site = site
        self.language = language  # for browsers that ask for none of ours
        self._manner = Manner(options.animate)
        self.store = RoomStore(options, self._manner, credentials.new_token())
        self.rooms = {room.invitation: room for room in self.store.load()}
        for room in self.rooms.values():
            if isinstance(room.phase, Draft):
                room.earlier = options.last_company(room.phase.game.name)
        self.wrong_codes = limits.WrongCodes()
        self._screens: defaultdict[Room, set[Screen]] = defaultdict(set)
        self._next_frame: dict[Room, asyncio.TimerHandle] = {}
        self._locks = {room: asyncio.Lock() for room in self.rooms.values()}
        self._warned: dict[Room, Cause | None] = {}
        self._tended = asyncio.Event()
        self._next_tending: asyncio.TimerHandle | None = None

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # the loop has ended
                loop.call_soon_threadsafe(self._tend)

        if saver := self.options.saver:
            saver.wake = wake
        self._tend()

    async def open(self, start: Draft | Table, once: str | None = None) -> Room | None:
        """None if there are too many tables, even after clearing away a finished one.

        A form that is sent twice has the same `once`, and opens one table.
        """
        earlier: tuple[Seat, ...] = ()
        if isinstance(start, Draft):
            earlier = await asyncio.to_thread(self.options.last_company, start.game.name)
            once = once and f"{start.game.name}/{once}"
            already = next((r for r in self.rooms.values() if once and once in r.served), None)
        else:
            already = self.room_of(start)
        if already:
            return already
        if len(self.rooms) >= limits.TABLES:
            finished = (r for r in self.rooms.values() if r.table and r.table.view.settled)
            idle = next((r for r in finished if not (self._screens[r] or self._is_busy(r))), None)
            if idle is None:
                return None
            self._remove(idle)
        room = Room(self.options, start, self._manner)
        room.invitation, room.code = credentials.new_token(), credentials.new_code()
        while self.room_with_code(room.code):
            room.code = credentials.new_code()
        room.earlier = earlier
        room.served.extend([once] if once else [])
        self.rooms[room.invitation], self._locks[room] = room, asyncio.Lock()
        async with self.changing(room):
            await self.stored(room)
        return room

    async def close(self, room: Room) -> None:
        async with self.changing(room) as is_open:
            if is_open:
                self._remove(room)
                await self.stored(room)

    @asynccontextmanager
    async def changing(self, room: Room) -> AsyncIterator[bool]:
        """One change at a time for each table, shown at its end. Gives whether it is still open."""
        async with self._locks.get(room) or asyncio.Lock():
            try:
                yield room in self._locks
            finally:
                if room in self._locks:
                    self._publish(room)

    async def stored(self, room: Room) -> None:
        """Until the table and its seats are on the disk, or are known not to be."""
        if room in self._locks:
            self.store.save(room)
        while self.store.is_waiting(room):
            self._plan_tending()
            await self._tended.wait()

    def room_with_code(self, typed: str) -> Room | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        return next((r for r in self.rooms.values() if credentials.matches(code, r.code)), None)

    def room_of(self, table: Table) -> Room | None:
        at_tables = ((room, room.table) for room in self.rooms.values() if room.table)
        return next((r for r, t in at_tables if t is table or (t.id and t.id == table.id)), None)

    def has_space_at(self, room: Room) -> bool:
        in_all = sum(map(len, self._screens.values()))
        return in_all < limits.SCREENS and len(self._screens[room]) < limits.SCREENS_PER_TABLE

    def attach(self, screen: Screen) -> None:
        self._screens[screen.room].add(screen)

    def detach(self, screen: Screen) -> None:
        self._screens.get(screen.room, set()).discard(screen)

    def _is_busy(self, room: Room) -> bool:
        return self._locks[room].locked()

    def _remove(self, room: Room) -> None:
        del self.rooms[room.invitation], self._locks[room]
        self._warned.pop(room, None)
        self.options.set_aside(room.table)
        self.store.forget(room)
        if timer := self._next_frame.pop(room, None):
            timer.cancel()
        for screen in self._screens.pop(room, ()):
            screen.end()

    def _publish(self, room: Room) -> None:
        """Update the table's screens, and come back for its next frame."""
        self._warned[room] = self.store.unsaved(room)
        for screen in self._screens[room]:
            screen.refresh()
        if timer := self._next_frame.pop(room, None):
            timer.cancel()
        if isinstance(director := room.phase, Director):
            seconds = director.seconds_to_next_frame()
            if seconds is not None:
                loop = asyncio.get_running_loop()
                self._next_frame[room] = loop.call_later(seconds, self._advance, room, director)

    def _advance(self, room: Room, director: Director) -> None:
        director.tick()
        self._publish(room)

    def _tend(self) -> None:
        """Take the saver's news: what is stored, what is not, and what went on in a terminal."""
        if saver := self.options.saver:
            saver.tend()
        for room in self.rooms.values():
            if self._is_busy(room):
                continue
            followed = isinstance(room.phase, Director) and room.phase.keep_up()
            if followed or self.store.unsaved(room) != self._warned.get(room):
                self._publish(room)
        self._tended.set()
        self._tended.clear()
        self._plan_tending()

    def _plan_tending(self) -> None:
        """Only ever sooner than planned, so that nobody who waits is overlooked."""
        loop, planned = asyncio.get_running_loop(), self._next_tending
        seconds = self.options.saver.seconds_to_tend() if self.options.saver else math.inf
        if math.isinf(seconds) or (planned and planned.when() <= loop.time() + seconds):
            return
        if planned:
            planned.cancel()
        self._next_tending = loop.call_later(seconds, self._tend_as_planned)

    def _tend_as_planned(self) -> None:
        self._next_tending = None
        self._tend()
