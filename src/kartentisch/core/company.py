"""Who plays in an evening, and their chips: the same for every game."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from kartentisch.core.names import comparable
from kartentisch.core.refusal import Reason, Refusal

# A seat's place in `Company.seats`. Seats are never taken out or reordered, so it is stable.
SeatId: TypeAlias = int
MOST_SEATS = 16  # in one evening, with those who have left


class Seat(NamedTuple):
    id: SeatId
    name: str
    bot: str | None = None  # a computer player's style, one of its game's
    away: bool = False
    changing: bool = False  # comes or goes when the round ends

    @property
    def stays(self) -> bool:
        """Whether it is at the table in the next round."""
        return self.away == self.changing


def seated(players: Iterable[tuple[str, str | None]]) -> tuple[Seat, ...]:
    """Seats for these names and styles, in this order."""
    return tuple(Seat(number, *player) for number, player in enumerate(players))


def people_first(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """Fresh seats for a new evening."""
    return seated((seat.name, seat.bot) for seat in sorted(seats, key=lambda s: s.bot is not None))


class Payment(NamedTuple):
    """None is the house's bank."""

    payer: SeatId | None
    payee: SeatId | None
    amount: int


class Company(NamedTuple):
    seats: tuple[Seat, ...]
    balances: tuple[int, ...]
    holder: SeatId | None = None  # of the bank; None while the house holds it

    @property
    def bank(self) -> int:
        return -sum(self.balances)

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.away)

    @property
    def staying(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.stays)

    def standings(self) -> Iterable[tuple[Seat, int]]:
        return zip(self.seats, self.balances, strict=True)

    def find(self, name: str) -> Seat | None:
        """The exact name first, since older evenings may seat two spellings of one."""
        alike = [seat for seat in self.seats if comparable(seat.name) == comparable(name)]
        return next((seat for seat in alike if seat.name == name.strip()), next(iter(alike), None))

    def named(self, name: str) -> Seat:
        if not name.strip():
            raise Refusal(Reason.NAME_EMPTY)
        if (seat := self.find(name)) is None:
            raise Refusal(Reason.NAME_UNKNOWN, names=", ".join(s.name for s in self.seats))
        return seat

    def with_seat(self, seat: Seat) -> "Company":
        seats = (*self.seats[: seat.id], seat, *self.seats[seat.id + 1 :])
        return Company(seats, (*self.balances, 0)[: len(seats)], self.holder)

    def regrouped(self) -> "Company":
        """Once those who wish to have come or gone."""
        seats = (seat._replace(away=not seat.stays, changing=False) for seat in self.seats)
        return self._replace(seats=tuple(seats))

    def paid(self, seat: SeatId, chips: int) -> "Company":
        """Chips move only here, from the bank or to it, so all balances add up to 0."""
        balances = list(self.balances)
        balances[seat] += chips
        if self.holder is not None:
            balances[self.holder] -= chips
        return Company(self.seats, tuple(balances), self.holder)

    def payments(self) -> list[Payment]:
        """Each clears a balance and the last clears two, so there are fewer than players."""
        due = {seat: balance for seat, balance in enumerate(self.balances) if balance}
        if self.holder is None:
            return [
                Payment(None, seat, chips) if chips > 0 else Payment(seat, None, -chips)
                for seat, chips in due.items()
            ]
        payments = []
        while due:
            equal = ((a, b) for a in due for b in due if due[a] < 0 and due[a] == -due[b])
            largest = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
            payer, payee = next(equal, largest)
            payments.append(Payment(payer, payee, amount := min(-due[payer], due[payee])))
            due |= {payer: due[payer] + amount, payee: due[payee] - amount}
            due = {seat: chips for seat, chips in due.items() if chips}
        return sorted(payments)
