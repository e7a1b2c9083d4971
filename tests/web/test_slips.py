"""Fingers and pointers aim at places, not at elements; and Wi-Fi fades."""

import pytest
from playwright.sync_api import expect

from tests.drivers import program
from tests.drivers.disk import stored_moves
from tests.drivers.evenings import DRAW, WORKED_SALE, lotterie, seventeen, table
from tests.drivers.pages import (
    PHONE,
    answered,
    button,
    centre,
    click_slowly,
    clicks,
    field,
    house_rule,
    join,
    later,
    open_table,
    sees,
    stored,
    take_seat,
    tool,
)
from tests.drivers.proxy import Proxy


@pytest.fixture
def continued(visit, server, store):
    def continued(setup, *moves, **options):
        table(setup, *moves, store=store)
        return open_table(visit, server, "Continue", **options)

    return continued


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_every_click_on_a_price_counts_at_that_price(continued, home):
    board = continued(lotterie(["Anna"], bots=2))
    clicks(board, centre(board, "#do-buy10"), 4, 100)
    answered(board)
    assert stored_moves(home) == ["buy 10"] * 4


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_clicking_on_where_draw_is_buys_nothing(continued, home):
    board = continued(lotterie(["Anna"]), "buy 1", DRAW)
    click_slowly(board, centre(board, "#do-draw"), 4)
    expect(board.locator("#problem")).not_to_be_empty()
    assert stored_moves(home)[6:] == ["new round"]


@pytest.mark.parametrize(
    ("setup", "before", "button", "move"),
    [
        (seventeen(), "bet 1", "#do-yes", "hit"),
        (lotterie(3), "buy 1", "#do-pass", "pass"),
        (lotterie(2), "buy 1,pass", "#do-draw", "draw"),
    ],
)
@pytest.mark.short_walk
def test_a_double_click_counts_once(continued, home, setup, before, button, move):
    board = continued(setup, before)
    clicks(board, centre(board, button), 2, 60)
    answered(board)
    assert stored_moves(home) == [*before.split(","), move]


def test_double_clicks_around_the_table(visit, server):
    page = visit(server.host_link)
    page.mouse.dblclick(*centre(page, "[name=game][value=lotterie]"), delay=20)
    page.wait_for_selector("[data-turn]")
    sees(page, "Who is playing?")
    page.keyboard.type("n")
    sees(page, "How many")
    clicks(page, centre(page, "#do-add-bot"), 2, 60)
    sees(page, "Robo-Hamster")
    page.keyboard.type("1Anna\n1")
    page.keyboard.press("F2")
    sees(page, "Settlement")
    page.click("#tool-menu")
    clicks(page, centre(page, "#tool-new-cards"), 2, 60)
    answered(page)
    sees(page, "What is the minimum stake?")
    assert page.inner_text("#problem") == ""
    server.host().open_table("17und4")
    page.set_viewport_size({"width": 1280, "height": 1400})
    page.goto(server.url)
    click_slowly(page, centre(page, "[name=close] >> nth=0"), 2)
    expect(page.locator("[name=close]")).to_have_count(1)


def test_a_form_sent_twice_opens_one_table(server):
    host = server.host()
    assert host.open_table("lotterie", once="a") == host.open_table("lotterie", once="a")


def test_a_tap_on_a_price_while_a_computer_player_buys_is_refused(continued, home):
    board = continued(lotterie(["Anna"], bots=7))
    board.keyboard.press("+")
    board.mouse.click(*centre(board, "#do-buy7[aria-disabled]"))
    expect(board.locator("#problem")).not_to_be_empty()
    assert stored_moves(home)[-1] == "pass"


def test_taps_are_not_stored_up_while_traffic_vanishes(continued, visit, server, home):
    board = continued(lotterie(["Anna"]))
    with Proxy(server.port) as wifi:
        phone = take_seat(visit, board, "Anna", proxy=wifi.for_playwright)
        place = centre(phone, "#do-buy3")
        wifi.fade()
        clicks(phone, place, 3, 100)
        expect(phone.locator("#offline")).to_contain_text("No connection")
        expect(phone.locator(".waiting")).to_have_id("do-buy3")
        expect(phone.locator("#keys button:not([aria-disabled])")).to_have_count(0)
        clicks(phone, place, 2, 100)
        wifi.recover()
        expect(phone.locator("#offline")).to_be_empty()
        answered(phone)
    assert stored_moves(home) == ["buy 3"]


