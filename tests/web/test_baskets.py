"""What phones do before and after their turns."""

import re

import pytest

from kartentisch.table.stored_tables import StoredTables
from tests.drivers.clock import venue
from tests.drivers.evenings import lotterie, seventeen
from tests.drivers.party import Party

LATE = "Too late: the game has moved on."


def seated(setup, store=None, **settings):
    party = Party(setup, store, **settings)
    return party, *(party.phone(seat.name) for seat in setup.seats if not seat.bot)


def prices(party):
    return [[held.price for held in field.holdings] for field in party.view.fields]


def test_baskets_are_bought_in_seat_order_and_nothing_is_final_before():
    party, anna, ben, cem = seated(lotterie(["Anna", "Ben", "Cem"]))
    cem.must("put 1 9", "ready 1 ")
    ben.must("put 1 1", "put 1 5", "ready 1 ", "put 1 back", "put 1 3", "ready 1 ")
    assert prices(party) == [[], [], []]
    assert "2 cards for 8" in ben.text
    anna.must("buy 2", "pass")
    assert prices(party) == [[4], [2, 6], [18]]
    cards = [str(held.card) for field in party.view.fields for held in field.holdings]
    assert (cards, party.view.turn) == (["7♣", "8♦", "A♠", "9♥"], 0)


def test_no_other_screen_learns_what_is_in_a_basket():
    def pictures(*wishes):
        party, anna, ben = seated(lotterie(["Anna", "Ben"]))
        ben.must(*wishes, "ready 1 ")
        party.board.must("release 1")
        return [page.update["html"] for page in (party.board, anna, party.phone("Ben"))]

    assert pictures("put 1 7", "put 1 7") == pictures()


def test_a_basket_that_is_not_done_waits_on_its_turn():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    ben.must("put 1 4")
    anna.must("pass")
    assert (prices(party), party.view.turn) == ([[], []], 1)
    assert ben.tap("Done") == ""
    assert prices(party) == [[], [8]]


def test_a_basket_takes_what_is_left_of_the_pack_and_no_more_than_a_field():
    party, anna, ben, cem = seated(lotterie(["Anna", "Ben", "Cem"]))
    for phone in (ben, cem):
        phone.must(*["put 1 1"] * 16)
        assert party.deliver(phone.wish("put", "1 1")) == "Your basket is full."
        phone.must("ready 1 ")
    anna.must(*["buy 1"] * 13, "pass")
    assert party.view.balances == (-26, -32, -6)


def test_a_basket_is_for_its_round_only():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    ben.must("put 1 4", "ready 1 ")
    anna.must("buy 1")
    party.board.must(*["draw"] * 7)  # anyway, and on to the next round
    assert party.deliver(ben.wish("put", "1 4")) == LATE
    anna.must("pass")
    assert (party.view.round, party.view.turn, prices(party)) == (2, 1, [[], []])


@pytest.mark.parametrize("was_bought", [False, True])
def test_a_basket_is_bought_once_across_a_restart(store, was_bought):
    party, anna, ben = seated(lotterie(["Anna", "Ben"]), store)
    ben.must("put 1 4", "ready 1 ")
    before = store.documents("room/*")
    if was_bought:
        anna.must("pass")
        store.remember(before)  # as if only the moves had reached the file
    (again,) = StoredTables(at := venue(store)).load()
    for _lap in range(2):
        at.clock.do(again.ask(party.board.wish("pass")._replace(turn=None)))
        at.clock.wait(9)
    assert again.director.view.balances == (0, -8)


def test_eight_full_baskets_are_sold_within_fifteen_seconds():
    party, *phones = seated(lotterie(8, share="equal"), animated=True)
    for phone in reversed(phones):
        phone.must(*["put 1 3"] * 4, "ready 1 ")
    start, unsold = party.clock.now, []
    while party.table.director.view.unsold or party.table.director.pacer.is_busy:
        unsold.append(party.table.director.view.unsold)
        party.wait(0.1)
        assert party.clock.now - start < 15
    assert set(unsold) >= set(range(1, 32))  # card by card
    assert prices(party) == [[6] * 4] * 8


def test_the_banker_s_keys_do_not_reach_past_a_basket():
    party, anna, _ben, _cem = seated(lotterie(["Anna", "Ben", "Cem"]), animated=True)
    anna.must("put 1 1", "put 1 1", "ready 1 ")
    party.board.must("pass")
    assert (party.view.turn, prices(party)) == (1, [[2, 2], [], []])


