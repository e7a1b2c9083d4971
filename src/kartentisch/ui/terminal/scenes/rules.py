"""The rules, page by page."""

from typing import Any

from kartentisch.core.company import Seat
from kartentisch.core.house_rules import HouseRules
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.protocols import Game
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.vocabulary import rulebook
from kartentisch.vocabulary.company import holds_the_bank
from kartentisch.vocabulary.keys import PAGE_KEYS, Control, closing_rules
from kartentisch.vocabulary.language import _


class Rules(Scene):
    def __init__(
        self, stage: Stage, game: Game[Any], rules: HouseRules, holder: Seat | None = None
    ) -> None:
        super().__init__(stage)
        self._heading = [game.title, _("Rules"), *([holds_the_bank(holder)] if holder else [])]
        self._pages = game.rules_pages(rules, rulebook.Device.TERMINAL)
        self._page = 0

    async def key(self, key: str) -> None:
        step = ({"enter": 1, "pagedown": 1, "backspace": -1, "pageup": -1} | PAGE_KEYS).get(key, 0)
        if self._page + step == len(self._pages) or key.lower() in ("q", *closing_rules()):
            await self.stage.close()
        else:
            self._page = max(0, self._page + step)

    def draw(self, canvas: Canvas) -> None:
        page, last = self._pages[self._page], self._page + 1 == len(self._pages)
        labels = _("Next page"), _("Done")
        keys = [
            Control(" ", _("Space"), labels[last], each_click=not last, other_labels=labels),
            Control("left", "←", _("Previous page"), each_click=True, usable=self._page > 0),
            Control("escape", "N/Esc", _("Close")),
        ]
        body = chrome.frame(canvas, self._heading, keys)
        sheet = body.centred(76, 20)
        canvas.fill(sheet, palette.PAPER)
        inner = sheet.inset(3, 1)
        canvas.line(inner, page.title, palette.FELT, bold=True)
        dots = " ".join("●" if n == self._page else "○" for n in range(len(self._pages)))
        canvas.line(inner, f"{dots}  {self._page + 1}/{len(self._pages)}", palette.GREY, side=">")
        text = inner.rows(2, inner.height - 3)
        for paragraph in page.paragraphs:
            ours = paragraph.startswith(rulebook.OURS)
            text = text.below(
                1 + canvas.paragraph(text, paragraph, palette.BLUE if ours else palette.BLACK)
            )
        indent = max((len(term) for term, _meaning in page.table), default=0) + 2
        for term, meaning in page.table:
            canvas.line(text, term, palette.BLACK, bold=True)
            beside = Box(text.x + indent, text.y, text.width - indent, text.height)
            text = text.below(canvas.paragraph(beside, meaning, palette.BLACK))
        canvas.line(inner.rows(-1), rulebook.legend(), palette.BLUE)
