"""What Lotterie's templates show besides the view."""

from functools import cache
from typing import NamedTuple

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Won
from kartentisch.games.lotterie.controls import SALE_KEYS
from kartentisch.games.lotterie.rules import ROWS, Field, LotterieRules, LotterieView, RowTurned
from kartentisch.games.lotterie.wording import hope, latest, row_name, still_in, wins_main_prize
from kartentisch.protocols import Frame
from kartentisch.text import language
from kartentisch.text.keys import DIGITS

_PRICES = tuple((key, int(SALE_KEYS[key].value)) for key in DIGITS)
# By the fields in a column: up to how many cards lie how many to a row. board.css has their widths.
_LAYOUTS = {
    1: ((6, 3), (12, 4), (32, 8)),
    2: ((5, 5), (8, 8), (16, 8)),
    3: ((8, 8), (12, 12)),
    4: ((5, 5), (7, 7), (12, 6)),
}


class Row(NamedTuple):
    name: str
    factor: int
    places: range  # among the drawn cards


class Laid(NamedTuple):
    """A field on the big screen."""

    field: Field
    hope: str
    per_row: int
    size: int  # of its cards: 0 is the largest that its column allows


class Board(NamedTuple):
    view: LotterieView
    rows: tuple[Row, ...]
    prices: tuple[tuple[str, int], ...]  # key and multiple
    news: str
    still_in: str
    winner: SeatId | None  # of the main prize, while that is the news
    celebrates: bool  # it has been won just now
    gain: int  # the seat's, in the news

    def hope(self, field: Field) -> str:
        return hope(self.view, field)

    def columns(self) -> list[list[Laid]]:
        """Left and right of the bank. Only on demand: a phone shows a single field."""
        fields, half = self.view.fields, (len(self.view.fields) + 1) // 2
        return [
            [Laid(f, self.hope(f), *_layout(len(column), len(f.holdings))) for f in column]
            for column in (fields[:half], fields[half:])
        ]


def values(frame: Frame[LotterieView], seat: SeatId | None) -> Board:
    view = frame.view
    won = (e for e in frame.news if isinstance(e, RowTurned) and wins_main_prize(e))
    return Board(
        view,
        _rows(view.setup.rules, language.current()),
        _PRICES,
        latest(frame),
        still_in(view),
        next((event.prizes[0].seat for event in won), None),
        any(map(wins_main_prize, frame.events)),
        sum(e.amount for e in frame.news if isinstance(e, Won) and e.seat == seat),
    )


def _layout(per_column: int, cards: int) -> tuple[int, int]:
    steps = enumerate(_LAYOUTS[per_column])
    return next((per_row, size) for size, (most, per_row) in steps if cards <= most)


@cache
def _rows(rules: LotterieRules, _language: str) -> tuple[Row, ...]:
    return tuple(Row(row_name(n), rules.factor(n), places) for n, places in enumerate(ROWS, 1))
