"""17 & 4: each player in turn against the bank, as near to 21 as they dare."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple, Self

from kartentisch.core.cards import Card
from kartentisch.core.company import Company, SeatId
from kartentisch.core.moves import SETTLE, SKIP, Decided, Event, Move, Result, SatOut, Won
from kartentisch.core.refusal import Reason, Refusal, is_between
from kartentisch.core.rules import ActionTraits, Setup, State, Term, View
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
    NOBODY_ELSE = auto()
    NOT_A_RANK = auto()
    NOT_IN_PACK = auto()
    HAND_FINISHED = auto()


class Style(StrEnum):
    """How a computer player bets and draws. The values are stored."""

    CAUTIOUS = auto()
    BOLD = auto()
    COPYCAT = auto()
    DOUBLER = auto()


LIMIT = Term("limit", 1_000_000, Objection.LIMIT)
_ANSWERS = (Action.HIT, Action.STAND)
_NO_CARDS = Hand()


@dataclass(frozen=True)
class SeventeenSetup(Setup):
    game = "17und4"
    ACTIONS: ClassVar = {
        Action.BET: ActionTraits(by_seat=True, has_amount=True),
        **dict.fromkeys((*_ANSWERS, SKIP), ActionTraits(by_seat=True)),
        SETTLE: ActionTraits(by_lone_player=True),
    }
    MOST_PLAYERS = 8
    TERMS = (LIMIT,)
    BOT_STYLES = tuple(Style)

    rules: SeventeenRules
    limit: int

    def has_something_left(self, balance: int) -> bool:
        return self.limit + balance > 0

    def highest_bet(self, company: Company, seat: SeatId) -> int:
        """Neither the player nor whoever holds the bank may lose more than is left."""
        payer = seat if company.holder is None else company.holder
        return self.limit + min(company.balances[seat], company.balances[payer])

    def _first_state(self, deal: int, company: Company) -> "Seventeen":
        first = Seventeen(setup=self, deal=deal, company=company, round=0, turn=0, player=0)
        return first._regrouped(company)


@dataclass(frozen=True)
class BetPlaced(Event):
    seat: SeatId
    round: int
    bet: int


@dataclass(frozen=True)
class PlayerDrew(Event):
    seat: SeatId
    hand: Hand
    bet: int
    round: int


@dataclass(frozen=True)
class Stood(Event):
    seat: SeatId
    hand: Hand
    bet: int
    round: int


@dataclass(frozen=True)
class BankDrew(Event):
    hand: Hand


@dataclass(frozen=True)
class HandOver(Decided):
    seat: SeatId
    verdict: Verdict
    hand: Hand
    bank_hand: Hand
    bet: int
    round: int

    @property
    def gain(self) -> int:
        return self.verdict.sign * self.bet


@dataclass(frozen=True)
class NothingLeft(Event):
    """For a player, or the bank's holder, while the evening goes on."""

    seat: SeatId


class CutShort(Event):
    """The bank's holder has nothing left, so the rest of the round is not played."""


class AllSatOut(Event):
    """So the round starts again."""


class Takings(NamedTuple):
    """A player's round as the bank's holder, so far."""

    round: int
    bets: int = 0
    gain: int = 0


@dataclass(frozen=True)
class SeventeenView(View):
    """A finished hand stays on the table until the next bet; `round` is 0 before the first."""

    setup: SeventeenSetup
    player: SeatId  # whose hand it is
    opponent: SeatId | None  # who holds the bank against that hand
    hand: Hand
    bank_hand: Hand
    bet: int
    verdict: Verdict | None
    last_hands: Mapping[SeatId, HandOver]
    takings: Mapping[SeatId, Takings]  # each one's latest
    sitting_out: tuple[SeatId, ...]  # in this round

    @property
    def round_shown(self) -> int:
        has_next_holder = self.opponent != self.company.holder and not self.settled
        counts_down = self.setup.rounds is not None and self.is_between_rounds
        return max(1, self.round + (has_next_holder or counts_down))

    @property
    def name(self) -> str:
        return self.name_of(self.player)

    @property
    def is_solo(self) -> bool:
        return len(self.company.seats) == 1

    @property
    def highest_bet(self) -> int:
        return 0 if self.turn is None else self.setup.highest_bet(self.company, self.turn)

    @property
    def last_bet(self) -> int:
        """Of the player whose turn it is."""
        return 1 if self.turn is None else self.last_bet_of(self.turn)

    def last_bet_of(self, seat: SeatId) -> int:
        return self.last_hands[seat].bet if seat in self.last_hands else 1

    def as_bank(self, seat: SeatId) -> Takings | None:
        """If that is what it does in this round, or else what it did last."""
        takings, holds = self.takings.get(seat), seat == self.company.holder and not self.settled
        is_dealt = seat == self.player and self.hand.cards
        last_round = self.last_hands[seat].round if seat in self.last_hands else 0
        since = self.round if holds or is_dealt else last_round
        return takings if takings and takings.round >= since else None

    def left(self, seat: SeatId) -> int:
        """Of the limit."""
        return self.setup.limit + self.balances[seat]


