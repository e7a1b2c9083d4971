"""The geometry of the QR code and of the settlement's chart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import segno

from kartentisch.presentation import charts

CHART_WIDTH, CHART_HEIGHT = 500, 280
_QUIET_ZONE = 3


def qr_code(link: str) -> tuple[int, str]:
    """The side of the code, and an SVG path of its dark squares."""
    rows = list(segno.make_qr(link, error="m").matrix_iter(border=_QUIET_ZONE))
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(b"\x01+", bytes(row)))
    return len(rows), "".join(f"M{run.start()} {y}v1H{run.end()}v-1z" for y, run in runs)


class Chart(NamedTuple):
    levels: dict[int, int]  # the y of each labelled balance
    lines: list[list[tuple[int, int]]]


def chart(series: Sequence[Sequence[int]]) -> Chart:
    low, high = charts.extent(series)
    points = max(2, min(len(series[0]), CHART_WIDTH // 2))

    def y(value: float) -> int:
        return charts.height_of(value, low, high, CHART_HEIGHT + 1)

    lines = [
        [
            (i * CHART_WIDTH // (points - 1), y(v))
            for i, v in enumerate(charts.resample(line, points))
        ]
        for line in series
    ]
    # A label too near the zero line would overprint it.
    labelled = [0, *(value for value in (low, high) if abs(y(value) - y(0)) > 20)]
    return Chart({value: y(value) for value in labelled}, lines)


def phone_number(guest: str) -> int:
    """Two digits by which the banker tells apart the phones that ask for a seat."""
    return 10 + int(guest, 16) % 90
