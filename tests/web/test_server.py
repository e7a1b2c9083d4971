"""Who may do what, against the real server."""

import json
import random
import re
import socket
import sqlite3
from contextlib import closing, suppress
from html import escape
from urllib.parse import urljoin

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kartentisch.ui.web import limits
from kartentisch.vocabulary.keys import Do
from tests.drivers import program
from tests.drivers.server import Client, Party, Screen

SET_UP_WISHES = "name back remove start add-bot as-last-time same-cards new-cards"
SEAT_WISHES = "join claim leave ask give deny release coach ?"


def moves(home):
    return json.loads(program.run(home, "export").out)["moves"]


def test_only_the_host_opens_tables_lists_evenings_and_is_banker(server, party):
    guest = party.browsers[0]
    assert "Anna" in party.host.request("/").text
    assert "Anna" not in guest.request("/").text
    assert guest.request("/tables", {"game": "lotterie"}).status == 403
    assert guest.request("/host/wrong%C3%BC").status == 403
    assert guest.request(f"{party.table}/board").status == 403
    assert guest.request("/t/wrong").status == 404
    with pytest.raises(InvalidStatus):
        guest.screen(party.table, "board")


def test_a_seat_acts_only_for_itself(server, party, home):
    television, watcher = (
        Client(server).screen(party.table, "tv"),
        Client(server).screen(party.table),
    )
    assert party.ben.wish("buy", "1") == party.ben.wish("pass") == "It is not your turn."
    for screen, wishes in (
        (party.anna, ["draw", "settle", "end", "release", "give"]),
        (television, ["buy", "ask"]),
        (watcher, ["buy", "pass"]),
    ):
        assert {screen.wish(wish, "1") for wish in wishes} == {
            "That cannot be done from this screen."
        }
    assert "already called Anna" in watcher.wish("join", "anna")
    assert moves(home) == []


def test_an_invitation_admits_to_one_table(server, party):
    other = Party(server)
    assert "cannot be done" in party.browsers[0].screen(other.table).wish("buy", "1")


def test_a_request_sent_again_counts_once_even_after_a_restart(server, party, home):
    for _again in range(2):
        assert party.anna.wish("buy", "2", id="tap") == ""
    server.kill()
    server.start()
    party.connect()
    assert party.anna.wish("buy", "2", id="tap") == ""
    party.anna.must("buy 2", "buy 2")
    assert moves(home) == ["buy 2"] * 3


def test_a_set_up_survives_a_restart(server):
    host, phone = server.host(), Client(server)
    table = host.open_table("lotterie")
    host.screen(table, "board").must("rule top_prize=9", "term stake=3")
    phone.screen(table).must("join Anna")
    host.screen(table, "board").wish("name", "Oma", id="once")
    server.kill()
    server.start()
    assert phone.screen(table).wish("join", "Anna") == ""
    board = host.screen(table, "board")
    assert board.wish("name", "Oma", id="once") == ""
    assert re.findall(r"(\w+) without a phone", board.text) == ["Oma"]
    assert all(part in board.text for part in ("Anna", "House rules (1)", "Minimum stake 3"))


def test_a_late_tap_is_never_applied_to_the_next_turn(party, home):
    party.anna.must("buy 1")
    turn = party.anna.update["turn"]
    party.board.must("pass", "pass", "pass")
    assert "Too late" in party.anna.wish("buy", "9", turn=turn)
    assert "Too late" in party.board.wish("draw", turn=turn)
    assert moves(home) == ["buy 1", "pass", "pass", "pass"]


def test_a_tap_while_computer_players_are_shown_buying_is_refused(server):
    host = server.host()
    table = host.open_table("lotterie")
    phone = Client(server).screen(table)
    phone.must("join Anna")
    host.screen(table, "board").must("answer n", *["add-bot"] * 7, "answer 1", "answer 1")
    phone.must("pass")
    assert phone.wish("buy", "10") == "It is not your turn."


def test_a_phone_can_take_a_name_that_the_host_typed_but_not_another_phone_s(server):
    host = server.host()
    table = host.open_table("lotterie")
    board, first, second = (
        host.screen(table, "board"),
        *(Client(server).screen(table) for _ in "12"),
    )
    board.must("answer n", "answer 1", "name Oma")
    first.must("claim Oma")
    assert "Too late" in second.wish("claim", "Oma")
    board.must("answer 1")
    assert (first.wish("buy", "1"), "cannot be done" in second.wish("buy", "1")) == ("", True)


