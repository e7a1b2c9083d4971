"""Regenerates the README's pictures from the real program: scripts/run scripts/screenshots.py"""

import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.terminal_picture import photograph
from tests.drivers import chromium, program
from tests.drivers.pages import GUARD_MS
from tests.drivers.pseudo_terminal import Terminal
from tests.drivers.server import Server

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
FAMILY = ["Anna", "Jürgen", "Oma Hilde", "Ben", "Lotte", "Opa Karl", "Mia", "Paul"]
SETTLE_MS = 2000  # until every card has stopped moving
FILM_SECONDS = 8
LEARNED = "localStorage['learned-lotterie'] = localStorage['learned-17und4'] = 'yes'"


def magick(*arguments):
    subprocess.run(["convert", *map(str, arguments)], check=True)


def film(page, key, folder, name):
    """What follows on that key, with each frame for as long as it was shown."""
    frames, times = [], [time.monotonic()]
    while times[-1] - times[0] < FILM_SECONDS:
        page.screenshot(path=(frame := Path(folder, f"frame-{len(times)}.png")))
        if not frames:
            page.wait_for_timeout(1000)
            page.keyboard.type(key)
        times.append(time.monotonic())
        frames += ["-delay", round(100 * (times[-1] - times[-2])), frame]
    magick(*frames, "-resize", 640, "+dither", "-layers", "optimize", PICTURES / f"{name}.gif")


def choose_pack(board):
    board.wait_for_timeout(GUARD_MS)
    board.click("#tool-menu")
    board.click("#tool-packs")


def terminal_pictures(home, page):
    def start(*arguments):
        return Terminal([program.COMMAND, *arguments, "--no-save"], program.environment(home))

    with start("lotterie", "--deal", "1") as terminal:
        terminal.wait_for("read the rules")
        names = "".join(f"{name}\r" for name in FAMILY)
        terminal.send(f"n8{names}22220+135+0+1111+44+505+22+31zzz", until="Row 3")
        terminal.watch(SETTLE_MS / 1000)
        photograph(terminal.screen, page, PICTURES / "terminal-lotterie.png")
    with start("17und4", "--deal", "1", "--coach") as terminal:
        terminal.wait_for("prepared to lose")
        terminal.send("100\rJo\r10\rjjj", until="You lose")
        terminal.watch(1)
        terminal.send("5\rjj", until="Take one.")
        terminal.watch(1)
        photograph(terminal.screen, page, PICTURES / "terminal-17und4.png")


def browser_pictures(home, browser):
    def visit(address, width, height, scale=1):
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, locale="en-GB", device_scale_factor=scale)
        page.add_init_script(LEARNED)
        page.goto(address)
        return page

    def shoot(page, text, name):
        expect(page.locator("#table")).to_contain_text(text, timeout=20_000)
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=PICTURES / f"{name}.jpg", quality=85)

    family = "\n".join(["n", "4", *FAMILY[:4], "2", "22200+1359+0+44"])
    hands = "100\nJo\nMia\n10\nj\nj\nj\n36\nj\nj\n"
    program.run(home, "17und4", "--deal", 1, "--players", 2, "--bots", 2, typed=hands)
    program.run(home, "lotterie", "--deal", 1, "--bots", 2, typed=f"{family}+\n")
    with Server(home) as server:
        board = visit(server.host_link, 1280, 720)
        board.click("[name=evening]")
        phone = visit(board.get_attribute(".qr", "data-link"), 390, 664, scale=1.5)
        phone.click("#do-seats")
        phone.get_by_role("button", name="Anna").click()
        board.get_by_role("button", name="Allow").click()
        shoot(phone, "Done", "phone")
        board.keyboard.type("zzzz")
        expect(board.locator("#table")).to_contain_text("Turn the main prize")
        board.wait_for_timeout(SETTLE_MS)
        film(board, "z", home, "main-prize")
        board.keyboard.press("F2")
        board.wait_for_timeout(SETTLE_MS)
        shoot(board, "Rematch", "podium")
        board.goto(f"{server.url}/evenings/1")
        board.click("[name=evening]")
        choose_pack(board)
        board.click("#do-packgerman")
        board.keyboard.press("Escape")
        board.keyboard.press("h")
        shoot(board, "Another card, Mia?", "browser-17und4")
        choose_pack(board)
        board.locator("#packs > div").screenshot(path=PICTURES / "packs.jpg", quality=85)


def one_hand_picture(home, browser):
    """Four screens of a phone that is the whole table, side by side."""
    size, shots = {"width": 390, "height": 664}, []
    page = browser.new_page(viewport=size, locale="en-GB", has_touch=True, is_mobile=True)
    page.add_init_script(LEARNED)

    def shoot(text, keys=""):
        for key in keys:
            page.wait_for_timeout(GUARD_MS)
            page.keyboard.type(key)
        expect(page.locator("main")).to_contain_text(text, timeout=20_000)
        page.wait_for_timeout(SETTLE_MS)
        shots.append(home / f"shot-{len(shots)}.png")
        page.screenshot(path=shots[-1])

    program.run(home, "17und4", "--deal", 4, "--rounds", 1, typed="100\nAnna\n")
    program.run(home, "lotterie", "--deal", 1, "--bots", 3, "--rounds", 5, typed="n\n1\nAnna\n1\n")
    with Server(home, "--no-animation") as server:
        page.goto(server.host_link)
        shoot("What shall we play?")
        page.tap("[name=evening]")
        shoot("Row 3", "22200ddd")
        page.goto(f"{server.url}/evenings/1")
        page.tap("[name=evening]")
        shoot("21!", ["1", "0", "\n", "j", "j"])
        page.goto(f"{server.url}/daily?date=2026-12-24")
        page.fill("#name", "Anna")
        page.tap("#begin")
        shoot("Hand 2", "jnj")
    side_by_side(shots, "one-hand")


def side_by_side(shots, name):
    border = ["-bordercolor", "white", "-border", "8x0"]
    magick(*shots, *border, "+append", "-quality", 85, PICTURES / f"{name}.jpg")


def original_picture(home, browser):
    page, shots = browser.new_page(viewport={"width": 960, "height": 560}, locale="de-DE"), []
    sale = "\n".join(["n", "4", *FAMILY[:4], "2", "22200+1359+0+44", "d", "d", ""])
    program.run(home, "lotterie", "--deal", 1, typed=sale)
    program.run(home, "17und4", "--deal", 1, typed="100\nJo\n10\nj\nj\n")
    with Server(home) as server:
        page.add_init_script(LEARNED)
        page.goto(f"{server.host_link}?look=original")
        for evening in (1, 2):
            page.goto(f"{server.url}/evenings/{evening}")
            page.wait_for_timeout(GUARD_MS)
            page.click("[name=evening]")
            page.wait_for_timeout(SETTLE_MS)
            shots.append(home / f"shot-{evening}.png")
            page.screenshot(path=shots[-1], animations="disabled")
    side_by_side(shots, "original")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        running = chromium.launch(playwright)
        terminal_pictures(folder, running.new_page())
        browser_pictures(folder, running)
        one_hand_picture(Path(folder, "alone"), running)
        original_picture(Path(folder, "original"), running)
