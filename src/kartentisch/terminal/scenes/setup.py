"""The offer to continue, and the set-up questions."""

from kartentisch.games import LOTTERIE
from kartentisch.games.lotterie import MOST_PLAYERS
from kartentisch.journal.evenings import Entry
from kartentisch.presentation import answers, controls, summaries, words
from kartentisch.presentation.controls import Control
from kartentisch.presentation.draft import Question
from kartentisch.presentation.language import _
from kartentisch.table.table import Table
from kartentisch.terminal import card_art, chrome, palette
from kartentisch.terminal.canvas import Box, Canvas, shortened
from kartentisch.terminal.scenes.house_rules import HouseRules
from kartentisch.terminal.scenes.play import Play
from kartentisch.terminal.scenes.rules import Rules
from kartentisch.terminal.stage import Scene, Stage
from kartentisch.terminal.text_field import TextField

_TYPED = (Question.NAME, Question.LIMIT)


def start_game(stage: Stage, game: str) -> Scene:
    entry = stage.options.evening_to_offer(game)
    return ContinueOffer(stage, entry) if entry else Setup(stage, game)


class ContinueOffer(Scene):
    def __init__(self, stage: Stage, entry: Entry) -> None:
        super().__init__(stage)
        self._entry = entry

    def key(self, key: str) -> None:
        stage = self.stage
        if (key.lower() in answers.YES or key == "enter") and stage.options.journal:
            stage.replace(Play(stage, Table.resume(stage.options.journal, self._entry.id)))
        elif key.lower() in answers.NO:
            stage.replace(Setup(stage, self._entry.setup.game))
        elif key == "escape":
            stage.close()

    def draw(self, canvas: Canvas) -> None:
        keys = [controls.yes(_("continue")), controls.no(_("new evening"))]
        body = chrome.frame(
            canvas, [words.game_name(self._entry.setup.game)], [*keys, chrome.back()]
        )
        chrome.dialogue(
            canvas, f"{summaries.continue_offer(self._entry)} {_('Continue it?')}", keys
        )
        chrome.messages(canvas, body.rows(-3, 3), self.alarms())


class Setup(Scene):
    def __init__(self, stage: Stage, game: str) -> None:
        super().__init__(stage)
        self._draft = stage.options.draft(game)
        self._field = TextField()
        self._earlier = stage.options.latest(game)

    def paste(self, text: str) -> None:
        if self._draft.question in _TYPED:
            self._field.insert(text)

    def key(self, key: str) -> None:
        stage, draft = self.stage, self._draft
        draft.rules, question = stage.options.rules[draft.game], draft.question
        if key == "escape":
            if (earlier_answer := draft.back()) is None:
                stage.close()
            self._field = TextField(earlier_answer or "")
        elif key == "tab" and self._earlier and not draft.people:
            draft.take_over(self._earlier.setup)
        elif key == "?" and question is not Question.NAME:
            stage.show(Rules(stage, draft.game, draft.rules))
        elif key == "*" and question is not Question.NAME:
            stage.show(HouseRules(stage, [draft.game]))
        elif question in _TYPED and key == "enter":
            draft.answer(self._field.text)
            self._field = TextField()
        elif question in _TYPED:
            self._field.key(key)
        elif key in ("+", "-") and question is not Question.OFFER:
            (draft.add_bot if key == "+" else draft.remove_bot)()
        elif len(key) == 1:
            draft.answer(key)
            if question is Question.OFFER and answers.yes_or_no(key):
                stage.show(Rules(stage, draft.game, draft.rules))
        if draft.question is None:
            stage.replace(Play(stage, stage.options.open_table(draft)))

    def draw(self, canvas: Canvas) -> None:
        draft = self._draft
        extras = [Control("*", "*", _("House rules")), chrome.help_key()]
        body = chrome.frame(
            canvas,
            [words.game_name(draft.game), _("A new evening")],
            self._keys(),
            top_keys=[] if draft.question is Question.NAME else extras,
        )
        page = body.centred(78, 22)
        canvas.line(page.rows(2), draft.prompt(), palette.WHITE, bold=True, side="^")
        self._answers(canvas, page.rows(4, 5))
        if self._earlier and not draft.people:
            company = shortened(words.company(self._earlier.setup), 50)
            chrome.key_row_centred(
                canvas,
                page.rows(10),
                [Control("tab", "Tab", _("as last time: {players}", players=company))],
            )
        if draft.game == LOTTERIE and draft.question is not Question.OFFER:
            self._seats(canvas, page.rows(12, 5))
        else:
            about = page.rows(12, 5).centred(42, 5)
            card_art.emblem(canvas, about.x, about.y, draft.game)
            beside = Box(about.x + 15, about.y + 1, about.width - 15, 4)
            canvas.paragraph(beside, words.game_pitch(draft.game), palette.PAPER)
        chosen = " · ".join(words.house_rules(self.stage.options.rules[draft.game]))
        chrome.messages(
            canvas, body.rows(-3, 3), self.alarms() or [chrome.Message(chosen, palette.MIST)], "^"
        )

    def _keys(self) -> list[Control]:
        draft = self._draft
        if draft.question in _TYPED:
            return [Control("enter", "Enter", _("next")), chrome.back()]
        if draft.question is Question.OFFER:
            return [
                controls.yes(_("read the rules")),
                controls.no(_("start at once")),
                chrome.back(),
            ]
        more = [Control("+", "+", _("add a computer player"))] if draft.can_grow else []
        fewer = [Control("-", "-", _("remove a computer player"))] if draft.bots else []
        return [*more, *fewer, chrome.back()]

    def _answers(self, canvas: Canvas, box: Box) -> None:
        draft = self._draft
        if draft.question in _TYPED:
            canvas.fill(box.centred(30, 3), palette.WHITE)
            self._field.draw(canvas, box.centred(28, 1))
            canvas.line(box.rows(-1), draft.hint(), palette.MIST, side="^")
            return
        tiles = [Control(str(n), str(n), "") for n in draft.choices]
        tiles = tiles or [controls.yes(_("yes")), controls.no(_("no"))]
        places = box.centred(9 * len(tiles) - 2, 5).split_across(len(tiles), 2)
        for tile, place in zip(tiles, places, strict=True):
            canvas.fill(place, palette.WHITE)
            canvas.line(place.rows(2), tile.cap, palette.BLACK, bold=True, side="^")
            chips = "●" * int(tile.key) if draft.question is Question.STAKE else tile.label
            canvas.line(place.rows(3), chips, palette.RED, side="^")
            canvas.on_click(place, tile.key)

    def _seats(self, canvas: Canvas, box: Box) -> None:
        draft = self._draft
        seats = [(person.name, "") for person in draft.people]
        seats += [("…", "")] * ((draft.players or 1) - len(seats))
        seats += [(bot.name, words.temperament(bot.bot)) for bot in draft.bot_seats() if bot.bot]
        places = [
            place
            for row in box.split_down(2, 1)
            for place in row.split_across(MOST_PLAYERS // 2, 1)
        ]
        for place in places:
            canvas.fill(place, palette.FELT_DARK)
        for (name, note), place in zip(seats, places, strict=False):
            canvas.fill(place, palette.PAPER_SHADE if note else palette.PAPER)
            canvas.line(
                place, f"{name} {_('[CPU]')}" if note else name, palette.BLACK, bold=True, side="^"
            )
            canvas.line(place.rows(1), note, palette.GREY, side="^")
