"""The arithmetic that the text, full-screen and browser charts share."""

from collections.abc import Sequence


def resample(values: Sequence[int], points: int) -> list[float]:
    """The line through `values` at evenly spaced points, the first and last included."""
    last = len(values) - 1
    places = (point * last / max(1, points - 1) for point in range(points))
    return [
        values[int(place)] + (place % 1) * (values[min(last, int(place) + 1)] - values[int(place)])
        for place in places
    ]


def extent(series: Sequence[Sequence[int]]) -> tuple[int, int]:
    """The lowest and highest value of a balance axis; it includes 0 and is never flat."""
    low, high = min(0, *map(min, series)), max(0, *map(max, series))
    return (low, high) if low < high else (-1, 1)


def height_of(value: float, low: int, high: int, levels: int) -> int:
    """The level of a value, counted from the top."""
    return round((high - value) / (high - low) * (levels - 1))
