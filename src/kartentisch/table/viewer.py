"""One screen at a table: what it has yet to tell, and what its coach says."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import copy_context
from functools import partial

from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import BANKER, Event
from kartentisch.core.refusal import Refusal
from kartentisch.core.rules import View
from kartentisch.history.achievements import Achievements
from kartentisch.protocols import Frame
from kartentisch.table.table import Table
from kartentisch.table.venue import Coach

_EVENTS_KEPT = 128


class Viewer:
    def __init__(self, table: Table, coach: Coach, who: str | None = BANKER) -> None:
        """`who` is a guest, the banker, or None for a screen that only looks on."""
        self.table, self.coach, self.who = table, coach, who
        self.advice: list[str] = []
        self.advice_failed: Refusal | None = None
        self.achievements: Achievements | None = None  # at the settlement of a match
        self.saw_frame_come, self.says_you = False, True
        self.is_learning = False  # in a terminal; a browser keeps that itself
        self._unheard: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self._frame, self._seat, self._turn = self.frame, self.seat, table.turn
        self._events_heard = table.director.pacer.events_shown if table.evening else 0
        self._context = copy_context()  # its language, whoever's wish brings the next frame
        self._advising: asyncio.Task[None] | None = None
        self._redraw: Callable[[], object] = lambda: None

    def watch(self, redraw: Callable[[], object] = lambda: None) -> None:
        self._redraw = redraw
        self.table.listeners.add(self._follow)
        self.table.keep_going()
        self._ask_coach()

    def leave(self) -> None:
        self.table.listeners.discard(self._follow)
        if self._advising:
            self._advising.cancel()

    @property
    def own(self) -> Seat | None:
        """A phone's seat, also while it waits to come and once it has left."""
        return self.table.director.seat_of(self.who) if self.table.evening else None

    @property
    def seat(self) -> SeatId | None:
        """The seat for which this screen can act now."""
        return own.id if (own := self.own) and not own.away else None

    @property
    def you(self) -> SeatId | None:
        """The one person at this screen, if it is one."""
        if self.who in (BANKER, None):
            return self.table.director.view.company.lone_person if self.says_you else None
        return own.id if (own := self.own) and not own.is_new else None

    @property
    def shown(self) -> Frame[View]:
        return self.table.director.frame_for(self.you)

    @property
    def frame(self) -> tuple[int, int, bool] | None:
        """Tells one picture of the table from the next."""
        pacer = self.table.director.pacer if self.table.evening else None
        return (self.table.sitting, pacer.frame_number, pacer.at_settlement) if pacer else None

    def take_events(self) -> list[Event]:
        """Since the last call; also those that a key has cut short."""
        events = list(self._unheard)
        self._unheard.clear()
        return events

    def set_coach(self, coach: Coach) -> None:
        self.coach, self.advice = coach, []
        self._ask_coach()

    async def advised(self) -> None:
        """Returns once advice and achievements are those of the frame."""
        if self._advising:
            await asyncio.wait([self._advising])

    def _follow(self) -> None:
        frame, seat, table = self.frame, self.seat, self.table
        if frame and frame != self._frame:
            pacer = table.director.pacer
            if not (self._frame and self._frame[0] == table.sitting):
                self._unheard.clear()
                self._events_heard, self.achievements = 0, None
            self._unheard.extend(pacer.events_since(self._events_heard))
            self._events_heard, self.saw_frame_come = pacer.events_shown, True
            # Within a turn it stays until it is replaced, or it would flicker and be spoken again.
            if self._turn != table.turn or pacer.at_settlement:
                self._turn, self.advice = table.turn, []
        if seat != self._seat:  # the advice was for someone else
            self.advice = []
        if (frame, seat) != (self._frame, self._seat):
            self._frame, self._seat = frame, seat
            self._ask_coach()
        self._redraw()

    def _ask_coach(self) -> None:
        """In the background and after the picture, so that a hint never makes the table wait."""
        if self._advising:
            self._advising.cancel()
        if self.table.evening and (self.coach or self.table.director.pacer.at_settlement):
            clock = self.table.venue.clock
            self._advising = clock.create_task(self._advise(), context=self._context.copy())

    async def _advise(self) -> None:
        director, calculate = self.table.director, self.table.venue.background.calculate
        before = self.advice, self.achievements, self.advice_failed
        try:
            has_an_aim = director.played.setup.rounds or director.game.puzzle
            if director.pacer.at_settlement and has_an_aim:
                self.achievements = await calculate(lambda: director.achievements)
            self.advice = await calculate(self._coaching()) if self.coach else []
            self.advice_failed = None
        except Refusal as refusal:
            self.advice_failed = refusal
        if (self.advice, self.achievements, self.advice_failed) != before:
            self._redraw()

    def _coaching(self) -> Callable[[], list[str]]:
        director, seat = self.table.director, self.seat
        game, frame = director.game, self.shown
        if director.pacer.at_settlement and game.hindsight:
            return partial(game.hindsight.luck_and_skill, frame.view, director.review.events, seat)
        if self.coach is Coach.AFTER and game.hindsight:
            return partial(game.lessons, frame, seat)
        return partial(game.advice, frame.view, seat)
