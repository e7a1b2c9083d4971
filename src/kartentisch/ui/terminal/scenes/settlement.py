"""The settlement: who is ahead, who pays whom, how it came about, and what next."""

from kartentisch.core.moves import BANKER
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas, shortened, wrapped
from kartentisch.history.achievements import Achievements
from kartentisch.table.viewer import Viewer
from kartentisch.ui.terminal import chart
from kartentisch.ui.terminal.scenes.players import Players
from kartentisch.ui.terminal.scenes.replay import ReplayScene
from kartentisch.ui.terminal.stage import Stage, TableScene
from kartentisch.ui.wording import achievements, summaries
from kartentisch.ui.wording.menu import Go
from kartentisch.vocabulary import company
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _, number

_RANKING_WIDTH = 34
_LOWEST_CHART = 9


class SettlementScene(TableScene):
    def __init__(self, stage: Stage, viewer: Viewer) -> None:
        super().__init__(stage, viewer)
        self._director, self._review = self.table.director, self.table.director.review
        self._chart_first = False  # where it does not fit beside the payments
        self._advice_page = 0

    @property
    def _found(self) -> Achievements:
        return self.viewer.achievements or Achievements({})

    async def key(self, key: str) -> None:
        stage = self.stage
        match key.lower():
            case letter if wish := self._director.keys(BANKER).get(letter):
                await self.table.ask(wish)
            case "r":
                stage.show(ReplayScene(stage, self._director.played))
            case "p":
                stage.show(Players(stage, self.table))
            case "h":
                self.set_coach(self.viewer.coach.toggled())
            case "tab":
                self._chart_first = not self._chart_first
            case "down":
                self._advice_page += 1
            case "escape":
                await stage.close()
            case "q":
                stage.ending = Go.QUIT

    def draw(self, canvas: Canvas) -> None:
        played, view = self._director.played, self.viewer.shown.view
        keys = [
            Control("m", "M", _("Rematch")),
            Control("w", "W", _("New evening")),
            Control("a", "A", _("Same cards again"), short_label=_("Same cards")),
            *(Control("r", "R", _("Replay")), chrome.back(), Control("q", "Q", _("Quit"))),
        ]
        top_keys = [Control("h", "H", _("Coach"))] if played.game.hindsight else []
        top_keys.append(Control("p", "P", _("Players")))
        heading = self._director.heading()
        body = chrome.frame(canvas, heading, keys, top_keys=top_keys, warning=self.stage.warning)
        page = body.centred(min(body.width - 2, 130), min(body.height, 36))
        notes = [chrome.Message(summaries.highlights(view, self._review), palette.WHITE, bold=True)]
        notes += [chrome.Message(mistake.told)] if (mistake := self._found.mistake) else []
        notes += (
            chrome.Message(t, palette.GOLD, bold=True)
            for t in achievements.bests(self._found, view)
        )
        spare = page.height - len(view.balances) - 2
        spare -= sum(len(wrapped(note.text, page.width - 2)) for note in notes)
        shown, has_more = self._advice(page.width - 2, spare)
        notes += map(chrome.Message, shown)
        if has_more:
            more = [Control("down", "↓", _("More from the coach"), each_click=True)]
            chrome.key_row_centred(canvas, page.rows(-1), more)
            page = page.rows(0, page.height - 1)
        below = sum(len(wrapped(note.text, page.width - 2)) for note in notes)
        air = int(page.height - below - len(view.balances) >= 8)
        outcome = f"★ {summaries.outcome(view, self._review)} ★"
        canvas.line(page.rows(air), outcome, palette.GOLD, bold=True, side="^")
        panels = page.rows(1 + 2 * air, page.height - 1 - 4 * air - below)
        if not played.rounds:
            panels = panels.centred(_RANKING_WIDTH, min(panels.height, 2 * len(view.balances) + 4))
        self._ranking(canvas, panels._replace(width=_RANKING_WIDTH))
        indent = _RANKING_WIDTH + 1
        self._beside(canvas, panels._replace(x=panels.x + indent, width=panels.width - indent))
        chrome.messages(canvas, page.rows(1, page.height - 1 - air), notes, "^")

    def _advice(self, width: int, height: int) -> tuple[list[str], bool]:
        """Those that fit under the balances, and whether a row is kept for the key to the rest."""
        people = [wrapped(line, width) for line in self.viewer.advice]
        has_more = bool(people) and sum(map(len, people)) > height
        pages: list[list[str]] = [[]]
        for rows in people:
            if pages[-1] and len(pages[-1]) + len(rows) > height - has_more:
                pages.append([])
            pages[-1] += rows
        return pages[self._advice_page % len(pages)], has_more

    def _ranking(self, canvas: Canvas, box: Box) -> None:
        view = self._director.played.view
        canvas.fill(box, palette.PAPER)
        for_bank = 0 if view.holder else min(2, box.height - len(view.balances))
        step = 2 if 2 * len(view.balances) + 4 <= box.height else 1
        inner = box.centred(box.width - 2, step * len(view.balances) + (for_bank or 1 - step))
        for row, (place, who) in enumerate(summaries.ranking(view, self._review)):
            line, colour = inner.rows(step * row), palette.of_player(who.name)
            x = canvas.text(line.x, line.y, f"{place:^3}", palette.BLACK, colour, bold=True)
            x = canvas.text(x + 1, line.y, who.name, palette.BLACK, bold=place == "1")
            canvas.text(x + 1, line.y, _("[CPU]") if who.bot else "", palette.GREY)
            chrome.balance(canvas, line, view.balances[who.id])
        if for_bank:
            canvas.fill(inner.rows(-2, for_bank - 1), palette.PAPER, "─", palette.GREY)
            canvas.text(inner.x + 4, inner.bottom - 1, _("Bank"), palette.BLACK)
            chrome.balance(canvas, inner.rows(-1), view.bank)

    def _beside(self, canvas: Canvas, box: Box) -> None:
        if not self._director.played.rounds:
            return
        payments = company.payments(self._director.played.view)
        # The place tells the lines apart where colour and a short name cannot.
        ranking = sorted(
            summaries.ranking(self._director.played.view, self._review), key=lambda r: r[1]
        )
        names = [f"{place} {seat.name}" for place, seat in ranking]
        lines = self._review.balances, [seat.name for _place, seat in ranking], names
        rows = len(payments) + 1 if payments else 0
        if box.height - rows - 1 >= _LOWEST_CHART or not payments:
            self._payments(canvas, box.rows(0, rows), payments)
            chart.draw(canvas, box.below(rows + bool(rows)), *lines)
            return
        if self._chart_first:
            chart.draw(canvas, box, *lines)
        else:
            self._payments(canvas, box, payments)
        labels = _("Chart"), _("Payments")
        other = [Control("tab", "Tab", labels[self._chart_first], other_labels=labels)]
        chrome.key_row(canvas, box.right - chrome.width_of(other), box.y, other, palette.BLACK)

    def _payments(self, canvas: Canvas, box: Box, payments: list[tuple[str, str, int]]) -> None:
        if not payments:
            return
        canvas.fill(box, palette.PAPER)
        canvas.fill(box.rows(0), palette.PAPER_SHADE)
        canvas.line(box.inset(1), _("Who pays whom"), palette.BLACK, bold=True)
        for row, (payer, payee, amount) in enumerate(payments, 1):
            line, chips = box.rows(row).inset(1), number(amount)
            names = shortened(f"{payer} → {payee}", line.width - len(chips) - 1)
            canvas.line(line, names, palette.BLACK)
            canvas.line(line, chips, palette.BLACK, bold=True, side=">")
