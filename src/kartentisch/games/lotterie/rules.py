"""Lotterie: the bank sells cards, then nine cards of a second pack win prizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple, Self

from kartentisch.core.cards import SKAT_PACK, Card
from kartentisch.core.company import Company, Seat, SeatId
from kartentisch.core.house_rules import BANK_HOLDER, HouseRules
from kartentisch.core.moves import BANKER, SETTLE, Actor, Event, Move, Result, Won
from kartentisch.core.refusal import Reason, Refusal, is_between
from kartentisch.core.rules import ActionTraits, Setup, State, Term, View
from kartentisch.core.shuffle import shuffled

PACK_SIZE = len(SKAT_PACK)
HIGHEST_MULTIPLE = 10
# Where each row lies among the drawn cards. The last "row" is the main prize.
ROWS = (range(0, 2), range(2, 4), range(4, 6), range(6, 8), range(8, 9))
MAIN_PRIZE = len(ROWS)


class Action(StrEnum):
    BUY = "buy"
    BACK = "back"
    PASS = "pass"
    DRAW = "draw"
    NEW_ROUND = "new round"


class Objection(StrEnum):
    MINIMUM_STAKE = auto()
    PRICE = auto()
    SALE_OVER = auto()
    SOLD_OUT = auto()
    FIELD_FULL = auto()
    BASKET_FULL = auto()
    SHARE_REACHED = auto()
    NOTHING_SOLD = auto()
    ROUND_OVER = auto()
    AMBIGUOUS_TEN = auto()
    NOT_A_PURCHASE = auto()
    TOO_MANY_CARDS = auto()
    PURCHASE_IS_FINAL = auto()
    NOTHING_TO_RETURN = auto()


class Temperament(StrEnum):
    """How a computer player buys. The values are stored."""

    CAUTIOUS = auto()
    BOLD = auto()
    COLLECTOR = auto()
    CHASER = auto()


MINIMUM_STAKE = Term("minimum_stake", 3, Objection.MINIMUM_STAKE)


@dataclass(frozen=True)
class LotterieRules(HouseRules):
    CHOICES: ClassVar = {
        "top_prize": (10, 9, 12),
        "share": ("free", "equal"),
        **BANK_HOLDER,
        "take_back": ("no", "yes"),
    }
    WITHOUT_BEARING_ON_ODDS = ("bank_holder", "take_back")

    top_prize: int = 10
    share: str = "free"
    take_back: str = "no"

    def most_cards(self, buyers: int) -> int:
        if self.share == "equal":
            return PACK_SIZE // buyers
        return 32 if buyers <= 2 else 16 if buyers <= 4 else 12

    def factor(self, row: int) -> int:
        """How many times its price a card in this row, counted from 1, receives."""
        return self.top_prize if row == MAIN_PRIZE else row

    @property
    def factors(self) -> tuple[int, ...]:
        """The factor of each drawn card, in the order of turning."""
        return tuple(self.factor(row) for row, places in enumerate(ROWS, 1) for _ in places)


@dataclass(frozen=True)
class LotterieSetup(Setup):
    game = "lotterie"
    ACTIONS: ClassVar = {
        Action.BUY: ActionTraits(by_seat=True, has_amount=True, ends_turn=False),
        Action.BACK: ActionTraits(by_seat=True, ends_turn=False),
        Action.PASS: ActionTraits(by_seat=True),
        **dict.fromkeys([Action.DRAW, Action.NEW_ROUND, SETTLE], ActionTraits(by_lone_player=True)),
    }
    MOST_PLAYERS = 8
    TERMS = (MINIMUM_STAKE,)
    BOT_STYLES = tuple(Temperament)
    BETWEEN_TURNS = Objection.SALE_OVER

    rules: LotterieRules
    minimum_stake: int

    def _first_state(self, deal: int, company: Company) -> "Lotterie":
        return Lotterie.of_round(1, self, deal, company, None, {})

    def price(self, multiple: int) -> int:
        return multiple * self.minimum_stake


class Holding(NamedTuple):
    card: Card
    price: int
    prize: int = 0


class Prize(NamedTuple):
    card: Card
    seat: SeatId | None  # None: the card was not sold
    amount: int


@dataclass(frozen=True)
class Bought(Event):
    seat: SeatId
    card: Card
    price: int


@dataclass(frozen=True)
class Returned(Event):
    seat: SeatId
    card: Card
    price: int


@dataclass(frozen=True)
class Passed(Event):
    to: SeatId


@dataclass(frozen=True)
class RowTurned(Event):
    row: int
    prizes: tuple[Prize, ...]


@dataclass(frozen=True)
class RoundStarted(Event):
    round: int


class Field(NamedTuple):
    seat: Seat
    balance: int
    holdings: tuple[Holding, ...]

    @property
    def stake(self) -> int:
        return sum(holding.price for holding in self.holdings)

    @property
    def winnings(self) -> int:
        return sum(holding.prize for holding in self.holdings)


@dataclass(frozen=True)
class LotterieView(View):
    """`turn` is the buyer, and None outside the sale."""

    setup: LotterieSetup
    fields: tuple[Field, ...]  # of this round's buyers
    without_turn: tuple[Seat, ...]  # not yet asked, while cards remain
    unsold: int
    drawn: tuple[Card, ...]
    rows_turned: int
    bought_before: Mapping[SeatId, tuple[int, ...]]  # the multiples of each one's last purchases

    def bars(self, actor: Actor, action: str) -> StrEnum | None:
        is_invited = action == Action.DRAW and actor in self.last_placed
        return None if is_invited else super().bars(actor, action)

    @property
    def last_placed(self) -> list[SeatId]:
        return _last_placed(self.company, self.rows_turned)

    @property
    def equal_share(self) -> int:
        return PACK_SIZE // len(self.fields)

    @property
    def has_no_buyer_to_come(self) -> bool:
        """Only computer players buy, and would pass the turn round and round."""
        return not self.without_turn and all(field.seat.bot for field in self.fields)

    @property
    def people(self) -> list[Field]:
        return [field for field in self.fields if not field.seat.bot]

    @property
    def buyer_has_no_card(self) -> bool:
        """A person who could still buy one."""
        is_waiting = (field.seat.id == self.turn and not field.holdings for field in self.people)
        return self.unsold > 0 and any(is_waiting)

    def field(self, seat: SeatId) -> Field:
        """Also for those who do not buy in this round."""
        own = next((field for field in self.fields if field.seat.id == seat), None)
        return own or Field(self.company.seats[seat], self.balances[seat], ())

    @property
    def winners(self) -> frozenset[Card]:
        return frozenset(held.card for f in self.fields for held in f.holdings if held.prize)


def _last_placed(company: Company, rows_turned: int) -> list[SeatId]:
    """The people who may turn the main prize, when that is next."""
    if rows_turned != MAIN_PRIZE - 1:
        return []
    people = {seat.id: company.balances[seat.id] for seat in company.present if not seat.bot}
    return [seat for seat, balance in people.items() if balance == min(people.values())]


@dataclass(frozen=True, kw_only=True)
class Lotterie(State):
    setup: LotterieSetup
    sale_pack: tuple[Card, ...]
    draw_pack: tuple[Card, ...]
    buyers: tuple[SeatId, ...]
    holdings: tuple[tuple[Holding, ...], ...]  # in the order of `buyers`
    buyers_asked: int = 1
    sold: int = 0
    sold_before_turn: int = 0
    rows_turned: int = 0
    bought_before: Mapping[SeatId, tuple[int, ...]]

    @classmethod
    def of_round(
        cls,
        number: int,
        setup: LotterieSetup,
        deal: int,
        company: Company,
        last_holder: SeatId | None,
        bought_before: Mapping[SeatId, tuple[int, ...]],
    ) -> Self:
        company, buyers = setup.lined_up(company, last_holder)
        return cls(
            setup=setup,
            deal=deal,
            company=company,
            round=number,
            turn=buyers[0],
            last_holder=last_holder,
            sale_pack=shuffled(SKAT_PACK, deal, number, "sale"),
            draw_pack=shuffled(SKAT_PACK, deal, number, "draw"),
            buyers=buyers,
            holdings=((),) * len(buyers),
            bought_before=bought_before,
        )

    def view(self) -> LotterieView:
        unsold, fields = PACK_SIZE - self.sold, self._fields()
        unasked = fields[self.buyers_asked :] if unsold and self.turn is not None else ()
        return LotterieView(
            *self._seen(),
            fields=fields,
            without_turn=tuple(field.seat for field in unasked),
            unsold=unsold,
            drawn=self.draw_pack[: ROWS[self.rows_turned - 1].stop] if self.rows_turned else (),
            rows_turned=self.rows_turned,
            bought_before=self.bought_before,
        )

    def refusal(self, move: Move) -> Refusal | None:
        if move.action == Action.DRAW and move.actor in _last_placed(
            self.company, self.rows_turned
        ):
            move = move.by(BANKER)
        return super().refusal(move)

    def _objection(self, move: Move) -> Refusal | None:
        round_over = self.rows_turned == MAIN_PRIZE
        match move.action:
            case Action.BACK if self.setup.rules.take_back == "no":
                return Refusal(Objection.PURCHASE_IS_FINAL)
            case Action.BUY if self.turn is not None:
                return self._purchase_refusal(self.turn, move.amount)
            case Action.BACK if self.turn is not None and self.sold == self.sold_before_turn:
                return Refusal(Objection.NOTHING_TO_RETURN)
            case Action.BUY | Action.BACK | Action.PASS:
                return Refusal(Objection.SALE_OVER) if self.turn is None else None
            case Action.DRAW if round_over:
                return Refusal(Objection.ROUND_OVER)
            case Action.DRAW:
                return None if self.sold else Refusal(Objection.NOTHING_SOLD)
        between_rounds = round_over or (move.action == SETTLE and not self.sold)
        return None if between_rounds else Refusal(Reason.FINISH_ROUND)

    def _make(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if move.action == Action.DRAW:
            return self._turn_row()
        if self.turn is None:
            company, stake = self.company, self.setup.minimum_stake
            pairs = zip(self.buyers, self.holdings, strict=True)
            bought = {seat: tuple([h.price // stake for h in held]) for seat, held in pairs if held}
            following = self.of_round(
                self.round + 1,
                self.setup,
                self.deal,
                company,
                company.holder,
                {**self.bought_before, **bought},
            )
            return following, (RoundStarted(following.round),)
        if move.action == Action.PASS:
            place = (self.buyers.index(self.turn) + 1) % len(self.buyers)
            buyer, asked = self.buyers[place], max(self.buyers_asked, place + 1)
            after = self._with(turn=buyer, buyers_asked=asked, sold_before_turn=self.sold)
            return after, (Passed(buyer),)
        held = self._held_by(self.turn)
        if move.amount:
            card, price = self.sale_pack[self.sold], self.setup.price(move.amount)
            after = self._trade(self.turn, (*held, Holding(card, price)), -price)
            return after, (Bought(self.turn, card, price),)
        card, price, _prize = held[-1]
        return self._trade(self.turn, held[:-1], price), (Returned(self.turn, card, price),)

    def _regrouped(self, company: Company) -> Self:
        if self.rows_turned:  # the finished round stays on the table
            return self._with(company=company)
        return self.of_round(
            self.round, self.setup, self.deal, company, self.last_holder, self.bought_before
        )

    def _held_by(self, buyer: SeatId) -> tuple[Holding, ...]:
        return self.holdings[self.buyers.index(buyer)]

    def _fields(self) -> tuple[Field, ...]:
        seats, balances, _holder = self.company
        held = zip(self.buyers, self.holdings, strict=True)
        return tuple([Field(seats[buyer], balances[buyer], cards) for buyer, cards in held])

    def _purchase_refusal(self, buyer: SeatId, multiple: int | None) -> Refusal | None:
        if not is_between(multiple, 1, HIGHEST_MULTIPLE):
            return Refusal(Objection.PRICE, low=1, high=HIGHEST_MULTIPLE)
        if self.sold == PACK_SIZE:
            return Refusal(Objection.SOLD_OUT)
        if len(self._held_by(buyer)) == (most := self.setup.rules.most_cards(len(self.buyers))):
            equal = self.setup.rules.share == "equal"
            reason = Objection.SHARE_REACHED if equal else Objection.FIELD_FULL
            return Refusal(reason, name=self.company.seats[buyer].name, high=most)
        return None

    def _trade(self, buyer: SeatId, held: tuple[Holding, ...], chips: int) -> Self:
        holdings = list(self.holdings)
        holdings[self.buyers.index(buyer)] = held
        company, sold = self.company.paid(buyer, chips), sum(map(len, holdings))
        return self._with(company=company, holdings=tuple(holdings), sold=sold)

    def _turn_row(self) -> tuple[Self, tuple[Event, ...]]:
        row = self.rows_turned + 1
        factor, turned = self.setup.rules.factor(row), (self.draw_pack[i] for i in ROWS[row - 1])
        prizes = {card: Prize(card, None, 0) for card in turned}
        company, holdings = self.company, list(map(list, self.holdings))
        for seat, held in zip(self.buyers, holdings, strict=True):
            for place, (card, price, _prize) in enumerate(held):
                if card in prizes:
                    prizes[card] = Prize(card, seat, factor * price)
                    held[place] = Holding(card, price, factor * price)
                    company = company.paid(seat, factor * price)
        after = self._with(
            company=company, turn=None, holdings=tuple(map(tuple, holdings)), rows_turned=row
        )
        won = (Won(p.amount, p.seat, self.round) for p in prizes.values() if p.seat is not None)
        events = (RowTurned(row, tuple(prizes.values())), *won)
        if row < MAIN_PRIZE:
            return after, events
        results = tuple(Result(f.seat.id, self.round, f.stake, f.winnings) for f in after._fields())
        if self.round != self.setup.rounds:
            return after, (*events, *self._round_over(results))
        after, ending = after._settled_by_force(results)
        return after, (*events, *ending)
