"""Real processes and real files, when things go wrong."""

import shutil
import signal

import pytest

from tests.drivers import program
from tests.drivers.crash import crash
from tests.drivers.disk import (
    HOLDS,
    full,
    held,
    linux_only,
    obeying_permissions,
    sql,
    stored_moves,
    with_room_for,
)
from tests.drivers.pseudo_terminal import CTRL_C, Terminal

SET_UP = "n\n1\nAnna\n1\n"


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


def of_another_program(file):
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
        (of_another_program, "not a Kartentisch file"),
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
@pytest.mark.long
def test_one_damaged_evening_leaves_the_others(home, file, damage):
    program.run(home, "lotterie", "--deal", 1, typed=program.WORKED_LOTTERIE)
    program.run(home, "17und4", "--deal", 1, typed=program.WORKED_SEVENTEEN)
    sql(file, damage)
    done = program.run(home, "replay", 1)
    assert (done.returncode, done.err.split(". ")[0]) == (1, "Evening 1 is damaged")
    for command in ("history", "stats --numbered"):
        listed = program.run(home, *command.split()).out
        assert ("Evening 1 is damaged" in listed, "Jo" in listed, "Anna" in listed) == (
            True,
            True,
            False,
        )
    assert len(stored_moves(home, 2)) == 14
    assert program.run(home, "history", "--delete", 1, "--yes").returncode == 0


@linux_only
@pytest.mark.parametrize("has_file", [False, True])
def test_a_read_only_folder(home, file, has_file):
    home.mkdir()
    if has_file:
        program.run(home, "17und4", typed="1\nJo\n")
        file.chmod(0o400)
    home.chmod(0o500)
    with program.start(home, "lotterie", preexec_fn=obeying_permissions) as process:
        assert "read-only" in program.say(process, SET_UP + "2\n", until="buys")
        program.read_until(process, "is buying")
        home.chmod(0o700)
        if has_file:
            file.chmod(0o600)
        program.say(process, "3\n", until="Saving works again")
    assert stored_moves(home) == ["buy 2", "buy 3"]


@linux_only
def test_looking_back_in_a_read_only_folder(home, file):
    program.run(home, "17und4", "--deal", 1, typed=program.WORKED_SEVENTEEN)
    sql(file, "DELETE FROM results")
    assert list(home.iterdir()) == [file]
    file.chmod(0o400)
    home.chmod(0o500)
    for command in ("history", "stats --numbered", "replay"):
        assert "+5" in program.run(home, *command.split(), preexec_fn=obeying_permissions).out


def closing_the_pipe(process):
    process.stdout.close()
    process.stdin.write("status\n")
    process.stdin.flush()


@linux_only
@pytest.mark.parametrize(
    "leave",
    [
        lambda process: process.stdin.close(),
        lambda process: process.send_signal(signal.SIGINT),
        lambda process: process.send_signal(signal.SIGTERM),
        lambda process: process.send_signal(signal.SIGHUP),
        closing_the_pipe,
    ],
    ids=["end of input", "SIGINT", "SIGTERM", "SIGHUP", "closed pipe"],
)
def test_what_a_full_disk_refused_is_stored_on_every_way_out(home, leave):
    with program.start(home, "lotterie") as process:
        program.say(process, SET_UP + "1\n", until="buys")
        with full(process):
            program.say(process, "23\n", until="Not being saved: the disk is full")
            program.read_until(process, "is buying")
            assert stored_moves(home) == ["buy 1"]
        leave(process)
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert stored_moves(home) == ["buy 1", "buy 2", "buy 3"]


@linux_only
@pytest.mark.parametrize("way", ["Ctrl+C", "SIGTERM", "SIGHUP", "settlement"])
def test_the_full_screen_stores_it_too(home, way):
    with Terminal(
        [program.COMMAND, "17und4", "--deal", "1"], program.environment(home)
    ) as terminal:
        terminal.wait_for("How many chips")
        terminal.send("100\rJo\r", until="bet")
        with full(terminal.process):
            terminal.send("10\rjjj", until="Not being saved: the disk is full")
            terminal.wait_for("Bust")
            if way == "settlement":
                terminal.send("ey", until="Same cards")
        if way.startswith("SIG"):
            terminal.process.send_signal(getattr(signal, way))
        else:
            terminal.send(CTRL_C)
        assert (terminal.exit_status(), terminal.is_restored) == (0, True)
    assert stored_moves(home) == ["bet 10", *["hit"] * 3, *["settle"] * (way == "settlement")]


@linux_only
def test_a_settlement_that_cannot_be_stored_warns_and_keeps_its_last_lines(home):
    with program.start(home, "17und4", "--deal", 1) as process:
        with_room_for(100, process)
        out, err = process.communicate(program.WORKED_SEVENTEEN)
    assert out.endswith("Jo +5\nBank -5\n")
    assert (process.returncode, "could not be saved" in err) == (1, True)
    assert "Jo +5, Bank -5" in err


@linux_only
@pytest.mark.parametrize("leave", [lambda process: process.terminate(), closing_the_pipe])
def test_leaving_with_an_unsaved_evening_is_a_failure(home, leave):
    with program.start(home, "lotterie") as process:
        with_room_for(100, process)
        program.say(process, SET_UP + "2\n", until="buys")
        program.read_until(process, "is buying")
        leave(process)
        assert process.wait() == 1
        told = "" if process.stdout.closed else process.stdout.read()
        assert "could not be saved" in told + process.stderr.read()


@pytest.mark.parametrize("how", HOLDS)
def test_a_held_file_is_named_as_the_cause_and_play_goes_on(home, file, how):
    with program.start(home, "lotterie") as process:
        program.say(process, SET_UP + "1\n", until="buys")
        with held(file, how):
            told = program.say(process, "2222\n", until="Not being saved")
            assert (told.count("buys"), "another program holds the file" in told) == (4, True)
        program.say(process, "3\n", until="Saving works again")
    assert stored_moves(home) == ["buy 1", *["buy 2"] * 4, "buy 3"]


def test_a_game_starts_while_the_file_is_held(home, file):
    program.run(home, "lotterie", typed=SET_UP)
    with held(file), program.start(home, "lotterie") as process:
        program.say(process, SET_UP + "2\n", until="buys")
        assert "Anna -2, Bank +2" in process.communicate()[0]


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_no_move_of_a_file_put_in_its_place_enters_the_table(home, file, tmp_path, put):
    program.run(tmp_path, "17und4", "--deal", 1, typed="100\nJo\n90\nn\n")
    with program.start(home, "17und4", "--deal", 1) as process:
        program.say(process, "100\nJo\n", until="[")
        put(tmp_path / file.name, file)
        assert "another window" not in process.communicate("10\n")[0]
    assert [stored_moves(home, n) for n in (1, 2)] == [["bet 90", "stand"], ["bet 10"]]


@linux_only
def test_an_export_that_meets_a_full_disk_leaves_no_file(home, tmp_path):
    program.run(home, "lotterie", typed=program.WORKED_LOTTERIE)
    for command in (["export", "--output"], ["backup"]):
        done = program.run(home, *command, tmp_path / "out", preexec_fn=lambda: with_room_for(100))
        assert (done.returncode, "could not be written" in done.err) == (1, True)
        assert not (tmp_path / "out").exists()
