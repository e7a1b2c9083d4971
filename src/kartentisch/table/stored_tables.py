"""Keeps a web host's tables across a restart, and closed ones until their evenings go on."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import msgspec

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import Settled
from kartentisch.core.names import valid_name
from kartentisch.core.refusal import Refusal
from kartentisch.protocols import OFFER, PLAYERS
from kartentisch.store.errors import DamagedEvening, EveningRef, NoSuchEvening
from kartentisch.store.records import Document, LiveEvening
from kartentisch.table.baskets import Basket
from kartentisch.table.director import TableSettings
from kartentisch.table.draft import Draft, Person
from kartentisch.table.table import Table
from kartentisch.table.venue import Venue
from kartentisch.vocabulary import packs

_OPEN = "room/"
_CLOSED = "closed/"
_CLOSED_KEPT = 50
TOKEN = r"^[A-Za-z0-9_-]{24,}\Z"


class _StoredDraft(msgspec.Struct):
    """Stored with the answers to its game's own questions, each under its name."""

    game: str
    rules: dict[str, str]
    bots: int
    offered: bool
    players: int | None
    people: list[Person]
    served: list[str]  # the requests that have been granted; an evening's are with its moves
    known_bots: list[tuple[str, str]] = []
    is_gathering: bool = False
    rounds: int | None = None
    terms: dict[str, int] = {}
    is_led: bool = False


class _StoredTable(msgspec.Struct, omit_defaults=True):
    """Part of the stored format: new fields need defaults."""

    invitation: Annotated[str, msgspec.Meta(pattern=TOKEN)]
    code: Annotated[str, msgspec.Meta(pattern=r"^[A-Z]+\Z")]
    sitting: int
    seats: dict[str, Any]  # checked one by one, so that a damaged seat costs no other
    evening: int | None = None
    draft: dict[str, Any] | None = None
    asking: dict[str, Any] = {}
    pack: Any = None
    opened: Any = None
    shows_last_result: bool = False  # of an evening that has ended by itself
    baskets: dict[str, Any] = {}
    hosted: list[EveningRef] = []
    closed: float = 0
    is_empty: bool = False  # a closed table's evening


