"""17 & 4 rounds by the million, and the evenings that they add up to."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.tally import Tally
from kartentisch.games.seventeen.dealer import SIGNS, Dealer
from kartentisch.games.seventeen.hands import SeventeenRules
from kartentisch.games.seventeen.solver import solve

_ROUNDS_PER_REPORT = 1 << 21


class EveningPlan(NamedTuple):
    """Bet the same each round, or what is left if that is less, for so many rounds."""

    limit: int
    bet: int
    rounds: int


def simulate(
    rules: SeventeenRules,
    stand_on: int | None,
    rounds: int,
    seed: int | None,
    plan: EveningPlan | None = None,
) -> Iterator[Tally]:
    """One tally for each batch, in bets. With a plan, the rounds are also cut into evenings."""
    solution = solve(rules)
    dealer = Dealer(rules, solution.graph, solution.draws(stand_on).tolist())
    generator = np.random.default_rng(seed)
    batch = _ROUNDS_PER_REPORT
    if plan:
        batch = max(1, batch // plan.rounds) * plan.rounds
    for done in range(0, rounds, batch):
        counts = dealer.deal(min(batch, rounds - done), generator)
        results = Counter(dict(zip(SIGNS, counts.tolist(), strict=True)))
        if plan is None:
            yield Tally(results)
            continue
        # Rounds are independent, so a shuffle of their results is as good as their real order.
        signs = np.repeat(np.array(SIGNS, dtype=np.int8), counts)
        generator.shuffle(signs)
        evenings = signs[: len(signs) // plan.rounds * plan.rounds].reshape(-1, plan.rounds)
        yield Tally(results, len(evenings), limits_lost(evenings, plan))


def limits_lost(evenings: NDArray[np.int8], plan: EveningPlan) -> int:
    """How many of these evenings, each a row of signs, end with nothing left."""
    left = np.full(len(evenings), plan.limit, dtype=np.int64)
    for signs in evenings.T:
        left += np.minimum(left, plan.bet) * signs
    return int(np.count_nonzero(left == 0))
