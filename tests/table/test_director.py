from dataclasses import replace

import pytest

from kartentisch.core.moves import BANKER
from kartentisch.store.saver import ROUND_SECONDS
from kartentisch.table.director import TableSettings
from kartentisch.table.table import Table
from kartentisch.vocabulary.keys import Do, Wish
from tests.drivers.evenings import WORKED_SALE, lotterie, play, refused, resumed, seventeen, table


def directing(played, animate=True):
    """Its `table` is for `order`."""
    opened = Table(played.venue, played.evening, TableSettings(animate))
    opened.director.table = opened
    return opened.director, played.venue.clock


def order(director, *wanted):
    director.table.venue.clock.do(director.table.ask(Wish(*wanted)))


def test_a_held_f1_stops_at_the_result():
    director, clock = directing(table(lotterie(), WORKED_SALE))
    for _repeat in range(100):
        order(director, "draw")
        clock.wait(0.03)
    assert (director.view.round, director.view.balances) == (1, (160, 4))
    clock.wait(0.5)
    order(director, "draw")
    assert director.view.round == 2


def test_enter_from_habit_starts_no_round():
    director, clock = directing(table(seventeen(), "bet 10,hit,hit"))
    order(director, "yes")
    for pause, round_ in ((0.4, 1), (0.4, 1), (0.51, 2)):
        clock.wait(pause)
        order(director, "bet")
        assert director.view.round == round_
    assert director.view.bet == 10


def test_the_stages_give_away_only_the_colour_and_then_the_suit():
    director, clock = directing(table(lotterie(), WORKED_SALE, "draw," * 4))
    before, start, stages = replace(director.view, allowed=frozenset()), clock.now, []
    order(director, "draw")
    while director.pacer.frame.is_suspense:
        assert director.view == before
        (stage,) = director.pacer.frame.events
        hopes = [f"{h.card}{h.prize}" for field in stage.still_in for h in field.holdings]
        stages.append(("".join(suit.symbol for suit in stage.suits), " ".join(hopes)))
        clock.wait(director.pacer.seconds_to_next_frame())
    assert stages == [
        ("♣♠♥♦", "8♦40 9♥200 9♦200 10♣20 A♣60 J♠180"),
        ("♥♦", "8♦40 9♥200 9♦200"),
        ("♦", "8♦40 9♦200"),
    ]
    assert (director.view.balances, round(clock.now - start)) == ((160, 4), 4)


def test_with_nobody_left_the_main_prize_is_soon_over():
    director, clock = directing(table(lotterie(), "buy 1", "draw," * 4))  # row 1 has paid it
    order(director, "draw")
    clock.wait(1.2)
    assert director.pacer.frame.moment == "prize"


@pytest.mark.parametrize("wish", ["draw", "buy 3", "cancel"])
def test_any_key_in_the_suspense_brings_the_winner_and_nothing_else(wish):
    director, _clock = directing(table(lotterie(), WORKED_SALE, "draw," * 4))
    order(director, "draw")
    order(director, *wish.split())
    assert (director.pacer.frame.moment, director.played.view.round) == ("prize", 1)


def test_for_one_person_the_rows_turn_by_themselves():
    director, clock = directing(table(lotterie(["Anna"], bots=3), "buy 1"))
    order(director, "draw", "rows")
    rows = []
    while director.pacer.is_busy:
        assert director.buttons.controls(BANKER) == []
        clock.wait(director.pacer.seconds_to_next_frame())
        rows.append(director.view.rows_turned)
    assert (rows, director.played.view.rows_turned) == ([1, 2, 3, 4], 4)
    assert [c.label for c, _wish in director.buttons.controls(0)] == ["Turn the main prize"]


def test_the_bank_turns_its_cards_one_by_one():
    director, clock = directing(table(seventeen(), "bet 10"))
    order(director, "no")
    seen = []
    while (seconds := director.pacer.seconds_to_next_frame()) is not None:
        seen.append(
            (director.view.bank_hand.total, director.view.balances[0], director.view.verdict)
        )
        clock.wait(seconds + 1e-6)
    assert seen == [(total, 0, None) for total in (0, 4, 7, 14, 18)]
    assert director.view.balances[0] == -10


def test_no_key_waits_for_computer_players():
    director, _clock = directing(table(lotterie(1, bots=3)))
    order(director, "pass")
    for _press in range(3):
        order(director, "buy", "2")
    assert len(director.view.fields[0].holdings) == 3


def test_the_draw_names_people_without_a_turn_first():
    director, _clock = directing(
        table(lotterie(["Anna", "Ben", "Oma"], bots=1), "buy 1"), animate=False
    )
    order(director, "draw")
    assert director.prompt() == "Ben and Oma have not had a turn. Draw anyway?"
    order(director, "pass")
    order(director, "draw")
    assert (director.prompt(), director.view.rows_turned) == (
        "Oma has not had a turn. Draw anyway?",
        0,
    )
    order(director, "draw")
    assert director.view.rows_turned == 1


def test_it_does_not_ask_when_the_cards_are_gone_or_none_is_sold():
    director, _clock = directing(table(lotterie()))
    with refused("nothing_sold"):
        order(director, "draw")
    director, _clock = directing(table(lotterie(), "buy 1," * 32))
    order(director, "draw")
    assert director.view.rows_turned == 1


def test_e_asks_first():
    director, _clock = directing(table(seventeen()))
    for command in (Do.END, Do.NO, Do.END):
        order(director, command)
        assert not director.view.settled
    order(director, "yes")
    assert director.pacer.at_settlement


def test_the_hand_that_reaches_the_limit_is_shown_before_the_settlement():
    director, clock = directing(table(seventeen(limit=10), "bet 10,hit,hit"))
    order(director, "yes")
    order(director, "onward")
    assert director.view.settled
    assert not director.pacer.at_settlement
    clock.wait(1)
    order(director, "onward")
    assert director.pacer.at_settlement


def test_it_follows_another_window(store):
    director, clock = directing(table(lotterie(), store=store))
    play(resumed(store, 1), "buy 3")
    clock.wait(ROUND_SECONDS)
    assert director.view.balances == (-6, 0)


def test_drawing_is_offered_while_the_first_computer_player_is_shown_buying():
    director, _clock = directing(table(lotterie(["Anna"], bots=1)))
    order(director, "pass")
    assert "draw" not in director.view.allowed
    assert "draw" in director.buttons.allowed(BANKER)
