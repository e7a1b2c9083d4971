"""Cards and packs."""

from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    CLUBS = 0
    SPADES = 1
    HEARTS = 2
    DIAMONDS = 3

    @property
    def symbol(self) -> str:
        return "♣♠♥♦"[self]

    @property
    def is_red(self) -> bool:
        return self >= Suit.HEARTS


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def code(self) -> str:
        return str(self.value) if self <= Rank.TEN else self.name[0]


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank.code + self.suit.symbol


# The order is part of the shuffle's definition and must never change.
FULL_PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
SKAT_PACK = tuple(card for card in FULL_PACK if card.rank >= Rank.SEVEN)
