"""Each player's record, with the selected one's balance over time."""

from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.table.archive import Archive
from kartentisch.table.stats import records
from kartentisch.terminal import chart
from kartentisch.terminal.listing import Column, Listing
from kartentisch.terminal.stage import Scene, Stage
from kartentisch.text.keys import Control
from kartentisch.text.language import _
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain

# Of a record's cells, these are listed for everyone; the rest are shown for the selected one.
_LISTED = {0: 28, 1: 8, 2: 8, 3: 9, 7: 14}
_DETAIL_WIDTH = 28


class Stats(Scene):
    def __init__(self, stage: Stage, archive: Archive) -> None:
        super().__init__(stage)
        self._records, damaged = records(archive)
        self._list = Listing(len(self._records))
        self.problem = explain(damaged[0]) if damaged else ""

    def key(self, key: str) -> None:
        if key == "escape":
            self.stage.close()
        self._list.key(key)

    def draw(self, canvas: Canvas) -> None:
        keys = [Control("down", "↑↓", _("choose"), each_click=True)] if self._records else []
        body = chrome.frame(canvas, [_("Statistics")], [*keys, chrome.back()])
        chrome.messages(canvas, body.rows(-1), self.alarms())
        if not self._records:
            canvas.line(
                body.centred(78, 1), _("No evening has been stored yet."), palette.WHITE, side="^"
            )
            return
        upper, lower = body.inset(1, 1).split_down(2, 1)
        headers = summaries.record_headers()
        columns = [Column(headers[i], width, "<" if i < 2 else ">") for i, width in _LISTED.items()]
        self._list.draw(canvas, upper, columns, self._cells)

        record = self._records[self._list.selected]
        canvas.fill(lower._replace(width=_DETAIL_WIDTH), palette.PAPER)
        detail, cells = (
            lower._replace(width=_DETAIL_WIDTH).inset(1, 1),
            summaries.record_cells(record),
        )
        canvas.line(detail, record.seat.name, palette.FELT, bold=True)
        for row, i in enumerate(sorted(set(range(len(cells))) - set(_LISTED)), 1):
            colour = palette.RED if cells[i].startswith("-") else palette.BLACK
            canvas.line(detail.rows(2 * row), headers[i], palette.GREY)
            canvas.line(detail.rows(2 * row), cells[i], colour, bold=True, side=">")
        beside = Box(
            lower.x + _DETAIL_WIDTH + 1, lower.y, lower.width - _DETAIL_WIDTH - 1, lower.height
        )
        chart.draw(canvas, beside, [record.balances()])

    def _cells(self, index: int) -> list[str]:
        cells = summaries.record_cells(self._records[index])
        return [cells[i] for i in _LISTED]
