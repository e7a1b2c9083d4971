"""All open tables and the screens that show them."""

import asyncio
from collections import defaultdict

from kartentisch.table.director import KEEP_UP_SECONDS, Director, Manner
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
        self.wrong_codes = limits.WrongCodes()
        self._screens: defaultdict[Room, set[Screen]] = defaultdict(set)
        self._next_frame: dict[Room, asyncio.TimerHandle] = {}

    def open(self, start: Draft | Table) -> Room | None:
        """None if there are too many tables, even after clearing away a finished one."""
        if len(self.rooms) >= limits.TABLES:
            finished = (r for r in self.rooms.values() if r.table and r.table.view.settled)
            idle = next((room for room in finished if not self._screens[room]), None)
            if idle is None:
                return None
            self.close(idle)
        room = Room(self.options, start, self._manner)
        room.invitation, room.code = credentials.new_token(), credentials.new_code()
        while self.room_with_code(room.code):
            room.code = credentials.new_code()
        self.rooms[room.invitation] = room
        self.store.save(room)
        return room

    def close(self, room: Room) -> None:
        del self.rooms[room.invitation]
        self.options.set_aside(room.table)
        self.store.forget(room)
        if timer := self._next_frame.pop(room, None):
            timer.cancel()
        for screen in self._screens.pop(room, ()):
            screen.end()

    def room_with_code(self, typed: str) -> Room | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        return next((r for r in self.rooms.values() if credentials.matches(code, r.code)), None)

    def room_of(self, evening: int) -> Room | None:
        return next((r for r in self.rooms.values() if r.table and r.table.id == evening), None)

    def has_space_at(self, room: Room) -> bool:
        in_all = sum(map(len, self._screens.values()))
        return in_all < limits.SCREENS and len(self._screens[room]) < limits.SCREENS_PER_TABLE

    def attach(self, screen: Screen) -> None:
        self._screens[screen.room].add(screen)

    def detach(self, screen: Screen) -> None:
        self._screens.get(screen.room, set()).discard(screen)

    def publish(self, room: Room) -> None:
        """Store the table's seats, update its screens, and come back for its next frame."""
        self.store.save(room)
        for screen in self._screens[room]:
            screen.refresh()
        if timer := self._next_frame.pop(room, None):
            timer.cancel()
        if isinstance(director := room.phase, Director):
            seconds = director.seconds_to_next_frame()
            if seconds is not None:
                loop = asyncio.get_running_loop()
                self._next_frame[room] = loop.call_later(seconds, self._advance, room, director)

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(KEEP_UP_SECONDS)
            self.catch_up()

    def catch_up(self) -> None:
        """Retry failed saves, and follow evenings that have gone on in a terminal."""
        was_behind = self.store.is_behind
        self.store.retry()
        self.options.retry_saving()
        for room in list(self.rooms.values()):
            changed = isinstance(room.phase, Director) and room.phase.keep_up()
            if changed or was_behind != self.store.is_behind:
                self.publish(room)

    def _advance(self, room: Room, director: Director) -> None:
        director.tick()
        self.publish(room)
