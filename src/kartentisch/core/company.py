"""Who plays in an evening, and their chips: the same for every game."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

# A seat's place in `Company.seats`. Seats are never taken out or reordered, so it is stable.
SeatId: TypeAlias = int


class Seat(NamedTuple):
    id: SeatId
    name: str
    bot: str | None = None  # a computer player's style, one of its game's


def seated(players: Iterable[tuple[str, str | None]]) -> tuple[Seat, ...]:
    """Seats for these names and styles, in this order."""
    return tuple(Seat(number, *player) for number, player in enumerate(players))


class Company(NamedTuple):
    seats: tuple[Seat, ...]
    balances: tuple[int, ...]

    @property
    def bank(self) -> int:
        return -sum(self.balances)

    def after(self, seat: SeatId) -> SeatId:
        return (seat + 1) % len(self.seats)

    def paid(self, seat: SeatId, chips: int) -> "Company":
        """Chips move only here, from the bank or to it, so all balances add up to 0."""
        balances = list(self.balances)
        balances[seat] += chips
        return Company(self.seats, tuple(balances))
