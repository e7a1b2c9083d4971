"""What each wish means with the frame on the table, and the keys and buttons for each actor."""

from typing import NamedTuple

from kartentisch.core.moves import SETTLE, Actor, Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.protocols import Amount
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.guard import Guard
from kartentisch.table.pacer import Pacer
from kartentisch.vocabulary import keys, language
from kartentisch.vocabulary.keys import Control, Do, Wish
from kartentisch.vocabulary.language import _


class _Offer(NamedTuple):
    """What the banker may do with a frame; others may do a part of it."""

    actions: frozenset[str]
    keys: list[tuple[str, Wish, str]]  # each with the action that it concerns
    bar: list[tuple[Control, Wish, Move | None]]
    answers: list[tuple[Control, Wish, Move | None]]


class Buttons:
    def __init__(self, evening: LiveEvening, pacer: Pacer, guard: Guard) -> None:
        self._evening, self._game, self._pacer, self._guard = (
            evening,
            evening.played.game,
            pacer,
            guard,
        )
        self._offered: tuple[object, _Offer] | None = None

    @property
    def _played(self) -> Playthrough:
        return self._evening.played

    @property
    def _view(self) -> View:
        return self._pacer.frame.view

    @property
    def awaits_start(self) -> bool:
        """Whether a computer player is waiting to begin the round."""
        return bool(self._view.bot_on_turn and not self._pacer.is_busy and self._played.bot_moves)

    def allowed(self, actor: Actor) -> frozenset[str]:
        """The actions that a screen may offer with this frame."""
        return frozenset() if self._guard.asks_to_end else self._open_to(actor)

    def keys(self, actor: Actor) -> dict[str, Wish]:
        """Also those that are only out of place now, so that they are told why."""
        listed = self._offer().keys
        concerned = {action for _key, _wish, action in listed}
        own = {action for action in concerned if self._has(actor, action)}
        return {key: wish for key, wish, action in listed if action in own}

    def controls(self, actor: Actor) -> list[tuple[Control, Wish]]:
        """Those of the phase. Within it they are dimmed, so that none moves."""
        allowed = self.allowed(actor)
        return [
            (control._replace(usable=move.action in allowed), wish)
            for control, wish, move in self._offer().bar
            if move and not self._view.bars(actor, move.action)
        ]

    def answers(self, actor: Actor) -> list[tuple[Control, Wish]]:
        """The buttons for a doubt, or for going on."""
        if (doubted := self._guard.doubted) and not self._has(actor, doubted.action):
            return []
        return [
            (control, wish)
            for control, wish, move in self._offer().answers
            if control.key in self.keys(actor) and (not move or move.action in self._open_to(actor))
        ]

    def amount(self, actor: Actor) -> Amount | None:
        """In a phase that asks this actor for one."""
        field = self._game.amount(self._view)
        if not (field and field.is_awaited and field.do in self._open_to(actor)):
            return None
        return field._replace(is_awaited=not self._guard.doubted)

    def why_not(self, wish: Wish, actor: Actor) -> Refusal:
        """For a dimmed button. It never makes a move, even if by now it could."""
        if refusal := self.barred(wish, actor):
            return refusal
        if self._guard.asks_to_end:
            may_answer = not self.barred(Wish(Do.YES), actor)
            return Refusal(Reason.YES_OR_NO if may_answer else Reason.BANKER_IS_ASKED)
        if self._pacer.is_busy:
            shows_bot = self._view.bot_on_turn
            return Refusal(Reason.COMPUTER_ON_TURN if shows_bot else Reason.STILL_SHOWING)
        if self.awaits_start:
            return Refusal(Reason.COMPUTER_BEGINS)
        move = self.meaning(wish)
        return (move and self._played.refusal(move.by(actor))) or Refusal(Reason.MOVED_ON)

    def barred(self, wish: Wish, actor: Actor) -> Refusal | None:
        """By the frame, not the evening: that may be ahead, past computer players still at it."""
        if wish.do == Do.ONWARD and self.awaits_start and not self._guard.doubted:
            return None if actor is not None else Refusal(Reason.NOT_ALLOWED)
        action = self._concern(wish)
        reason = self._view.bars(actor, action) if action else Reason.NOT_ALLOWED
        return Refusal(reason) if reason else None

    def meaning(self, wish: Wish) -> Move | None:
        if self._guard.doubted and wish.do in (Do.YES, Do.NO):
            return self._guard.doubted if wish.do == Do.YES else None
        return self._in_play(wish)

    def _in_play(self, wish: Wish) -> Move | None:
        if wish.do in (Do.SETTLE, Do.END):
            return Move(SETTLE)
        if wish.do == Do.ONWARD and self.awaits_start:
            return self._played.bot_moves[0]
        return self._game.controls.move_for(wish, self._view)

    def _concern(self, wish: Wish) -> str | None:
        """The action whose rights the wish needs; None for one that nobody asks for by name."""
        move = self.meaning(wish)
        if move is None and wish.do in self._view.setup.ACTIONS:
            return None
        # To decline a move or to hurry the table along is for those who could make it, or settle.
        return (move or self._guard.doubted or Move(SETTLE)).action

    def _has(self, actor: Actor, action: str) -> bool:
        """On their turn, if not now."""
        return self._view.bars(actor, action) is not Reason.NOT_ALLOWED

    def _open_to(self, actor: Actor) -> frozenset[str]:
        return frozenset(a for a in self._offer().actions if not self._view.bars(actor, a))

    def _offer(self) -> _Offer:
        """Worked out once for all the screens that show this frame."""
        moment = self._pacer.frame_number, self._guard.doubted, self._played, language.current()
        if self._offered is None or self._offered[0] != moment:
            self._offered = moment, self._work_out_offer()
        return self._offered[1]

    def _work_out_offer(self) -> _Offer:
        view = self._view
        known = {**keys.in_play(), **self._game.controls.keys()}
        if view.settled or self.awaits_start:
            known["enter"] = Wish(Do.ONWARD)
        buttons = self._game.controls.buttons(view) if view.allowed else []
        bar = [(c, known[c.key], self._in_play(known[c.key])) for c in buttons]
        asked = doubt.controls if (doubt := self._guard.doubt) else []
        if view.settled:
            asked = [Control("enter", "Enter", _("To the settlement"), primary=True)]
        answers = [(c, known[c.key], self.meaning(known[c.key])) for c in asked]
        if self.awaits_start and not doubt:
            start = Control("enter", "Enter", _("Start the round"), primary=True)
            answers = [(start, known[start.key], None)]
        listed = [(key, w, action) for key, w in known.items() if (action := self._concern(w))]
        # What computer players will make possible may be offered already.
        ahead = self._played.allowed if view.allowed else frozenset()
        actions = view.allowed | ahead
        if (
            view.bot_on_turn or self._pacer.frame.is_suspense
        ):  # a tap would be for whoever comes next
            actions = frozenset(a for a in actions if not view.setup.ACTIONS[a].by_seat)
        return _Offer(actions, listed, bar, answers)