def test_the_banker_gives_a_seat_to_another_phone(server, party):
    spare = Client(server).screen(party.table)
    spare.must("ask Anna")
    assert "cannot be done" in spare.wish("buy", "1")
    party.board.wait_for("asks for Anna&#39;s seat (0)")
    party.board.must(
        "give " + re.search(r'data-do="give"\s+data-value="(.+?)"', party.board.update["html"])[1]
    )
    spare.must("buy 1")
    assert "cannot be done" in party.anna.wish("buy", "1")


def test_no_browser_is_sent_a_secret(server, party, file):
    party.anna.must("buy 1", "pass")
    party.ben.must("pass")
    party.board.must(*["draw"] * 4)
    party.connect()
    shown = set(re.findall(r"card c(\d+-\d)", party.board.update["html"]))
    with closing(sqlite3.connect(file)) as connection:
        (deal,) = connection.execute("SELECT deal FROM evenings").fetchone()
    for browser in (party.host, *party.browsers):
        received = "".join(browser.received).replace('\\"', '"')
        others = {
            value
            for other in (party.host, *party.browsers)
            if other is not browser
            for value in other.cookies.values()
        }
        assert not [secret for secret in {deal, *others} if secret in received]
        in_play = "".join(text for text in browser.received if "Round 1" in text).replace(
            '\\"', '"'
        )
        in_play = re.sub(r'<dialog id="rules".*?</dialog>', "", in_play, flags=re.S)
        assert set(re.findall(r"card c(\d+-\d)", in_play)) <= shown
    assert 8 <= len(shown) <= 9


def test_nothing_gives_the_main_prize_away_during_its_stages(server, home):
    program.run(
        home, "lotterie", "--deal", 1, typed=program.WORKED_LOTTERIE.removesuffix("f1\nf2\n")
    )
    host = server.host()
    table = host.request("/tables", {"evening": 1}).headers["Location"].removesuffix("/board")
    board, phone = host.screen(table, "board"), Client(server).screen(table)
    board.must("draw")
    for screen in (board, phone):
        screen.wait_for("Still in")
        sounds = []
        while "cleans up" not in screen.text:
            assert not re.search(r"\+160|receives|drawn-1-8", json.dumps(screen.update))
            sounds.append(screen.update["sound"])
            screen.receive()
        assert [*dict.fromkeys(filter(None, sounds)), screen.update["sound"]][-3:] == [
            "roll-2",
            "roll-1",
            "fanfare",
        ]


def test_an_evening_goes_back_and_forth_between_terminal_and_browser(party, home):
    party.anna.must("buy 2")
    assert "Anna: stake 2" in program.run(home, "resume", typed="3\n").out
    party.anna.wait_for("Stake 5")


def test_names_stay_text(server):
    host = server.host()
    board = host.screen(host.open_table("lotterie"), "board")
    names = ['<b>Jo"', "{{7*7}}", "%s"]
    board.must("answer n", *(f"name {name}" for name in names), "answer 3", "answer 1", "buy 1")
    for page in (board.update["html"], host.request("/").text):
        assert "<b>Jo" not in page
        assert all(escape(name, quote=False).rstrip('"') in page for name in names)


def test_foreign_hosts_and_origins_are_refused(server, party):
    assert party.host.request("/", headers={"Host": f"example.invalid:{server.port}"}).status == 403
    for origin in ("http://example.invalid", "null", "http://127.0.0.1:1"):
        assert party.host.request("/tables", {"game": "lotterie"}, {"Origin": origin}).status == 403
        with pytest.raises(InvalidStatus):
            party.host.screen(party.table, "board", origin=origin)
    headers = party.host.request("/").headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_short_codes(server, party):
    guest, code = Client(server), re.search(r"Code (\w{6})", party.board.wait_for("Code"))[1]
    assert guest.request("/join", {"code": f" {code.lower()}"}).headers["Location"] == party.table
    assert (
        guest.request("/join", {"code": code, "as": "tv"}).headers["Location"]
        == f"{party.table}/tv"
    )
    statuses = [guest.request("/join", {"code": "AAAAAA"}).status for _guess in range(30)]
    assert (statuses[:10], statuses[-1]) == ([404] * 10, 429)


