"""What a settled match or puzzle amounts to beside those before it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.rules import Setup
from kartentisch.history import daily
from kartentisch.history.review import Review
from kartentisch.protocols import Costliest
from kartentisch.store.errors import BadFile
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Store, Totalled


class Achievements(NamedTuple):
    beaten: dict[SeatId, int]  # each one's best balance until now
    record: daily.Record | None = None  # with a puzzle
    mistake: Costliest | None = None  # after a match alone


def achievements(store: Store | None, played: Playthrough, past: Review) -> Achievements:
    """Reads the disk."""
    setup, game, listed = played.setup, played.game, list[Totalled]()
    counts = bool(setup.rounds) and setup.is_played_out(played.rounds, played.view.company)
    if store and (game.puzzle or (counts and not played.numbered)):
        with suppress(BadFile):  # the result itself can still be told
            listed = store.entries_with_totals()
    if game.puzzle and setup.day:
        record = daily.Record.of([entry for entry, _totals in listed], played.view.name_of(0))
        day = date.fromisoformat(setup.day)  # it may not be stored
        record.tries.setdefault(day, played.rounds)
        record.counted.update([day] * played.view.balances[0])
        return Achievements({}, record)
    mistake, alone = None, played.view.company.lone_person
    if game.hindsight and setup.rounds and played.rounds and alone is not None:
        mistake = game.hindsight.costliest(played.view, past.events, alone)
    return Achievements(dict(_beaten(played, listed)), mistake=mistake)


def _beaten(played: Playthrough, listed: list[Totalled]) -> Iterator[tuple[SeatId, int]]:
    """Against the matches that were finished before this one, which a list has behind it."""
    started = datetime.fromtimestamp(played.started)
    entries = [(e, totals) for e, totals in listed if isinstance(e, Entry) and e.standing.settled]
    place = next((n for n, (entry, _totals) in enumerate(entries) if entry.started == started), 0)
    earlier = [
        (entry.company, totals)
        for entry, totals in entries[place:]
        if entry.started != started
        if _kind(entry.setup, entry.numbered) == _kind(played.setup, played.numbered)
        if entry.setup.is_played_out(entry.standing.rounds, entry.company)
    ]
    # A match counts only for those who had chips on the table in it.
    took_part = {result.seat for result in played.results if result.staked or result.won}
    for seat, balance in played.view.company.standings():
        own = [
            company.balances[was.id]
            for company, totals in earlier
            if (was := company.find(seat.name)) and not was.bot
            if (total := totals.get(was.id)) and (total.staked or total.won)
        ]
        if own and balance > max(own) and seat.id in took_part and not seat.bot:
            yield seat.id, max(own)


def _kind(setup: Setup, numbered: bool) -> object:
    """What makes two matches comparable."""
    return setup.rounds, setup.terms, setup.rules, numbered
