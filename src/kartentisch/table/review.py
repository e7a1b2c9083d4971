"""Looking back on one evening, by playing its moves again."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kartentisch.games.hands import Hand
from kartentisch.games.lotterie import RowTurned
from kartentisch.games.moves import Action, Result, RoundOver
from kartentisch.games.seventeen import HandOver, Seventeen
from kartentisch.table.table import Step, Table


class Win(NamedTuple):
    amount: int
    seat: int
    round: int


class Choice(NamedTuple):
    """An answer to "another card?"."""

    round: int
    hand: Hand
    bet: int
    drew: bool


@dataclass(frozen=True)
class Review:
    results: list[Result]
    balances: list[list[int]]  # for each seat: 0, then after every finished round
    biggest_win: Win | None  # a single prize, or a single bet won
    choices: list[Choice]


def review(table: Table) -> Review:
    results: list[Result] = []
    balances = [[0] for _ in table.setup.seats]
    wins: list[Win] = []
    choices: list[Choice] = []
    hand = Hand()
    for move, events, state in table.history():
        if move and isinstance(state, Seventeen):
            if move.action in (Action.HIT, Action.STAND):
                choices.append(Choice(state.round, hand, state.bet, move.action is Action.HIT))
            hand = state.hand
        for event in events:
            match event:
                case RoundOver():
                    results += event.results
                    for line, balance in zip(balances, state.balances, strict=True):
                        line.append(balance)
                case RowTurned():
                    wins += [
                        Win(p.amount, p.seat, state.round)
                        for p in event.prizes
                        if p.seat is not None
                    ]
                case HandOver() if event.verdict.sign > 0:
                    wins.append(Win(event.bet, 0, state.round))
    return Review(results, balances, max(wins, key=lambda win: win.amount, default=None), choices)


class Replay:
    """Every step of an evening, from the empty table on."""

    def __init__(self, table: Table) -> None:
        self._history = list(table.history())

    def __len__(self) -> int:
        return len(self._history)

    def __getitem__(self, index: int) -> Step:
        move, events, state = self._history[index]
        return Step(move, events, state.view())

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))

    def round_starts(self) -> list[int]:
        rounds = [state.round for _, _, state in self._history]
        return [0, *(i for i in range(1, len(rounds)) if rounds[i] != rounds[i - 1])]
