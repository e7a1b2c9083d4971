"""One open table. `ask` is the way in, and its listeners are told of every change."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Self

from kartentisch.core.moves import BANKER, Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.store.errors import Cause
from kartentisch.store.records import Document, LiveEvening
from kartentisch.table import wishes
from kartentisch.table.director import TableSettings
from kartentisch.table.draft import Draft
from kartentisch.table.gathering import Gathering, When
from kartentisch.table.venue import Venue
from kartentisch.vocabulary.keys import Wish

# Enough to recognise anything that a whole party could still be waiting to hear about.
_REQUESTS_REMEMBERED = 256


class Table(Gathering):
    def __init__(self, venue: Venue, start: Draft | LiveEvening, settings: TableSettings) -> None:
        super().__init__(venue, start, settings)
        self.is_open = True
        self.opened = self.last_seen = time.time()
        self.listeners: set[Callable[[], object]] = set()
        # A web host gives these: how guests find it, and what brings it back after a restart.
        self.invitation = self.code = ""
        self.document: Document | None = None
        log = self.evening.played.log if self.evening else ()
        requests = dict.fromkeys(each.request for each in log if each.request)
        self.granted = deque(requests, maxlen=_REQUESTS_REMEMBERED)
        self._changing = asyncio.Lock()
        self._next_frame: asyncio.TimerHandle | None = None
        self._preparing: asyncio.Task[object] | None = None
        self._buying: asyncio.Task[None] | None = None
        venue.saver.listeners.add(self.publish)

    @classmethod
    async def open(cls, venue: Venue, start: Draft | LiveEvening, settings: TableSettings) -> Self:
        table = cls(venue, start, settings)
        await table.get_ready()
        return table

    async def get_ready(self) -> None:
        """Before it is first shown."""
        venue, game = self.venue, self.phase.game
        if venue.coach:  # so that the first hint is there at once
            prepare = partial(game.prepare_advice, self.phase.rules)
            self._preparing = venue.clock.create_task(venue.background.calculate(prepare))
        async with self.changing():
            if self.evening is None:
                self.offer(await venue.background.run(venue.last_evening))

    async def ask(self, wish: Wish) -> bool:
        """False if this very request was granted before. May raise `Refusal`."""
        request = wish.id and f"{wish.who}/{wish.id}"
        async with self._changing:
            try:
                if request in self.granted:
                    return False
                if not self.is_open:
                    raise Refusal(Reason.MOVED_ON)
                needed = wishes.handler_for(self, wish)(self, wish)
                if self.evening is None and self.draft.question is None:
                    self.draft.is_gathering = wish.do not in wishes.STARTING
                    if not self.draft.is_gathering:
                        self.begin(self.draft)
                if needed:
                    await self._store_and_show(needed.moves, request)
                    needed.then()
                self.granted.extend([request] if request else [])
                await self.venue.saver.save(self.evening, self.document)
                return True
            finally:
                self.publish()  # even a refused key cuts an animation short

    async def _store_and_show(
        self, moves: list[Move], request: str | None, *, is_basket: bool = False
    ) -> None:
        director = self.director
        evening, before = director.evening, director.played
        # If another window was quicker, the saver loads the evening again and drops the proposal.
        while evening.proposed is None:
            director.follow_evening()
            if evening.played is not before and evening.played.play_count != before.play_count:
                raise Refusal(Reason.PLAYED_ELSEWHERE)
            evening.proposed, pictures = evening.played.after(*moves, request=request)
            await self.venue.saver.save(evening)
        evening.played, evening.proposed = evening.proposed, None
        director.show(moves, pictures, is_basket=is_basket)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """For a change that is nobody's wish. Like one, it is stored and then published."""
        async with self._changing:
            try:
                yield
                await self.venue.saver.save(self.evening, self.document)
            finally:
                self.publish()

    def close(self) -> None:
        """What is not stored yet still will be."""
        self.is_open = False
        self.venue.saver.listeners.discard(self.publish)
        if self.evening:
            self.evening.is_open = False
        self.publish()

    @property
    def unsaved(self) -> Cause | None:
        """Why a restart would lose something of this table."""
        return self.venue.saver.why_unsaved(self.evening, self.document)

    @property
    def is_idle(self) -> bool:
        return not (self.listeners or self._changing.locked())

    @property
    def is_under_way(self) -> bool:
        return self.when is When.PLAY and not self.director.played.is_empty

    @property
    def is_blank(self) -> bool:
        """Whether it is a set-up in which nobody has sat down or typed a name."""
        is_as_opened = not (self.sitting or any(id_.startswith(BANKER) for id_ in self.granted))
        is_empty = is_as_opened or not self.phase.names()
        return is_empty and not (self.evening or self.phase.phones())

    def skip(self) -> None:
        if self.director.pacer.is_busy:
            self.director.pacer.hurry()
            self.publish()

    def publish(self) -> None:
        if self.evening and self.is_open:
            self.director.follow_evening()
        self.keep_going()
        for listener in [*self.listeners]:
            listener()

    def keep_going(self) -> None:
        """Come back for the next frame, or for a basket whose turn it is."""
        if self._next_frame:
            self._next_frame.cancel()
        if self.evening and self.is_open:
            if (seconds := self.director.pacer.seconds_to_next_frame()) is not None:
                self._next_frame = self.venue.clock.call_later(seconds, self._show_next_frame)
            elif self.director.due_basket():
                seconds = self.director.pacer.seconds_left()
                self._next_frame = self.venue.clock.call_later(seconds, self._start_buying)

    def _show_next_frame(self) -> None:
        if self.evening:
            self.director.pacer.advance()
        self.publish()

    def _start_buying(self) -> None:
        if self._buying is None or self._buying.done():
            self._buying = self.venue.clock.create_task(self._buy_basket())

    async def _buy_basket(self) -> None:
        async with self.changing():
            is_at_rest = self.is_open and self.evening and not self.director.pacer.is_busy
            if is_at_rest and (due := self.director.due_basket()):
                (guest, moves), baskets = due, self.director.baskets
                with suppress(Refusal):  # another window has played on
                    await self._store_and_show(
                        moves, baskets.by_guest[guest].ticket, is_basket=True
                    )
                baskets.use_up(guest)
