"""Which frame is on the table, and when the next one comes."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kartentisch.core.moves import Decided, Event, Settled
from kartentisch.core.rules import View
from kartentisch.protocols import Frame
from kartentisch.vocabulary.speeds import Speed

_EVENTS_KEPT = 128


class Pacer:
    def __init__(
        self,
        last: Frame[View],
        clock: Callable[[], float],
        animated: bool,
        speed: Callable[[], Speed],
    ) -> None:
        self.clock, self._animated, self._speed = clock, animated, speed
        self.frame = Frame(last.view, news=last.events)
        self.frame_number = self.events_shown = 0
        self.shown_at = -math.inf
        self.result_at: float | None = None  # while a result that people want to read is shown
        self.at_settlement = last.view.settled
        self._coming: deque[Frame[View]] = deque()
        self._recent: deque[Event] = deque(maxlen=_EVENTS_KEPT)

    @property
    def is_busy(self) -> bool:
        return bool(self._coming)

    @property
    def holds_result(self) -> bool:
        """Whether a person's result is on the table, and computer players are still to come."""
        return self.is_busy and self.result_at is not None

    def events_since(self, count: int) -> list[Event]:
        """For a screen that has told of `count` events; also those that a key has cut short."""
        return list(self._recent)[count - self.events_shown :] if count < self.events_shown else []

    def seconds_to_next_frame(self) -> float | None:
        return self.seconds_left() if self._coming else None

    def seconds_left(self) -> float:
        """Of this frame's time."""
        return max(0.0, self.shown_at + self.frame.seconds * self._speed().stretch - self.clock())

    def advance(self) -> None:
        """To the next frame, and past those that take no time."""
        while self._coming:
            self._show(1)
            if self.frame.seconds:
                break

    def skip(self) -> None:
        if self._coming:
            self._show(len(self._coming))

    def hurry(self) -> None:
        """To the end of the suspense, or else of all that is being shown."""
        if self.frame.is_suspense:
            self._show(next(n for n, frame in enumerate(self._coming, 1) if not frame.is_suspense))
        else:
            self.skip()

    def show_move(self, frames: Iterable[Frame[View]], missed: Sequence[Event] = ()) -> None:
        """In place of whatever was still to come."""
        self._note([*(event for frame in self._coming for event in frame.events), *missed])
        self.frame, self._coming = Frame(self.frame.view), deque(frames)
        self._show(1 if self._animated else len(self._coming))

    def show_change(self, step: Frame[View], following: Iterable[Frame[View]]) -> None:
        """Of the company. It comes with the last frame, and is shown as a wish until then."""
        if self._coming:
            last, later = self._coming.pop(), step.view.company
            self.frame, *earlier = (
                replace(f, view=replace(f.view, company=f.view.company.bound_for(later)))
                for f in (self.frame, *self._coming)
            )
            last = replace(last, view=step.view, events=last.events + step.events)
            self._coming = deque([*earlier, last])
        else:
            result_at = self.result_at
            self._coming.append(step)
            self._show(1)
            self.result_at = result_at
        self._coming += following
        if not self._animated:
            self.skip()

    def _show(self, count: int) -> None:
        shown = [self._coming.popleft() for _frame in range(count)]
        events = tuple(event for frame in shown for event in frame.events)
        # The results of computer players who play on are no reason to hold back a key.
        is_first = not (self._coming and any(isinstance(e, Decided) for e in self.frame.news))
        self.frame = replace(shown[-1], events=events, news=self.frame.news + events)
        self.frame_number += 1
        self._note(events)
        self.shown_at = self.clock()
        is_result = is_first and any(isinstance(event, Decided) for event in events)
        self.result_at = self.shown_at if is_result else None
        self.at_settlement |= Settled(forced=False) in events

    def _note(self, events: Sequence[Event]) -> None:
        self._recent.extend(events)
        self.events_shown += len(events)
