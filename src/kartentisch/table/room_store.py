"""Keeps the host's key and the open tables across a restart."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Refusal
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening, NotWritten
from kartentisch.protocols import OFFER
from kartentisch.table.director import Manner
from kartentisch.table.draft import Draft, Person
from kartentisch.table.options import Options
from kartentisch.table.room import Room

_HOST_KEY = "host-key"
_ROOM = "room/"


class _StoredDraft(msgspec.Struct):
    """Stored with the answers to its game's own questions, each under its name."""

    game: str
    rules: dict[str, str]
    bots: int
    offered: bool
    players: int | None
    people: list[Person]
    served: list[str]


class _StoredRoom(msgspec.Struct):
    """Part of the stored format: new fields need defaults."""

    invitation: str
    code: str
    sitting: int
    seats: dict[str, int]
    evening: int | None = None
    draft: dict[str, Any] | None = None


class RoomStore:
    def __init__(self, options: Options, manner: Manner, fresh_key: str) -> None:
        self._options, self._manner = options, manner
        self._documents = options.archive.documents if options.archive else None
        stored = self._documents.starting_with(_HOST_KEY) if self._documents else []
        self.host_key = stored[0] if stored and stored[0] else fresh_key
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
        if isinstance(d := room.phase, Draft):
            rules, offered, served = d.rules.as_text(), OFFER.name in d.answered, [*room.served]
            common = _StoredDraft(d.game.name, rules, d.bots, offered, d.players, d.people, served)
            stored.draft = d.answered | msgspec.structs.asdict(common)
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
        if stored.draft:
            d = msgspec.convert(stored.draft, _StoredDraft)
            game, given = GAMES[d.game], stored.draft | {OFFER.name: int(d.offered)}
            answered = {q.name: given[q.name] for q in game.questions if given.get(q.name)}
            draft = Draft(game, game.house_rules.from_text(d.rules), d.bots, d.people)
            draft.answered = msgspec.convert(answered, dict[str, int])
            room = Room(self._options, draft, self._manner)
            room.served.extend(d.served)
        else:
            assert self._options.archive
            table = self._options.archive.resume(stored.evening or 0)
            room = Room(self._options, table, self._manner)
        room.invitation, room.code = stored.invitation, stored.code
        room.sitting, room.seats = stored.sitting, stored.seats
        return room
