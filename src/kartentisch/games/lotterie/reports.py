"""What `odds` and `simulate` say about Lotterie."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from kartentisch.drawing import figures
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, LotterieRules
from kartentisch.protocols import Flag, Report, Simulation
from kartentisch.text import answers
from kartentisch.text.language import _, decimal, percent

if TYPE_CHECKING:
    from kartentisch.games.lotterie.odds import Prospects


def _cards() -> Flag:
    about = _("The player's cards, as multiples of the minimum stake; 0 is ten.")
    return Flag("--cards", about, metavar="2,2,10", default="1")


def multiples_in(text: str) -> list[int]:
    """As on the keys, 0 stands for tenfold."""
    return [
        HIGHEST_MULTIPLE if part == "0" else answers.amount(part) for part in answers.parts(text)
    ]


def odds_flags() -> tuple[str, list[Flag]]:
    return _("What a card returns, or every result of a set of cards."), [_cards()]


def odds_report(rules: LotterieRules, given: Mapping[str, Any], style: figures.Style) -> Report:
    from kartentisch.games.lotterie.odds import before_the_draw, card_return

    multiples = multiples_in(given["cards"])
    prospects, back = before_the_draw(multiples, rules), card_return(rules)
    chances = {net: float(chance) for net, chance in prospects.distribution.items()}
    shares = {
        "expected": prospects.expected,
        "return": back,
        "any_prize": prospects.any_prize,
        "ahead": prospects.ahead,
        "main_prize": prospects.main_prize,
    }
    of_a_card, *of_these = findings(rules, multiples, prospects)
    lines = [of_a_card, "", *of_these, "", *figures.distribution_chart(chances, style)]
    return Report({**{k: float(v) for k, v in shares.items()}, "distribution": chances}, lines)


def findings(rules: LotterieRules, multiples: list[int], prospects: "Prospects") -> list[str]:
    from kartentisch.games.lotterie.odds import card_return

    return [
        _(
            "A card returns {back} of its price on average; the bank keeps {kept}.",
            back=percent(card_return(rules), 3),
            kept=percent(1 - card_return(rules), 3),
        ),
        _(
            "Cards at {cards}: on average {value} minimum stakes a round.",
            cards=", ".join(f"{multiple}×" for multiple in multiples),
            value=decimal(prospects.expected, 4, sign=True),
        ),
        _(
            "Chance of a prize: {any}, of ending ahead: {ahead}, of the main prize: {main}.",
            any=percent(prospects.any_prize, 2),
            ahead=percent(prospects.ahead, 2),
            main=percent(prospects.main_prize, 2),
        ),
    ]


def simulation_flags() -> tuple[str, list[Flag]]:
    return _("Rounds of Lotterie with the same prices each time."), [_cards()]


def simulation(
    rules: LotterieRules, given: Mapping[str, Any], rounds: int, seed: int
) -> Simulation:
    from kartentisch.games.lotterie.odds import before_the_draw
    from kartentisch.games.lotterie.simulation import simulate

    multiples = multiples_in(given["cards"])
    exact = float(before_the_draw(multiples, rules).expected)
    batches = simulate(rules, multiples, rounds, seed)
    return Simulation(batches, exact, _("Results are in minimum stakes."))