def close_code(screen, *messages):
    with pytest.raises(ConnectionClosed) as closed:
        with suppress(ConnectionClosed):
            for message in messages:
                screen.socket.send(message)
        while True:
            screen.receive()
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.mark.real_server
def test_too_large_and_too_fast_hit_only_the_sender(server, party):
    assert close_code(party.ben, "x" * (limits.MESSAGE_BYTES + 1)) == 1009
    assert close_code(Client(server).screen(party.table), *["{}"] * 10 * limits.MESSAGE_BURST) in (
        1013,
        None,
    )
    assert party.host.request("/join", {"code": "x" * limits.MESSAGE_BYTES}).status == 413
    assert party.anna.wish("buy", "1") == ""


def test_too_many_screens_and_tables(server, party):
    screens = [
        Client(server).screen(party.table, "tv") for _ in range(limits.SCREENS_PER_TABLE - 2)
    ]
    assert ["refused" in screen.update for screen in screens[-2:]] == [False, True]
    statuses = [
        party.host.request("/tables", {"game": "17und4"}).status for _ in range(limits.TABLES)
    ]
    assert statuses[-2:] == [303, 429]
    party.host.request("/tables", {"close": party.table.removeprefix("/t/")})
    assert party.host.request(party.table).status == 404
    assert party.host.request("/tables", {"game": "17und4"}).status == 303


@pytest.mark.real_server
def test_a_stalled_phone_holds_nobody_up(server, party):
    narrow = socket.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled = Screen(
        Client(server),
        f"{party.table}/tv/live",
        sock=narrow,
        max_queue=1,
    )
    party.board.must(*["pass"] * 60, "buy 7")
    assert "Stake 7" in party.anna.wait_for("Stake 7")
    assert "Stake 7" not in stalled.text
    narrow.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("game", ["lotterie", "17und4"])
@pytest.mark.long
def test_random_messages(server, home, game, seed):
    chance, host = random.Random(seed), server.host()
    table = host.open_table(game)
    places = [
        (host, "board"),
        (host, "board"),
        (Client(server), "phone"),
        (Client(server), "phone"),
        (Client(server), "tv"),
    ]
    wishes = [
        *Do,
        "pass",
        *["draw", "buy", "bet", "answer"] * 3,
        *SET_UP_WISHES.split(),
        *SEAT_WISHES.split(),
    ]
    values = ["", "1", "2", "3", "10", "n", "on", "-1", "9" * 900, "Anna", "\x00", "太郎"]
    junk = ["", "[]", "{", '{"id":1}', '{"id":"a","do":"\\ud800"}', "[" * 4000, b"\xff"]
    for _visit in range(4):
        screens = [browser.screen(table, role) for browser, role in places]
        for _message in range(120):
            screen = chance.choice(screens)
            if chance.random() < 0.1:
                screen.socket.send(chance.choice(junk))
            screen.wish(
                chance.choice(wishes),
                chance.choice(values),
                turn=chance.choice([None] * 9 + ["0.0"]),
            )
        for screen in screens:
            screen.socket.close()
    assert host.screen(table, "board").text
    if exported := program.run(home, "export").out:
        evening = json.loads(exported)
        assert sum(player["balance"] for player in evening["players"]) + evening["bank"] == 0


def test_only_the_host_closes_a_table(party):
    form = {"close": party.table.removeprefix("/t/")}
    assert party.browsers[0].request("/tables", form).status == 403
    assert party.anna.wish("buy", "1") == ""


def test_an_evening_s_number_is_not_read_as_money(party):
    assert party.host.request("/tables", {"evening": "1,00 €"}).status == 400


@pytest.mark.real_server
def test_every_sheet_and_script_that_a_page_names_is_served(party):
    for role in ("board", "phone"):
        named = re.findall(r'"(/static/[^"]+)"', party.host.request(f"{party.table}/{role}").text)
        assert {"/static/lotterie/table.css", "/static/17und4/table.css"} < set(named)
        for path in named:
            sheet = party.host.request(path)
            used = (
                urljoin(path, name) for name in re.findall(r"url\((?!.data:)(.*?)\)", sheet.text)
            )
            assert {sheet.status, *(party.host.request(name).status for name in used)} == {200}
