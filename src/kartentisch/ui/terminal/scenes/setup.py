"""The set-up's questions."""

from functools import partial

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import BANKER
from kartentisch.drawing import card_art, chrome, palette
from kartentisch.drawing.canvas import Box, Canvas, shortened
from kartentisch.protocols import OFFER, PLAYERS
from kartentisch.table.draft import LENGTHS
from kartentisch.table.viewer import Viewer
from kartentisch.ui.terminal.scenes.house_rules import HouseRulesScene
from kartentisch.ui.terminal.scenes.rules import Rules
from kartentisch.ui.terminal.stage import Stage, TableScene
from kartentisch.ui.terminal.text_field import TextField
from kartentisch.vocabulary import words
from kartentisch.vocabulary.keys import Control, Do, Wish, no, yes
from kartentisch.vocabulary.language import _

_DETOURS = ("?", "*", "#", "=")
_COMPUTERS = {"+": Do.ADD_BOT, "-": Do.REMOVE_BOT}


class SetupScene(TableScene):
    def __init__(self, stage: Stage, viewer: Viewer) -> None:
        super().__init__(stage, viewer)
        self._earlier, self._draft = self.table.earlier, self.table.draft
        self._field = TextField(self._draft.retyping)
        self._picked: str | None = None  # the person whom Del would remove

    def paste(self, text: str) -> None:
        if self._draft.is_typed:
            self._field.insert(text)

    @property
    def takes_text(self) -> bool:
        return self._draft.is_typed

    def words(self) -> list[str]:
        return self._draft.words()

    async def click(self, control: Control) -> None:
        if control.key in _DETOURS:  # even where these would be part of a name
            await self._detour(control.key)
        elif control.key in _COMPUTERS and control.usable:
            await self._wish(Wish(_COMPUTERS[control.key]))
        elif control.usable or control.key.isdigit():  # a number out of range is told the range
            await self.key(control.key)

    async def _detour(self, key: str) -> None:
        stage, game, games = self.stage, self._draft.game, list(GAMES)
        if key == "#":
            await self._wish(Wish(Do.GAME, games[(games.index(game.name) + 1) % len(games)]))
        elif key == "=":
            longer = (n for n in LENGTHS if n and n > (self._draft.rounds or 0))
            await self._wish(Wish(Do.ROUNDS, str(next(longer, ""))))
        elif key == "?":
            stage.show(Rules(stage, game, self._draft.rules))
        else:
            stage.show(HouseRulesScene(stage, [game.name]))

    async def key(self, key: str) -> None:
        stage, draft, names = self.stage, self._draft, self._draft.names()
        wish = draft.keys(BANKER).get(key.lower())
        picked, self._picked = self._picked, None
        if key in _COMPUTERS and self._field.text.strip() and not draft.retyping:
            wish = None  # as in "100,-"
        if key == "escape" and draft.is_untouched:
            await stage.close()
        elif key == "tab" and self._earlier and not draft.people:
            await self._wish(Wish(Do.AS_LAST_TIME))
        elif key == "up" and names:
            self._picked = names[names.index(picked) - 1 if picked in names else -1]
        elif key in ("delete", "backspace") and picked:
            await self._wish(Wish(Do.REMOVE, picked))
        elif key == "down" and draft.question not in (OFFER, PLAYERS):
            await self._wish(Wish(Do.ADD_PERSON, typed=self._field.text))
        elif key == "f1" or (key in _DETOURS and not draft.asks_name):
            await self._detour("?" if key == "f1" else key)
        elif wish or (key == "enter" if draft.is_typed else len(key) == 1):
            wish = wish or Wish(Do.ANSWER, self._field.text if draft.is_typed else key)
            await self._wish(wish._replace(typed=self._field.text))
            if wish.do == Do.ANSWER_AND_READ:
                stage.show(Rules(stage, draft.game, draft.rules))
        elif draft.is_typed:
            self._field.key(key)

    async def _wish(self, wish: Wish) -> None:
        asked = self._draft.question, self._draft.names_entered
        await self.table.ask(wish)
        if self.table.evening is None:
            self._draft = self.table.draft
        if asked != (self._draft.question, self._draft.names_entered):
            self._field = TextField(self._draft.retyping)

    async def come_back(self) -> None:
        """From the house rules, which may have changed how many are needed."""
        chosen = self.stage.venue.rules[self._draft.game.name].as_text()
        changed = sorted(chosen.items() - self._draft.rules.as_text().items())
        # Who holds the bank comes last, since that may complete the set-up.
        for rule, value in sorted(changed, key=lambda pair: pair[0] == "bank_holder"):
            await self._wish(Wish(Do.RULE, f"{rule}={value}"))

    def draw(self, canvas: Canvas) -> None:
        draft = self._draft
        # In a name, their keys are characters.
        extras = [
            Control("#", " " if draft.asks_name else "#", _("Other game")),
            Control("*", " " if draft.asks_name else "*", _("House rules")),
            Control("?", "F1" if draft.asks_name else " ?", _("Help")),
        ]
        body = chrome.frame(
            canvas,
            draft.heading(),
            self._keys(),
            top_keys=extras,
        )
        page = body.centred(78, 22)
        canvas.line(page.rows(2), draft.prompt(), palette.WHITE, bold=True, side="^")
        self._answers(canvas, page.rows(4, 5))
        if self._earlier and not draft.people:
            company = shortened(words.company(self._earlier), 50)
            chrome.key_row_centred(
                canvas,
                page.rows(10),
                [Control("tab", "Tab", _("As last time: {players}", players=company))],
            )
        is_party = PLAYERS in draft.game.questions or draft.bots or draft.people or draft.players
        if (is_party or draft.expected > 1) and draft.question is not OFFER:
            self._seats(canvas, page.rows(12, 5))
            hint = _("↑ picks someone to remove.") if draft.people else ""
            canvas.line(page.rows(17), hint, palette.MIST, side="^")
        else:
            about = page.rows(12, 5).centred(42, 5)
            card_art.emblem(canvas, about.x, about.y, draft.game.emblem)
            beside = Box(about.x + 15, about.y + 1, about.width - 15, 4)
            canvas.paragraph(beside, _(draft.game.pitch), palette.PAPER)
        told = [_("Length: {length}", length=words.length(n)) for n in (draft.rounds, *LENGTHS)]
        length = Control("=", " " if draft.asks_name else "=", told[0], each_click=True)
        chrome.key_row_centred(canvas, page.rows(18), [length._replace(other_labels=tuple(told))])
        chosen = " · ".join(draft.game.rules_in_brief(self.stage.venue.rules[draft.game.name]))
        chrome.messages(
            canvas, body.rows(-3, 3), self.alarms() or [chrome.Message(chosen, palette.MIST)], "^"
        )

    def _keys(self) -> list[Control]:
        draft, keys = self._draft, [chrome.back()]
        keys.append(Control("enter", "Enter", _("Next"), usable=draft.is_typed))
        is_open, caps = draft.question is not OFFER, "  " if draft.asks_name else "+-"
        may_add = is_open and draft.can_announce and draft.question is not PLAYERS
        keys.append(Control("down", "↓", _("Add person"), usable=may_add))
        if draft.game.bots:
            more, fewer = is_open and draft.can_grow, is_open and draft.bots > 0
            keys += [
                Control("+", caps[0], _("Add computer"), each_click=True, usable=more),
                Control("-", caps[1], _("Remove computer"), each_click=True, usable=fewer),
            ]
        return keys

    def _answers(self, canvas: Canvas, box: Box) -> None:
        draft = self._draft
        if draft.is_typed:
            canvas.fill(box.centred(30, 3), palette.WHITE)
            self._field.draw(canvas, box.centred(28, 1))
            canvas.line(box.rows(-1), draft.hint(), palette.MIST, side="^")
            return
        numbers = [
            Control(str(n), str(n), "", usable=n in draft.choices) for n in draft.all_choices
        ]
        offer = [yes(_("Read the rules")), no(_("Start at once"))]
        tiles = numbers or (offer if draft.question is OFFER else [yes(_("Start"))])
        width = 9 if numbers else 22
        places = box.centred(width * len(tiles) - 2, 5).split_across(len(tiles), 2)
        for tile, place in zip(tiles, places, strict=True):
            canvas.fill(place, palette.WHITE if tile.usable else palette.FELT_DARK)
            colour = palette.BLACK if tile.usable else palette.MIST
            canvas.line(place.rows(2), tile.cap, colour, bold=True, side="^")
            chips = "●" * int(tile.key) if draft.question and draft.question.term else tile.label
            canvas.line(place.rows(3), chips, palette.RED, side="^")
            canvas.on_click(place, tile)

    def _seats(self, canvas: Canvas, box: Box) -> None:
        draft = self._draft
        seats = [(person.name, "") for person in draft.people]
        seats += [("…", "")] * (draft.expected - len(seats))
        seats += [(bot.name, style) for bot, style in draft.bot_seats()]
        across = -(-draft.game.setup.MOST_PLAYERS // 2)
        places = [place for row in box.split_down(2, 1) for place in row.split_across(across, 1)]
        for place in places:
            canvas.fill(place, palette.FELT_DARK)
        for (name, note), place in zip(seats, places, strict=False):
            canvas.fill(place, palette.PAPER_SHADE if note else palette.PAPER)
            if name != "…":
                canvas.fill(place._replace(width=1), palette.of_player(name))
            canvas.line(
                place, f"{name} {_('[CPU]')}" if note else name, palette.BLACK, bold=True, side="^"
            )
            if name == self._picked:
                canvas.fill(place.rows(1), palette.WHITE)
                note = _("Del removes")
            canvas.line(place.rows(1), note, palette.GREY, side="^")
            if name in draft.names():
                canvas.on_click(place, partial(self._pick, name))

    async def _pick(self, name: str) -> None:
        picked, self._picked = self._picked, name
        if picked == name:
            await self._wish(Wish(Do.REMOVE, name))
