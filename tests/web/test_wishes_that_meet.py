"""Where two people's wishes meet, as the board and the phones show it."""

import re

import pytest

from kartentisch.core.moves import Won
from kartentisch.history.replay import Replay
from kartentisch.history.review import review
from tests.drivers.evenings import lotterie, seventeen
from tests.drivers.party import Party, assert_replays, exported

BUST = ["yes"] * 3  # the first two hands of deal 1
DRAW = ["draw"] * 5
LATE = "Too late: the game has moved on."


def joins(party, name):
    (phone := party.phone()).must(f"join {name}")
    assert party.board.tap("Allow") == ""
    return phone


@pytest.mark.parametrize("other", ["remove-player 2", "add-player Dora", "rename 1 Benno"])
def test_what_others_do_neither_empties_a_field_nor_makes_a_tap_late(other):
    party = Party(seventeen(500, "Cleo", "Ben", "Al"))
    cleo = party.phone("Cleo")
    party.board.must("bet 100", *BUST, "skip", "skip")
    cleo.typed = party.board.typed = "2"
    tap = cleo.wish("bet", cleo.typed)
    party.board.must(other)
    assert (cleo.typed, party.board.typed, cleo.default) == ("2", "2", "100")
    assert (party.deliver(tap), party.view.bet) == ("", 2)


def test_a_phone_s_field_outlasts_a_turn_that_comes_between():
    party = Party(seventeen(500, "Al", "Cleo"))
    cleo = party.phone("Cleo")
    party.board.must("skip")
    cleo.typed, tap = "2", cleo.wish("bet", "2")
    party.board.must("add-player Dora")  # the round had not begun, and starts again
    assert party.deliver(tap) == LATE
    party.board.must("bet 1", *BUST)
    assert (cleo.takes_bet, cleo.typed) == (True, "2")


def test_a_question_to_the_banker_outlasts_a_guest_s_going():
    party = Party(seventeen(10, "Al", "Ben", "Cem"))
    ben = party.phone("Ben")
    party.board.must("end")
    tap = party.board.wish("yes")
    ben.must("go")
    assert (party.deliver(tap), party.view.settled) == ("", True)


def test_a_newcomer_who_was_promised_the_next_round_gets_it(store):
    party = Party(seventeen(10, "Anna", "Ben", bank_holder="rotate"), store)
    party.board.must("bet 10")
    cem = joins(party, "Cem")
    assert "Cem joins in next round." in cem.text
    party.board.must(*BUST)
    assert (party.view.settled, party.view.holder.name, party.view.turn) == (False, "Cem", 0)
    assert "You hold the bank." in cem.text
    document = exported(party.venue.store, 1)
    assert document["moves"] == ["bet 10", "hit", "hit", "later join Cem", "hit"]
    assert_replays(document, 1)


def test_a_wish_that_lapses_says_why_and_leaves_no_trace(store):
    party = Party(seventeen(10, "Anna"), store)
    party.board.must("bet 10", "add-computer", *BUST)
    assert "The evening has ended before Robo-Lion could join in." in party.board.text
    assert "Robo" not in str(exported(party.venue.store, 1))


def test_a_newcomer_cannot_have_the_place_of_someone_who_must_stay():
    party = Party(seventeen(10, "Al", "Ben", bots=5))
    party.board.must("bet 10", *BUST, "bet 1", "add-player Cem", "remove-player new-Cem")
    party.board.must("add-player Dora", "remove-player 1")
    ben = party.phone("Ben")
    party.board.must("remove-player new-Dora", "add-computer", "add-computer", *BUST)
    for page in (party.board, ben):
        assert "Ben stays, or the evening would end." in page.heard
        assert "cannot join in: the table stays full." in page.text
    assert len(party.view.company.present) == len(party.view.company.seats) == 8


