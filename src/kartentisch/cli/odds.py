"""`kartentisch odds`: the exact odds, as a report or as JSON."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from kartentisch.cli import flags
from kartentisch.games import LOTTERIE, SEVENTEEN
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.lotterie import LotterieRules
from kartentisch.plain import figures
from kartentisch.plain.console import Console
from kartentisch.presentation import answers, coach, words
from kartentisch.presentation.language import _, decimal, percent

if TYPE_CHECKING:
    from kartentisch.odds.solver import HandOdds, Solution

_EXCEPTIONS_NAMED = 6


def command() -> click.Group:
    hand = click.Option(["--hand"], metavar="10,7", help=_("A hand, in the order drawn."))
    return click.Group(
        "odds",
        help=_("The exact odds of a game, a hand or a set of cards."),
        params=flags.shared("plain"),
        commands=[
            click.Command(
                SEVENTEEN,
                help=_("The game's value and when to draw, or the odds of one hand."),
                callback=_seventeen,
                params=[hand, *game_flags(SEVENTEEN)],
            ),
            click.Command(
                LOTTERIE,
                help=_("What a card returns, or every result of a set of cards."),
                callback=_lotterie,
                params=[cards_flag(), *game_flags(LOTTERIE)],
            ),
        ],
    )


def game_flags(game: str) -> list[click.Parameter]:
    return [*flags.house_rules(game), flags.as_json(), *flags.shared("plain")]


def cards_flag() -> click.Parameter:
    about = _("The player's cards, as multiples of the minimum stake.")
    return click.Option(["--cards"], metavar="2,2,10", default="1", help=about)


def title(game: str, rules: HouseRules) -> list[str]:
    return [words.game_name(game), *(f"  {line}" for line in words.house_rules(rules)), ""]


def _seventeen(hand: str | None, as_json: bool, **chosen: str | None) -> None:
    from kartentisch.odds.solver import solve

    rules = SeventeenRules.from_text(chosen)
    solution = solve(rules)
    odds = None if hand is None else solution.hand(answers.ranks(hand))
    if as_json:
        print(json.dumps({"expected": solution.expected, **_details(solution, odds)}))
    else:
        report = _hand_report(odds) if odds else _game_report(solution)
        Console().say(*title(SEVENTEEN, rules), *report)


def _details(solution: "Solution", odds: "HandOdds | None") -> dict[str, object]:
    if odds is None:
        return {"draw_on": [row.total for row in solution.chart() if row.should_draw]}
    return {
        "total": odds.total,
        "draw": odds.draw.value,
        "stand": odds.stand.value,
        "best": "draw" if odds.should_draw else "stand",
        "bust": odds.bust,
        "chances": {"draw": odds.draw._asdict(), "stand": odds.stand._asdict()},
    }


def _game_report(solution: "Solution") -> Iterator[str]:
    yield _(
        "With the best play a round is worth {value} bets ({share} %).",
        value=decimal(solution.expected, 9, sign=True),
        share=decimal(100 * solution.expected, 2, sign=True),
    )
    yield ""
    chart, look = solution.chart(), flags.style()
    rows = [
        [
            *(str(row.total), decimal(row.draw, 3, sign=True), decimal(row.stand, 3, sign=True)),
            (_("draw a card") if row.should_draw else _("stand"))
            + (" *" if row.exceptions else ""),
        ]
        for row in chart
    ]
    header, *lines = figures.columns([_("Total"), _("Draw"), _("Stand"), _("Best")], rows, ">>><")
    yield header
    width = max(map(len, lines))
    for row, line in zip(chart, lines, strict=True):
        lead = look.bar(abs(row.draw - row.stand) / 2, 30)
        colour = figures.GREEN if row.should_draw else figures.RED
        yield look.paint(f"{line:{width}}  {lead}".rstrip(), colour)
    yield ""
    yield _("Values are in bets. The longer the bar, the clearer the choice.")
    for row in chart:
        if row.exceptions:
            hands = [",".join(map(words.rank_index, h)) for h in row.exceptions[:_EXCEPTIONS_NAMED]]
            if more := len(row.exceptions[_EXCEPTIONS_NAMED:]):
                hands.append(_("and {count} more (try --hand)", count=more))
            facts = {"total": row.total, "hands": "  ".join(hands)}
            if row.should_draw:
                yield _("* On {total} the cards matter. Stand with: {hands}", **facts)
            else:
                yield _("* On {total} the cards matter. Draw with: {hands}", **facts)
    if not any(row.exceptions for row in chart):
        yield _("Only the total matters: the cards that make it never change the answer.")


def _hand_report(odds: "HandOdds") -> Iterator[str]:
    yield coach.reason(odds)
    yield _("The next card busts you {bust} of the time.", bust=percent(odds.bust, 2))
    yield ""
    rows = [
        [choice, decimal(chances.value, 9, sign=True), *(percent(chance, 2) for chance in chances)]
        for choice, chances in ((_("Draw"), odds.draw), (_("Stand"), odds.stand))
    ]
    yield from figures.columns(
        ["", _("Value in bets"), _("Win"), _("Tie"), _("Lose")], rows, "<>>>>"
    )


def _lotterie(cards: str, as_json: bool, **chosen: str | None) -> None:
    from kartentisch.odds import lotterie

    rules, multiples = LotterieRules.from_text(chosen), answers.multiples(cards)
    prospects, back = lotterie.before_the_draw(multiples, rules), lotterie.card_return(rules)
    chances = {net: float(chance) for net, chance in prospects.distribution.items()}
    if as_json:
        shares = {
            "expected": prospects.expected,
            "return": back,
            "any_prize": prospects.any_prize,
            "ahead": prospects.ahead,
            "main_prize": prospects.main_prize,
        }
        print(json.dumps({**{k: float(v) for k, v in shares.items()}, "distribution": chances}))
        return
    Console().say(
        *title(LOTTERIE, rules),
        _(
            "A card returns {back} of its price on average; the bank keeps {kept}.",
            back=percent(back, 3),
            kept=percent(1 - back, 3),
        ),
        "",
        _(
            "Cards at {cards}: on average {value} minimum stakes a round.",
            cards=", ".join(f"{multiple}×" for multiple in multiples),
            value=decimal(prospects.expected, 4, sign=True),
        ),
        _(
            "Any prize: {any}. Ending ahead: {ahead}. Main prize: {main}.",
            any=percent(prospects.any_prize, 2),
            ahead=percent(prospects.ahead, 2),
            main=percent(prospects.main_prize, 2),
        ),
        "",
        *figures.distribution_chart(chances, flags.style()),
    )
