"""An evening in play."""

import math

from rich.cells import cell_len

from kartentisch.games.lotterie import LotterieView
from kartentisch.games.moves import Action
from kartentisch.games.refusal import Refusal
from kartentisch.games.seventeen import SeventeenView
from kartentisch.presentation import coach, controls, narration, words
from kartentisch.presentation.controls import Control
from kartentisch.presentation.director import KEEP_UP_SECONDS, Command, Director
from kartentisch.presentation.language import _, number
from kartentisch.table.table import Table
from kartentisch.terminal import boards, chrome, motion, palette
from kartentisch.terminal.canvas import Box, Canvas
from kartentisch.terminal.chrome import Message
from kartentisch.terminal.scenes.rules import Rules
from kartentisch.terminal.scenes.settlement import Settlement
from kartentisch.terminal.stage import Scene, Stage
from kartentisch.terminal.text_field import TextField

_BET_FIELD = 16


class Play(Scene):
    def __init__(self, stage: Stage, table: Table) -> None:
        super().__init__(stage)
        stage.options.set_aside(stage.table)
        stage.table = self._table = table
        self._director = Director(table, animate=stage.options.animate, clock=stage.clock)
        self._bet = TextField()
        self._keep_up_at = stage.clock() + KEEP_UP_SECONDS

    @property
    def _takes_a_bet(self) -> bool:
        return Action.BET in self._table.view.allowed and not self._director.doubt

    def paste(self, text: str) -> None:
        if self._takes_a_bet:
            self._director.skip()
            self._bet.insert(text)

    def key(self, key: str) -> None:
        director, stage = self._director, self.stage
        order = controls.keymap(self._table.view).get(key.lower())
        # The bet's field is a text field only once something is in it; before, letters are keys.
        typing = self._takes_a_bet and self._bet.text and key not in ("f2", "?")
        if self._takes_a_bet and key == "enter":
            self._place_bet()
        elif typing and key == "escape":
            self._bet = TextField()
        elif typing:
            self._bet.key(key)
        elif key == "?":
            director.skip()
            stage.show(Rules(stage, self._table.setup.game, self._table.setup.rules))
        elif key.lower() == "h":
            stage.options.coach = not stage.options.coach
        elif order:
            director.command(*order)
        elif self._takes_a_bet:
            director.skip()
            self._bet.key(key)
        self._settle_if_due()

    def _place_bet(self) -> None:
        moves = self._table.move_count
        try:
            self._director.command(Command.BET, self._bet.text)
        except Refusal:
            self._bet = TextField()
            raise
        if self._table.move_count != moves:
            self._bet = TextField()

    def _settle_if_due(self) -> None:
        if self._director.at_settlement:
            self.stage.replace(Settlement(self.stage, self._table, Play))

    def tick(self) -> None:
        self._director.tick()
        if self.stage.clock() >= self._keep_up_at:
            self._keep_up_at = self.stage.clock() + KEEP_UP_SECONDS
            self.stage.options.retry_saving()
            self._director.keep_up()
        self._settle_if_due()

    def wake_in(self) -> float:
        director, now = self._director, self.stage.clock()
        waits = [self._keep_up_at - now, director.seconds_to_next_frame()]
        if self.stage.options.animate:
            if now - director.shown_at < motion.lasts(director.frame):
                waits.append(motion.STEP_SECONDS)
            if isinstance(director.view, LotterieView) and director.view.buyer is not None:
                waits.append(motion.BLINK_SECONDS - now % motion.BLINK_SECONDS)
        return max(0.0, min((wait for wait in waits if wait is not None), default=math.inf))

    def draw(self, canvas: Canvas) -> None:
        director, view = self._director, self._director.view
        keys = controls.controls(director)
        betting = self._takes_a_bet and Action.BET in view.allowed
        digits = None
        if betting:
            keys.insert(0, Control("enter", "Enter", _("bet")))
            digits = (_("Bet"), "")
        elif Action.BUY in view.allowed:
            digits = (_("Buy"), " = 10×")
        heading = narration.heading(view)
        top_keys = [Control("h", "H", _("coach")), chrome.help_key(), chrome.quit_key(_("pause"))]
        if betting and self._bet.text:  # letters are text now
            keys[1:] = [Control("escape", "Esc", _("clear")), Control("f2", "F2", _("end"))]
            del top_keys[0]
        body = chrome.frame(
            canvas,
            heading,
            [] if director.doubt else keys,
            top_keys=top_keys,
            digits=None if director.doubt else digits,
        )
        if self._table.is_behind_with_saving:
            chrome.warn_in_heading(canvas, words.not_being_saved(), top_keys)
        below = boards.draw(canvas, body, view, self._motion(), coached=self.stage.options.coach)
        if director.doubt:
            chrome.dialogue(canvas, director.prompt(), keys)
            chrome.messages(canvas, below, self.alarms())
            return
        self._messages(canvas, below)
        if betting and isinstance(view, SeventeenView):
            place = Box(cell_len(director.prompt()) + 2, below.bottom - 1, _BET_FIELD, 1)
            self._bet.draw(canvas, place, number(view.bet) if view.bet <= view.left else "")

    def _motion(self) -> motion.Motion:
        director, now = self._director, self.stage.clock()
        if not self.stage.options.animate:
            return motion.Motion(director.frame.events)
        blink_on = int(now / motion.BLINK_SECONDS) % 2 == 0
        age = now - director.shown_at
        return motion.Motion(director.frame.events, age, blink_on, director.frame.drumroll)

    def _messages(self, canvas: Canvas, box: Box) -> None:
        director, view = self._director, self._director.view
        advice = []
        if self.stage.options.coach:
            lines = self.stage.when_ready((self, director.frame_number), lambda: coach.advice(view))
            advice = [Message(line, palette.BLACK, palette.MIST) for line in lines]
        prompt = Message(director.prompt(), palette.WHITE, bold=True)
        if director.frame.drumroll:
            prompt = Message(director.prompt(), palette.BLACK, palette.GOLD, bold=True)
        above = self.alarms() or boards.news(view, director.news)
        if self.problem and isinstance(view, SeventeenView):
            advice = []
        if self.problem and prompt.text.startswith(self.problem):
            above, prompt = [], chrome.alarm(prompt.text)
        chrome.messages(canvas, box, [*advice, *above, prompt])
