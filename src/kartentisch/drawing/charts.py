"""The arithmetic that the text, full-screen and browser charts share."""

from collections.abc import Sequence
from itertools import count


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


def ticks(low: int, high: int, most: int) -> list[int]:
    """Round values from `low` to `high`, with at most so many steps between the two."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * max(1, most))
    return list(range(-(-low // step) * step, high + 1, step))


def spread(wanted: Sequence[int], gap: int, last: int) -> list[int]:
    """Places from 0 to `last`, near those wanted and in their order, but `gap` apart."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    places, free = list(wanted), 0
    for label in order:
        places[label] = max(places[label], free)
        free = places[label] + gap
    for label in reversed(order):
        places[label] = min(places[label], last)
        last = places[label] - gap
    return places