def test_an_idle_page_notices_too_and_knocks_before_it_opens_a_socket(continued, visit, server):
    link = continued(lotterie(["Anna"])).get_attribute(".qr", "data-link")
    with Proxy(server.port) as wifi:
        phone, sockets = visit("about:blank", PHONE, proxy=wifi.for_playwright), []
        phone.clock.install()
        phone.goto(link)
        phone.wait_for_selector("[data-turn]")
        phone.on("websocket", sockets.append)
        wifi.fade()
        phone.clock.run_for(10_000)
        assert "No connection" in phone.inner_text("#offline")
        phone.clock.run_for(60_000)
        assert sockets == []
        wifi.recover()
        expect(phone.locator("#offline")).to_be_empty()


@pytest.mark.parametrize(("word", "move"), [("Nein", "stand"), ("no", "stand"), ("yes", "hit")])
@pytest.mark.both_hosts
def test_a_word_typed_out_acts_once(continued, home, word, move):
    board = continued(seventeen(), "bet 10,hit,hit")
    board.keyboard.type(word[:2])
    for letter in f"{word[2:]}\n":
        later(board)
        board.keyboard.type(letter)
    answered(board)
    assert stored_moves(home)[3:] == [move]
    expect(board.locator("#field-bet")).to_have_value("")


def test_set_up_forgets_nothing(visit, server, home):
    board = open_table(visit, server, "With friends: Lotterie")
    board.keyboard.type("nein\n3\nAna\nBen\nCe")
    for _back in range(2):
        board.keyboard.press("Escape")
    answered(board)
    expect(board.locator("#field-name")).to_have_value("Ana")
    field(board, "Name").fill("Anna")
    board.keyboard.type("\n\n")
    expect(board.locator("#field-name")).to_have_value("Ce")
    board.keyboard.type("\n")
    sees(board, "minimum stake?")
    field(board, "Name").fill("Dora")
    button(board, "Start").click()
    sees(board, "Anna is buying")
    assert [player["name"] for player in stored(home)["players"]] == ["Anna", "Ben", "Ce", "Dora"]


@pytest.mark.both_hosts
def test_shortcuts_on_a_russian_keyboard(continued):
    board = continued(seventeen(), "bet 1")
    key = "new KeyboardEvent('keydown', {key: 'т', code: 'KeyN', bubbles: true})"
    board.evaluate(f"document.body.dispatchEvent({key})")
    sees(board, "Your bet")


@pytest.mark.short_walk
def test_an_early_bet_is_placed_and_a_lost_limit_explained(continued, home):
    board = continued(seventeen(20), "bet 10,hit,hit")
    board.keyboard.type("j10\njjj")
    sees(board, "You have lost your whole limit of 20.")
    board.keyboard.press("F2")
    sees(board, "Settlement")
    sees(board, "You have lost your whole limit of 20.")


def test_a_phone_is_told_what_has_happened_to_it(visit, server):
    board = open_table(visit, server, "With friends: Lotterie")
    first = join(visit, board, "Anna")
    link = board.get_attribute(".qr", "data-link")
    second, slow = visit(link, PHONE), visit(link, PHONE)
    button(second, "I have a seat already").click()
    button(second, "Anna").click()
    server.kill()
    server.start()
    button(board, "Allow").click()
    sees(first, "given that seat to another phone")
    sees(second, "You have a seat, Anna!")
    slow.fill("input", "Be")
    board.keyboard.type("n2Ben\n1e")
    sees(slow, "Play has begun")
    sees(second, "The banker is being asked")
    board.keyboard.type("n")
    button(slow, "I have a seat already").click()
    button(slow, "Anna").click()
    board.click("[data-do=deny]")
    sees(slow, "The banker said no")
    tool(board, "players")
    button(board, "Release phone").first.click()
    sees(second, "freed your seat")
    second.context.clear_cookies()
    second.evaluate("dispatchEvent(new Event('online'))")
    expect(second.locator("#offline")).to_contain_text("blocks cookies")


def test_the_ways_in_lead_on(visit, server):
    board = open_table(visit, server, "With friends: Lotterie")
    code, guest = board.inner_text(".code"), visit(server.url, PHONE)
    field(guest, "The code on the board").fill("wrong")
    guest.keyboard.press("Enter")
    expect(guest.locator(".problem")).to_be_visible()
    assert guest.input_value("#code") == "wrong"
    assert guest.goto(f"{server.url}/join").status == 200
    field(guest, "The code on the board").fill(code)
    guest.keyboard.press("Enter")
    button(guest, "Menu").click()
    guest.get_by_role("link", name="Show the board").click()
    sees(guest, "Who is playing?")
    assert board.get_attribute("#tool-tv", "href") == guest.url.removeprefix(server.url)
    server.host().request("/tables", {"close": guest.url.split("/")[-2]})
    board.get_by_role("link", name="To the start page").click()
    expect(board.locator("h1")).to_have_text("What shall we play?")


