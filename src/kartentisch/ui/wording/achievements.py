"""Personal bests and solved puzzles in words."""

from kartentisch.core.rules import View
from kartentisch.history import daily
from kartentisch.history.achievements import Achievements
from kartentisch.store.playthrough import Playthrough
from kartentisch.vocabulary.language import N_, _, ngettext, signed
from kartentisch.vocabulary.words import MARKS, about


def bests(found: Achievements, view: View) -> list[str]:
    yours = N_("Your new personal best! The old one was {before}.")
    theirs = N_("A new personal best for {name}: {balance}! The old one was {before}.")
    return [
        about(view, seat, yours, theirs, balance=signed(view.balances[seat]), before=signed(before))
        for seat, before in found.beaten.items()
    ]


def solved(played: Playthrough) -> str:
    return ngettext("Solved at the first try!", "Solved at try {count}!", played.rounds)


def marks(played: Playthrough) -> list[str]:
    won, lost = MARKS
    rows = daily.PARTS.tries(played.view).marks
    return ["".join(won if is_won else lost for is_won in row) for row in rows]


def streak(record: daily.Record) -> str:
    if not record.streak:
        return _("Solve today's puzzle to begin a streak.")
    return ngettext("Streak: {count} day.", "Streak: {count} days.", record.streak)


def to_share(played: Playthrough, *, with_command: bool = False) -> str:
    """With no card and no name. A browser adds its own link."""
    title, hints = played.game.title_of(played.setup), daily.PARTS.tries(played.view).hints
    lines = [f"Kartentisch · {title}", *marks(played)]
    lines += [ngettext("{count} hint", "{count} hints", hints)] if hints else []
    return "\n".join([*lines, *[f"kartentisch daily --date {played.setup.day}"] * with_command])
