"""A busy table on loopback: scripts/run benchmarks/server.py [FOLDER]"""

import asyncio
import gc
import json
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from benchmarks.report import figure, percentile
from tests.drivers import chromium, program
from tests.drivers.disk import stored_moves
from tests.drivers.server import Client, Server

PHONES, MOVES, PAUSE_SECONDS = 8, 300, 0.1
BOARD = PHONES
# Who does what in one round: all 32 cards are sold.
ROUND = [(seat, do) for seat in range(PHONES) for do in ["buy"] * 4 + ["pass"]] + [
    (BOARD, "draw")
] * 6
STALL_SECONDS = 0.2
# Inside the transaction, so the file is locked meanwhile as it would be by a slow sync.
STALLING = f"""
import contextlib, itertools, time
from kartentisch.store.database import Database
commits, writing = itertools.count(1), Database.writing
@contextlib.contextmanager
def stalling(*arguments, **more):
    with writing(*arguments, **more) as connection:
        yield connection
        time.sleep({STALL_SECONDS} * (next(commits) % 50 == 0))
Database.writing = stalling
"""


def seat_party(server, host):
    table, phones = host.open_table("lotterie"), [Client(server) for _phone in range(PHONES)]
    screens = [*(phone.screen(table) for phone in phones), host.screen(table, "board")]
    for seat in range(PHONES):
        screens[seat].must(f"join Guest {seat}")
    screens[BOARD].must("answer n", f"answer {PHONES}", "answer 1")
    for screen in screens:
        screen.socket.close()
    live = f"ws://127.0.0.1:{server.port}{table}"
    return [*((f"{live}/phone/live", phone) for phone in phones), (f"{live}/board/live", host)]


async def play(places):
    """For each tap, the seconds until all nine screens had its picture."""
    sockets = [
        await connect(url, additional_headers=c.cookie_header, proxy=None) for url, c in places
    ]
    shown = [json.loads(await socket.recv()) for socket in sockets]

    async def next_picture(screen):
        while (update := json.loads(await sockets[screen].recv())).get("html") in (
            None,
            shown[screen]["html"],
        ):
            pass
        shown[screen] = update

    times, script = [], cycle(ROUND)
    for move in range(MOVES):
        who, do = next(script)
        # A result stays on the table for half a second.
        await asyncio.sleep(0.6 if move % len(ROUND) == len(ROUND) - 1 else PAUSE_SECONDS)
        wish = {"id": f"move-{move}", "do": do, "value": "2", "turn": shown[who]["turn"]}
        tapped = time.perf_counter()
        await sockets[who].send(json.dumps(wish))
        await asyncio.wait_for(asyncio.gather(*map(next_picture, range(len(sockets)))), 10)
        times.append(time.perf_counter() - tapped)
        assert [receipt["problem"] for receipt in shown[who]["receipts"]] == [""]
    for socket in sockets:
        await socket.close()
    return times


async def visit(server, host, table, playing):
    """Seconds for what must not wait for the disk, by kind, until the playing ends."""
    times, live = defaultdict(list), f"ws://127.0.0.1:{server.port}{table}/tv/live"

    async def timed(kind, work):
        await asyncio.sleep(0.037)
        start = time.perf_counter()
        result = await work
        times[kind].append(time.perf_counter() - start)
        return result

    async def reconnect():
        socket = await connect(live, proxy=None)
        await socket.recv()
        return socket

    async def heartbeat(socket):
        await (await socket.ping())

    while not playing.done():
        for kind, path in (("Start page", "/"), ("A phone's page", table)):
            assert (await timed(kind, asyncio.to_thread(host.request, path))).status == 200
        host.received.clear()
        socket = await timed("Reconnect", reconnect())
        await timed("Heartbeat", heartbeat(socket))
        await socket.close()
    return times


async def load(server, *, visiting):
    places = seat_party(server, host := server.host())
    table = urlsplit(places[0][0]).path.removesuffix("/phone/live")
    gc.freeze()  # the clients' own collections would be timed as the server's
    playing = asyncio.create_task(play(places))
    visits = await visit(server, host, table, playing) if visiting else {}
    return await playing, visits


def first_load_bytes(server):
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.goto(server.url + server.host().open_table("lotterie"))
        page.wait_for_selector("[data-turn]")
        page.wait_for_load_state("networkidle")
        return page.evaluate(
            "performance.getEntries().reduce((sum, e) => sum + (e.transferSize || 0), 0)"
        )


def measure(folder, *, stalling):
    with tempfile.TemporaryDirectory(dir=folder) as home:
        command = program.patched(home, STALLING) if stalling else program.COMMAND
        # Without the stages, which hold the main prize back on purpose.
        with Server(home, "--no-animation", command=command) as server:
            times, visits = asyncio.run(load(server, visiting=stalling))
            memory = psutil.Process(server.process.pid).memory_info().rss
            stored = len(stored_moves(home))
            figure("Tap to all nine screens, median", 1000 * percentile(times, 50), "ms")
            figure(
                f"Moves lost or doubled, of {len(times):,}", abs(len(times) - stored), "", at_most=0
            )
            if stalling:
                figure("The slowest tap", 1000 * max(times), "ms", at_most=2000 * STALL_SECONDS)
                for kind, taken in visits.items():
                    figure(
                        f"{kind}, 99th percentile", 1000 * percentile(taken, 99), "ms", at_most=20
                    )
            else:
                figure("The same, 99th percentile", 1000 * percentile(times, 99), "ms")
                figure("The server's memory", memory / 1e6, "MB", at_most=200)
                figure("A phone's first load", first_load_bytes(server) / 1000, "KB", at_most=150)


if __name__ == "__main__":
    folder = sys.argv[1] if sys.argv[1:] else Path.home()  # /tmp may be memory
    measure(folder, stalling=False)
    print(f"With every 50th commit taking {1000 * STALL_SECONDS:.0f} ms:")
    measure(folder, stalling=True)
