"""Looking back on one evening."""

from typing import NamedTuple

from kartentisch.core.moves import Event, Result, RoundOver, Won
from kartentisch.table.table import Table


class Review(NamedTuple):
    events: list[Event]
    results: list[Result]
    balances: list[list[int]]  # for each seat: 0, then after every finished round
    biggest_win: Won | None


def review(table: Table) -> Review:
    events = list(table.events())
    results = [result for e in events if isinstance(e, RoundOver) for result in e.results]
    balances = [[0] for _seat in table.view.company.seats]
    for result in results:
        balances[result.seat].append(balances[result.seat][-1] + result.net)
    wins = (event for event in events if isinstance(event, Won))
    return Review(events, results, balances, max(wins, key=lambda win: win.amount, default=None))
