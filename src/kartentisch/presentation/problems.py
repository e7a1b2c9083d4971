"""Refusals and storage trouble in words."""

from kartentisch.games.cards import Rank
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.journal import errors
from kartentisch.presentation import words
from kartentisch.presentation.language import _


def explain(problem: Refusal | errors.StorageError) -> str:
    return _refusal(problem) if isinstance(problem, Refusal) else _storage(problem)


def _refusal(refusal: Refusal) -> str:
    details = refusal.details
    match refusal.reason:
        case Reason.PLAYERS:
            return _("The number of players must be from {low} to {high}.", **details)
        case Reason.MINIMUM_STAKE:
            return _("The minimum stake must be 1, 2 or 3.")
        case Reason.LIMIT:
            return _("The limit must be a whole number from {low} to {high}.", **details)
        case Reason.DEAL:
            return _("A deal number is a whole number, 0 or more, of up to 4,000 digits.")
        case Reason.HOUSE_RULE:
            return _("The house rule {rule} can only be one of: {choices}.", **details)
        case Reason.NAME_EMPTY:
            return _("Please give a name.")
        case Reason.NAME_TOO_WIDE:
            return _("That name is too long: there is room for {high} letters.", **details)
        case Reason.NAME_UNPRINTABLE:
            return _("A name cannot contain control characters or invisible ones.")
        case Reason.NAME_TAKEN:
            return _("Someone at the table is already called {name}.", **details)
        case Reason.NAME_RESERVED:
            return _("Only the bank is called Bank. Please choose another name.")
        case Reason.UNKNOWN_MOVE:
            return _("That does not work here. ? shows what you can do.")
        case Reason.SETTLED:
            return _("This evening has been settled.")
        case Reason.FINISH_ROUND:
            return _("Finish the round first.")
        case Reason.PRICE:
            return _("A card costs {low} to {high} times the minimum stake.", **details)
        case Reason.SALE_OVER:
            return _("This round's sale is over.")
        case Reason.SOLD_OUT:
            return _("All cards are sold.")
        case Reason.FIELD_FULL:
            return _("The field is full: {name} already has {high} cards.", **details)
        case Reason.SHARE_REACHED:
            return _("{name} already has an equal share: {high} cards.", **details)
        case Reason.NOTHING_SOLD:
            return _("At least one card must be sold before the draw.")
        case Reason.ROUND_OVER:
            return _("This round is over.")
        case Reason.BET:
            return _("The bet must be a whole number from {low} to {high}.", **details)
        case Reason.BET_FIRST:
            return _("Place your bet first.")
        case Reason.MOVED_ON:
            return _("Too late: the game has moved on.")
        case Reason.PLAYED_ELSEWHERE:
            return _("This evening went on in another window. Your move was not made.")
        case Reason.YES_OR_NO:
            return _("Please answer y for yes or n for no.")
        case Reason.AMBIGUOUS_TEN:
            return _("10 is ambiguous: 0 buys one tenfold card, 1 0 buys two cards. None bought.")
        case Reason.NOT_A_PURCHASE:
            return _("Only digits and + buy cards; ? shows all answers. None bought.")
        case Reason.CHOICE:
            return _("Please choose a number from {low} to {high}.", **details)
        case Reason.NOT_TEXT:
            return _("That line is not valid text in the encoding {encoding}.", **details)
        case Reason.LINE_TOO_LONG:
            return _("That line is too long: {high} characters at most.", **details)
        case Reason.NOT_A_RANK:
            return _("{text} is not a card. Use 2 to 10, J, Q, K or A, as in 10,7.", **details)
        case Reason.NOT_IN_PACK:
            rank = details["rank"]
            assert isinstance(rank, Rank)
            return _(
                "Impossible hand: the pack has {high} cards of rank {rank}.",
                high=details["high"],
                rank=words.rank_name(rank),
            )
        case Reason.HAND_FINISHED:
            return _(
                "That hand is finished at {total} points: nothing is left to decide.", **details
            )
        case Reason.TOO_MANY_CARDS:
            return _("A player holds {low} to {high} cards.", **details)
        case Reason.NOT_ALLOWED:
            return _("That cannot be done from this screen.")
        case Reason.NOT_YOUR_TURN:
            return _("It is not your turn.")
        case Reason.SEATS_CLOSED:
            return _("Play has begun, so the seats are closed.")
        case Reason.TABLE_FULL:
            return _("All seats are taken.")
        case Reason.BAD_MESSAGE:
            return _("The table did not understand that. Please reload the page.")
        case Reason.TOO_FAST:
            return _("Too much at once. Please wait a moment.")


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
