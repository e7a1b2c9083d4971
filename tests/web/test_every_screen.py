"""A walk through every game by Tab and Enter. It checks each kind of screen that it comes upon."""

import pytest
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
from tests.drivers.pages import (
    PHONE,
    answered,
    later,
    open_table,
    take_seat,
    tool,
)
from tests.drivers.screens import faults, faults_as_it_is, heard, listed, said_twice

# A kind of screen is told by its layout and its usable controls, so a new one needs no entry here.
KIND = """() => [document.querySelector('main').className, ...new Set(
  [...document.querySelectorAll('main :is(button, input, a):not([aria-disabled])')]
    .filter((each) => each.checkVisibility())
    .map((each) => each.dataset.do || each.name || each.tagName)
)].join(' ')"""
FOCUS = """() => {
  const focused = document.activeElement, { top, bottom } = focused.getBoundingClientRect();
  const asked = document.querySelector('#doubt [aria-modal]');
  const isRight = focused.matches('button, input, a') && top > -1 && bottom < innerHeight + 1
    && (!asked || asked.contains(focused));
  return isRight ? focused.id : 'lost on ' + focused.outerHTML.slice(0, 90);
}"""
# What to press, by the first that is usable. Whatever is in front has had its turn before.
WAY = ["answer-yes", "do-start"]
WAY += ["do-yes", "do-no", "send-bet", "do-buy2", "do-drawrows", "do-draw", "do-end"]


class Walk:
    def __init__(self):
        self.pages, self.seen, self.faults = {}, set(), []

    def look(self):
        for role, page in self.pages.items():
            self.faults += [(role, "said twice", twice) for twice in said_twice(heard(page))]
            if (kind := f"{role}: {page.evaluate(KIND)}") not in self.seen:
                self.seen.add(kind)
                self.faults += [(kind, *fault) for fault in faults(page)]


def press_by_tab(page, control):
    for _tab in range(60):
        if page.evaluate("document.activeElement.id") == control:
            later(page)
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}")


