"""The host's pages about stored evenings, and the tables that are left over."""

import html
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import product

import pytest

from kartentisch.core.company import seated
from kartentisch.history.names import search
from tests.drivers import program
from tests.drivers.application import Application
from tests.drivers.evenings import (
    AWKWARD_NAMES,
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    lotterie,
    seventeen,
    table,
)
from tests.drivers.server import Client, text_of

PAGES = ["", "/replay", "/replay/3", "/export.csv", "/export.json", "/delete"]


@pytest.fixture
def host(server, store):
    table(lotterie(), WORKED_SALE, DRAW, "settle", store=store)
    table(seventeen(), WORKED_HANDS, "bet 5", store=store)
    return server.host()


def listed(host, query=""):
    found = re.findall(r'aria-label="Evening (\d+)"', host.request(f"/evenings{query}").text)
    return list(map(int, found))


def open_tables(host):
    return re.findall(r'href="(/t/[^/"]+)/board"><b>To the table', host.request("/").text)


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def test_only_the_host_looks_back(host, server):
    guest, paths = Client(server), ["/evenings", "/stats", *(f"/evenings/1{p}" for p in PAGES)]
    assert {host.request(path).status for path in paths} == {200}
    answers = [guest.request(path) for path in [*paths, "/evenings/99"]]
    answers += [
        guest.request(path, {"old": "Anna", "new": "Eve"})
        for path in ("/stats", "/evenings/1/delete", "/evenings/1/again")
    ]
    assert {(answer.status, "Anna" in answer.text) for answer in answers} == {(403, False)}
    assert listed(host) == [2, 1]


def test_every_evening_is_on_a_page_and_found_by_name_and_game(host, store):
    for _evening in range(49):
        table(lotterie(["Jürgen", "O’Neil"]), store=store)
    pages = [listed(host, f"?page={page}") for page in (1, 2, 3)]
    assert [evening for page in pages for evening in page] == list(range(51, 0, -1))
    assert host.request("/evenings?name=J&page=9").headers["Location"] == "/evenings?name=J&page=2"
    assert listed(host, "?name=+ANN") == [1]
    assert listed(host, "?name=j&game=17und4") == [2]
    assert len(listed(host, "?name=o'neil")) == len(listed(host, "?name=Ju%CC%88r")) == 25
    for query in ("name=%25", "name=bot", "name=Anna&game=17und4"):
        assert "No evening fits" in host.request(f"/evenings?{query}").text
    assert "Anna +160 , 22 +4" in text_of(host.request("/evenings?page=3").text)


def test_looking_opens_no_table_and_stores_nothing(host, file):
    host.request("/evenings")  # which seals
    before = file.read_bytes()
    settled = text_of(host.request("/evenings/1").text)
    assert "Anna wins!" in settled
    assert "The bank pays 160 to Anna." in settled
    assert "Continue" not in settled
    assert "Continue" in host.request("/evenings/2").text
    for page in PAGES:
        host.request(f"/evenings/2{page}")
    assert file.read_bytes() == before
    assert not open_tables(host)


def test_an_unfinished_evening_gives_nothing_away(server, store):
    deal, host = 987654321987654321, server.host()
    played = table(lotterie(), "buy 2,draw", store=store, deal=deal)
    for path in ["/evenings", "/stats", *(f"/evenings/1{p}" for p in [*PAGES, "/replay/999"])]:
        assert host.request(path).status == 200
    everything = "".join(host.received)
    assert str(deal) not in everything
    face_up = {*played.view.drawn, played.view.fields[0].holdings[0].card}
    shown = re.findall(r"card c(\d+)-(\d)", everything)
    assert {(int(rank), int(suit)) for rank, suit in shown} == face_up


def test_unknown_and_damaged_evenings(host, file):
    for unknown, page in product(("0", "3", "-1", "x", "9" * 30), PAGES):
        assert host.request(f"/evenings/{unknown}{page}").status == 404
    change(file, "UPDATE moves SET move = 'buy 99' WHERE evening = 1 AND number = 1")
    for page in PAGES:
        assert "Evening 1 is damaged" in host.request(f"/evenings/1{page}").text


