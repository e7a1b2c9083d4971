"""How everything else knows a game: one record, whose parts are usually modules of its folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from kartentisch.core.cards import Card
from kartentisch.core.changes import CompanyEvent
from kartentisch.core.company import SeatId
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import Event, Move
from kartentisch.core.refusal import Refusal
from kartentisch.core.rules import Setup, Term, View
from kartentisch.core.tally import Batch, Tally
from kartentisch.vocabulary import company, words
from kartentisch.vocabulary.keys import Control, Wish
from kartentisch.vocabulary.language import N_, _
from kartentisch.vocabulary.rulebook import (
    Device,
    Page,
    Rows,
    company_page,
    house_rules_page,
    keys_page,
    lesson_key,
    typed_answers_page,
)

if TYPE_CHECKING:
    from kartentisch.drawing.canvas import Box, Canvas
    from kartentisch.drawing.chrome import Message
    from kartentisch.drawing.figures import Style
    from kartentisch.drawing.motion import Motion

V = TypeVar("V", bound=View)
In = TypeVar("In", bound=View, contravariant=True)


@dataclass(frozen=True)
class Frame(Generic[V]):
    """One picture of a table. Play, a replay and a television all draw from this."""

    view: V
    events: tuple[Event, ...] = ()  # that this picture brings
    seconds: float = 0.0  # until the next frame
    moment: str = ""  # the game's name for what takes the screen, if anything does
    is_suspense: bool = False  # a key then only brings the frame that resolves it
    news: tuple[Event, ...] = ()  # all that has been shown since the last move was asked for


class Caption(NamedTuple):
    """The few words under a board."""

    text: str
    detail: str = ""
    winnings: str = ""  # follow the text, in gold


class Question(NamedTuple):
    """Of the set-up. Its texts may use {seat}, {name}, {low} and {high}."""

    name: str
    prompt: str
    hint: str = N_("{low} to {high}")
    term: Term | None = None
    suggested: tuple[int, ...] = ()
    usual: int = 1  # for whoever starts without being asked
    agreed: str = "{amount}"


OFFER = Question("offer", N_("Would you like to read the rules?"), N_("y or n"))
PLAYERS = Question("players", N_("How many people are playing?"))
NAME = Question("name", N_("What is your name?"), N_("no name: {name}"))
NAME_OF_SEVERAL = NAME._replace(prompt=N_("What is player {seat} called?"))
EVERYONE = Question("everyone", N_("Is everyone here?"), N_("y or n"))  # once phones are joining


class Doubt(NamedTuple):
    question: str
    controls: list[Control]


class Amount(NamedTuple):
    """A number that is typed into a field during play."""

    do: str
    label: str
    action: str
    default: int | None  # what an empty field stands for
    highest: int
    is_awaited: bool


class FirstMatch(NamedTuple):
    """For whoever starts without the set-up, and has not played before."""

    rounds: int
    bots: int = 0


class Tries(NamedTuple):
    marks: list[tuple[bool, ...]]  # for each try that was begun, whether each hand was won
    hints: int


class PuzzleParts(NamedTuple):
    """What a puzzle of the day has besides a game's parts."""

    deal_of: Callable[[date], int]
    tries: Callable[[Any], Tries]
    explanation: Callable[[], list[str]]
    unasked: Callable[[Any], Wish | None]  # what line mode does by itself


class Controls(Protocol[In]):
    def keys(self) -> Mapping[str, Wish]: ...
    def digit_keys(self, view: In, /) -> tuple[str, str] | None:
        """The word before them and a note after, in a phase that uses them."""

    def buttons(self, view: In, /) -> list[Control]:
        """Those of the phase, the main one last. The table dims any that the rules do not allow."""

    def typed_line(self, line: str, view: In, /) -> list[Wish]: ...
    def line_hint(self, view: In, /) -> str: ...
    def move_for(self, wish: Wish, view: In, /) -> Move | None: ...


class Wording(Protocol[V]):
    @property
    def REFUSALS(self) -> Mapping[Any, str]: ...
    @property
    def HOUSE_RULES(self) -> Mapping[str, tuple[str, Mapping[str, str]]]:
        """For each rule its title, and the meaning of each value."""

    def terms(self, view: V, /) -> str: ...
    def narrate(self, events: Iterable[Event], view: V, /) -> list[str]: ...
    def situation(self, frame: Frame[V], /) -> str:
        """What the table is waiting for, in full: for line mode and screen readers."""

    def caption(self, frame: Frame[V], /) -> Caption: ...

    def standing(self, view: V, /) -> Iterable[str]: ...
    def cards(self, view: V, /) -> Iterable[str]: ...


