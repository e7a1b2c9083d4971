"""Finds a day's pack. Stored puzzles are replayed through this, so its result must never change."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import count

from kartentisch.core.cards import SKAT_PACK, Card, Rank
from kartentisch.core.shuffle import shuffled
from kartentisch.games.seventeen.hands import HIGH_ACE, TARGET, SeventeenRules

RULES = SeventeenRules(deck=32)
HANDS = 4
_FALSE_TRAILS = 1, 2, 2, 3, 3, 4, 5  # at least, from Monday to Sunday

# A Sunday may take a thousand shuffles, so the rules are asked once: for the total after a rank,
# as a hand's second card or another; and for each total of the player's against each of the bank's.
_ALL = range(TARGET + HIGH_ACE)
_TOTALS = {r: [[t + RULES.points(r, t, held) for t in _ALL] for held in (0, 1)] for r in Rank}
_BANK_DRAWS = [[not RULES.early_verdict(t) and RULES.bank_draws(b, t) for b in _ALL] for t in _ALL]
_IS_WON = [[(RULES.early_verdict(t) or RULES.verdict(t, b)).sign > 0 for b in _ALL] for t in _ALL]

Pack = tuple[Card, ...]
Run = tuple[int, ...]  # the player's number of cards in each won hand


def deal_of(day: date) -> int:
    return int(day.isoformat().replace("-", ""))


@lru_cache(maxsize=512)
def pack_and_solution(day: date) -> tuple[Pack, Run]:
    for attempt in count(1):
        pack = shuffled(SKAT_PACK, deal_of(day), attempt, "puzzle")
        try:
            found = runs(pack)
        except IndexError:  # some hand would need more cards
            continue
        solutions = [run for run in found if len(run) == HANDS]
        if len(solutions) == 1 and len(found) - HANDS >= _FALSE_TRAILS[day.weekday()]:
            break
    return pack, solutions[0]


def runs(pack: Pack) -> list[Run]:
    steps = [_TOTALS[card.rank] for card in pack]
    wins: dict[int, list[tuple[int, int]]] = {}
    found: list[Run] = []
    reached: list[tuple[Run, int]] = [((), 0)]
    for _hand in range(HANDS):
        wins |= {top: list(_wins(steps, top)) for _run, top in reached if top not in wins}
        reached = [((*run, held), after) for run, top in reached for held, after in wins[top]]
        found += (run for run, _top in reached)
    return found


def _wins(steps: list[list[list[int]]], top: int) -> Iterator[tuple[int, int]]:
    """Each way to win the hand that begins there: its cards, and where the next begins."""
    total = held = 0
    while total < TARGET:
        total, held = steps[top + held][held == 1][total], held + 1
        bank, place, draws = 0, top + held, _BANK_DRAWS[total]
        while draws[bank]:
            bank, place = steps[place][place == top + held + 1][bank], place + 1
        if _IS_WON[total][bank]:
            yield held, place
