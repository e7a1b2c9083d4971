"""Latecomers, leavers and new evenings at a table with phones."""

import pytest

from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason
from kartentisch.protocols import Frame
from kartentisch.table.director import TableSettings
from kartentisch.table.seating import requests
from kartentisch.table.stored_tables import StoredTables
from kartentisch.table.table import Table
from kartentisch.vocabulary import company
from kartentisch.vocabulary.keys import Wish
from tests.drivers.clock import venue
from tests.drivers.evenings import DRAW, lotterie, play, refused, resumed, seventeen, table

DRAWN = ["draw"] * 5


PLAIN = {"animated": False, "asks_first": False, "guards_results": False}


def table_with(setup, *moves, store=None, **settings):
    played = table(setup, *moves, store=store)
    opened = Table(venue(store), played.evening, TableSettings(**PLAIN | settings))
    opened.director.seats = {"a": 0}
    return opened


def restarted(opened):
    opened.invitation, opened.code = "x" * 24, "BCD"
    StoredTables(opened.venue).keep(opened)
    opened.venue.clock.do(opened.venue.saver.save(opened.document))
    (again,) = StoredTables(venue(opened.venue.store, animate=False)).load()
    return again


def wish(opened, who, *texts, **more):
    for text in texts:
        do, _space, value = text.partition(" ")
        if do == "give":
            value = next(asked.value for asked in requests(opened) if asked.guest == value)
        opened.venue.clock.do(opened.ask(Wish(do, value, who=who, **more)))


def notice(opened):
    return " ".join(company.notice(opened.director.pacer.frame.news, opened.director.view))


def test_a_latecomer_plays_from_the_next_round_even_after_a_restart(store):
    opened = table_with(lotterie(["Anna", "Ben"]), "buy 1", store=store)
    wish(opened, "d", "join  Dora")
    assert len(opened.director.view.company.seats) == 2
    opened = restarted(opened)
    wish(opened, BANKER, "give d")
    assert notice(opened) == "Dora joins in next round."
    with refused(Reason.NOT_ALLOWED):
        wish(opened, "d", "buy 1")
    assert resumed(store, 1).view.company.seats[2].changing
    wish(opened, BANKER, "draw", *DRAWN)  # the first asks about Ben
    assert notice(opened) == "Dora joins in."
    opened.venue.clock.wait(1)
    wish(opened, BANKER, "draw", "pass", "pass")
    wish(opened, "d", "buy 3")
    assert opened.director.view.balances[2] == -6


@pytest.mark.parametrize(
    ("name", "reason"),
    [("p 1", Reason.NAME_TAKEN), ("robo0", Reason.NAME_TAKEN), ("Zoe", Reason.NO_ROOM)],
)
def test_a_latecomer_is_told_at_once_what_cannot_be_allowed(name, reason):
    opened = table_with(lotterie(7, bots=1))
    with refused(reason):
        wish(opened, "d", f"join {name}")
    assert not opened.asking


def test_two_who_ask_for_the_last_seat():
    opened = table_with(lotterie(7))
    for guest, name in (("d", "Dora"), ("e", "Dora"), ("f", "Zoe")):
        wish(opened, guest, f"join {name}")
    wish(opened, BANKER, "give d")
    with refused(Reason.NO_ROOM):
        wish(opened, BANKER, "give f")
    assert (opened.director.seats, opened.asking) == ({"a": 0, "d": 7}, {"e": "Dora", "f": "Zoe"})


def test_a_seat_is_not_given_with_a_move_that_another_window_has_overtaken(store):
    opened = table_with(lotterie(["Anna"]), store=store)
    wish(opened, "d", "join Dora")
    play(resumed(store, 1), "buy 1")
    with refused(Reason.PLAYED_ELSEWHERE):
        wish(opened, BANKER, "give d")
    assert opened.director.seats == {"a": 0}


def test_a_phone_leaves_after_the_round_and_needs_the_banker_to_come_back():
    opened = table_with(lotterie(["Anna", "Ben"]), "buy 1")
    wish(opened, "a", "go", "go")
    assert notice(opened) == "Anna leaves after this round."
    wish(opened, "a", "stay", "go", "buy 1")
    wish(opened, BANKER, *DRAWN, "draw")
    assert (opened.director.actor("a"), opened.director.view.turn) == (None, 1)
    with refused(Reason.NOT_ALLOWED):
        wish(opened, "a", "stay")
    wish(opened, "a", "join anna")
    wish(opened, BANKER, "give a")
    assert (opened.director.actor("a"), opened.director.view.turn) == (0, 0)


