"""Refusals and storage trouble in words."""

from kartentisch.catalogue import GAMES
from kartentisch.core.cards import Rank
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.journal import errors
from kartentisch.text import words
from kartentisch.text.language import N_, _

_REFUSALS = {
    Reason.PLAYERS: N_("The number of players must be from {low} to {high}."),
    Reason.DEAL: N_("A deal number is a whole number, 0 or more, of up to 4,000 digits."),
    Reason.HOUSE_RULE: N_("The house rule {rule} can only be one of: {choices}."),
    Reason.NAME_EMPTY: N_("Please give a name."),
    Reason.NAME_TOO_WIDE: N_("That name is too long: there is room for {high} letters."),
    Reason.NAME_UNPRINTABLE: N_("A name cannot contain control characters or invisible ones."),
    Reason.NAME_TAKEN: N_("Someone at the table is already called {name}."),
    Reason.NAME_RESERVED: N_("Only the bank is called Bank. Please choose another name."),
    Reason.UNKNOWN_MOVE: N_("That does not work here. ? shows what you can do."),
    Reason.SETTLED: N_("This evening has been settled."),
    Reason.FINISH_ROUND: N_("Finish the round first."),
    Reason.NOT_ALLOWED: N_("That cannot be done from this screen."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn."),
    Reason.SEATS_CLOSED: N_("Play has begun, so the seats are closed."),
    Reason.TABLE_FULL: N_("All seats are taken."),
    Reason.MOVED_ON: N_("Too late: the game has moved on."),
    Reason.PLAYED_ELSEWHERE: N_("This evening went on in another window. Your move was not made."),
    Reason.YES_OR_NO: N_("Please answer y for yes or n for no."),
    Reason.CHOICE: N_("Please choose a number from {low} to {high}."),
    Reason.NOT_TEXT: N_("That line is not valid text in the encoding {encoding}."),
    Reason.LINE_TOO_LONG: N_("That line is too long: {high} characters at most."),
    Reason.BAD_MESSAGE: N_("The table did not understand that. Please reload the page."),
    Reason.TOO_FAST: N_("Too much at once. Please wait a moment."),
}


def explain(problem: Refusal | errors.StorageError) -> str:
    if not isinstance(problem, Refusal):
        return _storage(problem)
    tables = (_REFUSALS, *(game.wording.REFUSALS for game in GAMES.values()))
    # By identity: two games may give a reason the same name.
    text = next(t for table in tables for reason, t in table.items() if reason is problem.reason)
    details = problem.details.items()
    return _(text, **{k: words.rank_name(v) if isinstance(v, Rank) else v for k, v in details})


def _storage(error: errors.StorageError) -> str:
    match error:
        case errors.BadFile():
            return _bad_file(error)
        case errors.NoSuchEvening(id=None):
            return _("No evening has been stored yet.")
        case errors.NoSuchEvening():
            return _("There is no evening {id}. “{command} history” lists them.", id=str(error.id))
        case errors.DamagedEvening():
            return _(
                "Evening {id} is damaged. The others still open: “{command} history” lists them.",
                id=str(error.id),
            )
    return _("The file cannot be written: the folder is read-only, full or in use.")


def _bad_file(error: errors.BadFile) -> str:
    move_away = _("Put a backup in its place, or move it elsewhere to start afresh.")
    what, remedy = {
        errors.Flaw.DAMAGED: (_("is damaged or cut short"), move_away),
        errors.Flaw.FOREIGN: (_("is not a Kartentisch file"), move_away),
        errors.Flaw.NEWER: (_("comes from a newer release"), _("Please update Kartentisch.")),
        errors.Flaw.UNREADABLE: (
            _("cannot be read"),
            _("Check its permissions, and that no other program holds it."),
        ),
    }[error.flaw]
    return _(
        "The file {path} {what}. It has been left as it is. {remedy}"
        " Until then, --no-save lets you play without it.",
        path=error.path,
        what=what,
        remedy=remedy,
    )
