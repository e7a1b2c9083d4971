"""Looking back on one evening."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event, Result, Won
from kartentisch.history.awards import Award, awards
from kartentisch.store.playthrough import Playthrough
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _


class Review(NamedTuple):
    events: list[Event]
    balances: list[list[int]]  # for each seat: 0, then after every finished round
    biggest_win: Won | None
    played: set[SeatId]  # those who finished a round
    awards: list[Award]

    @property
    def rounds(self) -> int:
        return len(self.balances[0]) - 1


def review(played: Playthrough) -> Review:
    events = played.events
    wins = (event for event in events if isinstance(event, Won))
    balances = balances_by_round(played.results, len(played.view.balances))
    biggest = max(wins, key=lambda win: win.amount, default=None)
    return Review(
        events, balances, biggest, {result.seat for result in played.results}, awards(played)
    )


def balances_by_round(results: Iterable[Result], seats: int) -> list[list[int]]:
    balances = [[0] for _seat in range(seats)]
    for _round, of_round in groupby(results, lambda result: result.round):
        nets = {result.seat: result.net for result in of_round}
        for seat, own in enumerate(balances):
            own.append(own[-1] + nets.get(seat, 0))
    return balances


def settlement_heading(played: Playthrough) -> list[str]:
    if played.game.puzzle:
        return played.game.heading(played.view)[::2]
    parts = [played.game.title, _("Settlement"), words.rounds(played.rounds)]
    return [*parts, _("numbered: cards set beforehand")] if played.numbered else parts
