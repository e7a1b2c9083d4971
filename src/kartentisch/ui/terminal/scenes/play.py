"""An evening in play."""

import math
from functools import partial

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.drawing import chrome, motion, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.protocols import Amount, Frame
from kartentisch.table.venue import Coach
from kartentisch.table.viewer import Viewer
from kartentisch.ui.terminal.scenes.players import Players
from kartentisch.ui.terminal.scenes.rules import Rules
from kartentisch.ui.terminal.stage import Stage, TableScene
from kartentisch.ui.terminal.text_field import TextField
from kartentisch.vocabulary import company
from kartentisch.vocabulary.keys import DIGITS, TOOL_KEYS, Control, Do, Wish
from kartentisch.vocabulary.language import _, number

_FIELD_WIDTH = 12
_TOOL_KEYS = {**TOOL_KEYS, "t": "speed"}
_SPEED_TOLD_SECONDS = 2.5
_WIDTH_FOR_ALL_TOOLS = 110


class PlayScene(TableScene):
    def __init__(self, stage: Stage, viewer: Viewer) -> None:
        super().__init__(stage, viewer)
        self._director = director = self.table.director
        self._game, self._pacer, self._buttons = director.game, director.pacer, director.buttons
        self._board = self._game.terminal_board()
        self._field, self._field_is_for = TextField(), director.played.view.turn
        self._is_overtaken = False  # the field was emptied, for a turn that another window ended
        self._switched_at = self._pacer.frame_number
        self._speed_told_until = -math.inf

    @property
    def _awaited(self) -> Amount | None:
        """By the evening rather than the frame: typing need not wait for what is still shown."""
        amount = self._game.amount(self._director.played.view)
        return amount if amount and amount.is_awaited and not self._director.guard.doubt else None

    @property
    def takes_text(self) -> bool:
        return bool(self._awaited and self._field.text)

    def words(self) -> list[str]:
        return self._director.words()

    def is_final(self, control: Control) -> bool:
        wish = self._director.keys(BANKER).get(control.key)
        return bool(wish and wish.value)

    async def click(self, control: Control) -> None:
        wish, amount = (self._director.keys(BANKER).get(control.key), self._buttons.amount(BANKER))
        if not control.usable:
            raise self._buttons.why_not(wish or Wish(amount.do if amount else ""), BANKER)
        if wish and control.key not in DIGITS:  # whatever the field holds
            await self._ask(wish)
        elif control.key in _TOOL_KEYS:
            await self._use(_TOOL_KEYS[control.key])
        else:
            await self.key(control.key)

    def paste(self, text: str) -> None:
        if self._awaited:
            self.table.skip()
            self._field.insert(text)

    async def key(self, key: str) -> None:
        self._follow_turn()
        amount, tool = self._awaited, _TOOL_KEYS.get(key.lower())
        wish = self._director.keys(BANKER).get(key.lower())
        # The field is a text field only once something is in it; before, letters are keys.
        typing = amount and self._field.text and key not in ("f2", "?")
        if amount and key == "enter":
            await self._hand_in(amount)
        elif typing and key == "escape":
            self._field = TextField()
        elif typing:
            self._field.key(key)
        elif wish:
            await self._ask(wish)
        elif tool:
            await self._use(tool)
        elif key == "enter" and (
            self._director.played.view.settled or self._director.played.bot_moves
        ):
            # The frames have yet to get there.
            await self._ask(Wish(Do.ONWARD))
        else:
            self.table.skip()
            if amount:
                self._field.key(key)

    async def _use(self, tool: str) -> None:
        stage = self.stage
        if tool == "speed":
            self._speed_told_until = stage.clock() + _SPEED_TOLD_SECONDS
            await self._ask(Wish(Do.SPEED, stage.venue.speed.next()))
        elif tool == "coach":
            self.set_coach(self.viewer.coach.toggled())
        elif tool == "lessons":
            if self._game.hindsight:
                self.set_coach(self.viewer.coach.other_way())
                self._switched_at = self._pacer.frame_number
        elif tool == "players":
            stage.show(Players(stage, self.table))
        else:
            self.table.skip()
            stage.show(Rules(stage, self._game, self._director.rules, self._director.view.holder))

    async def _hand_in(self, amount: Amount) -> None:
        entered, self._field = self._field, TextField()
        if self._is_overtaken:
            self._is_overtaken = False
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        await self._ask(Wish(amount.do, entered.text))

    async def _ask(self, wish: Wish) -> None:
        await self.table.ask(wish)
        await self.come_back()

    async def come_back(self) -> None:
        """Whatever has ended the turn was done at this screen."""
        self._follow_turn()
        self._is_overtaken = False

    def _follow_turn(self) -> None:
        """What was typed must not become another's bet."""
        if self._field_is_for != (turn := self._director.played.view.turn):
            self._is_overtaken |= bool(self._field.text)
            self._field_is_for, self._field = turn, TextField()

    def repaint_in(self) -> float:
        director, now = self._director, self.stage.clock()
        waits = [self._speed_told_until - now] if now < self._speed_told_until else []
        if self.stage.venue.animate:
            if now - self._pacer.shown_at < self._board.moves_for(self._pacer.frame):
                waits.append(motion.STEP_SECONDS)
            if director.view.turn is not None and self._board.BLINKS:
                waits.append(motion.BLINK_SECONDS - now % motion.BLINK_SECONDS)
        return max(0.0, min(waits, default=math.inf))

    def draw(self, canvas: Canvas) -> None:
        self._follow_turn()
        director, game, frame = self._director, self._game, self.viewer.shown
        doubt, amount = director.guard.doubt, self._buttons.amount(BANKER)
        answers = [control for control, _wish in self._buttons.answers(BANKER)]
        notice = company.notice(frame.news, frame.view)
        if self.stage.clock() < self._speed_told_until:
            notice = [_("Speed: {speed}", speed=self.stage.venue.speed.in_words)]
        speed = [Control("t", "T", _("Speed"), each_click=True)]
        body = chrome.frame(
            canvas,
            game.heading(director.view),
            [control for control, _wish in self._buttons.controls(BANKER)],
            top_keys=[
                *(speed if canvas.box.width >= _WIDTH_FOR_ALL_TOOLS else []),
                *([] if game.puzzle else [Control("h", "H", _("Coach"))]),
                Control("p", "P", _("Players")),
                Control("?", "?", _("Help")),
                Control("ctrl+c", _("Ctrl+C"), _("Leave")),
            ],
            digits=self._digits(amount),
            side=">",  # so that no digit comes to lie where the main key was
            warning=self.stage.warning,
            notice=notice,
        )
        if self._pacer.is_busy:
            canvas.on_click(body, self.table.skip)
        coached = bool(self.viewer.coach)
        below = self._board.draw(canvas, body, frame, self._motion(), coached)
        if doubt:
            chrome.dialogue(canvas, doubt.question, answers)
            chrome.messages(canvas, below, self.alarms())
        elif answers:
            chrome.messages(
                canvas, below.rows(0, below.height - 1), self._messages(frame, below)[-1:]
            )
            chrome.key_row(canvas, below.x + 1, below.bottom - 1, answers)
        else:
            chrome.messages(canvas, below, self._messages(frame, below))
            if amount and amount.is_awaited:
                self._draw_field(canvas, below.rows(-1), amount)

    def _digits(self, amount: Amount | None) -> chrome.Digits | None:
        controls = self._game.controls
        if (labels := controls.digit_keys(self._director.view)) is None:
            return None
        key = controls.keys().get(DIGITS[0])
        usable = key.do in self._buttons.allowed(BANKER) if key else amount and amount.is_awaited
        return chrome.Digits(*labels, bool(usable))

    def _draw_field(self, canvas: Canvas, row: Box, amount: Amount) -> None:
        """At a fixed place, beyond the longest prompt. A click on the field empties it."""
        hand_in = [Control("enter", "Enter", amount.action)]
        right = min(row.right, chrome.SMALLEST[0]) - chrome.width_of(hand_in)
        place = Box(right - _FIELD_WIDTH - 1, row.y, _FIELD_WIDTH, 1)
        self._field.draw(canvas, place, number(amount.default) if amount.default else "")
        canvas.on_click(place, partial(setattr, self, "_field", TextField()))
        chrome.key_row(canvas, right, row.y, hand_in)

    def _motion(self) -> motion.Motion:
        now = self.stage.clock()
        if not self.stage.venue.animate:
            return motion.Motion()
        return motion.Motion(now - self._pacer.shown_at, now // motion.BLINK_SECONDS % 2 == 0)

    def _advice(self) -> list[str]:
        coach, lines, view = self.viewer.coach, self.viewer.advice, self.viewer.shown.view
        self.viewer.is_learning &= view.round_shown == 1
        if self.viewer.is_learning and not coach:
            return list(filter(None, [self._game.teaching(view)]))
        if not self._game.hindsight or self._buttons.answers(BANKER):
            return lines
        if coach is Coach.AFTER and self._switched_at == self._pacer.frame_number:
            return lines or [_("The coach now speaks only after a wrong choice.")]
        if coach is Coach.ON and lines and self._awaited:  # the heading has no room for this key
            return [*lines, f"L: {_('the coach speaks only after a wrong choice')}"]
        return lines

    def _messages(self, frame: Frame[View], box: Box) -> list[Message]:
        if frame.moment:
            return self.alarms()
        advice = [Message(line, palette.BLACK, palette.MIST) for line in self._advice()]
        text, detail, winnings = self._director.caption(frame)
        told = " ".join(filter(None, [text, winnings, detail]))
        if len(said := f"{told} {self._director.remark(frame)}") < chrome.SMALLEST[0] - 2:
            told = said.rstrip()
        caption = Message(told, palette.GOLD if winnings else palette.WHITE, bold=True)
        # The coach's first line is its advice; the rest, like teaching, comes if there is room.
        while advice[bool(self.viewer.coach) :] and not chrome.fit(box, [*advice, caption]):
            advice.pop()
        return [*(self.alarms() or advice), caption]