def test_a_damaged_evening_is_listed_and_can_be_deleted(host, file):
    change(file, "UPDATE evenings SET setup = x'ff' WHERE id = 1")
    for path in ("/evenings", "/stats"):
        assert "Evening 1 is damaged" in host.request(path).text
    assert listed(host, "?name=jo") == [2]
    host.request("/evenings/1/delete", {"evening": 1})
    assert "damaged" not in host.request("/evenings").text


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_exports_are_the_command_s_whatever_the_pack(host, home, kind):
    board = host.screen(host.open_table("lotterie"), "board")
    board.must("pack german")
    answer = host.request(f"/evenings/1/export.{kind}")
    assert answer.text.encode() == program.run(home, "export", 1, "--format", kind).stdout
    assert answer.headers["Content-Disposition"] == f'attachment; filename="kartentisch-1.{kind}"'


def test_deleting_asks_and_closes_the_table(host):
    place = host.request("/tables", {"evening": 2}).headers["Location"].removesuffix("/board")
    assert "will be closed" in host.request("/evenings/2/delete").text
    assert listed(host) == [2, 1]
    assert [host.request("/evenings/2/delete", {"evening": 2}).status for _ in "12"] == [303, 303]
    assert (listed(host), open_tables(host)) == ([1], [])
    assert "takes you back" not in Client(host.server).request(place).text


def test_playing_again_with_these_people(host):
    places = {host.request("/evenings/1/again", {"once": "x"}).headers["Location"] for _ in "12"}
    (place,) = places
    board = host.screen(place.removesuffix("/board"), "board")
    board.must("answer 3")
    assert board.update["title"].startswith("Lotterie · Anna, 22 · Round 1 · since ")


def test_playing_again_keeps_the_phones_and_leaves_no_pile_of_set_ups(party):
    party.board.must("buy 1", "pass", "pass", *["draw"] * 5, "cancel", "settle")
    party.host.request("/evenings/1/again", {"once": "first"})
    party.ben.wait_for("You have a seat, Ben!")
    for once in "abc":
        place = party.host.request("/evenings/1/again", {"once": once}).headers["Location"]
        party.host.request(place)
    assert open_tables(party.host) == [place.removesuffix("/board")] == [party.table]


def test_the_season_table_and_its_filters(host, store):
    assert "2 numbered evenings are left out" in host.request("/stats").text
    table(lotterie(AWKWARD_NAMES), "buy 1", DRAW, store=store, deal=None)
    page = host.request("/stats?numbered=yes").text
    assert "1 Anna 1 1 1 52 212 +160 +160" in text_of(page)
    assert all(f"<bdi>{html.escape(name)}".replace("x27", "39") in page for name in AWKWARD_NAMES)
    assert "<bdi>Anna" not in host.request("/stats?numbered=yes&game=17und4").text
    assert "No round was played" in host.request("/stats?until=1.12.2001").text
    for query, told in (
        ("since=31.2.2026", "not a date"),
        ("since=2.1.26&until=1.1.26", "lies after"),
    ):
        answer = host.request(f"/stats?{query}")
        assert (answer.status, told in answer.text) == (400, True)


def test_renaming_refuses_asks_and_merges(host, home):
    def rename(old, new, **more):
        return host.request("/stats?numbered=yes", {"old": old, "new": new, **more})

    assert "Only the bank" in rename("Jo", "bank").text
    assert "sat at one table" in rename("22", "Anna").text
    assert "Are Jo and Anna the same person?" in rename("Jo", "anna").text
    after = host.request(rename("Jo", "Anna", sure="yes").headers["Location"]).text
    assert "The name is now Anna, in 1 evening." in after
    assert ("Jo and Anna have been merged." in after, "<bdi>Jo" in after) == (True, False)
    assert json.loads(program.run(home, "export", 2).out)["players"][0]["name"] == "Anna"


def test_without_saving_there_is_nothing_to_look_back_on(home):
    with Application(home, "--no-save") as server:
        answer = server.host().request("/evenings")
        assert (answer.status, "--no-save" in answer.text) == (404, True)
        assert "/evenings" not in server.host().request("/").text


def test_open_tables_keep_their_order_and_a_settled_one_is_not_among_them(host, server):
    host.request("/tables", {"evening": 2})
    host.request("/tables", {"evening": 1})
    for _table in range(4):
        host.open_table("lotterie")
    order = open_tables(host)
    server.kill()
    server.start()
    assert open_tables(host) == order
    start = host.request("/").text
    assert "Jo · Round 4 · since" in start
    assert "Anna" not in text_of(start).partition("Buy cards")[0]


