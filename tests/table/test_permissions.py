"""Role × wish × game × phase. The wishes are all that the table of wishes and the games know.

Who may change what is written down here once more, by hand, so that a wrong row cannot pass.
"""

from dataclasses import replace
from itertools import product

import pytest

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.director import TableSettings
from kartentisch.table.table import Table
from kartentisch.table.wishes import GRANTS, Late, Who
from kartentisch.vocabulary.keys import Do, Wish
from tests.drivers.clock import venue
from tests.drivers.evenings import DRAW, lotterie, seventeen, table

# Anna has the first seat and Ben the second, if there is one. Eve has asked for Anna's seat.
# In Lotterie's play, Zoe has left.
ROLES = {"banker": BANKER, "anna": "a", "ben": "b", "eve": "e", "watcher": "w", "tv": ""}
ACTIONS = {action for game in GAMES.values() for action in game.setup.ACTIONS}
WISHES = {*filter(None, (row.do for row in GRANTS)), *ACTIONS, "close", "", "None"}
VALUES = {
    **{"buy": "2", "bet": "2", "answer": "3", "answer-and-read": "3", "name": "Zoe"},
    **{
        "join": "Zoe",
        "claim": "Oma",
        "ask": "Anna",
        "give": "e for Anna",
        "deny": "e",
        "release": "0",
    },
    **{"add-player": "Max", "remove-player": "0", "bring-back": "2", "rename": "0 Anne"},
    **{"put": "1 2", "ready": "1 ", "term": "stake=2", "look": "face=3 Anna"},
    **{"remove": "Anna", "rule": "bank_holder=rotate", "game": "17und4", "pack": "german"},
}
# At any time once play has begun; then, until the settlement; then, if two are at the table.
SEATING = {"banker": "give deny release rename", "eve": "leave join", "watcher": "ask join"}
COMING = {"banker": "add-player add-computer"}
GOING = {"banker": "remove-player bring-back", "anna": "go", "ben": "go"}
ANSWERING = "yes no cancel settle"
SETTING_UP = "answer answer-and-read name remove add-bot add-person rule start"
GRANTED = {
    ("lotterie", "lobby"): {
        "banker": f"{SETTING_UP} back remove-bot game term",
        "anna": "leave",
        **dict.fromkeys(["ben", "eve", "watcher"], "join claim ask"),
    },
    ("17und4", "lobby"): {
        "banker": SETTING_UP,
        "anna": "leave",
        **dict.fromkeys(["ben", "eve", "watcher"], "join ask"),
    },
    ("lotterie", "first sale"): {
        "banker": "buy pass settle end",
        "anna": "buy pass put ready",
        "ben": "put ready",
    },
    ("lotterie", "second buyer"): {"banker": "buy pass draw", "ben": "buy pass put ready"},
    ("lotterie", "skipping?"): {
        "banker": "buy back pass draw yes no cancel",
        "anna": "buy back pass put ready",
        "ben": "put ready",
    },
    ("lotterie", "draw"): {"banker": "draw"},
    ("lotterie", "round over"): {"banker": "draw settle end"},
    ("lotterie", "main prize"): {"banker": "draw", "anna": "draw"},
    ("lotterie", "ending?"): {"banker": ANSWERING, "anna": "put ready", "ben": "put ready"},
    ("lotterie", "settled"): {"banker": "same-cards new-cards play-again"},
    ("17und4", "betting"): dict.fromkeys(["banker", "anna"], "bet settle end"),
    ("17und4", "hand"): dict.fromkeys(["banker", "anna"], "yes no"),
    ("17und4", "ending?"): dict.fromkeys(["banker", "anna"], ANSWERING),
    ("17und4", "limit lost"): {
        "banker": "onward settle end same-cards new-cards play-again",
        "anna": "onward settle end",
    },
    ("17und4", "settled"): {"banker": "same-cards new-cards play-again"},
}
# Moves made before the table opens, and what the banker then asks for.
PHASES = {
    "second buyer": ("buy 1,pass", None),
    "skipping?": ("buy 1", "draw"),
    "draw": ("buy 1,draw", None),
    "main prize": ("buy 9,buy 9,draw,draw,draw,draw", None),
    "round over": (f"buy 1,{DRAW}", None),
    "ending?": ("", "end"),
    "settled": ("settle", None),
    "hand": ("bet 1", None),
    "limit lost": ("bet 10,hit,hit", "yes"),
}


def ask(opened, wish):
    opened.venue.clock.do(opened.ask(wish))


def table_in(game, phase):
    at, settings = venue(), TableSettings(animated=False)
    if phase == "lobby":
        opened = Table(at, at.draft(game), settings)
        ask(opened, Wish("join", "Anna", who="a"))
        for wish in ("answer n", "name Oma", "add-bot") if game == "lotterie" else ():
            ask(opened, Wish(*wish.split()))
        return opened
    moves, wish = PHASES.get(phase, ("", None))
    setup = seventeen(10, "Anna")
    if game == "lotterie":
        setup = lotterie(["Anna", "Ben", "Zoe"], take_back="yes")
        moves = f'leave {{"seat": 2}},{moves}'
    opened = Table(at, table(setup, moves).evening, settings)
    opened.director.seats, opened.asking = (
        dict(zip("ab", range(len(setup.seats)), strict=False)),
        {"e": "Anna"},
    )
    if wish:
        ask(opened, Wish(wish))
    at.clock.wait(1)
    return opened


