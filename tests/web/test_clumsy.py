"""A seeded clumsy player: no move may be stored that the control under the pointer did not show."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.drivers.disk import stored_moves
from tests.drivers.evenings import lotterie, seventeen, table
from tests.drivers.pages import answered, open_table, take_seat
from tests.drivers.proxy import Proxy

PLACES = """() => Object.fromEntries([...document.querySelectorAll('#keys button')]
.map((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [button.id, [Math.round(x + width / 2), Math.round(y + height / 2)]];
}))"""
# Notes what was under the pointer as it went down, if that looked usable.
WITNESS = """() => {
  window.aimedAt = [];
  addEventListener('pointerdown', ({ target }) => {
    const button = target.closest('button:not([aria-disabled])');
    if (button) aimedAt.push(button.id);
  }, true);
}"""
SHOWS = {"pass": "do-pass", "draw": "do-draw", "new round": "do-draw", "hit": "do-yes"}
WORDS = {"Nein": "do-no", "no": "do-no", "ja": "do-yes", "yes": "do-yes"}


def control_for(move):
    action, _, amount = move.partition(" ")
    return {"buy": f"do-buy{amount}", "bet": "send-bet", "stand": "do-no"}.get(action) or SHOWS[
        move
    ]


@pytest.mark.parametrize("role", ["board", "phone"])
@pytest.mark.parametrize(
    "setup", [lotterie(["Jo", "Mia"]), seventeen(10_000)], ids=lambda s: s.game
)
def test_a_random_clumsy_player(visit, server, store, home, setup, role, seed):
    chance, meant = random.Random(f"{seed}{role}"), Counter()
    table(setup, store=store, deal=seed)
    with Proxy(server.port) as wifi:
        route = {"proxy": wifi.for_playwright}
        page = board = open_table(visit, server, "Continue", **route)
        if role == "phone":
            page = take_seat(visit, board, "Jo", **route)
        page.evaluate(WITNESS)
        outage, spots = chance.randrange(10, 25), []
        for step in range(30):
            places = page.evaluate(PLACES)
            # Also where a control has gone. Ending would leave nothing to be clumsy with.
            spots = spots[-3:] + [place for id, place in places.items() if id != "do-end"]
            spots += spots[-1:] * 4
            if step == outage:
                wifi.fade()
                page.evaluate("dispatchEvent(new Event('online'))")
                expect(page.locator("#offline")).not_to_be_empty()
            elif step == outage + 4:
                wifi.recover()
                expect(page.locator("#offline")).to_be_empty()
            if chance.random() < 0.15:
                page.keyboard.type(f"{(word := chance.choice(list(WORDS)))}\n")
                meant[WORDS[word]] += not outage <= step < outage + 4
            else:
                page.mouse.click(*chance.choice(spots), click_count=chance.choice([1, 1, 2]))
                aimed_at = page.evaluate("aimedAt.splice(0)")
                meant.update(aimed_at if "buy" in "".join(aimed_at) else aimed_at[:1])
            page.wait_for_timeout(chance.choice([0, 0, 150, 450]))
            if (now := page.evaluate(PLACES)).keys() == places.keys() and len(now) > 1:
                assert now == places, "a control has moved within its phase"
        answered(page)
    made = Counter(map(control_for, stored_moves(home)))
    assert made
    assert made <= meant
