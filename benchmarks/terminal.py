"""The full screen beside usolitaire, in a pseudo-terminal: scripts/run benchmarks/terminal.py"""

import random
import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.report import figure, percentile
from tests.drivers import program
from tests.drivers.pseudo_terminal import LEFT, RIGHT, Terminal

PEER = [program.COMMAND.with_name("usolitaire")]
OWN = [program.COMMAND, "lotterie", "--new"]
EIGHT_PLAYERS = "n8\r" + "\r" * 8 + "3"
SALE = "+".join(["1590"] * 8)
DRAW = "z" * 6  # the last one cuts the stages short
pauses = random.Random(1)


def until(terminal, text):
    """The moment at which the bytes with this text came; showing them is not timed."""
    data = b""
    while text.encode() not in data:
        data += terminal.read(10)
    arrived = time.perf_counter()
    terminal.show(data)
    return arrived


def first_frame(command, home, text):
    start = time.perf_counter()
    with Terminal(command, program.environment(home)) as terminal:
        return until(terminal, text) - start


def key_to_screen(terminal, key):
    """Until the first byte of the answer, which favours the peer: ours comes in one piece."""
    drain(terminal, pauses.uniform(0.15, 0.2))
    start = time.perf_counter()
    terminal.send(key)
    assert terminal.read(5)
    return time.perf_counter() - start


def drain(terminal, seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        terminal.read(0.01)


def time_sales(terminal, count):
    times = []
    for _sale in range(count):
        times += [key_to_screen(terminal, key) for key in SALE]
        terminal.send(DRAW)
        drain(terminal, 0.7)
        terminal.send("z")
        drain(terminal, 0.2)
    return times


def megabytes(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def side_by_side(home):
    pairs = [
        (first_frame(PEER, home, "New game"), first_frame(OWN, home, "Start at once"))
        for _run in range(11)
    ]
    peer, own = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    figure("First frame, usolitaire", peer, "ms")
    figure("First frame", own, "ms", at_most=0.65 * peer)

    with Terminal(PEER, program.environment(home)) as terminal:
        until(terminal, "New game")
        drain(terminal, 1)
        peer_memory = megabytes(terminal)  # before any key, when it is smallest
        keys = cycle([RIGHT, LEFT])
        peer_times = [key_to_screen(terminal, next(keys)) for _key in range(156)]
    with Terminal(OWN, program.environment(home)) as terminal:
        until(terminal, "Start at once")
        terminal.send(EIGHT_PLAYERS, until="is buying")
        own_times, own_memory = time_sales(terminal, 4), megabytes(terminal)
        process = psutil.Process(terminal.process.pid)
        process.cpu_percent()
        drain(terminal, 20)
        idle = process.cpu_percent()
    for rank in (50, 95):
        peer = 1000 * percentile(peer_times, rank)
        figure(f"Key to screen, usolitaire, {rank}th percentile", peer, "ms")
        figure(
            f"Key to screen, {rank}th percentile",
            1000 * percentile(own_times, rank),
            "ms",
            at_most=0.3 * peer,
        )
    figure("Memory, usolitaire", peer_memory, "MB")
    figure("Memory", own_memory, "MB", at_most=1.2 * peer_memory)
    figure("Processor use of an idle, blinking board", idle, "%", at_most=2)


def long_evening(home):
    # Half a second of guard for each round would take too long, so this copy has none.
    unguarded = "from kartentisch.table import guard; guard.RESULT_GUARD_SECONDS = 0"
    command = [
        OWN[0].with_name("python"),
        "-c",
        f"{unguarded}; import kartentisch.__main__",
        *OWN[1:],
    ]
    with Terminal([*command, "--no-animation"], program.environment(home)) as terminal:
        until(terminal, "Start at once")
        terminal.send(EIGHT_PLAYERS, until="is buying")

        def round_(number, press):
            times = [press(key) for key in SALE]
            terminal.send(DRAW)
            data = b""
            while f"Round {number + 1:,} ".encode() not in data:
                data += (more := terminal.read(10))
                assert more, f"round {number + 1} never began"
            return times

        def timed(first):
            rounds = (
                round_(n, lambda key: key_to_screen(terminal, key)) for n in (first, first + 1)
            )
            return 1000 * statistics.median(t for times in rounds for t in times), megabytes(
                terminal
            )

        early, small = timed(1)
        for number in range(3, 200):
            round_(number, terminal.send)
        late, large = timed(200)
    figure("Key to screen in round 1", early, "ms")
    figure("Key to screen in round 200", late, "ms", at_most=1.2 * early)
    figure("Memory in round 1", small, "MB")
    figure("Memory in round 200", large, "MB", at_most=1.2 * small)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:  # /tmp may be memory
        side_by_side(folder)
        long_evening(folder)
