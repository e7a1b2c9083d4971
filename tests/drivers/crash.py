"""Kills a playing process at a random moment, and compares what it showed with what it stored."""

import random
import threading
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from kartentisch.games.lotterie.wording import narrate
from kartentisch.history.replay import Replay
from kartentisch.store.database import FILE_NAME
from kartentisch.store.store import Store
from tests.drivers import program
from tests.drivers.evenings import resumed

ROUND = {"2": "buy 2", "0": "buy 10", "+": "pass", "5": "buy 5"}
LINES = [*ROUND, *"dddddd"] * 200
MOVES = [*ROUND.values(), *["draw"] * 5, "new round"] * 200


def crash(home, seed):
    """Returns how many moves were stored. Fails if a shown one is lost, or any is doubled."""
    process = program.start(home, "lotterie", "--deal", seed)
    shown = [program.say(process, "n\n2\nAnna\nBen\n1\n", until="is buying")]
    reader = threading.Thread(target=shown.extend, args=[process.stdout])
    reader.start()
    process.stdin.write("\n".join(LINES) + "\n")
    process.stdin.flush()
    time.sleep(random.Random(seed).uniform(0, 0.15))
    process.kill()
    process.wait()
    reader.join()
    for pipe in (process.stdin, process.stdout, process.stderr):
        with suppress(BrokenPipeError):
            pipe.close()

    store = Store(home / FILE_NAME)
    table = resumed(store, store.entries()[0].id)
    stored = list(map(str, table.moves))
    assert stored == MOVES[: len(stored)]
    told = [line for step in Replay(table) for line in narrate(step.events, step.view)]
    seen = [
        line.strip()
        for line in shown[1:]
        if "still in" not in line  # a replay in lines has no stages
        if "[" not in line and "Balances" not in line and line.endswith("\n")
    ]
    assert told[: len(seen)] == seen
    assert len(told) - len(seen) <= 1  # stored, but killed before it was shown
    return len(stored)


def crash_server(server, home, seed):
    """The same for the server; the open tap is then sent again, as a page would."""
    host = server.host()
    table = host.open_table("lotterie")
    board = host.screen(table, "board")
    board.must("answer n", "answer 2", "name Anna", "name Ben", "answer 1", "buy 2")
    threading.Timer(random.Random(seed).uniform(0, 0.15), server.process.kill).start()
    confirmed = 1
    with suppress(ConnectionClosed):
        while True:
            turn = board.update["turn"]
            assert board.wish("pass", turn=turn, id=f"tap-{confirmed}") == ""
            confirmed += 1
    server.kill()
    store = Store(home / FILE_NAME)
    assert resumed(store, store.entries()[0].id).move_count - confirmed in (0, 1)
    server.start()
    assert host.screen(table, "board").wish("pass", turn=turn, id=f"tap-{confirmed}") == ""
    host.request("/tables", {"close": table.removeprefix("/t/")})
    stored = resumed(store, store.entries()[0].id).moves
    assert list(map(str, stored)) == ["buy 2", *["pass"] * confirmed]
    return len(stored)
