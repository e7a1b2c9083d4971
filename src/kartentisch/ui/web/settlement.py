"""What the pages show of a whole evening."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, Self

from kartentisch.catalogue import stored_as
from kartentisch.core.company import Seat
from kartentisch.core.rules import View
from kartentisch.history.review import Review
from kartentisch.ui.web.chart import Chart, chart
from kartentisch.ui.wording import summaries
from kartentisch.vocabulary import company
from kartentisch.vocabulary.language import _

_STEPS, _MOST_ON_PODIUM = ("1", "2", "3"), 4


class Placed(NamedTuple):
    place: str
    seat: Seat
    balance: int
    awards: list[str]


class Settlement(NamedTuple):
    view: View
    headline: str
    for_everyone: str  # the headline, without "you"
    ranking: list[Placed]
    chart: Chart | None  # if a round was played
    payments: list[tuple[str, str, int]]
    own_payments: list[str]
    highlights: str
    balances: str
    advice: list[str]
    cut_short: str  # why the rules have ended it before its last round

    @classmethod
    def of(cls, view: View, past: Review, advice: list[str]) -> Self:
        drawn = chart([seat.name for seat in view.company.seats], past.balances, _("Round"))
        ranking = [
            Placed(place, seat, view.balances[seat.id], summaries.awards(past, seat.id))
            for place, seat in summaries.ranking(view, past)
        ]
        return cls(
            view,
            summaries.outcome(view, past),
            summaries.outcome(replace(view, you=None), past),
            ranking,
            drawn if past.rounds else None,
            company.payments(view),
            summaries.own_payments(view),
            summaries.biggest_win(view, past),
            _("Balances: {all}.", all=summaries.balances(view)),
            advice,
            "" if past.rounds == view.setup.rounds else stored_as(view.setup.game).why_ended(view),
        )

    @property
    def own(self) -> Placed | None:
        return next((each for each in self.ranking if each.seat.id == self.view.you), None)

    @property
    def podium(self) -> list[Placed]:
        """Those who share a place stand on it together, or not at all."""
        standing: list[Placed] = []
        for place, equals in groupby(self.ranking, lambda each: each.place):
            more = [*standing, *equals]
            if place not in _STEPS or len(more) > _MOST_ON_PODIUM:
                break
            standing = more
        return standing
