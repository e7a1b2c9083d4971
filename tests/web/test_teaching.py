"""The coach's picture, the first round, and the costliest mistake."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import lotterie, seventeen, table
from tests.drivers.pages import PHONE, answered, button, later, open_table, sees
from tests.drivers.screens import faults, heard, listed


@pytest.fixture
def server_flags():
    return ["--no-animation"]


@pytest.mark.both_looks
def test_the_coach_shows_the_cards_to_come(visit, server, store):
    table(seventeen(), "bet 10,hit,hit", store=store)
    page = open_table(visit, server, "Continue", has_touch=True, reduced_motion="reduce")
    page.tap("#call-coach")
    sees(page, "15 of 49 cards are too high. Take one.")
    groups = page.locator(".piles > div").all()
    assert [group.locator(".card").count() for group in groups] == [30, 4, 15]
    assert "%" not in page.inner_text("#main")
    assert not listed(faults(page))
    page.tap("#advice summary")
    sees(page, "you win 22 % of the time if you stand on 15")


@pytest.mark.both_hosts
def test_only_the_first_round_on_a_device_teaches(visit, server, store):
    table(lotterie(["Anna"]), store=store)
    page = open_table(visit, server, "Continue", size=PHONE)
    page.keyboard.type("2")
    sees(page, "A card wins when its twin is drawn")
    assert "its twin" in " ".join(heard(page))
    page.keyboard.type("ddddd")
    answered(page)
    page.keyboard.press("Escape")
    later(page)
    page.keyboard.type("d2")
    for _load in range(2):
        sees(page, "Round 2")
        expect(page.locator("#teaching")).to_be_hidden()
        assert "Pick what" not in " ".join(heard(page))
        page.reload()


@pytest.mark.both_looks
def test_the_costliest_mistake_can_be_chosen_again(visit, server, store):
    table(replace(seventeen(), rounds=2), "bet 50,hit,hit,stand,bet 1", store=store)
    page = open_table(visit, server, "Continue", has_touch=True, reduced_motion="reduce")
    button(page, "No, thanks").tap()
    later(page)
    page.tap("#do-onward")
    sees(page, "Your costliest mistake, in round 1")
    expect(page.locator("#mistake .hand .card")).to_have_count(3)
    assert not listed(faults(page))
    for choice, told in (("No", "That was the mistake."), ("Yes", "Right!")):
        summary = page.locator("#mistake summary", has_text=choice)
        summary.tap()
        sees(page, f"{told} 15 of 49 cards are too high. Take one.")
        later(page)
        summary.tap()
        later(page)
