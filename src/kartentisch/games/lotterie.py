"""Lotterie: the bank sells cards, then nine cards of a second pack win prizes."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self, TypeAlias

from kartentisch.games.cards import SKAT_PACK, Card
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.moves import Action, Move, Result, RoundOver, Settled
from kartentisch.games.refusal import Reason, Refusal, is_between, require_between
from kartentisch.games.seats import Seat, check_seats
from kartentisch.games.shuffle import shuffled

PACK_SIZE = len(SKAT_PACK)
MOST_PLAYERS = 8
HIGHEST_MINIMUM_STAKE = 3
HIGHEST_MULTIPLE = 10
# Where each row lies among the drawn cards. The last "row" is the main prize.
ROWS = (range(0, 2), range(2, 4), range(4, 6), range(6, 8), range(8, 9))
MAIN_PRIZE = len(ROWS)


@dataclass(frozen=True)
class LotterieRules(HouseRules):
    CHOICES: ClassVar = {"top_prize": (10, 9), "share": ("free", "equal")}

    top_prize: int = 10
    share: str = "free"

    def factor(self, row: int) -> int:
        """How many times its price a card in this row, counted from 1, receives."""
        return self.top_prize if row == MAIN_PRIZE else row

    @property
    def factors(self) -> tuple[int, ...]:
        """The factor of each drawn card, in the order of turning."""
        return tuple(self.factor(row) for row, places in enumerate(ROWS, 1) for _ in places)


@dataclass(frozen=True)
class LotterieSetup:
    game: ClassVar[str] = "lotterie"

    seats: tuple[Seat, ...]
    minimum_stake: int
    rules: LotterieRules

    def __post_init__(self) -> None:
        require_between(Reason.PLAYERS, len(self.seats), 1, MOST_PLAYERS)
        if self.seats[0].bot:
            raise Refusal(Reason.PLAYERS, low=1, high=MOST_PLAYERS)
        require_between(Reason.MINIMUM_STAKE, self.minimum_stake, 1, HIGHEST_MINIMUM_STAKE)
        check_seats(self.seats)

    @property
    def equal_share(self) -> int:
        return PACK_SIZE // len(self.seats)

    @property
    def field_size(self) -> int:
        players = len(self.seats)
        return 32 if players <= 2 else 16 if players <= 4 else 12

    @property
    def most_cards(self) -> int:
        return self.equal_share if self.rules.share == "equal" else self.field_size

    def price(self, multiple: int) -> int:
        return multiple * self.minimum_stake


class Holding(NamedTuple):
    card: Card
    price: int
    prize: int = 0


class Prize(NamedTuple):
    card: Card
    seat: int | None  # None: the card was not sold
    amount: int


@dataclass(frozen=True)
class Bought:
    seat: int
    card: Card
    price: int


@dataclass(frozen=True)
class Passed:
    to: int


@dataclass(frozen=True)
class RowTurned:
    row: int
    prizes: tuple[Prize, ...]


@dataclass(frozen=True)
class RoundStarted:
    round: int


Event: TypeAlias = Bought | Passed | RowTurned | RoundStarted | RoundOver | Settled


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
class LotterieView:
    """All that may be seen."""

    setup: LotterieSetup
    round: int
    fields: tuple[Field, ...]
    buyer: int | None  # None outside the sale
    without_turn: tuple[int, ...]  # seats not yet asked, while cards remain
    bank: int
    unsold: int
    drawn: tuple[Card, ...]
    rows_turned: int
    settled: bool
    allowed: frozenset[Action]

    @property
    def balances(self) -> tuple[int, ...]:
        return tuple(field.balance for field in self.fields)

    @property
    def winners(self) -> frozenset[Card]:
        return frozenset(held.card for f in self.fields for held in f.holdings if held.prize)


@dataclass(frozen=True)
class Lotterie:
    setup: LotterieSetup
    deal: int
    round: int
    balances: tuple[int, ...]
    sale_pack: tuple[Card, ...]
    draw_pack: tuple[Card, ...]
    holdings: tuple[tuple[Holding, ...], ...]
    buyer: int = 0
    seats_asked: int = 1
    sold: int = 0
    rows_turned: int = 0
    settled: bool = False

    @classmethod
    def begin(cls, setup: LotterieSetup, deal: int) -> Self:
        return cls._round(setup, deal, 1, (0,) * len(setup.seats))

    @classmethod
    def _round(
        cls, setup: LotterieSetup, deal: int, number: int, balances: tuple[int, ...]
    ) -> Self:
        sale, draw = (shuffled(SKAT_PACK, deal, number, purpose) for purpose in ("sale", "draw"))
        return cls(setup, deal, number, balances, sale, draw, ((),) * len(setup.seats))

    def refusal(self, move: Move) -> Refusal | None:
        if self.settled:
            return Refusal(Reason.SETTLED)
        round_over = self.rows_turned == MAIN_PRIZE
        match move.action:
            case Action.BUY | Action.PASS if self.rows_turned:
                return Refusal(Reason.SALE_OVER)
            case Action.BUY:
                return self._purchase_refusal(move.amount)
            case Action.PASS:
                return None
            case Action.DRAW if round_over:
                return Refusal(Reason.ROUND_OVER)
            case Action.DRAW:
                return None if self.sold else Refusal(Reason.NOTHING_SOLD)
            case Action.NEW_ROUND:
                return None if round_over else Refusal(Reason.FINISH_ROUND)
            case Action.SETTLE:
                return None if round_over or not self.sold else Refusal(Reason.FINISH_ROUND)
        return Refusal(Reason.UNKNOWN_MOVE)

    def apply(self, move: Move) -> tuple[Self, tuple[Event, ...]]:
        if refusal := self.refusal(move):
            raise refusal
        match move.action:
            case Action.BUY:
                return self._sell(self.setup.price(move.amount))
            case Action.PASS:
                buyer = (self.buyer + 1) % len(self.setup.seats)
                asked = max(self.seats_asked, buyer + 1)
                return replace(self, buyer=buyer, seats_asked=asked), (Passed(buyer),)
            case Action.DRAW:
                return self._turn_row()
            case Action.NEW_ROUND:
                following = self._round(self.setup, self.deal, self.round + 1, self.balances)
                return following, (RoundStarted(following.round),)
        return replace(self, settled=True), (Settled(),)

    def view(self) -> LotterieView:
        on_sale = not self.rows_turned and not self.settled
        unsold = PACK_SIZE - self.sold
        unasked = range(self.seats_asked, len(self.setup.seats))
        return LotterieView(
            setup=self.setup,
            round=self.round,
            fields=self._fields(),
            buyer=self.buyer if on_sale else None,
            without_turn=tuple(unasked) if on_sale and unsold else (),
            bank=-sum(self.balances),
            unsold=unsold,
            drawn=self.draw_pack[: ROWS[self.rows_turned - 1].stop] if self.rows_turned else (),
            rows_turned=self.rows_turned,
            settled=self.settled,
            allowed=frozenset(action for action in Action if not self.refusal(Move(action, 1))),
        )

    def _fields(self) -> tuple[Field, ...]:
        return tuple(map(Field, self.setup.seats, self.balances, self.holdings))

    def _purchase_refusal(self, multiple: int) -> Refusal | None:
        if not is_between(multiple, 1, HIGHEST_MULTIPLE):
            return Refusal(Reason.PRICE, low=1, high=HIGHEST_MULTIPLE)
        if self.sold == PACK_SIZE:
            return Refusal(Reason.SOLD_OUT)
        if len(self.holdings[self.buyer]) == self.setup.most_cards:
            equal = self.setup.rules.share == "equal"
            return Refusal(
                Reason.SHARE_REACHED if equal else Reason.FIELD_FULL,
                name=self.setup.seats[self.buyer].name,
                high=self.setup.most_cards,
            )
        return None

    def _sell(self, price: int) -> tuple[Self, tuple[Event, ...]]:
        card = self.sale_pack[self.sold]
        balances, holdings = list(self.balances), list(self.holdings)
        balances[self.buyer] -= price
        holdings[self.buyer] += (Holding(card, price),)
        after = replace(
            self, balances=tuple(balances), holdings=tuple(holdings), sold=self.sold + 1
        )
        return after, (Bought(self.buyer, card, price),)

    def _turn_row(self) -> tuple[Self, tuple[Event, ...]]:
        row = self.rows_turned + 1
        factor = self.setup.rules.factor(row)
        prizes = {
            self.draw_pack[place]: Prize(self.draw_pack[place], None, 0) for place in ROWS[row - 1]
        }
        balances, holdings = list(self.balances), list(map(list, self.holdings))
        for seat, held in enumerate(holdings):
            for place, (card, price, _prize) in enumerate(held):
                if card in prizes:
                    prizes[card] = Prize(card, seat, factor * price)
                    held[place] = Holding(card, price, factor * price)
                    balances[seat] += factor * price
        after = replace(
            self, balances=tuple(balances), holdings=tuple(map(tuple, holdings)), rows_turned=row
        )
        turned = RowTurned(row, tuple(prizes.values()))
        if row < MAIN_PRIZE:
            return after, (turned,)
        results = (
            Result(seat, self.round, field.stake, field.winnings)
            for seat, field in enumerate(after._fields())
        )
        return after, (turned, RoundOver(tuple(results)))
