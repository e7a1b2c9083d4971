"""Runs a table for a screen: what a key means now, what to ask first, what to show when."""

import math
import time
from collections import deque
from collections.abc import Callable
from enum import Enum, StrEnum, auto

from kartentisch.games import Event, View, lotterie, seventeen
from kartentisch.games.moves import Action, Move, RoundOver, Settled
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.presentation import answers, narration, pacing
from kartentisch.presentation.language import _, listing
from kartentisch.table.table import Table

# Keeps a held F1, or an Enter from habit, from sweeping a result off the table.
RESULT_GUARD_SECONDS = 0.5
# How often a screen should call `Director.keep_up`.
KEEP_UP_SECONDS = 2.0


class Command(StrEnum):
    BUY = auto()
    PASS = auto()
    F1 = auto()
    BET = auto()
    YES = auto()
    NO = auto()
    CANCEL = auto()
    F2 = auto()
    END = auto()  # F2, after asking
    ONWARD = auto()  # from the hand that reached the limit to the settlement


class Doubt(Enum):
    PLAYERS_SKIPPED = auto()
    ENDING = auto()


def f1_move(view: View) -> Move:
    return Move(Action.NEW_ROUND if Action.NEW_ROUND in view.allowed else Action.DRAW)


class Director:
    def __init__(
        self, table: Table, *, animate: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.table = table
        self._animate = animate
        self._clock = clock
        self._coming: deque[pacing.Frame] = deque()
        self._quiet_since = -math.inf
        self.doubt: Doubt | None = None
        self.at_settlement = table.view.settled
        self.frame = pacing.Frame(table.view, ())
        self.frame_number = 0
        self.shown_at = -math.inf
        self.news: list[Event] = list(table.last.events)  # shown since the last command

    @property
    def view(self) -> View:
        return self.frame.view

    def prompt(self) -> str:
        if self.doubt is Doubt.ENDING:
            return _("End the evening and settle up?")
        if self.doubt is Doubt.PLAYERS_SKIPPED:
            return _("No turn yet for {names}. Draw anyway?", names=listing(self._skipped()))
        if self.frame.drumroll:
            return _("And the main prize goes to …")
        return narration.situation(self.view)

    def command(self, command: Command, value: str = "", request: str | None = None) -> None:
        """Act at once, cutting short whatever is still being shown. May raise `Refusal`."""
        self.skip()
        if self.doubt is Doubt.ENDING and command in (Command.BUY, Command.PASS, Command.F1):
            raise Refusal(Reason.YES_OR_NO)  # the question hides the board, and moves are final
        doubt, self.doubt = self.doubt, None
        try:
            if move := self._move_for(command, value, doubt):
                before = self.view
                steps = self.table.play(move, request)
                self.news = []
                self._coming.extend(pacing.frames(before, steps))
                self._show(1 if self._animate else len(self._coming))
        except Refusal as refusal:
            if refusal.reason is Reason.PLAYED_ELSEWHERE:
                self._show_table()
            raise

    def seconds_to_next_frame(self) -> float | None:
        if not self._coming:
            return None
        return max(0.0, self.shown_at + self.frame.seconds - self._clock())

    def tick(self) -> None:
        while self.seconds_to_next_frame() == 0:
            self._show(1)

    def skip(self) -> None:
        if self._coming:
            self._show(len(self._coming))

    def keep_up(self) -> bool:
        """Save what is pending and follow other windows. True if the screen should change."""
        was_behind = self.table.is_behind_with_saving
        self.table.save()
        if self.table.catch_up():
            self._show_table()
            return True
        return was_behind != self.table.is_behind_with_saving

    def _move_for(self, command: Command, value: str, doubt: Doubt | None) -> Move | None:
        view = self.view
        if view.settled:
            if command in (Command.ONWARD, Command.F2, Command.END) and not self._too_soon(command):
                self.at_settlement = True
            return None
        match command:
            case Command.BUY:
                return Move(Action.BUY, answers.amount(value))
            case Command.PASS:
                return Move(Action.PASS)
            case Command.F2:
                return Move(Action.SETTLE)
            case Command.END if Action.SETTLE not in view.allowed:
                raise Refusal(Reason.FINISH_ROUND)
            case Command.END:
                self.doubt = Doubt.ENDING
            case Command.YES if doubt:
                return Move(Action.SETTLE if doubt is Doubt.ENDING else Action.DRAW)
            case Command.YES | Command.NO if not doubt and isinstance(
                view, seventeen.SeventeenView
            ):
                return Move(Action.HIT if command is Command.YES else Action.STAND)
            case Command.F1 if self._skipped() and doubt is not Doubt.PLAYERS_SKIPPED:
                self.doubt = Doubt.PLAYERS_SKIPPED
            case Command.F1 if not self._too_soon(command):
                return f1_move(view)
            case Command.BET if isinstance(view, seventeen.SeventeenView):
                return None if self._too_soon(command) else answers.bet(value, view)
        return None

    def _skipped(self) -> list[str]:
        view = self.view
        if not isinstance(view, lotterie.LotterieView) or not self.table.can_draw():
            return []
        seats = (view.setup.seats[seat] for seat in view.without_turn)
        return [seat.name for seat in seats if not seat.bot]

    def _too_soon(self, command: Command) -> bool:
        if self._quiet_since == -math.inf or command in (Command.F2, Command.END):
            return False
        last, self._quiet_since = self._quiet_since, self._clock()
        return self._quiet_since - last < RESULT_GUARD_SECONDS

    def _show(self, count: int) -> None:
        shown = [self._coming.popleft() for _frame in range(count)]
        events = tuple(event for frame in shown for event in frame.events)
        self.frame = shown[-1]._replace(events=events)
        self.frame_number += 1
        self.shown_at = self._clock()
        self.news += events
        result = any(isinstance(event, RoundOver) for event in events)
        self._quiet_since = self.shown_at if result else -math.inf
        self.at_settlement = Settled(limit_reached=False) in events

    def _show_table(self) -> None:
        self.doubt, self.news = None, []
        self._coming = deque([pacing.Frame(self.table.view, self.table.last.events)])
        self._show(1)
