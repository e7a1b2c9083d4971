"""The stack of scenes. Each key is handled whole before the next, so none can be lost."""

import math
import unicodedata
from collections.abc import Awaitable, Callable

from kartentisch.core.refusal import Reason, Refusal
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.store.errors import StorageError
from kartentisch.store.records import LiveEvening
from kartentisch.table.venue import Coach, Venue
from kartentisch.table.viewer import Viewer
from kartentisch.ui.wording.menu import Go
from kartentisch.ui.wording.problems import explain, not_being_saved
from kartentisch.vocabulary import answers, faces, language
from kartentisch.vocabulary.keys import DOUBLE_CLICK_SECONDS, SWAP_SECONDS, Control
from kartentisch.vocabulary.spelling_out import SpeltWord


class Scene:
    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.problem = ""  # why the last key was refused

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    async def key(self, key: str) -> None:
        """A character as typed, or a name such as "enter". May raise `Refusal`."""
        raise NotImplementedError

    async def click(self, control: Control) -> None:
        if control.usable:
            await self.key(control.key)

    def is_final(self, control: Control) -> bool:
        """Whether a click on it costs chips."""
        return False

    @property
    def takes_text(self) -> bool:
        """Whether a letter goes into a field, rather than being a key."""
        return False

    def words(self) -> list[str]:
        """Those that act by their first character, and that people may type out."""
        return answers.yes() + answers.no()

    def paste(self, text: str) -> None:
        """Only text fields take a paste: elsewhere its digits would buy cards."""

    async def come_back(self) -> None:
        """Called when the scene above it has closed."""

    def leave(self) -> None:
        """Called when it is taken off the stage."""

    def repaint_in(self) -> float:
        """Seconds until its picture changes by itself."""
        return math.inf

    def alarms(self) -> list[chrome.Message]:
        return [chrome.alarm(self.problem)] if self.problem else []

    def cast(self) -> faces.Cast:
        return ()


class TableScene(Scene):
    def __init__(self, stage: "Stage", viewer: Viewer) -> None:
        super().__init__(stage)
        self.viewer, self.table, self.sitting = viewer, viewer.table, viewer.table.sitting

    def cast(self) -> faces.Cast:
        return self.table.cast

    def leave(self) -> None:
        self.viewer.leave()
        self.table.close()

    def set_coach(self, coach: Coach) -> None:
        """Also for the tables after this one."""
        self.viewer.set_coach(coach)
        self.stage.venue.coach = coach


class Stage:
    def __init__(self, venue: Venue) -> None:
        self.venue, self.clock = venue, venue.clock.time
        self.language = language.current()
        self.scenes: list[Scene] = []
        self.ending: Go | None = None
        self.evening: LiveEvening | None = None  # the one played last
        self.on_change: Callable[[], object] = lambda: None  # other than by a key or a click
        self.copy: Callable[[str], object] = lambda _text: None  # to the clipboard
        self._canvas = Canvas(0, 0, palette.FELT)
        self._too_small = False
        self._last_click: tuple[tuple[int, int], object, float] = (-1, -1), None, -math.inf
        self._word = SpeltWord()
        venue.saver.listeners.add(self.changed)

    def changed(self) -> None:
        self.on_change()

    @property
    def warning(self) -> str:
        return not_being_saved(self.venue.why_unsaved())

    def show(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def replace(self, scene: Scene) -> None:
        self.scenes.pop().leave()
        self.show(scene)

    async def close(self) -> None:
        if len(self.scenes) > 1:
            self.scenes.pop().leave()
            await self.scenes[-1].come_back()
        else:
            self.ending = Go.QUIT

    def clear(self) -> None:
        self.on_change = lambda: None
        while self.scenes:
            self.scenes.pop().leave()

    async def press(self, key: str, when: float) -> None:
        """`when` it was typed, which may be before an earlier key's move was stored."""
        if key in ("ctrl+c", "ctrl+q"):
            self.ending = Go.QUIT
        elif not self._too_small:  # purchases are final, so none is made unseen
            keys = self._word.passes(key, when, into_field=self.scenes[-1].takes_text)
            if len(keys) == 1 and self._word.is_going_on:
                await self.attempt(self.scenes[-1].key(keys[0]))
                return
            for each in keys:
                self.scenes[-1].problem = ""
                await self.attempt(self._key(each, when))

    def paste(self, text: str) -> None:
        self.scenes[-1].problem = ""
        self.scenes[-1].paste(text.strip())

    async def click(self, x: int, y: int, when: float) -> None:
        scene, target = self.scenes[-1], self._canvas.target_at(x, y)
        control = target if isinstance(target, Control) else None
        meaning = (type(scene), control.key) if control else None
        place, meant, last_time = self._last_click
        is_same_spot, is_same = place == (x, y), meaning is not None and meaning == meant
        is_double = when - last_time < DOUBLE_CLICK_SECONDS and (is_same_spot or is_same)
        if is_double and not (is_same and control and control.each_click):
            return
        has_come_under = not is_same and self._canvas.target_at(*place) == control
        if (
            control
            and has_come_under
            and when - last_time < SWAP_SECONDS
            and scene.is_final(control)
        ):
            return
        self._last_click = (x, y), meaning, when
        scene.problem = "" if target else scene.problem
        if control and control.key == "ctrl+c":
            self.ending = Go.QUIT
        elif control:
            self._word = SpeltWord()
            await self.attempt(scene.click(control))
        elif callable(target) and (work := target()):
            await self.attempt(work)

    async def _key(self, key: str, when: float) -> None:
        scene = self.scenes[-1]
        if not scene.takes_text:
            if len(key) == 1 and key.isalpha() and "LATIN" not in unicodedata.name(key, ""):
                raise Refusal(Reason.NOT_LATIN)
            self._word.begin(key, scene.words(), when)
        await scene.key(key)

    async def attempt(self, work: Awaitable[None]) -> None:
        with language.speaking(self.language):
            try:
                await work
            except (Refusal, StorageError) as problem:
                self.scenes[-1].problem = explain(problem)

    def paint(self, width: int, height: int) -> Canvas:
        self._canvas = Canvas(width, height, palette.FELT)
        self._too_small = width < chrome.SMALLEST[0] or height < chrome.SMALLEST[1]
        with language.speaking(self.language), faces.showing(self.scenes[-1].cast()):
            if self._too_small:
                chrome.size_hint(self._canvas)
            else:
                self.scenes[-1].draw(self._canvas)
        return self._canvas
