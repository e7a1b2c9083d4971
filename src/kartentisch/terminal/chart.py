"""Balances over the rounds, as lines of braille dots."""

from collections.abc import Sequence
from itertools import pairwise

from kartentisch.drawing import charts, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.text.language import signed
from kartentisch.wording import summaries

_BRAILLE = 0x2800
_DOT = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row and column in a cell


def draw(canvas: Canvas, box: Box, series: Sequence[Sequence[int]]) -> None:
    canvas.fill(box, palette.PAPER)
    low, high = charts.extent(series)
    margin = max(len(signed(low)), len(signed(high))) + 2
    plot = Box(box.x + margin, box.y + 1, box.width - margin - 4, box.height - 2)
    levels = 4 * plot.height
    canvas.fill(
        plot.rows(charts.height_of(0, low, high, levels) // 4), palette.PAPER, "┈", palette.GREY
    )
    for value in (0, low, high):
        label = Box(box.x, plot.y + charts.height_of(value, low, high, levels) // 4, margin - 1, 1)
        canvas.line(label, signed(value), palette.of_balance(value), side=">")
    canvas.line(
        plot.rows(plot.height), summaries.rounds(len(series[0]) - 1), palette.GREY, side=">"
    )
    for seat, balances in enumerate(series):
        values = charts.resample(balances, 2 * plot.width)
        heights = [charts.height_of(value, low, high, levels) for value in values]
        for (x, y), dots in _dots(heights).items():
            canvas.text(
                plot.x + x, plot.y + y, chr(_BRAILLE + dots), palette.of_seat(seat), bold=True
            )
        if len(series) > 1:
            # The place in the ranking tells the lines apart where colour cannot.
            place = summaries.place_of(balances[-1], [line[-1] for line in series])
            end = plot.y + heights[-1] // 4
            x = plot.right + 2 * (canvas.cells[end][plot.right] != " ")
            canvas.text(x, end, str(place), palette.WHITE, palette.of_seat(seat), bold=True)


def _dots(heights: list[int]) -> dict[tuple[int, int], int]:
    cells: dict[tuple[int, int], int] = {}
    for x, (before, height) in enumerate(pairwise([heights[0], *heights])):
        for y in range(min(before, height), max(before, height) + 1):
            cells[x // 2, y // 4] = cells.get((x // 2, y // 4), 0) | _DOT[y % 4][x % 2]
    return cells
