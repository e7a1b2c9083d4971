"""What only the site without a server has to get right."""

import os
import random
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import expect

from kartentisch.games.lotterie.rules import LotterieRules
from kartentisch.store.database import FILE_NAME
from tests.drivers import chromium, processes
from tests.drivers.clock import venue
from tests.drivers.disk import sql, stored_moves
from tests.drivers.evenings import DRAW, lotterie, seventeen, table
from tests.drivers.pages import PHONE, button, open_table, sees, tool
from tests.drivers.site import PATH, Page, Site, built, copy_store_into, publish


@pytest.fixture
def hosted_by():
    return "site"


@pytest.fixture
def tab(browser):
    with browser.new_context(locale="en-GB") as context:
        yield context.new_page()


def says(tab, text):
    expect(tab.locator("#told")).to_contain_text(text)


def is_kept(tab):
    tab.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


@pytest.mark.short_walk
def test_both_games_under_a_path_with_reload_back_and_forward(visit, server, home):
    server.types = {".wasm": "application/octet-stream"}
    page = open_table(visit, server, "With friends: 17 & 4", size=PHONE, has_touch=True)
    page.keyboard.type("100\nJo\n5\n")
    sees(page, "Another card?")
    at_table, cards = page.url, page.inner_html("#own-hand")
    page.reload()
    assert (page.url, page.inner_html("#own-hand")) == (at_table, cards)
    tool(page, "home")
    page.get_by_role("button", name="With friends: Lotterie").click()
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("n1Anna\n12zzzzz..")
    sees(page, "Round 1 is over")
    page.go_back()
    expect(page.locator("h1")).to_have_text("What shall we play?")
    page.go_back()
    sees(page, "Another card?")
    page.go_forward()
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("table")).to_contain_text("Anna")
    assert (page.url, page.title()) == (f"{server.url}/stats", "Statistics – Kartentisch")
    page.goto(f"{server.url}/evenings/2")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "1,Anna,2," in download.value.path().read_text()
    assert stored_moves(home, 1) == ["bet 5"]
    assert all(path.startswith(PATH) for path in server.asked)


def test_nothing_offers_phones(visit, server):
    page = visit(server.address)
    page.get_by_role("button", name="With friends: Lotterie").click()
    page.wait_for_selector("[data-turn]")
    assert page.inner_text("body").count("phone") == 1  # in the one sentence
    for keys, shown in (("n2Anna\nBen\n1", "Anna is buying"), ("p", "Add")):
        page.keyboard.type(keys)
        sees(page, shown)
        assert not {"phone", "Code", "Television's"} & set(page.inner_text("body").split())
    for path in (page.url.replace("/board", "/tv"), f"{server.url}/join"):
        page.goto(path)
        expect(page.locator("h1")).to_have_text("That did not work")


def test_the_start_page_comes_before_python_and_keeps_a_choice(browser, server):
    server.held_back["python.bin"] = gate = threading.Event()
    with browser.new_context(locale="de-AT") as context:
        (page := Page(context.new_page())).tab.goto(server.address)
        says(page.tab, "Die Karten werden gemischt")
        tool(page, "en")
        expect(page.locator("h1")).to_have_text("What shall we play?")
        page.get_by_role("button", name="With friends: Lotterie").click()
        says(page.tab, "your choice is kept")
        page.tab.wait_for_function("() => document.getElementById('progress').value > 0.4")
        gate.set()
        sees(page, "Who is playing?")


@pytest.mark.short_walk
def test_after_one_visit_all_of_it_works_offline(home, tab):
    with Site(home) as site:
        page = site.open(tab, site.address)
        is_kept(tab)
    page.goto(f"{site.url}/odds/17und4?hand=10,7&deck=32&lang=de")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("14 von 30 Karten")
    page.goto(f"{site.url}/")
    page.get_by_role("button", name="Mit Freunden: 17 & 4").click()
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("100\nJo\n")
    tool(page, "coach")
    sees(page, "100,5")
    tool(page, "packs")
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != "rgba(0, 0, 0, 0)"