class Pacing(Protocol[V]):
    def frames(self, before: V, steps: Sequence[Frame[V]], /) -> Iterable[Frame[V]]:
        """From a picture of each move to those that are shown. None may give a later one away."""

    def sound(self, event: Event, seat: SeatId | None, /) -> str | None: ...


class Bots(Protocol[In]):
    @property
    def STYLES(self) -> Mapping[Any, str]: ...
    @property
    def PLAYERS(self) -> Sequence[tuple[str, str]]:
        """Names and styles, in the order of joining."""

    def on_turn(self, view: In, /) -> list[Move]: ...
    def before(self, action: str, view: In, /) -> list[Move]:
        """What has to happen first, lest this action cut a computer player off."""

    def moods(self, frame: Frame[Any], /) -> Iterable[tuple[SeatId, int]]:
        """Who has just gained or lost how much."""


class Ahead(Protocol[In]):
    """What a phone can get ready before its turn: the amounts of its moves."""

    def round_for(self, view: In, seat: SeatId, /) -> int | None:
        """Of that seat's next turn, if it may prepare for it now."""

    def changed(
        self, view: In, seat: SeatId, amounts: tuple[int, ...], text: str, /
    ) -> tuple[int, ...]:
        """By what was tapped or typed. May raise `Refusal`."""

    def moves(self, view: In, amounts: tuple[int, ...], /) -> list[Move]:
        """For the seat on turn; none if its player has to act after all."""


class Grade(NamedTuple):
    best: int
    made: int  # choices


class Costliest(Protocol):
    """A person's worst choice, or that there was none. The game's mistake.html shows it."""

    @property
    def told(self) -> str: ...


class Hindsight(Protocol[In]):
    """For a game with right and wrong choices. A seat of None means all people."""

    def lessons(self, view: In, events: Sequence[Event], seat: SeatId | None, /) -> list[str]:
        """For each wrong choice among the events: what was better, and what it cost."""

    def luck_and_skill(
        self, view: In, events: Sequence[Event], seat: SeatId | None, /
    ) -> list[str]: ...
    def costliest(self, view: In, events: Sequence[Event], seat: SeatId, /) -> Costliest: ...
    def grades(self, rules: Any, events: Iterable[Event], /) -> dict[SeatId, Grade]: ...


class TerminalBoard(Protocol[V]):
    BLINKS: bool  # while it is somebody's turn

    def draw(
        self, canvas: "Canvas", box: "Box", frame: Frame[V], motion: "Motion", coached: bool, /
    ) -> "Box":
        """Returns the rows kept free for messages."""

    def recap(self, frame: Frame[V], /) -> list["Message"]:
        """What a replay says about a move."""

    def moves_for(self, frame: Frame[V], /) -> float:
        """For how many seconds the picture keeps moving."""


class Flag(NamedTuple):
    name: str
    help: str
    highest: int | None = None  # of a whole number from 1 up; None for text
    metavar: str = "N"
    default: str | None = None


class BadFlags(Exception):
    """Flags that do not go together, in the user's words."""


class Report(NamedTuple):
    data: Mapping[str, object]  # for JSON
    lines: Iterable[str]


class Simulation(NamedTuple):
    batches: Iterator[Batch]
    exact: float
    about: str
    findings: Callable[[Tally], Report] = lambda _tally: Report({}, [])


class Reports(Protocol):
    """`odds` and `simulate`: each has a line of help and flags, whose values it is then given."""

    def odds_flags(self) -> tuple[str, list[Flag]]: ...
    def odds_report(self, rules: Any, given: Mapping[str, Any], style: "Style", /) -> Report: ...
    def simulation_flags(self) -> tuple[str, list[Flag]]: ...
    def simulation(
        self, rules: Any, given: Mapping[str, Any], rounds: int, seed: int, /
    ) -> Simulation: ...


