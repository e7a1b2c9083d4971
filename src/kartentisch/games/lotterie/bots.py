"""Computer players. They see a view and answer with the moves that people make."""

from zlib import crc32

from kartentisch.core.company import SeatId
from kartentisch.core.moves import BANKER, Move, RoundOver, Won
from kartentisch.games.lotterie.moments import Moment
from kartentisch.games.lotterie.rules import HIGHEST_MULTIPLE, Action, LotterieView, Temperament
from kartentisch.protocols import Frame
from kartentisch.vocabulary.language import N_

STYLES = {
    Temperament.CAUTIOUS: N_("careful"),
    Temperament.BOLD: N_("daring"),
    Temperament.COLLECTOR: N_("hoards cheap cards"),
    Temperament.CHASER: N_("chases its losses"),
}
PLAYERS = (
    (N_("Robo-Lion"), Temperament.BOLD),
    (N_("Robo-Hamster"), Temperament.COLLECTOR),
    (N_("Robo-Snail"), Temperament.CAUTIOUS),
    (N_("Robo-Wolf"), Temperament.CHASER),
    (N_("Robo-Tiger"), Temperament.BOLD),
    (N_("Robo-Magpie"), Temperament.COLLECTOR),
    (N_("Robo-Mouse"), Temperament.CAUTIOUS),
    (N_("Robo-Terrier"), Temperament.CHASER),
)


def on_turn(view: LotterieView) -> list[Move]:
    """If a computer player is the buyer: its purchases, once a round, and its pass."""
    if view.turn is None or not (style := view.bot_on_turn):
        return []
    field = view.field(view.turn)
    multiples = [] if field.holdings else _wishes(Temperament(style), view, view.turn)
    purchases = [Move(Action.BUY, times, view.turn) for times in multiples[: _fair_number(view)]]
    return (
        purchases if view.has_no_buyer_to_come else [*purchases, Move(Action.PASS, None, view.turn)]
    )


def before(action: str, view: LotterieView) -> list[Move]:
    waiting = action == Action.DRAW and any(seat.bot for seat in view.without_turn)
    return [Move(Action.PASS, None, BANKER)] if waiting else []


def _fair_number(view: LotterieView) -> int:
    empty_fields = sum(not field.holdings for field in view.fields)
    portion = max(1, view.unsold // max(1, empty_fields))
    return min(portion, view.equal_share, view.unsold)


def _wishes(temperament: Temperament, view: LotterieView, seat: SeatId) -> list[int]:
    field = view.field(seat)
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


def moods(frame: Frame[LotterieView]) -> list[tuple[SeatId, int]]:
    if frame.moment in (Moment.OLD_STANDINGS, Moment.STANDINGS):
        over = next(event for event in frame.news if isinstance(event, RoundOver))
        return [(result.seat, result.net) for result in over.results]
    return [(event.seat, event.amount) for event in frame.events if isinstance(event, Won)]
