"""Advice from the exact odds. It gets views only, so it knows no more than the player."""

from typing import NamedTuple, Self

from kartentisch.core.cards import Card, Rank
from kartentisch.core.company import SeatId
from kartentisch.games.seventeen.hands import TARGET, Hand, SeventeenRules
from kartentisch.games.seventeen.rules import Action, SeventeenView
from kartentisch.games.seventeen.sheet import HandOdds
from kartentisch.games.seventeen.sheets import sheet_for
from kartentisch.vocabulary.language import N_, _, decimal, ngettext, percent

_WINS = N_(
    "you win {now} of the time if you stand on {total}, and {then} if you draw"
    " and then play your best."
)
_LOSSES = N_(
    "you lose {now} of the time if you stand on {total}, and {then} if you draw"
    " and then play your best."
)
_CHIPS = N_(
    "100 chips return {now} on average if you stand on {total}, and {then} if you draw"
    " and then play your best."
)
_MOST_PLACES = 4
_RISKY = 0.4  # from here on, the count seems to speak against drawing


class Unseen(NamedTuple):
    """The cards that may come next, in a pile for each rank, the lowest first."""

    safe: list[list[Card]]
    exact: list[list[Card]]
    too_high: list[list[Card]]

    @classmethod
    def after(cls, hand: Hand, rules: SeventeenRules) -> Self:
        def total(rank: Rank) -> int:
            return hand.total + rules.points(rank, hand.total, len(hand.cards))

        found = cls([], [], [])
        for rank in sorted(Rank, key=total):
            if pile := [
                card for card in rules.pack if card.rank == rank and card not in hand.cards
            ]:
                found[(total(rank) >= TARGET) + (total(rank) > TARGET)].append(pile)
        return found

    @property
    def counts(self) -> list[int]:
        return [sum(map(len, piles)) for piles in self]


def in_brief(hand: Hand, rules: SeventeenRules) -> str:
    counts = Unseen.after(hand, rules).counts
    if not (count := counts[-1]):
        danger = _("No card is too high.")
    else:
        danger = ngettext(
            "{count} of {cards} cards is too high.",
            "{count} of {cards} cards are too high.",
            count,
            cards=sum(counts),
        )
    odds = sheet_for(rules).hand(hand.ranks)
    take = _("Take one all the same.") if odds.bust > _RISKY else _("Take one.")
    return f"{danger} {take if odds.should_draw else _('Better stop.')}"


def reason(odds: HandOdds) -> str:
    """The advice, and two figures that differ in its favour even as they are rounded.

    Wins or losses alone decide only while the other of the two agrees; ties can outweigh either.
    """
    if odds.should_draw and odds.bust == 0:
        return _("Draw: no card can take you over 21.")
    stand, draw = odds.stand, odds.draw
    better, worse = (draw, stand) if odds.should_draw else (stand, draw)
    figures = []
    if better.win >= worse.win and better.lose <= worse.lose:
        figures.append((_WINS, percent(stand.win), percent(draw.win)))
        figures.append((_LOSSES, percent(stand.lose), percent(draw.lose)))
    figures += [
        (_CHIPS, _of_100_chips(stand.value, places), _of_100_chips(draw.value, places))
        for places in range(_MOST_PLACES + 1)
    ]
    why, now, then = next((each for each in figures if each[1] != each[2]), figures[-1])
    told = N_("Draw: {why}") if odds.should_draw else N_("Stand: {why}")
    return _(told, why=_(why, total=odds.total, now=now, then=then))


def risk(odds: HandOdds, places: int = 0) -> str:
    return _("Chance of going over 21: {bust}.", bust=percent(odds.bust, places))


def _of_100_chips(value: float, places: int) -> str:
    return decimal(100 + 100 * value, places)


def advice(view: SeventeenView, seat: SeatId | None) -> list[str]:
    """For the person whose turn it is. The first call takes a moment, so screens make it aside."""
    if view.settled or view.bot_on_turn or seat not in (None, view.turn):
        return []
    sheet = sheet_for(view.setup.rules)
    if Action.BET in view.allowed:
        back = _of_100_chips(sheet.expected, 1)
        return [_("With the best play, 100 chips bet bring back {back} on average.", back=back)]
    if Action.HIT not in view.allowed:
        return []
    odds = sheet.hand(view.hand.ranks)
    return [in_brief(view.hand, view.setup.rules), *([reason(odds)] if odds.bust else [])]
