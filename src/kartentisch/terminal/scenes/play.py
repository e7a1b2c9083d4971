"""An evening in play."""

import math
from functools import partial

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.drawing import chrome, motion, palette
from kartentisch.drawing.canvas import Box, Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.protocols import Amount
from kartentisch.table.options import Coach
from kartentisch.table.room import Room
from kartentisch.terminal.scenes.players import Players
from kartentisch.terminal.scenes.rules import Rules
from kartentisch.terminal.scenes.settlement import Settlement
from kartentisch.terminal.stage import Scene, Stage
from kartentisch.terminal.text_field import TextField
from kartentisch.text import company
from kartentisch.text.keys import DIGITS, TOOL_KEYS, Command, Control, Order
from kartentisch.text.language import _, number

_FIELD_WIDTH = 12


class Play(Scene):
    def __init__(self, stage: Stage, room: Room) -> None:
        super().__init__(stage)
        self._room, self._director = room, room.director
        self._table = room.director.table
        stage.sit_at(self._table)
        self._board = self._table.game.terminal_board()
        self._field, self._field_is_for = TextField(), self._table.view.turn
        self._switched_at = self._director.frame_number

    @property
    def _awaited(self) -> Amount | None:
        """By the table rather than the frame: typing need not wait for what is still shown."""
        amount = self._table.game.amount(self._table.view)
        return amount if amount and amount.is_awaited and not self._director.doubt else None

    @property
    def takes_text(self) -> bool:
        return bool(self._awaited and self._field.text)

    def words(self) -> list[str]:
        return self._table.game.words_in_play()

    def is_final(self, control: Control) -> bool:
        order = self._room.keys(BANKER).get(control.key)
        return bool(order and order.value)

    def click(self, control: Control) -> None:
        order, amount = self._room.keys(BANKER).get(control.key), self._director.amount(BANKER)
        if not control.usable:
            raise self._director.why_not(order or Order(amount.do if amount else ""), BANKER)
        if order and control.key not in DIGITS:  # whatever the field holds
            self.stage.wish(self._room, order, self._settle_if_due)
        elif control.key in TOOL_KEYS:
            self._use(TOOL_KEYS[control.key])
        else:
            self.key(control.key)

    def paste(self, text: str) -> None:
        if self._awaited:
            self._director.skip()
            self._field.insert(text)

    def key(self, key: str) -> None:
        stage, amount, tool = self.stage, self._awaited, TOOL_KEYS.get(key.lower())
        order = self._room.keys(BANKER).get(key.lower())
        # The field is a text field only once something is in it; before, letters are keys.
        typing = amount and self._field.text and key not in ("f2", "?")
        if amount and key == "enter":
            self._hand_in(amount)
        elif typing and key == "escape":
            self._field = TextField()
        elif typing:
            self._field.key(key)
        elif tool:
            self._use(tool)
        elif order:
            stage.wish(self._room, order, self._settle_if_due)
        elif key == "enter" and (self._table.view.settled or self._table.opening_moves):
            # The frames have yet to get there.
            stage.wish(self._room, Order(Command.ONWARD), self._settle_if_due)
        elif amount:
            self._director.skip()
            self._field.key(key)

    def _use(self, tool: str) -> None:
        stage = self.stage
        if tool == "coach":
            stage.options.coach = stage.options.coach.toggled()
        elif tool == "lessons":
            if self._table.game.hindsight:
                stage.options.coach = stage.options.coach.other_way()
                self._switched_at = self._director.frame_number
        elif tool == "players":
            stage.show(Players(stage, self._room))
        else:
            self._director.skip()
            stage.show(Rules(stage, self._table.game, self._table.setup.rules))

    def _hand_in(self, amount: Amount) -> None:
        entered, self._field = self._field, TextField()
        try:
            self.stage.wish(self._room, Order(amount.do, entered.text), self._settle_if_due)
        except Refusal as refusal:
            if refusal.reason is Reason.TOO_SOON:
                self._field = entered
            raise

    def _settle_if_due(self) -> None:
        if self._field_is_for != (
            turn := self._table.view.turn
        ):  # it must not become another's bet
            self._field_is_for, self._field = turn, TextField()
        if self._director.at_settlement:
            self.stage.replace(Settlement(self.stage, self._room))

    def tick(self) -> None:
        self._director.tick()
        self._director.keep_up()
        self._settle_if_due()

    def wake_in(self) -> float:
        director, now = self._director, self.stage.clock()
        waits = [director.seconds_to_next_frame()]
        if self.stage.options.animate:
            if now - director.shown_at < self._board.moves_for(director.frame):
                waits.append(motion.STEP_SECONDS)
            if director.view.turn is not None and self._board.BLINKS:
                waits.append(motion.BLINK_SECONDS - now % motion.BLINK_SECONDS)
        return max(0.0, min((wait for wait in waits if wait is not None), default=math.inf))

    def draw(self, canvas: Canvas) -> None:
        director, game = self._director, self._table.game
        doubt, amount = director.doubt, director.amount(BANKER)
        answers = [control for control, _order in director.answers(BANKER)]
        body = chrome.frame(
            canvas,
            game.heading(director.view),
            [control for control, _order in director.controls(BANKER)],
            top_keys=[
                Control("h", "H", _("coach")),
                Control("p", "P", _("players")),
                chrome.help_key(),
                chrome.quit_key(_("leave")),
            ],
            digits=self._digits(amount),
            warning=self.stage.warning,
            notice=company.notice(director.frame.news, director.view),
        )
        coached = bool(self.stage.options.coach)
        below = self._board.draw(canvas, body, director.frame, self._motion(), coached)
        if doubt:
            chrome.dialogue(canvas, doubt.question, answers)
            chrome.messages(canvas, below, self.alarms())
        elif answers:
            chrome.messages(canvas, below.rows(0, below.height - 1), self._messages()[-1:])
            chrome.key_row(canvas, below.x + 1, below.bottom - 1, answers)
        else:
            chrome.messages(canvas, below, self._messages())
            if amount and amount.is_awaited:
                self._draw_field(canvas, below.rows(-1), amount)

    def _digits(self, amount: Amount | None) -> chrome.Digits | None:
        controls, director = self._table.game.controls, self._director
        if first := controls.keys().get(DIGITS[0]):
            usable = first.do in director.allowed(BANKER)
            return chrome.Digits(*controls.digit_keys(), usable)
        return chrome.Digits(*controls.digit_keys(), amount.is_awaited) if amount else None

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
        if not self.stage.options.animate:
            return motion.Motion()
        return motion.Motion(now - self._director.shown_at, now // motion.BLINK_SECONDS % 2 == 0)

    def _coach_s_lines(self) -> list[str]:
        director, coach = self._director, self.stage.options.coach
        if not coach:
            return []
        question = self, director.frame_number, coach
        lines = self.stage.when_ready(question, self._room.coaching(coach))
        if not self._table.game.hindsight or director.answers(BANKER):
            return lines
        if coach is Coach.AFTER and self._switched_at == director.frame_number:
            return lines or [_("The coach now speaks only after a wrong choice.")]
        if coach is Coach.ON and lines and self._awaited:  # the heading has no room for this key
            return [*lines, f"L: {_('the coach speaks only after a wrong choice')}"]
        return lines

    def _messages(self) -> list[Message]:
        director = self._director
        advice = [Message(line, palette.BLACK, palette.MIST) for line in self._coach_s_lines()]
        above = self._board.talk(director.frame, advice, self.alarms())
        prompt = Message(director.prompt(), palette.WHITE, bold=True)
        if self.problem and prompt.text.startswith(self.problem):
            return [*advice, chrome.alarm(prompt.text)]
        if director.frame.drumroll:
            prompt = Message(prompt.text, palette.BLACK, palette.GOLD, bold=True)
        return [*above, prompt]
