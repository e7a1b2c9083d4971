"""Red or Black: in turn everyone flips a card. Red wins the ante, black loses it."""

import sys
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import ClassVar

from kartentisch.core.cards import SKAT_PACK, Card
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import SETTLE, Event, Move, Result, RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import ActionTraits, Setup, State, Term, View
from kartentisch.core.shuffle import shuffled
from kartentisch.drawing import card_art, palette
from kartentisch.drawing.chrome import Message
from kartentisch.protocols import NAME, PLAYERS, Caption, Game, Question
from kartentisch.vocabulary.keys import Control, Wish
from kartentisch.vocabulary.rulebook import Page
from kartentisch.vocabulary.words import card_name


class Objection(StrEnum):
    ANTE = "limit"  # the name of one of 17 & 4's reasons, on purpose


ANTE = Term("ante", 5, Objection.ANTE)


@dataclass(frozen=True)
class ToyRules(HouseRules):
    CHOICES: ClassVar = {"lucky": ("red", "black")}
    lucky: str = "red"


@dataclass(frozen=True)
class ToySetup(Setup):
    game = "toy"
    ACTIONS: ClassVar = {"flip": ActionTraits(by_seat=True), SETTLE: ActionTraits()}
    MOST_PLAYERS = 3
    TERMS = (ANTE,)
    ante: int

    def _first_state(self, deal, company):
        return Toy(setup=self, deal=deal, company=company, round=1, turn=0)


@dataclass(frozen=True)
class Flipped(Event):
    seat: int
    card: Card


@dataclass(frozen=True)
class ToyView(View):
    card: Card | None


@dataclass(frozen=True, kw_only=True)
class Toy(State):
    card: Card | None = None
    results: tuple = ()

    def view(self):
        return ToyView(*self._seen(), self.card)

    def _objection(self, move):
        return Refusal(Reason.FINISH_ROUND) if move.action == SETTLE and self.results else None

    def _make(self, move):
        seat, ante = self.turn, self.setup.ante
        card = shuffled(SKAT_PACK, self.deal, self.round, "sale")[seat]
        won = 2 * ante * (card.suit.is_red == (self.setup.rules.lucky == "red"))
        company, results = self.company.paid(seat, won - ante), self.results
        results += (Result(seat, self.round, ante, won),)
        later = [other.id for other in company.present if other.id > seat]
        after = replace(self, card=card, company=company, results=results)
        if later:
            return replace(after, turn=later[0]), (Flipped(seat, card),)
        over = replace(after, round=self.round + 1, results=())._regrouped(company)
        return over, (Flipped(seat, card), RoundOver(results))

    def _regrouped(self, company):
        return replace(self, company=company, turn=company.present[0].id)


# This one module is all of the game's parts.
REFUSALS = {Objection.ANTE: "The ante is {low} to {high}."}
HOUSE_RULES = {"lucky": ("Lucky colour", {"red": "red", "black": "black"})}
BLINKS = False


def keys():
    return {"f": Wish("flip")}


def digit_keys(_view):
    return None


def buttons(_view):
    return [Control("f", "F", "Flip")]


def typed_line(line, _view):
    if line != "f":
        raise Refusal(Reason.UNKNOWN_MOVE)
    return [Wish("flip")]


def line_hint(_view):
    return "f flips"


def move_for(order, _view):
    return Move("flip") if order.do == "flip" else None


def terms(view):
    return f"Ante {view.setup.ante}"


def narrate(events, view):
    flips = (event for event in events if isinstance(event, Flipped))
    return [f"{view.name_of(flip.seat)} flips {card_name(flip.card)}." for flip in flips]


def situation(frame):
    return f"{frame.view.name_of(frame.view.turn)} to flip."


def caption(frame):
    return Caption(situation(frame))


def standing(view):
    return [f"{seat.name}: {view.balances[seat.id]}" for seat in view.company.seats]


def cards(view):
    return [card_name(view.card)] if view.card else []


def frames(_before, steps):
    return steps


def sound(_event, _seat):
    return "card"


def draw(canvas, box, frame, _motion, _coached):
    canvas.line(box, ", ".join(standing(frame.view)), palette.WHITE)
    if frame.view.card:
        card_art.face(canvas, box.centred(9, 7), frame.view.card)
    return box.rows(-3, 3)


def recap(frame):
    return list(map(Message, narrate(frame.news, frame.view)))


def moves_for(_frame):
    return 0


_here = sys.modules[__name__]
TOY = Game(
    setup=ToySetup,
    house_rules=ToyRules,
    title="Toy",
    pitch="Red wins, black loses.",
    emblem=SKAT_PACK[:3],
    questions=(Question("ante", "What is the ante?", term=ANTE), PLAYERS, NAME),
    default_name=lambda seat: f"Seat {seat + 1}",
    rulebook=lambda _rules, _device: ([Page("Flipping", ["Red wins."])], (("F", "flip"),)),
    controls=_here,
    wording=_here,
    pacing=_here,
    terminal_board=lambda: _here,
    folder=Path(__file__).parent,
    board_values=lambda frame: standing(frame.view),
)
