"""The real server, when the file fails."""

import re
import shutil
import signal
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from tests.drivers import program
from tests.drivers.application import Application
from tests.drivers.crash import crash_server
from tests.drivers.disk import HOLDS, full, held, linux_only, sql, stored_moves, with_room_for
from tests.drivers.server import PATIENCE_SECONDS, Client, Party, Server


def until_saved(screen):
    while "Not being saved" in screen.text:
        screen.receive()


def restart(server, party):
    server.kill()
    server.start()
    party.connect()


@pytest.mark.real_server
def test_a_killed_server_loses_no_shown_move_and_doubles_none(server, home, seed):
    assert crash_server(server, home, seed) > 0


def test_not_being_saved_shows_until_saving_works(home):
    home.write_text("a file where the folder should be")
    with Application(home) as server:
        party = Party(server)
        party.anna.must("buy 2")
        party.board.wait_for("Not being saved: the folder or file is read-only")
        home.unlink()
        until_saved(party.board)
        restart(server, party)
        party.anna.must("buy 3")
    assert stored_moves(home) == ["buy 2", "buy 3"]


@pytest.mark.parametrize("how", HOLDS)
def test_a_held_file_stops_no_page_and_no_table(server, party, home, file, how):
    idle = Party(server)
    program.run(home, "17und4", typed="100\nJo\n")
    party.host.request("/")
    with held(file, how):
        party.anna.must("buy 2", "buy 3")
        assert "Not being saved: another program holds the file" in party.anna.text
        assert "Jo" in party.host.request("/").text
        assert "Not being saved" not in Client(server).screen(idle.table).text
        assert party.host.screen(party.host.open_table("17und4"), "board").text
    until_saved(party.anna)
    assert stored_moves(home, 1) == ["buy 2", "buy 3"]


@linux_only
@pytest.mark.parametrize("request_", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_everything_is_stored_on_the_way_out(home, request_):
    with Server(home) as server:
        with full(server.process):
            party = Party(server)
            party.anna.must("buy 2", "buy 3")
        assert server.stop(getattr(signal, request_)) == (0, "")
        server.start()
        party.connect()
        party.anna.must("buy 4")
    assert stored_moves(home) == ["buy 2", "buy 3", "buy 4"]


@linux_only
def test_a_table_that_is_not_saved_comes_back_as_it_was_shown(home):
    with Server(home) as server:
        party = Party(server)
        with_room_for(100, server.process)
        party.anna.must("buy 7")
        table = party.table
        for by in ("unsaved", "evening"):
            party.host.request("/tables", {"close": table.removeprefix("/t/")})
            start_page = party.host.request("/").text
            assert "Anna −7, Ben 0, Oma 0, Bank +7" in start_page
            key = re.search(r'name="unsaved" value="(.*?)"', start_page)[1]
            opened = party.host.request("/tables", {by: key if by == "unsaved" else 1})
            table = opened.headers["Location"].removesuffix("/board")
            assert "Stake 7" in party.host.screen(table, "board").text
        _status, warning = server.stop()
    assert warning.count("The balances were: Anna -7, Ben 0, Oma 0, Bank +7.") == 1


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move, lambda _other, file: file.unlink()])
def test_evening_key_and_seats_are_stored_again(server, party, home, file, tmp_path, put):
    program.run(tmp_path, "17und4", typed="100\nJo\n90\nn\n")
    party.anna.must("buy 2")
    link = server.host_link
    put(tmp_path / file.name, file)
    assert server.stop() == (0, "")
    server.start()
    party.connect()
    party.anna.must("buy 3")
    assert (server.host_link, stored_moves(home)) == (link, ["buy 2", "buy 3"])


@pytest.mark.parametrize(
    ("name", "body", "says"),
    [
        ("host-key", "x'ff00'", "key was damaged"),
        ("host-key", "CAST(x'ff' AS TEXT)", "key was damaged"),
        ("room/*", "replace(body, ':1}', ':99}')", "seat was damaged"),
        ("room/*", "replace(body, ':1}', ':[]}')", "seat was damaged"),
        ("room/*", "'{'", "table was damaged"),
        ("room/*", "CAST(x'ff' AS TEXT)", "table was damaged"),
        ("room/*", "replace(body, '\"bots\":0', '\"bots\":99')", "table was damaged"),
    ],
)
@pytest.mark.long
@pytest.mark.real_server
def test_damaged_keys_and_seats_are_reported(server, party, file, name, body, says):
    party.host.open_table("lotterie")
    server.kill()
    sql(file, f"UPDATE documents SET body = {body} WHERE name GLOB '{name}'")
    server.start()
    assert says in server.greeting
    assert "Anna" in server.host().request("/").text
    if "table" not in says:
        assert party.browsers[0].screen(party.table).wish("buy", "1") == ""


@pytest.mark.long
def test_slow_work_and_a_slow_upload_are_not_cut_off(home, tmp_path):
    slowly = """
import time
from kartentisch.ui.web.pages import season
from kartentisch.ui.web import limits
limits.STALLED_SECONDS, look = 1, season._look
season._look = lambda *given: time.sleep(3) or look(*given)
"""
    with Server(home, command=program.patched(tmp_path, slowly)) as server:
        assert (host := server.host()).request("/stats").status == 200
        pieces = (time.sleep(0.1) or bytes(50_000) for _piece in range(30))
        assert "not a Kartentisch file" in host.request("/backup/file", pieces).text


@pytest.mark.long
def test_silent_and_deaf_connections_are_really_closed(home, tmp_path):
    hurried = "from kartentisch.ui.web import limits; limits.STALLED_SECONDS = 1"
    with Server(home, command=program.patched(tmp_path, hurried)) as server, ExitStack() as stack:
        party = Party(server)
        start = f"HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        connections = []
        for sent in (
            "",
            f"GET / {start}",
            f"POST /join {start}Content-Length: 9\r\n\r\n",
            f"GET {party.table}/tv/live {start}{upgrade}Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n",
        ):
            connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
            stack.enter_context(connection).sendall(sent.encode())
            connections.append(connection)
        for connection in connections:
            with suppress(ConnectionResetError):
                while connection.recv(1 << 16):
                    pass
        assert party.anna.wish("buy", "1") == ""


def test_a_closed_table_of_release_1_comes_back(server, party, file):
    party.anna.must("buy 2")
    party.host.request("/tables", {"close": party.table.removeprefix("/t/")})
    server.kill()
    nested = "json_object('room', json_set(body, '$.evening', NULL), 'evening', 1, 'closed', 1.5)"
    sql(file, f"UPDATE documents SET body = {nested} WHERE name GLOB 'closed/*'")
    server.start()
    party.host.request("/tables", {"evening": 1})
    party.connect()
    party.anna.must("buy 3")


@pytest.mark.parametrize("request_", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stop_while_the_event_loop_is_being_made_is_quiet(home, tmp_path, request_):
    stopping = f"""
import signal, socket
pair = socket.socketpair
socket.socketpair = lambda: signal.raise_signal(signal.{request_}) or pair()
"""
    command = program.patched(tmp_path, stopping)
    done = program.run(home, "serve", "--no-browser", "--port", 0, command=command)
    assert (done.returncode, done.err) == (0, "")
