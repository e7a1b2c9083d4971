"""Stepping through an evening on the real board."""

from kartentisch.games.lotterie import LotterieView
from kartentisch.games.seventeen import BetPlaced, PlayerDrew, Stood
from kartentisch.presentation import narration, words
from kartentisch.presentation.controls import Control
from kartentisch.presentation.language import _
from kartentisch.table import review
from kartentisch.table.table import Table
from kartentisch.terminal import boards, chrome
from kartentisch.terminal.canvas import Canvas
from kartentisch.terminal.motion import Motion
from kartentisch.terminal.stage import Scene, Stage


class Replay(Scene):
    def __init__(self, stage: Stage, table: Table) -> None:
        super().__init__(stage)
        self._steps = review.Replay(table)
        self._round_starts = self._steps.round_starts()
        self._at = 0

    def key(self, key: str) -> None:
        last = len(self._steps) - 1
        match key.lower():
            case "right" | " " | "enter":
                self._at = min(last, self._at + 1)
            case "left" | "backspace":
                self._at = max(0, self._at - 1)
            case "down" | "pagedown":
                self._at = min((i for i in self._round_starts if i > self._at), default=last)
            case "up" | "pageup":
                self._at = max((i for i in self._round_starts if i < self._at), default=0)
            case "home" | "end":
                self._at = last if key == "end" else 0
            case "escape" | "q":
                self.stage.close()

    def draw(self, canvas: Canvas) -> None:
        _move, events, view = self._steps[self._at]
        keys = [
            Control("left", "←", _("previous move")),
            Control("right", "→", _("next move")),
            Control("up", "↑", _("previous round")),
            Control("down", "↓", _("next round")),
        ]
        body = chrome.frame(
            canvas, [_("Replay"), *narration.heading(view)], keys, top_keys=[chrome.back()]
        )
        below = boards.draw(canvas, body, view, Motion(events))
        position = _("Move {move} of {moves}.", move=self._at, moves=len(self._steps) - 1)
        if isinstance(view, LotterieView):
            told = boards.news(view, events)
        else:
            own = (event for event in events if isinstance(event, BetPlaced | PlayerDrew | Stood))
            told = list(map(chrome.Message, narration.narrate(own, view.setup, words.card_label)))
        chrome.messages(canvas, below, [*told, chrome.Message(position)])