def test_the_home_computer_look_is_kept_only_after_the_first_card(home, tab):
    with Site(home) as site:
        page = site.open(tab, site.address)
        is_kept(tab)
        page.get_by_role("button", name="Play: 17 & 4").click()
        sees(page, "Your bet?")
        assert [path for path in site.asked if "original" in path] == []
        page.keyboard.press("Enter")
        tab.evaluate(
            """async (name) => {
          while (!await caches.match(name)) await new Promise(requestAnimationFrame);
        }""",
            f"{built().name}/static/look/fonts/original-title.woff",
        )
    tool(page, "original")
    expect(page.locator("#caption")).to_have_css("color", "rgb(92, 255, 138)")


def test_it_can_be_put_on_the_home_screen_and_ships_its_licences(visit, server):
    page = visit(server.address)
    manifest = page.context.new_cdp_session(page.tab).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).body().startswith(b"\x89PNG")
    licences = (server.folder / server.folder.name / "LICENCES.txt").read_text()
    assert all(name in licences for name in ("Mozilla Public", "PYTHON SOFTWARE", "Pallets"))
    assert "unsafe" not in page.tab.get_attribute("meta[http-equiv]", "content")


def test_every_move_that_was_shown_outlives_a_random_kill(browser, server, store, home, seed):
    table(lotterie(["Anna"]), store=store)
    chance, profile, shown = random.Random(seed), home.with_name("profile"), 0
    at_table = None
    options = {"executable_path": chromium.find_for(browser.browser_type), "args": chromium.QUIET}
    for _kill in range(4):
        context = browser.browser_type.launch_persistent_context(profile, locale="en", **options)
        if at_table:
            (page := Page(context.pages[0])).goto(at_table)
        else:
            (page := server.open(context.pages[0], server.address)).click("[name=evening]")
        page.wait_for_selector("[data-turn]")
        at_table, found = page.url, page.locator(".field li").count()
        assert shown <= found <= shown + 7
        page.keyboard.type("1" * 7)
        time.sleep(chance.random() * 0.15)
        shown = page.locator(".field li").count()
        for process in processes.started_with(f"--user-data-dir={profile}", os.getpid()):
            with suppress(psutil.NoSuchProcess):  # it has ended with its parent
                process.kill()
    assert shown


def test_one_tab_has_the_store_and_another_can_take_it(tab, server, store, home):
    table(lotterie(["Anna"]), store=store)
    (first := server.open(tab, server.address)).click("[name=evening]")
    first.locator("#do-buy2").click()
    sees(first, "Stake 4")
    (second := Page(tab.context.new_page())).tab.goto(first.url)
    says(second.tab, "open in another tab")
    first.locator("#do-buy3").click()
    sees(first, "Stake 10")
    second.tab.click("#act")
    says(first.tab, "open in another tab")
    second.locator("#do-buy4").click()
    sees(second, "Stake 18")
    assert stored_moves(home) == ["buy 2", "buy 3", "buy 4"]


def test_a_tab_that_slept_through_that_overwrites_nothing(tab, server, store, home):
    table(lotterie(["Anna"]), store=store)
    tab.add_init_script("window.BroadcastChannel = class { postMessage() {} }")
    (first := server.open(tab, server.address)).click("[name=evening]")
    first.wait_for_selector("[data-turn]")
    (second := Page(tab.context.new_page())).goto(first.url)
    second.locator("#do-buy4").click()
    sees(second, "Stake 8")
    first.locator("#do-buy2").click()
    says(first.tab, "open in another tab")
    assert (first.locator(".field li").count(), stored_moves(home)) == (0, ["buy 4"])


def test_a_browser_that_refuses_storage_still_plays_and_gives_a_backup(tab, server, tmp_path):
    refusing = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') };"
    script = (server.folder / server.folder.name / "shell" / "worker.js").read_text()
    tab.route(
        "**/worker.js", lambda r: r.fulfill(body=refusing + script, content_type="text/javascript")
    )
    page = server.open(tab, server.address)
    page.get_by_role("button", name="With friends: 17 & 4").click()
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("100\nJo\n5\n")
    sees(page, "Another card?")
    sees(page, "Not being saved: this browser refuses to store anything")
    page.goto(f"{server.url}/backup")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "computer" / FILE_NAME)
    assert stored_moves(tmp_path / "computer") == ["bet 5"]


