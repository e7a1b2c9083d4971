"""The rules: frozen state, moves in, events out. No I/O, no clock, no text."""

from typing import TypeAlias

from kartentisch.games import lotterie, seventeen
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.refusal import Reason, require_between

Setup: TypeAlias = lotterie.LotterieSetup | seventeen.SeventeenSetup
State: TypeAlias = lotterie.Lotterie | seventeen.Seventeen
View: TypeAlias = lotterie.LotterieView | seventeen.SeventeenView
Event: TypeAlias = lotterie.Event | seventeen.Event

LOTTERIE = lotterie.LotterieSetup.game
SEVENTEEN = seventeen.SeventeenSetup.game
GAMES: dict[str, type[HouseRules]] = {LOTTERIE: lotterie.LotterieRules, SEVENTEEN: SeventeenRules}

# Python refuses to write longer whole numbers as text, which the shuffle needs.
LARGEST_DEAL = 10**4000


def begin(setup: Setup, deal: int) -> State:
    require_between(Reason.DEAL, deal, 0, LARGEST_DEAL)
    if isinstance(setup, lotterie.LotterieSetup):
        return lotterie.Lotterie.begin(setup, deal)
    return seventeen.Seventeen(setup, deal)
