"""The names of things: cards and players."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

from kartentisch.core.cards import Card, Rank
from kartentisch.core.company import Seat
from kartentisch.text.language import _, current, spoken

CardNamer: TypeAlias = Callable[[Card], str]


def rank_index(rank: Rank) -> str:
    return rank.code if rank <= Rank.TEN else spoken().rank_letters[rank - Rank.JACK]


def rank_name(rank: Rank) -> str:
    if rank <= Rank.TEN:
        return rank.code
    return (_("jack"), _("queen"), _("king"), _("ace"))[rank - Rank.JACK]


def card_label(card: Card) -> str:
    return rank_index(card.rank) + card.suit.symbol


def card_name(card: Card) -> str:
    return _card_name(card, current())


@cache
def _card_name(card: Card, _language: str) -> str:
    suit = (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[card.suit]
    return _("{rank} of {suit}", rank=rank_name(card.rank), suit=suit)


def seat_name(seat: Seat) -> str:
    return _("{name} (computer)", name=seat.name) if seat.bot else seat.name


def company(seats: Iterable[Seat]) -> str:
    return ", ".join(map(seat_name, seats))


def held(holder: str, cards: Iterable[str]) -> str:
    return f"{holder}: {', '.join(cards) or _('no cards')}."
