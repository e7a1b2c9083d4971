"""The real program in a pseudo-terminal."""

import json
import os
import random
import signal
import sys

import pytest

from tests.drivers import program
from tests.drivers.pseudo_terminal import CTRL_C, ESCAPE, F1, F2, Terminal

START = "import kartentisch.__main__"


def start(home, *arguments, **env):
    return Terminal([program.COMMAND, *arguments], program.environment(home, **env))


def stored(home):
    return json.loads(program.run(home, "export").out)


@pytest.mark.parametrize(("draw", "end", "env"), [(F1, F2, {}), ("z", "ej", {"NO_COLOR": "1"})])
def test_the_worked_lotterie_evening_in_one_burst(home, draw, end, env):
    with start(home, "lotterie", "--deal", "1", **env) as terminal:
        terminal.wait_for("read the rules")
        shown = terminal.send(f"n2Anna\r\r222200+1359{draw * 5}{end}", until="Settlement")
        assert all(balance in shown for balance in ("+160", "+4", "-164"))
        terminal.send("q")
        assert (terminal.exit_status(), terminal.is_restored) == (0, True)


def test_the_worked_17_and_4_evening(home):
    with start(home, "17und4", "--deal", "1", "--lang", "de") as terminal:
        terminal.wait_for("höchstens riskieren")
        terminal.send("100\rJo\r")
        for keys, result in (
            ("10\rjjj", "Du verlierst 10"),
            ("5\rjjj", "Du verlierst 5"),
            ("20\rjjjn", "Du gewinnst 20"),
        ):
            terminal.send(keys, until=result)
            terminal.watch(0.6)
        assert "+5" in terminal.send("ej", until="Endabrechnung")


def test_keypad_mouse_resize_and_continuing(home):
    with start(home) as terminal:
        terminal.wait_for("House rules")
        terminal.click("Lotterie", until="read the rules")
        terminal.send("n2Jürgen\r\r1\x1b[57399u\x1b[57413u\x1b[57401u", until="unsold: 30")
        terminal.resize(20, 5)
        terminal.wait_for("80×24")
        terminal.resize(80, 24)
        terminal.wait_for("unsold: 30")
        terminal.send(CTRL_C)
        assert (terminal.exit_status(), terminal.is_restored) == (0, True)
        assert b"kartentisch resume 1" in terminal.raw
    assert stored(home)["moves"] == ["buy 10", "pass", "buy 2"]
    with start(home, "resume") as terminal:
        assert "▶22" in terminal.wait_for("unsold: 30")
        terminal.send("\x11")
        assert terminal.exit_status() == 0


def test_with_256_colours_the_felt_stays_green(home):
    with start(home, COLORTERM="") as terminal:
        terminal.wait_for("House rules")
        assert terminal.screen.buffer[1][0].bg == "005f00"


def test_being_terminated_restores_the_terminal(home):
    with start(home) as terminal:
        terminal.wait_for("House rules")
        terminal.process.terminate()
        assert (terminal.exit_status(), terminal.is_restored) == (0, True)


def test_a_fault_shows_no_traceback_and_restores_the_terminal(home):
    broken = "from kartentisch.ui.terminal.stage import Stage; Stage.press = None; " + START
    with Terminal([sys.executable, "-c", broken], program.environment(home)) as terminal:
        terminal.wait_for("House rules")
        terminal.send("1")
        assert (terminal.exit_status(), terminal.is_restored) == (1, True)
        assert b"Kartentisch had to stop" in terminal.raw
        assert b"Traceback" not in terminal.raw


def test_the_full_screen_loads_no_numpy(home):
    report = "import atexit, sys; atexit.register(lambda: print('numpy' in sys.modules)); " + START
    with Terminal([sys.executable, "-c", report, "17und4"], program.environment(home)) as terminal:
        terminal.wait_for("prepared to lose")
        terminal.send("9\r\r\r", until="Another card?")
        terminal.send(CTRL_C)
        assert terminal.exit_status() == 0
        assert terminal.raw.rstrip().endswith(b"False")


def test_random_keys_and_resizes(home, seed):
    chance = random.Random(seed)
    keys = [
        *"1234567890++zzzzzh? njä\r\t\x7f",
        F1,
        ESCAPE,
        "\x1b[A",
        "\x1b[999~",
        "\x1b[<35;5;5M",
        "\x1b[200~12\x1b[201~",
    ]
    with start(home, "lotterie", "--bots", "3", "--deal", str(seed)) as terminal:
        terminal.wait_for("read the rules")
        terminal.send("n2\r\r\r1", until="is buying")
        terminal.send(
            "1", until="unsold: 31"
        )  # a slow machine may meet all others in a tiny window
        for _burst in range(40):
            terminal.send("".join(chance.choices(keys, k=10)))
            terminal.resize(chance.randint(1, 150), chance.randint(1, 50))
            terminal.raw += terminal.read(0.02)
        terminal.send(CTRL_C)
        assert (terminal.exit_status(), terminal.is_restored) == (0, True)
    evening = stored(home)
    assert evening["moves"]
    assert sum(player["balance"] for player in evening["players"]) + evening["bank"] == 0


def test_strange_bytes_buy_nothing(home):
    with start(home, "lotterie") as terminal:
        terminal.wait_for("read the rules")
        terminal.send("n1Anna\r1", until="worth to you")
        os.write(terminal.master, b"\xfc\x1b[M 12\x1b[0;;12354:12426:12364:12392:12358u")
        terminal.send("3", until="Stake 3")
    assert stored(home)["moves"] == ["buy 3"]


@pytest.mark.parametrize("by_key", [True, False])
def test_the_whole_board_is_back_after_a_stop(home, by_key):
    with start(home) as terminal:
        before = terminal.wait_for("House rules")
        terminal.send("\x1a") if by_key else terminal.process.send_signal(signal.SIGTSTP)
        while not os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0]:
            terminal.watch(0.02)  # it cannot stop with a picture half written
        terminal.watch(0.1)
        assert terminal.is_restored
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.wait_for("House rules") == before


@pytest.mark.parametrize("hang_up", ["SIG_IGN", "SIG_DFL"])
def test_it_ends_when_its_terminal_closes(home, hang_up):
    program_ = f"import signal; signal.signal(signal.SIGHUP, signal.{hang_up}); {START}"
    with Terminal(
        [sys.executable, "-c", program_, "lotterie"], program.environment(home)
    ) as terminal:
        terminal.wait_for("read the rules")
        terminal.send("n1Anna\r13", until="Stake 3")
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.master)
        assert terminal.process.wait(30) == 0
