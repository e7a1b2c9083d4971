"""One open table: its set-up or its evening, and the phones that have seats."""

from collections import deque
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from kartentisch.core.company import SeatId
from kartentisch.core.moves import BANKER, Actor
from kartentisch.core.rules import Setup
from kartentisch.table.director import Director, Manner
from kartentisch.table.draft import Draft
from kartentisch.table.options import Options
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
        self.asking: dict[str, str] = {}  # watchers, and whose seat each would like
        self.news: dict[str, News] = {}  # by guest, until it asks or sits down again
        self.served: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)  # other than moves
        self.sitting = 0  # counts the evenings played at this table
        self._manner = manner
        self._review: Review | None = None
        self.earlier: Setup | None = None  # the last evening of this game, to offer its company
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
    def turn(self) -> str:
        """Changes whenever a tap made before would now mean something else."""
        if isinstance(self.phase, Draft):
            return self.phase.question.name if self.phase.question else ""
        return f"{self.sitting}.{self.phase.table.turns}"

    @property
    def is_waiting(self) -> bool:
        """For the disk. Until that ends and `conclude` is called, the room takes no wish."""
        return self.table is not None and self.table.is_waiting

    def conclude(self) -> None:
        """Show what the last wish has done. May raise `Refusal`."""
        if isinstance(self.phase, Director):
            self.phase.conclude()

    def actor(self, who: str | None) -> Actor:
        """`who` is BANKER, a guest, or None for a screen that only shows the table."""
        return BANKER if who == BANKER else self.seats.get(who or "")

    def keys(self, who: str | None) -> dict[str, Order]:
        if isinstance(self.phase, Draft):
            return self.phase.keys() if who == BANKER else {}
        if self.phase.at_settlement:
            return {"a": Order("same-cards")} if who == BANKER else {}
        return self.phase.keys(self.actor(who))

    def begin(self, table: Table) -> None:
        self.options.set_aside(self.table)
        self.phase = self._directed(table)
        self.sitting += 1
        self._review = None

    def begin_if_set_up(self) -> None:
        draft = self.phase
        if isinstance(draft, Draft) and draft.question is None:
            self.begin(self.options.open_table(draft))
            self.seats = {p.guest: seat for seat, p in enumerate(draft.people) if p.guest}

    def has_served(self, request: str) -> bool:
        return request in self.served or (self.table is not None and self.table.has_served(request))

    def release(self, seat: SeatId, news: News) -> None:
        self.news |= {guest: news for guest, held in self.seats.items() if held == seat}
        self.seats = {guest: held for guest, held in self.seats.items() if held != seat}

    def people(self) -> list[str]:
        """Their names, in seat order."""
        if isinstance(self.phase, Draft):
            return [person.name for person in self.phase.people]
        return [seat.name for seat in self.phase.view.company.seats if not seat.bot]

    def has_seat(self, guest: str | None) -> bool:
        return (
            bool(self.phase.name_of(guest))
            if isinstance(self.phase, Draft)
            else guest in self.seats
        )

    def review(self) -> Review:
        """Of the settled evening; worked out once for all screens."""
        self._review = self._review or review(self.director.table)
        return self._review

    def coaching(self, seat: SeatId | None = None) -> Callable[[], list[str]]:
        """The coach's lines for this frame, as work that may take a moment and touches no table."""
        game, view = self.director.game, self.director.view
        if not self.director.at_settlement:
            return partial(game.advice, view, seat)
        return partial(game.hindsight, view, self.review().events) if game.hindsight else list

    def _directed(self, table: Table) -> Director:
        self.options.take_up(table)
        return Director(table, self._manner)
