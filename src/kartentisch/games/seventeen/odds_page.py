"""What the browser's odds page shows about 17 & 4, in the words of `odds`."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from kartentisch.core.cards import Card, Rank, Suit
from kartentisch.core.refusal import Refusal
from kartentisch.drawing.figures import Grid
from kartentisch.games.seventeen import coach, reports
from kartentisch.games.seventeen.hands import TARGET, Hand, SeventeenRules
from kartentisch.games.seventeen.sheet import ChartRow, HandOdds
from kartentisch.games.seventeen.sheets import sheet_for
from kartentisch.games.seventeen.wording import hand_total
from kartentisch.vocabulary.language import N_, _

PICKED = "hand"
_MOST_SHOWN = 16
_EXAMPLE = Rank.EIGHT, Rank.SEVEN


class Odds(NamedTuple):
    value: str
    working: str
    chart: list[ChartRow]
    table: Grid
    legend: list[str]
    exceptions: list[str]
    offered: list[tuple[Card, bool]]  # one of each rank, and whether it can be added
    hand: Hand
    total: str
    of_hand: HandOdds | None
    verdict: list[str]
    chances: Grid | None
    unseen: coach.Unseen
    answer: tuple[str, str]


def values(rules: SeventeenRules, picked: list[str]) -> tuple[Odds, Refusal | None]:
    sheet, hand, of_hand, refusal = sheet_for(rules), Hand(), None, None
    try:
        ranks = reports.ranks(",".join(picked)) if picked else []
        hand = _laid(ranks[:_MOST_SHOWN], rules)
        of_hand = sheet.hand(ranks) if ranks else None
    except Refusal as impossible:
        refusal = impossible
    left = Counter(card.rank for card in rules.pack)
    left.subtract(hand.ranks)
    chart, shown = sheet.chart, hand if hand.cards else _laid(_EXAMPLE, rules)
    odds = Odds(
        reports.game_value(sheet),
        reports.working(sheet.of_a_round, 4),
        chart,
        reports.chart_table(chart, 2),
        reports.chart_legend(),
        list(reports.exceptions(chart)),
        [(_next_card(rank, hand), left[rank] > 0 and hand.total < TARGET) for rank in Rank],
        hand,
        hand_total(hand),
        of_hand,
        reports.hand_verdict(of_hand, 0) if of_hand else [],
        reports.hand_table(of_hand, 2, 1) if of_hand else None,
        coach.Unseen.after(shown, rules),
        _answer(shown, rules, of_hand) if not refusal else ("", ""),
    )
    return odds, refusal


def _answer(hand: Hand, rules: SeventeenRules, odds: HandOdds | None) -> tuple[str, str]:
    """In whole chips. Without odds, the hand is an example."""
    advice = coach.in_brief(hand, rules)
    if odds is None:
        back = round(1000 * (1 + sheet_for(rules).expected))
        lead = _("With the best play, 1,000 chips bring back {back} on average.", back=back)
        return lead, _("Say you hold {total}. {advice}", total=hand.total, advice=advice)
    draw, stand = (round(100 * (1 + chances.value)) for chances in (odds.draw, odds.stand))
    told = N_("Of 100 chips, {draw} come back on average if you take one, and {stand} if you stop.")
    return advice, _(told, draw=draw, stand=stand)


def _laid(ranks: Sequence[Rank], rules: SeventeenRules) -> Hand:
    return reduce(lambda hand, rank: hand.plus(_next_card(rank, hand), rules), ranks, Hand())


def _next_card(rank: Rank, hand: Hand) -> Card:
    """Suits do not count, but no card should lie there twice."""
    return Card(rank, Suit((rank + hand.ranks.count(rank)) % len(Suit)))