@pytest.mark.parametrize(("pause", "buyer"), [(0.3, 1), (1, 2)])
def test_done_and_next_at_the_same_moment_pass_one_buyer(pause, buyer):
    party, anna, *_others = seated(lotterie(["Anna", "Ben", "Cem"]), guards_results=True)
    anna.must("pass")
    party.wait(pause)
    party.board.must("pass")
    assert party.view.turn == buyer


def test_same_as_last_round_on_a_phone_and_alone():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    party.board.must("buy 2", "pass", "buy 10", "buy 1", *["draw"] * 6)
    for phone in (ben, anna):
        assert (phone.tap("Same as last round"), phone.tap("Done")) == ("", "")
    assert prices(party) == [[4], [20, 2]]
    alone = Party(lotterie(["Jo"], bots=1))
    alone.board.must("buy 3", "buy 5", *["draw"] * 6)
    tap = alone.board.wish("buy", "again")
    assert [alone.deliver(tap) == "" for _twice in range(2)] == [True, False]
    assert prices(alone) == [[6, 10], []]


def test_a_phone_shows_its_chances_answers_a_hit_and_the_last_turns_the_main_prize():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    party.board.must("buy 1", "buy 1", "pass", "buy 10", "buy 10", "draw")
    assert "Your chance in row 2: 7 %" in anna.text  # one card, two draws from 30
    assert "Your chance in row 2: 13 %" in ben.text
    assert [page.update["buzz"] for page in (anna, ben, party.board)] == [True, False, False]
    assert [bool(re.search('class="hit ', p.update["html"])) for p in (anna, ben)] == [True, False]
    assert party.deliver(anna.wish("draw")) == party.deliver(ben.wish("draw")) != ""
    party.board.must("draw", "draw", "draw")
    assert party.view.balances == (-2, 0)
    assert "Anna is last, and may turn the main prize." in party.board.text
    assert party.deliver(ben.wish("draw")) != ""
    assert (anna.tap("Turn the main prize"), party.view.rows_turned) == ("", 5)
    assert party.deliver(anna.wish("draw")) != ""


def test_a_ready_bet_is_placed_once_the_last_result_has_been_seen():
    party, jo, mia = seated(seventeen(100, "Jo", "Mia"))
    assert party.deliver(mia.wish("ready", "1 101")) != ""
    mia.must("ready 1 25")
    assert "25" not in jo.text.partition("Your bet?")[0]
    jo.must("bet 10", "yes", "yes", "yes")
    assert party.view.player == 0
    party.wait(2)
    assert (party.view.player, party.view.bet) == (1, 25)
    jo.must("ready 2 7")
    mia.must("yes", "yes", "yes")
    party.wait(60)
    assert party.view.is_between_rounds  # so that the evening can still be ended
    assert re.search(r'id="field-bet"[^>]*value="7"', jo.update["html"])


def test_a_ready_bet_that_the_bank_can_no_longer_pay_is_not_placed():
    party, _al, jo, mia = seated(seventeen(10, "Al", "Jo", "Mia", bank_holder="rotate"), deal=4)
    mia.must("ready 1 10")
    jo.must("bet 6", "yes", "yes")
    party.wait(9)
    assert party.view.balances == (-6, 6, 0)
    assert "The bank can pay 4." in mia.text


def test_a_ready_bet_gives_no_result_away():
    setup = seventeen(100, "Al", "Jo", "Mia", bank_holder="rotate")
    party, _al, jo, mia = seated(setup, deal=3, animated=True)
    jo.must("bet 50", "no")
    assert (party.view.balances, party.table.director.view.balances) == ((-50, 50, 0), (0, 0, 0))
    mia.must("ready 1 100")


def test_done_twice_passes_once():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    ben.must("ready 1 ")
    anna.must("put 1 2", "ready 1 ")
    assert (party.deliver(anna.wish("ready", "1 ")), party.view.turn) == (LATE, 0)


def test_whoever_is_passed_while_choosing_keeps_the_basket():
    party, anna, ben = seated(lotterie(["Anna", "Ben"]))
    ben.must("put 1 3")
    anna.must("buy 1", "pass")
    assert "Still choosing" in party.board.text
    party.board.must("pass")
    assert "Everyone has had a turn" in party.board.text
    assert (ben.tap("Done"), anna.tap("Done"), prices(party)) == ("", "", [[2], [6]])
