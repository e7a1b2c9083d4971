"""Twenty busy tables on loopback: scripts/run benchmarks/server.py"""

import asyncio
import json
import random
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from benchmarks.report import figure, percentile
from tests.drivers import chromium, program
from tests.drivers.server import Client, Server

TABLES, PHONES, MOVES = 20, 8, 90
BOARD = PHONES
# Who does what in one round: all 32 cards are sold.
ROUND = [(seat, do) for seat in range(PHONES) for do in ["buy"] * 4 + ["pass"]] + [
    (BOARD, "draw")
] * 6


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


async def play(places, offset):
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

    times, script, start = [], cycle(ROUND), time.perf_counter() + 2 + offset
    for move in range(MOVES):
        await asyncio.sleep(start + move - time.perf_counter())
        who, do = next(script)
        wish = {"id": f"move-{move}", "do": do, "value": "2", "turn": shown[who]["turn"]}
        tapped = time.perf_counter()
        await sockets[who].send(json.dumps(wish))
        await asyncio.wait_for(asyncio.gather(*map(next_picture, range(len(sockets)))), 10)
        times.append(time.perf_counter() - tapped)
        assert [receipt["problem"] for receipt in shown[who]["receipts"]] == [""]
    for socket in sockets:
        await socket.close()
    return times


async def load(parties, process):
    chance = random.Random(1)
    playing = asyncio.gather(*(play(places, chance.random()) for places in parties))
    memory = 0
    while not playing.done():
        memory = max(memory, process.memory_info().rss)
        await asyncio.sleep(0.5)
    return [seconds for times in playing.result() for seconds in times], memory


def first_load_bytes(server):
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.goto(server.url + server.host().open_table("lotterie"))
        page.wait_for_selector("[data-turn]")
        page.wait_for_load_state("networkidle")
        return page.evaluate(
            "performance.getEntries().reduce((sum, e) => sum + (e.transferSize || 0), 0)"
        )


if __name__ == "__main__":
    # Without the drumroll, which holds the main prize back on purpose.
    with (
        tempfile.TemporaryDirectory(dir=Path.home()) as home,
        Server(home, "--no-animation") as server,
    ):
        host = server.host()
        parties = [seat_party(server, host) for _table in range(TABLES)]
        times, memory = asyncio.run(load(parties, psutil.Process(server.process.pid)))
        stored = sum(
            len(json.loads(program.run(home, "export", n + 1).out)["moves"]) for n in range(TABLES)
        )
        figure("Tap to all nine screens, median", 1000 * percentile(times, 50), "ms")
        figure(
            "Tap to all nine screens, 99th percentile",
            1000 * percentile(times, 99),
            "ms",
            at_most=50,
        )
        figure(f"Moves lost or doubled, of {len(times):,}", abs(len(times) - stored), "", at_most=0)
        figure("The server's memory", memory / 1e6, "MB", at_most=200)
        figure("A phone's first load", first_load_bytes(server) / 1000, "KB", at_most=150)
