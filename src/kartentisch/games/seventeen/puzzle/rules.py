"""The puzzle of the day: 17 & 4 with open cards, and four hands to win in a row."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from typing import ClassVar, Self

from kartentisch.core.cards import Card
from kartentisch.core.company import Company
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import RENAME, SETTLE, Change, Event, Move, Result, RoundOver, Settled
from kartentisch.core.refusal import Refusal
from kartentisch.core.rules import ActionTraits, Setup, State, View
from kartentisch.games.seventeen.hands import Hand, Verdict
from kartentisch.games.seventeen.puzzle.packs import HANDS, RULES, Pack, Run, pack_and_solution
from kartentisch.games.seventeen.rules import BankDrew, PlayerDrew, Stood

TRIES_BEFORE_A_HINT = 2


class Action(StrEnum):
    HIT = auto()
    STAND = auto()
    RETRY = auto()
    HINT = auto()
    # The rules have no clock, so one of these follows the last hand.
    IN_TIME = "solved in time"
    LATE = "solved late"


class Objection(StrEnum):
    FOR_ONE = auto()
    NO_END = auto()
    TRY_IS_OVER = auto()
    TRY_GOES_ON = auto()
    NO_HINT_YET = auto()


@dataclass(frozen=True)
class PuzzleRules(HouseRules):
    CHOICES: ClassVar = {}


@dataclass(frozen=True)
class PuzzleSetup(Setup):
    """A round is a try. The balance is 1 if it counts for the streak, so that lists can tell."""

    game = "puzzle"
    ACTIONS: ClassVar = {
        **dict.fromkeys([*Action, SETTLE], ActionTraits(by_lone_player=True)),
        Action.HINT: ActionTraits(by_lone_player=True, ends_turn=False),
    }
    MOST_PLAYERS = 1

    @property
    def date(self) -> date:
        return date.fromisoformat(self.day or "")

    def _first_state(self, deal: int, company: Company) -> "Puzzle":
        pack, solution = pack_and_solution(self.date)
        first = Puzzle(
            setup=self, deal=deal, company=company, round=1, turn=0, pack=pack, solution=solution
        )
        return first.dealt(0)[0]


@dataclass(frozen=True)
class Judged(Event):
    number: int  # of the hand in its try
    verdict: Verdict
    hand: Hand
    bank_hand: Hand

    @property
    def is_won(self) -> bool:
        return self.verdict.sign > 0


@dataclass(frozen=True)
class Retried(Event):
    round: int


@dataclass(frozen=True)
class Hinted(Event):
    hand: int  # at which the last failed try left the solution


@dataclass(frozen=True)
class PuzzleView(View):
    setup: PuzzleSetup
    pack: Pack
    top: int  # where the present hand begins in it
    hand: Hand
    bank_hand: Hand
    hands: tuple[Judged, ...]  # of this try
    is_judged: bool  # the hand on the table
    failed: tuple[Run, ...]
    hints: tuple[tuple[int, int], ...]  # after how many failed tries, and at which hand

    @property
    def place(self) -> int:
        """Of the next card."""
        return self.top + len(self.hand.cards) + len(self.bank_hand.cards)

    @property
    def next_card(self) -> Card | None:
        return None if self.is_judged or self.place >= len(self.pack) else self.pack[self.place]

    @property
    def hint(self) -> int | None:
        return dict(self.hints).get(len(self.failed))

    @property
    def judged(self) -> Judged | None:
        return self.hands[-1] if self.is_judged else None


def choose(view: PuzzleView, *, draws: bool) -> list[Event]:
    """What follows, up to the verdict if there is one."""
    hand, bank, number = view.hand, Hand(), len(view.hands) + 1
    if draws:
        drew = PlayerDrew(0, hand := hand.plus(view.pack[view.place], RULES), 0, view.round)
        verdict = RULES.early_verdict(hand.total)
        return [drew, Judged(number, verdict, hand, bank)] if verdict else [drew]
    events: list[Event] = [Stood(0, hand, 0, view.round)]
    while RULES.bank_draws(bank.total, hand.total):
        events.append(BankDrew(bank := bank.plus(view.pack[view.place + len(bank.cards)], RULES)))
    return [*events, Judged(number, RULES.verdict(hand.total, bank.total), hand, bank)]


@dataclass(frozen=True, kw_only=True)
class Puzzle(State):
    setup: PuzzleSetup
    pack: Pack
    solution: Run
    top: int = 0
    hand: Hand = field(default_factory=Hand)
    bank_hand: Hand = field(default_factory=Hand)
    hands: tuple[Judged, ...] = ()
    is_judged: bool = False
    failed: tuple[Run, ...] = ()
    hints: tuple[tuple[int, int], ...] = ()

    def view(self) -> PuzzleView:
        table = self.pack, self.top, self.hand, self.bank_hand, self.hands, self.is_judged
        return PuzzleView(*self._seen(), *table, self.failed, self.hints)

    def dealt(self, top: int) -> tuple[Self, Event]:
        hand = Hand().plus(self.pack[top], RULES)
        after = self._with(top=top, hand=hand, bank_hand=Hand(), is_judged=False)
        return after, PlayerDrew(0, hand, 0, self.round)

    def _objection(self, move: Move) -> Refusal | None:
        is_solved = self.is_judged and self.hands[-1].is_won
        if move.action == SETTLE or is_solved != (move.action in (Action.IN_TIME, Action.LATE)):
            return Refusal(Objection.NO_END)
        if move.action == Action.HINT and len(self.failed) < TRIES_BEFORE_A_HINT:
            return Refusal(Objection.NO_HINT_YET)
        if move.action in (Action.HIT, Action.STAND) and self.is_judged:
            return Refusal(Objection.TRY_IS_OVER)
        is_early = move.action == Action.RETRY and not self.is_judged
        return Refusal(Objection.TRY_GOES_ON) if is_early else None

    def _objection_to_change(self, move: Move, change: Change) -> Refusal | None:
        if move.action != RENAME:
            return Refusal(Objection.FOR_ONE)
        return super()._objection_to_change(move, change)

    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        match move.action:
            case Action.HIT | Action.STAND:
                return self._after(choose(self.view(), draws=move.action == Action.HIT))
            case Action.RETRY:
                after, drew = self._with(round=self.round + 1, hands=()).dealt(0)
                return after, (Retried(after.round), drew)
            case Action.HINT:
                pairs = enumerate(zip(self.failed[-1], self.solution, strict=False), 1)
                hand = next(number for number, (held, right) in pairs if held != right)
                hints = dict(self.hints) | {len(self.failed): hand}
                return self._with(hints=tuple(hints.items())), (Hinted(hand),)
        point = int(move.action == Action.IN_TIME)
        after = self._with(company=self.company.paid(0, point), settled=True, turn=None)
        return after, (RoundOver((Result(0, self.round, 0, point),)), Settled())

    def _after(self, events: list[Event]) -> tuple[Self, tuple[Event, ...]]:
        if isinstance(last := events[-1], PlayerDrew):
            return self._with(hand=last.hand), (last,)
        assert isinstance(last, Judged)
        hands = (*self.hands, last)
        after = self._with(hand=last.hand, bank_hand=last.bank_hand, hands=hands, is_judged=True)
        if not last.is_won:
            failed = (*self.failed, tuple(len(each.hand.cards) for each in hands))
            return after._with(failed=failed), (*events, RoundOver((Result(0, self.round, 0, 0),)))
        if len(hands) == HANDS:
            return after, tuple(events)
        after, drew = after.dealt(self.top + len(last.hand.cards) + len(last.bank_hand.cards))
        return after, (*events, drew)

    def _regrouped(self, company: Company) -> Self:
        return self._with(company=company)
