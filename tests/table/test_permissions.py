"""Role × wish × game × phase. Whatever the table below does not list must change nothing."""

import pytest

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.director import Manner
from kartentisch.table.options import Options
from kartentisch.table.room import Room
from kartentisch.table.wishes import Wish, grant
from tests.drivers.evenings import DRAW, Clock, lotterie, seventeen, table

# Anna has the first seat and Ben the second, if there is one. Eve has asked for Anna's seat.
# In Lotterie's play, Zoe has left.
ROLES = {"banker": BANKER, "anna": "a", "ben": "b", "eve": "e", "watcher": "w", "tv": None}
WISHES = {
    **dict.fromkeys(["pass", "draw", "yes", "no", "cancel", "settle", "end", "onward"], ""),
    **dict.fromkeys(["hit", "stand", "new round", "close", "same-cards", "new-cards"], ""),
    **dict.fromkeys(["back", "add-bot", "remove-bot", "as-last-time", "leave"], ""),
    **dict.fromkeys(["add-person", "add-computer", "go", "stay"], ""),
    **{"buy": "2", "bet": "2", "answer": "3", "name": "Zoe", "remove": "Anna"},
    **{"join": "Zoe", "claim": "Oma", "ask": "Anna", "give": "e", "deny": "e", "release": "0"},
    **{"add-player": "Max", "remove-player": "0", "bring-back": "2", "rename": "0 Anne"},
    **{"rule": "bank_holder=rotate", "game": "17und4"},
}
# At any time once play has begun; then, until the settlement; then, if two are at the table.
SEATING = {"banker": "give deny release rename", "eve": "leave join", "watcher": "ask join"}
COMING = {"banker": "add-player add-computer"}
GOING = {"banker": "remove-player bring-back", "anna": "go", "ben": "go"}
ANSWERING = "yes no cancel settle"
GRANTED = {
    ("lotterie", "lobby"): {
        "banker": "answer name back remove add-bot remove-bot add-person rule game",
        "anna": "leave",
        **dict.fromkeys(["ben", "eve", "watcher"], "join claim ask"),
    },
    ("17und4", "lobby"): {
        "banker": "answer name remove add-bot add-person rule",
        "anna": "leave",
        **dict.fromkeys(["ben", "eve", "watcher"], "join ask"),
    },
    ("lotterie", "first sale"): {"banker": "buy pass settle end", "anna": "buy pass"},
    ("lotterie", "second buyer"): {"banker": "buy pass draw", "ben": "buy pass"},
    ("lotterie", "skipping?"): {
        "banker": "buy back pass draw yes no cancel",
        "anna": "buy back pass",
    },
    ("lotterie", "draw"): {"banker": "draw"},
    ("lotterie", "round over"): {"banker": "draw settle end"},
    ("lotterie", "ending?"): {"banker": ANSWERING},
    ("lotterie", "settled"): {"banker": "same-cards new-cards"},
    ("17und4", "betting"): dict.fromkeys(["banker", "anna"], "bet settle end"),
    ("17und4", "hand"): dict.fromkeys(["banker", "anna"], "yes no"),
    ("17und4", "ending?"): dict.fromkeys(["banker", "anna"], ANSWERING),
    ("17und4", "limit lost"): {
        "banker": "onward settle end same-cards new-cards",
        "anna": "onward settle end",
    },
    ("17und4", "settled"): {"banker": "same-cards new-cards"},
}
# Moves made before the table opens, and what the banker then asks for.
PHASES = {
    "second buyer": ("buy 1,pass", None),
    "skipping?": ("buy 1", "draw"),
    "draw": ("buy 1,draw", None),
    "round over": (f"buy 1,{DRAW}", None),
    "ending?": ("", "end"),
    "settled": ("settle", None),
    "hand": ("bet 1", None),
    "limit lost": ("bet 10,hit,hit", "yes"),
}


def room_in(game, phase):
    options, manner = Options(None), Manner(animated=False, clock=(clock := Clock()))
    if phase == "lobby":
        room = Room(options, options.draft(game), manner)
        grant(room, "a", Wish("join", "Anna"))
        room.conclude()
        for wish in ("answer n", "name Oma", "add-bot") if game == "lotterie" else ():
            grant(room, BANKER, Wish(*wish.split()))
            room.conclude()
        return room
    moves, wish = PHASES.get(phase, ("", None))
    setup = seventeen(10, "Anna")
    if game == "lotterie":
        setup = lotterie(["Anna", "Ben", "Zoe"], take_back="yes")
        moves = f'leave {{"seat": 2}},{moves}'
    room = Room(options, table(setup, moves), manner)
    room.seats, room.asking = dict(zip("ab", range(len(setup.seats)), strict=False)), {"e": "Anna"}
    if wish:
        grant(room, BANKER, Wish(wish))
        room.conclude()
    clock.now += 1
    return room


def everything_about(room):
    if room.table is None:
        return None, repr(room.phase), dict(room.asking)
    director = room.director
    seating = dict(room.seats), dict(room.asking)
    return director.prompt(), room.table, director.view, director.at_settlement, seating


def changes_something(room, role, do, **more):
    before = everything_about(room)
    try:
        grant(room, ROLES[role], Wish(do, WISHES[do], **more))
        room.conclude()
    except Refusal:
        # A refused order may close the question that it did not answer, but no more.
        assert everything_about(room)[1:] == before[1:]
        return False
    return everything_about(room) != before


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("game", "phase"), GRANTED)
def test_what_each_may_do(game, phase, role):
    expected = set(GRANTED[game, phase].get(role, "").split())
    if phase != "lobby":
        seatless = role == "ben" and game == "17und4"
        is_over = phase in ("settled", "limit lost")
        for more in [SEATING, COMING, GOING][: 1 if is_over else 2 if game == "17und4" else 3]:
            expected |= set(more.get("watcher" if seatless else role, "").split())
    if phase.endswith("?") and "cancel" in expected:
        expected.add("onward")  # like any order that means nothing now, it drops the question
    assert {do for do in WISHES if changes_something(room_in(game, phase), role, do)} == expected


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("game", "phase"), [key for key in GRANTED if key[1] != "lobby"])
def test_a_screen_is_offered_only_what_it_is_granted(game, phase, role):
    room, who = room_in(game, phase), ROLES[role]
    granted = GRANTED[game, phase].get(role, "").split()
    if not room.director.at_settlement:
        actor = room.actor(who)
        buttons = [*room.director.controls(actor), *room.director.answers(actor)]
        assert {order.do for control, order in buttons if control.usable} <= set(granted)
    offered = room.keys(who).values()
    if room.actor(who) is None:
        assert not offered
    for order in offered:
        try:
            grant(room_in(game, phase), who, Wish(*order))
        except Refusal as refusal:
            assert refusal.reason is not Reason.NOT_ALLOWED


@pytest.mark.parametrize(("game", "phase"), [("lotterie", "first sale"), ("17und4", "betting")])
def test_no_move_counts_in_a_later_turn(game, phase):
    for role in ("banker", "anna"):
        for do in GRANTED[game, phase][role].split():
            assert not changes_something(room_in(game, phase), role, do, turn="0.99")


def test_every_game_is_in_the_matrix():
    assert {game for game, _phase in GRANTED} == set(GAMES)


def test_a_freed_seat_s_phone_only_watches():
    room = room_in("lotterie", "first sale")
    grant(room, BANKER, Wish("release", "0"))
    room.conclude()
    assert room.seats == {"b": 1}
    assert not changes_something(room, "anna", "buy")
