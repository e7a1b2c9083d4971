"""Personal bests and the deal of the day in words."""

from kartentisch.core.rules import View
from kartentisch.history.achievements import Achievements, DayResult
from kartentisch.vocabulary.language import N_, _, day, ngettext, signed
from kartentisch.vocabulary.words import MARKS, about


def bests(found: Achievements, view: View) -> list[str]:
    yours = N_("Your new personal best! The old one was {before}.")
    theirs = N_("A new personal best for {name}: {balance}! The old one was {before}.")
    return [
        about(view, seat, yours, theirs, balance=signed(view.balances[seat]), before=signed(before))
        for seat, before in found.beaten.items()
    ]


def marks(result: DayResult) -> str:
    won, tied, lost = MARKS
    return "".join(won if net > 0 else lost if net else tied for net in result.nets)


def figures(result: DayResult) -> list[str]:
    return [
        _("Balance: {balance}.", balance=signed(sum(result.nets))),
        _("Best choices: {best} of {made}.", **result.grade._asdict()),
        _("The coach would have made {balance}.", balance=signed(result.by_the_coach)),
        *([streak(result.streak)] if result.streak else []),
    ]


def streak(days: int) -> str:
    return ngettext("Streak: {count} day.", "Streak: {count} days.", days)


def to_share(result: DayResult) -> str:
    """With no card and no name."""
    title = f"Kartentisch · {_('Deal of the day')} · {day(result.day)}"
    return "\n".join([title, marks(result), *figures(result)])
