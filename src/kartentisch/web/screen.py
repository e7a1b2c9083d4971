"""One browser's place at a table, and what it has yet to be told."""

import asyncio
from collections import deque
from enum import StrEnum, auto
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import BANKER, Event
from kartentisch.table.director import Director
from kartentisch.table.options import Coach
from kartentisch.table.room import Room

_EVENTS_KEPT = 64


class Role(StrEnum):
    BOARD = auto()
    TV = auto()
    PHONE = auto()


class Receipt(NamedTuple):
    id: str
    turn: str | None  # the turn that this wish led to, if it was granted just now
    problem: str


class Screen:
    """Only the latest state is ever sent, so a slow browser builds up no backlog."""

    def __init__(self, room: Room, role: Role, guest: str | None, coach: Coach) -> None:
        self.room = room
        self.role = role
        self.guest = guest
        self.coach = coach
        self.advice: list[str] = []
        self.receipts: deque[Receipt] = deque(maxlen=_EVENTS_KEPT)
        self.unheard: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self.prompt_heard = ""
        self.edition = ""  # of the rules that its page has
        self.outdated = asyncio.Event()
        self.outdated.set()
        self.needs_advice = asyncio.Event()
        self.needs_advice.set()
        self.ended = asyncio.Event()
        self.saw_frame_come = False
        self._frame, self._seat = self.frame, self.seat
        self._heard = room.phase.events_shown if isinstance(room.phase, Director) else 0

    @property
    def who(self) -> str | None:
        return BANKER if self.role is Role.BOARD else self.guest

    @property
    def seat(self) -> SeatId | None:
        actor = self.room.actor(self.guest)
        return actor if isinstance(actor, int) else None

    @property
    def frame(self) -> tuple[int, int, bool] | None:
        """Tells one picture of the table from the next."""
        if isinstance(director := self.room.phase, Director):
            return self.room.sitting, director.frame_number, director.at_settlement
        return None

    def refresh(self) -> None:
        if self.frame != self._frame and isinstance(director := self.room.phase, Director):
            is_same_evening = self._frame and self._frame[0] == self.room.sitting
            self.unheard.extend(director.events_since(self._heard if is_same_evening else 0))
            self._heard, self.saw_frame_come = director.events_shown, True
            self._frame = self.frame
            self.advice = []
            if self.coach:
                self.needs_advice.set()
        if self.seat != self._seat:  # the advice was for someone else
            self._seat = self.seat
            self.set_coach(self.coach)
        self.outdated.set()

    def set_coach(self, coach: Coach) -> None:
        self.coach, self.advice = coach, []
        self.needs_advice.set()

    def end(self) -> None:
        self.ended.set()