class OddsPage(Protocol):
    @property
    def PICKED(self) -> str:
        """The flag of `odds` whose list is built by tapping."""

    def values(self, rules: Any, picked: list[str], /) -> tuple[object, Refusal | None]:
        """What templates/odds.html gets as `odds`, and what is wrong with the list."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[V]):
    setup: type[Setup]
    house_rules: type[HouseRules]
    title: str
    pitch: str
    emblem: tuple[Card, Card, Card]
    questions: tuple[Question, ...]
    default_name: Callable[[SeatId], str]
    rulebook: Callable[[Any, Device], tuple[list[Page], Rows]]  # pages and keys, by house rules
    controls: Controls[V]
    wording: Wording[V]
    pacing: Pacing[V]
    terminal_board: Callable[[], TerminalBoard[V]]  # loaded only when it is shown
    folder: Path  # with templates/table.html, and perhaps steps.html and static/table.css
    board_values: Callable[[Frame[V]], object]  # what table.html gets as `board`
    doubt: Callable[[Move, V], Doubt | None] = lambda _move, _view: None  # what to ask first
    sequel: Callable[[Wish, V], list[Move]] = lambda _wish, _view: []  # to that wish's move
    amount: Callable[[V], Amount | None] = lambda _view: None
    why_ended: Callable[[V], str] = lambda _view: ""  # if the rules have ended the evening
    teaching: Callable[[V], str] = lambda _view: ""  # one sentence, in somebody's first round
    at_rest: Callable[[V], V] = lambda view: view  # what stays on the table after the last frame
    first_match: FirstMatch = FirstMatch(rounds=10)  # noqa: RUF009
    puzzle: PuzzleParts | None = None
    key_words: Callable[[], list[str]] = list  # that people may type out, besides yes, no and end
    bots: Bots[V] | None = None
    ahead: Ahead[V] | None = None
    advice: Callable[[V, SeatId | None], list[str]] = lambda _view, _seat: []
    prepare_advice: Callable[[Any], object] = lambda _rules: None  # slow, so it is done aside
    # What that has worked out, by house rules. A host without NumPy fills it with ready results.
    prepared: dict[Any, Any] = field(default_factory=dict)
    hindsight: Hindsight[V] | None = None
    reports: Reports | None = None
    odds_page: Callable[[], OddsPage] | None = None  # loaded only when it is shown

    @property
    def name(self) -> str:
        return self.setup.game

    def heading(self, view: V) -> list[str]:
        round_ = words.round_of(view.round_shown, view.setup.rounds)
        round_ = _("Try {number}", number=view.round) if self.puzzle else round_
        return [self.title_of(view.setup), round_, self.wording.terms(view)]

    def title_of(self, setup: Setup) -> str:
        if self.puzzle and setup.day:
            return words.puzzle_title(date.fromisoformat(setup.day))
        return self.title

    def lessons(self, frame: Frame[V], seat: SeatId | None = None) -> list[str]:
        return self.hindsight.lessons(frame.view, frame.news, seat) if self.hindsight else []

    def narrate(self, events: Sequence[Event], view: V) -> list[str]:
        runs = (list(run) for _own, run in groupby(events, lambda e: isinstance(e, CompanyEvent)))
        tellers = self.wording.narrate, company.narrate
        return [told for run in runs for tell in tellers for told in tell(run, view)]

    def status(self, view: V) -> list[str]:
        return [", ".join(self.heading(view)) + ".", *self.wording.standing(view)]

    def house_rule(self, rule: str) -> tuple[str, dict[str, str]]:
        title, meanings = self.wording.HOUSE_RULES[rule]
        return _(title), {value: _(meaning) for value, meaning in meanings.items()}

    def chosen_rules(self, rules: HouseRules) -> Rows:
        named = ((self.house_rule(rule), value) for rule, value in rules.as_text().items())
        return tuple((title, meanings[value]) for (title, meanings), value in named)

    def rules_in_brief(self, rules: HouseRules) -> list[str]:
        """Those that change no odds are named only once they are chosen."""
        usual = self.house_rules().as_text()
        return [
            ": ".join(row)
            for row, (rule, value) in zip(
                self.chosen_rules(rules), rules.as_text().items(), strict=True
            )
            if rule not in rules.WITHOUT_BEARING_ON_ODDS or value != usual[rule]
        ]

    def rules_pages(self, rules: HouseRules, device: Device) -> list[Page]:
        pages, playing = self.rulebook(rules, device)
        if self.puzzle:
            return pages if device is Device.TOUCH else [*pages, Page(_("Keys"), [], playing)]
        pages = [*pages, company_page(rules.rotates), house_rules_page(self.chosen_rules(rules))]
        playing += lesson_key(device) if self.hindsight else ()
        if device is Device.LINES:
            return [*pages, typed_answers_page(playing)]
        return pages if device is Device.TOUCH else [*pages, keys_page(playing, device)]
