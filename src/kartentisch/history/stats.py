"""The season table: each player's record over many evenings, from the stored round results."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.history.grades import grades_of
from kartentisch.history.names import in_each_language
from kartentisch.protocols import Grade
from kartentisch.store.errors import DamagedEvening, NoSuchEvening
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Listed, Store, Totals, totals_of
from kartentisch.store.twins import shared_rounds
from kartentisch.vocabulary import language
from kartentisch.vocabulary.languages import LANGUAGES

OVERALL = ""  # in place of a game's name


class Scope(NamedTuple):
    """By the evenings' dates; both ends count."""

    since: date | None = None
    until: date | None = None
    numbered: bool = False  # also evenings whose cards could be known

    def covers(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


@dataclass
class PlayerRecord:
    seat: Seat
    game: str
    place: int = 0  # in its game; equal balances share one
    evenings_won: int = 0
    staked: int = 0
    won: int = 0
    nets: list[int] = field(default_factory=list)  # of every round, oldest first
    by_evening: dict[int, int] = field(default_factory=dict)  # its game's nth, and the net there
    grades: dict[int, Grade] = field(default_factory=dict)  # a person's choices there

    def add(self, evening: int, played: Totals, *, has_won: bool) -> None:
        # An older evening may seat two spellings of one name.
        self.by_evening[evening] = self.by_evening.get(evening, 0) + played.won - played.staked
        self.evenings_won += has_won
        self.staked += played.staked
        self.won += played.won
        self.nets += played.nets

    @property
    def evenings(self) -> int:
        return len(self.by_evening)

    @property
    def rounds(self) -> int:
        return len(self.nets)

    @property
    def balance(self) -> int:
        return self.won - self.staked

    @property
    def best_round(self) -> int:
        return max(self.nets, default=0)

    def balances(self) -> list[int]:
        return list(accumulate(self.nets, initial=0))

    @property
    def choices(self) -> int:
        return sum(grade.made for grade in self.grades.values())

    @property
    def best_choices(self) -> int:
        return sum(grade.best for grade in self.grades.values())

    def best_over_time(self, most: int) -> dict[int, float]:
        """The share of best choices in at most so many runs of evenings, by the last of each."""
        graded = list(self.grades.items())
        length = max(1, -(-len(graded) // most))
        runs = (dict(graded[start : start + length]) for start in range(0, len(graded), length))
        return {
            max(run): sum(g.best for g in run.values()) / sum(g.made for g in run.values())
            for run in runs
        }

    def balances_over(self, evenings: int) -> list[int]:
        """After each of its game's evenings, also those that it missed."""
        return list(accumulate(self.by_evening.get(n, 0) for n in range(evenings + 1)))


class Season(NamedTuple):
    records: list[PlayerRecord]  # game by game, the highest balance first
    overall: list[PlayerRecord]  # by the chips from all games; none while only one has been played
    evenings: Counter[str]  # by game
    numbered_left_out: int
    listed: list[Listed]  # all evenings, whatever the scope

    @property
    def damaged(self) -> list[DamagedEvening]:
        return [entry for entry in self.listed if isinstance(entry, DamagedEvening)]

    def names(self) -> list[str]:
        """Of everyone in any evening, as the season table would call them."""
        entries = (entry for entry in self.listed if isinstance(entry, Entry))
        seated = {(e.setup.game, s.name, bool(s.bot)) for e in entries for s in e.company.seats}
        spoken = language.current()
        called = {_as_called_now(name, game, spoken) if bot else name for game, name, bot in seated}
        return sorted({comparable(name): name for name in sorted(called)}.values(), key=comparable)


def season(store: Store, scope: Scope) -> Season:
    entries = store.entries_with_totals()
    listed = [entry for entry, _totals in entries]
    twins = {evening: (rounds, totals) for evening, rounds, totals in _twins(store, listed)}
    entries = [(e, twins[e.id][1] if e.id in twins else totals) for e, totals in entries]
    found: dict[tuple[str, bool, str], PlayerRecord] = {}
    in_time = [
        (entry, totals)
        for entry, totals in reversed(entries)
        if isinstance(entry, Entry)
        and totals
        and not entry.game.puzzle
        and scope.covers(entry.dated.date())
    ]
    counting = [each for each in in_time if scope.numbered or not each[0].numbered]
    shared = {evening: rounds for evening, (rounds, _totals) in twins.items()}
    grades = grades_of(store, [entry for entry, _totals in counting], shared)
    counted, left_out = Counter[str](), len(in_time) - len(counting)
    is_mixed = len({entry.setup.game for entry, _totals in counting}) > 1
    for nth, (entry, totals) in enumerate(counting, 1):
        game, (seats, balances, _holder) = entry.setup.game, entry.company
        counted[game] += 1
        nth_in = {game: counted[game], **({OVERALL: nth} if is_mixed else {})}
        winning = max(1, *balances) if entry.standing.settled else None
        graded = grades.get(entry.id) or {}
        for number, played in totals.items():
            seat = seats[number]
            if seat.bot:
                seat = seat._replace(name=_as_called_now(seat.name, game, language.current()))
            for ranking, evening in nth_in.items():
                key = (ranking, seat.bot is not None, comparable(seat.name))
                record = found.get(key) or found.setdefault(key, PlayerRecord(seat, ranking))
                record.add(evening, played, has_won=balances[number] == winning)
                if ranking == game and not seat.bot and (grade := graded.get(number)):
                    record.grades[evening] = grade
    records = [found[key] for key in sorted(found)]
    by_game = [record for game in GAMES for record in _ranked(records, game)]
    return Season(by_game, _ranked(records, OVERALL), counted, left_out, listed)


def _twins(store: Store, listed: list[Listed]) -> Iterator[tuple[int, int, dict[int, Totals]]]:
    """An evening that was played on in two ways is there twice, and one keeps the shared rounds.

    Gives each one's number, how many rounds it leaves to another, and its totals without those.
    """
    by_start = defaultdict(list)
    for entry in listed:
        if isinstance(entry, Entry):
            by_start[entry.started].append(entry)
    for entries in (entries for entries in by_start.values() if len(entries) > 1):
        before: list[Playthrough] = []
        for entry in sorted(
            entries,
            key=lambda entry: (not entry.standing.settled, -entry.standing.rounds, entry.id),
        ):
            with suppress(NoSuchEvening, DamagedEvening):  # since it was listed
                played, _entry = store.load(entry.ref)
                shared = max((shared_rounds(played, twin) for twin in before), default=0)
                before.append(played)
                yield entry.id, shared, totals_of(played, shared)


def _ranked(records: list[PlayerRecord], game: str) -> list[PlayerRecord]:
    own = sorted((r for r in records if r.game == game), key=lambda record: -record.balance)
    for index, record in enumerate(own):
        is_tied = index and own[index - 1].balance == record.balance
        record.place = own[index - 1].place if is_tied else index + 1
    return own


@cache
def _as_called_now(name: str, game: str, spoken: str) -> str:
    known = in_each_language(game, name)
    return dict(zip(LANGUAGES, known, strict=False)).get(spoken, name)
