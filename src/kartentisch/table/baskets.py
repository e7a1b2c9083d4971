"""What phones have got ready for their turns. Nothing in a basket is final, or shown to others."""

from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.store.records import LiveEvening

_MOVES_SEARCHED = 256
_BOUGHT = "bought"


class Basket(NamedTuple):
    """Part of the stored format."""

    seat: SeatId
    round: int
    amounts: tuple[int, ...] = ()
    # Once it is ready. It is stored with its moves, so that no restart can buy it again.
    ticket: str = ""


class Baskets:
    def __init__(self, evening: LiveEvening) -> None:
        self._evening, self._ahead = evening, evening.played.game.ahead
        self.by_guest: dict[str, Basket] = {}

    def of(self, guest: str, seat: SeatId, view: View) -> Basket | None:
        """The one that this phone has begun for its next turn."""
        own = self._for_this_round(guest, seat, view)
        return None if own is None or self._is_bought(own) else own

    def unused(self, guest: str, seat: SeatId, view: View) -> Basket | None:
        """An empty one, unless this phone has had one for that turn."""
        return None if self._for_this_round(guest, seat, view) else self._blank(seat, view)

    def change(self, guest: str, seat: SeatId, shown: View, wanted: str, *, is_ready: bool) -> None:
        """`wanted` is the round, and what was tapped or typed. May raise `Refusal`.

        It goes by what is shown, or a refusal could give a result away.
        """
        round_, _space, text = wanted.partition(" ")
        basket = self._for_this_round(guest, seat, shown) or self._blank(seat, shown)
        if not (self._ahead and basket and round_ == str(basket.round)) or self._is_bought(basket):
            raise Refusal(Reason.MOVED_ON)
        amounts = self._ahead.changed(shown, seat, basket.amounts, text)
        ticket = f"basket/{seat}/{len(self._evening.played.log)}" if is_ready else ""
        self.by_guest[guest] = basket._replace(amounts=amounts, ticket=ticket)

    def use_up(self, guest: str) -> None:
        self.by_guest[guest] = self.by_guest[guest]._replace(amounts=(), ticket=_BOUGHT)

    def moves(self, guest: str, seat: SeatId) -> list[Move]:
        """If that phone's basket is ready, and it is its turn."""
        view = self._evening.played.view
        if self._ahead and seat == view.turn and (own := self.of(guest, seat, view)) and own.ticket:
            return [move.by(seat) for move in self._ahead.moves(view, own.amounts)]
        return []

    def _for_this_round(self, guest: str, seat: SeatId, view: View) -> Basket | None:
        own, blank = self.by_guest.get(guest), self._blank(seat, view)
        return own if own and blank and own[:2] == blank[:2] else None

    def _is_bought(self, basket: Basket) -> bool:
        recent = (each.request for each in self._evening.played.log[-_MOVES_SEARCHED:])
        return basket.ticket == _BOUGHT or (bool(basket.ticket) and basket.ticket in recent)

    def _blank(self, seat: SeatId, view: View) -> Basket | None:
        """If that seat may fill one."""
        round_ = self._ahead.round_for(view, seat) if self._ahead and not view.settled else None
        return None if round_ is None else Basket(seat, round_)
