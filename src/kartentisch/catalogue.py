"""The only list of games."""

from typing import Any

from kartentisch.games.lotterie.game import LOTTERIE
from kartentisch.games.seventeen.game import SEVENTEEN
from kartentisch.protocols import Game

GAMES: dict[str, Game[Any]] = {LOTTERIE.name: LOTTERIE, SEVENTEEN.name: SEVENTEEN}
