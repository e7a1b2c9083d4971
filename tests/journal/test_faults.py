"""Real processes and real files, when things go wrong."""

import ctypes
import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.drivers import program
from tests.drivers.crash import crash

SET_UP = "n\n1\nAnna\n1\n"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process limits")


def stored_moves(home, *evening):
    return json.loads(program.run(home, "export", *evening).out)["moves"]


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def test_a_killed_process_loses_no_shown_move(home, seed):
    assert sum(crash(home, 3 * seed + run) for run in range(3)) > 0


def test_leaving_is_no_way_out_of_a_bad_hand(home):
    with program.start(home, "17und4", "--deal", 1) as process:
        program.say(process, "100\nJo\n10\nj\nj\n", until="Total 15")
        process.kill()
    out = program.run(home, "resume", typed="e\n5\nj\ne\n").out
    assert "Finish the round first." not in out.split("Bust")[1]
    assert out.endswith("Jo -10\nBank +10\n")


def test_two_processes_on_one_evening(home):
    program.run(home, "lotterie", "--deal", 1, typed=SET_UP)
    with program.start(home, "resume") as first, program.start(home, "resume") as second:
        for process in (first, second):
            program.read_until(process, "is buying")
        program.say(first, "2\n", until="buys")
        caught_up = program.say(second, "999\n", until="is buying")
        program.say(second, "3\n", until="buys 8 of diamonds")
    assert "another window" in caught_up
    assert "Anna: 7 of clubs for 2." in caught_up
    assert stored_moves(home) == ["buy 2", "buy 3"]


def cut_to(length):
    return lambda file: file.write_bytes(file.read_bytes()[:length])


def another_program_s(file):
    file.unlink()
    sql(file, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (cut_to(1), "cut short"),
        (cut_to(100), "cut short"),
        (cut_to(8192), "cut short"),
        (cut_to(-512), "cut short"),
        (cut_to(-1), "cut short"),
        (lambda file: file.write_text("Dear diary\n" * 999), "not a Kartentisch file"),
        (another_program_s, "not a Kartentisch file"),
        (lambda file: sql(file, "PRAGMA user_version = 99"), "Please update"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(home, file, spoil, says):
    program.run(home, "lotterie", typed=SET_UP)
    spoil(file)
    before = file.read_bytes()
    for command in ("lotterie", "history"):
        done = program.run(home, command, typed=SET_UP)
        assert done.returncode == 1
        assert str(file) in done.err
        assert says in done.err
    assert program.run(home, "lotterie", "--no-save", typed=SET_UP + "e\n").out.endswith("Bank 0\n")
    assert file.read_bytes() == before
    assert list(home.iterdir()) == [file]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE evenings SET setup = '{' WHERE id = 1",
        "UPDATE evenings SET setup = CAST(x'ff' AS TEXT) WHERE id = 1",
        "UPDATE evenings SET deal = '-1' WHERE id = 1",
        "UPDATE evenings SET deal = '2' WHERE id = 1",
        "UPDATE evenings SET started = 1e99 WHERE id = 1",
        "UPDATE moves SET move = 'fold' WHERE evening = 1 AND number = 2",
        "UPDATE moves SET move = 'buy 9' WHERE evening = 1 AND number = 2",
        "DELETE FROM moves WHERE evening = 1 AND number = 6",
    ],
)
def test_one_damaged_evening_leaves_the_others(home, file, damage):
    program.run(home, "lotterie", "--deal", 1, typed=program.WORKED_LOTTERIE)
    program.run(home, "17und4", "--deal", 1, typed=program.WORKED_SEVENTEEN)
    sql(file, damage)
    done = program.run(home, "replay", 1)
    assert (done.returncode, done.err.split(". ")[0]) == (1, "Evening 1 is damaged")
    assert "Jo +5" in program.run(home, "history").out
    assert len(stored_moves(home, 2)) == 14
    assert program.run(home, "history", "--delete", 1, "--yes").returncode == 0


def obeying_permissions():
    """Root ignores a read-only folder, unless it gives up that capability."""
    drop_from_bounding_set, override_permissions = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


@linux_only
@pytest.mark.parametrize("has_file", [False, True])
def test_a_read_only_folder(home, file, has_file):
    home.mkdir()
    if has_file:
        program.run(home, "17und4", typed="1\nJo\n")
        file.chmod(0o400)
    home.chmod(0o500)
    with program.start(home, "lotterie", preexec_fn=obeying_permissions) as process:
        assert "Not being saved" in program.say(process, SET_UP + "2\n", until="buys")
        program.read_until(process, "is buying")
        home.chmod(0o700)
        if has_file:
            file.chmod(0o600)
        program.say(process, "3\n", until="Saving works again")
    assert stored_moves(home) == ["buy 2", "buy 3"]


@linux_only
def test_a_full_disk(home):
    import resource

    with program.start(home, "lotterie") as process:
        program.say(process, SET_UP + "1\n", until="buys")
        _soft, hard = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, hard))
        program.say(process, "23\n", until="Not being saved")
        assert stored_moves(home) == ["buy 1"]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (hard, hard))
        assert "The evening is saved" in process.communicate()[0]
    assert stored_moves(home) == ["buy 1", "buy 2", "buy 3"]
