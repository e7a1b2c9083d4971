"""A phone that is the whole table."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import lotterie, seventeen, table
from tests.drivers.pages import (
    answered,
    button,
    centre,
    field,
    house_rule,
    later,
    open_table,
    sees,
    stored,
    take_seat,
    tool,
)
from tests.drivers.screens import heard

IN_HAND = {"size": (390, 844), "has_touch": True, "is_mobile": True}
BRIGHT = "#main .primary:not([aria-disabled]):visible"
FOCUSED = """() => {
  const { id, ariaDisabled } = document.activeElement;
  const { top, bottom, height } = document.activeElement.getBoundingClientRect();
  return height && top > -1 && bottom < innerHeight + 1 && !ariaDisabled ? id : "unseen: " + id;
}"""


def tap_the_bright_button(page):
    """Gives its id."""
    later(page)
    expect(page.locator(BRIGHT)).to_have_count(1)
    name = page.get_attribute(BRIGHT, "id")
    page.tap(BRIGHT)
    answered(page)
    return name


@pytest.mark.both_hosts
@pytest.mark.short_walk
def test_one_tap_to_a_first_game_and_to_the_next(visit, server, home):
    page = visit(server.host_link, **IN_HAND)
    button(page, "Play: 17 & 4").tap()
    sees(page, "Round 1 of 10")
    assert page.evaluate("document.activeElement.tagName") != "INPUT"  # no keyboard comes up
    page.keyboard.press("F2")
    sees(page, "Settlement")
    later(page)
    button(page, "Rematch").tap()
    sees(page, "Your bet?")
    assert (stored(home)["match"], stored(home)["numbered"]) == (10, False)


def test_the_next_game_is_as_the_last(visit, server, store, home):
    table(lotterie(["Anna"], 3, bots=1), "buy 1", store=store)
    page = visit(server.host_link, **IN_HAND)
    expect(page.locator(".game").first).to_contain_text("Anna, Robo0 · open end")
    button(page, "Play: Lotterie").dblclick()
    expect(page.locator("#do-buy10")).to_contain_text("30")
    assert (stored(home)["id"], stored(home)["first_players"]) == (2, ["Anna", "Robo0"])


@pytest.mark.parametrize("server_flags", [["--no-animation"]])
def test_the_bright_button_leads_through_a_match(visit, server):
    page = visit(server.host_link, **IN_HAND)
    button(page, "With friends: Lotterie").tap()
    button(page, "5 rounds").tap()
    page.fill("#field-rounds", "1000")
    page.keyboard.press("Enter")
    expect(page.locator("#length .problem")).to_have_text("A match has 1 to 999 rounds.")
    page.fill("#field-rounds", "1")
    page.keyboard.press("Enter")
    expect(page.locator("#length")).to_be_hidden()
    page.keyboard.type("n2Anna\nBen\n1")
    sees(page, "Last round: 1 of 1")
    button(page, "1").tap()
    way = ["do-pass", *["do-draw"] * 5, "do-onward", "do-play-again"]
    assert [tap_the_bright_button(page) for _step in way] == way
    sees(page, "Anna is buying")


def test_a_newcomer_is_told_to_buy_first_and_asked_before_a_draw(visit, server, store, home):
    table(lotterie(["Anna"], bots=3), store=store)
    page = open_table(visit, server, "Continue", **IN_HAND)
    sees(page, "Buy first, then draw.")
    button(page, "Done").tap()
    sees(page, "Without a card you can win nothing.")
    later(page)
    page.tap("#doubt .primary")
    later(page)
    button(page, "2").tap()
    assert tap_the_bright_button(page) == "do-drawrows"
    button(page, "Skip ahead").tap()
    assert tap_the_bright_button(page) == "do-draw"
    sees(page, "Main prize 10×")
    assert stored(home)["moves"].count("draw") == 5


@pytest.mark.both_hosts
def test_a_tap_on_the_felt_skips_to_my_own_hand_and_makes_no_move(visit, server, store, home):
    table(seventeen(bots=7), "bet 10,hit,hit", store=store)
    page = open_table(visit, server, "Continue", **IN_HAND)
    button(page, "Menu").tap()
    page.tap("#do-speedslow")
    page.touchscreen.tap(5, 700)  # beside the menu
    button(page, "No, thanks").tap()
    sees(page, "Skip ahead")
    moves = stored(home)["moves"]
    for _tap in range(3):
        page.touchscreen.tap(*centre(page, "#own-hand"))
    answered(page)
    assert "Your bet?" in page.inner_text("#caption")
    for _load in range(2):
        expect(page.locator(".result p")).to_have_text(
            ["Lost", "The bank has exactly 21. You lose 10."]
        )
        expect(page.locator("#own-hand .card")).to_have_count(3)
        page.reload()
    assert stored(home)["moves"] == moves
    expect(page.locator("#do-speedslow")).to_have_attribute("aria-pressed", "true")


def test_a_seated_guest_reaches_the_odds_and_comes_back(visit, server, store):
    table(seventeen(deck=32), store=store)
    phone = take_seat(visit, open_table(visit, server, "Continue"), "Jo")
    tool(phone, "odds")
    expect(phone.locator("#rule-deck-32")).to_have_attribute("aria-pressed", "true")
    later(phone)
    button(phone, "Menu").tap()
    phone.get_by_role("link", name="To the table").tap()
    sees(phone, "Your bet?")


def test_the_first_holder_of_the_bank_is_announced(visit, server):
    page = visit(server.host_link)
    button(page, "With friends: Lotterie").click()
    house_rule(page, "bank_holder-rotate")
    page.keyboard.type("n2Anna\nBen\n11ddddd..")
    sees(page, "Round 1 is over")
    later(page)
    page.keyboard.type("d")
    sees(page, "Anna is buying")
    said = " ".join(heard(page))
    assert (said.count("Anna holds the bank."), said.count("Ben holds the bank.")) == (1, 1)


def test_by_keyboard_at_200_per_cent(visit, server, store):
    table(seventeen(10), store=store)
    page = open_table(visit, server, "Continue", size=(640, 360))

    def press(control):
        for _tab in range(30):
            if page.evaluate(FOCUSED) == control:
                later(page)
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def focus_is(control):
        page.wait_for_function(f"() => ({FOCUSED})() === '{control}'", timeout=5000)

    for control in ("tool-menu", "tool-lessons", "tool-menu", "tool-rules"):
        press(control)
    sheet, title = page.locator("#rules-pages"), page.locator("#rules h2:visible")
    first, tops = title.inner_text(), []
    for key in ("ArrowDown", "PageDown", "Home", "Space"):
        page.keyboard.press(key)
        tops.append(sheet.evaluate("(sheet) => sheet.scrollTop"))
    assert (0 == tops[2] < tops[0] <= min(tops[1], tops[3]), title.inner_text()) == (True, first)
    page.keyboard.press("End")
    page.keyboard.press("Space")
    assert title.inner_text() != first
    page.keyboard.press("Escape")
    focus_is("tool-menu")
    press("do-end")
    focus_is("answer-no")
    press("answer-no")
    focus_is("do-end")
    field(page, "Bet").fill("10")
    press("send-bet")
    for _card in range(3):
        press("do-yes")
    focus_is("do-onward")
    press("do-onward")
    focus_is("do-play-again")


@pytest.mark.parametrize("server_flags", [["--no-animation"]])
@pytest.mark.short_walk
def test_keys_after_one_tab_and_enter_twice_lead_to_the_settlement(visit, server, store):
    table(replace(lotterie(), rounds=1), store=store)
    table(replace(lotterie(), rounds=1), "buy 1", "draw," * 4, store=store)
    page = open_table(visit, server, "Continue")
    assert not page.locator("kbd:visible").count()
    page.keyboard.press("Tab")
    assert page.locator("kbd:visible").count()
    page.keyboard.press("F1")
    later(page, 2000)
    page.keyboard.press("Enter")
    sees(page, "Settlement")
    page.goto(server.url)
    button(page, "Continue").click()
    page.wait_for_selector("[data-turn]")
    page.keyboard.type("1+ddddd")
    later(page)
    page.keyboard.press("Tab")
    button(page, "To the settlement").focus()
    page.keyboard.press("Enter")
    expect(button(page, "Rematch")).to_be_focused()
    page.keyboard.press("Enter")
    answered(page)
    sees(page, "Settlement")


def test_the_focus_is_led_into_the_set_up_and_into_a_question(visit, server):
    page = visit(server.host_link)
    page.keyboard.press("Tab")
    button(page, "With friends: Lotterie").press("Enter")
    expect(page.locator("#field-name:focus-visible")).to_have_count(1)
    page.keyboard.type("Anna\n")
    later(page)
    button(page, "Start").press("Enter")
    sees(page, "Round 1")
    page.keyboard.type("e")
    expect(page.locator("#answer-no:focus-visible")).to_have_css("outline-style", "solid")
