"""The main menu's entries, the same in the full screen and in line mode."""

from enum import Enum, auto
from typing import NamedTuple

from kartentisch.catalogue import GAMES, PUZZLE
from kartentisch.vocabulary import language
from kartentisch.vocabulary.language import N_, _
from kartentisch.vocabulary.languages import LANGUAGES


class Go(Enum):
    PLAY = auto()
    DAILY = auto()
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
    games = GAMES.values()
    numbered = [
        *((game.title, _(game.pitch), Go.PLAY, game.name) for game in games),
        (_("In the browser"), _("The table on a big screen."), Go.BROWSER, ""),
        (_("With phones"), _("Everyone plays on their own phone."), Go.PHONES, ""),
        *(
            (_("Rules of {game}", game=game.title), _("Read in two minutes."), Go.RULES, game.name)
            for game in games
        ),
        (_("House rules"), _("Play it your way."), Go.HOUSE_RULES, ""),
        (_("Past evenings"), _("Continue, replay, export or delete."), Go.HISTORY, ""),
        (_("Statistics"), _("Who is ahead over all evenings?"), Go.STATS, ""),
    ]
    in_each = " / ".join(language.in_each(N_("language")))
    return [
        *(Item(key, *item) for key, item in zip("123456789abcefghij", numbered, strict=False)),
        Item("d", _("Puzzle of the day"), _(PUZZLE.pitch), Go.DAILY),
        Item("0", LANGUAGES[language.others()[0]].name, in_each, Go.LANGUAGE),
        Item("q", _("Quit"), _("See you next time!"), Go.QUIT),
    ]
