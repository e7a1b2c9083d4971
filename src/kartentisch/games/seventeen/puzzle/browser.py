"""What the puzzle's template shows besides the view."""

from typing import NamedTuple

from kartentisch.core.cards import Card
from kartentisch.games.seventeen.puzzle.packs import HANDS
from kartentisch.games.seventeen.puzzle.rules import PuzzleView
from kartentisch.games.seventeen.puzzle.wording import worth
from kartentisch.protocols import Frame
from kartentisch.vocabulary.language import _


class Board(NamedTuple):
    steps: list[tuple[str, str]]
    pack: list[tuple[Card, str, str]]  # each card with its points, and where it is


def values(frame: Frame[PuzzleView]) -> Board:
    view = frame.view
    kinds = ["gone"] * view.top + ["own"] * len(view.hand.cards)
    kinds += ["banks"] * len(view.bank_hand.cards)
    kinds += ["next" if view.next_card else "", *[""] * len(view.pack)]
    pack = [(card, worth(card), kind) for card, kind in zip(view.pack, kinds, strict=False)]
    return Board(steps(view), pack)


def steps(view: PuzzleView) -> list[tuple[str, str]]:
    """For each of the four hands its state, and a label."""
    shown = []
    for judged in view.hands:
        own, bank = judged.hand.total, judged.bank_hand.total
        shown.append(("won" if judged.is_won else "lost", f"{own} : {bank}" if bank else str(own)))
    for number in range(len(shown) + 1, HANDS + 1):
        is_now = number == len(view.hands) + 1 and not view.is_judged
        shown.append(("now" if is_now else "", _("Hand {number}", number=number)))
    return shown
