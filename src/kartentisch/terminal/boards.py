"""Either game's board, as playing and replaying share it."""

from collections.abc import Sequence

from kartentisch.games import Event, View
from kartentisch.games.lotterie import LotterieView
from kartentisch.presentation import narration, words
from kartentisch.terminal import lotterie_board, palette, seventeen_board
from kartentisch.terminal.canvas import Box, Canvas
from kartentisch.terminal.chrome import Message
from kartentisch.terminal.motion import Motion

_ROOMY = 30


def draw(canvas: Canvas, box: Box, view: View, motion: Motion, *, coached: bool = False) -> Box:
    """Returns the rows kept free for messages."""
    lotterie = isinstance(view, LotterieView)
    rows = 4 if box.height >= _ROOMY or (lotterie and coached) else 2 if lotterie else 3
    board = box.rows(0, box.height - rows)
    if isinstance(view, LotterieView):
        lotterie_board.draw(canvas, board, view, motion)
    else:
        seventeen_board.draw(canvas, board, view, motion)
    below = box.rows(-rows, rows)
    canvas.fill(below, palette.WOOD_DARK if lotterie else palette.FELT_DARK)
    return below


def news(view: View, events: Sequence[Event]) -> list[Message]:
    """The latest thing that happened, unless the board itself spells it out."""
    if not isinstance(view, LotterieView):
        return []
    if any(map(narration.is_main_prize, events)):
        told = narration.latest(events, view.setup)
        return [Message(f"★ {told} ★", palette.BLACK, palette.GOLD, bold=True)]
    return [
        Message(narration.latest(events, view.setup, words.card_label), palette.GOLD, bold=True)
    ]
