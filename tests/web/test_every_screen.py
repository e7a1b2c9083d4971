"""A walk through every game by Tab and Enter. It checks each kind of screen that it comes upon."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kartentisch.catalogue import GAMES
from tests.drivers.evenings import (
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    field_size,
    lotterie,
    seventeen,
    table,
)
from tests.drivers.pages import GUARD_MS, PHONE, answered, open_table, take_seat
from tests.drivers.server import Server

SIZES = [(640, 300), (768, 1024), (640, 720), (360, 640), (1280, 720), (1920, 1080)]
# A kind of screen is told by its layout and its usable controls, so a new one needs no entry here.
KIND = """() => [document.querySelector('main').className, ...new Set(
  [...document.querySelectorAll('main :is(button, input, a):not([aria-disabled])')]
    .filter((each) => each.checkVisibility())
    .map((each) => each.dataset.do || each.name || each.tagName)
)].join(' ')"""
FAULTS = """(isCramped) => {
  const visible = (selector) => [...document.querySelectorAll(selector)]
    .filter((e) => e.checkVisibility());
  const tell = (fault, elements) => elements.map((e) => `${fault}: ${e.outerHTML.slice(0, 90)}`);
  const box = (element) => element.getBoundingClientRect();
  const isInView = (element) => {
    const { left, right, top, bottom } = box(element);
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top > -1 && bottom < innerHeight + 1 && hit
      && (element.parentNode.contains(hit) || hit.closest('.veil'));
  };
  const controls = visible('button, input, select, a, summary');
  const together = '.play :is(#keys button, .buying h2, .buying .card, #own .card,'
    + ' .side .card, .prompt p, .status, #question, .doubt button), .questions h2, #answers button';
  return [
    ...tell('off the side', [...controls, ...visible('h1, h2, p, .figure, .chips')]
      .filter((e) => box(e).left < -1 || box(e).right > innerWidth + 1)),
    ...tell('too small', controls.filter((e) => Math.min(box(e).width, box(e).height) < 43.5)),
    ...tell('out of view', isCramped ? [] : visible(together)
      .filter((e) => box(e).height && !isInView(e))),
  ];
}"""
FOCUS = """() => {
  const focused = document.activeElement, { top, bottom } = focused.getBoundingClientRect();
  const asked = document.querySelector('#doubt [aria-modal]');
  const isRight = focused.matches('button, input, a') && top > -1 && bottom < innerHeight + 1
    && (!asked || asked.contains(focused));
  return isRight ? focused.id : 'lost on ' + focused.outerHTML.slice(0, 90);
}"""
TEXT_SIZE = "parseFloat(getComputedStyle(document.querySelector('main')).fontSize)"
# What to press, by the first that is usable. Whatever is in front has had its turn before.
WAY = ["answer-yes", "do-answern", "do-answer1", "send-answer", "send-name", "stake-answer1"]
WAY += ["do-new-cards", "do-yes", "do-no", "send-bet", "do-buy2", "do-draw", "do-end"]


class Walk:
    def __init__(self):
        self.pages, self.seen, self.faults = {}, set(), []

    def look(self):
        for role, page in self.pages.items():
            if (kind := f"{role}: {page.evaluate(KIND)}") not in self.seen:
                self.seen.add(kind)
                self.faults += [(kind, *fault) for fault in faults(page)]


def faults(page):
    size, session = page.viewport_size, page.context.new_cdp_session(page)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield from ((width, height, fault) for fault in page.evaluate(FAULTS, False))
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for font in (24, 32, 16):
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        page.wait_for_function(f"() => {TEXT_SIZE} === {font}")
        yield from ((font, fault) for fault in page.evaluate(FAULTS, True))
    page.set_viewport_size(size)
    page.emulate_media(forced_colors="active", color_scheme="dark")
    unreadable = """() => [...document.querySelectorAll('.card, .chart')].filter((picture) => {
      const { forcedColorAdjust } = getComputedStyle(picture);
      return forcedColorAdjust !== 'none';
    }).length"""
    assert page.evaluate(unreadable) == 0
    page.emulate_media(forced_colors="none", color_scheme="light")
    assert "only" in page.evaluate("getComputedStyle(document.body).colorScheme")
    for found in Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]:
        yield found["id"], found["nodes"][0]["html"]


def press_by_tab(page, control):
    for _tab in range(60):
        if page.evaluate("document.activeElement.id") == control:
            page.wait_for_timeout(GUARD_MS if page.locator(".play").count() else 0)
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}")


@pytest.fixture
def server(home):
    with Server(home, "--no-animation") as running:
        yield running


@pytest.mark.parametrize("game", GAMES)
def test_every_screen(visit, server, game):
    walk, touch = Walk(), {"has_touch": True, "reduced_motion": "reduce", "locale": "de-DE"}
    board = walk.pages["board"] = visit(server.host_link, **touch)
    walk.pages["guest"] = visit(server.url, PHONE, **touch)
    walk.look()
    board.click(f"[name=game][value='{game}']")
    link = board.get_attribute(".qr", "data-link")
    for role, path in (("phone", ""), ("guest", ""), ("television", "/tv")):
        walk.pages[role] = visit(link + path, **touch)
        walk.pages[role].wait_for_selector("[data-turn]")
    walk.look()
    walk.pages["phone"].fill("input", "Hannelore-Sophia")
    walk.pages["phone"].keyboard.press("Enter")
    expect(board.locator("#spoken")).to_contain_text("Hannelore-Sophia sitzt am Tisch.")
    pressed = []
    while True:
        for page in walk.pages.values():
            page.wait_for_selector(f"[data-turn='{board.get_attribute('#table', 'data-turn')}']")
        walk.look()
        if board.locator("#do-new-cards").count():
            break
        usable = board.eval_on_selector_all(
            "main button:not([aria-disabled])", "all => all.map(b => b.id)"
        )
        ways = [way for way in WAY if way in usable]
        # Drawing goes on to the round's end; all else is done once while there is another way.
        fresh = [w for w in ways if w not in pressed and (w != "do-end" or len(pressed) > 3)]
        pressed.append(control := (fresh or ways)[0])
        if control == "send-answer":
            board.fill("#field-answer", "100")
        press_by_tab(board, control)
        answered(board)
        answered(board)
        assert not board.evaluate(FOCUS).startswith("lost"), (pressed, board.evaluate(FOCUS))
    for page in walk.pages.values():
        assert page.inner_text("#spoken").count("Stand: Hannelore-Sophia") == 1
    assert not walk.faults, "\n".join(map(str, walk.faults))
    assert len(walk.seen) >= 18


@pytest.mark.parametrize("players", [1, 8])
def test_a_full_table_for_banker_buyer_and_watcher(visit, server, journal, players):
    setup = lotterie(players)
    table(setup, *["pass"] * (players - 1), *["buy 10"] * field_size(setup), journal=journal)
    touch = {"reduced_motion": "reduce", "locale": "de-DE"}
    board = open_table(visit, server, "Weiterspielen", has_touch=True, **touch)
    buyer = take_seat(visit, board, f"P{players - 1}", **touch)
    watcher = visit(board.get_attribute(".qr", "data-link"), has_touch=True, **touch)
    for page in (board, buyer, watcher):
        assert list(faults(page)) == []
    for page, tool in (
        (board, "rules"),
        (board, "phones"),
        (board, "pack"),
        (buyer, "rules"),
        (buyer, "leave"),
    ):
        page.click(f"#tool-{tool}")
        assert [fault for fault in faults(page) if "out of view" not in fault[-1]] == []
        page.keyboard.press("Escape")


def test_eight_at_17_and_4_and_their_next_evening(visit, server, journal):
    names = [f"Hannelore-Sofie{seat}" for seat in range(8)]
    table(
        seventeen(1_000_000, *names, bank_holder="rotate"), "bet 99999,stand," * 6, journal=journal
    )
    touch = {"reduced_motion": "reduce", "locale": "de-DE"}
    board = open_table(visit, server, "Weiterspielen", has_touch=True, **touch)
    player = take_seat(visit, board, names[-1], **touch)
    watcher = visit(board.get_attribute(".qr", "data-link"), has_touch=True, **touch)
    for page in (board, player, watcher):
        assert list(faults(page)) == []
    for control in ("send-bet", "do-no", "do-end", "answer-yes"):
        board.click(f"#{control}:not([aria-disabled])")
    for control in ("do-new-cards", "do-house-rules", "house-rules-close"):
        board.wait_for_selector(f"#{control}")
        assert [fault for fault in faults(board) if "out of view" not in fault[-1]] == []
        board.click(f"#{control}")


@pytest.mark.parametrize(
    "paths",
    [
        ["/", "/evenings", "/evenings/1", "/evenings/2", "/evenings/1/delete", "/evenings/9"],
        ["/stats?numbered=yes", "/evenings/1/replay?move=14", "/evenings/2/replay?move=6"],
        ["/odds/17und4?hand=8,7&deck=32", "/odds/lotterie?cards=2,2,10"],
    ],
    ids=["evenings", "season and replay", "odds"],
)
def test_the_pages_around_the_tables(visit, server, journal, paths):
    names = [f"Hannelore-Sofie{seat}" for seat in range(8)]
    table(lotterie(names), WORKED_SALE, DRAW, "settle", journal=journal)
    table(seventeen(100, *names[:2]), WORKED_HANDS, journal=journal)
    page = visit(server.host_link, has_touch=True, reduced_motion="reduce", locale="de-DE")
    found = []
    for path in paths:
        page.goto(server.url + path)
        found += [(path, *fault) for fault in faults(page)]
    assert not found, "\n".join(map(str, found))
