"""Playing cards in any size from one row up, and large lettering."""

from collections.abc import Sequence

from kartentisch.core.cards import Card, Rank
from kartentisch.drawing import palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.card_faces import PIPS
from kartentisch.drawing.motion import FLIP_SECONDS
from kartentisch.vocabulary import words

_PIPS_FROM_HEIGHT = 7
# S stands for the suit.
_COURTS = {
    Rank.JACK: ("▄██▀ ", "(•‿•)", " ▟S▙ "),
    Rank.QUEEN: (" ◢◆◣ ", "{•‿•}", "▟█S█▙"),
    Rank.KING: ("▙▟█▙▟", "(•_•)", "▟█S█▙"),
    Rank.ACE: ("╭───╮", "│ S │", "╰───╯"),
}
_LETTERS = {
    "K": ("█ ▄▀", "██  ", "█ ▀▄"),
    "A": ("▄▀▀▄", "█▄▄█", "█  █"),
    "R": ("█▀▀▄", "█▄▄▀", "█ ▀▄"),
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "N": ("█▄  █", "█ █ █", "█  ▀█"),
    "I": ("█", "█", "█"),
    "S": ("▄▀▀▀", " ▀▀▄", "▄▄▄▀"),
    "C": ("▄▀▀▀", "█   ", "▀▄▄▄"),
    "H": ("█  █", "█▀▀█", "█  █"),
    "0": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "1": ("▄█ ", " █ ", "▄█▄"),
    "2": ("▀▀▀▄", "▄▀▀ ", "█▄▄▄"),
    "3": ("▀▀▀▄", " ▀▀▄", "▄▄▄▀"),
    "4": ("█  █", "▀▀▀█", "   █"),
    "5": ("█▀▀▀", "▀▀▀▄", "▄▄▄▀"),
    "6": ("▄▀▀ ", "█▀▀▄", "▀▄▄▀"),
    "7": ("▀▀▀█", "  █ ", " █  "),
    "8": ("▄▀▀▄", "▄▀▀▄", "▀▄▄▀"),
    "9": ("▄▀▀▄", "▀▄▄█", " ▄▄▀"),
    "+": (" ▄ ", "▀█▀", "   "),
    "!": ("█", "█", "▄"),
}


def suit_colour(card: Card) -> str:
    return palette.RED if card.suit.is_red else palette.BLACK


def face(canvas: Canvas, box: Box, card: Card, ground: str = palette.WHITE) -> None:
    colour, label = suit_colour(card), words.card_label(card)
    canvas.fill(box, ground)
    if box.height < 3:
        canvas.line(box, label, colour, bold=True, side="^")
        if box.height == 2:
            canvas.line(box.rows(1), card.suit.symbol, colour, side="^")
        return
    margin = 1 if box.width >= 7 else 0
    canvas.line(box.inset(margin), label, colour, bold=True)
    canvas.line(box.inset(margin).rows(-1), label, colour, bold=True, side=">")
    if box.height >= 5 and card.rank in _COURTS:
        _figure(canvas, box.centred(5, 3), card)
    elif box.height >= _PIPS_FROM_HEIGHT:
        _pips(canvas, box.inset(box.width // 4, 1 + box.height // 9), card)
    else:
        canvas.line(box.rows((box.height - 1) // 2), card.suit.symbol, colour, side="^")


def star(canvas: Canvas, box: Box) -> None:
    """Marks a winner in the corner that has no index."""
    mark = " ★ " if box.width >= 7 else "★"
    canvas.text(box.right - len(mark), box.y, mark, palette.BLACK, palette.GOLD, bold=True)


def back(canvas: Canvas, box: Box) -> None:
    if box.height == 1:
        # Not the whole row, so that cards lying row upon row stay apart.
        canvas.text(box.x, box.y, "▆" * box.width, palette.BLUE)
        return
    canvas.fill(box, palette.BLUE, "╳", palette.BLUE_LIGHT)
    if box.height >= 3 and box.width >= 3:
        rule = "─" * (box.width - 2)
        canvas.text(box.x, box.y, f"╭{rule}╮", palette.WHITE)
        canvas.text(box.x, box.bottom - 1, f"╰{rule}╯", palette.WHITE)
        for x in (box.x, box.right - 1):
            canvas.fill(Box(x, box.y + 1, 1, box.height - 2), palette.BLUE, "│", palette.WHITE)


def turning(canvas: Canvas, box: Box, card: Card, age: float, ground: str = palette.WHITE) -> None:
    """A card `age` seconds after it began to turn over."""
    turned = age / FLIP_SECONDS
    if turned >= 0.8:
        face(canvas, box, card, ground)
        return
    narrow = box.centred(max(1, round(box.width * abs(1 - 2 * turned) * 0.8)), box.height)
    if turned < 0.5:
        back(canvas, narrow)
    else:
        canvas.fill(narrow, ground)


def emblem(canvas: Canvas, x: int, y: int, cards: Sequence[Card]) -> None:
    """Two cards, 12 by 5 cells, that stand for a game."""
    for index, card in enumerate(cards[-2:]):
        face(canvas, Box(x + 5 * index, y, 7, 5), card, palette.WHITE if index else palette.PAPER)


def lettering(canvas: Canvas, box: Box, word: str, colour: str) -> None:
    for row in range(3):
        canvas.line(box.rows(row), " ".join(_LETTERS[c][row] for c in word), colour, side="^")


def _figure(canvas: Canvas, box: Box, card: Card) -> None:
    colours = (palette.darkened(palette.PEOPLE[1]), palette.GREY, suit_colour(card))
    for row, line in enumerate(_COURTS[card.rank]):
        colour = suit_colour(card) if card.rank is Rank.ACE else colours[row]
        canvas.text(box.x, box.y + row, line.replace("S", card.suit.symbol), colour)


def _pips(canvas: Canvas, box: Box, card: Card) -> None:
    for across, down in PIPS[card.rank]:
        x, y = round(across * (box.width - 1)), round(down * (box.height - 1))
        canvas.text(box.x + x, box.y + y, card.suit.symbol, suit_colour(card))
