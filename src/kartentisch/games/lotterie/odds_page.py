"""What the browser's odds page shows about Lotterie, in the words of `odds`."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from kartentisch.core.refusal import Refusal
from kartentisch.drawing import charts, figures
from kartentisch.games.lotterie import reports
from kartentisch.games.lotterie.odds import before_the_draw
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, PACK_SIZE, LotterieRules

PICKED = "cards"
_ROUNDS = 1000


class Thousand(NamedTuple):
    """What thousand.js plays, at a minimum stake of one chip."""

    chances: list[tuple[int, float]]  # of each result of a round
    staked: int
    expected: int
    reach: int  # of the picture, above and below the middle of the exact line


class Odds(NamedTuple):
    offered: range
    has_room: bool
    multiples: list[int]
    verdict: str = ""
    findings: Sequence[str] = ()
    prizes: figures.Grid | None = None
    working: Sequence[str] = ()
    bars: Sequence[figures.Bar] = ()
    axis: Sequence[int] = ()  # per cent, from 0 to at least the longest bar
    thousand: Thousand | None = None


def values(rules: LotterieRules, picked: list[str]) -> tuple[Odds, Refusal | None]:
    """With no card picked, the figures are for one at the minimum stake."""
    offered = range(1, HIGHEST_MULTIPLE + 1)
    multiples = reports.multiples_in(",".join(picked)) if picked else []
    try:
        prospects = before_the_draw(cards := multiples or [1], rules)
    except Refusal as refusal:
        return Odds(offered, False, []), refusal
    chances = {net: float(chance) for net, chance in prospects.distribution.items()}
    bars, expected = figures.distribution_bars(chances), round(_ROUNDS * prospects.expected)
    reach = max(1, round(abs(expected) / 2 + 2.2 * prospects.standard_deviation * sqrt(_ROUNDS)))
    step = charts.ticks(0, longest := ceil(100 * max(bar.chance for bar in bars)), 5)[1]
    return Odds(
        offered,
        len(multiples) < PACK_SIZE,
        multiples,
        reports.verdict(cards, prospects, 2),
        [*reports.spread(rules, cards, prospects, 1), reports.chances_in_words(prospects, 1)],
        reports.prize_table(rules),
        [*reports.working(rules, cards), reports.of_a_card(rules, 2)],
        bars,
        range(0, longest + step, step),
        Thousand(list(chances.items()), _ROUNDS * sum(cards), expected, reach),
    ), None
