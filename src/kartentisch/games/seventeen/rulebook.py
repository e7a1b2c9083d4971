"""The rules of 17 & 4 as players read them."""

from kartentisch.text.language import _
from kartentisch.text.rulebook import Page, Rows, ours


def pages_and_keys(line_mode: bool) -> tuple[list[Page], Rows]:
    if line_mode:
        return _pages(), (
            (_("a number"), _("your bet; an empty line repeats the last one")),
            (_("y, yes, hit"), _("another card")),
            (_("n, no, stand"), _("stand")),
        )
    return _pages(), (
        ("Enter", _("bet the amount typed, or the same as last time")),
        ("J, Y", _("another card")),
        ("N", _("stand")),
    )


def _pages() -> list[Page]:
    idea = [
        _(
            "Peter Szymanski's 17 & 4 appeared in the Nascom Journal in 1980. You play against"
            " the computer's bank and try to get as near to 21 as you can without going over."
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
    counting = [
        _("The pack has 52 cards. A jack counts 2, a queen 3, a king 4, and 2 to 10 their number."),
        _(
            "An ace counts 11, or 1 if 11 would take you over 21. Two aces as your first two"
            " cards count 21."
        ),
        ours(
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
        ours(
            _(
                "Your 21 or bust ends the round at once. The bank takes no card before you stand;"
                " it draws below 17 and stands from 17. With equal totals nobody wins."
            )
        ),
    ]
    return [Page(_("The idea"), idea), Page(_("Counting"), counting), Page(_("A round"), play)]
