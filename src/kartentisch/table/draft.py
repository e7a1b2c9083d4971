"""An evening being set up: its game's questions, and the answers so far."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from kartentisch.core.company import Seat, seated
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import BANKER
from kartentisch.core.names import comparable, require_seatable, valid_name
from kartentisch.core.refusal import Reason, Refusal, require_between
from kartentisch.core.rules import MOST_ROUNDS, Setup
from kartentisch.protocols import EVERYONE, NAME, NAME_OF_SEVERAL, OFFER, PLAYERS, Game, Question
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.keys import DIGITS, Do, Wish, letters
from kartentisch.vocabulary.language import _, in_each

_LARGEST_KEY = 9
LENGTHS = (None, 3, 5, 10, 20)  # the rounds that a set-up offers


class Person(NamedTuple):
    name: str
    guest: str | None = None  # the phone that sat down under this name
    was_typed_in: bool = False  # so it stays when that phone goes


@dataclass
class Draft:
    evening = None  # until the last answer

    game: Game[Any]
    rules: HouseRules
    bots: int = 0
    people: list[Person] = field(default_factory=list)
    known_bots: list[tuple[str, str]] = field(default_factory=list)  # come first: name and style
    answered: dict[str, int] = field(default_factory=dict)  # by question; the names are `people`
    rounds: int | None = None  # of a match
    names_entered: int = 0  # by the banker, or taken back; a field is emptied when it changes
    is_gathering: bool = False  # it may be complete, but waits for the banker's word
    terms: dict[str, int] = field(default_factory=dict)  # by question, for starting unasked
    is_led: bool = False  # by answers, question for question
    is_length_usual: bool = False  # nobody has chosen `rounds`
    # What going back has taken away is offered again: answers by question, and the names to come.
    _forgone: dict[str, str] = field(default_factory=dict)
    _forgone_names: list[str] = field(default_factory=list)

    @classmethod
    def like(
        cls, game: Game[Any], rules: HouseRules, earlier: Setup | None, company: Sequence[Seat] = ()
    ) -> Self:
        """With an earlier evening's length and terms, or else those of a first match."""
        draft = cls(game, rules, rounds=earlier.rounds if earlier else game.first_match.rounds)
        if earlier:
            draft.terms = {q.name: earlier.terms[q.term.name] for q in game.questions if q.term}
        draft.is_length_usual = not company
        draft.take_over(company)
        return draft

    @property
    def players(self) -> int:
        """How many people were announced; 0 until then."""
        return self.answered.get(PLAYERS.name, 0)

    @property
    def expected(self) -> int:
        """How many people the set-up waits for."""
        return max(self.players, self._fewest)

    @property
    def _fewest(self) -> int:
        return 2 if self.rules.rotates and not self.bots else 1

    @property
    def question(self) -> Question | None:
        """None once the set-up is complete."""
        done = {*self.answered, *([NAME.name] if len(self.people) >= self.expected else [])}
        last = EVERYONE if self.is_gathering else None
        return next((asked for asked in self.game.questions if asked.name not in done), last)

    @property
    def is_untouched(self) -> bool:
        return not (self.people or any(q.name in self.answered for q in self.game.questions))

    @property
    def asks_name(self) -> bool:
        return self.question is not None and self.question.name == NAME.name

    @property
    def is_typed(self) -> bool:
        """Whether the answer goes into a field, rather than being one key."""
        return self.question not in (OFFER, EVERYONE) and not self.choices

    @property
    def choices(self) -> range:
        """The numbers that answer the question with one key."""
        return self._range if self._range.stop <= _LARGEST_KEY + 1 else range(0)

    @property
    def _range(self) -> range:
        if (question := self.question) is PLAYERS:
            lowest = max(self._fewest, len(self.people))
            return range(lowest, self.game.setup.MOST_PLAYERS - self.bots + 1)
        return range(1, question.term.highest + 1) if question and question.term else range(0)

    @property
    def all_choices(self) -> range:
        """`choices`, and those that the seats already taken rule out."""
        return (
            range(1, self.game.setup.MOST_PLAYERS + 1) if self.question is PLAYERS else self.choices
        )

    @property
    def retyping(self) -> str:
        """What the question's field held when it was last left."""
        if self.asks_name:
            return self._forgone_names[-1] if self._forgone_names else ""
        if not (self.question and self.is_typed):
            return ""
        return self._forgone.get(self.question.name, str(self.terms.get(self.question.name, "")))

    @property
    def default_name(self) -> str:
        taken, first = {comparable(person.name) for person in self.people}, len(self.people)
        names = map(self.game.default_name, [first, *range(self.game.setup.MOST_PLAYERS)])
        return next((name for name in names if comparable(name) not in taken), "")

    @property
    def has_free_seat(self) -> bool:
        return len(self.people) + self.bots < self.game.setup.MOST_PLAYERS

    @property
    def can_grow(self) -> bool:
        """Whether a computer player fits in beyond the seats already promised to people."""
        return self.can_announce and self.bots < len(self._all_bots())

    @property
    def can_announce(self) -> bool:
        """Whether one more person does."""
        return max(self.expected, len(self.people)) + self.bots < self.game.setup.MOST_PLAYERS

    def term(self, question: Question) -> int:
        """What starting now would agree on."""
        return (self.terms | self.answered).get(question.name, question.usual)

    def turn(self) -> str:
        return self.question.name if self.question else ""

    def heading(self) -> list[str]:
        return [self.game.title, _("A new evening")]

    def words(self) -> list[str]:
        return list(DIGITS) if self.choices else answers.yes() + answers.no()

    def names(self) -> list[str]:
        return [person.name for person in self.people]

    def phones(self) -> dict[str, str]:
        return {person.name: person.guest for person in self.people if person.guest}

    def prompt(self) -> str:
        question = NAME_OF_SEVERAL if self.asks_name and self.expected > 1 else self.question
        return _(question.prompt, seat=len(self.people) + 1) if question else ""

    def hint(self) -> str:
        if len(numbers := self._range or range(2)) == 1 or not self.question:
            return str(numbers[0])
        name = self.default_name
        return _(self.question.hint, low=numbers[0], high=numbers[-1], name=name)

    def keys(self, who: str | None) -> dict[str, Wish]:
        found = {"escape": Wish(Do.BACK)}
        if self.question is OFFER:
            found |= letters(answers.yes(), Wish(Do.ANSWER_AND_READ, "y"))
            found |= letters(answers.no(), Wish(Do.ANSWER, "n"))
        elif self.question is EVERYONE:
            found |= letters(answers.yes(), Wish(Do.ANSWER))
        elif self.choices:
            found |= {digit: Wish(Do.ANSWER, digit) for digit in DIGITS}
        if self.question is not OFFER and not self.asks_name:
            found |= {"+": Wish(Do.ADD_BOT), "-": Wish(Do.REMOVE_BOT)}
        return found if who == BANKER else {}

    def start(self) -> None:
        """Take the defaults for all that is open."""
        if not self.people:
            self.join(_("Player"), None)
        if len(self.people) < self._fewest and self.game.bots:
            self.bots = 1
        while len(self.people) < self._fewest:
            self.join("", None)
        terms = {q.name: self.term(q) for q in self.game.questions if q.term}
        self.answered = {OFFER.name: False, PLAYERS.name: len(self.people), **terms}
        self.is_gathering = False

    def answer(self, text: str) -> None:
        self._answer(text)
        if self.is_length_usual:  # the originals go on until they are ended
            self.set_rounds("")
        self.is_led = True

    def _answer(self, text: str) -> None:
        if (question := self.question) is OFFER:
            # Showing the rules is the interface's part.
            self.answered[OFFER.name] = answers.yes_or_no(text)
        elif question is EVERYONE:
            self.is_gathering = bool(text) and not answers.yes_or_no(text)
        elif self.asks_name:
            self.join(text, None)
        elif question:
            if question is PLAYERS and answers.amount(text) == 1 < self._fewest:
                raise Refusal(Reason.TOO_FEW_TO_ROTATE)
            reason = question.term.reason if question.term else Reason.PLAYERS
            require_between(reason, answers.amount(text), self._range[0], self._range[-1])
            self.answered[question.name] = answers.amount(text)

    def back(self, half_typed: str = "") -> None:
        """Take back the last answer. Like what was being typed, it is offered again later."""
        if self.is_untouched:
            return
        self.names_entered += any(person.guest is None for person in self.people)
        if half_typed.strip() and self.asks_name:
            self._forgone_names[-1:] = [half_typed]
        elif half_typed.strip() and self.question:
            self._forgone[self.question.name] = half_typed
        typed_in = [person for person in self.people if person.guest is None]
        for question in reversed(self.game.questions):
            if question.name == NAME.name and typed_in:
                self.people.remove(typed_in[-1])
                self._forgone_names.append(typed_in[-1].name)
                return
            if question.name in self.answered:
                self._forgone[question.name] = str(self.answered.pop(question.name))
                self.is_gathering = False
                return

    def join(self, name: str, guest: str | None) -> None:
        """Seat someone, whichever question is open."""
        if not self.has_free_seat:
            raise Refusal(Reason.TABLE_FULL)
        given = name if name.strip() else self.default_name
        person = Person(valid_name(given, (p.name for p in self.people)), guest)
        self.names_entered += guest is None
        if guest is None and self.asks_name:
            del self._forgone_names[-1:]
        self._forgone_names = [name for name in self._forgone_names if name != person.name]
        self.people.append(person)
        if self.players:
            self.announce(max(self.players, len(self.people)))
        still_open = {question.name for question in self.game.questions} - self.answered.keys()
        self.is_gathering |= guest is not None and still_open == {NAME.name}

    def claim(self, name: str, guest: str) -> None:
        """Give a phone the seat that the host has typed in for its owner."""
        if Person(name) not in self.people:
            raise Refusal(Reason.MOVED_ON)
        self.people[self.people.index(Person(name))] = Person(name, guest, was_typed_in=True)

    def known_as(self, name: str) -> tuple[str, int | None] | None:
        return next(((n, None) for n in self.names() if comparable(n) == comparable(name)), None)

    def give_seat(self, name: str, guest: str) -> None:
        if name not in self.names():
            self.join(name, guest)
        self.people = [p._replace(guest=guest) if p.name == name else p for p in self.people]

    def leave(self, guest: str) -> None:
        for seat, person in enumerate(self.people):
            if person.guest == guest and person.was_typed_in:
                self.people[seat] = Person(person.name)
            elif person.guest == guest:
                self.remove_seat(person.name)

    def correct_names(self, now: Callable[[str], str]) -> None:
        """Unless two who sit here would then have one name."""
        people = [person._replace(name=now(person.name)) for person in self.people]
        bots = [(now(name), style) for name, style in self.known_bots]
        with suppress(Refusal):
            for seats in (people, bots):
                require_seatable([seat[0] for seat in seats])
            self.people, self.known_bots = people, bots

    def name_of(self, guest: str | None) -> str | None:
        return next((p.name for p in self.people if guest and p.guest == guest), None)

    def remove_seat(self, name: str) -> None:
        bots = [(seat.name, seat.bot) for seat in self.seats() if seat.bot]
        if name in dict(bots):
            self.known_bots, self.bots = [bot for bot in bots if bot[0] != name], self.bots - 1
        elif name in self.names():
            self.people = [person for person in self.people if person.name != name]
            self.announce(max(0, self.players - 1))

    def add_person(self, typed: str = "") -> None:
        """Announce one more than are expected so far, and seat the name that is being typed."""
        if not self.can_announce:
            raise Refusal(Reason.TABLE_FULL)
        if typed.strip() and self.asks_name:
            self.join(typed, None)
        self.announce(max(self.expected, len(self.people)) + 1)

    def set_rounds(self, text: str) -> None:
        """Without a number, the evening has an open end."""
        rounds = answers.amount(text) if text.strip() else None
        if rounds is not None:
            require_between(Reason.ROUNDS, rounds, 1, MOST_ROUNDS)
        self.rounds, self.is_length_usual = rounds, False

    def set_term(self, name: str, text: str) -> None:
        term = next((asked.term for asked in self.game.questions if asked.name == name), None)
        if term is None:
            raise Refusal(Reason.MOVED_ON)
        require_between(term.reason, amount := answers.amount(text), 1, term.highest)
        (self.answered if name in self.answered else self.terms)[name] = amount

    def add_bot(self) -> None:
        if not self.can_grow:
            raise Refusal(Reason.TABLE_FULL)
        self.bots += 1

    def remove_bot(self) -> None:
        self.bots = max(0, self.bots - 1)

    def take_over(self, earlier: Sequence[Seat]) -> None:
        """Seat an earlier evening's company."""
        people = [Person(seat.name) for seat in earlier if not seat.bot]
        styles = self.game.setup.BOT_STYLES
        self.known_bots = [(s.name, s.bot) for s in earlier if s.bot and s.bot in styles]
        self._seat(people, self.bots or len(self.known_bots))

    def for_game(self, game: Game[Any], rules: HouseRules) -> Self:
        """The same company at another game."""
        draft = type(self)(game, rules, rounds=self.rounds, names_entered=self.names_entered)
        draft.known_bots, draft.is_length_usual = self.known_bots, self.is_length_usual
        draft.announce(self.players if self.people else 0)
        draft._seat(self.people, self.bots)  # noqa: SLF001
        return draft

    def _seat(self, people: list[Person], bots: int) -> None:
        most = self.game.setup.MOST_PLAYERS
        self.people, players = people[:most], min(most, max(self.players, len(people)))
        self.bots = min(bots, most - max(1, players), len(self._all_bots()))
        if people and OFFER in self.game.questions:
            self.answered[OFFER.name] = False
        self.announce(players)

    def bot_seats(self) -> list[tuple[Seat, str]]:
        """Each with its style in words."""
        bots, seats = self.game.bots, self.seats()
        return [(seat, _(bots.STYLES[seat.bot])) for seat in seats if bots and seat.bot]

    def check(self) -> None:
        """For a stored set-up: raise `Refusal` unless answers could have led to it."""
        most = self.game.setup.MOST_PLAYERS
        require_between(Reason.PLAYERS, self.bots, 0, min(most - 1, len(self._all_bots())))
        for count in (self.players, len(self.people)):
            require_between(Reason.PLAYERS, count, 0, most - self.bots)
        require_seatable([person.name for person in self.people])
        require_seatable([name for name, _style in self.known_bots])
        for question in self.game.questions:
            if term := question.term:
                require_between(term.reason, self.term(question), 1, term.highest)
        if self.question is None:
            raise Refusal(Reason.MOVED_ON)

    def setup(self) -> Setup:
        asked = self.game.questions
        terms: dict[str, Any] = {q.term.name: self.answered[q.name] for q in asked if q.term}
        return self.game.setup(self.seats(), self.rules, **terms, rounds=self.rounds)

    def announce(self, players: int) -> None:
        self.answered.pop(PLAYERS.name, None)
        if players:
            self.answered[PLAYERS.name] = players

    def _all_bots(self) -> list[tuple[str, str]]:
        known = [bot for bot in self.known_bots if bot[1] in self.game.setup.BOT_STYLES]
        taken = {comparable(name) for name, _style in known}
        usual = self.game.bots.PLAYERS if self.game.bots else ()
        return known + [
            (_(name), style)
            for name, style in usual
            if taken.isdisjoint(map(comparable, in_each(name)))
        ]

    def seats(self) -> tuple[Seat, ...]:
        taken = {comparable(person.name) for person in self.people}
        bots = [bot for bot in self._all_bots() if comparable(bot[0]) not in taken][: self.bots]
        return seated([*((person.name, None) for person in self.people), *bots])
