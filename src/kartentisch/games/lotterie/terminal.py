"""The Lotterie board: the players' fields around the bank's."""

from collections.abc import Sequence

from kartentisch.core.cards import Card
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.drawing.motion import Motion
from kartentisch.games.lotterie.rules import MAIN_PRIZE, Field, Holding, LotterieView, RowTurned
from kartentisch.games.lotterie.terminal_bank import FANFARE_SECONDS, draw_bank
from kartentisch.games.lotterie.wording import is_main_prize, latest, row_name
from kartentisch.protocols import Frame
from kartentisch.text import words
from kartentisch.text.language import _, number, signed

BLINKS = True
# Width and height of a held card with its price tag, the largest first.
_CARD_SIZES = ((13, 10), (9, 8), (7, 6), (5, 4), (5, 3), (5, 2), (7, 1))
_SMALLEST_FIELD = 6
_FLASH_SECONDS = 1.2


def draw(
    canvas: Canvas, box: Box, frame: Frame[LotterieView], motion: Motion, coached: bool
) -> Box:
    view, rows = frame.view, 4 if coached or box.height >= chrome.ROOMY else 2
    canvas.fill(box, palette.WOOD_DARK)
    fields, bank, spare = _layout(box.rows(0, box.height - rows), len(view.fields))
    turned = (event for event in frame.events if isinstance(event, RowTurned))
    fresh = {prize.card for event in turned for prize in event.prizes}
    for field, place in zip(view.fields, fields, strict=True):
        _head(canvas, place, field, buying=field.seat.id == view.turn, blink_on=motion.blink_on)
        _holdings(canvas, place.below(2), field.holdings, fresh, motion)
    draw_bank(canvas, bank, frame, motion)
    if spare:
        _prize_list(canvas, spare, view)
    return box.rows(-rows, rows)


def talk(frame: Frame[LotterieView], advice: list[Message], alarms: list[Message]) -> list[Message]:
    return [*advice, *(alarms or recap(frame))]


def recap(frame: Frame[LotterieView]) -> list[Message]:
    if any(map(is_main_prize, frame.news)):
        return [Message(f"★ {latest(frame)} ★", palette.BLACK, palette.GOLD, bold=True)]
    return [Message(latest(frame, words.card_label), palette.GOLD, bold=True)]


def moves_for(frame: Frame[LotterieView]) -> float:
    if frame.drumroll or any(map(is_main_prize, frame.events)):
        return FANFARE_SECONDS
    return _FLASH_SECONDS if any(isinstance(event, RowTurned) for event in frame.events) else 0.0


