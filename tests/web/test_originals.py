"""The home-computer look, and the page about the originals."""

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import lotterie, seventeen, table
from tests.drivers.pages import answered, button, is_original, later, open_table, sees, stored, tool
from tests.drivers.screens import heard

C64_BLUE, PHOSPHOR = "rgb(46, 44, 155)", "rgb(92, 255, 138)"
NOTE_EFFECTS = """() => {
  Object.assign(window, { waves: new Set(), typed: [] });
  const [{ start }, { animate }] = [OscillatorNode.prototype, Element.prototype];
  OscillatorNode.prototype.start = function (at) {
    waves.add(this.type);
    start.call(this, at);
  };
  Element.prototype.animate = function (frames, timing) {
    if (frames.maskSize) typed.push(this.textContent);
    return animate.call(this, frames, timing);
  };
}"""
HOLD_LOADING = """const wait = setTimeout;
window.setTimeout = (work, ...more) => work.name === "end" || wait(work, ...more);"""
PRINTED = (
    """(card) => ["::before", "::after"].map((part) => getComputedStyle(card, part).content)"""
)


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_it_is_reached_by_address_remembered_and_left_by_the_menu(visit, server, store):
    table(seventeen(), "bet 10", store=store)
    page = visit(server.host_link)
    page.goto(f"{server.url}/odds?look=original")  # which leads on to another page
    expect(page.locator("html.original body")).to_have_css("background-color", C64_BLUE)
    assert page.url.endswith("/odds/lotterie")
    page.goto(f"{server.url}/")
    button(page, "Continue").click()
    sees(page, "Another card?")
    expect(page.locator("#caption")).to_have_css("color", PHOSPHOR)
    assert page.locator("#own-hand .card").evaluate(PRINTED) == ['"8"', '"♦"']
    page.wait_for_function("""() => [...document.fonts].some((font) =>
      font.family.includes("Pixels") && font.status === "loaded")""")
    tool(page, "modern")
    expect(page.locator("html:not(.original) #own-hand .card")).to_have_count(1)


def test_whoever_does_not_choose_it_fetches_none_of_it(visit, server, store):
    table(seventeen(), "bet 10", store=store)
    page, asked = visit(server.host_link), []
    page.on("request", lambda request: asked.append(request.url))
    button(page, "Continue").click()
    sees(page, "Another card?")
    assert (is_original(page), [url for url in asked if "original" in url]) == (False, [])
    tool(page, "original")
    expect(page.locator("#caption")).to_have_css("color", PHOSPHOR)
    assert any("original" in url for url in asked)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_17_and_4_types_its_question_and_beeps(visit, server, store, motion):
    table(seventeen(), store=store)
    page = visit(f"{server.host_link}?look=original", reduced_motion=motion)
    button(page, "Continue").click()
    sees(page, "Your bet?")
    page.evaluate(NOTE_EFFECTS)
    page.keyboard.type("5\n")
    sees(page, "Another card?")
    assert ("Another card?" in page.evaluate("typed")) == (motion != "reduce")
    assert "Another card?" in " ".join(heard(page))
    page.emulate_media(forced_colors="active")
    expect(page.locator("#caption b")).to_have_css("mask-image", "none")
    page.keyboard.press("j")
    page.wait_for_function("() => waves.has('square') && waves.size === 1")


@pytest.mark.parametrize(("skip", "moves"), [("key", ["buy 2"]), ("tap", [])])
def test_lotterie_loads_once_and_that_costs_no_key(visit, server, store, home, skip, moves):
    table(lotterie(), store=store)
    page = visit(f"{server.host_link}?look=original")
    page.add_init_script(HOLD_LOADING)
    button(page, "Continue").click()
    page.wait_for_selector(".loading [data-turn]")
    later(page)
    page.keyboard.press("2") if skip == "key" else page.click("#do-buy2", force=True)
    answered(page)
    assert (page.locator(".loading").count(), stored(home)["moves"]) == (0, moves)
    page.reload()
    page.wait_for_selector("html:not(.loading) [data-turn]")


def test_another_pack_keeps_its_pictures(visit, server, store):
    table(seventeen(), "bet 10", store=store)
    page = open_table(visit, server, "Continue")
    tool(page, "original")
    expect(card := page.locator("#own-hand .card")).to_have_css("background-image", "none")
    tool(page, "packs")
    page.click("#do-packgerman")
    expect(card).not_to_have_css("background-image", "none")
    assert card.evaluate(PRINTED) == ["none", "none"]


@pytest.mark.both_hosts
def test_only_a_seed_makes_the_shuffles_differ(visit, server):
    page, packs = visit(f"{server.url}/originals", reduced_motion="reduce"), []
    page.evaluate("let drawn = 0; Math.random = () => ++drawn / 10; undefined")
    for which in ("same-seed", "same-seed", "new-seed", "new-seed"):
        later(page)
        page.click(f"#{which}")
        expect(page.locator("#dealt")).to_contain_text("On top: ")
        expect(page.locator("#swaps")).to_have_text("Swap 51 of 51")
        cards = page.locator("#shuffled .card")
        packs.append(tuple(cards.evaluate_all("(all) => all.map((card) => card.ariaLabel)")))
    assert (packs[0] == packs[1], len(set(packs))) == (True, 3)
    assert {len(set(pack)) for pack in packs} == {52}
