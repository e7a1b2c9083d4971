"""Advice from the exact odds. It gets views only, so it knows no more than the player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.seventeen.hands import Hand, SeventeenRules
from kartentisch.games.seventeen.rules import (
    Action,
    BetPlaced,
    HandOver,
    PlayerDrew,
    SeventeenView,
    Stood,
)
from kartentisch.text.language import N_, _, decimal, percent

if TYPE_CHECKING:
    from kartentisch.games.seventeen.solver import HandOdds, Solution


def solved(rules: SeventeenRules) -> "Solution":
    from kartentisch.games.seventeen.solver import solve  # NumPy loads only for those who ask

    return solve(rules)


def reason(odds: "HandOdds") -> str:
    if not odds.should_draw:
        return _(
            "Stand: on {total} you lose {now} of the time, with another card {then}.",
            total=odds.total,
            now=percent(odds.stand.lose),
            then=percent(odds.draw.lose),
        )
    if odds.bust == 0:
        return _("Draw: no card can bust you.")
    return _(
        "Draw: on {total} you win {now} of the time, with another card {then}.",
        total=odds.total,
        now=percent(odds.stand.win),
        then=percent(odds.draw.win),
    )


def advice(view: SeventeenView, seat: SeatId | None) -> list[str]:
    """For the person whose turn it is. The first call takes a moment, so screens make it aside."""
    if view.settled or view.bot_on_turn or seat not in (None, view.turn):
        return []
    solution = solved(view.setup.rules)
    if Action.BET in view.allowed:
        value = decimal(100 * solution.expected, 1, sign=True)
        return [
            _(
                "With the best play, every 100 chips that you bet net {value} on average.",
                value=value,
            )
        ]
    if Action.HIT not in view.allowed:
        return []
    odds = solution.hand(view.hand.ranks)
    numbers = _(
        "On average, in bets: draw {draw}, stand {stand}. Risk of busting: {bust}.",
        draw=decimal(odds.draw.value, 2, sign=True),
        stand=decimal(odds.stand.value, 2, sign=True),
        bust=percent(odds.bust),
    )
    return [reason(odds), numbers]


class _Choice(NamedTuple):
    bet: BetPlaced
    hand: Hand
    drew: bool


def _choices(events: Iterable[Event]) -> Iterator[_Choice]:
    """Every answer to "another card?"."""
    bet, hand = BetPlaced(0, 0, 0), Hand()
    for event in events:
        if isinstance(event, BetPlaced):
            bet, hand = event, Hand()
        elif isinstance(event, PlayerDrew | Stood) and hand.cards:
            yield _Choice(bet, hand, drew=isinstance(event, PlayerDrew))
        if isinstance(event, PlayerDrew):
            hand = event.hand


class _Account(NamedTuple):
    """What a player's own hands came to, apart from those played as the bank."""

    fair: float
    costs: list[tuple[float, _Choice]]
    net: int

    def figures(self) -> dict[str, str]:
        given_away = sum(cost for cost, _choice in self.costs)
        return {
            "fair": decimal(self.fair, 2, sign=True),
            "cost": decimal(given_away, 2),
            "luck": decimal(self.net - self.fair + given_away, 2, sign=True),
        }


def _accounts(view: SeventeenView, events: Sequence[Event]) -> dict[SeatId, _Account]:
    hands = [e for e in events if isinstance(e, HandOver) and not view.company.seats[e.seat].bot]
    if not hands:
        return {}
    solution = solved(view.setup.rules)
    odds_of = cache(solution.hand)
    costs = [
        (choice.bet.bet * odds_of(choice.hand.ranks).cost(drawing=choice.drew), choice)
        for choice in _choices(events)
    ]
    return {
        seat: _Account(
            solution.expected * sum(hand.bet for hand in hands if hand.seat == seat),
            [(cost, choice) for cost, choice in costs if cost and choice.bet.seat == seat],
            sum(hand.gain for hand in hands if hand.seat == seat),
        )
        for seat in sorted({hand.seat for hand in hands})
    }


def luck_and_skill(view: SeventeenView, events: Sequence[Event], seat: SeatId | None) -> list[str]:
    """Splits a player's result into the game's own value, their choices and luck."""
    accounts = _accounts(view, events)
    if seat is None and not view.is_solo:
        told = N_("{name}: best play {fair}, choices cost {cost}, luck {luck}.")
        return [_(told, name=view.name_of(s), **own.figures()) for s, own in accounts.items()]
    if (account := accounts.get(seat or 0)) is None:
        return []
    split = _(
        "The best play averages {fair} chips. Your choices cost {cost}; luck brought {luck}.",
        **account.figures(),
    )
    if not account.costs:
        return [split, _("Every choice was the best one.")]
    cost, worst = max(account.costs, key=lambda pair: pair[0])
    if worst.drew:
        told = N_("Costliest choice ({cost} chips): drawing on {total} in round {round}.")
    else:
        told = N_("Costliest choice ({cost} chips): standing on {total} in round {round}.")
    return [split, _(told, round=worst.bet.round, total=worst.hand.total, cost=decimal(cost, 2))]