@contextmanager
def full_store(tab):
    (worker,) = tab.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (value, key) {
        if (key[1] > 1) throw new DOMException("", "QuotaExceededError");
        return put.call(this, value, key);
      };
    }""")
    yield
    worker.evaluate("() => { IDBObjectStore.prototype.put = put }")


def test_a_full_store_is_named_and_caught_up_with(tab, server, store, home):
    table(lotterie(["Anna"]), store=store)
    (page := server.open(tab, server.address)).click("[name=evening]")
    page.wait_for_selector("[data-turn]")
    with full_store(tab):
        page.locator("#do-buy2").click()
        sees(page, "Not being saved: this browser's storage is full")
        assert stored_moves(home) == []
    expect(page.locator("#behind")).to_have_count(0)
    assert stored_moves(home) == ["buy 2"]


AS_SAFARI = "Object.defineProperty(navigator, 'standalone', { value: %s });"
COUNT_ASKING = "navigator.storage.persist = () => (top.asked = (top.asked ?? 0) + 1);"


def settle_an_evening(page):
    page.get_by_role("button", name="With friends: Lotterie").click()
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("n1Anna\n12zzzzz..")
    sees(page, "Round 1 is over")
    page.keyboard.press("F2")
    sees(page, "Settlement")


def test_lasting_storage_is_asked_for_again_but_sparingly(tab, server):
    tab.add_init_script(COUNT_ASKING)
    settle_an_evening(page := server.open(tab, server.address))
    tab.evaluate("dispatchEvent(new Event('appinstalled'))")
    tab.wait_for_function("() => asked === 2")
    tool(page, "home")
    expect(page.locator("h1")).to_have_text("What shall we play?")
    expect(tab.locator("#note")).to_be_hidden()  # Chromium clears nothing after a week
    page.get_by_role("button", name="Play: Lotterie").click()
    page.wait_for_selector("[data-turn]")
    assert tab.evaluate("asked") == 2
    tab.evaluate("{ const later = Date.now() + 8 * 86400e3; Date.now = () => later }")
    page.keyboard.press("F2")
    tab.wait_for_function("() => asked === 3")


def test_safari_is_advised_on_the_start_page_to_carry_the_evenings_over(tab, server):
    tab.add_init_script(AS_SAFARI % "false")
    settle_an_evening(page := server.open(tab, server.address))
    expect(tab.locator("#note")).to_be_hidden()
    tool(page, "home")
    says(tab, "restore it there")
    tab.get_by_role("button", name="To the backup").click()
    expect(page.locator("h1")).to_have_text("Backup")
    expect(tab.locator("#note")).to_be_hidden()
    page.go_back()
    tab.get_by_role("button", name="All right").click()
    page.reload()
    expect(tab.locator("#note")).to_be_hidden()


def test_an_empty_home_screen_app_offers_that_and_shares_its_files(tab, server):
    tab.add_init_script(
        AS_SAFARI % "true"
        + """navigator.canShare = ({ files }) => files.length === 1;
        navigator.share = async ({ files }) => {
          (top.shared ??= []).push(files[0].name);
          if (shared.length === 1) throw new DOMException("", "NotAllowedError");
        };"""
    )
    page = server.open(tab, server.address)
    says(tab, "Have you played in Safari?")
    settle_an_evening(page)
    page.goto(f"{server.url}/evenings/1")
    page.get_by_role("link", name="CSV").click()
    tab.get_by_role("button", name="Save it").click()
    assert tab.evaluate("shared") == ["kartentisch-1.csv"] * 2


@contextmanager
def python_held_back(tab):
    """Until the block ends, the worker is not told to start."""
    tab.add_init_script("""if (!sessionStorage.started) {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (data) {
        if (data.start) top.start = () => postMessage.call(this, data);
        else postMessage.call(this, data);
      };
    }""")
    yield
    tab.evaluate("sessionStorage.started = true; start()")


@pytest.mark.short_walk
def test_a_returning_visitor_sees_their_table_and_an_early_tap_counts(tab, server, store, home):
    table(lotterie(["Anna"]), f"buy 1,{DRAW},new round," * 3, store=store)
    (page := server.open(tab, server.address)).click("[name=evening]")
    page.locator("#do-buy2").click()
    sees(page, "Stake 4")
    at_table = page.url
    tab.wait_for_function(
        "() => Object.values(localStorage).some((kept) => kept.includes('for 4'))"
    )
    with python_held_back(tab):
        tab.goto(server.address)
        sees(page, "Round 4")
        expect(page.locator(".field li")).to_have_count(1)
        page.locator("#do-buy3").click()
        says(tab, "your choice is kept")
    expect(page.locator(".field li")).to_have_count(2)
    assert (page.url, stored_moves(home)[-2:]) == (at_table, ["buy 2", "buy 3"])


def test_an_early_tap_on_the_start_page_does_what_it_says(tab, server, store, home):
    table(lotterie(["Anna", "Ben"]), "buy 1", DRAW, "settle", store=store)
    (at := venue(store)).choose_house_rules("lotterie", LotterieRules(top_prize=9))
    at.clock.wait(0)
    server.put_store(tab)
    page = Page(tab)
    with python_held_back(tab):  # this browser has kept the evenings, but not its last picture
        tab.goto(server.address)
        page.get_by_role("button", name="Play: Lotterie").click()
    sees(page, "Robo-Lion")
    assert "Anna" not in page.inner_text("#table")
    expect(page.locator(".row b").last).to_have_text("9×")


def test_a_host_that_redirects_html_files_works_offline_too(home, tab):
    with Site(home) as site:
        site.drops_html = True
        page = site.open(tab, site.address)
        is_kept(tab)
        page.reload()
        page.goto(f"{site.url}/stats")
    page.reload()
    page.goto(f"{site.url}/backup")
    expect(page.locator("h1")).to_have_text("Backup")


def test_a_deleted_cache_is_filled_again(home, tab):
    kept = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    with Site(home) as site:
        page = site.open(tab, site.address)
        is_kept(tab)
        whole = tab.evaluate(kept)
        tab.evaluate("async () => caches.delete((await caches.keys())[0])")
        page.reload()
        while tab.evaluate(kept) != whole:
            pass
    page.reload()
    expect(page.locator("h1")).to_have_text("What shall we play?")


def test_a_release_that_the_host_has_dropped_offers_a_reload(home, tab, tmp_path):
    publish(built(), folder := tmp_path / "host")
    with Site(home, folder) as site:
        site.missing = {"service-worker.js"}
        site.open(tab, site.address)
        shutil.rmtree(folder / built().name)
        (folder / "index.html").write_text("the next release")
        tab.evaluate("location.hash = '/odds/17und4'")
        says(tab, "There is a new release")
        tab.get_by_role("button", name="Load it").click()
        expect(tab.locator("body")).to_have_text("the next release")


def test_a_change_that_a_full_store_refuses_is_not_called_done(tab, server, store, home):
    table(seventeen(), "bet 5", store=store)
    page = server.open(tab, f"{server.url}/evenings/1/delete")
    with full_store(tab):
        page.press("#agree", "Enter")
        expect(page.get_by_role("status")).to_contain_text("Not saved: this browser's storage is")
        assert stored_moves(home) == ["bet 5"]
    while copy_store_into(home) or sql(home / FILE_NAME, "SELECT * FROM evenings"):
        pass  # until it is tried again


def test_a_reload_on_a_match_s_last_result_shows_that(tab, server, store):
    table(replace(seventeen(), rounds=1), "bet 5,hit,hit", store=store)
    (page := server.open(tab, server.address)).click("[name=evening]")
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("j")
    sees(page, "To the settlement")
    page.reload()
    page.get_by_role("button", name="To the settlement").click()
    sees(page, "Settlement")
    page.reload()
    sees(page, "Settlement")


def test_a_hard_reload(tab, server):
    page = server.open(tab, server.address)
    is_kept(tab)
    with tab.expect_event("load"):
        tab.context.new_cdp_session(tab).send("Page.reload", {"ignoreCache": True})
    page.get_by_role("button", name="With friends: Lotterie").click()
    page.wait_for_selector("[data-turn]")
    assert tab.evaluate("navigator.serviceWorker.controller") is None


def test_it_starts_over_plain_http(browser, server):
    """A name other than localhost has no service worker and no locks."""
    flags = [*chromium.QUIET, "--host-resolver-rules=MAP cards.test 127.0.0.1"]
    with browser.browser_type.launch(
        executable_path=chromium.find_for(browser.browser_type), args=flags
    ) as own:
        (page := Page(own.new_page())).goto(server.address.replace("127.0.0.1", "cards.test"))
        assert page.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
        button(page, "With friends: 17 & 4").click()
        page.wait_for_selector("[data-turn]")
        page.keyboard.type("100\nJo\n5\n")
        sees(page, "Another card?")
        page.reload()
        sees(page, "Another card?")


@pytest.mark.timeout(900)  # it builds a second site
def test_a_new_release_starts_later_and_only_whole(tab, home, store, tmp_path):
    table(seventeen(), "bet 5", store=store)
    old, new = built(), built("another")
    publish(old, folder := tmp_path / "host")
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => (installing.onstatechange = done));
      return installing.state;
    }"""
    running = "JSON.parse(document.body.dataset.settings).release"
    with Site(home, folder) as site:
        (page := site.open(tab, site.address)).click("[name=evening]")
        is_kept(tab)
        publish(new, folder)
        shutil.rmtree(folder / old.name)
        os.utime(folder / "service-worker.js", (later := time.time() + 5, later))
        site.cut_short = {"python.bin"}
        assert tab.evaluate(update) == "redundant"
        page.reload()
        site.cut_short = set()
        assert tab.evaluate(update) == "installed"
        page.goto(f"{site.url}/evenings/1/replay?move=1")
        sees(page, "Another card?")
        assert tab.evaluate(running) == old.name
        tab.reload()
        tab.wait_for_function(f"() => {running} === '{new.name}'")
        sees(page, "Another card?")


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("cut_short", "pyodide.asm.wasm"),
        ("cut_short", "python.bin"),
        ("missing", "pyodide.asm.js"),
        ("missing", "worker.js"),
    ],
)
def test_a_broken_download_is_named_and_can_be_tried_again(tab, server, fault, name):
    getattr(server, fault).add(name)
    tab.goto(server.address)
    says(tab, "The download broke off")
    getattr(server, fault).clear()
    tab.click("#act")
    tab.wait_for_selector("iframe.shown:not(.waiting)")