def _layout(box: Box, players: int) -> tuple[list[Box], Box, Box | None]:
    """The fields clockwise from the top left, the bank, and a column left over."""
    left, middle, right = box.split_across(3, 1 if box.width < 120 else 2)
    gap = 1 if box.height >= 3 * _SMALLEST_FIELD + 2 else 0
    if players == 1:
        return [left], middle, right
    top, centre, bottom = middle.split_down(3, gap)
    above, below = [top] if players >= 7 else [], [bottom] if players == 8 else []
    if above:
        middle = centre if below else centre._replace(height=bottom.bottom - centre.y)
    at_sides = players - len(above) - len(below)
    first, *rest = left.split_down(at_sides // 2, gap)
    down_the_right = right.split_down(at_sides - at_sides // 2, gap)
    return [first, *above, *down_the_right, *below, *reversed(rest)], middle, None


def _head(canvas: Canvas, box: Box, field: Field, *, buying: bool, blink_on: bool) -> None:
    canvas.fill(box, palette.WOOD)
    canvas.fill(box.rows(0), palette.GOLD if buying else palette.PAPER)
    canvas.fill(box.rows(1), palette.PAPER_SHADE)
    inner = box.inset(1)
    if buying:
        canvas.text(box.x, box.y, "▶", palette.BLACK)
    inverse = buying and blink_on
    colour, ground = (palette.GOLD, palette.BLACK) if inverse else (palette.BLACK, "")
    x = canvas.text(inner.x, box.y, field.seat.name, colour, ground, bold=True)
    if field.seat.bot:
        x = canvas.text(x + 1, box.y, _("[CPU]"), palette.GREY)
    _figure(canvas, Box(x + 1, box.y, inner.right - x - 1, 1), _("Stake"), number(field.stake))

    balance, winnings = signed(field.balance), signed(field.winnings)
    labels = f"{_('Balance')} ", _("Won")
    if len(balance + winnings + "".join(labels)) + 2 > inner.width:
        labels = "", labels[1]
    x = canvas.text(inner.x, box.y + 1, labels[0], palette.GREY)
    x = canvas.text(x, box.y + 1, balance, palette.of_balance(field.balance), bold=True)
    _figure(canvas, Box(x + 1, box.y + 1, inner.right - x - 1, 1), labels[1], winnings)


def _figure(canvas: Canvas, box: Box, label: str, figure: str) -> None:
    """To the right, with its label if there is room."""
    canvas.line(box, figure, palette.BLACK, bold=True, side=">")
    if len(label) + 1 + len(figure) <= box.width:
        canvas.line(box._replace(width=box.width - len(figure) - 1), label, palette.GREY, side=">")


def _holdings(
    canvas: Canvas, box: Box, holdings: Sequence[Holding], fresh: set[Card], motion: Motion
) -> None:
    for held, place in zip(holdings, _places(box, len(holdings)), strict=False):
        flashing = held.card in fresh and motion.age < _FLASH_SECONDS and motion.beat(0.15) % 2
        lit = bool(held.prize) and not flashing
        ground = palette.GOLD if lit else palette.WHITE
        price = f"★{held.price}" if held.prize else f"·{held.price}"
        if place.height == 1:
            # Rows of these touch, so every other one is shaded.
            canvas.fill(place, ground if lit or place.y % 2 else palette.PAPER)
            label = f"{words.card_label(held.card):>3}"
            x = canvas.text(place.x, place.y, label, card_art.suit_colour(held.card), bold=True)
            canvas.text(x, place.y, price, palette.BLACK)
        else:
            picture = place.rows(0, place.height - 1)
            if picture.height == 3:
                # Half a row of air, or the card would merge with what lies above it.
                canvas.fill(picture.rows(0), palette.WOOD, "▄", ground)
                picture = picture.below(1)
            card_art.face(canvas, picture, held.card, ground)
            canvas.fill(place.rows(-1), palette.GOLD_PALE if lit else palette.PAPER_SHADE)
            canvas.line(place.rows(-1), price.lstrip("·"), palette.BLACK, bold=lit, side="^")


def _places(box: Box, count: int) -> list[Box]:
    """The largest cards of which this many fit."""
    for width, height in _CARD_SIZES:
        across = (box.width - 1) // (width + 1)
        rows = -(-count // across)
        # A size that holds fewer than three would change with every other purchase.
        if rows * height <= box.height and across * (box.height // height) >= 3:
            break
    gap = 1 if height > 1 and rows * (height + 1) <= box.height else 0
    x = box.centred(across * (width + 1) - 1, 1).x
    return [
        Box(x + i % across * (width + 1), box.y + gap + i // across * (height + gap), width, height)
        for i in range(count)
    ]


def _prize_list(canvas: Canvas, box: Box, view: LotterieView) -> None:
    canvas.fill(box, palette.WOOD)
    inner = box.centred(22, 2 * MAIN_PRIZE + 1)
    canvas.line(inner, _("What a card wins"), palette.GOLD, bold=True, side="^")
    for row in range(1, MAIN_PRIZE + 1):
        colour = palette.GOLD if row == view.rows_turned else palette.PAPER
        canvas.line(inner.rows(2 * row), row_name(row), colour)
        pays = _("{factor}× price", factor=view.setup.rules.factor(row))
        canvas.line(inner.rows(2 * row), pays, colour, bold=True, side=">")
