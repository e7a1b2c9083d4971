"""What wishes change: a set-up or an evening, and the phones that ask for seats."""

import typing
from collections import deque
from collections.abc import Callable
from enum import Flag, StrEnum, auto

from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.store.errors import EveningRef
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Entry
from kartentisch.table.director import Director, TableSettings
from kartentisch.table.draft import Draft
from kartentisch.table.venue import Venue
from kartentisch.vocabulary.faces import Cast

_EVENINGS_REMEMBERED = 20


class News(StrEnum):
    """What the banker has done to a phone."""

    REFUSED = auto()
    GIVEN_AWAY = auto()
    FREED = auto()


class When(Flag):
    SET_UP = auto()
    PLAY = auto()
    SETTLED = auto()


class Gathering:
    """The part of a `Table` that the handlers of wishes see. It neither waits nor publishes."""

    phase: Draft | Director  # both answer what tables and screens ask of it

    def __init__(self, venue: Venue, start: Draft | LiveEvening, settings: TableSettings) -> None:
        self.venue, self.settings = venue, settings
        self.asking: dict[str, str] = {}  # watchers, and under which name each would like to play
        self.news: dict[str, News] = {}  # by guest, until it asks or sits down again
        self.pack = venue.pack
        self.sitting = 0  # counts the evenings played at this table
        self.earlier: tuple[Seat, ...] = ()  # the last evening's company, to offer it
        self.earlier_evening: EveningRef | None = None
        self.hosted: deque[EveningRef] = deque(maxlen=_EVENINGS_REMEMBERED)  # before this one
        self.on_leaving: Callable[[LiveEvening], object] = lambda _evening: None
        self._enter(start, {})

    @property
    def draft(self) -> Draft:
        """During the set-up."""
        return typing.cast(Draft, self.phase)

    @property
    def director(self) -> Director:
        """Once play has begun."""
        return typing.cast(Director, self.phase)

    @property
    def evening(self) -> LiveEvening | None:
        return self.phase.evening

    @property
    def when(self) -> When:
        if self.evening is None:
            return When.SET_UP
        return When.SETTLED if self.evening.played.view.settled else When.PLAY

    @property
    def turn(self) -> str:
        return f"{self.sitting}.{self.phase.turn()}"

    @property
    def cast(self) -> Cast:
        seats = self.director.view.company.seats if self.evening else self.draft.seats()
        return self.venue.preferences.cast(seats)

    def begin(self, start: Draft | LiveEvening) -> None:
        """Phones keep their seats by name."""
        if left := self.evening:
            left.is_open = False
            self.on_leaving(left)
            self.hosted.extend([left.ref] if left.ref else [])
        self._enter(start, self.phase.phones())
        self.sitting += 1

    def rematch(self, draft: Draft | None = None, *, at_once: bool = False) -> None:
        """The one way to a new evening for those who are here; by default, one like the last."""
        self._require_a_game()
        if draft is None:
            game, view = self.phase.game, self.director.played.view
            draft = Draft.like(game, view.setup.rules, view.setup, view.company.staying)
        self.venue.rules[draft.game.name] = draft.rules
        in_lobby = {} if self.evening else {g: name for name, g in self.phase.phones().items()}
        for guest, name in (in_lobby | self.asking).items():  # a free seat needs no consent here
            if draft.has_free_seat and not draft.known_as(name):
                draft.join(name, guest)
                self.asking.pop(guest, None)
        if at_once:
            draft.start()
        self.begin(draft)

    def deal_again(self) -> None:
        self._require_a_game()
        self.begin(LiveEvening(self.director.played.again()))

    def offer(self, last: Entry | None) -> None:
        """That evening's company."""
        if last:
            self.earlier, self.earlier_evening = last.company.staying, last.ref

    def follow_name(self, old: str, new: str) -> None:
        """A name has been corrected. An evening in play hears of that through its moves."""

        def now(name: str) -> str:
            return new if comparable(name) == comparable(old) else name

        self.asking = {guest: now(name) for guest, name in self.asking.items()}
        if self.evening is None:
            self.draft.correct_names(now)
            self.earlier = tuple(seat._replace(name=now(seat.name)) for seat in self.earlier)

    def tell(self, name: str, news: News) -> None:
        """The phone that has this seat, if any."""
        if guest := self.phase.phones().get(name):
            self.news[guest] = news

    def _require_a_game(self) -> None:
        if self.phase.game.puzzle:
            raise Refusal(Reason.MOVED_ON)

    def _enter(self, start: Draft | LiveEvening, phones: dict[str, str]) -> None:
        if isinstance(start, Draft) and start.question is None:
            phones |= start.phones()
            start = self.venue.begin(start)
        self.phase = (
            start if isinstance(start, Draft) else Director(start, self.venue, self.settings)
        )
        if self.evening:
            self.venue.saver.keep(self.evening)
        for name in filter(phones.__contains__, self.phase.names()):
            self.phase.give_seat(name, phones[name])
