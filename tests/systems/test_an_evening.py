"""A short way through everything that depends on the system."""

import json
import signal
import socket
import struct
import subprocess
import sys

import pytest

from kartentisch.ui.web import limits
from tests.drivers import program
from tests.drivers.disk import stored_moves
from tests.drivers.server import Client, Party, Server

LINGER_NOT = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)


@pytest.fixture
def home(home):
    return home.with_name("Jörg's Abende")


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running
        assert running.stop(signal.SIGTERM)[1] == ""


def test_an_evening_is_stopped_backed_up_restored_and_finished(home, tmp_path):
    begun, rest = program.WORKED_LOTTERIE.split("f1\n", 1)
    program.run(home, "lotterie", "--deal", 1, typed=begun)
    assert program.run(home, "backup", backup := tmp_path / "Sicherung ä.sqlite3").returncode == 0
    program.run(other := tmp_path / "other", "17und4", typed=program.WORKED_SEVENTEEN)
    assert program.run(other, "restore", backup, "--yes").returncode == 0
    finished = program.run(other, "resume", typed=f"f1\n{rest}")
    assert finished.out.splitlines()[-3:] == ["Anna +160", "22 +4", "Bank -164"]
    assert json.loads(program.run(other, "export").out)["settled"]


def test_a_list_into_a_closed_pipe_ends_quietly(home):
    program.run(home, "17und4", typed=program.WORKED_SEVENTEEN)
    with program.start(home, "history") as listing:
        listing.stdout.close()
        assert (listing.stderr.read(), listing.wait()) == ("", 0)


def test_a_board_and_phones_play_on_after_a_crash(home, server):
    party = Party(server)
    party.anna.must("buy 2", "pass")
    party.board.wait_for("Ben is buying")
    server.kill()
    server.port = 0  # Wine sometimes keeps a killed program's
    server.start()
    party.host = server.host()
    party.connect()
    party.ben.must("buy 10")
    assert stored_moves(home) == ["buy 2", "pass", "buy 10"]


def test_the_server_works_out_odds(server):
    assert "93.75" in Client(server).request("/odds/lotterie").text
    assert Client(server).request("/odds/17und4?hand=10,7").status == 200


def test_the_pages_restore_a_backup_while_a_table_is_open(home, server):
    party = Party(server)
    party.anna.must("buy 2")
    program.run(home, "backup", backup := home / "backup")
    party.anna.must("buy 3")
    party.host.request("/backup/file", backup.read_bytes())
    asked = party.host.request("/backup/restore").text
    token = asked.partition('name="token" value="')[2].partition('"')[0]
    assert party.host.request("/backup/restore", {"token": token}).status == 303
    assert stored_moves(home) == ["buy 2", "buy 3"]


def test_connections_that_are_reset_at_once_stop_nothing(server):
    for _reset in range(200):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, LINGER_NOT)
    assert Client(server).request("/join").status == 200


@pytest.mark.skipif(sys.platform == "darwin", reason="a process there has only 256 files")
def test_more_connections_than_the_loop_can_watch_stop_nothing(server):
    party, address = Party(server), ("127.0.0.1", server.port)
    crowd = [socket.create_connection(address) for _one in range(limits.SOCKETS + 100)]
    party.anna.must("buy 2")
    for connection in crowd:
        connection.close()
    party.anna.must("buy 2")
    assert Client(server).request("/join").status == 200


@pytest.mark.skipif(sys.platform != "win32", reason="tests/terminal does this on Unix")
def test_the_full_screen_in_a_console(home, tmp_path):
    input_method, russian_ctrl_c = "\x1b[0;;12354:12426:12364:12392:12358u", "\x1b[1089;5u"
    steps = ["rules", "n1Anna\r1", "worth to you", f"{input_method}27"]
    steps += ["unsold: 30", russian_ctrl_c]
    subprocess.run(
        [sys.executable, "-m", "tests.drivers.console", tmp_path / "written", *steps],
        env=program.environment(home),
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=120,
    )
    written = (tmp_path / "written").read_text("utf-8")
    assert written.endswith("status: 0"), written[-2000:]
    assert "\x1b[?1049h" in written and "\x1b[>1u" not in written
    assert stored_moves(home) == ["buy 2", "buy 7"]
