"""17 & 4: a player against the bank, as near to 21 as they dare."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import ClassVar, Self

from kartentisch.core.cards import Card
from kartentisch.core.company import Company, SeatId
from kartentisch.core.moves import SETTLE, Event, Move, Result, RoundOver, Settled, Won
from kartentisch.core.refusal import Reason, Refusal, is_between
from kartentisch.core.rules import Kind, Setup, State, Term, View
from kartentisch.core.shuffle import shuffled
from kartentisch.games.seventeen.hands import Hand, SeventeenRules, Verdict


class Action(StrEnum):
    BET = "bet"
    HIT = "hit"
    STAND = "stand"


class Objection(StrEnum):
    LIMIT = auto()
    BET = auto()
    BET_FIRST = auto()
    NOT_A_RANK = auto()
    NOT_IN_PACK = auto()
    HAND_FINISHED = auto()


LIMIT = Term("limit", 1_000_000, Objection.LIMIT)


@dataclass(frozen=True)
class SeventeenSetup(Setup):
    game = "17und4"
    ACTIONS: ClassVar = {
        Action.BET: Kind(by_seat=True, has_amount=True),
        **dict.fromkeys([Action.HIT, Action.STAND, SETTLE], Kind(by_seat=True)),
    }
    MOST_PLAYERS = 1
    TERMS = (LIMIT,)

    rules: SeventeenRules
    limit: int

    def _first_state(self, deal: int, company: Company) -> "Seventeen":
        first = company.seats[0].id
        return Seventeen(setup=self, deal=deal, company=company, round=0, turn=first, player=first)


@dataclass(frozen=True)
class BetPlaced(Event):
    round: int
    bet: int


@dataclass(frozen=True)
class PlayerDrew(Event):
    hand: Hand


@dataclass(frozen=True)
class Stood(Event):
    total: int


@dataclass(frozen=True)
class BankDrew(Event):
    hand: Hand


@dataclass(frozen=True)
class HandOver(Event):
    verdict: Verdict
    player: int
    bank: int
    bet: int


@dataclass(frozen=True)
class SeventeenView(View):
    """Between rounds the last hand stays on the table; `round` is 0 before the first."""

    setup: SeventeenSetup
    name: str  # of the player whose hand it is
    hand: Hand
    bank_hand: Hand
    bet: int  # of the hand on the table, and the one that Enter repeats
    balance: int
    left: int  # of the limit: the highest bet
    verdict: Verdict | None


@dataclass(frozen=True, kw_only=True)
class Seventeen(State):
    setup: SeventeenSetup
    player: SeatId  # whose hand is on the table
    bet: int = 1
    pack: tuple[Card, ...] = ()
    hand: Hand = field(default_factory=Hand)
    bank_hand: Hand = field(default_factory=Hand)
    verdict: Verdict | None = None

    @property
    def _left(self) -> int:
        return self.setup.limit + self.company.balances[self.player]

    def view(self) -> SeventeenView:
        return SeventeenView(
            *self._seen(),
            name=self.company.seats[self.player].name,
            hand=self.hand,
            bank_hand=self.bank_hand,
            bet=self.bet,
            balance=self.company.balances[self.player],
            left=self._left,
            verdict=self.verdict,
        )

    def _objection(self, move: Move) -> Refusal | None:
        in_play = bool(self.hand.cards) and self.verdict is None
        if move.action in (Action.HIT, Action.STAND):
            return None if in_play else Refusal(Objection.BET_FIRST)
        if in_play:
            return Refusal(Reason.FINISH_ROUND)
        if move.action == Action.BET and not is_between(move.amount, 1, self._left):
            return Refusal(Objection.BET, low=1, high=self._left)
        return None

    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if not (bet := move.amount):
            return self._hit() if move.action == Action.HIT else self._stand()
        number = self.round + 1
        pack = shuffled(self.setup.rules.pack, self.deal, number, "play")
        cleared = replace(
            self, round=number, bet=bet, pack=pack, hand=Hand(), bank_hand=Hand(), verdict=None
        )
        after, events = cleared._hit()
        return after, (BetPlaced(number, bet), *events)

    def _hit(self) -> tuple[Self, tuple[Event, ...]]:
        rules = self.setup.rules
        hand = self.hand.plus(self.pack[len(self.hand.cards)], rules)
        after = replace(self, hand=hand)
        if verdict := rules.early_verdict(hand.total):
            return after._pay(verdict, PlayerDrew(hand))
        return after, (PlayerDrew(hand),)

    def _stand(self) -> tuple[Self, tuple[Event, ...]]:
        rules, player = self.setup.rules, self.hand.total
        events: list[Event] = [Stood(player)]
        bank = Hand()
        while rules.bank_draws(bank.total, player):
            bank = bank.plus(self.pack[len(self.hand.cards) + len(bank.cards)], rules)
            events.append(BankDrew(bank))
        return replace(self, bank_hand=bank)._pay(rules.verdict(player, bank.total), *events)

    def _pay(self, verdict: Verdict, *earlier: Event) -> tuple[Self, tuple[Event, ...]]:
        gain = verdict.sign * self.bet
        limit_reached = self._left + gain == 0
        events = (
            *earlier,
            HandOver(verdict, self.hand.total, self.bank_hand.total, self.bet),
            *([Won(gain, self.player, self.round)] if gain > 0 else []),
            RoundOver((Result(self.player, self.round, self.bet, self.bet + gain),)),
            *([Settled(forced=True)] if limit_reached else []),
        )
        company = self.company.paid(self.player, gain)
        return replace(self, company=company, verdict=verdict, settled=limit_reached), events
