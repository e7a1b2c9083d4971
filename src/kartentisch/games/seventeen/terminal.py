"""The 17 & 4 table: the bank's hand above, the player's below, the chips beside them."""

from rich.cells import cell_len

from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.drawing.motion import FLIP_SECONDS, Motion
from kartentisch.games.seventeen import terminal_players
from kartentisch.games.seventeen.hands import TARGET, Hand
from kartentisch.games.seventeen.rules import BankDrew, BetPlaced, PlayerDrew, SeventeenView, Stood
from kartentisch.games.seventeen.wording import (
    bank_name,
    bank_rule,
    card_points,
    hand_total,
    narrate,
    reason,
    result,
)
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _, number

BLINKS = False
_CARD_SIZES = ((15, 11), (13, 9), (9, 7))
_PANEL = 16


def draw(
    canvas: Canvas, box: Box, frame: Frame[SeventeenView], motion: Motion, _coached: bool
) -> Box:
    view, rows = frame.view, 4 if box.height >= chrome.ROOMY else 3
    box, below = box.rows(0, box.height - rows), box.rows(-rows, rows)
    canvas.fill(below, palette.FELT_DARK)
    canvas.fill(box, palette.FELT)
    fitting = (s for s in _CARD_SIZES if 2 * s[1] + 5 <= box.height and 5 * s[0] + 30 <= box.width)
    width, height = next(fitting, _CARD_SIZES[-1])
    air = min(2, (box.height - 2 * height - 5) // 4)
    beside = _PANEL if view.is_solo else terminal_players.WIDTH
    table = box.centred(min(box.width - 2, 8 * width + beside + 6), 2 * height + 5 + 2 * air)
    hands = table._replace(width=table.width - beside - 2, height=height + 2)
    sides = (
        (bank_name(view), view.bank_hand, BankDrew, hands),
        (
            words.called(view, view.player),
            view.hand,
            PlayerDrew,
            hands._replace(y=table.bottom - hands.height),
        ),
    )
    for name, hand, drew, place in sides:
        just_drawn = any(isinstance(event, drew) for event in frame.events)
        _hand(canvas, place, name, hand, width, motion.age if just_drawn else 1.0)
    if view.verdict and not view.bank_hand.cards:  # 21 or bust, where the bank's cards would be
        colour = palette.GOLD if view.verdict.sign > 0 else palette.PAPER
        canvas.fill(
            place := hands.below(1).rows(0, height),
            palette.RED if view.hand.is_bust else palette.NIGHT,
        )
        card_art.lettering(canvas, place.centred(place.width, 3), f"{view.hand.total}!", colour)
    if not view.is_solo:
        bet = f"◉ {number(view.bet)}" if view.round else ""
        canvas.line(sides[1][3], bet, palette.WHITE, bold=True, side=">")
        _band(canvas, Box(box.x, hands.bottom + air, hands.right + 1 - box.x, 1), view)
        terminal_players.draw(canvas, Box(table.right - beside, box.y, beside, box.height), view)
        return below
    _band(canvas, Box(box.x, hands.bottom + air, box.width, 1), view)
    panel = Box(table.right - _PANEL, table.y + 1, _PANEL, height)
    _bank_panel(canvas, panel, view)
    _player_panel(canvas, panel._replace(y=table.bottom - 1 - height), view)
    return below


def recap(frame: Frame[SeventeenView]) -> list[Message]:
    """The board itself spells out the rest."""
    own = (event for event in frame.events if isinstance(event, BetPlaced | PlayerDrew | Stood))
    return list(map(Message, narrate(own, frame.view, words.card_label)))


def moves_for(frame: Frame[SeventeenView]) -> float:
    return FLIP_SECONDS if any(isinstance(e, PlayerDrew | BankDrew) for e in frame.events) else 0.0


def _hand(canvas: Canvas, box: Box, name: str, hand: Hand, width: int, age: float) -> None:
    x = canvas.text(box.x + 1, box.y, name, palette.WHITE, bold=True)
    first = Box(box.x + 1, box.y + 1, width, box.height - 2)
    if not hand.cards:
        canvas.fill(first, palette.FELT_DARK)
        return
    ground = palette.GOLD if hand.total == TARGET else palette.PAPER
    colour = palette.RED if hand.is_bust else palette.BLACK
    canvas.text(x + 2, box.y, f" {hand_total(hand)} ", colour, ground, bold=True)
    step = min(width + 1, (box.width - 1 - width) // max(1, len(hand.cards) - 1))
    for index, (card, points) in enumerate(zip(hand.cards, card_points(hand), strict=True)):
        place, is_last = first._replace(x=first.x + index * step), index == len(hand.cards) - 1
        card_art.turning(canvas, place, card, age if is_last else 1.0)
        if index and step <= width and (age >= FLIP_SECONDS or not is_last):
            canvas.fill(place._replace(width=1), palette.WHITE, "▏", palette.GREY)
        visible = Box(place.x, place.bottom, width if is_last else min(width, step), 1)
        canvas.line(visible, points, palette.WHITE, bold=True, side="^")


def _band(canvas: Canvas, box: Box, view: SeventeenView) -> None:
    if view.verdict is None:
        canvas.line(box, "─" * (box.width - 4), palette.BANK, side="^")
        return
    canvas.fill(box, (palette.PAPER, palette.GOLD, palette.RED)[view.verdict.sign])
    # Beside the players' list, which shows the chips, there may be room for the reason only.
    in_full = " ".join(result(view))
    told = in_full if cell_len(in_full) <= box.width else reason(view)
    canvas.line(
        box, told, palette.WHITE if view.verdict.sign < 0 else palette.BLACK, bold=True, side="^"
    )


def _bank_panel(canvas: Canvas, box: Box, view: SeventeenView) -> None:
    canvas.fill(box, palette.FELT_DARK)
    inner = box.centred(box.width - 2, 5)
    canvas.line(inner, _("Balance"), palette.MIST, side="^")
    chrome.balance(canvas, inner.rows(1), view.bank, "^")
    rule = bank_rule(view)
    canvas.paragraph(Box(box.x, inner.y + 3, box.width, 3), rule, palette.MIST, side="^")


def _player_panel(canvas: Canvas, box: Box, view: SeventeenView) -> None:
    canvas.fill(box, palette.FELT_DARK)
    inner = box.centred(box.width - 2, 7)
    canvas.line(inner, _("Balance"), palette.MIST, side="^")
    chrome.balance(canvas, inner.rows(1), view.balances[0], "^")
    canvas.line(inner.rows(2), _("Bet"), palette.MIST, side="^")
    bet = f"◉ {number(view.bet)}" if view.round else "–"
    canvas.line(inner.rows(3), bet, palette.WHITE, bold=True, side="^")
    canvas.line(inner.rows(4), _("Chips left"), palette.MIST, side="^")
    canvas.line(inner.rows(5), number(view.left(0)), palette.WHITE, bold=True, side="^")
    filled = min(inner.width, -(-inner.width * view.left(0) // view.setup.limit))
    x = canvas.text(inner.x, inner.y + 6, "━" * filled, palette.PAPER)
    canvas.text(x, inner.y + 6, "─" * (inner.width - filled), palette.BANK)
