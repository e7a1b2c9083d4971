"""An evening being set up: the questions, in the originals' order, and the answers so far."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from kartentisch.games import LOTTERIE, SEVENTEEN, Setup
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.lotterie import (
    HIGHEST_MINIMUM_STAKE,
    MOST_PLAYERS,
    LotterieRules,
    LotterieSetup,
)
from kartentisch.games.refusal import Reason, Refusal, require_between
from kartentisch.games.seats import Seat, comparable, valid_name
from kartentisch.games.seventeen import HIGHEST_LIMIT, SeventeenSetup
from kartentisch.presentation import answers, words
from kartentisch.presentation.language import _


class Question(StrEnum):
    OFFER = auto()
    PLAYERS = auto()
    NAME = auto()
    STAKE = auto()
    LIMIT = auto()


class Person(NamedTuple):
    name: str
    guest: str | None = None  # the phone that sat down under this name


@dataclass
class Draft:
    rules: HouseRules
    bots: int = 0
    offered: bool = False
    players: int | None = None
    people: list[Person] = field(default_factory=list)
    stake: int | None = None
    limit: int | None = None

    @property
    def game(self) -> str:
        return LOTTERIE if isinstance(self.rules, LotterieRules) else SEVENTEEN

    @property
    def question(self) -> Question | None:
        """None once the set-up is complete."""
        if self.game == SEVENTEEN:
            return Question.LIMIT if not self.limit else None if self.people else Question.NAME
        if not self.offered:
            return Question.OFFER
        if self.players is None:
            return Question.PLAYERS
        if len(self.people) < self.players:
            return Question.NAME
        return None if self.stake else Question.STAKE

    @property
    def choices(self) -> range:
        """The numbers that answer the question with one key."""
        if self.question is Question.PLAYERS:
            return range(max(1, len(self.people)), MOST_PLAYERS - self.bots + 1)
        return range(1, HIGHEST_MINIMUM_STAKE + 1) if self.question is Question.STAKE else range(0)

    @property
    def default_name(self) -> str:
        return str(len(self.people) + 1) * 2 if self.game == LOTTERIE else _("Player")

    @property
    def has_free_seat(self) -> bool:
        if self.game == SEVENTEEN:
            return not self.people
        return len(self.people) + self.bots < MOST_PLAYERS

    @property
    def can_grow(self) -> bool:
        """Whether there is room beyond the seats already promised to people."""
        promised = self.players or max(1, len(self.people))
        return self.game == LOTTERIE and promised + self.bots < MOST_PLAYERS

    def prompt(self) -> str:
        match self.question:
            case Question.OFFER:
                return _("Would you like to read the rules?")
            case Question.PLAYERS:
                return _("How many people are playing?")
            case Question.NAME if self.game == LOTTERIE:
                return _("What is player {seat} called?", seat=len(self.people) + 1)
            case Question.NAME:
                return _("What is your name?")
            case Question.STAKE:
                return _("What is the minimum stake?")
        return _("How many chips are you prepared to lose at most?")

    def hint(self) -> str:
        match self.question:
            case Question.OFFER:
                return _("y or n")
            case Question.PLAYERS if len(self.choices) == 1:
                return str(self.choices[0])
            case Question.PLAYERS:
                return _("{low} to {high}", low=self.choices[0], high=self.choices[-1])
            case Question.NAME:
                return _("no name: {name}", name=self.default_name)
            case Question.STAKE:
                return _("1, 2 or 3 chips")
        return _("{low} to {high}", low=1, high=HIGHEST_LIMIT)

    def answer(self, text: str) -> None:
        chips = answers.amount(text)
        match self.question:
            case Question.OFFER:
                answers.yes_or_no(text)  # showing the rules is the interface's part
                self.offered = True
            case Question.PLAYERS:
                require_between(Reason.PLAYERS, chips, self.choices[0], self.choices[-1])
                self.players = chips
            case Question.NAME:
                self.join(text, None)
            case Question.STAKE:
                require_between(Reason.MINIMUM_STAKE, chips, 1, HIGHEST_MINIMUM_STAKE)
                self.stake = chips
            case Question.LIMIT:
                require_between(Reason.LIMIT, chips, 1, HIGHEST_LIMIT)
                self.limit = chips

    def back(self) -> str | None:
        """Take back the last answer and return it for editing; None if there is none."""
        typed = [person for person in self.people if person.guest is None]
        if typed:
            self.people.remove(typed[-1])
            return typed[-1].name
        if self.limit:
            limit, self.limit = self.limit, None
            return str(limit)
        if self.players:
            self.players = None
        elif self.offered:
            self.offered = False
        else:
            return None
        return ""

    def join(self, name: str, guest: str | None) -> None:
        """Seat someone, whichever question is open."""
        if not self.has_free_seat:
            raise Refusal(Reason.TABLE_FULL)
        typed = name if name.strip() else self.default_name
        self.people.append(Person(valid_name(typed, (p.name for p in self.people)), guest))
        if self.players:
            self.players = max(self.players, len(self.people))

    def claim(self, name: str, guest: str) -> None:
        """Give a phone the seat that the host has typed in for its owner."""
        if Person(name) not in self.people:
            raise Refusal(Reason.MOVED_ON)
        self.people[self.people.index(Person(name))] = Person(name, guest)

    def name_of(self, guest: str | None) -> str | None:
        return next((p.name for p in self.people if guest and p.guest == guest), None)

    def remove_seat(self, name: str | None) -> None:
        """Remove a person, or with None the seats that nobody has taken."""
        staying = [person for person in self.people if person.name != name]
        if self.players:
            gone = self.players - len(staying) if name is None else len(self.people) - len(staying)
            self.players = self.players - gone or None
        self.people = staying

    def add_bot(self) -> None:
        if not self.can_grow:
            raise Refusal(Reason.TABLE_FULL)
        self.bots += 1

    def remove_bot(self) -> None:
        self.bots = max(0, self.bots - 1)

    def take_over(self, earlier: Setup) -> None:
        """Seat an earlier evening's company."""
        self.people = [Person(seat.name) for seat in earlier.seats if not seat.bot]
        if self.game == LOTTERIE:
            self.offered, self.players = True, len(self.people)
            bots = self.bots or len(earlier.seats) - self.players
            self.bots = min(bots, MOST_PLAYERS - self.players)
        else:
            del self.people[1:]

    def bot_seats(self) -> list[Seat]:
        taken = {comparable(person.name) for person in self.people}
        return [seat for seat in words.bot_seats() if comparable(seat.name) not in taken][
            : self.bots
        ]

    def setup(self) -> Setup:
        seats = (*(Seat(person.name) for person in self.people), *self.bot_seats())
        if isinstance(self.rules, LotterieRules):
            return LotterieSetup(seats, self.stake or 0, self.rules)
        assert isinstance(self.rules, SeventeenRules)
        return SeventeenSetup(seats, self.limit or 0, self.rules)
