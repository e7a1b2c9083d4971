"""What frames every scene: the heading, the keys, messages and dialogues."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from kartentisch.drawing import palette
from kartentisch.drawing.canvas import Box, Canvas, wrapped
from kartentisch.vocabulary.keys import DIGITS, Control
from kartentisch.vocabulary.language import _, signed

SMALLEST = (80, 24)
ROOMY = 30  # rows, from which a board leaves more for messages


class Message(NamedTuple):
    text: str
    colour: str = palette.PAPER
    ground: str = ""
    bold: bool = False


class Digits(NamedTuple):
    """The ten digit keys."""

    before: str
    after: str
    usable: bool


def alarm(text: str) -> Message:
    return Message(text, palette.WHITE, palette.RED, bold=True)


def back() -> Control:
    return Control("escape", "Esc", _("Back"))


def frame(
    canvas: Canvas,
    heading: Sequence[str],
    keys: Sequence[Control],
    *,
    top_keys: Sequence[Control] = (),
    digits: Digits | None = None,
    side: str = "<",
    warning: str = "",
    notice: Sequence[str] = (),
) -> Box:
    """Draws the first and last row and returns what lies between.

    A `warning` takes the heading's place. It and a `notice` push aside what keys they have to.
    """
    top, bottom = canvas.box.rows(0), canvas.box.rows(-1)
    canvas.fill(top, palette.NIGHT)
    canvas.fill(bottom, palette.NIGHT)
    tight, told = width_of(top_keys) > top.width * 0.55, _fitting(notice, top.width - 4)
    round_ = heading[min(1, len(heading) - 1)]
    needed = f"! {warning} " if warning else f" {round_}   {told}" if told else f"{round_} "
    while top_keys and cell_len(needed) + 1 + width_of(top_keys, tight) >= top.width:
        top_keys = top_keys[1:]
    taken = width_of(top_keys, tight)
    if warning:
        canvas.fill(place := Box(0, 0, top.width - taken - 1, 1), palette.RED)
        canvas.line(place, f"! {warning} !", palette.WHITE, bold=True, side="^")
    else:
        _heading(canvas, Box(1, 0, top.width - taken - 2, 1), heading, told)
    key_row(canvas, top.right - taken, 0, top_keys, tight=tight)
    x = _digits(canvas, bottom.y, digits) if digits else 1
    if tight := x + width_of(keys) > bottom.width:
        keys = [key._replace(label=key.short_label or key.label) for key in keys]
    tight &= x + width_of(keys) > bottom.width
    x = max(x, bottom.width - width_of(keys, tight)) if side == ">" else x
    key_row(canvas, x, bottom.y, keys, tight=tight)
    return canvas.box.inset(0, 1)


def _fitting(notice: Sequence[str], width: int) -> str:
    """Whole sentences. The list of players has what is left out."""
    more = _("More under P.")
    shorter = (" ".join([*notice[:count], more]) for count in reversed(range(len(notice))))
    return next(told for told in (" ".join(notice), *shorter) if cell_len(told) <= width)


def _heading(canvas: Canvas, box: Box, parts: Sequence[str], notice: str) -> None:
    """Of title, round and terms, the round goes last."""
    if notice:
        canvas.line(box, f" {notice} ", palette.BLACK, palette.PAPER, bold=True, side=">")
        box = box._replace(width=box.width - cell_len(notice) - 3)
    tried = (" · ".join(kept) for kept in (parts, parts[1:], parts[:2], parts[1:3], parts[1:2]))
    if told := next((told for told in tried if told and cell_len(told) <= box.width), ""):
        canvas.line(box, told, palette.PAPER, bold=True)


def _digits(canvas: Canvas, y: int, digits: Digits) -> int:
    """Returns the next free column."""
    x = canvas.text(1, y, digits.before and f"{digits.before} ", palette.PAPER)
    for digit in DIGITS:
        cap = f" {digit}{digits.after} " if digit == "0" else f" {digit}"
        key = Control(digit, cap, "", each_click=True, usable=digits.usable)
        canvas.on_click(Box(x, y, len(cap), 1), key)
        x = _cap(canvas, x, y, cap, key)
    return x + 1


def key_row(
    canvas: Canvas,
    x: int,
    y: int,
    keys: Sequence[Control],
    colour: str = palette.PAPER,
    *,
    tight: bool = False,
) -> None:
    roomy = y > 0 and x + width_of(keys, tight) + len(keys) <= canvas.box.width
    for key in keys:
        start = x
        x = _cap(canvas, x, y, key.cap if tight else f" {key.cap} ", key)
        canvas.text(x, y, f" {key.label}", colour if key.usable else palette.MIST)
        x = start + width_of([key], tight) + roomy
        canvas.on_click(Box(start, y, x - start, 1), key)


def _cap(canvas: Canvas, x: int, y: int, cap: str, key: Control) -> int:
    if key.usable:
        return canvas.text(x, y, cap, palette.BLACK, palette.PAPER_SHADE, bold=True)
    return canvas.text(x, y, cap, palette.MIST, palette.FELT_DARK)


def key_row_centred(
    canvas: Canvas, box: Box, keys: Sequence[Control], colour: str = palette.PAPER
) -> None:
    key_row(canvas, box.centred(width_of(keys), 1).x, box.y, keys, colour)


def width_of(keys: Sequence[Control], tight: bool = False) -> int:
    widest = (max(map(cell_len, (key.label, *key.other_labels))) for key in keys)
    return sum(widest) + sum(cell_len(key.cap) + (2 if tight else 4) for key in keys)


def fit(box: Box, shown: Sequence[Message]) -> bool:
    return sum(len(wrapped(message.text, box.width - 2)) for message in shown) <= box.height


def messages(canvas: Canvas, box: Box, shown: Sequence[Message], side: str = "<") -> None:
    """At the bottom of the box. When it is too low, the last, a prompt, keeps its place."""
    lines: list[Message] = []
    for message in reversed(shown):
        parts = [message._replace(text=text) for text in wrapped(message.text, box.width - 2)]
        if len(lines) + len(parts) <= box.height:
            lines[:0] = parts
        else:
            canvas.cut_off.append(message.text)
    for row, (text, colour, ground, bold) in enumerate(lines, -len(lines)):
        if ground:
            canvas.fill(box.rows(row), ground)
        canvas.line(box.rows(row).inset(1), text, colour, bold=bold, side=side)


def dialogue(canvas: Canvas, question: str, keys: Sequence[Control]) -> None:
    width = 60
    box = canvas.box.centred(width + 6, len(wrapped(question, width)) + 4)
    canvas.fill(box.inset(-2, -1), palette.NIGHT)
    canvas.on_click(box.inset(-2, -1), lambda: None)  # nothing that it hides can be clicked
    canvas.fill(box, palette.PAPER)
    canvas.paragraph(box.inset(3, 1), question, palette.BLACK, bold=True, side="^")
    key_row_centred(canvas, box.rows(-2), keys, palette.BLACK)


def balance(canvas: Canvas, box: Box, chips: int, side: str = ">") -> None:
    """Signed, red or black, and always on a light ground."""
    text, colour = f" {signed(chips)} ", palette.of_balance(chips)
    canvas.line(box, text, colour, palette.PAPER, bold=True, side=side)


def size_hint(canvas: Canvas) -> None:
    width, height = SMALLEST
    hint = _("Please enlarge the window to {width}×{height}.", width=width, height=height)
    lines = len(wrapped(hint, canvas.box.width))
    canvas.paragraph(canvas.box.centred(canvas.box.width, lines), hint, palette.PAPER, side="^")
