"""17 & 4: one player against the bank, as near to 21 as they dare."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeAlias

from kartentisch.games.cards import Card
from kartentisch.games.hands import Hand, SeventeenRules, Verdict
from kartentisch.games.moves import Action, Move, Result, RoundOver, Settled
from kartentisch.games.refusal import Reason, Refusal, is_between, require_between
from kartentisch.games.seats import Seat, check_seats
from kartentisch.games.shuffle import shuffled

HIGHEST_LIMIT = 1_000_000


@dataclass(frozen=True)
class SeventeenSetup:
    game: ClassVar[str] = "17und4"

    seats: tuple[Seat, ...]
    limit: int
    rules: SeventeenRules

    def __post_init__(self) -> None:
        require_between(Reason.PLAYERS, len(self.seats), 1, 1)
        require_between(Reason.LIMIT, self.limit, 1, HIGHEST_LIMIT)
        check_seats(self.seats)


@dataclass(frozen=True)
class BetPlaced:
    round: int
    bet: int


@dataclass(frozen=True)
class PlayerDrew:
    hand: Hand


@dataclass(frozen=True)
class Stood:
    total: int


@dataclass(frozen=True)
class BankDrew:
    hand: Hand


@dataclass(frozen=True)
class HandOver:
    verdict: Verdict
    player: int
    bank: int
    bet: int


Event: TypeAlias = BetPlaced | PlayerDrew | Stood | BankDrew | HandOver | RoundOver | Settled


@dataclass(frozen=True)
class SeventeenView:
    """All that may be seen. Between rounds the last hand stays on the table."""

    setup: SeventeenSetup
    round: int  # of the hand on the table; 0 before the first
    hand: Hand
    bank_hand: Hand
    bet: int  # of the hand on the table, and the one that Enter repeats
    balance: int
    bank: int
    left: int  # of the limit: the highest bet
    verdict: Verdict | None
    settled: bool
    allowed: frozenset[Action]

    @property
    def name(self) -> str:
        return self.setup.seats[0].name

    @property
    def balances(self) -> tuple[int, ...]:
        return (self.balance,)


@dataclass(frozen=True)
class Seventeen:
    setup: SeventeenSetup
    deal: int
    round: int = 0
    balance: int = 0
    bet: int = 1
    pack: tuple[Card, ...] = ()
    hand: Hand = field(default_factory=Hand)
    bank_hand: Hand = field(default_factory=Hand)
    verdict: Verdict | None = None
    settled: bool = False

    @property
    def balances(self) -> tuple[int, ...]:
        return (self.balance,)

    @property
    def _left(self) -> int:
        return self.setup.limit + self.balance

    def refusal(self, move: Move) -> Refusal | None:
        if self.settled:
            return Refusal(Reason.SETTLED)
        in_play = bool(self.hand.cards) and self.verdict is None
        match move.action:
            case Action.BET | Action.SETTLE if in_play:
                return Refusal(Reason.FINISH_ROUND)
            case Action.BET if not is_between(move.amount, 1, self._left):
                return Refusal(Reason.BET, low=1, high=self._left)
            case Action.BET | Action.SETTLE:
                return None
            case Action.HIT | Action.STAND:
                return None if in_play else Refusal(Reason.BET_FIRST)
        return Refusal(Reason.UNKNOWN_MOVE)

    def apply(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if refusal := self.refusal(move):
            raise refusal
        match move.action:
            case Action.BET:
                number = self.round + 1
                pack = shuffled(self.setup.rules.pack, self.deal, number, "play")
                fresh = type(self)(self.setup, self.deal, number, self.balance, move.amount, pack)
                after, events = fresh._hit()
                return after, (BetPlaced(number, move.amount), *events)
            case Action.HIT:
                return self._hit()
            case Action.STAND:
                return self._stand()
        return replace(self, settled=True), (Settled(),)

    def view(self) -> SeventeenView:
        return SeventeenView(
            setup=self.setup,
            round=self.round,
            hand=self.hand,
            bank_hand=self.bank_hand,
            bet=self.bet,
            balance=self.balance,
            bank=-self.balance,
            left=self._left,
            verdict=self.verdict,
            settled=self.settled,
            allowed=frozenset(action for action in Action if not self.refusal(Move(action, 1))),
        )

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
            RoundOver((Result(0, self.round, self.bet, self.bet + gain),)),
            *([Settled(limit_reached=True)] if limit_reached else []),
        )
        after = replace(self, balance=self.balance + gain, verdict=verdict, settled=limit_reached)
        return after, events
