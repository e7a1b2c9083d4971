"""Saving, continuing and listing at scale: scripts/run benchmarks/storage.py"""

import random
import statistics
import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.report import figure, median_seconds, seconds
from kartentisch.journal.database import FILE_NAME, Database
from kartentisch.journal.evenings import Journal
from tests.drivers import program
from tests.drivers.evenings import DRAW, lotterie, moves, play, seventeen, table
from tests.drivers.pseudo_terminal import Terminal

NAMES = [f"Player {number}" for number in range(30)]


def journal_in(home, *, durable=True):
    journal = Journal(Database(home / FILE_NAME))
    if not durable:  # only for filling the file; everything measured is durable
        journal.database.check()
        with journal.database.writing():
            pass
        journal.database.read("PRAGMA synchronous = OFF")
    return journal


def command_seconds(home, *arguments):
    def run():
        assert program.run(home, *arguments).returncode == 0

    return median_seconds(run)


def first_frame_seconds(home):
    def start():
        with Terminal([program.COMMAND, "lotterie"], program.environment(home)) as terminal:
            terminal.wait_for("read the rules")

    return seconds(start)


def long_evening(home):
    played, script = (
        table(lotterie(), journal=journal_in(home)),
        cycle(moves("buy 2", DRAW, "new round")),
    )
    costs = [seconds(partial(played.play, next(script))) for _move in range(7 * 10_000)]
    early, late = statistics.median(costs[:700]), statistics.median(costs[-700:])
    figure("A saved move in rounds 1 to 100", 1000 * early, "ms")
    figure("A saved move in rounds 9,901 to 10,000", 1000 * late, "ms", at_most=1200 * early)


def continuing(home):
    journal = journal_in(home, durable=False)
    table(lotterie(8), f"buy 2,pass,buy 3,pass,{DRAW},new round," * 1000, journal=journal)
    table(seventeen(1_000_000), "bet 1,stand," * 5000, journal=journal)
    for evening, game in enumerate(["Lotterie", "17 & 4"], 1):
        took = command_seconds(home, "resume", evening)
        figure(f"Continuing 10,000 moves of {game}, whole command", took, "s", at_most=1)


def many_evenings(home, empty_home):
    journal, chance = journal_in(home, durable=False), random.Random(1)
    for deal in range(5000):
        if deal % 4:
            played = table(
                lotterie(chance.sample(NAMES, chance.randint(2, 8))), journal=journal, deal=deal
            )
            play(played, f"buy 2,{DRAW},new round," * 10, "settle")
        else:
            table(
                seventeen(name=chance.choice(NAMES)),
                "bet 1,stand," * 30,
                "settle",
                journal=journal,
                deal=deal,
            )
    pairs = [(first_frame_seconds(empty_home), first_frame_seconds(home)) for _run in range(9)]
    none, many = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    figure("First frame with no stored evening", none, "ms")
    figure("First frame with 5,000 evenings", many, "ms", at_most=1.1 * none)
    for command in ("history", "stats"):
        figure(f"`{command}` with 5,000 evenings", command_seconds(home, command), "s", at_most=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:  # /tmp may be memory
        long_evening(Path(folder, "long"))
        continuing(Path(folder, "continuing"))
        many_evenings(Path(folder, "many"), Path(folder, "none"))
