"""The site that needs no server, in Chromium: scripts/run benchmarks/site.py"""

import gzip
import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.report import figure
from benchmarks.storage import SIZES, fill, some_evenings
from kartentisch.games.seventeen.puzzle.packs import pack_and_solution
from tests.drivers import chromium
from tests.drivers.pages import house_rule
from tests.drivers.server import Server
from tests.drivers.site import PATH, Site, built

RUNS, TAPS = 7, 200
STOCK = {
    "index.html": """<script>
      const worker = new Worker("worker.js", { type: "module" });
      window.started = new Promise((done) => (worker.onmessage = () => done(performance.now())));
    </script>""",
    "worker.js": 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(1);',
}
# Plays as fast as anyone could, from inside the page, so the driver's own time does not count.
FIRST_CARD = """if (window === top) window.times = (async () => {
  const shown = () => document.querySelector("iframe.shown")?.contentDocument;
  const find = (selector) => shown()?.querySelector(selector);
  const once = async (selector) => {
    while (!find(selector)) await new Promise((done) => setTimeout(done, 10));
    return find(selector);
  };
  const play = await once("[name=game][value='17und4']"), seen = performance.now();
  play.click();
  (await once("[data-turn] #do-start")).click();
  const bet = await once("#field-bet"), ready = performance.now();
  bet.form.requestSubmit();
  await once("#own-hand .card");
  return [seen, ready];
})()"""
LAST_PICTURE = """if (window === top) window.seen = (async () => {
  const shown = () => document.querySelector("iframe.shown")?.contentDocument;
  while (!shown()?.querySelector("#own-hand .card")) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now();
})()"""
TURN_TO = """(day) => {
  const [now, ahead] = [Date.now, new Date(`${day}T12:00`) - Date.now()];
  Date.now = () => now() + ahead;
}"""
OPEN_PUZZLE = """async () => {
  const shown = () => document.querySelector("iframe.shown").contentDocument;
  const start = performance.now();
  shown().getElementById("begin").click();
  while (!shown().querySelector("[data-turn] #open-pack")) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
TAP = """() => new Promise((done) => {
  const main = document.getElementById("main"), start = performance.now();
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    done(performance.now() - start);
  }).observe(main, { subtree: true, childList: true, characterData: true });
  const back = document.querySelector("#do-back:not([aria-disabled])");
  (back ?? document.getElementById("do-buy1")).click();
})"""


@contextmanager
def fresh_tab(playwright):
    """In a browser of its own, with empty caches and a profile on the disk."""
    with tempfile.TemporaryDirectory() as profile:
        options = {"executable_path": chromium.find(playwright), "args": chromium.QUIET}
        context = playwright.chromium.launch_persistent_context(profile, **options)
        time.sleep(1)  # until the browser itself has started
        yield context.pages[0]
        context.close()


def stock_pyodide(folder):
    (package,) = built().parent.glob("deno/npm/*/pyodide/3*")
    shutil.copytree(package, folder)
    for name, text in STOCK.items():
        (folder / name).write_text(text)
    return folder


def starting(playwright, folder):
    stock, ours = [], []
    with Site(folder, stock_pyodide(folder / "stock")) as plain, Site(folder) as site:
        for _run in range(RUNS):
            with fresh_tab(playwright) as tab:
                tab.goto(plain.address)
                stock.append(tab.evaluate("started"))
            with fresh_tab(playwright) as tab:
                site.missing, site.asked = {"service-worker.js"}, []  # to tell what comes first
                tab.add_init_script(FIRST_CARD)
                tab.goto(site.address)
                ours.append(tab.evaluate("times"))
        names = {path.removeprefix(PATH) or "index.html" for path in site.asked}
        size = sum(len(gzip.compress((site.folder / name).read_bytes(), 6)) for name in names)
    seen, ready = map(statistics.median, zip(*ours, strict=True))
    figure("The start page is seen", seen, "ms")
    figure("Stock Pyodide has started", statistics.median(stock), "ms")
    figure("A table takes moves", ready, "ms")
    figure("  as a share of that", ready / statistics.median(stock), "", at_most=0.65)
    figure("Fetched before the first card, with gzip", size / 1e6, "MB", at_most=7)


def returning(playwright, folder):
    with Site(folder) as site, fresh_tab(playwright) as tab:
        page = site.open(tab, site.address)
        page.click("[name=quick][value='17und4']")
        page.wait_for_selector("[data-turn]")
        page.keyboard.type("5\n")
        page.wait_for_selector("#own-hand .card")
        tab.wait_for_function("() => navigator.serviceWorker.controller")
        tab.context.add_init_script(LAST_PICTURE)
        times = []
        for _run in range(RUNS):
            before, tab = tab, tab.context.new_page()
            before.close()
            time.sleep(1)
            tab.goto(site.address)
            times.append(tab.evaluate("seen"))
    figure("A returning visitor sees their table", statistics.median(times), "ms", at_most=500)


def slowest_puzzle(playwright, folder):
    def seconds(day):
        start = time.process_time()
        pack_and_solution(day)
        return time.process_time() - start

    days = sorted((date(2027, 1, 1) + timedelta(ahead) for ahead in range(3653)), key=seconds)
    times = []
    for _run in range(RUNS):
        with Site(folder / "puzzles") as site, fresh_tab(playwright) as tab:
            page = site.open(tab, site.address)
            page.click("#to-daily")
            page.fill("#name", "Jo")
            for worker in tab.workers:
                worker.evaluate(TURN_TO, days[-1].isoformat())
            tab.wait_for_function("() => navigator.serviceWorker.controller")
            page.wait_for_timeout(2000)  # reading the explanation takes longer still
            times.append(tab.evaluate(OPEN_PUZZLE))
    figure(
        f"The slowest puzzle of ten years, {days[-1]}", statistics.median(times), "ms", at_most=500
    )


def tapping(page):
    """Buys a card and returns it, again and again."""
    page.click("[name=game][value=lotterie]")
    page.wait_for_selector("[data-turn]")
    house_rule(page, "take_back-yes")
    page.keyboard.type("n2Anna\nBen\n1", delay=150)
    page.wait_for_selector("#do-buy1")
    page.emulate_media(reduced_motion="reduce")
    times = []
    for _tap in range(TAPS):
        time.sleep(0.03)
        times.append(page.evaluate(TAP))
    return statistics.median(times[TAPS // 4 :])


def megabytes(tab, *, collected=False):
    """Of the tab's process, which has the worker too; what it shares with others counts in part."""
    if collected:
        tab.context.new_cdp_session(tab).send("HeapProfiler.collectGarbage")
        time.sleep(2)
    processes = psutil.Process().children(recursive=True)
    renderers = (each for each in processes if "--type=renderer" in " ".join(each.cmdline()))
    return max(each.memory_full_info().pss for each in renderers) / 1e6


