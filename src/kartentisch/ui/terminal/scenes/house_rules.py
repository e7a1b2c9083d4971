"""Choosing the house rules."""

from collections.abc import Sequence
from functools import partial

from kartentisch.catalogue import GAMES
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.ui.terminal.stage import Scene, Stage
from kartentisch.vocabulary.keys import Control
from kartentisch.vocabulary.language import _


class HouseRulesScene(Scene):
    def __init__(self, stage: Stage, games: Sequence[str]) -> None:
        super().__init__(stage)
        self._games = games
        self._rules = [(game, rule) for game in games for rule in GAMES[game].house_rules.CHOICES]
        self._selected = 0

    async def key(self, key: str) -> None:
        if key in ("up", "down"):
            self._selected = (self._selected + (1 if key == "down" else -1)) % len(self._rules)
        elif key in (" ", "left", "right"):
            self._change(self._selected, -1 if key == "left" else 1)
        elif key in ("escape", "enter"):
            await self.stage.close()

    def _change(self, index: int, step: int) -> None:
        self._selected = index
        self.stage.venue.next_house_rule(*self._rules[index], step)

    def draw(self, canvas: Canvas) -> None:
        keys = [
            Control("down", "↑↓", _("Choose"), each_click=True),
            Control(" ", _("Space"), _("Change")),
        ]
        body = chrome.frame(
            canvas, [_("House rules")], [*keys, Control("enter", "Enter", _("Done"))]
        )
        step = 2 if 2 * (len(self._rules) + len(self._games)) + 3 <= body.height else 1
        sheet = body.centred(78, step * len(self._rules) + (4 - step) * len(self._games) + 3)
        canvas.fill(sheet, palette.PAPER)
        inner, row = sheet.inset(2, 1), 0
        for index, (game, rule) in enumerate(self._rules):
            if rule == next(iter(GAMES[game].house_rules.CHOICES)):
                canvas.line(inner.rows(row), GAMES[game].title, palette.FELT, bold=True)
                row += 2
            self._rule(canvas, inner.rows(row), index)
            row += 2 if rule == list(GAMES[game].house_rules.CHOICES)[-1] else step
        note = _("They apply to new evenings. The left column is the default.")
        canvas.line(inner.rows(row), note, palette.GREY)

    def _rule(self, canvas: Canvas, box: Box, index: int) -> None:
        game, rule = self._rules[index]
        title, choices = GAMES[game].house_rule(rule)
        chosen, selected = self.stage.venue.rules[game].as_text()[rule], index == self._selected
        canvas.line(box, f"{'▶' if selected else ' '} {title}", palette.BLACK, bold=selected)
        places = Box(box.x + 21, box.y, box.width - 21, 1).split_across(len(choices), 1)
        for (value, meaning), place in zip(choices.items(), places, strict=True):
            on = value == chosen
            canvas.fill(place, palette.WHITE if on else palette.PAPER_SHADE)
            canvas.line(place, f"{'●' if on else '○'} {meaning}", palette.BLACK, bold=on)
            if not on:
                step = list(choices).index(value) - list(choices).index(chosen)
                canvas.on_click(place, partial(self._change, index, step))
