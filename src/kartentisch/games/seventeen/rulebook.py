"""The rules of 17 & 4 as players read them."""

from kartentisch.games.seventeen.hands import SeventeenRules
from kartentisch.games.seventeen.rules import SeventeenView
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import _
from kartentisch.vocabulary.rulebook import Device, Page, Rows, ours


def pages_and_keys(rules: SeventeenRules, device: Device) -> tuple[list[Page], Rows]:
    if device is Device.LINES:
        return _pages(rules), (
            (_("a number"), _("your bet; an empty line repeats the last one")),
            (_("y, yes, hit"), _("another card")),
            (_("n, no, stand"), _("stand")),
            (_("skip"), _("sit this round out, if several play")),
        )
    return _pages(rules), (
        ("Enter", _("bet the amount typed, or the same as last time")),
        ("J, Y", _("another card")),
        ("N", _("stand")),
        ("X", _("sit this round out, if several play")),
    )


def _pages(rules: SeventeenRules) -> list[Page]:
    bank = _("the player who holds the bank") if rules.rotates else _("the computer's bank")
    idea = [
        _(
            "Peter Szymanski's 17 & 4 appeared in the Nascom Journal in 1980. You play against"
            " {bank} and try to get as near to 21 as you can without going over.",
            bank=bank,
        ),
        _("Your limit is the most that you are prepared to lose in the evening."),
        ours(
            _(
                "You play for chips, which are play money. Before each round you bet up to what"
                " is left of your limit. A win pays the bet once, a loss costs it. The evening"
                " ends when you say so between rounds, or when the limit is gone."
            )
        ),
    ]
    return [
        Page(_("The idea"), idea),
        Page(_("Counting"), _counting(rules)),
        Page(_("A round"), _round(rules)),
        Page(_("Several players"), _several(rules)),
    ]


def _counting(rules: SeventeenRules) -> list[str]:
    courts = _("A jack counts 2, a queen 3, a king 4")
    if words.has_german_suits():
        courts = _("An Unter counts 2, an Ober 3, a king 4")
    pack = _(
        "The pack has {count} cards. {courts}, and {low} to 10 their number.",
        count=rules.deck,
        courts=courts,
        low=int(min(card.rank for card in rules.pack)),
    )
    both = _("The bank counts as you do. The pack is shuffled anew for every round.")
    if rules.ace == "11":
        ace = _("An ace always counts 11. Two aces as your first two cards count 21.")
        return [pack, ace, ours(both)]
    ace = _(
        "An ace counts 11, or 1 if 11 would take you over 21. Two aces as your first two"
        " cards count 21."
    )
    kept = _("An ace keeps the value that it got when it was drawn: ace, 7 and 8 make 26.")
    return [pack, ace, ours(f"{kept} {both}")]


def _round(rules: SeventeenRules) -> list[str]:
    course = _(
        "You get one card, and more until you say no. Exactly 21 wins; above 21 you are bust."
        " If you stand, the bank draws. Below 21, the higher total wins."
    )
    choices = [
        _("Reaching 21 or going bust ends your hand. The bank takes no card before you stand."),
        _("It draws as long as it has fewer points than you.")
        if rules.bank == "chase"
        else _("It draws below 17 and stands from 17."),
        _("With equal totals the bank wins.")
        if rules.ties == "bank"
        else _("With equal totals nobody wins."),
    ]
    return [course, ours(" ".join(choices))]


def _several(rules: SeventeenRules) -> list[str]:
    in_turn = _(
        "Up to eight can play. In a round the bank plays each in seat order, every hand with a"
        " freshly shuffled pack. The limit is each player's own, and whoever has nothing left sits"
        " out. The evening ends when no person has anything left."
    )
    holder = _(
        "No bet can be more than the bank's holder has left, and the round ends early once that is"
        " nothing. The evening also ends when only one player has anything left."
    )
    skipping = _(
        "Instead of betting you may sit the round out. Whoever waits to leave bets no more."
    )
    return [ours(f"{in_turn} {skipping}"), *([ours(holder)] if rules.rotates else [])]


def teaching(view: SeventeenView) -> str:
    if not view.hand.cards:
        return _("Beat the bank, and you win as much as you bet.")
    if view.verdict:
        return ""
    if view.bank_hand.cards:
        return _("If the bank goes over 21, you win.")
    if len(view.hand.cards) == 1:
        return _("Get close to 21. With more you lose at once.")
    return _("If you stop, the bank draws. The higher total wins.")
