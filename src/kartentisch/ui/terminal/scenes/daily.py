"""The way into the puzzle of the day, and its one question."""

from datetime import date

from kartentisch.catalogue import PUZZLE
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.history import daily
from kartentisch.protocols import NAME
from kartentisch.ui.terminal.scenes.at_table import sit_down
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.ui.terminal.text_field import TextField
from kartentisch.vocabulary import words
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _, day


async def open_daily(stage: Stage, asked: daily.DailyRequest) -> None:
    """The question stays in place if the remembered name leads to a problem."""
    stage.show(scene := AskName(stage, asked.day))
    if not asked.asks_name and (names := await stage.venue.daily_names()):
        await scene.begin(names[0])


class AskName(Scene):
    def __init__(self, stage: Stage, when: date) -> None:
        super().__init__(stage)
        self._day, self._field = when, TextField()

    @property
    def takes_text(self) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._field.insert(text)

    async def key(self, key: str) -> None:
        if key == "escape":
            await self.stage.close()
        elif key == "enter":
            await self.begin(daily.name_for(self._field.text))
        else:
            self._field.key(key)

    async def begin(self, name: str) -> None:
        attempt = await self.stage.venue.daily_attempt(self._day, name)
        self.stage.replace(await sit_down(self.stage, attempt))

    def draw(self, canvas: Canvas) -> None:
        keys = [chrome.back(), Control("enter", "Enter", _("Next"))]
        body = chrome.frame(canvas, [words.puzzle_title(self._day), day(self._day)], keys)
        page = body.centred(78, 22)
        canvas.line(page.rows(2), _(NAME.prompt), palette.WHITE, bold=True, side="^")
        canvas.fill(page.rows(4, 5).centred(30, 3), palette.WHITE)
        self._field.draw(canvas, page.rows(4, 5).centred(28, 1))
        canvas.line(page.rows(8), _(NAME.hint, name=daily.name_for("")), palette.MIST, side="^")
        card_art.emblem(canvas, page.centred(13, 1).x, page.y + 10, PUZZLE.emblem)
        told = " ".join(daily.PARTS.explanation())
        canvas.paragraph(page.rows(16, 3), told, palette.PAPER, side="^")
        chrome.messages(canvas, body.rows(-3, 3), self.alarms(), "^")
