"""The stack of scenes. Each key is handled whole before the next, so none can be lost."""

import math
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

from kartentisch.core.refusal import Refusal
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.journal.errors import StorageError
from kartentisch.table.director import Manner
from kartentisch.table.draft import Draft
from kartentisch.table.options import Options
from kartentisch.table.room import Room
from kartentisch.table.table import Table
from kartentisch.text import language
from kartentisch.text.keys import DOUBLE_CLICK_SECONDS
from kartentisch.wording.menu import Go
from kartentisch.wording.problems import explain


class Scene:
    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.problem = ""  # why the last key was refused

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, key: str) -> None:
        """A character as typed, or a name such as "enter". May raise `Refusal`."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Only text fields take a paste: elsewhere its digits would buy cards."""

    def tick(self) -> None:
        """Called when the time from `wake_in` has passed."""

    def wake_in(self) -> float:
        return math.inf

    def alarms(self) -> list[chrome.Message]:
        return [chrome.alarm(self.problem)] if self.problem else []


class Stage:
    def __init__(self, options: Options, clock: Callable[[], float] = time.monotonic) -> None:
        self.options = options
        self.clock = clock
        self.language = language.current()
        self.scenes: list[Scene] = []
        self.ending: Go | None = None
        self.table: Table | None = None  # the one played last
        self.on_result: Callable[[], object] = lambda: None  # called from the worker's thread
        self._canvas = Canvas(0, 0, palette.FELT)
        self._too_small = False
        self._last_click = (0, 0), "", -math.inf
        self._worker = ThreadPoolExecutor(1)
        self._job: tuple[Hashable, Future[list[str]]] | None = None

    def room_for(self, start: Draft | Table) -> Room:
        return Room(self.options, start, Manner(self.options.animate, clock=self.clock))

    def show(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def replace(self, scene: Scene) -> None:
        self.scenes[-1] = scene

    def close(self) -> None:
        if len(self.scenes) > 1:
            self.scenes.pop()
        else:
            self.ending = Go.QUIT

    def press(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.ending = Go.QUIT
        elif not self._too_small:  # purchases are final, so none is made unseen
            self.act(lambda: self.scenes[-1].key(key))

    def paste(self, text: str) -> None:
        self.act(lambda: self.scenes[-1].paste(text.strip()))

    def click(self, x: int, y: int) -> None:
        match self._canvas.target_at(x, y):
            case str(key):
                place, last_key, when = self._last_click
                if place != (x, y) or key == last_key or self.clock() - when > DOUBLE_CLICK_SECONDS:
                    self._last_click = (x, y), key, self.clock()
                    self.press(key)
            case None:
                pass
            case action:
                self.act(action)

    def act(self, action: Callable[[], None]) -> None:
        self.scenes[-1].problem = ""
        with language.speaking(self.language):
            try:
                action()
            except (Refusal, StorageError) as problem:
                self.scenes[-1].problem = explain(problem)

    def paint(self, width: int, height: int) -> Canvas:
        self._canvas = Canvas(width, height, palette.FELT)
        self._too_small = width < chrome.SMALLEST[0] or height < chrome.SMALLEST[1]
        with language.speaking(self.language):
            if self._too_small:
                chrome.size_hint(self._canvas)
            else:
                self.scenes[-1].draw(self._canvas)
        return self._canvas

    def when_ready(self, question: Hashable, work: Callable[[], list[str]]) -> list[str]:
        """The lines from `work`, which runs aside; none until it is done."""
        if self._job is None or self._job[0] != question:
            if self._job:
                self._job[1].cancel()
            self._job = question, self._worker.submit(copy_context().run, work)
            self._job[1].add_done_callback(lambda _job: self.on_result())
        return self._job[1].result() if self._job[1].done() else []
