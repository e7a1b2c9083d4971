"""The longest names, the largest numbers, full fields and German, with each coach and animated."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.drivers.evenings import DRAW, lotterie, seventeen, table
from tests.drivers.pages import later, open_table, sees, take_seat, tool
from tests.drivers.screens import faults_as_it_is, heard, layout_faults, listed, said_twice

LONGEST = [f"Ännchen-Wilhelm{seat}" for seat in range(8)]
LOOK = {"locale": "de-DE", "reduced_motion": "reduce", "has_touch": True}
HOLD_FRAMES = """() => {
  const wait = setTimeout;
  window.setTimeout = (work, ms, ...given) =>
    work.name === "play"
      ? void (window.nextFrame = () => work(...given))
      : wait(work, ms, ...given);
}"""
COACHES = {"on": "coach", "after": "lessons"}


class Evening:
    """A board and a phone, both looked at after each step."""

    def __init__(self, visit, server, name, coach):
        self.board = open_table(visit, server, "Weiterspielen", **LOOK)
        self.phone = take_seat(visit, self.board, name, locale="de-DE", reduced_motion="reduce")
        self.faults, self.said = [], ""
        self.board.evaluate("document.getElementById('do-speedfast').click()")
        for page in (self.board, self.phone):
            tool(page, COACHES[coach])
            heard(page)

    def step(self, keys, until):
        later(self.board)
        self.board.keyboard.type(keys)
        for page in (self.board, self.phone):
            sees(page, until)
        for role, page in (("board", self.board), ("phone", self.phone)):
            self.faults += [(role, until, *fault) for fault in layout_faults(page)]
            said = heard(page)
            self.said += " ".join(said) if role == "board" else ""
            self.faults += [(role, until, "said twice", twice) for twice in said_twice(said)]


@pytest.mark.parametrize("coach", ["on", "after"])
@pytest.mark.both_looks
def test_losing_the_largest_limit(visit, server, store, coach):
    table(seventeen(1_000_000, LONGEST[0]), "bet 1000000,hit,hit", store=store)
    evening = Evening(visit, server, LONGEST[0], coach)
    evening.step("n", "Der Abend ist zu Ende")
    evening.step("\n", "Endabrechnung")
    assert not listed(evening.faults)
    assert evening.said.count("Der Abend ist zu Ende") == 1
    assert evening.said.count("wäre Ziehen besser gewesen") == (coach == "after")


@pytest.mark.parametrize("coach", ["on", "after"])
@pytest.mark.both_looks
def test_a_last_round_for_eight_with_a_rotating_bank(visit, server, store, coach):
    setup = seventeen(1_000_000, *LONGEST[:6], bots=2, bank_holder="rotate")
    table(replace(setup, rounds=1), "bet 99999,stand," * 4, "bet 99999,hit", store=store)
    evening = Evening(visit, server, LONGEST[5], coach)
    evening.step("", "Noch eine Karte")
    evening.step("n", "Der Abend ist zu Ende")
    evening.step("\n", "Endabrechnung")
    assert not listed(evening.faults)


@pytest.mark.both_looks
def test_winning_the_largest_bet(visit, server, store):
    table(seventeen(1_000_000, LONGEST[0]), "bet 1000000,hit", store=store)
    evening = Evening(visit, server, LONGEST[0], "after")
    evening.step("n", "noch 2.000.000 Chips")
    assert not listed(evening.faults)


@pytest.mark.both_looks
def test_full_fields_and_seven_who_are_still_in(visit, server, store):
    setup = replace(lotterie(LONGEST, 3, bank_holder="rotate", take_back="yes"), rounds=999)
    table(setup, "buy 10," * 12, "pass,buy 9,buy 10,buy 8," * 6, store=store)
    evening = Evening(visit, server, LONGEST[1], "on")
    tool(evening.phone, "players")
    evening.phone.click("#do-go")
    evening.step("", "nach dieser Runde")
    evening.step("dddd", "Reihe 4")
    evening.step("d", "Runde 1 ist vorbei")
    assert not listed(evening.faults)
    assert evening.said.count("noch im Rennen") == 2
    assert evening.said.count("Chance auf ein Plus") == len(
        set(re.findall("Chance auf ein Plus[^.]*", evening.said))
    )


@pytest.mark.both_looks
def test_each_moment_of_a_full_table(visit, server, store):
    table(lotterie(LONGEST, 3), ("buy 10," * 4 + "pass,") * 8, DRAW, store=store)
    page, found = visit(server.host_link, **LOOK), []
    page.goto(f"{server.url}/evenings/1/replay?move=44")
    page.evaluate(HOLD_FRAMES)
    page.keyboard.press("ArrowRight")
    for shown in ("Noch im", "Rot!", "Karo!", "räumt ab", "Nach Runde 1", "Nach Runde 1"):
        expect(page.locator("#moment")).to_contain_text(shown)
        found += [(shown, *fault) for fault in layout_faults(page)]
        page.evaluate("nextFrame()")
    assert not listed(found)


@pytest.mark.both_looks
def test_no_number_of_the_statistics_is_cut(visit, server, store):
    for deal in range(3):
        table(
            lotterie(LONGEST[:2], 3, bots=3),
            ("buy 10," * 12 + f"pass,pass,{DRAW},new round,") * 9,
            store=store,
            deal=deal,
        )
    table(seventeen(1_000_000, LONGEST[0]), "bet 999999,hit,hit,hit", store=store)
    page = visit(server.host_link, (1280, 800), **LOOK)
    page.goto(f"{server.url}/stats?numbered=yes")
    expect(page.locator("td.balance", has_text="−999.999")).to_be_visible()
    assert [*faults_as_it_is(page), *layout_faults(page)] == []
    assert page.locator(".leader").first.evaluate("(line) => getComputedStyle(line).fill") == "none"