def test_no_webassembly(tab, server):
    script = (server.folder / server.folder.name / "shell" / "worker.js").read_text()
    body = f"delete self.WebAssembly; {script}"
    tab.route(
        "**/worker.js", lambda route: route.fulfill(body=body, content_type="text/javascript")
    )
    tab.goto(server.address)
    says(tab, "It needs WebAssembly")


def test_a_worker_that_dies(tab, server, store):
    table(seventeen(), "bet 5", store=store)
    (page := server.open(tab, server.address)).click("[name=evening]")
    page.wait_for_selector("[data-turn]")
    tab.workers[0].evaluate("setTimeout(close)")
    says(tab, "stopped unexpectedly")
    tab.click("#act")
    tab.wait_for_selector("#note", state="hidden")
    sees(page, "Another card?")


@pytest.mark.parametrize(
    ("harm", "told"),
    [("PRAGMA user_version = 99", "newer release"), ("DROP TABLE documents", "set aside")],
)
def test_a_store_that_cannot_be_used_is_not_lost(tab, server, store, file, harm, told):
    table(seventeen(), "bet 5", store=store)
    sql(file, harm)
    server.put_store(tab)
    tab.goto(f"{server.url}/backup")
    says(tab, told)
    if told == "set aside":
        expect(Page(tab).locator("[name=kept]")).to_have_count(1)
