"""The puzzle's entry in the catalogue."""

from pathlib import Path

from kartentisch.games.seventeen.game import SEVENTEEN
from kartentisch.games.seventeen.puzzle import browser, controls, pacing, wording
from kartentisch.games.seventeen.puzzle.packs import deal_of
from kartentisch.games.seventeen.puzzle.rules import PuzzleRules, PuzzleSetup, PuzzleView
from kartentisch.protocols import Game, PuzzleParts, TerminalBoard, Tries
from kartentisch.vocabulary.language import N_


def _terminal_board() -> TerminalBoard[PuzzleView]:
    from kartentisch.games.seventeen.puzzle import terminal

    return terminal


def _tries(view: PuzzleView) -> Tries:
    marks = [(True,) * (len(run) - 1) + (False,) for run in view.failed]
    has_chosen = view.hands or view.hand.cards[1:]
    if has_chosen and all(hand.is_won for hand in view.hands):
        marks.append((True,) * len(view.hands))
    return Tries(marks, len(view.hints))


PUZZLE = Game[PuzzleView](
    setup=PuzzleSetup,
    house_rules=PuzzleRules,
    title=SEVENTEEN.title,
    pitch=N_("All cards lie open. Can you win four hands in a row?"),
    emblem=SEVENTEEN.emblem,
    questions=(),
    default_name=SEVENTEEN.default_name,
    rulebook=wording.rulebook,
    controls=controls,
    wording=wording,
    pacing=pacing,
    terminal_board=_terminal_board,
    folder=Path(__file__).parent,
    board_values=browser.values,
    sequel=controls.sequel,
    key_words=SEVENTEEN.key_words,
    puzzle=PuzzleParts(deal_of, _tries, wording.explanation, controls.unasked),
)
