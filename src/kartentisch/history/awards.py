"""What an evening's players have earned besides their places."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Won
from kartentisch.store.playthrough import Playthrough


class Feat(Enum):
    MOST_HITS = auto()  # prizes, or hands won
    BIGGEST_WIN = auto()
    UNLUCKIEST = auto()  # the smallest share of the stakes came back; among equals, the most lost


class Award(NamedTuple):
    feat: Feat
    seat: SeatId
    figure: int


def awards(played: Playthrough) -> list[Award]:
    """Equal figures share one, unless everyone has it."""
    staked, won, hits, biggest = (Counter[SeatId]() for _each in range(4))
    for result in played.results:
        staked[result.seat] += result.staked
        won[result.seat] += result.won
    for win, is_as_bank in _wins(played):
        hits[win.seat] += not is_as_bank
        biggest[win.seat] = max(biggest[win.seat], win.amount)
    back = {seat: Fraction(won[seat], stake) for seat, stake in staked.items() if stake}
    lost = {seat: staked[seat] - won[seat] for seat in back if back[seat] == min(back.values())}
    several = {seat: count for seat, count in hits.items() if count > 1}
    figures = {Feat.MOST_HITS: several, Feat.BIGGEST_WIN: dict(biggest), Feat.UNLUCKIEST: lost}
    earned = []
    for feat, by_seat in figures.items():
        best = max(by_seat.values(), default=0)
        winners = [Award(feat, seat, best) for seat in by_seat if by_seat[seat] == best > 0]
        earned += winners if len(winners) < len(staked) else []
    return earned


def _wins(played: Playthrough) -> Iterator[tuple[Won, bool]]:
    """Each with whether its winner held the bank."""
    holder = 0 if played.setup.rules.rotates else None
    for move in played.log:
        yield from ((e, e.seat == holder) for e in move.events if isinstance(e, Won))
        holder = move.company.holder if move.company else holder
