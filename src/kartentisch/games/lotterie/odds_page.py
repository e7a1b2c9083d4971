"""What the browser's odds page shows about Lotterie, in the words of `odds`."""

from typing import NamedTuple

from kartentisch.core.refusal import Refusal
from kartentisch.drawing import charts, figures
from kartentisch.games.lotterie import reports
from kartentisch.games.lotterie.odds import before_the_draw
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, PACK_SIZE, LotterieRules

PICKED = "cards"


class Odds(NamedTuple):
    offered: range
    has_room: bool
    multiples: list[int]
    findings: list[str]
    bars: list[figures.Bar]
    axis: list[int]  # per cent, from 0 to beyond the longest bar


def values(rules: LotterieRules, picked: list[str]) -> tuple[Odds, Refusal | None]:
    """With no card picked, the figures are for one at the minimum stake."""
    offered = range(1, HIGHEST_MULTIPLE + 1)
    multiples = reports.multiples_in(",".join(picked)) if picked else []
    try:
        prospects = before_the_draw(multiples or [1], rules)
    except Refusal as refusal:
        return Odds(offered, False, [], [], [], []), refusal
    bars = figures.distribution_bars({n: float(p) for n, p in prospects.distribution.items()})
    step = charts.ticks(0, longest := int(100 * max(bar.chance for bar in bars)) + 1, 5)[1]
    findings = reports.findings(rules, multiples or [1], prospects)
    axis = list(range(0, longest + step, step))
    return Odds(offered, len(multiples) < PACK_SIZE, multiples, findings, bars, axis), None
