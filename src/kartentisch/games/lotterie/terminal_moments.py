"""The main prize and the standings, over the whole board."""

from zlib import crc32

from kartentisch.core.cards import Suit
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.motion import Motion
from kartentisch.games.lotterie import moments, wording
from kartentisch.games.lotterie.moments import Moment
from kartentisch.games.lotterie.rules import LotterieView, Prize
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _, signed

_CARD = 21, 15
_NAME = 18
_HOPE = 9  # a card's label and its prize


def draw_moment(canvas: Canvas, box: Box, frame: Frame[LotterieView], motion: Motion) -> None:
    canvas.fill(box, palette.NIGHT)
    view, page = frame.view, box.centred(min(box.width - 2, 100), 20)
    card = page._replace(width=_CARD[0]).centred(*_CARD)
    beside = page._replace(x=card.right + 3, width=page.width - card.width - 3)
    if frame.moment == Moment.STAGE:
        title = f"{_('Main prize')} {view.setup.rules.top_prize}×"
        canvas.line(card._replace(y=card.y - 2), title, palette.GOLD, bold=True, side="^")
        _stage(canvas, card, beside, frame)
    elif frame.moment == Moment.PRIZE and (prize := moments.main_prize(view)):
        if prize.amount:
            _sparkle(canvas, box, motion.beat(0.12))
        card_art.turning(canvas, card, prize.card, motion.age)
        _prize(canvas, beside.centred(36, 7), view, prize)
    else:
        _standings(canvas, page.centred(40, page.height), frame)


def _stage(canvas: Canvas, card: Box, beside: Box, frame: Frame[LotterieView]) -> None:
    stage = moments.stage(frame)
    card_art.back(canvas, card)
    if len(stage.suits) < len(Suit):
        canvas.fill(medal := card.centred(9, 3), palette.WHITE)
        ink = palette.RED if stage.suits[0].is_red else palette.BLACK
        canvas.line(medal.rows(1), " ".join(suit.symbol for suit in stage.suits), ink, side="^")
    across = (beside.width - _NAME) // _HOPE
    rows = [
        (field.seat.id if not first else None, field.holdings[first : first + across])
        for field in stage.still_in
        for first in range(0, len(field.holdings), across)
    ]
    step = 2 if 2 * len(rows) + 2 <= beside.height else 1
    beside = beside.centred(beside.width, step * len(rows) + 2)
    canvas.line(beside, wording.stage_title(stage), palette.WHITE, bold=True)
    for row, (seat, holdings) in enumerate(rows):
        line = beside.rows(2 + step * row)
        canvas.line(line, "" if seat is None else words.called(frame.view, seat), palette.PAPER)
        for place, held in enumerate(holdings):
            label = Box(line.x + _NAME + _HOPE * place, line.y, 4, 1)
            card_art.face(canvas, label, held.card)
            canvas.text(label.right, line.y, signed(held.prize), palette.BLACK, palette.GOLD)


def _prize(canvas: Canvas, box: Box, view: LotterieView, prize: Prize) -> None:
    canvas.fill(box, palette.NIGHT)
    canvas.line(box.rows(1), wording.prize_title(view, prize), palette.WHITE, bold=True, side="^")
    if prize.amount:
        card_art.lettering(canvas, box.rows(3, 3), f"+{prize.amount}", palette.GOLD)
    else:
        canvas.line(box.rows(3), _("Nobody bought this card."), palette.MIST, side="^")


def _standings(canvas: Canvas, box: Box, frame: Frame[LotterieView]) -> None:
    rows = moments.standings(frame)
    box = box.centred(box.width, 2 * len(rows) + 1)
    canvas.line(box, _("Standings"), palette.WHITE, bold=True, side="^")
    for row, (place, seat, balance, _net) in enumerate(rows, 1):
        canvas.fill(line := box.rows(2 * row), palette.FELT_DARK)
        canvas.fill(Box(line.x - 1, line.y, 1, 1), palette.of_player(seat.name))
        canvas.line(line.inset(1), f"{place}. {words.called(frame.view, seat.id)}", palette.PAPER)
        chrome.balance(canvas, line, balance)


def _sparkle(canvas: Canvas, box: Box, beat: int) -> None:
    for star in range(box.width * box.height // 24):
        y, x = divmod(crc32(f"{star * star}/{beat}".encode()) % (box.width * box.height), box.width)
        canvas.text(box.x + x, box.y + y, "★*·"[star % 3], palette.GOLD)
