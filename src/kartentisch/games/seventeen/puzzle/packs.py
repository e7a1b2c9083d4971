"""Finds a day's pack. Stored puzzles are replayed through this, so its result must never change."""

from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import count

from kartentisch.core.cards import SKAT_PACK, Card
from kartentisch.core.shuffle import shuffled
from kartentisch.games.seventeen.hands import SeventeenRules

RULES = SeventeenRules(deck=32)
HANDS = 4
_FALSE_TRAILS = 1, 2, 2, 3, 3, 4, 5  # at least, from Monday to Sunday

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
    wins = cache(lambda top: list(_wins(pack, top)))
    found: list[Run] = []
    reached: list[tuple[Run, int]] = [((), 0)]
    for _hand in range(HANDS):
        reached = [((*run, held), after) for run, top in reached for held, after in wins(top)]
        found += (run for run, _top in reached)
    return found


def _wins(pack: Pack, top: int) -> Iterator[tuple[int, int]]:
    """Each way to win the hand that begins there: its cards, and where the next begins."""
    total = held = 0
    while True:
        total += RULES.points(pack[top + held].rank, total, held)
        held += 1
        bank, place = 0, top + held
        while not (early := RULES.early_verdict(total)) and RULES.bank_draws(bank, total):
            bank += RULES.points(pack[place].rank, bank, place - top - held)
            place += 1
        if (early or RULES.verdict(total, bank)).sign > 0:
            yield held, place
        if early:
            return
