"""Puts the stage on the terminal with Textual."""

import asyncio
import math
import signal
import sys
from contextvars import Context, copy_context
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from kartentisch.drawing import palette
from kartentisch.drawing.canvas import Canvas, Ink
from kartentisch.ui.terminal.stage import Stage
from kartentisch.ui.wording.menu import Go
from kartentisch.vocabulary import language

_REQUESTS_TO_STOP = (signal.SIGINT, signal.SIGTERM)
# Under the kitty keyboard protocol the keypad's keys come with a name but no character.
_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "decimal": ".", "separator": ","}


def run(stage: Stage) -> Go:
    """Returns the way out that was chosen."""
    app = Kartentisch(stage)
    handlers = {request: signal.getsignal(request) for request in _REQUESTS_TO_STOP}
    app.run(loop=stage.venue.clock)
    stage.clear()
    for request, handler in handlers.items():
        signal.signal(request, handler)
    language.switch(stage.language)
    if app.failure:
        raise app.failure
    return stage.ending or Go.QUIT


def _driver() -> type[Driver]:
    if sys.platform == "win32":
        from kartentisch.ui.terminal.windows_driver import ConsoleDriver

        return ConsoleDriver
    from kartentisch.ui.terminal.unix_driver import UnixDriver

    return UnixDriver


@lru_cache(maxsize=256)
def _style(ink: Ink, colour_system: str) -> Style:
    colour, ground, bold = ink
    instead = palette.SUBSTITUTES.get(colour_system, {})
    return Style(color=instead.get(colour, colour), bgcolor=instead.get(ground, ground), bold=bold)


class Picture(Widget):
    """Shows a canvas, and repaints only the rows that differ from the one before."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, palette.FELT)

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if old.box != canvas.box:
            self.refresh()
        elif changed := [
            Region(0, y, canvas.box.width, 1)
            for y in range(canvas.box.height)
            if old.cells[y] != canvas.cells[y] or old.inks[y] != canvas.inks[y]
        ]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        system = self.app.console.color_system or ""
        if y >= self.canvas.box.height:
            return Strip.blank(self.size.width, _style((palette.FELT, palette.FELT, False), system))
        cells, segments, x = self.canvas.cells[y], [], 0
        for ink, run in groupby(self.canvas.inks[y]):
            start, x = x, x + len(list(run))
            segments.append(Segment("".join(cells[start:x]), _style(ink, system)))
        return Strip(segments, self.canvas.box.width)


class Backdrop(Screen[None]):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self._picture = picture

    def compose(self) -> list[Widget]:
        return [self._picture]


class Kartentisch(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, stage: Stage) -> None:
        super().__init__(driver_class=_driver())
        self.stage = stage
        self.picture = Picture()
        self.failure: Exception | None = None
        self._window = Size(0, 0)
        self._alarm: asyncio.TimerHandle | None = None

    def get_default_screen(self) -> Screen[None]:
        return Backdrop(self.picture)

    def on_mount(self) -> None:
        loop, context = asyncio.get_running_loop(), copy_context()

        def changed() -> None:
            self._plan_repaint(0, context)

        self.stage.on_change, self.stage.copy = changed, self.copy_to_clipboard
        for request in _REQUESTS_TO_STOP:  # leave the terminal as we found it
            signal.signal(request, lambda *_: loop.call_soon_threadsafe(self.exit))
        self._window = self.size
        self._repaint()

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the stage: there is no focus, and no binding to get in its way.

        While a move is being stored, later keys wait in Textual's queue.
        """
        match event:
            case events.Key(key="ctrl+z"):
                self.action_suspend_process()
                return
            case Driver.SignalResume():
                self.screen.refresh(layout=True)  # the terminal has forgotten every row
                self.picture.refresh()
            case events.Key():
                printable = event.character if event.is_printable else None
                await self.stage.press(printable or _KEYPAD.get(event.key, event.key), event.time)
            case events.Paste():
                self.stage.paste(event.text)
            case events.MouseDown(button=1):
                await self.stage.click(event.screen_x, event.screen_y, event.time)
            case events.MouseScrollUp() | events.MouseScrollDown():
                key = "up" if isinstance(event, events.MouseScrollUp) else "down"
                await self.stage.press(key, event.time)
            case events.MouseMove():
                return
            case events.MouseEvent():
                return
            case events.Resize():
                self._window = event.size
                await super().on_event(event)
            case _:
                await super().on_event(event)
                return
        self._repaint()

    def _repaint(self) -> None:
        if self.stage.ending or not self.stage.scenes:
            self.exit()
            return
        # Asked first: a frame that is painted just before its end must still get a successor.
        self._plan_repaint(self.stage.scenes[-1].repaint_in())
        self.picture.show(self.stage.paint(*self._window))

    def _plan_repaint(self, seconds: float, context: Context | None = None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if not math.isinf(seconds):
            clock = self.stage.venue.clock
            self._alarm = clock.call_later(seconds, self.call_later, self._repaint, context=context)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback; the command words it once the terminal is restored."""
        self.failure = self.failure or error
        self.exit()
