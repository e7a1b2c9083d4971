"""The rules, page by page."""

from kartentisch.games.house_rules import HouseRules
from kartentisch.presentation import rulebook, words
from kartentisch.presentation.controls import Control
from kartentisch.presentation.language import _
from kartentisch.terminal import chrome, palette
from kartentisch.terminal.canvas import Box, Canvas
from kartentisch.terminal.stage import Scene, Stage


class Rules(Scene):
    def __init__(self, stage: Stage, game: str, rules: HouseRules) -> None:
        super().__init__(stage)
        self._game = game
        self._pages = rulebook.pages(rules)
        self._page = 0

    def key(self, key: str) -> None:
        onward = key in (" ", "right", "enter", "pagedown")
        if key in ("left", "backspace", "pageup"):
            self._page = max(0, self._page - 1)
        elif onward and self._page + 1 < len(self._pages):
            self._page += 1
        elif onward or key.lower() in ("escape", "n", "q", "?"):
            self.stage.close()

    def draw(self, canvas: Canvas) -> None:
        page, last = self._pages[self._page], self._page + 1 == len(self._pages)
        keys = [Control(" ", _("Space"), _("done") if last else _("next page"))]
        keys += [Control("left", "←", _("previous page"))] if self._page else []
        keys += [Control("escape", "N/Esc", _("close"))]
        body = chrome.frame(canvas, [words.game_name(self._game), _("Rules")], keys)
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
