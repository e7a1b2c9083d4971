"""Balances over the rounds, as lines of braille dots."""

from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len

from kartentisch.drawing import charts, palette
from kartentisch.drawing.canvas import Box, Canvas, shortened
from kartentisch.vocabulary.language import _, number, signed

_BRAILLE = 0x2800
_DOT = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row and column in a cell


def draw(
    canvas: Canvas,
    box: Box,
    series: Sequence[Sequence[int]],
    players: Sequence[str],
    names: Sequence[str] = (),
) -> None:
    """`players` give the lines their colours, and `names` their labels."""
    colours = [palette.darkened(palette.of_player(name)) for name in players]
    canvas.fill(box, palette.PAPER)
    low, high = charts.extent(series)
    margin = max(len(signed(low)), len(signed(high))) + 2
    labels = [shortened(name, box.width // 4) for name in names]
    rows = box.height - 3
    columns, label_width = -(-len(labels) // rows), max(map(cell_len, labels), default=0) + 1
    if columns > 1:  # more lines than rows; the ranking beside the chart has the names
        labels, label_width = [label.split()[0] for label in labels], 3
    plot = Box(box.x + margin, box.y + 1, box.width - margin - 2 - columns * label_width, rows)
    _axes(canvas, plot, margin, (low, high), len(series[0]) - 1)
    ends = []
    for seat, balances in enumerate(series):
        values = charts.resample(balances, 2 * plot.width)
        heights = [charts.height_of(value, low, high, 4 * rows) for value in values]
        ends.append(heights[-1] // 4)
        for (x, y), dots in _dots(heights).items():
            canvas.text(plot.x + x, plot.y + y, chr(_BRAILLE + dots), colours[seat], bold=True)
    for column in range(columns):
        seats = sorted(range(len(labels)), key=lambda seat: -series[seat][-1])[column::columns]
        places = charts.spread([ends[seat] for seat in seats], 1, rows - 1)
        for seat, y in zip(seats, places, strict=True):
            x = plot.right + 1 + column * label_width
            canvas.text(x, plot.y + y, labels[seat], colours[seat], bold=True)


def _axes(canvas: Canvas, plot: Box, margin: int, extent: tuple[int, int], rounds: int) -> None:
    axis = Box(plot.x - 1, plot.y, 1, plot.height)
    canvas.fill(axis, palette.PAPER, "│", palette.GREY)
    canvas.text(axis.x, plot.bottom, "└" + "─" * plot.width, palette.GREY)
    for value in sorted({*charts.ticks(*extent, plot.height * 2 // 3), *extent}, key=_roundness):
        row = plot.rows(charts.height_of(value, *extent, 4 * plot.height) // 4)
        if canvas.cells[row.y][axis.x] == "│":
            label = Box(plot.x - margin, row.y, margin - 1, 1)
            canvas.line(label, signed(value), palette.of_balance(value), side=">")
            canvas.text(axis.x, row.y, "┤" if value else "┼" + "┈" * plot.width, palette.GREY)
    for step in charts.ticks(0, rounds, plot.width // (len(number(rounds)) + 3))[1:]:
        x = plot.x + step * (plot.width - 1) // rounds
        canvas.text(x, plot.bottom, "┬", palette.GREY)
        canvas.text(x + 1 - len(number(step)), plot.bottom + 1, number(step), palette.GREY)
    canvas.text(plot.x - margin + 1, plot.y - 1, _("Balance by round"), palette.GREY)


def _roundness(value: int) -> tuple[bool, int]:
    """Which of two values gets a row that they share: 0, or else the rounder."""
    return value != 0, len(str(abs(value)).rstrip("0"))


def _dots(heights: list[int]) -> dict[tuple[int, int], int]:
    cells: dict[tuple[int, int], int] = {}
    for x, (before, height) in enumerate(pairwise([heights[0], *heights])):
        for y in range(min(before, height), max(before, height) + 1):
            cells[x // 2, y // 4] = cells.get((x // 2, y // 4), 0) | _DOT[y % 4][x % 2]
    return cells