def playing(playwright, folder):
    with Server(folder / "served") as server, fresh_tab(playwright) as tab:
        tab.goto(server.host_link)
        figure("A tap is answered by the server", served := tapping(tab), "ms")
    with Site(folder / "empty") as site, fresh_tab(playwright) as tab:
        figure("Memory of an empty tab", megabytes(tab), "MB")
        page = site.open(tab, site.address)
        figure("  at the start page", megabytes(tab), "MB", at_most=200)
        figure("A tap is answered by the site", alone := tapping(page), "ms", at_most=1.5 * served)
        for path in ("/odds/17und4?hand=10,7", "/stats", "/evenings/1/replay", "/") * 3:
            tab.evaluate("(path) => { location.hash = path }", path)
            time.sleep(0.6)
        figure("Memory after those taps and 12 pages", megabytes(tab), "MB", at_most=200)
        figure("  once garbage is collected", megabytes(tab, collected=True), "MB", at_most=200)
    fill(folder / "many", some_evenings(SIZES[-1]))
    with Site(folder / "many") as site, fresh_tab(playwright) as tab:
        page = site.open(tab, site.address)
        figure(f"With {SIZES[-1]:,} evenings, a tap", tapping(page), "ms", at_most=1.2 * alone)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work, sync_playwright() as running:
        starting(running, Path(work))
        returning(running, Path(work))
        slowest_puzzle(running, Path(work))
        playing(running, Path(work))
