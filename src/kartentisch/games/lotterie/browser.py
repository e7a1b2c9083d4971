"""What Lotterie's template shows besides the view."""

from functools import cache
from typing import NamedTuple

from kartentisch.core.cards import Card
from kartentisch.core.company import SeatId
from kartentisch.games.lotterie import moments, wording
from kartentisch.games.lotterie.basket import AGAIN
from kartentisch.games.lotterie.controls import ALL_ROWS, SALE_KEYS
from kartentisch.games.lotterie.moments import Moment
from kartentisch.games.lotterie.rules import ROWS, LotterieRules, LotterieView
from kartentisch.protocols import Frame
from kartentisch.vocabulary import language
from kartentisch.vocabulary.keys import DIGITS

_PRICES = tuple((key, int(SALE_KEYS[key].value)) for key in DIGITS)


class PrizeRow(NamedTuple):
    name: str
    factor: int
    places: range  # among the drawn cards


class Board(NamedTuple):
    rows: tuple[PrizeRow, ...]
    fresh: tuple[Card, ...]  # the cards that were turned last
    in_front: SeatId | None  # whose field a small screen shows largest
    moment: object  # the stage, the prize or the standings, by the frame's moment
    title: str  # of that moment
    chances: str
    has_gone_round: bool  # the sale is back at its first buyer
    prices: tuple[tuple[str, int], ...] = _PRICES
    all_rows: str = ALL_ROWS
    again: str = AGAIN


def values(frame: Frame[LotterieView]) -> Board:
    view = frame.view
    rows, fresh = _rows(view.setup.rules, language.current()), moments.last_row(view)
    is_buying = any(field.seat.id == view.you for field in view.fields)
    is_at_first = len(view.fields) > 1 and view.turn == view.fields[0].seat.id
    has_gone_round = is_at_first and view.unsold > 0 and not view.without_turn
    in_front = view.you if is_buying else view.turn
    return Board(
        rows,
        tuple(prize.card for prize in fresh),
        in_front,
        *_moment(frame),
        wording.chances(view),
        has_gone_round,
    )


def _moment(frame: Frame[LotterieView]) -> tuple[object, str]:
    if frame.moment == Moment.STAGE:
        return (stage := moments.stage(frame)), wording.stage_title(stage)
    if frame.moment == Moment.PRIZE and (prize := moments.main_prize(frame.view)):
        return prize, wording.prize_title(frame.view, prize)
    return (moments.standings(frame) if frame.moment else None), ""


@cache
def _rows(rules: LotterieRules, _language: str) -> tuple[PrizeRow, ...]:
    numbered = enumerate(ROWS, 1)
    return tuple(PrizeRow(wording.row_name(n), rules.factor(n), places) for n, places in numbered)
