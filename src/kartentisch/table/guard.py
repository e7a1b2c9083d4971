"""Guards against slips: asks before a doubtful move, and keeps a fresh result on the table."""

import math
from dataclasses import dataclass
from typing import Any

from kartentisch.core.moves import BANKER, SETTLE, Move
from kartentisch.protocols import Doubt, Game
from kartentisch.table.pacer import Pacer
from kartentisch.vocabulary import keys
from kartentisch.vocabulary.language import _

# Keeps a held key, or an Enter from habit, from sweeping a result off the table.
RESULT_GUARD_SECONDS = 0.5
ECHO_SECONDS = 0.8  # about what it takes to see that a phone was quicker


@dataclass
class Guard:
    _game: Game[Any]
    _pacer: Pacer
    _holds_keys_back: bool
    doubted: Move | None = None  # what is being asked about
    _pressed_at: float = -math.inf
    _by_phone: tuple[str, float] = "", -math.inf  # the last move's action and time, if it was

    @property
    def asks_to_end(self) -> bool:
        return self.doubted == Move(SETTLE)

    @property
    def doubt(self) -> Doubt | None:
        if self.asks_to_end:
            settle, play_on = keys.yes(_("Settle up")), keys.no(_("Play on"))
            return Doubt(_("End the evening and settle up?"), [settle, play_on])
        return self.doubted and self._game.doubt(self.doubted, self._pacer.frame.view)

    def holds_back(self) -> bool:
        """Until a result has been shown, and the keys have been quiet, for a moment."""
        if not self._holds_keys_back or (result_at := self._pacer.result_at) is None:
            return False
        last, self._pressed_at = max(result_at, self._pressed_at), self._pacer.clock()
        return self._pressed_at - last < RESULT_GUARD_SECONDS

    def note(self, move: Move) -> None:
        is_by_phone = move.actor != BANKER and move.amount is None
        self._by_phone = move.action if is_by_phone else "", self._pacer.clock()

    def is_echo(self, move: Move) -> bool:
        """Whether the banker asks for what a phone has only just done."""
        action, at = self._by_phone
        is_same = self._holds_keys_back and move.actor == BANKER and move.action == action
        return is_same and self._pacer.clock() - at < ECHO_SECONDS
