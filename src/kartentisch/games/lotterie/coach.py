"""Advice from the exact odds. It gets views only, so it knows no more than the player."""

from kartentisch.core.company import SeatId
from kartentisch.games.lotterie.rules import MAIN_PRIZE, LotterieView
from kartentisch.vocabulary.language import N_, _, percent
from kartentisch.vocabulary.words import about


def advice(view: LotterieView, seat: SeatId | None) -> list[str]:
    """For `seat`; by default for the buyer, and in the draw for all who hold cards."""
    from kartentisch.games.lotterie import odds

    if not view.allowed or view.rows_turned == MAIN_PRIZE:
        return []
    asked = view.turn if seat is None else seat
    fields = view.fields if asked is None else (view.field(asked),)
    holders = [field.seat.id for field in fields if field.holdings and not field.seat.bot]
    if not holders:
        share = percent(odds.card_return(view.setup.rules), 2)
        return [_("On average a card brings back {share} of its price.", share=share)]
    chances = {seat: odds.at_the_table(view, seat) for seat in holders}
    if len(chances) > 1:
        each = ", ".join(f"{view.name_of(s)} ({percent(h.ahead)})" for s, h in chances.items())
        return [_("Chance to end the round ahead: {each}.", each=each)]
    ((holder, hope),) = chances.items()
    whose = about(view, holder, N_("Your chances"), N_("Chances for {name}"))
    figures = {"any": hope.any_prize, "ahead": hope.ahead, "main": hope.main_prize}
    told = N_("{whose}: a prize {any}, ending ahead {ahead}, main prize {main}.")
    return [_(told, whose=whose, **{name: percent(chance) for name, chance in figures.items()})]
