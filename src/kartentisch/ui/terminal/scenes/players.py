"""Who is at the table: add, remove, bring back, correct a name."""

from kartentisch.core.company import Seat
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.table.seating import handle
from kartentisch.table.table import Table
from kartentisch.ui.terminal.listing import Column, Listing
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.ui.terminal.text_field import TextField
from kartentisch.vocabulary import company, words
from kartentisch.vocabulary.keys import Control, Do, Wish
from kartentisch.vocabulary.language import _, signed


class Players(Scene):
    def __init__(self, stage: Stage, table: Table) -> None:
        super().__init__(stage)
        self._table, self._director = table, table.director
        table.skip()
        self._list = Listing(len(self._seats))
        self._field: TextField | None = None
        self._renaming: Seat | None = None
        self._told = ""

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return self._director.view.company.seats

    @property
    def takes_text(self) -> bool:
        return self._field is not None

    def words(self) -> list[str]:
        return []

    def paste(self, text: str) -> None:
        if self._field:
            self._field.insert(text)

    async def key(self, key: str) -> None:
        seat = self._selected()
        if self._field:
            await self._type(self._field, key)
        elif key.lower() in ("escape", "enter", "p"):
            await self.stage.close()
        elif key.lower() == "r":
            self._field, self._renaming = TextField(seat.name), seat
        elif self._director.view.settled or key.lower() not in (
            "+",
            "c",
            "delete",
            "-",
            "backspace",
        ):
            self._list.key(key)
        elif key == "+":
            self._field, self._renaming = TextField(), None
        elif key.lower() == "c":
            await self._wish(Wish(Do.ADD_COMPUTER))
        else:
            await self._wish(Wish(Do.REMOVE_PLAYER if seat.stays else Do.BRING_BACK, handle(seat)))

    async def _type(self, field: TextField, key: str) -> None:
        if key == "escape":
            self._field = None
        elif key == "enter" and self._renaming:
            await self._wish(Wish(Do.RENAME, f"{handle(self._renaming)} {field.text}"))
        elif key == "enter":
            await self._wish(Wish(Do.ADD_PLAYER, field.text))
        else:
            field.key(key)

    async def _wish(self, wish: Wish) -> None:
        await self._table.ask(wish)
        frame = self._director.pacer.frame
        self._field, self._told = None, " ".join(company.narrate(frame.events, frame.view))

    def _selected(self) -> Seat:
        self._list.length = len(self._seats)
        self._list.select(self._list.selected)  # a withdrawn newcomer's row is gone
        return self._seats[self._list.selected]

    def draw(self, canvas: Canvas) -> None:
        view, is_free = self._director.view, self._field is None
        may_change, labels = is_free and not view.settled, (_("Remove"), _("Bring back"))
        comes_back = not self._selected().stays
        keys = [
            Control("+", "+", _("Add person"), usable=may_change),
            Control("c", "C", _("Add computer"), each_click=True, usable=may_change),
            Control("delete", _("Del"), labels[comes_back], usable=may_change, other_labels=labels),
            Control("r", "R", _("Correct name"), usable=is_free),
        ]
        top_keys = [Control("down", "↑↓", _("Choose"), each_click=True), chrome.back()]
        body = chrome.frame(
            canvas, [_("Players")], keys, top_keys=top_keys, warning=self.stage.warning
        )
        page = body.centred(78, 22)
        columns = [Column(_("Name"), 28), Column(_("Balance"), 12, ">"), Column("", 0)]
        self._list.draw(canvas, page.rows(1, len(self._seats) + 1), columns, self._cells)
        usual = company.what_can_change(view.settled)
        told = chrome.Message(self._told, palette.PAPER, bold=True)
        shown = self.alarms() or [told if self._told else chrome.Message(usual, palette.MIST)]
        chrome.messages(canvas, page.rows(-3, 3), shown)
        if self._field:
            self._ask(canvas, page.rows(min(len(self._seats) + 3, 18)), self._field)

    def _ask(self, canvas: Canvas, row: Box, field: TextField) -> None:
        question = _("The right name:") if self._renaming else _("Who joins in?")
        x = canvas.text(row.x + 1, row.y, question, palette.WHITE, bold=True)
        field.draw(canvas, Box(x + 1, row.y, 24, 1))
        chrome.key_row(canvas, x + 26, row.y, [Control("enter", "Enter", _("Done"))])

    def _cells(self, index: int) -> list[str]:
        view, seat = self._director.view, self._seats[index]
        return [
            words.seat_name(seat),
            signed(view.balances[index]),
            company.whereabouts(seat, view),
        ]
