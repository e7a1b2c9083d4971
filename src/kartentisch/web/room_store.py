"""Keeps the host's key and the open tables across a restart."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from kartentisch.games import GAMES
from kartentisch.games.refusal import Refusal
from kartentisch.journal.documents import Documents
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening, NotWritten
from kartentisch.presentation.draft import Draft, Person
from kartentisch.presentation.options import Options
from kartentisch.table.table import Table
from kartentisch.web import credentials
from kartentisch.web.room import Room

_HOST_KEY = "host-key"
_ROOM = "room/"


class _StoredDraft(msgspec.Struct):
    game: str
    rules: dict[str, str]
    bots: int
    offered: bool
    players: int | None
    people: list[Person]
    limit: int | None
    served: list[str]


class _StoredRoom(msgspec.Struct):
    """Part of the stored format: new fields need defaults."""

    invitation: str
    code: str
    sitting: int
    seats: dict[str, int]
    evening: int | None = None
    draft: _StoredDraft | None = None


class RoomStore:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._documents = Documents(options.journal.database) if options.journal else None
        stored = self._documents.starting_with(_HOST_KEY) if self._documents else []
        self.host_key = stored[0] if stored and stored[0] else credentials.new_token()
        self._written = {_HOST_KEY: stored[0]} if stored else {}
        self._pending: dict[str, str | None] = {}
        self._put(_HOST_KEY, self.host_key)

    @property
    def is_behind(self) -> bool:
        return bool(self._pending)

    def load(self) -> Iterator[Room]:
        """A table that cannot be restored is left out; its evening stays in the file."""
        for body in self._documents.starting_with(_ROOM) if self._documents else []:
            with suppress(ValueError, KeyError, Refusal, NoSuchEvening, DamagedEvening):
                room = self._room(msgspec.json.decode(body, type=_StoredRoom))
                self._written[_ROOM + room.invitation] = body
                yield room

    def save(self, room: Room) -> None:
        stored = _StoredRoom(room.invitation, room.code, room.sitting, room.seats)
        if isinstance(d := room.stage, Draft):
            stored.draft = _StoredDraft(
                d.game,
                d.rules.as_text(),
                d.bots,
                d.offered,
                d.players,
                d.people,
                d.limit,
                [*room.served],
            )
        elif room.table:
            stored.evening = room.table.id
        self._put(_ROOM + room.invitation, msgspec.json.encode(stored).decode())

    def forget(self, room: Room) -> None:
        self._put(_ROOM + room.invitation, None)

    def retry(self) -> None:
        with suppress(NotWritten):
            while self._documents and self._pending:
                name, body = next(iter(self._pending.items()))
                if body is None:
                    self._documents.remove(name)
                    self._written.pop(name, None)
                else:
                    self._documents.put(name, body)
                    self._written[name] = body
                del self._pending[name]

    def _put(self, name: str, body: str | None) -> None:
        self._pending.pop(name, None)
        if self._documents and self._written.get(name) != body:
            self._pending[name] = body
            self.retry()

    def _room(self, stored: _StoredRoom) -> Room:
        if d := stored.draft:
            rules = GAMES[d.game].from_text(d.rules)
            room = Room(
                self._options, Draft(rules, d.bots, d.offered, d.players, d.people, limit=d.limit)
            )
            room.served.extend(d.served)
        else:
            assert self._options.journal
            room = Room(self._options, Table.resume(self._options.journal, stored.evening or 0))
        room.invitation, room.code = stored.invitation, stored.code
        room.sitting, room.seats = stored.sitting, stored.seats
        return room
