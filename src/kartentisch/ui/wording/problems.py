"""Refusals and storage trouble in words."""

import errno
from pathlib import Path

from kartentisch.catalogue import with_puzzle
from kartentisch.core.cards import Rank
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.store import errors
from kartentisch.store.errors import Flaw, Hindrance
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import N_, _

_REFUSALS = {
    Reason.PLAYERS: N_("The number of players must be from {low} to {high}."),
    Reason.DEAL: N_("A deal number is a whole number, 0 or more, of up to 4,000 digits."),
    Reason.HOUSE_RULE: N_("The house rule {rule} can only be one of: {choices}."),
    Reason.NAME_EMPTY: N_("Please give a name."),
    Reason.NAME_TOO_WIDE: N_("That name is too long: there is room for {high} letters."),
    Reason.NAME_UNPRINTABLE: N_("A name cannot contain control characters or invisible ones."),
    Reason.NAME_TAKEN: N_("Someone at the table is already called {name}."),
    Reason.NAME_RESERVED: N_("Only the bank is called Bank. Please choose another name."),
    Reason.NO_LAST_TIME: N_("No evening of this game has been stored yet."),
    Reason.TOO_FEW_TO_ROTATE: N_("The bank can only go round with two or more who can play."),
    Reason.ROUNDS: N_("A match has {low} to {high} rounds."),
    Reason.NO_SUCH_PUZZLE: N_("There are puzzles from {first} until tomorrow."),
    Reason.NAME_UNKNOWN: N_("Nobody here has that name. This evening has: {names}."),
    Reason.HAS_LEFT: N_("{name} has left already."),
    Reason.NO_ROOM: N_("The table is full: it seats {high} players."),
    Reason.TOO_MANY_NAMES: N_("An evening has room for {high} names. Please begin a new one."),
    Reason.LAST_PERSON: N_("The last person who can play cannot leave. End the evening instead."),
    Reason.BETWEEN_ROUNDS_ONLY: N_("Players come and go between rounds. Finish the round first."),
    Reason.NAME_NOT_STORED: N_("Nobody called {name} has played in a stored evening."),
    Reason.SAT_TOGETHER: N_(
        "{name} and {other} sat at one table (evening {ids}), so they are two people."
        " Nothing was changed."
    ),
    Reason.COLOUR_TAKEN: N_("Somebody else has that colour."),
    Reason.PERSON_AND_COMPUTER: N_(
        "Of {name} and {other}, one is a person and one a computer player. Nothing was changed."
    ),
    Reason.DATE: N_("That is not a date. Please write it like 2026-12-01 or 1.12.2026."),
    Reason.DATES_REVERSED: N_("The first day lies after the last."),
    Reason.NOTHING_IS_STORED: N_("With --no-save, stored evenings are left alone."),
    Reason.UNKNOWN_MOVE: N_("That does not work here. ? shows what you can do."),
    Reason.SETTLED: N_("This evening has been settled."),
    Reason.FINISH_ROUND: N_("Finish the round first."),
    Reason.NOT_ALLOWED: N_("That cannot be done from this screen."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn."),
    Reason.TABLE_FULL: N_("All seats are taken."),
    Reason.MOVED_ON: N_("Too late: the game has moved on."),
    Reason.PLAYED_ELSEWHERE: N_("This evening went on in another window. Your move was not made."),
    Reason.COMPUTER_ON_TURN: N_("One moment: it is a computer player's turn."),
    Reason.COMPUTER_BEGINS: N_("A computer player begins this round. Enter starts it."),
    Reason.STILL_SHOWING: N_("One moment, please."),
    Reason.BANKER_IS_ASKED: N_(
        "The banker is being asked whether to end the evening. Please wait."
    ),
    Reason.NOT_LATIN: N_("Please switch your keyboard to Latin letters, or click."),
    Reason.YES_OR_NO: N_("Please answer y for yes or n for no."),
    Reason.CHOICE: N_("Please choose a number from {low} to {high}."),
    Reason.NOT_TEXT: N_("That line is not valid text in the encoding {encoding}."),
    Reason.LINE_TOO_LONG: N_("That line is too long: {high} characters at most."),
    Reason.BAD_MESSAGE: N_("Please reload the page."),
    Reason.NOT_DOWNLOADED: N_("The odds have not been downloaded. Please connect and try again."),
    Reason.PORT_TAKEN: N_("Phones cannot join: another program has our port in this network."),
    Reason.TOO_FAST: N_("Too much at once. Please wait a moment."),
}
_CAUSES: dict[errors.Cause, str] = {
    Flaw.IN_USE: N_("another program holds the file"),
    Flaw.DAMAGED: N_("the file is damaged"),
    Flaw.FOREIGN: N_("a foreign file is in its place"),
    Flaw.NEWER: N_("the file is from a newer release"),
    Flaw.UNREADABLE: N_("the file cannot be read"),
    Flaw.TOO_LARGE: N_("the memory is full"),
    Hindrance.UNEXPECTED: N_("an unexpected error has occurred"),
    Hindrance.READ_ONLY: N_("the folder or file is read-only"),
    Hindrance.FULL: N_("the disk is full"),
    Hindrance.FAULTY: N_("the disk is full or faulty"),
    Hindrance.SLOW: N_("the disk is not answering"),
    Hindrance.BROWSER_REFUSES: N_("this browser refuses to store anything"),
    Hindrance.BROWSER_FULL: N_("this browser's storage is full"),
}


def because(cause: errors.Cause) -> str:
    return _(_CAUSES[cause])


def not_being_saved(cause: errors.Cause | None) -> str:
    return _("Not being saved: {cause}", cause=because(cause)) if cause else ""


def explain(problem: Refusal | errors.StorageError) -> str:
    if not isinstance(problem, Refusal):
        return _storage(problem)
    tables = (_REFUSALS, *(game.wording.REFUSALS for game in with_puzzle().values()))
    # By identity: two games may give a reason the same name.
    text = next(t for table in tables for reason, t in table.items() if reason is problem.reason)
    details = problem.details.items()
    return _(text, **{k: words.rank_name(v) if isinstance(v, Rank) else v for k, v in details})


def damaged(damage: errors.DamagedEvening) -> str:
    """For a page, whose reader has no command line."""
    return _(
        "Evening {id} is damaged: its stored moves do not add up. The other evenings still open.",
        id=str(damage.id),
    )


def _storage(error: errors.StorageError) -> str:
    match error:
        case errors.BadFile():
            return _bad_file(error)
        case errors.NoSuchEvening(id=None):
            return _("No evening has been stored yet.")
        case errors.NoSuchEvening():
            return _("There is no evening {id}. “{command} history” lists them.", id=str(error.id))
        case errors.OtherEvening():
            return _(
                "Evening {id} is another one now: a backup was restored. Nothing was changed.",
                id=str(error.id),
            )
        case errors.DamagedEvening():
            told = _(
                "Evening {id} is damaged. The others still open: “{command} history” lists them.",
                id=str(error.id),
            )
            move = error.illegal_move
            return f"{told} {_('Move {move} cannot be played.', move=move)}" if move else told
    assert isinstance(error, errors.NotWritten)
    return _("Nothing was changed: {cause}.", cause=because(error.cause))


def what_is_wrong(error: errors.BadFile) -> str:
    what = {
        Flaw.DAMAGED: _("is damaged or cut short"),
        Flaw.FOREIGN: _("is not a Kartentisch file"),
        Flaw.NEWER: _("comes from a newer release"),
        Flaw.UNREADABLE: _("cannot be read"),
        Flaw.IN_USE: _("is held by another program"),
        Flaw.TOO_LARGE: _("holds more than fits into memory"),
    }[error.flaw]
    return _("The file {path} {what}.", path=error.path, what=what)


def _bad_file(error: errors.BadFile) -> str:
    start_afresh = _(
        "“{command} restore FILE” brings back a backup. To start afresh, move the file elsewhere,"
        " together with {name}-journal, -wal and -shm if they are there.",
        name=error.path.name,
    )
    remedy = {
        Flaw.NEWER: _("Please update Kartentisch."),
        Flaw.UNREADABLE: _("Check its permissions."),
        Flaw.IN_USE: _("Please try again in a moment."),
        Flaw.TOO_LARGE: _("Please close other programs."),
    }.get(error.flaw, start_afresh)
    return _(
        "{problem} It has been left as it is. {remedy}"
        " Until then, --no-save lets you play without it.",
        problem=what_is_wrong(error),
        remedy=remedy,
    )


def not_written(path: Path, error: OSError) -> str:
    why = {
        errno.EEXIST: _("It exists already."),
        errno.ENOENT: _("There is no such folder."),
        errno.EACCES: _("You have no permission."),
        errno.ENOSPC: _("The disk is full."),
    }.get(error.errno or 0, error.strerror)
    return _("{path} could not be written: {why}", path=path, why=why)