def test_the_rules_fit_the_table_and_the_device(visit, server):
    page = open_table(visit, server, "With friends: Lotterie")
    house_rule(page, "top_prize-9")
    tool(page, "rules")
    expect(page.locator("#rules .steps:visible > li")).to_have_count(3)
    page.focus("#rules-close")
    page.keyboard.type("  ")
    expect(page.locator("#rules")).to_contain_text("9 times its price", use_inner_text=True)
    assert "Ctrl+C" not in page.content()
    assert (
        "F1"
        not in visit(page.get_attribute(".qr", "data-link"), PHONE)
        .content()
        .partition('<dialog id="rules"')[2]
    )


def test_a_television_offers_sound_and_a_reload_repeats_no_fanfare(continued, visit, home):
    board = continued(lotterie(), WORKED_SALE, "draw,draw,draw")
    television = visit(board.get_attribute(".qr", "data-link") + "/tv")
    button(television, "Sound on?").click()
    expect(television.locator("#tool-sound")).to_have_attribute("aria-pressed", "true")
    expect(button(television, "Sound on?")).to_be_hidden()
    program.run(home, "resume", typed="d\nd\n")
    sees(television, "Anna cleans up!")
    assert [television.inner_text("#spoken").count(row) for row in ("Row 4:", "prize!")] == [1, 1]
    television.reload()
    television.wait_for_selector("[data-turn]")
    assert (
        television.locator(".confetti").count(),
        television.inner_text("#spoken").count("!"),
    ) == (0, 0)


def test_an_old_browser_is_told_so(visit, server):
    page = visit(server.url)
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    assert page.inner_text("body").strip().startswith("This browser is too old")


@pytest.mark.short_walk
def test_enter_on_and_on_where_draw_is_buys_nothing(continued, home):
    board = continued(lotterie(["Anna"]), "buy 1", DRAW)
    board.keyboard.press("Tab")
    button(board, "New round").focus()
    board.keyboard.press("Enter")
    sees(board, "Round 2")
    for _press in range(2):
        later(board)
        board.keyboard.press("Enter")
    answered(board)
    assert stored_moves(home)[6:] == ["new round"]


def test_ende_typed_out_only_asks(continued, home):
    board = continued(lotterie(["Anna"]), "buy 1", DRAW)
    board.keyboard.type("Ende\n")
    answered(board)
    sees(board, "settle up?")
    assert stored_moves(home)[6:] == []


def test_a_typed_bet_survives_another_guest_s_leaving(continued, visit, home):
    board = continued(seventeen(500, "Cleo", "Ben"), "bet 100,hit,hit,hit,skip")
    cleo, ben = (take_seat(visit, board, name) for name in ("Cleo", "Ben"))
    button(cleo, "1").tap()
    button(cleo, "1").tap()
    tool(ben, "players")
    ben.get_by_role("button", name="I'm leaving now").tap()
    sees(cleo, "Ben has left.")
    button(cleo, "Place bet").tap()
    sees(board, "Another card?")
    assert stored(home)["moves"][-2:] == ["leave Ben", "bet 2"]


def test_an_enter_for_someone_who_has_just_left_bets_for_nobody(continued, visit, home):
    board = continued(seventeen(500, "Cleo", "Ben"), "skip,bet 100,hit,hit,hit")
    cleo = take_seat(visit, board, "Cleo")
    tool(cleo, "players")
    board.keyboard.type("2")
    cleo.tap("#do-go")
    sees(board, "Cleo has left.")
    board.keyboard.press("Enter")
    expect(board.locator("#problem")).to_contain_text("Too late")
    assert stored(home)["moves"][-1] == "leave Cleo"


def test_two_latecomers_are_allowed_without_moving_the_mouse(continued, visit):
    board = continued(lotterie())
    for name in ("Dora", "Emil"):
        phone = visit(board.get_attribute(".qr", "data-link"), PHONE)
        field(phone, "What is your name?").fill(name)
        button(phone, "Join in").click()
        sees(phone, "has been asked")
    place = centre(board, "#asking [data-do=give]")
    for _latecomer in range(2):
        board.mouse.click(*place)
        later(board, 3000)
    expect(board.locator(".field")).to_have_count(4)
    assert board.inner_text("#problem") == ""


def test_a_stacked_bet_outlasts_a_reload_but_not_sitting_out(continued, visit):
    board = continued(seventeen(100, "Jo", "Mia"))
    phone = take_seat(visit, board, "Jo")
    button(phone, "25").tap()
    phone.reload()
    expect(field(phone, "Bet")).to_have_value("25")
    button(phone, "Sit out").tap()
    sees(board, "Your bet, Mia?")
    later(board)
    board.keyboard.press("x")
    sees(phone, "Your bet?")
    expect(field(phone, "Bet")).to_have_value("")
