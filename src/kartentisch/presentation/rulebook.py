"""The rules pages. A paragraph that starts with the mark is our choice, not the original's."""

from typing import NamedTuple

from kartentisch.games.house_rules import HouseRules
from kartentisch.games.lotterie import LotterieRules
from kartentisch.presentation import words
from kartentisch.presentation.language import _

OURS = "◆"


class Page(NamedTuple):
    title: str
    paragraphs: list[str]
    table: tuple[tuple[str, str], ...] = ()


def pages(rules: HouseRules, *, line_mode: bool = False) -> list[Page]:
    lotterie = isinstance(rules, LotterieRules)
    keys = _typed_answers(lotterie) if line_mode else _keys(lotterie)
    board = [_board()] if lotterie and not line_mode else []
    return [*(_lotterie() if lotterie else _seventeen()), *board, _house_rules(rules), keys]


def legend() -> str:
    return _("{mark} Our choice, where the original's description is silent.", mark=OURS)


def _ours(text: str) -> str:
    return f"{OURS} {text}"


def _lotterie() -> list[Page]:
    idea = [
        _(
            "Lotterie came out in 1992 on a Profi Club disk. One to eight players play against"
            " the bank. The banker works the keys and does not count as a player."
        ),
        _(
            "There are two Skat packs of 32 cards. You buy cards from the first. Then nine cards"
            " are drawn from the second, and whoever holds the same card wins."
        ),
        _ours(
            _(
                "You play for chips, which are play money. Everyone starts at 0, and nobody runs"
                " out of credit. Both packs are shuffled anew for every round."
            )
        ),
    ]
    sale = [
        _(
            "You buy in seat order. Each key from 1 to 9 buys one card at that"
            " many times the minimum stake, and 0 buys one at ten times. The more a card costs,"
            " the more it can win."
        ),
        _(
            "Bought is bought. Take as many cards as you like, or none, but leave some for the"
            " others. + passes to the next player."
        ),
        _ours(
            _(
                "The minimum stake is 1, 2 or 3 chips. You get the top card and pay at once. A"
                " field holds 32 cards with up to two players, 16 with up to four, otherwise 12."
                " After the last player it is the first one's turn again."
            )
        ),
    ]
    draw = [
        _(
            "F1 ends the sale and turns row 1, and each further F1 the next row of two cards."
            " Row 1 gives a card's price back, row 2 pays it twice, row 3 three"
            " times and row 4 four times."
        ),
        _(
            "The ninth card is the main prize: ten times its price. Prizes on unsold cards stay"
            " with the bank. Afterwards F1 starts a new round, and F2 ends the evening."
        ),
        _ours(
            _(
                "The draw needs at least one sold card. Balances carry over from round to round."
                " F2 also works in a sale before the first purchase."
            )
        ),
    ]
    return [Page(_("The idea"), idea), Page(_("The sale"), sale), Page(_("The draw"), draw)]


def _board() -> Page:
    board = [
        _(
            "Your field shows your name with this round's stake, below them your balance and"
            " this round's winnings, then your cards. Losses are red, gains are black."
            " The buyer's name blinks."
        ),
        _(
            "The green field belongs to the bank: its balance at the top, the drawn cards in"
            " the middle, the number of unsold cards at the bottom."
        ),
        _ours(_("Every card shows its price, and turns gold when it wins.")),
    ]
    return Page(_("The board"), board)


def _seventeen() -> list[Page]:
    idea = [
        _(
            "Peter Szymanski's 17 & 4 appeared in the Nascom Journal in 1980. You play against"
            " the computer's bank and try to get as near to 21 as you can without going over."
        ),
        _("Your limit is the most that you are prepared to lose in the evening."),
        _ours(
            _(
                "You play for chips, which are play money. Before each round you bet up to what"
                " is left of your limit. A win pays the bet once, a loss costs it. The evening"
                " ends when you say so between rounds, or when the limit is gone."
            )
        ),
    ]
    counting = [
        _("The pack has 52 cards. A jack counts 2, a queen 3, a king 4, and 2 to 10 their number."),
        _(
            "An ace counts 11, or 1 if 11 would take you over 21. Two aces as your first two"
            " cards count 21."
        ),
        _ours(
            _(
                "An ace keeps the value that it got when it was drawn: ace, 5 and 9 make 25. The"
                " bank counts as you do. The pack is shuffled anew for every round."
            )
        ),
    ]
    play = [
        _(
            "You get one card, and more until you say no. Exactly 21 wins; above 21 you are bust."
            " If you stand, the bank draws. Below 21, the higher total wins."
        ),
        _ours(
            _(
                "Your 21 or bust ends the round at once. The bank takes no card before you stand;"
                " it draws below 17 and stands from 17. With equal totals nobody wins."
            )
        ),
    ]
    return [Page(_("The idea"), idea), Page(_("Counting"), counting), Page(_("A round"), play)]


def _house_rules(rules: HouseRules) -> Page:
    named = ((words.house_rule(rule), value) for rule, value in rules.as_text().items())
    table = tuple((rule.title, rule.choices[value]) for rule, value in named)
    intro = _("House rules override the other pages. At this table they are:")
    return Page(_("House rules"), [_ours(intro)], table)


def _keys(lotterie: bool) -> Page:
    playing = (
        [
            ("1–9, 0", _("buy a card at 1 to 9 times the minimum stake; 0 = 10×")),
            ("+", _("next player")),
            ("F1, Z, D", _("draw a row; after the main prize, a new round")),
        ]
        if lotterie
        else [
            ("Enter", _("bet the amount typed, or the same as last time")),
            ("J, Y", _("another card")),
            ("N", _("stand")),
        ]
    )
    always = [
        ("F2", _("end the evening with the settlement")),
        ("E", _("the same, after asking")),
        ("H", _("coach on or off")),
        ("?", _("rules and keys")),
        (_("Ctrl+C"), _("in the terminal: leave now, continue later")),
    ]
    origin = _("The originals know J, N, Space, the digits, +, F1 and F2. We added the rest.")
    return Page(_("Keys"), [_ours(origin)], (*playing, *always))


def _typed_answers(lotterie: bool) -> Page:
    playing = (
        [
            ("22200+", _("each digit buys a card, 0 at ten times; + passes to the next player")),
            (_("f1, d, draw"), _("draw a row; after the main prize, a new round")),
        ]
        if lotterie
        else [
            (_("a number"), _("your bet; an empty line repeats the last one")),
            (_("y, yes, hit"), _("another card")),
            (_("n, no, stand"), _("stand")),
        ]
    )
    always = [
        (_("f2, e, end"), _("end the evening with the settlement")),
        ("status", _("all balances")),
        (_("cards"), _("all cards on the table")),
        (_("h, h off"), _("coach on or off")),
        ("?", _("rules and keys")),
        (_("Ctrl+C"), _("leave now, continue later")),
    ]
    return Page(_("What you can type"), [], (*playing, *always))
