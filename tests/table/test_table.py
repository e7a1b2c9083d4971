from dataclasses import replace

import pytest

from kartentisch.core.company import seated
from kartentisch.core.moves import Won
from kartentisch.history.review import review
from kartentisch.store.errors import DamagedEvening, EveningRef
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Store
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary.keys import Wish
from tests.drivers.disk import sql
from tests.drivers.evenings import (
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    Played,
    lotterie,
    moves,
    play,
    records,
    refused,
    resumed,
    seventeen,
    table,
)


def test_continuing_after_any_move_gives_the_same_table(store, file):
    for setup, script in (
        (lotterie(top_prize=9), f"{WORKED_SALE},{DRAW}"),
        (seventeen(deck=32), "bet 3,stand,bet 1"),
    ):
        played = table(setup, store=store, deal=None)
        for move in moves(script):
            play(played, str(move))
            again = resumed(Store(file), played.id)
            assert (again.view, again.turns, again.rounds) == (
                played.view,
                played.turns,
                played.rounds,
            )


def test_the_deal_is_secret_until_the_settlement():
    played = table(seventeen(), deal=None)
    assert (played.deal, played.numbered) == (None, False)
    with refused("moved_on"):
        played.again()
    hand = play(played, "bet 1,stand").view.hand
    again = Played(LiveEvening(play(played, "settle").again()))
    assert played.deal.bit_length() > 200
    assert again.numbered
    assert play(again, "bet 1").view.hand == hand


def test_a_stale_table_is_refused_and_catches_up(store):
    first = table(lotterie(), "buy 1", store=store)
    second = resumed(store, first.id)
    play(first, "buy 2")
    with refused("played_elsewhere"):
        play(second, "buy 9")
    assert second.view == first.view
    assert play(second, "buy 3").moves == moves("buy 1,buy 2,buy 3")


def test_an_evening_deleted_in_play_is_stored_again_whole(store):
    played = table(lotterie(), WORKED_SALE, DRAW, store=store)
    store.delete(EveningRef(played.id))
    play(played, "settle")
    assert played.id == 2
    assert resumed(store, 2).view.balances == (160, 4)
    assert [record.won for record in records(store)[0]] == [212, 40]


def test_a_request_is_remembered_across_a_restart(store):
    tap, played = Wish("buy", "1", id="tap"), table(lotterie(), store=store)
    for opened, is_new in ((played, True), (played, False), (None, False)):
        opened = opened or resumed(store, 1)
        assert opened.venue.clock.do(opened.table.ask(tap)) == is_new
    assert resumed(store, 1).moves == moves("buy 1")


def test_review():
    past = review(table(seventeen(), WORKED_HANDS))
    assert past.balances == [[0, -10, -15, 5]]
    assert past.biggest_win == Won(20, seat=0, round=3)
    assert review(table(lotterie(), WORKED_SALE, DRAW, "new round,buy 1")).balances == [
        [0, 160],
        [0, 4],
    ]


def test_records_join_a_name_s_evenings_but_not_its_games(store):
    table(seventeen(), WORKED_HANDS, store=store)
    table(seventeen(name="JO"), "bet 10,hit,hit,hit,bet 1", store=store)
    table(lotterie(["Jo"]), "buy 1", DRAW, store=store)
    (sale, hands), damaged = records(store)
    assert (hands.evenings, hands.rounds, hands.staked, hands.won, hands.best_round) == (
        2,
        4,
        45,
        40,
        20,
    )
    assert hands.balances() == [0, -10, -15, 5, -5]
    assert (sale.game, sale.rounds, damaged) == ("lotterie", 1, [])


def test_one_person_has_one_record_and_older_names_still_open(store):
    for names in (["O'Neil", "Işıl"], ["O’Neil", "IŞIL"], ["O'Neil", "O’Neil", "\u2800"]):
        assert resumed(store, table(lotterie(names), "buy 1", DRAW, store=store).id).rounds
    for name in ("Robo-Lion", "Robo-Löwe"):
        setup = replace(lotterie(), seats=seated([("Işıl", None), (name, "bold")]))
        table(setup, "buy 1", DRAW, store=store)
    found = {record.seat.name: record.evenings for record in records(store)[0]}
    assert found == {"O'Neil": 3, "Işıl": 4, "\u2800": 1, "Robo-Lion": 2}


def test_a_person_and_a_computer_player_of_one_name_have_a_record_each(store):
    table(lotterie(["Anna"], bots=1), "buy 1", DRAW, store=store)
    table(lotterie(["Robo0"]), "buy 1", DRAW, store=store)
    found = [(r.seat.bot, r.evenings) for r in records(store)[0] if r.seat.name == "Robo0"]
    assert set(found) == {(None, 1), ("cautious", 1)}


def test_a_damaged_evening_names_the_move_that_cannot_be_played(store, file):
    table(lotterie(), "buy 1,pass,buy 2", store=store)
    sql(file, "UPDATE moves SET move = 'new round' WHERE number = 2")
    with pytest.raises(DamagedEvening) as caught:
        resumed(store, 1)
    assert explain(caught.value).endswith("Move 2 cannot be played.")
