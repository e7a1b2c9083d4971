"""What Lotterie's templates show besides the view."""

from functools import cache
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Won
from kartentisch.games.lotterie.controls import SALE_KEYS
from kartentisch.games.lotterie.rules import ROWS, LotterieRules, LotterieView, Prize, RowTurned
from kartentisch.games.lotterie.wording import is_main_prize, latest, row_name
from kartentisch.protocols import Frame
from kartentisch.text import language
from kartentisch.text.keys import DIGITS

_PRICES = tuple((key, int(SALE_KEYS[key].value)) for key in DIGITS)


class Row(NamedTuple):
    name: str
    factor: int
    places: range  # among the drawn cards


class Board(NamedTuple):
    rows: tuple[Row, ...]
    prices: tuple[tuple[str, int], ...]  # key and multiple
    news: str
    main_prize: list[Prize]  # if it has just been won
    gain: int  # the seat's, in the news


def values(frame: Frame[LotterieView], seat: SeatId | None) -> Board:
    main = (e for e in frame.events if isinstance(e, RowTurned) and is_main_prize(e))
    return Board(
        _rows(frame.view.setup.rules, language.current()),
        _PRICES,
        latest(frame),
        [prize for event in main for prize in event.prizes if prize.seat is not None],
        sum(e.amount for e in frame.news if isinstance(e, Won) and e.seat == seat),
    )


@cache
def _rows(rules: LotterieRules, _language: str) -> tuple[Row, ...]:
    return tuple(Row(row_name(n), rules.factor(n), places) for n, places in enumerate(ROWS, 1))
