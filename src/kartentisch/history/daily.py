"""The puzzle of the day: who has solved which, and beginning one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import count
from typing import NamedTuple, Self

from kartentisch.catalogue import PUZZLE
from kartentisch.core.company import seated
from kartentisch.core.names import comparable, valid_name
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.protocols import PuzzleParts
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Listed
from kartentisch.vocabulary import language
from kartentisch.vocabulary.days import FIRST_PUZZLE, ONE_DAY, today

assert PUZZLE.puzzle
PARTS: PuzzleParts = PUZZLE.puzzle
MOST_TRIES_TOLD = 6  # in the spread, this stands for all from there on


class DailyRequest(NamedTuple):
    day: date
    asks_name: bool = False  # even if one is remembered


class Record(NamedTuple):
    """One person's."""

    tries: dict[date, int]  # that each solved puzzle took
    counted: set[date]  # for the streak

    @classmethod
    def of(cls, listed: Iterable[Listed], name: str) -> Self:
        own = list(_own(listed, name))
        solved = {day: e for day, e in attempts(listed, name).items() if e.standing.settled}
        counted = {day for day, entry in own if _counts(day, entry)}
        return cls({day: entry.standing.rounds for day, entry in solved.items()}, counted)

    @property
    def streak(self) -> int:
        """Today's may still be open, and tomorrow's may have been solved."""
        recent = (today() + ONE_DAY * ahead for ahead in (1, 0, -1))
        last = next((day for day in recent if day in self.counted), today())
        return next(back for back in count() if last - ONE_DAY * back not in self.counted)

    @property
    def spread(self) -> list[int]:
        """How many puzzles took one try, two tries, and so on."""
        took = Counter(min(tries, MOST_TRIES_TOLD) for tries in self.tries.values())
        return [took[tries] for tries in range(1, MOST_TRIES_TOLD + 1)]


def day_to_play(asked: date | None) -> date:
    """Tomorrow's too, since a friend's day may have begun."""
    if asked and not FIRST_PUZZLE <= asked <= today() + ONE_DAY:
        raise Refusal(Reason.NO_SUCH_PUZZLE, first=language.day(FIRST_PUZZLE))
    return asked or today()


def name_for(typed: str) -> str:
    return valid_name(typed if typed.strip() else PUZZLE.default_name(0))


def names(listed: Iterable[Listed]) -> list[str]:
    """The last to play comes first. Taken from the evenings, so that they follow a correction."""
    found: dict[str, str] = {}
    for entry in listed:
        if isinstance(entry, Entry) and entry.setup.day:
            found.setdefault(person(name := entry.company.seats[0].name), name)
    return list(found.values())


def chosen(known: list[str], wanted: str) -> str:
    """As it is stored, or else the first."""
    return next((name for name in known if person(name) == person(wanted)), known[0])


def attempts(listed: Iterable[Listed], name: str) -> dict[date, Entry]:
    """A restore or a merge may leave several a day: the first solved counts, or the longest."""
    own = [(day, entry) for day, entry in _own(listed, name) if entry.game.puzzle]
    return dict(sorted(own, key=lambda each: _precedence(each[1]), reverse=True))


def is_attempt(played: Playthrough, day: date, name: str) -> bool:
    is_that = played.game.puzzle and played.setup.day == day.isoformat()
    return bool(is_that) and person(played.company.seats[0].name) == person(name)


def begin(day: date, name: str) -> Playthrough:
    setup = PUZZLE.setup(seated([(name, None)]), PUZZLE.house_rules(), day=day.isoformat())
    return Playthrough.begun(setup, PARTS.deal_of(day))


def _precedence(entry: Entry) -> tuple[object, ...]:
    is_open = not entry.standing.settled
    return is_open, -entry.standing.moves * is_open, entry.started, entry.id


def _own(listed: Iterable[Listed], name: str) -> Iterator[tuple[date, Entry]]:
    for entry in listed:
        if (
            isinstance(entry, Entry)
            and entry.setup.day
            and person(entry.company.seats[0].name) == person(name)
        ):
            yield date.fromisoformat(entry.setup.day), entry


def person(name: str) -> str:
    """Whoever gave no name is the same in every language."""
    return comparable("Player" if name in language.in_each("Player") else name)


def _counts(day: date, entry: Entry) -> bool:
    if entry.game.puzzle:
        return entry.standing.balances[0] > 0
    # A deal of the day did not store its time zone, which may have changed since.
    is_played_out = entry.setup.is_played_out(entry.standing.rounds, entry.company)
    return is_played_out and abs(entry.dated.date() - day) <= ONE_DAY