def test_a_change_neither_cuts_the_stages_short_nor_gives_it_away():
    opened = table_with(lotterie(["Anna", "Ben"]), "buy 1", *DRAWN[:4], animated=True)
    wish(opened, BANKER, "draw")
    wish(opened, "a", "go")
    wish(opened, "d", "join Dora")
    wish(opened, BANKER, "give d")
    assert (opened.director.pacer.frame.is_suspense, opened.director.view.rows_turned) == (True, 4)
    assert opened.director.actor("d") is None
    opened.venue.clock.wait(11)
    assert (opened.director.view.rows_turned, opened.director.actor("d")) == (5, 2)
    assert notice(opened) == "Dora joins in. Anna has left."


def test_only_the_banker_ends_an_evening_of_several():
    opened = table_with(seventeen(10, "Anna", "Ben"))
    with refused(Reason.NOT_ALLOWED):
        wish(opened, "a", "settle")


def test_a_result_stays_readable_before_the_next_player_or_a_computer():
    for others, bots in ((["Mia"], 0), ([], 2)):
        setup = seventeen(100, "Jo", *others, bots=bots)
        opened = table_with(setup, "bet 10,hit,hit", animated=True, guards_results=True)
        wish(opened, BANKER, "yes")
        wish(opened, BANKER, "bet")
        assert (opened.director.view.player, opened.director.view.hand.total) == (0, 22)


def test_a_new_evening_keeps_phones_and_lets_company_rules_and_game_change(store):
    opened = table_with(lotterie(["Anna", "Ben", "Cem"], bots=1), "buy 1", DRAW, store=store)
    opened.director.seats |= {"b": 1, "c": 2}
    wish(opened, BANKER, "remove-player 1", "rename 2 Zem", "settle")
    turn = opened.turn
    wish(opened, BANKER, "new-cards", "rule bank_holder=rotate", "game 17und4", "remove Anna")
    wish(opened, "d", "join Dora")
    wish(opened, BANKER, "answer 50")
    view = opened.director.view
    assert [seat.name for seat in view.company.seats] == ["Zem", "Dora", "Robo0"]
    assert (view.setup.limit, view.holder.name, opened.director.seats) == (
        50,
        "Zem",
        {"c": 0, "d": 1},
    )
    with refused(Reason.MOVED_ON):
        wish(opened, BANKER, "remove-player 1", turn=turn)


def test_the_same_cards_are_for_those_who_are_there():
    opened = table_with(lotterie(["Anna"], bots=1))
    wish(opened, "d", "join Dora")
    wish(opened, BANKER, "give d", "remove-player 0", "settle", "same-cards")
    assert [seat.name for seat in opened.director.view.company.seats] == ["Dora", "Robo0"]
    assert opened.director.seats == {"d": 0}


def test_a_set_up_for_several_survives_a_restart(store):
    opened = Table(at := venue(store), at.draft("17und4"), TableSettings())
    wish(opened, BANKER, "add-person", "answer 5", "name Jo")
    opened = restarted(opened)
    assert opened.phase.prompt() == "What is player 2 called?"


@pytest.mark.parametrize("damage", ["", "[]", '{"share": "x"}', b"\xff"])
def test_damaged_choices_are_forgotten(store, damage):
    with store._database.writing() as connection:
        connection.execute("INSERT INTO documents VALUES ('chosen/rules/lotterie', ?)", (damage,))
    assert venue(store).preferences.recall_rules("lotterie") == lotterie().rules


def test_a_new_evening_keeps_the_computer_players_as_they_last_sat(store):
    opened = table_with(seventeen(bots=3), store=store)
    wish(opened, BANKER, "remove-player 1", "rename 2 {HAL}", "settle", "new-cards")
    opened = restarted(opened)
    wish(opened, BANKER, "add-bot", "answer 100")
    assert [seat[1:3] for seat in opened.director.view.company.seats] == [
        ("Jo", None),
        ("{HAL}", "bold"),
        ("Robo2", "copycat"),
        ("Robo-Lion", "bold"),
    ]


def test_several_wishes_are_shown_in_brief_and_all_are_in_the_status():
    opened = table_with(seventeen(100, "Jo", "Mia", "Ben"), "bet 5")
    wish(opened, BANKER, "remove-player 1", "add-player Dora", "add-player Emil")
    view = opened.director.view
    assert company.notice((), view) == ["Coming: Dora, Emil.", "Going: Mia."]
    status = opened.director.game.status(view)
    assert "Mia leaves after this round." in status
    assert "Ben: balance 0, bet 0, 100 left of the limit." in status


def test_the_last_round_s_bank_is_not_shown_as_this_round_s():
    played = table(seventeen(100, "Jo", "Mia", bank_holder="rotate"), "bet 5,stand")
    assert (
        played.game.board_values(Frame(played.view, played.last_events)).bank.name == "Bank was Jo"
    )
