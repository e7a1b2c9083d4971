"""The names of things: cards and players."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import TypeAlias

from kartentisch.core.cards import Card, Rank, Suit
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.rules import View
from kartentisch.vocabulary import days, packs
from kartentisch.vocabulary.language import N_, _, current, ngettext, spoken
from kartentisch.vocabulary.packs import Pack

CardNamer: TypeAlias = Callable[[Card], str]
GERMAN_LETTERS = "UOKA"  # with German suits, in every language
MARKS = {"✅": "+", "❌": "-"}  # for a hand won and not won; and in ASCII


def has_german_suits() -> bool:
    return packs.current() is Pack.GERMAN


def rank_index(rank: Rank) -> str:
    letters = GERMAN_LETTERS if has_german_suits() else spoken().rank_letters
    return rank.code if rank <= Rank.TEN else letters[rank - Rank.JACK]


def rank_name(rank: Rank) -> str:
    if rank <= Rank.TEN:
        return rank.code
    lower = ("Unter", "Ober") if has_german_suits() else (_("jack"), _("queen"))
    return (*lower, _("king"), _("ace"))[rank - Rank.JACK]


def card_label(card: Card) -> str:
    return rank_index(card.rank) + card.suit.symbol


def card_name(card: Card) -> str:
    return _card_name(card, current(), packs.current())


@cache
def _card_name(card: Card, _language: str, _pack: Pack) -> str:
    return _("{rank} of {suit}", rank=rank_name(card.rank), suit=suit_name(card.suit))


def suit_name(suit: Suit) -> str:
    if has_german_suits():
        return (_("acorns"), _("leaves"), _("red hearts"), _("bells"))[suit]
    return (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[suit]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def called(view: View, seat: SeatId) -> str:
    """On a board."""
    return _("You") if seat == view.you else view.name_of(seat)


def about(view: View, seat: SeatId | None, to_you: str, of_other: str, **facts: object) -> str:
    """One of two sentences. The second may use {name}."""
    name = "" if seat is None else view.name_of(seat)
    return _(to_you if seat is not None and seat == view.you else of_other, name=name, **facts)


def seat_name(seat: Seat) -> str:
    return _("{name} (computer)", name=seat.name) if seat.bot else seat.name


def company(seats: Iterable[Seat]) -> str:
    return ", ".join(map(seat_name, seats))


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count)


def round_of(number: int, rounds: int | None) -> str:
    if rounds is None:
        return _("Round {round}", round=number)
    told = (
        N_("Last round: {round} of {rounds}")
        if number == rounds
        else N_("Round {round} of {rounds}")
    )
    return _(told, round=number, rounds=rounds)


def length(count: int | None) -> str:
    """Of an evening, which may be a match."""
    return rounds(count) if count else _("open end")


def match_is_over(count: int) -> str:
    return ngettext("The one round has been played.", "All {count} rounds have been played.", count)


def held(holder: str, cards: Iterable[str]) -> str:
    return f"{holder}: {', '.join(cards) or _('no cards')}."


def puzzle_title(day: date) -> str:
    return _("Puzzle No. {number}", number=str(days.puzzle_number(day)))
