"""The way to a table, which then shows its set-up, its board or its settlement."""

from kartentisch.catalogue import GAMES
from kartentisch.drawing import chrome
from kartentisch.drawing.canvas import Canvas
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Entry
from kartentisch.table.director import TableSettings
from kartentisch.table.draft import Draft
from kartentisch.table.table import Table
from kartentisch.table.viewer import Viewer
from kartentisch.ui.terminal.scenes.play import PlayScene
from kartentisch.ui.terminal.scenes.settlement import SettlementScene
from kartentisch.ui.terminal.scenes.setup import SetupScene
from kartentisch.ui.terminal.scenes.solved import SolvedScene
from kartentisch.ui.terminal.stage import Scene, Stage, TableScene
from kartentisch.ui.wording import summaries
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.keys import no, yes
from kartentisch.vocabulary.language import _


async def sit_down(stage: Stage, start: Draft | LiveEvening) -> Scene:
    """Gives the first scene. It is replaced whenever the table has moved on to another."""
    is_first = isinstance(start, Draft) and not await stage.venue.has_stored(start.game.name)
    table = await Table.open(stage.venue, start, TableSettings())
    viewer = Viewer(table, stage.venue.coach)
    viewer.is_learning = is_first
    shown = _kind_for(table)(stage, viewer)

    def follow() -> None:
        nonlocal shown
        stage.evening = table.evening or stage.evening
        if (type(shown), shown.sitting) != (_kind_for(table), table.sitting):
            place = stage.scenes.index(shown)
            stage.scenes[place] = shown = _kind_for(table)(stage, viewer)
        stage.changed()

    viewer.watch(follow)
    follow()
    return shown


def _kind_for(table: Table) -> type[TableScene]:
    if table.evening is None:
        return SetupScene
    if not table.director.pacer.at_settlement:
        return PlayScene
    return SolvedScene if table.phase.game.puzzle else SettlementScene


async def start_game(stage: Stage, game: str) -> Scene:
    if entry := await stage.venue.evening_to_offer(game):
        return ContinueOffer(stage, entry)
    return await sit_down(stage, stage.venue.draft(game))


class ContinueOffer(Scene):
    def __init__(self, stage: Stage, entry: Entry) -> None:
        super().__init__(stage)
        self._entry = entry

    async def key(self, key: str) -> None:
        stage, venue = self.stage, self.stage.venue
        if key.lower() in (*answers.yes(), "enter"):
            stage.replace(await sit_down(stage, await venue.resume(self._entry.ref)))
        elif key.lower() in answers.no():
            stage.replace(await sit_down(stage, venue.draft(self._entry.setup.game)))
        elif key == "escape":
            await stage.close()

    def draw(self, canvas: Canvas) -> None:
        keys = [yes(_("Continue")), no(_("New evening"))]
        body = chrome.frame(canvas, [GAMES[self._entry.setup.game].title], [*keys, chrome.back()])
        chrome.dialogue(
            canvas, f"{summaries.continue_offer(self._entry)} {_('Continue it?')}", keys
        )
        chrome.messages(canvas, body.rows(-3, 3), self.alarms())
