"""The odds pages, beside the commands."""

import html
import re

import pytest
from playwright.sync_api import expect

from kartentisch.ui.web import limits
from tests.drivers.pages import PHONE, centre, clicks, tool
from tests.drivers.server import Client, text_of


def page_text(server, path):
    return html.unescape(text_of(Client(server).request(path).text))


def test_pages_have_the_figures_with_fewer_decimals(server):
    for address, *parts in [
        ("17und4?", "you gain 0.46 on every 100 chips", "≈ +0.0046.", "By the default rules"),
        ("17und4?", "1,000 chips bring back 1,005", "32 safe 4 for 21 14 too high"),
        ("lotterie?cards=2,2,10", "you stake 14,000 chips, and on average 13,125 come back"),
        ("17und4?hand=10,7", "Expected value −0.12 −0.38", "Win 41.0 % 20.8 %"),
        ("17und4?deck=32&lang=de", "mit: 7+D+K, 7+7, 7+B+K+A und 7+K+A+A+A", "3,04 Chips"),
        ("lotterie?cards=2,2,10&top_prize=9", "2 cards at 2× and 1 card at 10×: on average −1.31"),
        ("lotterie?cards=10&lang=de", "Summe 32/32 30/32", "= -5/8", "von 5,4.", "Erwartungswert"),
    ]:
        page = " ".join(page_text(server, f"/odds/{address}").split())
        assert [part for part in parts if part not in page] == []
        assert not re.search(r"[.,]\d{5}", page)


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


def test_only_so_many_wait_for_their_odds(server):
    assert "+0.0046" in page_text(server, "/odds/17und4")
    server._app.state.odds_waiting += limits.ODDS_WAITING
    assert Client(server).request("/odds/17und4").status == 429


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_a_hand_is_built_by_quick_taps(visit, server):
    page = visit(f"{server.url}/odds/17und4", PHONE, has_touch=True)
    clicks(page, centre(page, "#add-5"), 2, 30)
    page.tap("#add-7")
    expect(page.locator("#answer")).to_contain_text(
        "21 of 49 cards are too high. Take one all the same."
    )
    for part in ("#verdict", "#offered"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.tap("#chosen summary")
    page.tap("#rule-ties-bank")
    expect(page.locator("#findings")).to_contain_text("−0.0833")
    expect(page.locator("#chosen summary")).to_contain_text("the bank wins")
    page.tap("#drop-0")
    expect(page.locator("#total")).to_have_text("12")
    tool(page, "de")
    expect(page.locator("#findings")).to_contain_text("bei 12")
    page.wait_for_url(lambda url: url.endswith("?ties=bank&hand=5%2C7"))
    page.tap("#clear")
    expect(page.locator("#laid button")).to_have_count(0)


def test_a_click_counts_although_its_card_is_redrawn_meanwhile(visit, server):
    page = visit(f"{server.url}/odds/17und4")
    page.mouse.move(*centre(page, "#add-5"))
    page.mouse.down()
    page.evaluate("document.getElementById('add-5').click()")
    expect(page.locator("#total")).to_have_text("5")
    page.mouse.up()
    expect(page.locator("#total")).to_have_text("10")


def test_a_thousand_rounds_are_played_from_the_exact_chances(visit, server):
    page = visit(f"{server.url}/odds/lotterie", reduced_motion="reduce")
    page.evaluate("let drawn = 0; Math.random = () => (drawn++ % 1000 + .5) / 1000; undefined")
    page.click("#again")
    expect(page.locator("#thousand polyline")).to_have_count(2)
    # Evenly spread draws come to the exact −62.5, but for rounding each prize's count.
    assert (
        -73 < int(page.inner_text("#so-far").removeprefix("Round 1,000: ").replace("−", "-")) < -52
    )
