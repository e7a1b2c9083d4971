"""Stepping through an evening on the real board."""

import math

from kartentisch.core.rules import View
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.drawing.motion import Motion
from kartentisch.history import replay
from kartentisch.protocols import Frame
from kartentisch.store.playthrough import Playthrough
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.vocabulary import faces
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _


class ReplayScene(Scene):
    def __init__(self, stage: Stage, played: Playthrough) -> None:
        super().__init__(stage)
        self._game, self._steps = played.game, replay.Replay(played)
        self._round_starts = self._steps.round_starts()
        self._mistakes = self._steps.mistakes()
        self._at = 0
        self._leading: list[tuple[float, Frame[View]]] = []  # up to the step, each until a time

    async def key(self, key: str) -> None:
        last, self._leading = len(self._steps) - 1, []
        match key.lower():
            case "right" | " " | "enter" if self._at < last:
                self._at, until = self._at + 1, self.stage.clock()
                frames = self._steps.leading_to(self._at) if self.stage.venue.animate else []
                self._leading = [(until := until + frame.seconds, frame) for frame in frames]
            case "left" | "backspace":
                self._at = max(0, self._at - 1)
            case "down" | "pagedown":
                self._at = min((i for i in self._round_starts if i > self._at), default=last)
            case "up" | "pageup":
                self._at = max((i for i in self._round_starts if i < self._at), default=0)
            case "l" if self._mistakes:
                self._at = next((i for i in self._mistakes if i > self._at), self._mistakes[0])
            case "home" | "end":
                self._at = last if key == "end" else 0
            case "escape" | "q":
                await self.stage.close()

    def _shown(self) -> tuple[float, Frame[View]]:
        coming = (each for each in self._leading if each[0] > self.stage.clock())
        return next(coming, None) or (math.inf, self._steps[self._at])

    def cast(self) -> faces.Cast:
        return self.stage.venue.preferences.cast(self._shown()[1].view.company.seats)

    def repaint_in(self) -> float:
        return max(0.0, self._shown()[0] - self.stage.clock())

    def draw(self, canvas: Canvas) -> None:
        frame, board = self._shown()[1], self._game.terminal_board()
        keys = [
            Control("left", "←", _("Previous move"), each_click=True),
            Control("right", "→", _("Next move"), each_click=True),
            Control("up", "↑", _("Previous round"), each_click=True),
            Control("down", "↓", _("Next round"), each_click=True),
        ]
        lesson = Control("l", "L", _("Next mistake"), each_click=True)
        top_keys = [lesson, chrome.back()] if self._mistakes else [chrome.back()]
        heading = [_("Replay"), *self._game.heading(frame.view)]
        body = chrome.frame(canvas, heading, keys, top_keys=top_keys)
        below = board.draw(canvas, body, frame, Motion(), False)
        position = _("Move {move} of {moves}.", move=self._at, moves=len(self._steps) - 1)
        lessons = self._game.lessons(frame)
        told = [chrome.Message(f"✗ {text}", palette.BLACK, palette.PAPER) for text in lessons]
        chrome.messages(canvas, below, [*(told or board.recap(frame)), chrome.Message(position)])
