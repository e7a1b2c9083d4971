"""What happens in the puzzle, and how things stand, in sentences."""

from collections.abc import Iterable, Iterator

from kartentisch.core.cards import Card
from kartentisch.core.moves import Event
from kartentisch.games.seventeen import wording
from kartentisch.games.seventeen.hands import TARGET
from kartentisch.games.seventeen.puzzle.packs import HANDS, RULES
from kartentisch.games.seventeen.puzzle.rules import Hinted, Judged, Objection, PuzzleView, Retried
from kartentisch.protocols import Caption, Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import N_, _, day
from kartentisch.vocabulary.rulebook import Device, Page, Rows

REFUSALS = {
    Objection.FOR_ONE: N_("The puzzle is for one player alone."),
    Objection.NO_END: N_("A puzzle ends when it is solved. You can leave, and go on later."),
    Objection.TRY_IS_OVER: N_("This try is over. Enter begins the next."),
    Objection.TRY_GOES_ON: N_("This try is not over yet."),
    Objection.NO_HINT_YET: N_("There is a hint after two failed tries."),
}
HOUSE_RULES: dict[str, tuple[str, dict[str, str]]] = {}


def explanation() -> list[str]:
    return [
        _("All cards lie open: take them in turn; exactly 21 wins at once, and more loses."),
        _("What you leave, the bank must draw, until it has 17 or more."),
        _("Win four hands in a row; there is exactly one way."),
    ]


def rulebook(_rules: object, device: Device) -> tuple[list[Page], Rows]:
    counting = _(
        "A jack counts 2, a queen 3, a king 4. An ace counts 11, or 1 if that would be too much,"
        " and keeps that value;"
        " two aces at the start count 21. Exactly 21 wins at once. Otherwise you need more than"
        " the bank, or the bank more than 21."
    )
    tries = _(
        "A hand that you lose or tie ends the try. The next begins at the top of the same cards."
        " After two failed tries you can have a hint."
    )
    is_typed = device is Device.LINES
    keys = (
        (_("y or n"), _("take the next card, or leave it")),
        (_("hint") if is_typed else "I", _("a hint")),
    )
    return [Page(_("Puzzle of the day"), [" ".join(explanation()), counting, tries])], keys


def worth(card: Card) -> str:
    """Both values, if it depends on the hand."""
    return "/".join(dict.fromkeys(str(RULES.points(card.rank, total)) for total in (0, TARGET)))


def terms(view: PuzzleView) -> str:
    return day(view.setup.date)


def narrate(events: Iterable[Event], view: PuzzleView) -> list[str]:
    return list(filter(None, (_tell(event, view) for event in events)))


def _tell(event: Event, view: PuzzleView) -> str:
    match event:
        case Judged():
            return " ".join(verdict(event))
        case Retried():
            return _("Try {number}, from the top.", number=event.round)
        case Hinted():
            return _hint(event.hand)
    return wording.tell_cards(event, view)


def verdict(judged: Judged) -> tuple[str, str]:
    """The reason, and what follows from it."""
    why = wording.verdict_reason(judged.verdict, judged.hand.total, judged.bank_hand.total)
    if not judged.is_won:
        return why, _("This try ends at hand {number}.", number=judged.number)
    won = _("Hand {number} is yours.", number=judged.number)
    return why, _("Solved!") if judged.number == HANDS else won


def _hint(hand: int) -> str:
    return _("Hint: play hand {number} differently from last time.", number=hand)


def situation(frame: Frame[PuzzleView]) -> str:
    view = frame.view
    if not view.allowed:
        is_decided = view.is_judged or RULES.early_verdict(view.hand.total)
        return "" if is_decided else _("The bank is drawing …")
    return _("Try again?") if view.is_judged else _("Another card?")


def caption(frame: Frame[PuzzleView]) -> Caption:
    view = frame.view
    hint = _hint(view.hint) if view.hint else ""
    if judged := view.judged:
        why, then = verdict(judged)
        return Caption(why, hint or then) if not judged.is_won else Caption(why, winnings=then)
    return Caption(situation(frame), hint or _("What you leave, the bank must draw."))


def standing(view: PuzzleView) -> Iterator[str]:
    won = sum(hand.is_won for hand in view.hands)
    yield _("{name} has won {won} of {hands} hands.", name=view.name_of(0), won=won, hands=HANDS)


def cards(view: PuzzleView) -> Iterator[str]:
    def listed(place: int) -> list[str]:
        return [f"{words.card_name(card)} ({worth(card)})" for card in view.pack[place:]]

    yield words.held(_("The pack"), listed(0))
    if view.top:
        yield words.held(_("Still to come"), listed(view.place))
    total = _("Total: {total}.", total=view.hand.total)
    yield f"{words.held(view.name_of(0), map(words.card_name, view.hand.cards))} {total}"
