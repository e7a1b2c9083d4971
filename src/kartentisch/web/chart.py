"""The geometry of the settlement's chart."""

from collections.abc import Sequence
from typing import NamedTuple

from kartentisch.drawing import charts
from kartentisch.wording import summaries

WIDTH, HEIGHT = 500, 280


class Chart(NamedTuple):
    levels: dict[int, int]  # the y of each labelled balance
    lines: list[list[tuple[int, int]]]
    places: list[int]  # each line's, in the ranking
    rounds: str
    size: tuple[int, int] = WIDTH, HEIGHT


def chart(series: Sequence[Sequence[int]]) -> Chart:
    low, high = charts.extent(series)
    points = max(2, min(len(series[0]), WIDTH // 2))

    def y(value: float) -> int:
        return charts.height_of(value, low, high, HEIGHT + 1)

    lines = [
        [(i * WIDTH // (points - 1), y(v)) for i, v in enumerate(charts.resample(line, points))]
        for line in series
    ]
    # A label too near the zero line would overprint it.
    labelled = [0, *(value for value in (low, high) if abs(y(value) - y(0)) > 20)]
    final = [line[-1] for line in series]
    places = [summaries.place_of(balance, final) for balance in final]
    return Chart({v: y(v) for v in labelled}, lines, places, summaries.rounds(len(series[0]) - 1))
