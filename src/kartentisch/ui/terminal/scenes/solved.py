"""A solved puzzle."""

from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.history.daily import MOST_TRIES_TOLD
from kartentisch.ui.terminal.scenes.replay import ReplayScene
from kartentisch.ui.terminal.stage import TableScene
from kartentisch.ui.wording import achievements
from kartentisch.ui.wording.menu import Go
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _

_ROWS_SHOWN, _BAR = 6, 20


class SolvedScene(TableScene):
    _is_copied = False

    async def key(self, key: str) -> None:
        stage, played = self.stage, self.table.director.played
        match key.lower():
            case "c":
                stage.copy(achievements.to_share(played, with_command=True))
                self._is_copied = True
            case "r":
                stage.show(ReplayScene(stage, played))
            case "escape":
                await stage.close()
            case "q":
                stage.ending = Go.QUIT

    def draw(self, canvas: Canvas) -> None:
        director, found = self.table.director, self.viewer.achievements
        keys = [Control("c", "C", _("Copy the result")), Control("r", "R", _("Replay"))]
        keys += chrome.back(), Control("q", "Q", _("Quit"))
        body = chrome.frame(canvas, director.heading(), keys, warning=self.stage.warning)
        page, headline = body.centred(60, 21), achievements.solved(director.played)
        canvas.line(page.rows(1), f"★ {headline} ★", palette.GOLD, bold=True, side="^")
        for row, marks in enumerate(achievements.marks(director.played)[-_ROWS_SHOWN:], 3):
            canvas.line(page.rows(row).centred(8, 1), marks, palette.WHITE)
        if record := found and found.record:
            canvas.line(
                page.rows(10), achievements.streak(record), palette.WHITE, bold=True, side="^"
            )
            _spread(canvas, page.rows(12, 7).centred(_BAR + 10, 7), record.spread)
        copied = [chrome.Message(_("Copied, if this terminal allows it; --plain prints it"))]
        chrome.messages(canvas, body.rows(-1), self.alarms() or copied * self._is_copied, "^")


def _spread(canvas: Canvas, box: Box, counts: list[int]) -> None:
    canvas.line(box.inset(-8), _("Puzzles by tries"), palette.MIST, side="^")
    for tries, puzzles in enumerate(counts, 1):
        label = f"{tries}{'+' if tries == MOST_TRIES_TOLD else ' '}"
        bar = "█" * -(-_BAR * puzzles // max(1, *counts))
        canvas.line(box.rows(tries), f"{label} {bar} {puzzles}", palette.PAPER)
