"""A full board on a slow phone, beside an earlier commit: scripts/run benchmarks/smoothness.py"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.report import figure, percentile
from scripts.environment import ROOT, find_uv
from tests.drivers import chromium, program
from tests.drivers.pages import centre
from tests.drivers.server import Server

SLOWED, ROUNDS, WAITING_MS = 4, 3, 4000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
FAMILY = "Anna,Jürgen,Oma Hilde,Ben,Lotte,Opa Karl,Mia,Paul"
TWENTY_CARDS = "222+135+110+411+444+505+22+"
UNTIL_STILL_MS, MAIN_PRIZE_MS = 1300, 7400
EARLIER = "c1b2907"
FRAMES = """(ms) => new Promise((done) => {
  const times = [];
  requestAnimationFrame(function note(now) {
    times.push(now);
    if (now - times[0] < ms) requestAnimationFrame(note);
    else done(times.slice(1).map((time, frame) => time - times[frame]));
  });
})"""
# From the finger's lifting until the frame with the new card has been painted.
PAINTED = """() => {
  const count = () => document.querySelectorAll("[data-dealt]").length, before = count();
  window.painted = new Promise((done) => {
    let lifted;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), { once: true });
    new MutationObserver((_changes, observer) => {
      if (count() === before) return;
      observer.disconnect();
      const painted = () => done(performance.now() - lifted);
      requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
    }).observe(document.getElementById("table"), { subtree: true, childList: true });
  });
}"""


class Board:
    """Eight players, of whom the last buys the cards from the 21st to the 32nd."""

    def __init__(self, browser, server):
        self.page = browser.new_context(**PHONE, locale="en-GB", is_mobile=True).new_page()
        self.page.goto(server.host_link)
        self.page.click("[name=evening]")
        self.page.wait_for_selector("[data-turn]")
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Performance.enable")
        self.work, self.paints, self.busy, self.frames = [], [], [], []

    def metric(self, name):
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == name)

    def busy_ms(self, action, milliseconds):
        before = self.metric("TaskDuration")
        action()
        self.page.wait_for_timeout(milliseconds)
        return 1000 * (self.metric("TaskDuration") - before)

    def keys(self, text, until):
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.page.keyboard.type(text)
        self.page.wait_for_selector(f"#table:has-text('{until}')")
        self.page.wait_for_timeout(2 * UNTIL_STILL_MS)

    def round(self):
        self.keys(TWENTY_CARDS, "Paul is buying")
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        self.busy.append(100 * self.busy_ms(lambda: None, WAITING_MS) / WAITING_MS)
        place = centre(self.page, "#do-buy2")
        for _card in range(12):
            self.page.evaluate(PAINTED)
            self.work.append(
                self.busy_ms(lambda: self.page.touchscreen.tap(*place), UNTIL_STILL_MS)
            )
            self.paints.append(self.page.evaluate("painted"))
        self.session.send("HeapProfiler.collectGarbage")
        self.nodes = self.metric("Nodes")
        self.keys("dddd", "Row 4")
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        self.page.keyboard.type("d")
        self.frames += self.page.evaluate(FRAMES, MAIN_PRIZE_MS)
        self.keys("d", "Anna is buying")


def installed(commit, folder):
    uv, source = find_uv(), f"git+{ROOT.as_uri()}@{commit}"
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--python", folder, source], check=True)
    return folder / "bin" / "kartentisch"


def measured(browser, home, command=program.COMMAND):
    typed = "\n".join(["n", "8", *FAMILY.split(","), "1", ""])
    program.run(home, "lotterie", "--deal", 1, typed=typed, command=command)
    with Server(home, command=command) as server:
        board = Board(browser, server)
        for _round in range(ROUNDS):
            board.round()
        board.page.context.close()
    return board


def report(board, most_work=None):
    figure("The page's work for a purchase", statistics.median(board.work), "ms", at_most=most_work)
    figure("From a tap to its card's paint", statistics.median(board.paints), "ms")
    figure("  95th percentile", percentile(board.paints, 95), "ms", at_most=100)
    figure(
        "The main prize's frames, 95th percentile", percentile(board.frames, 95), "ms", at_most=20
    )
    figure("A waiting board is busy", statistics.median(board.busy), "%", at_most=3)
    figure("Nodes with 32 cards", board.nodes, "", at_most=2000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        running = chromium.launch(playwright)
        print(EARLIER)
        report(before := measured(running, Path(work, "a"), installed(EARLIER, Path(work, "venv"))))
        print("Now")
        report(measured(running, Path(work, "b")), statistics.median(before.work) / 2)