def test_closing_asks_and_continuing_gives_the_phones_their_seats_back(server, party):
    party.board.must("pack german")
    party.anna.must("buy 2", "pass")
    form = {"close": party.table.removeprefix("/t/")}
    question = party.host.request("/tables", form | {"ask": "yes"}).headers["Location"]
    assert "still in play" in party.host.request(question).text
    assert open_tables(party.host) == [party.table]
    party.host.request("/tables", form)
    server.kill()
    server.start()
    assert "this page takes you back" in party.browsers[1].request(party.table).text
    party.host.request("/tables", {"evening": 1})
    party.connect()
    party.ben.must("buy 1")
    assert re.match(r"You buy \w+ of (acorns|leaves|red hearts|bells)", party.ben.update["say"])


def test_set_ups_that_were_left_do_not_pile_up(server):
    host = server.host()
    guests = host.open_table("lotterie")
    phone = Client(server).screen(guests)
    phone.must("join Anna")
    phone.socket.close()
    watched = host.screen(second := host.open_table("lotterie"), "board")
    for _visit in range(5):
        host.request(f"{(last := host.open_table('17und4'))}/board")
    assert open_tables(host) == [last, second, guests]
    watched.must("answer n")


def test_yesterday_s_tables_are_cleared_away_unless_in_play(host, server, file):
    host.request("/tables", {"evening": 1})
    in_play = host.request("/tables", {"evening": 2}).headers["Location"]
    host.open_table("lotterie")
    server.kill()
    change(
        file, "UPDATE documents SET body = json_set(body, '$.opened', 1e9) WHERE name GLOB 'room*'"
    )
    server.start()
    assert (open_tables(host), listed(host)) == ([in_play.removesuffix("/board")], [2, 1])


def test_of_the_empty_evenings_only_the_last_is_kept(server):
    host = server.host()
    for wishes in (["bet 1"], [], [], ["settle"], ["settle", "new-cards"]):
        board = host.screen(path := host.open_table("17und4"), "board")
        board.must("answer 10", "name Jo", *wishes)
        host.request("/tables", {"close": path.removeprefix("/t/")})
    assert listed(host) == [3, 1]


@pytest.mark.parametrize("ending", [["settle"], []])
def test_playing_again_after_the_table_was_closed_takes_its_phones_along(party, ending):
    party.board.must("buy 1", "pass", "pass", *["draw"] * 5, *ending)
    party.host.request("/tables", {"close": party.table.removeprefix("/t/")})
    assert "this page takes you back" in party.browsers[0].request(party.table).text
    for _click in range(2):
        again = party.host.request("/evenings/1/again", {"once": "a"})
        assert again.headers["Location"] == f"{party.table}/board"
    assert "You have a seat, Anna!" in party.browsers[0].screen(party.table).text


def test_closing_a_set_up_asks_once_a_phone_has_a_seat(server):
    host = server.host()
    for name, asks in (("", False), ("Anna", True)):
        path = host.open_table("lotterie")
        if name:
            Client(server).screen(path).must(f"join {name}")
        answer = host.request("/tables", {"close": path.removeprefix("/t/"), "ask": "yes"})
        assert answer.headers["Location"].endswith("/close") == asks
    assert "Guests have taken their seats." in host.request(answer.headers["Location"]).text


@pytest.mark.parametrize(
    "typed", ["Juergen", "jurgen", "JÜRG", "Zoe", "Robo-Lion", "loewe", "Soren"]
)
def test_a_search_is_not_fussy_about_spelling(store, typed):
    seats = seated([("Jürgen", None), ("Zoé", None), ("Søren", None), ("Robo-Löwe", "bold")])
    table(replace(lotterie(), seats=seats), store=store)
    table(lotterie(["Zoltan", "Robo-Löwin"]), store=store)
    assert [entry.id for entry in search(store.entries(), typed)] == [1]


def address(page, pattern):
    return html.unescape(re.search(rf'(?:href|action)="(/[^"]*{pattern}[^"]*)"', page.text)[1])


