"""The list beside a 17 & 4 table for several: everyone's balance and last result."""

from rich.cells import cell_len

from kartentisch.core.company import Seat
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas, shortened
from kartentisch.games.seventeen.rules import SeventeenView
from kartentisch.games.seventeen.wording import bank_rule, last_hand
from kartentisch.vocabulary.language import _, signed
from kartentisch.vocabulary.words import called

WIDTH = 29


def draw(canvas: Canvas, box: Box, view: SeventeenView) -> None:
    canvas.fill(box, palette.FELT_DARK)
    seats = view.company.present
    step = 3 if 3 * len(seats) + 3 <= box.height else 2
    inner = box.centred(box.width, step * len(seats) + 2)
    if view.holder is None:
        canvas.line(inner.inset(1), _("Bank"), palette.WHITE, bold=True)
        chrome.balance(canvas, inner, view.bank)
    canvas.line(inner.rows(1).inset(1), shortened(bank_rule(view), box.width - 2), palette.MIST)
    for row, seat in enumerate(seats):
        _player(canvas, inner.rows(step * (row + 1), 2), view, seat)


def _player(canvas: Canvas, box: Box, view: SeventeenView, seat: Seat) -> None:
    mark, ground = " ", palette.PAPER
    if seat.id == view.turn and not view.settled:
        mark, ground = "▶", palette.WHITE
    elif seat.id == view.company.holder and not view.settled:
        mark, ground = "♛", palette.MIST
    canvas.fill(box.rows(0), ground)
    canvas.fill(box.rows(1), palette.PAPER_SHADE)
    canvas.fill(box._replace(width=1), palette.of_player(seat.name))
    balance = view.balances[seat.id]
    room = box.width - 2 - cell_len(signed(balance)) - 2
    canvas.line(box, f"{mark} {shortened(called(view, seat.id), room)}", palette.BLACK, bold=True)
    canvas.line(box.inset(1), signed(balance), palette.of_balance(balance), bold=True, side=">")
    told = last_hand(view, seat)
    told = told if cell_len(told) + 4 <= box.width else told.rpartition(" ")[2]  # just the gain
    canvas.line(box.rows(1).inset(2), told, palette.RED if "-" in told else palette.BLACK)
    if seat.bot and cell_len(told + _("[CPU]")) + 4 <= box.width:
        canvas.line(box.rows(1).inset(1), _("[CPU]"), palette.GREY, side=">")
