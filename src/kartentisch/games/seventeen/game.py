"""17 & 4's entry in the catalogue."""

from pathlib import Path

from kartentisch.core.cards import Card, Rank, Suit
from kartentisch.games.seventeen import (
    bots,
    browser,
    coach,
    controls,
    hindsight,
    next_bet,
    pacing,
    reports,
    rulebook,
    wording,
)
from kartentisch.games.seventeen.hands import SeventeenRules
from kartentisch.games.seventeen.rules import LIMIT, SeventeenSetup, SeventeenView
from kartentisch.games.seventeen.sheets import SHEETS, sheet_for
from kartentisch.protocols import NAME, FirstMatch, Game, OddsPage, Question, TerminalBoard
from kartentisch.vocabulary.language import N_, _


def _terminal_board() -> TerminalBoard[SeventeenView]:
    from kartentisch.games.seventeen import terminal

    return terminal


def _odds_page() -> OddsPage:
    from kartentisch.games.seventeen import odds_page

    return odds_page


_ASK_LIMIT = N_("How many chips are you prepared to lose at most?")
SEVENTEEN = Game[SeventeenView](
    setup=SeventeenSetup,
    house_rules=SeventeenRules,
    title="17 & 4",
    pitch=N_("Who dares to get close to 21? From 1980."),
    emblem=(  # they count 7 + 10 and 4
        Card(Rank.SEVEN, Suit.HEARTS),
        Card(Rank.TEN, Suit.DIAMONDS),
        Card(Rank.KING, Suit.SPADES),
    ),
    questions=(
        Question(
            "limit",
            _ASK_LIMIT,
            term=LIMIT,
            suggested=(25, 100, 1000),
            usual=100,
            agreed=N_("Limit {amount}"),
        ),
        NAME,
    ),
    default_name=lambda seat: f"{_('Player')} {seat + 1}" if seat else _("Player"),
    rulebook=rulebook.pages_and_keys,
    controls=controls,
    wording=wording,
    pacing=pacing,
    terminal_board=_terminal_board,
    folder=Path(__file__).parent,
    board_values=browser.values,
    amount=controls.amount,
    key_words=controls.key_words,
    why_ended=wording.why_ended,
    teaching=rulebook.teaching,
    at_rest=pacing.at_rest,
    first_match=FirstMatch(rounds=10),
    bots=bots,
    ahead=next_bet,
    advice=coach.advice,
    prepare_advice=sheet_for,
    prepared=SHEETS,
    hindsight=hindsight,
    reports=reports,
    odds_page=_odds_page,
)
