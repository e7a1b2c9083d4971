"""The bank's green field, where the draw happens."""

from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.motion import FLIP_SECONDS, Motion
from kartentisch.games.lotterie.rules import MAIN_PRIZE, ROWS, LotterieView, RowTurned
from kartentisch.protocols import Frame
from kartentisch.vocabulary.language import _, signed

# A row's card and the main prize's, as width and height; the largest pair that fits is used.
_SIZES = (
    ((15, 11), (21, 15)),
    ((13, 9), (17, 13)),
    ((11, 7), (15, 11)),
    ((9, 7), (13, 9)),
    ((7, 5), (13, 9)),
    ((7, 5), (9, 7)),
    ((5, 3), (9, 7)),
    ((5, 3), (7, 5)),
    ((5, 2), (7, 5)),
    ((5, 1), (7, 5)),
    ((5, 1), (7, 3)),
)
_LABEL = 3
_SECOND_CARD_LAG = 0.12


def draw_bank(canvas: Canvas, box: Box, frame: Frame[LotterieView], motion: Motion) -> Box:
    """Returns the place of a drawn card."""
    view = frame.view
    canvas.fill(box, palette.BANK)
    won = view.winners
    turned = [event.row for event in frame.events if isinstance(event, RowTurned)]
    for edge in (0, -1):
        canvas.fill(box.rows(edge), palette.FELT)
    balance = view.balances[view.holder.id] if view.holder else view.bank
    title = box.centred(len(signed(balance)) + 7, box.height)
    canvas.line(title, "BANK", palette.WHITE, bold=True)
    chrome.balance(canvas, title, balance)
    if view.holder:
        canvas.fill(box.rows(1), palette.PAPER)
        canvas.line(box.rows(1), f"♛ {view.holder.name}", palette.BLACK, bold=True, side="^")
        box = box.below(1)
    canvas.line(box.rows(-1), _("unsold: {count}", count=view.unsold), palette.WHITE, side="^")

    for row, (label, places) in enumerate(rows := _places(box.inset(0, 1)), 1):
        is_next = row == view.rows_turned + 1 and view.turn is None
        colour, ground = (palette.BLACK, palette.PAPER) if is_next else (palette.WHITE, "")
        canvas.line(label, f"{view.setup.rules.factor(row)}×", colour, ground, bold=True, side="^")
        for lag, (index, place) in enumerate(zip(ROWS[row - 1], places, strict=True)):
            if row > view.rows_turned:
                card_art.back(canvas, place)
                continue
            card = view.drawn[index]
            age = max(0.0, motion.age - lag * _SECOND_CARD_LAG) if row in turned else 1.0
            plain = palette.WHITE if row % 2 or place.height > 2 else palette.PAPER
            card_art.turning(canvas, place, card, age, plain)
            if card in won and age >= FLIP_SECONDS:
                card_art.star(canvas, place)
    return rows[0][1][0]


def _places(box: Box) -> list[tuple[Box, list[Box]]]:
    """For each row its label and its cards: four rows of two, the main prize beside them."""
    for (width, height), (main_width, main_height) in _SIZES:
        total = _LABEL + 2 * (width + 1) + 1 + main_width
        gap = 1 if height > 1 or box.height >= 7 else 0
        if total < box.width and max(4 * (height + gap) - gap, main_height + 1) <= box.height:
            break
    block = box.centred(total, max(4 * (height + gap) - gap, main_height + 1))
    rows = []
    for row in range(MAIN_PRIZE - 1):
        y = block.y + row * (height + gap)
        cards = [Box(block.x + _LABEL + n * (width + 1), y, width, height) for n in range(2)]
        rows.append((Box(block.x, y + (height - 1) // 2, _LABEL - 1, 1), cards))
    main = Box(block.right - main_width, block.y, main_width, block.height)
    main = main.centred(main_width, main_height + 1)
    return [*rows, (main.rows(0), [main.below(1)])]