@dataclass(frozen=True, kw_only=True)
class Seventeen(State):
    setup: SeventeenSetup
    to_play: tuple[SeatId, ...] = ()  # in this round, after the one whose turn it is
    results: tuple[Result, ...] = ()  # of this round so far
    last_hands: Mapping[SeatId, HandOver] = field(default_factory=dict)
    takings: Mapping[SeatId, Takings] = field(default_factory=dict)
    sitting_out: tuple[SeatId, ...] = ()
    hands_dealt: int = 0
    player: SeatId
    opponent: SeatId | None = None
    bet: int = 1
    pack: tuple[Card, ...] = ()
    hand: Hand = field(default_factory=Hand)
    bank_hand: Hand = field(default_factory=Hand)
    verdict: Verdict | None = None

    def view(self) -> SeventeenView:
        hand = self.player, self.opponent, self.hand, self.bank_hand, self.bet, self.verdict
        return SeventeenView(*self._seen(), *hand, self.last_hands, self.takings, self.sitting_out)

    @property
    def _has_hand_in_play(self) -> bool:
        return self.verdict is None and bool(self.hand.cards)

    def _objection(self, move: Move) -> Refusal | None:
        in_play = self._has_hand_in_play
        if move.action in _ANSWERS:
            return None if in_play else Refusal(Objection.BET_FIRST)
        if in_play or (move.action == SETTLE and self.results):
            return Refusal(Reason.FINISH_ROUND)
        if move.action == SKIP and len(self.company.present) == 1:
            return Refusal(Objection.NOBODY_ELSE)
        if move.action == Action.BET and self.turn is not None:
            highest = self.setup.highest_bet(self.company, self.turn)
            if not is_between(move.amount, 1, highest):
                return Refusal(Objection.BET, low=1, high=highest)
        return None

    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if move.action == SKIP:
            after, following = self._sit_out()
            return after, tuple(following)
        if not (bet := move.amount):
            return self._hit() if move.action == Action.HIT else self._stand()
        cleared = self._with(
            round=self.round + (not self.results),
            hands_dealt=self.hands_dealt + 1,
            pack=shuffled(self.setup.rules.pack, self.deal, self.hands_dealt + 1, "play"),
            player=self.turn,
            opponent=self.company.holder,
            bet=bet,
            hand=_NO_CARDS,
            bank_hand=_NO_CARDS,
            verdict=None,
        )
        after, events = cleared._booked(bet, 0)._hit()
        return after, (BetPlaced(cleared.player, cleared.round, bet), *events)

    def _regrouped(self, company: Company) -> Self:
        company, (first, *rest) = self.setup.lined_up(company, self.last_holder)
        after = self._with(
            company=company, turn=first, to_play=tuple(rest), results=(), sitting_out=()
        )
        return after if self.hands_dealt else after._with(player=first, opponent=company.holder)

    def _hit(self) -> tuple[Self, tuple[Event, ...]]:
        rules = self.setup.rules
        hand = self.hand.plus(self.pack[len(self.hand.cards)], rules)
        after, drew = self._with(hand=hand), PlayerDrew(self.player, hand, self.bet, self.round)
        if verdict := rules.early_verdict(hand.total):
            return after._pay(verdict, drew)
        return after, (drew,)

    def _stand(self) -> tuple[Self, tuple[Event, ...]]:
        rules, player = self.setup.rules, self.hand.total
        events: list[Event] = [Stood(self.player, self.hand, self.bet, self.round)]
        bank, pack = _NO_CARDS, iter(self.pack[len(self.hand.cards) :])
        while rules.bank_draws(bank.total, player):
            bank = bank.plus(next(pack), rules)
            events.append(BankDrew(bank))
        return self._with(bank_hand=bank)._pay(rules.verdict(player, bank.total), *events)

    def _pay(self, verdict: Verdict, *earlier: Event) -> tuple[Self, tuple[Event, ...]]:
        over = HandOver(self.player, verdict, self.hand, self.bank_hand, self.bet, self.round)
        gain = over.gain
        after, following = (
            self._booked(0, -gain)
            ._with(
                company=self.company.paid(self.player, gain),
                verdict=verdict,
                results=(*self.results, Result(self.player, self.round, self.bet, self.bet + gain)),
                last_hands={**self.last_hands, self.player: over},
            )
            ._go_on(loser=self.player if gain < 0 else self.company.holder)
        )
        won = [Won(gain, self.player, self.round)] if gain > 0 else []
        return after, (*earlier, over, *won, *following)

    def _booked(self, bet: int, gain: int) -> Self:
        """For the bank's holder."""
        if (holder := self.company.holder) is None:
            return self
        earlier = self.takings.get(holder)
        so_far = earlier if earlier and earlier.round == self.round else Takings(self.round)
        takings = Takings(self.round, so_far.bets + bet, so_far.gain + gain)
        return self._with(takings={**self.takings, holder: takings})

    def _past_those_who_go(self) -> tuple[Self, list[Event]]:
        if self.turn is None or self.company.seats[self.turn].stays:
            return self, []
        return (self, []) if self._has_hand_in_play or self.old_moves else self._sit_out()

    def _sit_out(self) -> tuple[Self, list[Event]]:
        assert self.turn is not None
        after, events = self._with(sitting_out=(*self.sitting_out, self.turn))._next_hand()
        return after, [SatOut(self.turn), *events]

    def _go_on(self, loser: SeatId | None) -> tuple[Self, list[Event]]:
        """After a hand: to the next one, the next round or the settlement."""
        if loser is None or self.setup.has_something_left(self.company.balances[loser]):
            return self._next_hand()
        if self._next_table() is None:
            return self._settled_by_force(self.results)
        is_cut_short = bool(self.to_play) and loser == self.company.holder
        after, events = (self._with(to_play=()) if is_cut_short else self)._next_hand()
        return after, [NothingLeft(loser), *([CutShort()] if is_cut_short else []), *events]

    def _next_hand(self) -> tuple[Self, list[Event]]:
        if self.to_play:
            return self._with(turn=self.to_play[0], to_play=self.to_play[1:])._past_those_who_go()
        if not self.results:
            return self._regrouped(self.company), [AllSatOut()]
        if self.round == self.setup.rounds:
            return self._settled_by_force(self.results)
        company, changes = self._wishes_granted()
        after = self._with(last_holder=company.holder)._regrouped(company)
        return after, [*self._round_over(self.results), *changes]