def test_a_withdrawn_newcomer_leaves_no_trace_and_others_keep_their_phones(store):
    party = Party(lotterie(["Anna"]), store)
    party.board.must("buy 1")
    typo, cem, dora = (joins(party, name) for name in ("Typo", "Cem", "Dora"))
    remove_cem = party.board.wish("remove-player", "new-Cem")
    assert typo.tap("I'm leaving now") == party.deliver(remove_cem) == ""
    assert party.deliver(remove_cem) == LATE
    assert "You are not joining in after all." in cem.text
    cem.must("join Cem")
    party.board.tap("Allow")
    party.board.must(*DRAW, "draw", "pass")
    dora.must("buy 2", "pass")
    cem.must("buy 3")
    party.board.must(*DRAW, "settle")
    assert [seat.name for seat in party.view.company.seats] == ["Anna", "Dora", "Cem"]
    replay = [party.table.phase.game.status(frame.view) for frame in Replay(party.played)]
    assert "Typo" not in f"{exported(party.venue.store, 1)}{party.board.text}{replay}"


def test_only_those_who_finished_a_round_get_a_place():
    party = Party(seventeen(100, "Anna"))
    party.board.must("bet 10", *BUST, "add-player Dora", "settle")
    assert "1 Anna -10 – Dora 0" in party.board.text


def test_a_request_says_what_allowing_it_does_now():
    party = Party(lotterie(["Anna", "Ben"]))
    first, second, third = party.phone(), party.phone(), party.phone()
    first.must("join Dora")
    second.must("join dora")
    as_it_was = party.board.wish("give", f"{second.screen.guest} as dora")
    party.board.tap("Allow")
    assert party.deliver(as_it_was) == LATE
    assert "asks for Dora's seat (0)." in party.board.text
    assert "You are asking the banker for Dora's seat (0)." in second.text
    assert second.tap("Another name") == ""
    party.board.must("buy 1", "pass", "pass", *DRAW, "remove-player 0")
    third.must("join anna")
    assert (party.view.balances[0], first.screen.own.name) == (0, "Dora")
    assert "asks for Anna's seat (0)." in party.board.text


def test_while_phones_are_joining_play_waits_for_the_banker():
    party = Party("17und4")
    party.board.must("answer 100")
    for name in ("Anna", "Ben", "Cem"):
        party.phone().must(f"join {name}")
    party.board.must("add-bot", "name Oma", "pack german")
    assert "Is everyone here?" in party.board.text
    assert party.board.tap("Start") == ""
    assert party.table.phase.names() == ["Anna", "Ben", "Cem", "Oma"]
    assert party.played


def test_nor_does_a_computer_player_who_fills_the_last_seat_start_it():
    party = Party("17und4")
    party.board.must("rule bank_holder=rotate", "answer 100")
    party.phone().must("join Anna")
    party.board.must("add-bot")
    assert party.played is None
    assert (party.board.tap("Start"), bool(party.played)) == ("", True)


@pytest.mark.parametrize("wish", ["back", "remove Anan", "leave"])
def test_nor_does_someone_s_going(wish):
    party = Party("17und4")
    party.board.must("answer 100")
    (phone := party.phone()).must("join Anan")
    party.board.must("name Oma")
    (phone if wish == "leave" else party.board).must(wish)
    assert "Is everyone here?" in party.board.text


def test_each_click_adds_a_seat():
    party, seats = Party("17und4"), []
    for wish in ("rule bank_holder=rotate", "add-person", "add-person"):
        party.board.must(wish)
        seats.append(party.table.draft.expected)
    assert seats == [2, 3, 4]


