"""The puzzle's keys and typed answers."""

from kartentisch.core.moves import Move
from kartentisch.games.seventeen.controls import typed_choice
from kartentisch.games.seventeen.puzzle.packs import HANDS
from kartentisch.games.seventeen.puzzle.rules import Action, Judged, PuzzleView, choose
from kartentisch.vocabulary import days, words
from kartentisch.vocabulary.keys import Control, Do, Wish, no, yes
from kartentisch.vocabulary.language import _, typed


def keys() -> dict[str, Wish]:
    return {"enter": Wish(Action.RETRY), "i": Wish(Action.HINT)}


def digit_keys(_view: PuzzleView) -> None:
    return None


def buttons(view: PuzzleView) -> list[Control]:
    if card := view.next_card:
        take = yes(_("Yes, take {card}", card=words.rank_name(card.rank)))
        return [take, no(_("No, thanks"))._replace(primary=True)]
    hint = [Control("i", "I", _("Hint"))] if Action.HINT in view.allowed and not view.hint else []
    return [*hint, Control("enter", "Enter", _("Try again"), primary=True)]


def typed_line(line: str, _view: PuzzleView) -> list[Wish]:
    return [Wish(Action.HINT) if line in typed("i, hint") else typed_choice(line)]


def line_hint(view: PuzzleView) -> str:
    following = [_("next: {card}", card=words.card_name(card))] if (card := view.next_card) else []
    hint = [_("hint for a hint")] if Action.HINT in view.allowed and not view.hint else []
    return "; ".join([_("y or n"), *following, *hint])


def move_for(wish: Wish, _view: PuzzleView) -> Move | None:
    if wish.do in (Do.YES, Do.NO):
        return Move(Action.HIT if wish.do == Do.YES else Action.STAND)
    return Move(wish.do) if wish.do in (Action.RETRY, Action.HINT) else None


def sequel(wish: Wish, view: PuzzleView) -> list[Move]:
    """Whether it counts for the streak is stored with the choice that solves it."""
    if wish.do not in (Do.YES, Do.NO) or view.is_judged:
        return []
    last = choose(view, draws=wish.do == Do.YES)[-1]
    if not (isinstance(last, Judged) and last.is_won and last.number == HANDS):
        return []
    is_in_time = abs(days.today() - view.setup.date) <= days.ONE_DAY
    return [Move(Action.IN_TIME if is_in_time else Action.LATE)]


def unasked(view: PuzzleView) -> Wish | None:
    return Wish(Action.RETRY) if Action.RETRY in view.allowed else None
