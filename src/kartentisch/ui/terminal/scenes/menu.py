"""The main menu, and the way in from the command line."""

from functools import partial

from kartentisch.catalogue import GAMES
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.history.daily import DailyRequest
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.venue import Venue
from kartentisch.ui.terminal.scenes.at_table import sit_down, start_game
from kartentisch.ui.terminal.scenes.daily import open_daily
from kartentisch.ui.terminal.scenes.history import History
from kartentisch.ui.terminal.scenes.house_rules import HouseRulesScene
from kartentisch.ui.terminal.scenes.replay import ReplayScene
from kartentisch.ui.terminal.scenes.rules import Rules
from kartentisch.ui.terminal.scenes.stats import Stats
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.ui.wording import menu
from kartentisch.ui.wording.menu import Go
from kartentisch.vocabulary import language
from kartentisch.vocabulary.days import today
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _

_COLUMNS = 3
_ROOM_FOR_EMBLEM = 36


# A game's name, an evening to continue, a puzzle, or an evening to replay.
Start = str | LiveEvening | DailyRequest | Playthrough | None


async def open_stage(venue: Venue, start: Start = None) -> Stage:
    stage = Stage(venue)
    stage.show(ReplayScene(stage, start) if isinstance(start, Playthrough) else Menu(stage))
    if isinstance(start, LiveEvening):
        stage.show(await sit_down(stage, start))
    elif isinstance(start, DailyRequest):
        await stage.attempt(open_daily(stage, start))
    elif isinstance(start, str):
        stage.show(await start_game(stage, start))
    return stage


def _tiles() -> list[menu.Item]:
    return [item for item in menu.items() if item.go is not Go.QUIT]


class Menu(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._selected = 0

    async def key(self, key: str) -> None:
        items = _tiles()
        keys, games = [item.key for item in items], len(GAMES)
        here = self._selected
        if key in ("left", "right", "tab"):
            self._selected = (here + (-1 if key == "left" else 1)) % len(items)
        elif key == "down":
            self._selected = (
                games + 2 * here if here < games else min(here + _COLUMNS, len(items) - 1)
            )
        elif key == "up":
            self._selected = here - _COLUMNS if here >= games + _COLUMNS else int(here > games + 1)
        elif key in ("enter", " "):
            await self._open(items[here])
        elif key.lower() == "q":
            self.stage.ending = Go.QUIT
        elif key.lower() in keys:
            self._selected = keys.index(key.lower())
            await self._open(items[self._selected])

    async def _open(self, item: menu.Item) -> None:
        stage, store = self.stage, self.stage.venue.store
        match item.go:
            case Go.PLAY:
                stage.show(await start_game(stage, item.game))
            case Go.DAILY:
                await open_daily(stage, DailyRequest(today()))
            case Go.RULES:
                stage.show(Rules(stage, GAMES[item.game], stage.venue.rules[item.game]))
            case Go.HOUSE_RULES:
                stage.show(HouseRulesScene(stage, list(GAMES)))
            case Go.HISTORY | Go.STATS if store:
                scene = History if item.go is Go.HISTORY else Stats
                stage.show(await stage.venue.background.run(partial(scene, stage, store)))
            case Go.HISTORY | Go.STATS:
                self.problem = _("With --no-save, stored evenings are left alone.")
            case Go.LANGUAGE:
                stage.language = language.others()[0]
                stage.venue.preferences.keep("language", stage.language)
            case _:
                stage.ending = item.go

    def draw(self, canvas: Canvas) -> None:
        keys = [
            Control("right", "←↑↓→", _("Choose"), each_click=True),
            Control("enter", "Enter", _("Open")),
        ]
        keys.append(Control("q", "Q", _("Quit")))
        body = chrome.frame(canvas, ["♣ ♠ ♥ ♦"], keys, warning=self.stage.warning)
        page = body.centred(76, 22).below(1)
        card_art.lettering(canvas, page.rows(0), "KARTENTISCH", palette.WHITE)
        motto = _("Two card games from the days of the home computer")
        canvas.line(page.rows(4), motto, palette.MIST, side="^")
        items = _tiles()
        places = page.rows(6, 7).split_across(len(GAMES), 2)
        rows = -(-(len(items) - len(GAMES)) // _COLUMNS)
        for row in range(rows):
            places += page.rows(14 + (2 if rows <= 3 else 1) * row).split_across(_COLUMNS, 2)
        for index, (item, place) in enumerate(zip(items, places, strict=False)):
            self._tile(canvas, place, item, index == self._selected)
        chosen = items[self._selected]
        detail = [] if chosen.go is Go.PLAY else [chrome.Message(chosen.detail, palette.MIST)]
        chrome.messages(canvas, body.rows(-2, 2), self.alarms() or detail, "^")

    def _tile(self, canvas: Canvas, box: Box, item: menu.Item, selected: bool) -> None:
        canvas.fill(box, palette.WHITE if selected else palette.FELT_DARK)
        canvas.on_click(box, Control(item.key, item.key, item.title))
        colour = palette.BLACK if selected else palette.PAPER
        if item.go is Go.PLAY:
            margin = 16 if box.width >= _ROOM_FOR_EMBLEM else 1
            if margin > 1:
                card_art.emblem(canvas, box.x + 2, box.y + 1, GAMES[item.game].emblem)
            box = Box(box.x + margin, box.y + 1, box.width - margin - 1, 6)
            canvas.paragraph(box.below(2), item.detail, colour)
        x = canvas.text(
            box.x, box.y, f" {item.key.upper()} ", palette.BLACK, palette.PAPER, bold=True
        )
        title = f"{'▶' if selected else ' '}{item.title}"
        canvas.line(Box(x, box.y, box.right - x, 1), title, colour, bold=True)
