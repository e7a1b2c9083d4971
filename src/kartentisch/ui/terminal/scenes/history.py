"""The stored evenings: continue, replay, export or delete one."""

from functools import partial

from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.store.store import Entry, Listed, Store
from kartentisch.ui import exporting
from kartentisch.ui.terminal.listing import Column, Listing
from kartentisch.ui.terminal.scenes.at_table import sit_down
from kartentisch.ui.terminal.scenes.replay import ReplayScene
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import answers, words
from kartentisch.vocabulary.keys import Control, no, yes
from kartentisch.vocabulary.language import _, moment


class History(Scene):
    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__(stage)
        self._store = store
        self._entries = store.entries()
        self._list = Listing(len(self._entries))
        self._deleting = False
        self._note = ""

    async def key(self, key: str) -> None:
        deleting, self._deleting, self._note = self._deleting, False, ""
        if deleting:
            if key.lower() in answers.yes():
                await self._delete(self._entries[self._list.selected])
        elif key == "escape":
            await self.stage.close()
        elif self._entries:
            await self._use(key.lower(), self._entries[self._list.selected])

    async def _use(self, key: str, entry: Listed) -> None:
        stage, run = self.stage, self.stage.venue.background.run
        if key == "enter":  # playing changes the list, so the way back leads to the menu
            stage.replace(await sit_down(stage, await stage.venue.resume(entry.ref)))
        elif key == "r":
            played = (await stage.venue.resume(entry.ref)).played
            stage.show(await run(partial(ReplayScene, stage, played)))
        elif key == "x":
            self._note = await run(partial(exporting.to_documents, self._store, entry.ref))
        elif key in ("delete", "backspace"):
            self._deleting = True
        else:
            self._list.key(key)

    async def _delete(self, entry: Listed) -> None:
        await self.stage.venue.background.run(partial(self._store.delete, entry.ref))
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
        labels = _("Continue"), _("Settlement")
        keys = [
            Control("enter", "Enter", labels[settled], other_labels=labels),
            Control("r", "R", _("Replay")),
            Control("x", "X", _("Export")),
            Control("delete", _("Del"), _("Delete")),
        ]
        top_keys = [Control("down", "↑↓", _("Choose"), each_click=True), chrome.back()]
        heading = [_("Past evenings")]
        body = chrome.frame(canvas, heading, keys, top_keys=top_keys, warning=self.stage.warning)
        columns = [Column("ID", 5, ">"), Column(_("Date"), 16), Column(_("Game"), 8)]
        columns += [Column(_("State"), 11), Column(_("Result"), 0)]
        self._list.draw(canvas, body.inset(1).rows(1, body.height - 6), columns, self._cells)
        if isinstance(entry, Entry):
            about = f"{words.rounds(entry.standing.rounds)}, {summaries.entry_state(entry)}"
            detail = f"{about}: {summaries.entry_result(entry)}"
        else:
            detail = explain(entry)
        chrome.messages(
            canvas, body.rows(-5, 5), self.alarms() or [chrome.Message(self._note or detail)]
        )
        if self._deleting:
            choices = [yes(_("Delete")), no(_("Keep"))]
            chrome.dialogue(canvas, summaries.delete_question(entry.id), choices)

    def _cells(self, index: int) -> list[str]:
        entry = self._entries[index]
        if not isinstance(entry, Entry):
            return [str(entry.id), "", "", _("damaged"), ""]
        state = summaries.entry_progress(entry)
        game = entry.title
        return [str(entry.id), moment(entry.dated), game, state, summaries.entry_result(entry)]
