"""The season table, with the selected player's balance over time."""

from functools import partial

from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.history.stats import Scope, season
from kartentisch.store.store import Store
from kartentisch.ui.terminal import chart
from kartentisch.ui.terminal.listing import Column, Listing
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import faces
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _

# These are listed for everyone, so wide; the rest are shown for the selected one.
_LISTED = {"game": 8, "place": 5, "name": 27, "evenings": 8, "evenings_won": 5, "balance": 13}
_DETAIL_WIDTH = 28
_BARS = "▁▂▃▄▅▆▇█"


class Stats(Scene):
    def __init__(self, stage: Stage, store: Store, *, numbered: bool = False) -> None:
        super().__init__(stage)
        self._store, self._numbered = store, numbered
        self._season = season(store, Scope(numbered=numbered))
        self._records = [*self._season.overall, *self._season.records]
        self._list = Listing(len(self._records))
        self.problem = explain(self._season.damaged[0]) if self._season.damaged else ""

    async def key(self, key: str) -> None:
        stage, other = self.stage, not self._numbered
        if key == "escape":
            await stage.close()
        elif key == " ":
            scene = partial(Stats, stage, self._store, numbered=other)
            stage.replace(await stage.venue.background.run(scene))
        self._list.key(key)

    def draw(self, canvas: Canvas) -> None:
        labels = _("With numbered evenings"), _("Without numbered evenings")
        keys = [
            Control("down", "↑↓", _("Choose"), each_click=True, usable=bool(self._records)),
            Control(" ", _("Space"), labels[self._numbered], other_labels=labels),
        ]
        body = chrome.frame(canvas, [_("Statistics")], [*keys, chrome.back()])
        left_out = [summaries.left_out(self._season)] if self._season.numbered_left_out else []
        notes = self.alarms() or list(map(chrome.Message, left_out))
        chrome.messages(canvas, body.rows(-2, 2), notes)
        if not self._records:
            nothing = _("No round counts yet.") if left_out else _("No round has been played yet.")
            canvas.line(body.centred(78, 1), nothing, palette.WHITE, side="^")
            return
        upper, lower = body.inset(1).rows(1, body.height - 3).split_down(2, 1)
        headers = summaries.record_columns()
        columns = [
            Column(headers[column], width, "<" if column in ("game", "name") else ">")
            for column, width in _LISTED.items()
        ]
        self._list.draw(canvas, upper, columns, self._cells)

        record = self._records[self._list.selected]
        canvas.fill(sheet := lower._replace(width=_DETAIL_WIDTH), palette.PAPER)
        detail, cells = sheet.inset(1, int(sheet.height > 7)), summaries.record_cells(record)
        canvas.line(detail, record.seat.name, palette.FELT, bold=True)
        if record.choices:
            headers["best_share"] = _("Best choices")
            course = record.best_over_time(_DETAIL_WIDTH - 14).values()
            bars = "".join(_BARS[round(share * (len(_BARS) - 1))] for share in course)
            canvas.line(detail.rows(6), _("over time"), palette.GREY)
            canvas.line(detail.rows(6), bars, palette.FELT, side=">")
        for row, column in enumerate((c for c in headers if c not in _LISTED), 1):
            colour = palette.RED if cells[column].startswith("-") else palette.BLACK
            canvas.line(detail.rows(row), headers[column], palette.GREY)
            canvas.line(detail.rows(row), cells[column], colour, bold=True, side=">")
        beside = Box(sheet.right + 1, lower.y, lower.width - _DETAIL_WIDTH - 1, lower.height)
        with faces.showing(self.stage.venue.preferences.cast([record.seat])):
            chart.draw(canvas, beside, [record.balances()], [record.seat.name])

    def _cells(self, index: int) -> list[str]:
        cells = summaries.record_cells(self._records[index])
        return [cells[column] for column in _LISTED]
