"""The odds pages, beside the commands."""

import html

import psutil
from playwright.sync_api import expect

from tests.drivers import program
from tests.drivers.pages import PHONE, centre, clicks
from tests.drivers.server import Client, Server, text_of


def page_text(server, path):
    return html.unescape(text_of(Client(server).request(path).text))


def test_the_figures_and_words_are_the_commands(server, home):
    for language, game, flags in [
        ("en", "17und4", {"deck": 32, "bank": "chase"}),
        ("de", "17und4", {}),
        ("de", "lotterie", {"cards": "2,2,10", "top_prize": 9}),
    ]:
        given = [f"--{flag.replace('_', '-')}={value}" for flag, value in flags.items()]
        printed = program.run(home, "odds", game, *given, "--lang", language).out
        query = "".join(f"&{flag}={value}" for flag, value in flags.items())
        page = page_text(server, f"/odds/{game}?lang={language}{query}")
        lines = [
            " ".join(line.rstrip("#").split()) for line in printed.split("\n\n", 1)[1].split("\n")
        ]
        assert len(lines) > 15
        assert [line for line in lines if line not in page] == []
    advice, bust = program.run(home, "odds", "17und4", "--hand", "10,7").out.split("\n")[6:8]
    page = page_text(server, "/odds/17und4?hand=10,7")
    assert f"{advice} {bust}" in page
    assert "-0.117579761 -0.380855283" in page


def test_bad_addresses_are_explained(server):
    for path, status, told in [
        ("17und4?hand=10,<b>", 400, "&lt;b&gt;&#39; is not a card"),
        ("17und4?hand=2&deck=32", 400, "the pack has 0 cards of rank 2"),
        ("17und4?hand=10,10,10", 400, "finished at 30"),
        ("17und4?deck=33", 400, "one of: 52, 32"),
        ("lotterie?cards=11", 400, "1 to 10 times"),
        ("lotterie?cards=" + "1," * 33, 400, "1 to 32 cards"),
        ("lotterie?cards=" + "1," * 600, 414, "too long"),
        ("skat", 404, "no such page"),
    ]:
        answer = Client(server).request(f"/odds/{path}")
        assert (answer.status, told in answer.text) == (status, True), path


def calculating(server):
    children = psutil.Process(server.process.pid).children()
    return next(child for child in children if "spawn_main" in " ".join(child.cmdline()))


def test_the_odds_have_a_process_that_ends_with_the_server(home):
    with Server(home) as server:
        page_text(server, "/odds/17und4")
        calculating(server).kill()
        assert "+0.004571338" in page_text(server, "/odds/17und4")
        second = calculating(server)
        assert second.nice() > psutil.Process(server.process.pid).nice()
    # Its output, which the process shares, has ended.
    assert server.process.stdout.closed


def test_a_hand_is_built_by_quick_taps(visit, server):
    page = visit(f"{server.url}/odds/17und4", PHONE, has_touch=True)
    clicks(page, centre(page, "#add-5"), 2, 30)
    page.tap("#add-7")
    expect(page.locator("#verdict")).to_contain_text(
        "Draw: you win 23 % of the time if you stand on 17"
    )
    page.tap("#rule-ties-bank")
    expect(page.locator("#findings")).to_contain_text("-0.083275959")
    page.tap("#drop-0")
    expect(page.locator("#total")).to_have_text("12")
    page.click("#tool-de")
    expect(page.locator("#verdict")).to_contain_text("12")
    assert page.url.endswith("?ties=bank&hand=5%2C7&lang=de")
    page.tap("#clear")
    expect(page.locator("#laid button")).to_have_count(0)
