"""A scrolling list with one row selected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kartentisch.drawing import palette
from kartentisch.drawing.canvas import Box, Canvas, shortened


class Column(NamedTuple):
    title: str
    width: int  # 0: all that is left, for text that is shown whole elsewhere
    side: str = "<"


class Listing:
    def __init__(self, length: int) -> None:
        self.length = length
        self.selected = 0
        self._page = 1

    def select(self, index: int) -> None:
        self.selected = max(0, min(self.length - 1, index))

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        self.select(
            self.selected + (moves | {"home": -self.length, "end": self.length}).get(key, 0)
        )

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        columns: Sequence[Column],
        cells: Callable[[int], Sequence[str]],
    ) -> None:
        canvas.fill(box, palette.PAPER)
        canvas.fill(box.rows(0), palette.PAPER_SHADE)
        _row(canvas, box.rows(0), columns, [column.title for column in columns], bold=True)
        self._page = box.height - 1
        first = self.selected // self._page * self._page
        for index in range(first, min(self.length, first + self._page)):
            row = box.rows(1 + index - first)
            if index == self.selected:
                canvas.fill(row, palette.WHITE)
                canvas.text(row.x, row.y, "▶", palette.BLACK)
            _row(canvas, row, columns, cells(index), bold=False)
            canvas.on_click(row, partial(self.select, index))


def _row(
    canvas: Canvas, box: Box, columns: Sequence[Column], cells: Sequence[str], bold: bool
) -> None:
    x = box.x + 1
    for column, text in zip(columns, cells, strict=True):
        width = column.width or box.right - x - 1
        is_loss = column.side == ">" and text.startswith("-")
        colour = palette.RED if is_loss else palette.BLACK
        text = text if column.width else shortened(text, width)
        canvas.line(Box(x, box.y, width, 1), text, colour, bold=bold, side=column.side)
        x += width + 2
