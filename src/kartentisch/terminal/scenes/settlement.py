"""The settlement: who is ahead, how it came about, and what next."""

from collections.abc import Callable

from kartentisch.core.moves import BANKER
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.table.room import Room
from kartentisch.terminal import chart
from kartentisch.terminal.scenes.replay import Replay
from kartentisch.terminal.stage import Scene, Stage
from kartentisch.text.keys import Control
from kartentisch.text.language import _
from kartentisch.wording import summaries
from kartentisch.wording.menu import Go

_RANKING_WIDTH = 36


class Settlement(Scene):
    def __init__(self, stage: Stage, room: Room, play: Callable[[Stage, Room], Scene]) -> None:
        super().__init__(stage)
        self._room, self._table, self._review = room, room.director.table, room.review()
        self._play = play
        stage.sit_at(self._table)

    def key(self, key: str) -> None:
        stage = self.stage
        match key.lower():
            case letter if order := self._room.keys(BANKER).get(letter):
                stage.wish(self._room, order, lambda: stage.replace(self._play(stage, self._room)))
            case "r":
                stage.show(Replay(stage, self._table))
            case "h":
                stage.options.coach = not stage.options.coach
            case "escape":
                stage.close()
            case "q":
                stage.ending = Go.QUIT

    def draw(self, canvas: Canvas) -> None:
        table, view = self._table, self._table.view
        keys = [Control("a", "A", _("same cards again")), Control("r", "R", _("replay"))]
        keys += [chrome.back(), Control("q", "Q", _("quit"))]
        top_keys = [Control("h", "H", _("coach"))] if table.game.hindsight else []
        heading = summaries.settlement_heading(table)
        body = chrome.frame(canvas, heading, keys, top_keys=top_keys, warning=self.stage.warning)
        page = body.centred(min(body.width - 2, 130), min(body.height, 34))
        canvas.line(
            page.rows(1), f"★ {summaries.outcome(view)} ★", palette.GOLD, bold=True, side="^"
        )
        panels = page.rows(3, page.height - 8)
        self._ranking(canvas, panels._replace(width=_RANKING_WIDTH))
        beside = Box(
            panels.x + _RANKING_WIDTH + 1,
            panels.y,
            panels.width - _RANKING_WIDTH - 1,
            panels.height,
        )
        chart.draw(canvas, beside, self._review.balances)
        notes = [chrome.Message(summaries.highlights(view, self._review), palette.WHITE, bold=True)]
        if self.stage.options.coach:
            lines = self.stage.when_ready(self, self._room.coaching())
            notes += map(chrome.Message, lines)
        chrome.messages(canvas, page.rows(-5, 2 if len(notes) == 1 else 5), notes, "^")

    def _ranking(self, canvas: Canvas, box: Box) -> None:
        view = self._table.view
        canvas.fill(box, palette.PAPER)
        step = 2 if 2 * len(view.balances) + 4 <= box.height else 1
        inner = box.centred(box.width - 2, step * len(view.balances) + 4 - step)
        for row, (place, who) in enumerate(summaries.ranking(view)):
            line, seat = inner.rows(step * row), who.id
            x = canvas.text(
                line.x, line.y, f" {place} ", palette.WHITE, palette.SEATS[seat], bold=True
            )
            x = canvas.text(x + 1, line.y, who.name, palette.BLACK, bold=place == 1)
            canvas.text(x + 1, line.y, _("[CPU]") if who.bot else "", palette.GREY)
            chrome.balance(canvas, line, view.balances[seat])
        canvas.fill(inner.rows(-2), palette.PAPER, "─", palette.GREY)
        canvas.text(inner.x + 4, inner.bottom - 1, _("Bank"), palette.BLACK)
        chrome.balance(canvas, inner.rows(-1), view.bank)
