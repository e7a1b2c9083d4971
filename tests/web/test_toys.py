"""The toy game and the made-up language in Chromium."""

import json

import pytest

from tests.drivers import program
from tests.drivers.pages import button, join, later, open_table, sees
from tests.drivers.server import Server


@pytest.fixture
def server(home, with_toys):
    with Server(home, command=with_toys) as running:
        yield running
        assert running.stop() == (0, "")


def test_the_game_with_a_phone_that_speaks_the_language(visit, server, home, with_toys):
    board = open_table(visit, server, "With friends: Toy")
    anna = join(visit, board, "Anna")
    assert board.locator("a[lang]").all_text_contents() == ["Accentese", "Deutsch"]
    button(anna, "Menu").click()
    anna.get_by_role("link", name="Accentese").click()
    sees(anna, "Yóu have a seat, Anna!")
    board.keyboard.type("4")
    sees(board, "How many people")
    server.kill()
    server.start()
    board.wait_for_selector("#do-start:not([aria-disabled])")
    board.keyboard.type("2Ben\n")
    anna.tap("#do-flip")
    sees(anna, "Ben to flip.")
    assert anna.locator("#do-flip").count() == 0
    later(board)
    board.keyboard.type("feo")
    sees(anna, "Settlement")
    stored = json.loads(program.run(home, "export", command=with_toys).out)
    assert (stored["ante"], stored["moves"]) == (4, ["flip", "flip", "settle"])
    assert "Ben flips" in program.run(home, "replay", command=with_toys).out
