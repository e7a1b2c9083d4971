"""Runs a table for its screens: what an order means now, what to ask first, what to show when."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from kartentisch.core.moves import SETTLE, Actor, Move, RoundOver, Settled
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.protocols import Amount, Doubt, Frame
from kartentisch.table.table import Table
from kartentisch.text import keys, language
from kartentisch.text.keys import Command, Control, Order
from kartentisch.text.language import _

# Keeps a held key, or an Enter from habit, from sweeping a result off the table.
RESULT_GUARD_SECONDS = 0.5


class Manner(NamedTuple):
    animated: bool = True
    # Asks before a doubtful move and guards a fresh result. Typed lines need neither.
    careful: bool = True
    clock: Callable[[], float] = time.monotonic


class _Offer(NamedTuple):
    """What the banker may do with a frame; others may do a part of it."""

    actions: frozenset[str]
    keys: dict[str, dict[str, Order]]  # by the action that they concern
    controls: list[tuple[Control, Move | None]]


class Director:
    def __init__(self, table: Table, manner: Manner) -> None:
        self.table, self.game = table, table.game
        self._manner = manner
        self._coming: deque[Frame[View]] = deque()
        self._quiet_since = -math.inf
        self._doubted: Move | None = None
        self._moves_known = table.move_count
        self._offered: tuple[object, _Offer] | None = None
        self.at_settlement = table.view.settled
        self.frame = Frame(table.view, news=table.last.events)
        self.frame_number = 0
        self.shown_at = -math.inf

    @property
    def view(self) -> View:
        return self.frame.view

    @property
    def doubt(self) -> Doubt | None:
        if self._doubted and self._doubted.action == SETTLE:
            choices = [keys.yes(_("settle up")), keys.no(_("play on"))]
            return Doubt(_("End the evening and settle up?"), choices)
        return self.game.doubt(self._doubted, self.view) if self._doubted else None

    def prompt(self) -> str:
        if doubt := self.doubt:
            return doubt.question
        if self.view.settled:
            return _("The evening is over.")
        return self.game.wording.situation(self.frame)

    def allowed(self, actor: Actor) -> frozenset[str]:
        """The actions that a screen may offer with this frame."""
        view, actions = self.view, self._offer().actions
        return frozenset(a for a in actions if not view.setup.bars(actor, a, view.turn))

    def keys(self, actor: Actor) -> dict[str, Order]:
        """Also those that are only out of place now, so that they are told why."""
        view, offer = self.view, self._offer()
        return {
            key: order
            for action, orders in offer.keys.items()
            if view.setup.bars(actor, action, view.turn) is not Reason.NOT_ALLOWED
            for key, order in orders.items()
        }

    def controls(self, actor: Actor) -> list[tuple[Control, Order]]:
        """The buttons that work now."""
        known, allowed = self.keys(actor), self.allowed(actor)
        return [
            (control, known[control.key])
            for control, move in self._offer().controls
            if control.key in known and (move is None or move.action in allowed)
        ]

    def amount(self, actor: Actor) -> Amount | None:
        field = None if self._doubted else self.game.amount(self.view)
        return field if field and field.do in self.allowed(actor) else None

    def command(self, order: Order, actor: Actor, request: str | None = None) -> None:
        """Cuts short whatever is still being shown; `conclude` follows. May raise `Refusal`."""
        # By the frame, not the table: that may be ahead, past computer players still at it.
        action, view = self._concern(order), self.view
        if reason := view.setup.bars(actor, action, view.turn) if action else Reason.NOT_ALLOWED:
            raise Refusal(reason)
        self.skip()
        if move := self._decide(order, actor):
            try:
                self.table.propose(move, request)
            finally:
                self.keep_up()

    def conclude(self) -> None:
        """Show the move, once the table has stopped waiting for the disk. May raise `Refusal`."""
        try:
            steps = self.table.conclude()
        except Refusal:
            self.keep_up()
            raise
        if steps:
            self._moves_known = self.table.move_count
            self._coming.extend(self.game.pacing.frames(self.view, steps))
            self.frame = Frame(self.view)
            self._show(1 if self._manner.animated else len(self._coming))

    def seconds_to_next_frame(self) -> float | None:
        if not self._coming:
            return None
        return max(0.0, self.shown_at + self.frame.seconds - self._manner.clock())

    def tick(self) -> None:
        while self.seconds_to_next_frame() == 0:
            self._show(1)

    def skip(self) -> None:
        if self._coming:
            self._show(len(self._coming))

    def keep_up(self) -> bool:
        """Follow other windows. True if the screen should change."""
        self.table.catch_up()
        if self._moves_known == self.table.move_count:
            return False
        self._moves_known = self.table.move_count
        self._doubted, self.frame = None, Frame(self.view)
        self._coming = deque([self.table.last])
        self._show(1)
        return True

    def _meaning(self, order: Order) -> Move | None:
        if order.do in (Command.SETTLE, Command.END):
            return Move(SETTLE)
        if self._doubted and order.do in (Command.YES, Command.NO):
            return self._doubted if order.do == Command.YES else None
        return self.game.controls.move_for(order, self.view)

    def _concern(self, order: Order) -> str | None:
        """The action whose rights the order needs; None if it means nothing in this game."""
        move = self._meaning(order)
        if move is None and order.do not in list(Command):
            return None
        # To decline a move or to hurry the table along is for those who could make it, or settle.
        return (move or self._doubted or Move(SETTLE)).action

    def _offer(self) -> _Offer:
        """Worked out once for all the screens that show this frame."""
        moment = self.frame_number, self._doubted, self.table.move_count, language.current()
        if self._offered is None or self._offered[0] != moment:
            self._offered = moment, self._work_out_offer()
        return self._offered[1]

    def _work_out_offer(self) -> _Offer:
        view, known = self.view, {**keys.in_play(), **self.game.controls.keys()}
        if view.settled:
            known["enter"] = Order(Command.ONWARD)
        if doubt := self.doubt:
            wanted = doubt.controls
        elif view.settled:
            wanted = [Control("enter", "Enter", _("to the settlement"), primary=True)]
        else:
            wanted = [*self.game.controls.buttons(self.frame), Control("e", "F2/E", _("end"))]
        by_action: dict[str, dict[str, Order]] = {}
        for key, order in known.items():
            if action := self._concern(order):
                by_action.setdefault(action, {})[key] = order
        # What computer players will make possible may be offered already.
        ahead = frozenset() if self.frame.drumroll or not view.allowed else self.table.allowed
        controls = [(c, self._meaning(known[c.key])) for c in wanted if c.key in known]
        return _Offer(view.allowed | ahead, by_action, controls)

    def _decide(self, order: Order, actor: Actor) -> Move | None:
        """The move to make now, if the order is not one to ask about or to let pass."""
        move, doubted = self._meaning(order), self._doubted
        if self.view.settled:
            onward = order.do == Command.ONWARD and not self._too_soon()
            self.at_settlement |= onward or move == Move(SETTLE)
            return None
        if doubted == Move(SETTLE) and move and move != doubted:
            raise Refusal(Reason.YES_OR_NO)  # the question hides the board, and moves are final
        self._doubted = None
        if move is None:
            return None
        if order.do == Command.END:
            if refusal := self.table.refusal(move.by(actor)):
                raise refusal
            self._doubted = move
        elif self._manner.careful and move != doubted and move.action in self.table.allowed:
            if self.game.doubt(move, self.view):
                self._doubted = move
            elif move.action != SETTLE and self._too_soon():
                return None
        return None if self._doubted else move.by(actor)

    def _too_soon(self) -> bool:
        if self._quiet_since == -math.inf:
            return False
        last, self._quiet_since = self._quiet_since, self._manner.clock()
        return self._quiet_since - last < RESULT_GUARD_SECONDS

    def _show(self, count: int) -> None:
        shown = [self._coming.popleft() for _frame in range(count)]
        events = tuple(event for frame in shown for event in frame.events)
        self.frame = replace(shown[-1], events=events, news=self.frame.news + events)
        self.frame_number += 1
        self.shown_at = self._manner.clock()
        result = any(isinstance(event, RoundOver) for event in events)
        self._quiet_since = self.shown_at if result else -math.inf
        self.at_settlement = Settled(forced=False) in events
