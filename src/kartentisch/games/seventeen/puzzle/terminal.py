"""The puzzle's table: the four hands, all 32 cards, and the hand in play."""

from kartentisch.drawing import card_art, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.drawing.motion import Motion
from kartentisch.games.seventeen.hands import Hand
from kartentisch.games.seventeen.puzzle.browser import steps
from kartentisch.games.seventeen.puzzle.rules import PuzzleView
from kartentisch.games.seventeen.puzzle.wording import narrate, worth
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _

BLINKS = False
_ACROSS, _WIDTH, _HEIGHT = 8, 6, 4
_STEPS = {"won": palette.GOLD, "lost": palette.RED, "now": palette.PAPER, "": palette.FELT_DARK}


def draw(
    canvas: Canvas, box: Box, frame: Frame[PuzzleView], _motion: Motion, _coached: bool
) -> Box:
    view, below = frame.view, box.rows(-3, 3)
    canvas.fill(below, palette.FELT_DARK)
    table = box.rows(0, box.height - 3).centred(78, 3 + 4 * _HEIGHT)
    places = table.rows(1)._replace(width=_ACROSS * _WIDTH - 1).split_across(4, 1)
    for (kind, label), place in zip(steps(view), places, strict=True):
        canvas.fill(place, _STEPS[kind])
        ink = palette.BLACK if kind in ("won", "now") else palette.WHITE
        canvas.line(place, label, ink, bold=True, side="^")
    for number, card in enumerate(view.pack):
        row, column = divmod(number, _ACROSS)
        place = Box(table.x + _WIDTH * column, table.y + 3 + _HEIGHT * row, _WIDTH - 1, 2)
        if number < view.place:
            canvas.fill(place, palette.FELT_DARK)
            canvas.line(place, words.card_label(card), palette.MIST, side="^")
            continue
        card_art.face(canvas, place, card)
        is_next, points = card == view.next_card, worth(card)
        tag = Box(place.x, place.bottom, place.width, 1)
        canvas.fill(tag, palette.BLACK if is_next else palette.PAPER_SHADE)
        told, ink = (f"▶{points}", palette.WHITE) if is_next else (points, palette.BLACK)
        canvas.line(tag, told, ink, bold=is_next, side="^")
    beside = Box(table.x + _ACROSS * _WIDTH + 1, table.y + 3, 78 - _ACROSS * _WIDTH - 1, 7)
    _hand(canvas, beside, view.name_of(0), view.hand)
    if view.bank_hand.cards:
        _hand(canvas, beside._replace(y=beside.y + 8), _("Bank"), view.bank_hand)
    return below


def _hand(canvas: Canvas, box: Box, name: str, hand: Hand) -> None:
    x = canvas.text(box.x, box.y, name, palette.WHITE, bold=True)
    ink = palette.RED if hand.is_bust else palette.BLACK
    canvas.text(x + 1, box.y, f" {hand.total} ", ink, palette.PAPER, bold=True)
    for number, card in enumerate(hand.cards):
        row, column = divmod(number, box.width // 5)
        card_art.face(canvas, Box(box.x + 5 * column, box.y + 2 + 3 * row, 4, 2), card)


def recap(frame: Frame[PuzzleView]) -> list[Message]:
    return list(map(Message, narrate(frame.events, frame.view)[-2:]))


def moves_for(_frame: Frame[PuzzleView]) -> float:
    return 0.0
