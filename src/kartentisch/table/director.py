"""Runs a table for its screens: what an order means now, what to ask first, what to show when."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kartentisch.core.changes import CompanyEvent
from kartentisch.core.moves import SETTLE, Actor, Decided, Event, Move, Settled
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.protocols import Amount, Doubt, Frame
from kartentisch.table.table import Table
from kartentisch.text import keys, language
from kartentisch.text.keys import Command, Control, Order
from kartentisch.text.language import _

# Keeps a held key, or an Enter from habit, from sweeping a result off the table.
RESULT_GUARD_SECONDS = 0.5
_EVENTS_KEPT = 128


class Manner(NamedTuple):
    animated: bool = True
    asks: bool = True  # before a doubtful move; a script could not answer
    guards: bool = True  # a fresh result; a typed line is never a held key
    notes: bool = True  # a wish to come or go in mid-round, instead of refusing it
    clock: Callable[[], float] = time.monotonic


class _Offer(NamedTuple):
    """What the banker may do with a frame; others may do a part of it."""

    actions: frozenset[str]
    keys: dict[str, dict[str, Order]]  # by the action that they concern
    bar: list[tuple[Control, Order, Move | None]]
    answers: list[tuple[Control, Order, Move | None]]


class Director:
    def __init__(self, table: Table, manner: Manner) -> None:
        self.table, self.game = table, table.game
        self._manner, self.notes_changes = manner, manner.notes
        self._coming: deque[Frame[View]] = deque()
        self._quiet_since = -math.inf
        self._doubted: Move | None = None
        self._moves_known = table.move_count
        self._offered: tuple[object, _Offer] | None = None
        self.at_settlement = table.view.settled
        self.frame = Frame(table.view, news=table.last.events)
        self.frame_number = 0
        self.shown_at = -math.inf
        self.events_shown = 0
        self._recent: deque[Event] = deque(maxlen=_EVENTS_KEPT)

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
            return f"{self.game.why_ended(self.view)} {_('The evening is over.')}".lstrip()
        if self.awaits_start and self.view.turn is not None:
            return _("{name} begins this round.", name=self.view.name_of(self.view.turn))
        return self.game.wording.situation(self.frame)

    @property
    def awaits_start(self) -> bool:
        """Whether a computer player is waiting to begin the round."""
        return bool(self.view.bot_on_turn and not self._coming and self.table.opening_moves)

    @property
    def holds_result(self) -> bool:
        """Whether a person's result is on the table, and computer players are still to come."""
        return bool(self._coming) and self._quiet_since > -math.inf

    @property
    def asks_to_end(self) -> bool:
        return self._doubted == Move(SETTLE)

    def events_since(self, count: int) -> list[Event]:
        """For a screen that has told of `count` events; also those that a key has cut short."""
        return list(self._recent)[count - self.events_shown :] if count < self.events_shown else []

    def allowed(self, actor: Actor) -> frozenset[str]:
        """The actions that a screen may offer with this frame."""
        return frozenset() if self.asks_to_end else self._open_to(actor)

    def _open_to(self, actor: Actor) -> frozenset[str]:
        return frozenset(a for a in self._offer().actions if not self.view.bars(actor, a))

    def keys(self, actor: Actor) -> dict[str, Order]:
        """Also those that are only out of place now, so that they are told why."""
        view, offer = self.view, self._offer()
        return {
            key: order
            for action, orders in offer.keys.items()
            if view.bars(actor, action) is not Reason.NOT_ALLOWED
            for key, order in orders.items()
        }

    def controls(self, actor: Actor) -> list[tuple[Control, Order]]:
        """The same buttons all evening, so that none ever moves."""
        view, allowed = self.view, self.allowed(actor)
        return [
            (control._replace(usable=move.action in allowed), order)
            for control, order, move in self._offer().bar
            if move and view.bars(actor, move.action) is not Reason.NOT_ALLOWED
        ]

    def answers(self, actor: Actor) -> list[tuple[Control, Order]]:
        """The buttons for a doubt, or for going on."""
        if not (offered := self._offer().answers):
            return []
        known, allowed = self.keys(actor), self._open_to(actor)
        return [
            (control, order)
            for control, order, move in offered
            if control.key in known and (move is None or move.action in allowed)
        ]

    def amount(self, actor: Actor) -> Amount | None:
        field = self.game.amount(self.view)
        is_awaited = not self._doubted and field is not None and field.do in self.allowed(actor)
        return field._replace(is_awaited=is_awaited) if field else None

    def why_not(self, order: Order, actor: Actor) -> Refusal:
        """For a dimmed button. It never makes a move, even if by now it could."""
        if refusal := self._barred(order, actor):
            return refusal
        if self.asks_to_end:
            return self._unanswered(actor)
        if self._coming:
            shows_bot = self.view.bot_on_turn
            return Refusal(Reason.COMPUTER_S_TURN if shows_bot else Reason.STILL_SHOWING)
        if self.awaits_start:
            return Refusal(Reason.COMPUTER_BEGINS)
        move = self._meaning(order)
        return (move and self.table.refusal(move.by(actor))) or Refusal(Reason.MOVED_ON)

    def command(self, order: Order, actor: Actor, request: str | None = None) -> None:
        """Cuts short whatever is still being shown; `conclude` follows. May raise `Refusal`."""
        if refusal := self._barred(order, actor):
            raise refusal
        if self.holds_result and order.do != Command.CANCEL and self._is_guarded(order):
            return
        self.skip()
        if move := self._decide(order, actor):
            self.propose(move, request)

    def propose(self, move: Move, request: str | None = None) -> None:
        """Directly only for a change of the company, which cuts nothing short."""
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
        if steps and isinstance(steps[0].events[0], CompanyEvent):
            self._show_change(steps[0])
        elif steps:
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
        missed, self._moves_known = self.table.missed, self.table.move_count
        self._note([*(event for frame in self._coming for event in frame.events), *missed])
        self._doubted, self.frame = None, Frame(self.view)
        self._coming = deque([self.table.last])
        self._show(1)
        return True

    def _barred(self, order: Order, actor: Actor) -> Refusal | None:
        """By the frame, not the table: that may be ahead, past computer players still at it."""
        action, view = self._concern(order), self.view
        if order.do == Command.ONWARD and self.awaits_start and not self._doubted:
            return None if actor is not None else Refusal(Reason.NOT_ALLOWED)
        reason = view.bars(actor, action) if action else Reason.NOT_ALLOWED
        return Refusal(reason) if reason else None

    def _unanswered(self, actor: Actor) -> Refusal:
        may_answer = not self._barred(Order(Command.YES), actor)
        return Refusal(Reason.YES_OR_NO if may_answer else Reason.BANKER_IS_ASKED)

    def _meaning(self, order: Order) -> Move | None:
        if self._doubted and order.do in (Command.YES, Command.NO):
            return self._doubted if order.do == Command.YES else None
        return self._in_play(order)

    def _in_play(self, order: Order) -> Move | None:
        if order.do in (Command.SETTLE, Command.END):
            return Move(SETTLE)
        if order.do == Command.ONWARD and self.awaits_start:
            return self.table.opening_moves[0]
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
        if view.settled or self.awaits_start:
            known["enter"] = Order(Command.ONWARD)
        buttons = [*self.game.controls.buttons(self.frame), Control("e", "F2/E", _("end"))]
        bar = [(c, known[c.key], self._in_play(known[c.key])) for c in buttons]
        asked = doubt.controls if (doubt := self.doubt) else []
        if view.settled:
            asked = [Control("enter", "Enter", _("to the settlement"), primary=True)]
        answers = [(c, known[c.key], self._meaning(known[c.key])) for c in asked]
        if self.awaits_start and not doubt:
            start = Control("enter", "Enter", _("start the round"), primary=True)
            answers = [(start, known[start.key], None)]
        by_action: dict[str, dict[str, Order]] = {}
        for key, order in known.items():
            if action := self._concern(order):
                by_action.setdefault(action, {})[key] = order
        # What computer players will make possible may be offered already.
        ahead = frozenset() if self.frame.drumroll or not view.allowed else self.table.allowed
        actions = view.allowed | ahead
        if view.bot_on_turn:  # a tap would be for whoever comes next
            actions = frozenset(a for a in actions if not view.setup.ACTIONS[a].by_seat)
        return _Offer(actions, by_action, bar, answers)

    def _decide(self, order: Order, actor: Actor) -> Move | None:
        """The move to make now, if the order is not one to ask about or to let pass."""
        move, doubted = self._meaning(order), self._doubted
        if self.view.settled:
            onward = order.do == Command.ONWARD and not self._too_soon()
            self.at_settlement |= onward or move == Move(SETTLE)
            return None
        if doubted == Move(SETTLE) and move and move != doubted:
            raise self._unanswered(actor)  # the question hides the board, and moves are final
        self._doubted = None
        if move is None:
            return None
        if self.view.bot_on_turn and move.action != SETTLE:
            if self.awaits_start:
                return self._start(order)
            if self.view.setup.ACTIONS[move.action].by_seat:
                raise Refusal(Reason.COMPUTER_S_TURN)
        if order.do == Command.END:
            if refusal := self.table.refusal(move.by(actor)):
                raise refusal
            self._doubted = move
        elif move != doubted and move.action in self.table.allowed:
            if self._manner.asks and self.game.doubt(move, self.view):
                self._doubted = move
            elif move.action != SETTLE and self._is_guarded(order):
                return None
        return None if self._doubted else move.by(actor)

    def _start(self, order: Order) -> Move | None:
        """Any key that goes on will do; but an amount or an answer was meant for a person."""
        if order.value or order.do in (Command.YES, Command.NO):
            raise Refusal(Reason.COMPUTER_BEGINS)
        return None if self._manner.guards and self._too_soon() else self.table.opening_moves[0]

    def _is_guarded(self, order: Order) -> bool:
        if not (self._manner.guards and self._too_soon()):
            return False
        if (move := self._meaning(order)) and move.amount is not None:  # perhaps typed on purpose
            raise Refusal(Reason.TOO_SOON)
        return True

    def _too_soon(self) -> bool:
        if self._quiet_since == -math.inf:
            return False
        last, self._quiet_since = self._quiet_since, self._manner.clock()
        return self._quiet_since - last < RESULT_GUARD_SECONDS

    def _show_change(self, step: Frame[View]) -> None:
        """With the last frame to come, or beside the one on the table."""
        if self._coming:
            last = self._coming.pop()
            self._coming.append(replace(step, events=last.events + step.events))
            return
        quiet_since, self._doubted = self._quiet_since, None
        self._coming.append(step)
        self._show(1)
        self._quiet_since = quiet_since

    def _show(self, count: int) -> None:
        shown = [self._coming.popleft() for _frame in range(count)]
        events = tuple(event for frame in shown for event in frame.events)
        # The results of computer players who play on are no reason to hold back a key.
        is_first = not (self._coming and any(isinstance(e, Decided) for e in self.frame.news))
        self.frame = replace(shown[-1], events=events, news=self.frame.news + events)
        self.frame_number += 1
        self._note(events)
        self.shown_at = self._manner.clock()
        result = is_first and any(isinstance(event, Decided) for event in events)
        self._quiet_since = self.shown_at if result else -math.inf
        self.at_settlement |= Settled(forced=False) in events

    def _note(self, events: Sequence[Event]) -> None:
        self._recent.extend(events)
        self.events_shown += len(events)
