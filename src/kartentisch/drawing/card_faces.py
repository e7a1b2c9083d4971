"""What the terminal's and the browser's card pictures have in common."""

from kartentisch.core.cards import Rank


def _pips(sides: tuple[float, ...], middle: tuple[float, ...]) -> list[tuple[float, float]]:
    return [*((x, y) for x in (0, 1) for y in sides), *((0.5, y) for y in middle)]


_THREE_ROWS, _FOUR_ROWS = (0, 1 / 2, 1), (0, 1 / 3, 2 / 3, 1)
# Where a number card's pips lie, from (0, 0) at the top left to (1, 1).
PIPS = {
    Rank.TWO: _pips((), (0, 1)),
    Rank.THREE: _pips((), _THREE_ROWS),
    Rank.FOUR: _pips((0, 1), ()),
    Rank.FIVE: _pips((0, 1), (1 / 2,)),
    Rank.SIX: _pips(_THREE_ROWS, ()),
    Rank.SEVEN: _pips(_THREE_ROWS, (1 / 4,)),
    Rank.EIGHT: _pips(_THREE_ROWS, (1 / 4, 3 / 4)),
    Rank.NINE: _pips(_FOUR_ROWS, (1 / 2,)),
    Rank.TEN: _pips(_FOUR_ROWS, (1 / 6, 5 / 6)),
}