@pytest.fixture
def server_flags():
    return ["--no-animation"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.short_walk
@pytest.mark.both_looks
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
    board.click("#do-openlength")
    walk.look()
    board.click("#do-rounds")
    answered(board)
    pressed = []
    while True:
        for page in walk.pages.values():
            page.wait_for_selector(f"[data-turn='{board.get_attribute('#table', 'data-turn')}']")
        walk.look()
        if board.locator("#do-play-again").count():
            break
        usable = board.eval_on_selector_all(
            "main button:not([aria-disabled])", "all => all.map(b => b.id)"
        )
        ways = [way for way in WAY if way in usable]
        # Drawing goes on to the round's end; all else is done once while there is another way.
        fresh = [w for w in ways if w not in pressed and (w != "do-end" or len(pressed) > 1)]
        pressed.append(control := (fresh or ways)[0])
        press_by_tab(board, control)
        answered(board)
        assert not board.evaluate(FOCUS).startswith("lost"), (pressed, board.evaluate(FOCUS))
    for page in walk.pages.values():
        assert page.inner_text("#spoken").count("Stand: Hannelore-Sophia") == 1
    assert not listed(walk.faults)
    assert len(walk.seen) >= 18


@pytest.mark.parametrize("players", [1, 8])
@pytest.mark.both_looks
def test_a_full_table_for_banker_buyer_and_watcher(visit, server, store, players):
    setup = lotterie(players)
    table(setup, *["pass"] * (players - 1), *["buy 10"] * field_size(setup), store=store)
    touch = {"reduced_motion": "reduce", "locale": "de-DE"}
    board = open_table(visit, server, "Weiterspielen", has_touch=True, **touch)
    buyer = take_seat(visit, board, f"P{players - 1}", **touch)
    watcher = visit(board.get_attribute(".qr", "data-link"), has_touch=True, **touch)
    for page in (board, buyer, watcher):
        assert not listed(faults(page))
    for page, name in (
        (board, "rules"),
        (board, "players"),
        (board, "packs"),
        (buyer, "rules"),
        (buyer, "players"),
    ):
        tool(page, name)
        assert not listed(faults(page))
        page.keyboard.press("Escape")
    board.click("#tool-menu")
    assert not listed(faults(board))


@pytest.mark.both_looks
def test_eight_at_17_and_4_and_their_next_evening(visit, server, store):
    names = [f"Hannelore-Sofie{seat}" for seat in range(8)]
    table(seventeen(1_000_000, *names, bank_holder="rotate"), "bet 99999,stand," * 6, store=store)
    touch = {"reduced_motion": "reduce", "locale": "de-DE"}
    board = open_table(visit, server, "Weiterspielen", has_touch=True, **touch)
    player = take_seat(visit, board, names[-1], **touch)
    watcher = visit(board.get_attribute(".qr", "data-link"), has_touch=True, **touch)
    for page in (board, player, watcher):
        assert not listed(faults(page))
    for control in ("send-bet", "do-no", "do-end", "answer-yes"):
        later(board)
        board.click(f"#{control}:not([aria-disabled])")
    board.press("#working summary", "Enter")
    expect(board.locator("#working .chart")).to_be_in_viewport()
    board.evaluate("scrollTo(0, 0)")
    assert not listed(faults(board))
    board.keyboard.press("w")
    for control in ("do-openhouse-rules", "house-rules-close", "do-openlimit", "limit-close"):
        board.wait_for_selector(f"#{control}")
        assert not listed(faults(board))
        board.click(f"#{control}")


@pytest.mark.parametrize(
    "paths",
    [
        ["/", "/evenings", "/evenings/1", "/evenings/2", "/evenings/1/delete", "/evenings/9"],
        ["/daily", "/puzzles", "/originals", "/backup", "/host", "/rules", "/rules?rules=17und4"],
        ["/stats?numbered=yes", "/evenings/1/replay?move=14", "/evenings/2/replay?move=6"],
        ["/odds/17und4?hand=8,7&deck=32", "/odds/lotterie?cards=2,2,10"],
    ],
    ids=["evenings", "others", "season and replay", "odds"],
)
@pytest.mark.short_walk
@pytest.mark.both_looks
def test_the_pages_around_the_tables(visit, server, store, paths):
    names = [f"Hannelore-Sofie{seat}" for seat in range(8)]
    table(lotterie(names), WORKED_SALE, DRAW, "settle", store=store)
    table(seventeen(100, *names[:2]), WORKED_HANDS, store=store)
    page = visit(server.host_link, has_touch=True, reduced_motion="reduce", locale="de-DE")
    found = []
    for path in paths:
        page.goto(server.url + path)
        found += [(path, *fault) for fault in faults(page)]
    assert not listed(found)


@pytest.mark.parametrize(
    "path", ["/", "/rules", "/stats?numbered=yes", "/evenings/1/replay?move=9"]
)
@pytest.mark.both_looks
def test_no_word_is_broken_at_any_width(visit, server, store, path):
    table(lotterie(), WORKED_SALE, DRAW, store=store)
    page, found = visit(server.host_link, reduced_motion="reduce", locale="de-DE"), []
    page.goto(server.url + path)
    for width in range(320, 1401, 20):
        page.set_viewport_size({"width": width, "height": 720})
        found += [(width, fault) for fault in faults_as_it_is(page)]
    assert not listed(found)


@pytest.mark.parametrize(("players", "size"), [(4, (390, 664)), (8, (320, 568))])
@pytest.mark.short_walk
@pytest.mark.both_looks
def test_a_phone_shows_the_draw_and_its_own_cards_whole(visit, server, store, players, size):
    table(
        lotterie(players),
        ("buy 10," * (32 // players) + "pass,") * players,
        "draw," * 3,
        store=store,
    )
    phone = take_seat(visit, open_table(visit, server, "Continue"), "P1", size)
    assert faults_as_it_is(phone) == []
    for card in phone.locator(
        ".draw .card, " + (".field .card" if players == 4 else ".in-front .card")
    ).all():
        expect(card).to_be_in_viewport(ratio=0.99)


@pytest.mark.short_walk
def test_the_start_page_fits_a_phone(visit, server, store):
    table(lotterie(["Anna"], bots=3), "buy 1", store=store)
    page = visit(server.host_link, (390, 664), locale="de-DE")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") == 664
