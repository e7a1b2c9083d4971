"""Advice from the exact odds. It gets views only, so it knows no more than the player."""

from collections.abc import Sequence
from functools import cache
from threading import Thread
from typing import TYPE_CHECKING

from kartentisch.games import View
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.lotterie import MAIN_PRIZE, LotterieView
from kartentisch.games.moves import Action
from kartentisch.games.seventeen import SeventeenView
from kartentisch.presentation.language import _, decimal, percent
from kartentisch.table.review import Review

if TYPE_CHECKING:
    from kartentisch.odds.solver import HandOdds, Solution


@cache
def _solution(rules: SeventeenRules) -> "Solution":
    from kartentisch.odds.solver import solve  # NumPy loads only for those who ask

    return solve(rules)


def prepare(rules: HouseRules) -> None:
    """Solve the game aside, so that the first hint is there at once."""
    if isinstance(rules, SeventeenRules):
        Thread(target=_solution, args=[rules]).start()


def advice(view: View, seat: int | None = None) -> list[str]:
    """The first call for 17 & 4 takes a moment, so screens make it in a thread.

    In Lotterie it is for `seat`; by default for the buyer, and in the draw for all who hold cards.
    """
    if view.settled:
        return []
    return _seventeen(view) if isinstance(view, SeventeenView) else _lotterie(view, seat)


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


def _seventeen(view: SeventeenView) -> list[str]:
    solution = _solution(view.setup.rules)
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


def _lotterie(view: LotterieView, seat: int | None) -> list[str]:
    from kartentisch.odds import lotterie as odds

    if view.rows_turned == MAIN_PRIZE:
        return []
    asked = view.buyer if seat is None else seat
    seats: Sequence[int] = range(len(view.fields)) if asked is None else [asked]
    holders = [s for s in seats if view.fields[s].holdings and not view.fields[s].seat.bot]
    if not holders:
        share = percent(odds.card_return(view.setup.rules), 2)
        return [_("On average a card brings back {share} of its price.", share=share)]
    chances = {view.fields[s].seat.name: odds.at_the_table(view, s) for s in holders}
    if len(chances) > 1:
        each = ", ".join(f"{name} ({percent(hope.ahead)})" for name, hope in chances.items())
        return [_("Chance to end the round ahead: {each}.", each=each)]
    return [
        _(
            "Chances for {name}: a prize {any}, ending ahead {ahead}, main prize {main}.",
            name=name,
            any=percent(hope.any_prize),
            ahead=percent(hope.ahead),
            main=percent(hope.main_prize),
        )
        for name, hope in chances.items()
    ]


def luck_and_skill(view: View, review: Review) -> list[str]:
    """Splits a 17 & 4 balance into the game's own value, the player's choices and luck."""
    if not isinstance(view, SeventeenView) or not review.results:
        return []
    solution = _solution(view.setup.rules)
    odds_of = cache(solution.hand)
    costs = [
        (choice.bet * odds_of(choice.hand.ranks).cost(drawing=choice.drew), choice)
        for choice in review.choices
    ]
    fair = solution.expected * sum(result.staked for result in review.results)
    given_away = sum(cost for cost, _choice in costs)
    lines = [
        _(
            "The best play averages {fair} chips. Your choices cost {cost}; luck brought {luck}.",
            fair=decimal(fair, 2, sign=True),
            cost=decimal(given_away, 2),
            luck=decimal(view.balance - fair + given_away, 2, sign=True),
        )
    ]
    if not given_away:
        return [*lines, _("Every choice was the best one.")]
    cost, worst = max(costs, key=lambda pair: pair[0])
    facts = {
        "round": worst.round,
        "total": worst.hand.total,
        "cost": decimal(cost, 2),
    }
    if worst.drew:
        return [
            *lines,
            _("Costliest choice ({cost} chips): drawing on {total} in round {round}.", **facts),
        ]
    return [
        *lines,
        _("Costliest choice ({cost} chips): standing on {total} in round {round}.", **facts),
    ]
