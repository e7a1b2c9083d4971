"""The shuffle. Stored evenings are replayed through it, so its output must never change."""

from collections.abc import Iterator
from hashlib import shake_256
from itertools import chain, count

from kartentisch.core.cards import Card


def shuffled(pack: tuple[Card, ...], deal: int, round_: int, purpose: str) -> tuple[Card, ...]:
    cards = list(pack)
    stream = _byte_stream(f"{deal}/{round_}/{purpose}")
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        # The top few byte values would favour low indices, so they are skipped.
        fair_below = 256 - 256 % choices
        while (byte := next(stream)) >= fair_below:
            pass
        other = byte % choices
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def _byte_stream(text: str) -> Iterator[int]:
    source = shake_256(text.encode("ascii"))
    return chain.from_iterable(source.digest(taken + 96)[taken:] for taken in count(0, 96))
