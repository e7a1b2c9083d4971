"""The main menu's entries, the same in the full screen and in line mode."""

from enum import Enum, auto
from typing import NamedTuple

from kartentisch.games import GAMES
from kartentisch.presentation import language, words
from kartentisch.presentation.language import _


class Go(Enum):
    PLAY = auto()
    BROWSER = auto()
    PHONES = auto()
    RULES = auto()
    HOUSE_RULES = auto()
    HISTORY = auto()
    STATS = auto()
    LANGUAGE = auto()
    QUIT = auto()


class Item(NamedTuple):
    key: str
    title: str
    detail: str
    go: Go
    game: str = ""


def items() -> list[Item]:
    lotterie, seventeen = GAMES
    return [
        Item("1", words.game_name(lotterie), words.game_pitch(lotterie), Go.PLAY, lotterie),
        Item("2", words.game_name(seventeen), words.game_pitch(seventeen), Go.PLAY, seventeen),
        Item("3", _("In the browser"), _("The table on a big screen."), Go.BROWSER),
        Item("4", _("With phones"), _("Everyone buys from their own phone."), Go.PHONES),
        Item("5", _("Rules of Lotterie"), _("Read in two minutes."), Go.RULES, lotterie),
        Item("6", _("Rules of 17 & 4"), _("Read in two minutes."), Go.RULES, seventeen),
        Item("7", _("House rules"), _("Play it your way."), Go.HOUSE_RULES),
        Item("8", _("Past evenings"), _("Continue, replay, export or delete."), Go.HISTORY),
        Item("9", _("Statistics"), _("Who is ahead over all evenings?"), Go.STATS),
        Item("0", language.LANGUAGES[language.other()], "Sprache / language", Go.LANGUAGE),
        Item("q", _("Quit"), _("See you next time!"), Go.QUIT),
    ]
