"""The geometry of a chart of balances."""

from collections.abc import Sequence
from typing import NamedTuple

from kartentisch.drawing import charts
from kartentisch.drawing.canvas import shortened

WIDTH, HEIGHT = 330, 300
_LABEL_HEIGHT = 19
_NAME_CELLS = 11


class Line(NamedTuple):
    name: str
    points: list[tuple[int, int]]
    label_y: int


class Chart(NamedTuple):
    levels: dict[int, int]  # the y of each labelled balance
    steps: dict[int, int]  # the x of each labelled round or evening
    lines: list[Line]
    across: str  # what the steps are
    size: tuple[int, int] = WIDTH, HEIGHT


def chart(names: Sequence[str], series: Sequence[Sequence[int]], across: str) -> Chart:
    (low, high), last = charts.extent(series), len(series[0]) - 1
    points = max(2, min(last + 1, WIDTH // 2))

    def y(value: float) -> int:
        return charts.height_of(value, low, high, HEIGHT + 1)

    courses = [
        [(i * WIDTH // (points - 1), y(v)) for i, v in enumerate(charts.resample(line, points))]
        for line in series
    ]
    labels = charts.spread([course[-1][1] for course in courses], _LABEL_HEIGHT, HEIGHT)
    lines = zip((shortened(name, _NAME_CELLS) for name in names), courses, labels, strict=True)
    return Chart(
        {value: y(value) for value in charts.ticks(low, high, 7)},
        {step: step * WIDTH // max(1, last) for step in charts.ticks(0, last, 6)},
        [Line(*line) for line in lines],
        across,
    )
