"""The only list of games."""

from typing import Any

from kartentisch.games.lotterie.game import LOTTERIE
from kartentisch.games.seventeen.game import SEVENTEEN
from kartentisch.games.seventeen.puzzle.game import PUZZLE
from kartentisch.protocols import Game

__all__ = ["GAMES", "PUZZLE", "stored_as", "with_puzzle"]

GAMES: dict[str, Game[Any]] = {LOTTERIE.name: LOTTERIE, SEVENTEEN.name: SEVENTEEN}


def stored_as(name: str) -> Game[Any]:
    """The puzzle is stored and played like a game, but has no set-up and no season."""
    return PUZZLE if name == PUZZLE.name else GAMES[name]


def with_puzzle() -> dict[str, Game[Any]]:
    """All that has a board and words of its own."""
    return GAMES | {PUZZLE.name: PUZZLE}