def test_deleting_leads_back_to_the_same_search_and_page_and_says_so_once(host, store):
    for _evening in range(27):
        table(lotterie(["Udo"]), store=store)
    evening = host.request(address(host.request("/evenings?name=udo&page=2"), "/4"))
    question = host.request(address(evening, "delete"))
    back = host.request(address(question, "delete"), {"evening": 4}).headers["Location"]
    assert back.startswith("/evenings?name=udo&page=2&")
    assert ["Deleted." in host.request(back).text for _load in "12"] == [True, False]
    assert listed(host, "?name=udo&page=2") == [3]


def test_a_page_never_acts_on_another_evening_of_that_number(host, home, tmp_path):
    page = host.request("/evenings/2")
    delete = address(host.request(address(page, "delete")), "delete")
    gets = [address(page, part) for part in ("replay", "export", "delete")]
    gets.append(gets[0].replace("replay", "replay/1"))
    for _evening in "12":
        program.run(tmp_path / "other", "17und4", typed="10\nUdo\n")
    program.run(tmp_path / "other", "backup", tmp_path / "backup")
    for evening in (1, 2):
        program.run(home, "history", "--delete", evening, "--yes")
    program.run(home, "restore", "--yes", tmp_path / "backup")
    answers = list(map(host.request, gets))
    posts = delete, address(page, "again"), address(page, "tables")
    answers += (host.request(path, {"evening": 2}) for path in posts)
    assert {(a.status, "is another one now" in a.text) for a in answers} == {(409, True)}
    assert (listed(host, "?name=udo"), open_tables(host)) == ([2, 1], [])


def test_a_corrected_name_reaches_open_tables_and_set_ups(party):
    board = party.host.screen(party.host.open_table("lotterie"), "board")
    board.must("as-last-time")
    assert "Please give a name" in party.host.request("/stats", {"old": "", "new": "Anne"}).text
    done = party.host.request("/stats", {"old": "Anna", "new": "Anne"}).headers["Location"]
    party.anna.must("buy 2")
    party.anna.wait_for("Anne")
    assert "Anna" not in board.wait_for("Anne")
    assert listed(party.host) == listed(party.host, "?name=anne") == [1]
    assert "is now Anne" in party.host.request(done).text
    assert "is now Anne" not in party.host.request(done, {"old": "Anne", "new": "Bank"}).text


def test_numbers_of_any_length_are_answered(host):
    huge = "9" * 5000
    for path in (f"/evenings/{huge}", f"/evenings/{huge}/replay", f"/evenings/1/replay/{huge}"):
        assert host.request(path).status == 404
    asked = [
        "/evenings?page",
        "/evenings/1/replay?move",
        "/stats?since",
        "/daily?date",
        "/puzzles?month",
        "/?told",
    ]
    assert max(host.request(f"{each}={huge}").status for each in asked) < 500


def test_play_now_takes_along_the_phones_that_are_still_at_the_settlement(party):
    party.board.must("buy 1", "pass", "pass", *["draw"] * 5, "cancel", "settle")
    for _click in range(2):
        opened = party.host.request("/tables", {"quick": "lotterie", "like": 1, "once": "a"})
        assert opened.headers["Location"] == f"{party.table}/board"
    party.anna.must("buy 2")
    assert (listed(party.host), open_tables(party.host)) == ([2, 1], [party.table])


def test_a_guest_has_to_give_a_name(server):
    phone = Client(server).screen(server.host().open_table("lotterie"))
    assert phone.wish("join", " ") == "Please give a name."


def test_the_start_page_leads_back_to_a_game_before_it_offers_a_new_one(party):
    start = text_of(party.host.request("/").text)
    assert start.index("To the table Lotterie · Anna, Ben, Oma") < start.index("With friends")
    party.board.must("settle")
    assert "To the table" not in party.host.request("/").text


def test_any_stored_name_can_be_corrected_and_that_is_no_news_later(host):
    assert '<option value="Jo"' in host.request("/stats").text  # though no evening counts
    host.request("/stats", {"old": "Jo", "new": "Joe"})
    place = host.request("/tables", {"evening": 2}).headers["Location"].removesuffix("/board")
    board = host.screen(place, "board")
    assert ("Joe" in board.update["html"], "now called" in board.text) == (True, False)
