"""The coach afterwards: which choices were not the best, and what they cost."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kartentisch.core.cards import Rank
from kartentisch.core.company import SeatId
from kartentisch.core.moves import Event
from kartentisch.games.seventeen import coach
from kartentisch.games.seventeen.hands import Hand, SeventeenRules
from kartentisch.games.seventeen.rules import HandOver, PlayerDrew, SeventeenView, Stood
from kartentisch.games.seventeen.sheets import sheet_for
from kartentisch.protocols import Grade
from kartentisch.vocabulary.language import N_, _, decimal, signed

_SMALLEST_COST = 0.01


class _Choice(NamedTuple):
    """An answer to "another card?"."""

    seat: SeatId
    round: int
    hand: Hand
    drew: bool
    cost: float  # in chips, against the best choice


class Costliest(NamedTuple):
    rules: SeventeenRules
    choice: _Choice | None

    @property
    def told(self) -> str:
        if (worst := self.choice) is None:
            return _("Every choice was the best one.")
        if worst.drew:
            told = N_("Costliest mistake ({cost} chips): drawing on {total} in round {round}.")
        else:
            told = N_("Costliest mistake ({cost} chips): standing on {total} in round {round}.")
        return _(told, round=worst.round, total=worst.hand.total, cost=_chips(worst.cost))

    def answer(self) -> tuple[coach.Unseen, str]:
        """What the coach would have shown and said."""
        assert self.choice
        hand = self.choice.hand
        return coach.Unseen.after(hand, self.rules), coach.in_brief(hand, self.rules)


def _choices(rules: SeventeenRules, events: Iterable[Event]) -> Iterator[_Choice]:
    for event in events:
        if isinstance(event, PlayerDrew | Stood):
            drew, hand = isinstance(event, PlayerDrew), event.hand
            if held := len(hand.cards) - drew:  # the first card comes unasked
                cost = event.bet * _cost(rules, hand.ranks[:held], drew)
                before = Hand(hand.cards[:held], hand.points[:held], sum(hand.points[:held]))
                yield _Choice(event.seat, event.round, before, drew, cost)


@lru_cache(maxsize=4096)
def _cost(rules: SeventeenRules, ranks: tuple[Rank, ...], drawing: bool) -> float:
    return sheet_for(rules).hand(ranks).cost(drawing=drawing)


def _mistakes(view: SeventeenView, events: Iterable[Event], seat: SeatId | None) -> list[_Choice]:
    """Of one seat, or of all people."""
    return [
        choice
        for choice in _choices(view.setup.rules, events)
        if choice.cost and seat in (None, choice.seat) and not view.company.seats[choice.seat].bot
    ]


def _chips(cost: float) -> str:
    if 0 < cost < _SMALLEST_COST:
        return _("less than {amount}", amount=decimal(_SMALLEST_COST, 2))
    return decimal(cost, 2)


def lessons(view: SeventeenView, events: Sequence[Event], seat: SeatId | None) -> list[str]:
    told = []
    for choice in _mistakes(view, events, seat):
        if choice.drew:
            text = N_("On {total}, standing was better. Drawing cost {cost} chips on average.")
        else:
            text = N_("On {total}, drawing was better. Standing cost {cost} chips on average.")
        lesson = _(text, total=choice.hand.total, cost=_chips(choice.cost))
        is_clear_whose = view.is_solo or seat is not None
        told.append(lesson if is_clear_whose else f"{view.name_of(choice.seat)}: {lesson}")
    return told


def grades(rules: SeventeenRules, events: Iterable[Event]) -> dict[SeatId, Grade]:
    found: dict[SeatId, Grade] = {}
    for choice in _choices(rules, events):
        best, made = found.get(choice.seat, (0, 0))
        found[choice.seat] = Grade(best + (not choice.cost), made + 1)
    return found


def luck_and_skill(view: SeventeenView, events: Sequence[Event], seat: SeatId | None) -> list[str]:
    """Splits a person's balance into the game's value, their choices, luck, and being the bank."""
    hands = [event for event in events if isinstance(event, HandOver)]
    all_mistakes, told = _mistakes(view, events, seat), []
    for player in (s for s in view.company.seats if not s.bot and seat in (None, s.id)):
        own = [hand for hand in hands if hand.seat == player.id]
        gain = sum(hand.gain for hand in own)
        banked = view.balances[player.id] - gain
        as_bank = [_("As the bank: {amount}.", amount=signed(banked))] if banked else []
        if not own:
            told += [f"{player.name} – {line}" for line in as_bank]
            continue
        mistakes = [choice for choice in all_mistakes if choice.seat == player.id]
        fair = sheet_for(view.setup.rules).expected * sum(hand.bet for hand in own)
        cost = sum(choice.cost for choice in mistakes)
        luck = gain - fair + cost
        figures = {"fair": decimal(fair, 2, sign=True), "cost": decimal(cost, 2)}
        figures |= {"luck": decimal(abs(luck), 2), "name": player.name}
        if seat is not None or view.is_solo:
            is_told = view.setup.rounds and view.company.lone_person is not None  # by the ending
            worst = [] if is_told else [costliest(view, events, player.id).told]
            return [_in_full(figures, is_lucky=luck >= 0), *as_bank, *worst]
        if luck >= 0:
            brief = N_("{name}: best play {fair}, lost by mistakes {cost}, won by luck {luck}.")
        else:
            brief = N_("{name}: best play {fair}, lost by mistakes {cost}, by bad luck {luck}.")
        told.append(" ".join([_(brief, **figures), *as_bank]))
    return told


def _in_full(figures: dict[str, str], *, is_lucky: bool) -> str:
    skill = N_("With the best play you would average {fair} chips. Mistakes cost you {cost}.")
    luck = N_("Good luck brought you {luck}.") if is_lucky else N_("Bad luck cost you {luck}.")
    return f"{_(skill, **figures)} {_(luck, **figures)}"


def costliest(view: SeventeenView, events: Sequence[Event], seat: SeatId) -> Costliest:
    worst = max(_mistakes(view, events, seat), key=lambda choice: choice.cost, default=None)
    return Costliest(view.setup.rules, worst)
