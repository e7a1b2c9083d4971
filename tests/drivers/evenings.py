"""Short ways to set up and play an evening."""

from contextlib import contextmanager
from functools import cached_property
from itertools import product

import pytest

from kartentisch.core import changes
from kartentisch.core.company import seated
from kartentisch.core.moves import BANKER, Move
from kartentisch.core.refusal import Refusal
from kartentisch.games.lotterie.rules import LotterieRules, LotterieSetup, Temperament
from kartentisch.games.seventeen.hands import SeventeenRules
from kartentisch.games.seventeen.puzzle.rules import PuzzleRules, PuzzleSetup
from kartentisch.games.seventeen.rules import SeventeenSetup, Style
from kartentisch.history.stats import Scope, season
from kartentisch.store.errors import EveningRef
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.director import TableSettings
from kartentisch.table.table import Table
from tests.drivers.clock import venue

WORKED_SALE = "buy 2,buy 2,buy 2,buy 10,buy 10,pass,buy 1,buy 3,buy 5,buy 9"
WORKED_HANDS = "bet 10,hit,hit,hit,bet 5,hit,hit,hit,bet 20,hit,hit,hit,stand"
DRAW = "draw,draw,draw,draw,draw"
AWKWARD_NAMES = ["[red]Jo", "[/", "<b>Jo", "{0}", "%s", "=1+1", "O'Neil", "太郎"]


def lotterie(players=("Anna", "22"), stake=2, bots=0, **rules):
    names = [f"P{seat}" for seat in range(players)] if isinstance(players, int) else players
    robots = [(f"Robo{n}", list(Temperament)[n % 4]) for n in range(bots)]
    seats = seated([*((name, None) for name in names), *robots])
    return LotterieSetup(seats, LotterieRules(**rules), stake)


def seventeen(limit=100, name="Jo", *others, bots=0, **rules):
    robots = [(f"Robo{n}", list(Style)[n % 4]) for n in range(bots)]
    seats = seated([*((person, None) for person in (name, *others)), *robots])
    return SeventeenSetup(seats, SeventeenRules(**rules), limit)


def puzzle(day="2026-12-24", name="Jo"):
    return PuzzleSetup(seated([(name, None)]), PuzzleRules(), day=day)


def solving(day):
    """The keys that solve that day's puzzle at the first try."""
    state, keys = puzzle(day).begin(0), ""
    while len(state.hands) < len(state.solution):
        draws = len(state.hand.cards) < state.solution[len(state.hands)]
        state, keys = after(state, "hit" if draws else "stand"), keys + "nj"[draws]
    return keys


def every_combination(house_rules):
    """Of those that bear on the odds."""
    choices = [
        v for k, v in house_rules.CHOICES.items() if k not in house_rules.WITHOUT_BEARING_ON_ODDS
    ]
    return [house_rules(*values) for values in product(*choices)]


def field_size(setup):
    return setup.rules.most_cards(len(setup.seats))


def begin(setup, deal):
    return setup.begin(deal)


def moves(*texts):
    return [Move.parse(move) for text in texts for move in text.split(",") if move]


def after(state, *texts):
    for move in moves(*texts):
        state, _events = state.apply(move)
    return state


class Played:
    """An evening in play, as its `Playthrough` is now. `make` goes past the table's guards."""

    def __init__(self, evening, at=None):
        self.evening, self.venue = evening, at or venue()
        self.venue.saver.keep(evening)

    def __getattr__(self, name):
        return getattr(
            self.evening if name in ("id", "ref", "unsaved") else self.evening.played, name
        )

    @cached_property
    def table(self):
        return Table(self.venue, self.evening, TableSettings(animated=False))

    @property
    def move_count(self):
        return len(self.log)

    def look(self):
        """For what others have done to the file."""
        self.venue.clock.do(self.venue.saver.look())
        return self


def records(store):
    """With the numbered evenings, which most tests play; and the damaged ones."""
    found = season(store, Scope(numbered=True))
    return found.records, found.damaged


def resumed(store, evening):
    return Played(LiveEvening.loaded(store, EveningRef(evening)), venue(store))


def some_move(played, chance):
    company, name = played.view.company, f"P{chance.randrange(14)}"
    match chance.randrange(8):
        case 0 | 1:
            style = chance.choice([None, None, None, "bold"])
            return changes.joining(company, name, style, later=True)
        case 2:
            return changes.leaving(chance.choice(company.seats), later=True)
    if played.view.bot_on_turn and played.bot_moves:
        return played.bot_moves[0]
    action = chance.choice(sorted(played.view.allowed - {"settle"}) or ["settle"])
    return Move(action, chance.randint(1, 3) if action in ("buy", "bet") else None, BANKER)


def make(played, move, request=None):
    if played.venue.store:
        played.venue.clock.do(played.table._store_and_show([move], request))
    else:
        played.evening.played, _pictures = played.after(move, request=request)


def play(table, *texts):
    for move in moves(*texts):
        make(table, move)
    return table


def table(setup, *texts, store=None, deal=1):
    played = Played(LiveEvening(Playthrough.begun(setup, deal)), venue(store))
    if store:
        played.venue.clock.do(played.venue.saver.save(played.evening))
    return play(played, *texts)


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason == reason
