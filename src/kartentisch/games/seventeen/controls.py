"""17 & 4's keys and typed answers. Yes takes a card, and no stands."""

from kartentisch.core.moves import SETTLE, SKIP, Move
from kartentisch.games.seventeen.rules import Action, SeventeenView
from kartentisch.protocols import Amount
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.answers import yes_or_no
from kartentisch.vocabulary.keys import Control, Do, Wish, end, no, yes
from kartentisch.vocabulary.language import _, typed


def key_words() -> list[str]:
    return typed("hit, draw") + typed("stand")


def keys() -> dict[str, Wish]:
    return {"x": Wish(SKIP)}


def digit_keys(view: SeventeenView) -> tuple[str, str] | None:
    return ("", "") if amount(view).is_awaited else None


def buttons(view: SeventeenView) -> list[Control]:
    """The two choices look alike: advice is the coach's."""
    if Action.HIT in view.allowed and not view.bot_on_turn:
        return [yes(_("Yes, one more")), no(_("No, thanks"))._replace(primary=True)]
    may_sit_out = SKIP in view.allowed and not view.bot_on_turn
    return [end()] * view.is_between_rounds + [Control("x", "X", _("Sit out"))] * may_sit_out


def amount(view: SeventeenView) -> Amount:
    again = view.last_bet if view.last_bet <= view.highest_bet else None
    is_awaited = Action.BET in view.allowed and not view.bot_on_turn
    return Amount(Action.BET, _("Bet"), _("Place bet"), again, view.highest_bet, is_awaited)


def typed_line(line: str, view: SeventeenView) -> list[Wish]:
    if Action.BET in view.allowed:
        return [Wish(Action.BET, line)]
    return [typed_choice(line)]


def typed_choice(line: str) -> Wish:
    """The answer to "another card?"."""
    takes_one = line in typed("hit, draw") or (line not in typed("stand") and yes_or_no(line))
    return Wish(Do.YES if takes_one else Do.NO)


def line_hint(view: SeventeenView) -> str:
    if not (bet := amount(view)).is_awaited:
        return _("y or n")
    again = [_("empty: {bet}", bet=bet.default)] if bet.default else []
    end = [_("e to end")] if SETTLE in view.allowed else []
    return ", ".join([*again, *end]) or _("a number")


def move_for(wish: Wish, view: SeventeenView) -> Move | None:
    is_typed_out = wish.do == Action.BET and wish.value.strip().casefold() in typed("skip")
    if wish.do == SKIP or is_typed_out:
        return Move(SKIP)
    match wish.do:
        case Action.BET:
            return Move(
                Action.BET, answers.amount(wish.value) if wish.value.strip() else view.last_bet
            )
        case Do.YES | Do.NO:
            return Move(Action.HIT if wish.do == Do.YES else Action.STAND)
    return None
