"""One open table: its set-up or its evening, and the phones that have seats."""

import time
from collections import deque
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from kartentisch.core.company import Seat, SeatId
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import BANKER, Actor
from kartentisch.core.refusal import Refusal
from kartentisch.table.director import Director, Manner
from kartentisch.table.draft import Draft, Person
from kartentisch.table.options import Coach, Options
from kartentisch.table.review import Review, review
from kartentisch.table.table import Table
from kartentisch.text.keys import Order

_REQUESTS_REMEMBERED = 64


class News(StrEnum):
    """What the banker has done to a phone."""

    REFUSED = auto()
    GIVEN_AWAY = auto()
    FREED = auto()


class Room:
    def __init__(self, options: Options, start: Draft | Table, manner: Manner) -> None:
        self.options = options
        self.invitation = self.code = ""  # how guests find it; given by a server
        self.seats: dict[str, SeatId] = {}  # by guest, once play has begun
        self.asking: dict[str, str] = {}  # watchers, and under which name each would like to play
        self.news: dict[str, News] = {}  # by guest, until it asks or sits down again
        self.served: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)  # other than moves
        self.opened = time.time()
        self.pack = options.pack
        self.sitting = 0  # counts the evenings played at this table
        self._seats_before: dict[str, SeatId] = {}
        self._manner = manner
        self._review: Review | None = None
        self.earlier: tuple[Seat, ...] = ()  # the last evening's company, to offer it
        self.phase = start if isinstance(start, Draft) else self._directed(start)

    @property
    def director(self) -> Director:
        """Once play has begun."""
        assert isinstance(self.phase, Director)
        return self.phase

    @property
    def table(self) -> Table | None:
        return self.phase.table if isinstance(self.phase, Director) else None

    @property
    def rules(self) -> HouseRules:
        return self.phase.rules if isinstance(self.phase, Draft) else self.phase.table.setup.rules

    @property
    def turn(self) -> str:
        """Changes whenever a tap made before would now mean something else."""
        if isinstance(self.phase, Draft):
            return self.phase.question.name if self.phase.question else ""
        return f"{self.sitting}.{self.phase.table.turns}"

    @property
    def is_blank(self) -> bool:
        """Whether it is a set-up in which nobody has sat down or typed a name."""
        if not isinstance(self.phase, Draft) or any(person.guest for person in self.phase.people):
            return False
        is_as_opened = not (self.sitting or any(id_.startswith(BANKER) for id_ in self.served))
        return is_as_opened or not self.phase.people

    @property
    def is_waiting(self) -> bool:
        """For the disk. Until that ends and `conclude` is called, the room takes no wish."""
        return self.table is not None and self.table.is_waiting

    def conclude(self) -> None:
        """Show what the last wish has done. May raise `Refusal`."""
        if isinstance(self.phase, Director):
            try:
                self.phase.conclude()
            except Refusal:
                self.seats = self._seats_before
                raise

    def note_seats(self) -> None:
        """Before a wish, so that a seat given with a move that fails can be taken back."""
        self._seats_before = dict(self.seats)

    def seat_of(self, guest: str | None) -> Seat | None:
        """As the frame shows it, which may not have a newcomer yet."""
        seats = self.phase.view.company.seats if isinstance(self.phase, Director) else ()
        held = self.seats.get(guest or "")
        return seats[held] if held is not None and held < len(seats) else None

    def actor(self, who: str | None) -> Actor:
        """`who` is BANKER, a guest, or None for a screen that only shows the table."""
        seat = self.seat_of(who)
        return BANKER if who == BANKER else seat.id if seat and not seat.away else None

    def keys(self, who: str | None) -> dict[str, Order]:
        if isinstance(self.phase, Draft):
            return self.phase.keys() if who == BANKER else {}
        if self.phase.at_settlement:
            return {"a": Order("same-cards"), "w": Order("new-cards")} if who == BANKER else {}
        return self.phase.keys(self.actor(who))

    def begin(self, start: Draft | Table) -> None:
        """Phones keep their seats by name."""
        guests = self._guests()
        self.options.set_aside(self.table)
        self.phase = start if isinstance(start, Draft) else self._directed(start)
        seats = () if isinstance(start, Draft) else start.view.company.seats
        self.seats = {guests[seat.name]: seat.id for seat in seats if seat.name in guests}
        self.sitting += 1
        self._review = None

    def set_up_anew(self) -> None:
        """For the company that is at the table, with the same game and rules to begin with."""
        view, guests = self.director.table.view, self._guests()
        draft = Draft.like(self.phase.game, view.setup, view.company.staying)
        draft.people = [Person(p.name, guests.get(p.name)) for p in draft.people]
        self.options.rules[draft.game.name] = draft.rules
        self.begin(draft)

    def _guests(self) -> dict[str, str]:
        """By the name of their seat."""
        if isinstance(self.phase, Draft):
            return {person.name: person.guest for person in self.phase.people if person.guest}
        return {self.phase.table.view.name_of(seat): guest for guest, seat in self.seats.items()}

    def begin_if_set_up(self) -> None:
        draft = self.phase
        if isinstance(draft, Draft) and draft.question is None:
            self.begin(self.options.open_table(draft))

    def has_served(self, request: str) -> bool:
        return request in self.served or (self.table is not None and self.table.has_served(request))

    def release(self, seat: SeatId, news: News) -> None:
        self.news |= {guest: news for guest, held in self.seats.items() if held == seat}
        self.seats = {guest: held for guest, held in self.seats.items() if held != seat}

    def people(self) -> list[str]:
        """The names of those who are at the table or about to be, in seat order."""
        if isinstance(self.phase, Draft):
            return [person.name for person in self.phase.people]
        seats = self.phase.view.company.seats
        return [seat.name for seat in seats if not seat.bot and (seat.changing or not seat.away)]

    def has_seat(self, guest: str | None) -> bool:
        if isinstance(self.phase, Draft):
            return bool(self.phase.name_of(guest))
        return (seat := self.seat_of(guest)) is not None and (seat.changing or not seat.away)

    def review(self) -> Review:
        """Of the settled evening; worked out once for all screens."""
        self._review = self._review or review(self.director.table)
        return self._review

    def coaching(self, coach: Coach, seat: SeatId | None = None) -> Callable[[], list[str]]:
        """The coach's lines for this frame, as work that may take a moment and touches no table."""
        game, frame = self.director.game, self.director.frame
        if self.director.at_settlement and game.hindsight:
            return partial(game.hindsight.luck_and_skill, frame.view, self.review().events, seat)
        if coach is Coach.AFTER and game.hindsight:
            return partial(game.lessons, frame, seat)
        return partial(game.advice, frame.view, seat)

    def _directed(self, table: Table) -> Director:
        self.options.take_up(table)
        return Director(table, self._manner)
