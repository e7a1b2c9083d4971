"""The names of things: games, cards, players and house rules."""

from typing import NamedTuple

from kartentisch.games import LOTTERIE, Setup
from kartentisch.games.cards import Card, Rank
from kartentisch.games.hands import Hand, SeventeenRules
from kartentisch.games.house_rules import HouseRules
from kartentisch.games.seats import Seat, Temperament
from kartentisch.presentation.language import _, current, number

RANK_LETTERS = {"de": "BDKA", "en": "JQKA"}


def game_name(game: str) -> str:
    return "Lotterie" if game == LOTTERIE else "17 & 4"


def game_pitch(game: str) -> str:
    if game == LOTTERIE:
        return _("Up to eight players buy cards; nine are drawn for prizes.")
    return _("You against the bank: as near to 21 as you dare.")


def rank_index(rank: Rank) -> str:
    return rank.code if rank <= Rank.TEN else RANK_LETTERS[current()][rank - Rank.JACK]


def rank_name(rank: Rank) -> str:
    if rank <= Rank.TEN:
        return rank.code
    return (_("jack"), _("queen"), _("king"), _("ace"))[rank - Rank.JACK]


def card_label(card: Card) -> str:
    return rank_index(card.rank) + card.suit.symbol


def card_name(card: Card) -> str:
    suit = (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[card.suit]
    return _("{rank} of {suit}", rank=rank_name(card.rank), suit=suit)


def hand_total(hand: Hand) -> str:
    return _("Double ace, {total}", total=hand.total) if hand.is_double_ace else number(hand.total)


def card_points(hand: Hand) -> list[str]:
    """What stands under each card. Two opening aces count as a pair, not one by one."""
    return ["", ""] if hand.is_double_ace else [str(points) for points in hand.points]


def seat_name(seat: Seat) -> str:
    return _("{name} (computer)", name=seat.name) if seat.bot else seat.name


def company(setup: Setup) -> str:
    return ", ".join(map(seat_name, setup.seats))


def temperament(kind: Temperament) -> str:
    return {
        Temperament.CAUTIOUS: _("careful"),
        Temperament.BOLD: _("daring"),
        Temperament.COLLECTOR: _("hoards cheap cards"),
        Temperament.CHASER: _("chases its losses"),
    }[kind]


def bot_seats() -> list[Seat]:
    return [
        Seat(_("Robo-Lion"), Temperament.BOLD),
        Seat(_("Robo-Hamster"), Temperament.COLLECTOR),
        Seat(_("Robo-Snail"), Temperament.CAUTIOUS),
        Seat(_("Robo-Wolf"), Temperament.CHASER),
        Seat(_("Robo-Tiger"), Temperament.BOLD),
        Seat(_("Robo-Magpie"), Temperament.COLLECTOR),
        Seat(_("Robo-Mouse"), Temperament.CAUTIOUS),
        Seat(_("Robo-Terrier"), Temperament.CHASER),
    ]


class RuleWords(NamedTuple):
    title: str
    choices: dict[str, str]  # by the value that the flag takes


def house_rule(rule: str) -> RuleWords:
    return {
        "top_prize": RuleWords(
            _("Main prize"), {"10": _("ten times the price"), "9": _("nine times the price")}
        ),
        "share": RuleWords(
            _("Cards per player"),
            {"free": _("as many as fit"), "equal": _("an equal share at most")},
        ),
        "deck": RuleWords(_("Pack"), {"52": _("52 cards"), "32": _("32 cards (Skat pack)")}),
        "ace": RuleWords(_("An ace counts"), {"11or1": _("11 or 1"), "11": _("always 11")}),
        "bank": RuleWords(
            _("The bank draws"), {"17": _("below 17"), "chase": _("while it is behind")}
        ),
        "ties": RuleWords(
            _("Equal totals"), {"push": _("nobody wins"), "bank": _("the bank wins")}
        ),
    }[rule]


def house_rules(rules: HouseRules) -> list[str]:
    named = ((house_rule(rule), value) for rule, value in rules.as_text().items())
    return [f"{words.title}: {words.choices[value]}" for words, value in named]


def bank_rule(rules: SeventeenRules) -> str:
    title, choices = house_rule("bank")
    return f"{title} {choices[rules.bank]}"


def not_being_saved() -> str:
    return _("Not being saved")
