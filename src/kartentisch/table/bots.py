"""Computer players for Lotterie. They see a view and answer with the moves that people make."""

from zlib import crc32

from kartentisch.games import View
from kartentisch.games.lotterie import HIGHEST_MULTIPLE, LotterieView
from kartentisch.games.moves import Action, Move
from kartentisch.games.seats import Temperament


def moves_on_turn(view: View) -> list[Move]:
    """If a computer player is the buyer: its purchases, once a round, and its pass."""
    if not isinstance(view, LotterieView) or view.buyer is None:
        return []
    field = view.fields[view.buyer]
    if field.seat.bot is None:
        return []
    multiples = [] if field.holdings else _wishes(field.seat.bot, view, view.buyer)
    purchases = [Move(Action.BUY, multiple) for multiple in multiples[: _fair_number(view)]]
    return [*purchases, Move(Action.PASS)]


def still_to_buy(view: View) -> bool:
    """Whether the draw would cut off a computer player."""
    return isinstance(view, LotterieView) and any(
        view.fields[seat].seat.bot for seat in view.without_turn
    )


def _fair_number(view: LotterieView) -> int:
    empty_fields = sum(not field.holdings for field in view.fields)
    portion = max(1, view.unsold // max(1, empty_fields))
    return min(portion, view.setup.equal_share, view.unsold)


def _wishes(temperament: Temperament, view: LotterieView, seat: int) -> list[int]:
    field = view.fields[seat]
    # Whims come from what is on the table, so a deal number still fixes the whole evening.
    whim = crc32(f"{view.round}/{seat}/{view.unsold}/{field.balance}".encode())
    match temperament:
        case Temperament.CAUTIOUS:
            return [1, 1 + whim // 2 % 2][: 1 + whim % 2]
        case Temperament.BOLD:
            return [HIGHEST_MULTIPLE, 7 + whim // 3 % 3, HIGHEST_MULTIPLE][: 1 + whim % 3]
        case Temperament.COLLECTOR:
            return [1 + (whim >> place) % 2 for place in range(8)]
        case Temperament.CHASER:
            behind = max(0, -field.balance) // view.setup.price(4)
            return [min(HIGHEST_MULTIPLE, 2 + behind)] * (2 + whim % 2)
