"""The stored evenings: continue, replay, export or delete one."""

from kartentisch.journal.evenings import Entry, Journal
from kartentisch.presentation import answers, controls, export, summaries, words
from kartentisch.presentation.controls import Control
from kartentisch.presentation.language import _, moment
from kartentisch.presentation.problems import explain
from kartentisch.table.table import Table
from kartentisch.terminal import chrome, palette
from kartentisch.terminal.canvas import Canvas
from kartentisch.terminal.listing import Column, Listing
from kartentisch.terminal.scenes.play import Play
from kartentisch.terminal.scenes.replay import Replay
from kartentisch.terminal.scenes.settlement import Settlement
from kartentisch.terminal.stage import Scene, Stage


class History(Scene):
    def __init__(self, stage: Stage, journal: Journal) -> None:
        super().__init__(stage)
        self._journal = journal
        self._entries = journal.entries()
        self._list = Listing(len(self._entries))
        self._deleting = False
        self._note = ""

    def key(self, key: str) -> None:
        deleting, self._deleting, self._note = self._deleting, False, ""
        if deleting:
            if key.lower() in answers.YES:
                self._delete()
        elif key == "escape":
            self.stage.close()
        elif self._entries:
            self._use(key.lower(), self._entries[self._list.selected].id)

    def _use(self, key: str, evening: int) -> None:
        stage = self.stage
        if key == "enter":
            # Playing changes the list, so the way back leads to the menu.
            table = Table.resume(self._journal, evening)
            stage.replace(
                Settlement(stage, table, Play) if table.view.settled else Play(stage, table)
            )
        elif key == "r":
            stage.show(Replay(stage, Table.resume(self._journal, evening)))
        elif key == "x":
            self._note = export.to_documents(self._journal, evening)
        elif key in ("delete", "backspace"):
            self._deleting = True
        else:
            self._list.key(key)

    def _delete(self) -> None:
        self._journal.delete(self._entries[self._list.selected].id)
        del self._entries[self._list.selected]
        self._list.length -= 1
        self._list.select(self._list.selected)

    def draw(self, canvas: Canvas) -> None:
        if not self._entries:
            body = chrome.frame(canvas, [_("Past evenings")], [chrome.back()])
            canvas.line(
                body.centred(78, 1), _("No evening has been stored yet."), palette.WHITE, side="^"
            )
            return
        entry = self._entries[self._list.selected]
        settled = isinstance(entry, Entry) and entry.standing.settled
        keys = [
            Control("enter", "Enter", _("Settlement") if settled else _("continue")),
            Control("r", "R", _("replay")),
            Control("x", "X", _("export")),
            Control("delete", _("Del"), _("delete")),
        ]
        top_keys = [Control("down", "↑↓", _("choose")), chrome.back()]
        body = chrome.frame(canvas, [_("Past evenings")], keys, top_keys=top_keys)
        columns = [Column("ID", 5, ">"), Column(_("Date"), 16), Column(_("Game"), 8)]
        columns += [Column(_("State"), 11), Column(_("Result"), 0)]
        self._list.draw(canvas, body.inset(1).rows(1, body.height - 6), columns, self._cells)
        if isinstance(entry, Entry):
            about = f"{summaries.rounds(entry.standing.rounds)}, {summaries.entry_state(entry)}"
            detail = f"{about}: {summaries.entry_result(entry)}"
        else:
            detail = explain(entry)
        chrome.messages(
            canvas, body.rows(-5, 5), self.alarms() or [chrome.Message(self._note or detail)]
        )
        if self._deleting:
            choices = [controls.yes(_("delete")), controls.no(_("keep"))]
            chrome.dialogue(canvas, summaries.delete_question(entry.id), choices)

    def _cells(self, index: int) -> list[str]:
        entry = self._entries[index]
        if not isinstance(entry, Entry):
            return [str(entry.id), "", "", _("damaged"), ""]
        state = summaries.entry_progress(entry)
        game = words.game_name(entry.setup.game)
        return [str(entry.id), moment(entry.played), game, state, summaries.entry_result(entry)]
