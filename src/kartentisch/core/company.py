"""Who plays in an evening, and their chips: the same for every game."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from kartentisch.core.names import comparable
from kartentisch.core.refusal import Reason, Refusal

# A seat's place in `Company.seats`. It is stable once its player has come.
SeatId: TypeAlias = int
MOST_SEATS = 16  # in one evening, with those who have left


class Seat(NamedTuple):
    id: SeatId
    name: str
    bot: str | None = None  # a computer player's style, one of its game's
    away: bool = False
    changing: bool = False  # comes or goes when the round ends
    is_new: bool = False  # has yet to come for the first time; such seats are the last

    @property
    def stays(self) -> bool:
        """Whether it is at the table in the next round."""
        return self.away == self.changing

    @property
    def takes_part(self) -> bool:
        """Whether it is at the table, or about to be."""
        return self.changing or not self.away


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

    @property
    def lone_person(self) -> SeatId | None:
        """If all others at the table are computer players."""
        people = [seat.id for seat in self.present if not seat.bot]
        return people[0] if len(people) == 1 else None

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

    def without(self, newcomer: Seat) -> "Company":
        """No trace is left, so those who wait behind it move up."""
        others = (seat for seat in self.seats if seat.id != newcomer.id)
        seats = tuple(seat._replace(id=number) for number, seat in enumerate(others))
        return Company(seats, self.balances[:-1], self.holder)

    def with_present(self, present: Collection[SeatId]) -> "Company":
        """With just these at the table, and no wish left."""
        kept = (seat for seat in self.seats if seat.id in present or not seat.is_new)
        seats = tuple(Seat(n, s.name, s.bot, s.id not in present) for n, s in enumerate(kept))
        return Company(seats, self.balances[: len(seats)], self.holder)

    def bound_for(self, later: "Company") -> "Company":
        """With the names of a later moment, and wishes that lead to its company."""
        known = [seat for seat in self.seats if not seat.is_new]
        away = [*(seat.away for seat in known), *[True] * MOST_SEATS]
        seats = (
            Seat(s.id, s.name, s.bot, away[s.id], away[s.id] == s.stays, s.id >= len(known))
            for s in later.seats
        )
        balances = (*self.balances, *[0] * MOST_SEATS)[: len(later.seats)]
        return Company(tuple(seats), balances, self.holder)

    def regrouped(self) -> "Company":
        """If all who wish to had come or gone."""
        return self.with_present([seat.id for seat in self.staying])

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
