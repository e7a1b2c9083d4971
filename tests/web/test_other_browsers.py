"""One evening of each game, with a board and a phone, in Firefox and in WebKit."""

import os
import time

import pytest

from tests.drivers import program
from tests.drivers.disk import stored_moves
from tests.drivers.other_browsers import SHOWN, Firefox, WebKit, eventually

GUARD_SECONDS = 0.6


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def other(request, tmp_path_factory):
    if not request.param.program:
        needed = os.environ.get("CI")
        (pytest.fail if needed else pytest.skip)(f"{request.param.__name__} is not installed.")
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def sit_down(other, server, button):
    board = other.open(server.host_link, 1280, 720)
    other.click(button)
    link = eventually(
        lambda: other.evaluate("document.querySelector('[data-turn] .qr').dataset.link")
    )
    phone = other.open(link, 360, 640)
    eventually(lambda: other.evaluate("document.querySelector('[data-turn]') !== null"))
    return board, phone


def test_lotterie(other, server, home):
    board, phone = sit_down(other, server, "[name=game][value=lotterie]")
    other.click("#field-join")
    other.type("Anna\n")
    other.sees("You have a seat, Anna!")
    other.turn_to(board)
    other.type("Nein\n2\nOma\n1")
    other.turn_to(phone)
    for button, shows in (
        ("#do-buy2", "Stake 2"),
        ("#do-buy10", "Stake 12"),
        ("#do-pass", "Oma is"),
    ):
        other.click(button)
        other.sees(shows)
    other.turn_to(board)
    other.click("#do-buy3")
    other.type("zzzzz..")
    other.sees("Round 1 is over")
    other.type("eja\n")
    other.turn_to(phone)
    other.sees("Settlement")
    assert stored_moves(home) == ["buy 2", "buy 10", "pass", "buy 3", *["draw"] * 5, "settle"]


def test_17_and_4(other, server, home):
    program.run(home, "17und4", "--deal", 1, typed="100\nJo\n")
    board, phone = sit_down(other, server, "[name=evening]")
    other.click("#do-seats")
    other.click("#do-askJo")
    other.turn_to(board)
    other.click("[data-do=give]")
    other.type("10\n")
    other.turn_to(phone)
    for total in ("12", "15", "Bust!"):
        time.sleep(GUARD_SECONDS)
        other.click("#do-yes")
        other.sees(total)
    other.click("#do-end")
    time.sleep(GUARD_SECONDS)
    other.click("#answer-yes")
    other.turn_to(board)
    other.sees("The bank wins.")
    assert stored_moves(home) == ["bet 10", "hit", "hit", "hit", "settle"]


@pytest.mark.parametrize("hosted_by", ["site"])
def test_both_games_on_the_site(other, server):
    other.open(server.address, 1280, 720)
    other.click("[name=game][value=lotterie]")
    eventually(lambda: other.evaluate(f"{SHOWN}.querySelector('[data-turn]') !== null"))
    other.type("Nein\n1Oma\n13zzzzz..")
    other.sees("Round 1 is over")
    other.evaluate("(window.isOld = true, location.reload())")
    eventually(lambda: other.evaluate("!window.isOld"))
    other.click("[data-turn] #tool-menu")
    other.click("#tool-home")
    other.click("[name=game][value='17und4']")
    eventually(lambda: other.evaluate(f"{SHOWN}.querySelector('[data-turn]') !== null"))
    other.type("100\nJo\nh")
    other.sees("bring back 100.5")
    other.type("5\nn")
    other.sees("Your bet?")
    other.evaluate("history.back()")
    other.sees("What shall we play?")
    other.evaluate("location.hash = '/evenings'")
    other.sees("2 evenings")
