"""Computer players. They see a view and answer with the moves that people make."""

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Move
from kartentisch.games.seventeen.rules import Action, HandOver, SeventeenView, Style
from kartentisch.protocols import Frame
from kartentisch.vocabulary.language import N_

STYLES = {
    Style.CAUTIOUS: N_("careful"),
    Style.BOLD: N_("daring"),
    Style.COPYCAT: N_("copies the bank"),
    Style.DOUBLER: N_("doubles on a loss"),
}
PLAYERS = (
    (N_("Robo-Lion"), Style.BOLD),
    (N_("Robo-Parrot"), Style.COPYCAT),
    (N_("Robo-Snail"), Style.CAUTIOUS),
    (N_("Robo-Wolf"), Style.DOUBLER),
    (N_("Robo-Tiger"), Style.BOLD),
    (N_("Robo-Monkey"), Style.COPYCAT),
    (N_("Robo-Mouse"), Style.CAUTIOUS),
    (N_("Robo-Terrier"), Style.DOUBLER),
)
_STANDS_FROM = {Style.CAUTIOUS: 14, Style.BOLD: 19, Style.COPYCAT: 17, Style.DOUBLER: 18}


def on_turn(view: SeventeenView) -> list[Move]:
    if view.turn is None or not view.bot_on_turn:
        return []
    style = Style(view.bot_on_turn)
    if Action.BET in view.allowed:
        bet = max(1, min(_bet(style, view, view.turn), view.highest_bet))
        return [Move(Action.BET, bet, view.turn)]
    draws = view.hand.total < _STANDS_FROM[style]
    return [Move(Action.HIT if draws else Action.STAND, None, view.turn)]


def before(_action: str, _view: SeventeenView) -> list[Move]:
    return []


def _bet(style: Style, view: SeventeenView, seat: SeatId) -> int:
    limit, last = view.setup.limit, view.last_hands.get(seat)
    match style:
        case Style.CAUTIOUS:
            return limit // 50
        case Style.BOLD:
            return view.left(seat) // 4
        case Style.DOUBLER if last and last.gain <= 0:
            return last.bet - last.gain
    return limit // 20


def moods(frame: Frame[SeventeenView]) -> list[tuple[SeatId, int]]:
    return [(event.seat, event.gain) for event in frame.events if isinstance(event, HandOver)]
