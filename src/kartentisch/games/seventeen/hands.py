"""How 17 & 4 counts and compares hands. The game, the solver and the simulator all ask here."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

from kartentisch.core.cards import FULL_PACK, SKAT_PACK, Card, Rank
from kartentisch.core.house_rules import BANK_HOLDER, HouseRules

TARGET = 21
HIGH_ACE = 11
BANK_STANDS_FROM = 17
_COURT_POINTS = {Rank.JACK: 2, Rank.QUEEN: 3, Rank.KING: 4}
_FIXED_POINTS = {rank: rank.value for rank in Rank if rank <= Rank.TEN} | _COURT_POINTS


class Verdict(Enum):
    PLAYER_21 = auto()
    PLAYER_BUST = auto()
    BANK_21 = auto()
    BANK_BUST = auto()
    PLAYER_HIGHER = auto()
    BANK_HIGHER = auto()
    TIE = auto()
    TIE_TO_BANK = auto()

    @property
    def sign(self) -> int:
        """What the player gains, in bets."""
        if self in (Verdict.PLAYER_21, Verdict.BANK_BUST, Verdict.PLAYER_HIGHER):
            return 1
        return 0 if self is Verdict.TIE else -1


@dataclass(frozen=True)
class SeventeenRules(HouseRules):
    CHOICES: ClassVar = {
        "deck": (52, 32),
        "ace": ("11or1", "11"),
        "bank": ("17", "chase"),
        "ties": ("push", "bank"),
        **BANK_HOLDER,
    }

    deck: int = 52
    ace: str = "11or1"
    bank: str = "17"
    ties: str = "push"

    @classmethod
    def given(cls, deck: int, ace: str | int, bank: str | int, ties: str, holder: str) -> Self:
        """From a program, which may well write 11 and 17 as numbers."""
        return cls(deck, str(ace), str(bank), ties, bank_holder=holder)

    @property
    def pack(self) -> tuple[Card, ...]:
        return FULL_PACK if self.deck == len(FULL_PACK) else SKAT_PACK

    def points(self, rank: Rank, total: int = 0, held: int = 0) -> int:
        """What this card adds to a hand of `held` cards that counts `total`."""
        if points := _FIXED_POINTS.get(rank):
            return points
        if held == 1 and total == HIGH_ACE:
            return TARGET - HIGH_ACE
        return 1 if self.ace == "11or1" and total + HIGH_ACE > TARGET else HIGH_ACE

    def bank_draws(self, bank: int, player: int) -> bool:
        return bank < (player if self.bank == "chase" else BANK_STANDS_FROM)

    def early_verdict(self, player: int) -> Verdict | None:
        """The verdict if the player's total ends the round before the bank draws."""
        if player < TARGET:
            return None
        return Verdict.PLAYER_21 if player == TARGET else Verdict.PLAYER_BUST

    def verdict(self, player: int, bank: int) -> Verdict:
        """The verdict once the player has stood and the bank has drawn."""
        if bank >= TARGET:
            return Verdict.BANK_21 if bank == TARGET else Verdict.BANK_BUST
        if bank == player:
            return Verdict.TIE if self.ties == "push" else Verdict.TIE_TO_BANK
        return Verdict.PLAYER_HIGHER if player > bank else Verdict.BANK_HIGHER


class Hand(NamedTuple):
    cards: tuple[Card, ...] = ()
    points: tuple[int, ...] = ()  # what each card counted when it was drawn
    total: int = 0

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return tuple(card.rank for card in self.cards)

    @property
    def is_bust(self) -> bool:
        return self.total > TARGET

    @property
    def is_double_ace(self) -> bool:
        return self.ranks == (Rank.ACE, Rank.ACE)

    def plus(self, card: Card, rules: SeventeenRules) -> "Hand":
        points = rules.points(card.rank, self.total, len(self.cards))
        return Hand((*self.cards, card), (*self.points, points), self.total + points)