def test_the_holder_sees_the_bets_against_him_and_his_gain():
    party = Party(seventeen(100, "Ben", "Anna", "Cem", bank_holder="rotate"))
    ben = party.phone("Ben")
    party.board.must("bet 20")
    assert "You 0 bank, bets of 20: 0" in ben.text
    party.board.must(*BUST, "bet 3", *BUST)
    assert "You +23 bank, bets of 23: +23" in ben.text
    assert "Ben +23 bank, bets of 23: +23" in party.board.text
    assert "Round 2 Limit 100" in party.board.text
    assert "Anna holds the bank." in party.board.text
    assert party.board.update["holder"] == "Anna holds the bank."
    party.board.must("bet 5", *BUST, "no", "skip", "settle")
    assert review(party.played).biggest_win == Won(23, seat=0, round=1)


def test_lotterie_s_holder_too():
    party = Party(lotterie(["Ben", "Anna"], stake=1, bank_holder="rotate"), deal=3)
    ben = party.phone("Ben")
    party.board.must("buy 7", *DRAW)
    assert "Bank: You +7" in ben.text
    assert "Anna -7 Stake 7 · Won 0" in ben.text


def test_whoever_leaves_after_this_round_sees_her_win():
    party = Party(lotterie(["Anna", "Ben"]))
    anna = party.phone("Anna")
    assert "I'm leaving now" in anna.text
    anna.must("buy 2", "buy 2", "buy 2", "buy 10", "buy 10", "pass")
    assert anna.tap("I'm leaving after this round") == ""
    party.board.must(*DRAW)
    assert "You clean up! +200" in anna.text
    assert "You have left with +160." in anna.text
    assert anna.update["html"].partition("in-front")[2].count("data-dealt") == 5
    party.board.must("settle")
    assert "+160 You win!" in anna.text


def test_going_is_shown_and_can_be_taken_back_while_computer_players_are_shown():
    party = Party(seventeen(100, "Ben", "Al", bots=4), animated=True)
    ben = party.phone("Ben")
    party.board.must("bet 1", *BUST, "bet 1", *BUST)
    assert ben.tap("I'm leaving after this round") == ""
    assert "Ben leaves after this round." in party.board.text
    assert ben.tap("I'm staying") == ""
    party.board.must("cancel")
    assert ben.takes_bet


def test_the_last_to_be_asked_leaves_now():
    party = Party(seventeen(100, "Al", "Ben"))
    ben = party.phone("Ben")
    party.board.must("bet 1", *BUST)
    assert (ben.tap("I'm leaving now"), ben.screen.own.away) == ("", True)


def test_whoever_had_to_stay_is_in_the_next_evening():
    party = Party(seventeen(10, "Anna"))
    party.board.must("bet 10", "add-player Dora", "remove-player 0", "remove-player new-Dora")
    party.board.must(*BUST, "same-cards")
    assert party.table.phase.names() == ["Anna"]


@pytest.mark.parametrize("wish", ["skip", "bet skip", "bet  Aussetzen", "remove-player 1"])
def test_nobody_has_to_bet_for_someone_who_has_gone_home(wish, store):
    party = Party(seventeen(100, "Al", "Gerda", bots=1), store)
    party.board.must("bet 1", *BUST, wish)
    assert "Gerda sits this round out." in party.board.heard
    assert [result.seat for result in party.played.results] == [0, 2]
    assert_replays(exported(party.venue.store, 1), 1)


def test_a_guest_who_scans_during_the_settlement_is_in_the_next_evening():
    party = Party(lotterie(["Anna"]))
    party.board.must("buy 1", *DRAW, "settle")
    (dora := party.phone()).must("join Dora")
    assert "Dora is noted for the next evening." in dora.text
    assert "Waiting for the next evening: Dora." in party.board.text
    party.board.must("new-cards")
    assert "You have a seat, Dora!" in dora.text


@pytest.mark.parametrize("setup", [lotterie(["Anna", "Ben"]), seventeen(9, "Anna", "Ben")])
def test_a_seated_phone_shows_whose_it_is_and_how_everyone_stands(setup):
    ben = Party(setup).phone("Ben")
    assert re.search("Ben (Coach )?× .* Anna 0 .*You 0", ben.text)
