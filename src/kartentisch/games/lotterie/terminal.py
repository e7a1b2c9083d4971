"""The Lotterie board: the players' fields around the bank's."""

from collections.abc import Sequence

from kartentisch.core.cards import Card
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.drawing.motion import Motion
from kartentisch.games.lotterie.rules import MAIN_PRIZE, Field, Holding, LotterieView, RowTurned
from kartentisch.games.lotterie.terminal_bank import draw_bank
from kartentisch.games.lotterie.terminal_moments import draw_moment
from kartentisch.games.lotterie.wording import narrate, row_name
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _, number, signed

BLINKS = True
# Width and height of a held card with its price tag, the largest first.
_CARD_SIZES = ((13, 10), (9, 8), (7, 6), (5, 4), (5, 3), (5, 2), (7, 1))
_SMALLEST_FIELD = 6
_FOUR_FIELDS_FROM = 4 * _SMALLEST_FIELD + 3  # rows; with fewer, two lie above and below the bank
_FLASH_SECONDS = 1.2


def draw(
    canvas: Canvas, box: Box, frame: Frame[LotterieView], motion: Motion, coached: bool
) -> Box:
    view, rows = frame.view, 4 if coached or box.height >= chrome.ROOMY else 2
    if frame.moment:
        draw_moment(canvas, box, frame, motion)
        return box.rows(-rows, rows)
    fields, bank, spare = _layout(box.rows(0, box.height - rows), len(view.fields))
    turned = (event for event in frame.events if isinstance(event, RowTurned))
    fresh = {prize.card for event in turned for prize in event.prizes}
    drawn = draw_bank(canvas, bank, frame, motion)
    # Where there is room for real pictures, the drawn cards are the largest.
    sizes = [(w, h) for w, h in _CARD_SIZES if drawn.height < 5 or w < drawn.width or h == 1]
    for field, place in zip(view.fields, fields, strict=True):
        _head(canvas, place, view, field, motion)
        places = _places(place.below(2), len(field.holdings), sizes)
        _holdings(canvas, places, field.holdings, fresh, motion)
    if spare:
        _prize_list(canvas, spare, view)
    return box.rows(-rows, rows)


def recap(frame: Frame[LotterieView]) -> list[Message]:
    told = [] if frame.moment else narrate(frame.events, frame.view, words.card_label)
    return [Message(sentence, bold=True) for sentence in told[-1:]]


def moves_for(frame: Frame[LotterieView]) -> float:
    if frame.moment:
        return frame.seconds
    return _FLASH_SECONDS if any(isinstance(event, RowTurned) for event in frame.events) else 0.0


def _layout(box: Box, players: int) -> tuple[list[Box], Box, Box | None]:
    """The fields clockwise from the top left, the bank, and a column left over."""
    left, middle, right = box.split_across(3, 1 if box.width < 120 else 2)
    gap = 1 if box.height >= 3 * _SMALLEST_FIELD + 2 else 0
    if players == 1:
        return [left], middle, right
    top, centre, bottom = middle.split_down(3, gap)
    around = players if box.height < _FOUR_FIELDS_FROM else 0
    above, below = [top] if around >= 7 else [], [bottom] if around == 8 else []
    if above:
        middle = centre if below else centre._replace(height=bottom.bottom - centre.y)
    at_sides = players - len(above) - len(below)
    first, *rest = left.split_down(at_sides // 2, gap)
    down_the_right = right.split_down(at_sides - at_sides // 2, gap)
    return [first, *above, *down_the_right, *below, *reversed(rest)], middle, None


def _head(canvas: Canvas, box: Box, view: LotterieView, field: Field, motion: Motion) -> None:
    buying, name = field.seat.id == view.turn, words.called(view, field.seat.id)
    canvas.fill(box, palette.FELT_DARK)
    canvas.fill(box.rows(0), palette.WHITE if buying else palette.PAPER)
    canvas.fill(box.rows(1), palette.PAPER_SHADE)
    canvas.fill(Box(box.x, box.y, 1, 2), palette.of_player(field.seat.name))
    inner = box.inset(1)
    if buying:
        canvas.text(box.x, box.y, "▶", palette.BLACK)
    inverse = buying and motion.blink_on
    colour, ground = (palette.WHITE, palette.BLACK) if inverse else (palette.BLACK, "")
    x = canvas.text(inner.x, box.y, name, colour, ground, bold=True)
    mark, stake = _("[CPU]"), f"{_('Stake')} {number(field.stake)}"
    if field.seat.bot and x + len(mark + stake) + 2 <= inner.right:  # the stake's label comes first
        x = canvas.text(x + 1, box.y, mark, palette.GREY)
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
    canvas: Canvas, places: list[Box], holdings: Sequence[Holding], fresh: set[Card], motion: Motion
) -> None:
    for held, place in zip(holdings, places, strict=True):
        flashing = held.card in fresh and motion.age < _FLASH_SECONDS and motion.beat(0.15) % 2
        lit = bool(held.prize) and not flashing
        price = f"+{held.prize}" if held.prize else f"·{held.price}"
        if place.height == 1:
            # Rows of these touch, so every other one is shaded.
            canvas.fill(place, palette.WHITE if place.y % 2 else palette.PAPER)
            label = f"{words.card_label(held.card):>3}"
            x = canvas.text(place.x, place.y, label, card_art.suit_colour(held.card), bold=True)
            canvas.text(x, place.y, price, palette.BLACK, palette.GOLD if lit else "", bold=lit)
        else:
            picture = place.rows(0, place.height - 1)
            if picture.height == 3:
                # Half a row of air, or the card would merge with what lies above it.
                canvas.fill(picture.rows(0), palette.FELT_DARK, "▄", palette.WHITE)
                picture = picture.below(1)
            card_art.face(canvas, picture, held.card)
            canvas.fill(place.rows(-1), palette.GOLD if lit else palette.PAPER_SHADE)
            canvas.line(place.rows(-1), price.lstrip("·"), palette.BLACK, bold=lit, side="^")


def _places(box: Box, count: int, sizes: list[tuple[int, int]]) -> list[Box]:
    """The largest cards of which this many fit."""
    for width, height in sizes:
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
    canvas.fill(box, palette.FELT_DARK)
    inner = box.centred(22, 2 * MAIN_PRIZE + 1)
    canvas.line(inner, _("What a card wins"), palette.WHITE, bold=True, side="^")
    for row in range(1, MAIN_PRIZE + 1):
        colour = palette.GOLD if row == view.rows_turned else palette.PAPER
        canvas.line(inner.rows(2 * row), row_name(row), colour)
        pays = _("{factor}× price", factor=view.setup.rules.factor(row))
        canvas.line(inner.rows(2 * row), pays, colour, bold=True, side=">")