class StoredTables:
    def __init__(self, venue: Venue) -> None:
        """Reads the disk."""
        self._venue, self._saver = venue, venue.saver
        self.lost_tables = self.lost_seats = 0  # the host has to be told
        self._closed: dict[str, _StoredTable] = {}
        for name, body in self._read(_CLOSED):
            with suppress(ValueError, TypeError, AttributeError):
                fields = msgspec.json.decode(body)
                # Release 1.0 kept most of the fields one level down.
                self._closed[name] = msgspec.convert(fields.get("room", {}) | fields, _StoredTable)

    def load(self) -> list[Table]:
        """A table that cannot be restored is cleared away; its evening stays in the file."""
        tables = []
        for name, body in self._read(_OPEN):
            lost_before = self.lost_seats
            try:
                table = self._table(name, msgspec.json.decode(body, type=_StoredTable))
            except (NoSuchEvening, DamagedEvening, ValueError, TypeError, KeyError, Refusal) as why:
                self.lost_tables += not isinstance(why, NoSuchEvening)
                self._saver.put(name, None)
            else:
                tables.append(table)
                self.keep(table, _text(table) if self.lost_seats == lost_before else None)
        return tables

    def keep(self, table: Table, stored: str | None = None) -> None:
        """Under its present invitation, and no longer under an earlier one."""
        self._drop(table)
        table.document = Document(_OPEN + table.invitation, partial(_text, table), stored)
        self._saver.keep(table.document)

    def close(self, table: Table) -> list[int]:
        """Gives the empty evenings to clear away. The latest may still be continued."""
        self._drop(table)
        if (evening := table.evening) is None:
            return []
        is_empty = evening.played.is_empty
        if evening.played.game.puzzle or (is_empty and evening.played.view.settled):
            return [evening.id] if evening.id and is_empty else []
        earlier = sorted(self._closed.items(), key=lambda pair: -pair[1].closed)
        outdated = {
            name: closed.evening if closed.is_empty else None
            for place, (name, closed) in enumerate(earlier, 1)
            if place >= _CLOSED_KEPT or (is_empty and closed.is_empty)
        }
        self._forget_closed(outdated)
        self._closed[_closed_name(evening)] = closed = _stored(table)
        closed.closed, closed.is_empty = time.time(), is_empty
        self._saver.put(_closed_name(evening), msgspec.json.encode(closed).decode())
        return list(filter(None, outdated.values()))

    def reopen(self, table: Table) -> None:
        """If its evening was at a table before, it gets that table's invitation and seats."""
        if table.evening and (name := _closed_name(table.evening)) in self._closed:
            self._restore(table, self._closed[name])
            self._forget_closed([name])

    def closed_after(self, evening: EveningRef, *, with_phones: bool) -> EveningRef | None:
        """The last evening of the closed table at which that one was played."""
        for was in self._closed.values():
            is_its = was.evening == evening.id or evening in was.hosted
            if is_its and was.evening and (was.seats or not with_phones):
                return EveningRef(was.evening)
        return None

    def may_reopen(self, invitation: str) -> bool:
        return any(closed.invitation == invitation for closed in self._closed.values())

    def forget_closed(self, evening: int | None = None) -> None:
        """That evening's, or all."""
        self._forget_closed(
            [n for n, was in self._closed.items() if evening in (None, was.evening)]
        )

    def _forget_closed(self, names: Iterable[str]) -> None:
        for name in names:
            del self._closed[name]
            self._saver.put(name, None)

    def _drop(self, table: Table) -> None:
        if table.document:
            table.document = self._saver.put(table.document.name, None)

    def _read(self, prefix: str) -> Iterable[tuple[str, Any]]:
        return self._venue.store.documents(f"{prefix}*").items() if self._venue.store else ()

    def _table(self, name: str, stored: _StoredTable) -> Table:
        venue = self._venue
        if name != _OPEN + stored.invitation or venue.store is None:
            raise ValueError(name)
        if stored.draft:
            d = msgspec.convert(stored.draft, _StoredDraft)
            game, given = GAMES[d.game], stored.draft | {OFFER.name: int(d.offered)}
            asked = (question.name for question in (*game.questions, PLAYERS))
            answered = {name: given[name] for name in asked if given.get(name)}
            draft = Draft(game, game.house_rules.from_text(d.rules), d.bots, d.people, d.known_bots)
            draft.answered = msgspec.convert(answered, dict[str, int])
            draft.is_gathering, draft.terms, draft.is_led = d.is_gathering, d.terms, d.is_led
            draft.set_rounds(str(d.rounds or ""))
            draft.check()
            table = Table(venue, draft, TableSettings())
            table.granted.extend(d.served)
            table.offer(venue.last_evening())
        else:
            evening = LiveEvening.loaded(venue.store, EveningRef(stored.evening or 0))
            table = Table(venue, evening, TableSettings())
            if stored.shows_last_result and Settled(forced=True) in evening.played.last_events:
                table.director.pacer.at_settlement = False
        self._restore(table, stored)
        if type(stored.opened) is float and 0 < stored.opened < table.opened:
            table.opened = table.last_seen = stored.opened
        return table

    def _restore(self, table: Table, stored: _StoredTable) -> None:
        if table.evening:
            director, seats = table.director, table.evening.played.company.seats
            free = [seat.id for seat in seats if not (seat.bot or seat.is_new)]
            for guest, seat in stored.seats.items():
                if type(seat) is int and seat in free:
                    director.seats[guest] = free.pop(free.index(seat))
                elif isinstance(seat, str):
                    director.seats[guest] = seat
            director.follow_seats()
            self.lost_seats += len(stored.seats) - len(director.seats)
            for guest, basket in stored.baskets.items():
                with suppress(msgspec.ValidationError):
                    director.baskets.by_guest[guest] = msgspec.convert(basket, Basket)
        table.invitation, table.code, table.sitting = stored.invitation, stored.code, stored.sitting
        for guest, name in stored.asking.items():
            if re.fullmatch("[0-9a-f]+", guest) and isinstance(name, str):
                with suppress(Refusal):
                    table.asking[guest] = name if name in table.phase.names() else valid_name(name)
        table.pack = packs.named(stored.pack)
        table.hosted.extend(stored.hosted)


def _closed_name(evening: LiveEvening) -> str:
    """Unlike its number, an evening's start is known before it is stored, and in any file."""
    return f"{_CLOSED}{evening.played.started!r}"


def _stored(table: Table) -> _StoredTable:
    stored = _StoredTable(table.invitation, table.code, table.sitting, {}, hosted=[*table.hosted])
    stored.asking, stored.pack, stored.opened = table.asking, table.pack, table.opened
    if evening := table.evening:
        # While its last move is being stored, the result is about to be shown.
        is_over = (evening.proposed or evening.played).view.settled
        stored.shows_last_result = is_over and not table.director.pacer.at_settlement
        stored.seats, stored.evening = table.director.seats, evening.id
        stored.baskets = table.director.baskets.by_guest
    else:
        d = table.draft
        rules, offered, served = d.rules.as_text(), OFFER.name in d.answered, [*table.granted]
        common = d.game.name, rules, d.bots, offered, d.players, d.people, served, d.known_bots
        whole = _StoredDraft(*common, d.is_gathering, d.rounds, d.terms, d.is_led)
        stored.draft = d.answered | msgspec.structs.asdict(whole)
    return stored


def _text(table: Table) -> str | None:
    if table.evening and table.evening.id is None and table.document:
        return table.document.stored  # until the evening has a number
    return msgspec.json.encode(_stored(table)).decode()