def everything_about(opened):
    if opened.evening is None:
        return (
            None,
            repr(replace(opened.phase, game=opened.phase.game.name)),
            dict(opened.asking),
            opened.pack,
            opened.cast,
        )
    director = opened.director
    seating = dict(opened.director.seats), dict(opened.asking), opened.pack, opened.cast
    seating += (dict(director.baskets.by_guest),)
    return director.prompt(), opened.evening, director.view, director.pacer.at_settlement, seating


def changes_something(opened, role, do, **more):
    before = everything_about(opened)
    try:
        ask(opened, Wish(do, VALUES.get(do, ""), who=ROLES[role], **more))
    except Refusal:
        # A refused order may close the question that it did not answer, but no more.
        assert everything_about(opened)[1:] == before[1:]
        return False
    return everything_about(opened) != before


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("game", "phase"), GRANTED)
def test_what_each_may_do(game, phase, role):
    expected = set(GRANTED[game, phase].get(role, "").split())
    expected |= {"pack"} if role == "banker" else set()
    expected |= {"look"} if role in ("banker", "anna") else set()
    if phase != "lobby":
        seatless = role == "ben" and game == "17und4"
        is_over = phase in ("settled", "limit lost")
        for more in [SEATING, COMING, GOING][: 1 if is_over else 2 if game == "17und4" else 3]:
            expected |= set(more.get("watcher" if seatless else role, "").split())
    if phase.endswith("?") and "cancel" in expected:
        expected.add("onward")  # like any order that means nothing now, it drops the question
    assert {do for do in WISHES if changes_something(table_in(game, phase), role, do)} == expected


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("game", "phase"), [key for key in GRANTED if key[1] != "lobby"])
def test_a_screen_is_offered_only_what_it_is_granted(game, phase, role):
    opened, who = table_in(game, phase), ROLES[role]
    granted = GRANTED[game, phase].get(role, "").split()
    if not opened.director.pacer.at_settlement:
        actor = opened.director.actor(who)
        buttons = [
            *opened.director.buttons.controls(actor),
            *opened.director.buttons.answers(actor),
        ]
        assert {order.do for control, order in buttons if control.usable} <= set(granted)
    offered = opened.phase.keys(who).values()
    if opened.director.actor(who) is None:
        assert not offered
    for order in offered:
        try:
            ask(table_in(game, phase), order._replace(who=who))
        except Refusal as refusal:
            assert refusal.reason is not Reason.NOT_ALLOWED


@pytest.mark.parametrize(("game", "phase"), [("lotterie", "first sale"), ("17und4", "betting")])
def test_no_move_counts_in_a_later_turn(game, phase):
    for role in ("banker", "anna"):
        for do in GRANTED[game, phase][role].split():
            turn = "1.0" if do in ("put", "ready") else "0.99"  # a basket names its round itself
            assert not changes_something(table_in(game, phase), role, do, turn=turn)


@pytest.mark.parametrize(("game", "phase"), GRANTED)
def test_whatever_has_no_row_is_refused(game, phase):
    opened = table_in(game, phase)
    before = everything_about(opened)
    for role, do in product(ROLES, WISHES):
        who = {"banker": Who.HOST, "tv": Who(0)}.get(role)
        if who is None:
            who = Who.SEAT if opened.phase.name_of(ROLES[role]) else Who.WATCHER
        own = (do, None) if do in GAMES[game].setup.ACTIONS else (do,)
        rows = [
            row for row in GRANTS if row.do in own and who & row.who and opened.when in row.when
        ]
        assert len(rows) <= 1 or do == "settle"
        if not rows:
            with pytest.raises(Refusal):
                ask(opened, Wish(do, VALUES.get(do, ""), who=ROLES[role]))
    assert everything_about(opened) == before


@pytest.mark.parametrize(("game", "phase"), GRANTED)
def test_no_wish_about_a_seat_or_a_turn_counts_in_a_later_evening(game, phase):
    timeless = {row.do for row in GRANTS if row.late is Late.NEVER}
    assert timeless.isdisjoint({"go", "rename", "remove-player", "release", "yes", "answer", None})
    for role, do in product(("banker", "anna"), WISHES - timeless):
        opened = table_in(game, phase)
        assert not changes_something(opened, role, do, turn=f"9{opened.turn}")


def test_every_wish_has_a_row():
    assert {row.do for row in GRANTS} == {*Do, None}


def test_every_game_is_in_the_matrix():
    assert {game for game, _phase in GRANTED} == set(GAMES)


def test_a_freed_seat_s_phone_only_watches():
    opened = table_in("lotterie", "first sale")
    ask(opened, Wish("release", "0"))
    assert opened.director.seats == {"b": 1}
    assert not changes_something(opened, "anna", "buy")
