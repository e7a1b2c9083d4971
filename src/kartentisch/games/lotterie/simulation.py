"""Lotterie rounds, each drawn from a freshly shuffled pack."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from kartentisch.core.tally import Tally
from kartentisch.games.lotterie.odds import check_cards
from kartentisch.games.lotterie.rules import PACK_SIZE, LotterieRules

_BATCH = 50_000


def simulate(
    rules: LotterieRules, multiples: Sequence[int], rounds: int, seed: int | None
) -> Iterator[Tally]:
    """One tally for each batch, in minimum stakes."""
    check_cards(multiples)
    generator = np.random.default_rng(seed)
    # Each card of the draw pack is written as the price that the player paid for its twin.
    pack = np.array([*multiples, *[0] * (PACK_SIZE - len(multiples))])
    factors, stake = np.array(rules.factors), sum(multiples)
    for done in range(0, rounds, _BATCH):
        packs = np.tile(pack, (min(_BATCH, rounds - done), 1))
        generator.permuted(packs, axis=1, out=packs)
        counts = np.bincount(packs[:, : len(factors)] @ factors).tolist()
        yield Tally(Counter({paid - stake: n for paid, n in enumerate(counts) if n}))
