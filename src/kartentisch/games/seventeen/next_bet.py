"""The bet that a waiting phone has ready."""

from kartentisch.core.company import SeatId
from kartentisch.core.moves import Move
from kartentisch.core.refusal import require_between
from kartentisch.games.seventeen.rules import Action, Objection, SeventeenView
from kartentisch.vocabulary import answers


def round_for(view: SeventeenView, seat: SeatId) -> int | None:
    company, this_round = view.company, view.round + view.is_between_rounds
    if view.turn is None or company.lone_person is not None or seat == company.holder:
        return None
    if seat == view.turn:
        return this_round if Action.BET in view.allowed else None
    if not (company.seats[seat].stays and view.left(seat)):
        return None
    if seat > view.turn:
        return this_round
    # With a rotating bank it is not known yet who bets next.
    return None if view.setup.rules.rotates or this_round == view.setup.rounds else this_round + 1


def changed(view: SeventeenView, seat: SeatId, bet: tuple[int, ...], text: str) -> tuple[int, ...]:
    if bet and not text.strip():
        return bet
    amount = answers.amount(text) if text.strip() else view.last_bet_of(seat)
    require_between(Objection.BET, amount, 1, view.setup.highest_bet(view.company, seat))
    return (amount,)


def moves(view: SeventeenView, bet: tuple[int, ...]) -> list[Move]:
    """No round begins by itself, or nobody could come, go or settle."""
    is_possible = not view.is_between_rounds and bet and 0 < bet[0] <= view.highest_bet
    return [Move(Action.BET, bet[0])] if is_possible else []
