"""Lotterie's entry in the catalogue."""

from pathlib import Path

from kartentisch.core.cards import Card, Rank, Suit
from kartentisch.games.lotterie import (
    basket,
    bots,
    browser,
    coach,
    controls,
    pacing,
    reports,
    rulebook,
    wording,
)
from kartentisch.games.lotterie.rules import (
    MINIMUM_STAKE,
    LotterieRules,
    LotterieSetup,
    LotterieView,
)
from kartentisch.protocols import (
    NAME_OF_SEVERAL,
    OFFER,
    PLAYERS,
    FirstMatch,
    Game,
    OddsPage,
    Question,
    TerminalBoard,
)
from kartentisch.vocabulary.language import N_


def _terminal_board() -> TerminalBoard[LotterieView]:
    from kartentisch.games.lotterie import terminal

    return terminal


def _odds_page() -> OddsPage:
    from kartentisch.games.lotterie import odds_page

    return odds_page


LOTTERIE = Game[LotterieView](
    setup=LotterieSetup,
    house_rules=LotterieRules,
    title="Lotterie",
    pitch=N_("Buy cards, hope, clean up. From 1992."),
    emblem=(
        Card(Rank.JACK, Suit.SPADES),
        Card(Rank.SEVEN, Suit.CLUBS),
        Card(Rank.QUEEN, Suit.HEARTS),
    ),
    questions=(
        OFFER,
        PLAYERS,
        NAME_OF_SEVERAL,
        Question(
            "stake",
            N_("What is the minimum stake?"),
            N_("1, 2 or 3 chips"),
            MINIMUM_STAKE,
            suggested=(1, 2, 3),
            agreed=N_("Minimum stake {amount}"),
        ),
    ),
    default_name=lambda seat: str(seat + 1) * 2,
    rulebook=rulebook.pages_and_keys,
    controls=controls,
    teaching=rulebook.teaching,
    wording=wording,
    pacing=pacing,
    terminal_board=_terminal_board,
    folder=Path(__file__).parent,
    board_values=browser.values,
    doubt=controls.doubt,
    sequel=controls.sequel,
    key_words=controls.draw_words,
    why_ended=wording.why_ended,
    first_match=FirstMatch(rounds=5, bots=3),
    bots=bots,
    ahead=basket,
    advice=coach.advice,
    reports=reports,
    odds_page=_odds_page,
)
