"""Cuts a simulation into batches that can be dealt in any order, on any number of cores."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from kartentisch.core.tally import Batch, Tally


def batches(
    deal: Callable[[int, np.random.Generator], Tally], rounds: int, size: int, seed: int
) -> Iterator[Batch]:
    """Each has a random stream of its own, fixed by the seed and its number."""
    for number, done in enumerate(range(0, rounds, size)):
        stream = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[number]))
        yield partial(deal, min(size, rounds - done), np.random.Generator(stream))
