"""The shuffle. Stored evenings are replayed through it, so its output must never change."""

from collections.abc import Iterator
from functools import cache
from hashlib import shake_256
from itertools import chain, count

from kartentisch.core.cards import Card


def shuffled(pack: tuple[Card, ...], deal: int, round_: int, purpose: str) -> tuple[Card, ...]:
    cards = list(pack)
    stream = _byte_stream(f"{deal}/{round_}/{purpose}")
    for last, choices, fair_below in _steps(len(cards)):
        for byte in stream:
            if byte < fair_below:
                break
        other = byte % choices
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


@cache
def _steps(size: int) -> list[tuple[int, int, int]]:
    """The top few byte values would favour low indices, so they are skipped."""
    return [(choices - 1, choices, 256 - 256 % choices) for choices in range(size, 1, -1)]


def _byte_stream(text: str) -> Iterator[int]:
    source = shake_256(text.encode("ascii"))
    return chain.from_iterable(source.digest(taken + 96)[taken:] for taken in count(0, 96))
