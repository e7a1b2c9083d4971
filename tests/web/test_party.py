"""The lobby, faces, the podium, and the next evening."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kartentisch.history.review import review
from kartentisch.store.backups import Backup
from kartentisch.store.errors import EveningRef
from kartentisch.ui.web.settlement import Settlement
from kartentisch.vocabulary import faces
from kartentisch.vocabulary.remarks import remark
from tests.drivers import program
from tests.drivers.clock import venue
from tests.drivers.evenings import DRAW, WORKED_HANDS, WORKED_SALE, lotterie, seventeen, table
from tests.drivers.pages import (
    answered,
    button,
    field,
    join,
    later,
    open_table,
    sees,
    stored,
    take_seat,
    tool,
)
from tests.drivers.party import Party
from tests.drivers.screens import faults, listed
from tests.drivers.server import Client

ROUND = "buy 1", "pass", "pass", *["draw"] * 5, "cancel"


@pytest.fixture
def server_flags():
    return ["--no-animation"]


@pytest.mark.parametrize(
    ("game", "wishes", "names", "terms"),
    [
        ("lotterie", [], ["Player"], {"minimum_stake": 1}),
        (
            "lotterie",
            ["answer n", "answer 5", "name Jo", "term stake=3"],
            ["Jo"],
            {"minimum_stake": 3},
        ),
        ("17und4", ["rule bank_holder=rotate", "name Jo"], ["Jo", "Robo-Lion"], {"limit": 100}),
        (
            "17und4",
            ["add-bot", "add-bot", "remove Robo-Lion"],
            ["Player", "Robo-Parrot"],
            {"limit": 100},
        ),
    ],
)
def test_the_lobby_can_always_be_started(game, wishes, names, terms):
    party = Party(game)
    party.board.must(*wishes, "start")
    assert ([seat.name for seat in party.view.company.seats], party.played.setup.terms) == (
        names,
        terms,
    )


@pytest.mark.parametrize(
    ("wishes", "rounds"),
    [
        (["start"], "1 of 5"),
        (["answer n", "start"], "1 ·"),
        (["rounds 3", "answer n", "start"], "1 of 3"),
    ],
)
def test_the_originals_keys_lead_to_an_open_end_unless_a_length_was_chosen(server, wishes, rounds):
    host = server.host()
    (board := host.screen(host.open_table("lotterie"), "board")).must(*wishes)
    assert f"Round {rounds}" in board.update["title"]


def test_everyone_at_a_table_has_another_colour_and_robots_have_their_own_faces():
    seats = lotterie(5, bots=3).seats
    looks = [look for _name, look in faces.cast(seats, lambda _name: faces.Look(2, 4))]
    assert sorted(look.colour for look in looks) == list(faces.COLOURS)
    assert [look.face in faces.FACES for look in looks] == [True] * 5 + [False] * 3


def test_a_phone_chooses_its_own_look_only():
    party = Party("lotterie")
    anna, ben = party.phone(), party.phone()
    anna.must("join Anna", "look colour=5 Anna", "look face=11 Anna")
    ben.must("join Ben")
    assert party.deliver(ben.wish("look", "colour=5 Ben")) == "Somebody else has that colour."
    for wrong in ("face=1 Anna", "face=12 Ben", "hat=1 Ben", ""):
        assert party.deliver(ben.wish("look", wrong)) != ""
    assert "face-11 colour-5" in party.board.update["html"]


def test_a_look_lasts_through_renames_and_a_backup(store, home, tmp_path):
    party = Party(lotterie(["Ana", "Ben"]), store)
    party.board.must("look face=11 Ana", "rename 0 Anna", *ROUND[:-1])
    party.wait(3)
    looks = dict(party.table.cast)
    program.run(home, "rename", "Anna", "Anne")
    program.run(home, "backup", tmp_path / "copy")
    program.run(elsewhere := tmp_path / "elsewhere", "restore", tmp_path / "copy", "--yes")
    with closing(type(store)(elsewhere / store.path.name)) as restored:
        recall = venue(restored).preferences.recall_look
        assert [recall(name) for name in ("anne", "Ben")] == [looks["Anna"], looks["Ben"]]
        assert (looks["Anna"].face, recall("Anna"), recall("Ana")) == (11, None, None)


def test_a_backup_has_no_look_of_someone_whose_evenings_are_deleted(store):
    table(seventeen(), WORKED_HANDS, store=store)
    store.delete(EveningRef(1))
    with closing(Backup(store.path)) as backup:
        assert list(backup.rows("SELECT * FROM documents")) == []


def test_computer_players_speak_now_and_then_and_in_their_style():
    view = table(lotterie(["Jo"], bots=2)).view  # the first is cautious
    gains, losses = ({remark(view, [(1, n * sign)]) for n in range(1, 40)} for sign in (1, -1))
    assert gains == {"", "Robo0: “Slow and steady.”", "Robo0: “That goes under the mattress.”"}
    assert gains & losses == {""} == {remark(view, [(0, n)]) for n in range(40)}


def ending(setup, *moves):
    played = table(setup, *moves, "settle")
    return Settlement.of(played.view, review(played), [])


def test_awards_are_true_and_equal_balances_share_a_place():
    shown = ending(lotterie(["Anna", "Ben", "Cem", "Dora"]), WORKED_SALE, "pass,pass,buy 1", DRAW)
    assert [(each.place, each.seat.name, each.awards) for each in shown.ranking] == [
        ("1", "Anna", ["Most hits: 3", "Biggest win: 200"]),
        ("2", "Dora", []),
        ("3", "Ben", []),
        ("4", "Cem", []),
    ]
    for players, podium in ((4, ["1"] * 3), (6, [])):
        tied = ending(lotterie(players), "pass,buy 1,pass,buy 1", DRAW)
        assert [each.place for each in tied.ranking] == ["1"] * (players - 1) + [str(players)]
        assert [each.place for each in tied.podium] == podium


def test_the_bank_s_holder_scores_no_hit_and_nobody_is_unluckiest_without_a_loss():
    shown = ending(seventeen(100, "Jo", "Mia", bank_holder="rotate"), "bet 10,hit,hit,hit")
    assert [each.awards for each in shown.ranking] == [["Biggest win: 10"], ["Unluckiest"]]
    assert ending(seventeen(), WORKED_HANDS).ranking[0].awards == []


def test_each_phone_says_how_its_owner_did():
    party = Party(seventeen(100, "Jo", "Mia", bank_holder="rotate"))
    jo, mia = party.phone("Jo"), party.phone("Mia")
    party.board.must("bet 10", "yes", "yes", "yes", "settle")
    assert "Place 1 +10 You win! For you: Biggest win: 10 You get 10 from Mia." in jo.text
    assert "Place 2 -10 Jo wins! For you: Unluckiest You owe Jo 10." in mia.text


def play(host, game):
    """The start page's button."""
    form = re.search(
        rf'<form class="panel game"(?:(?!</form).)*"{game}".*?</form>', host.request("/").text, re.S
    )
    given = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form[0]))
    return host.request("/tables", given | {"quick": game}).headers["Location"]


@pytest.mark.parametrize("before", ["", "closed", "a guest has left", "rematch"])
@pytest.mark.parametrize("way", ["lotterie", "17und4", "its page", "as last time"])
def test_the_phones_come_along_by_any_way(server, party, before, way):
    party.board.must(*ROUND)
    if before == "a guest has left":
        party.ben.must("go")
    party.board.must("settle")
    if before == "rematch":
        party.board.must("play-again", *ROUND, "settle")
    if before == "closed":
        party.host.request("/tables", {"close": party.table.removeprefix("/t/")})
    server.kill()
    server.start()
    if way == "its page":
        place = party.host.request("/evenings/1/again", {"once": "a"}).headers["Location"]
    elif way == "as last time":
        lobby = party.host.open_table("17und4").replace("/t/", "/tables/")
        place = party.host.request(f"{lobby}/again", {"any": "thing"}).headers["Location"]
    else:
        place = play(party.host, way)
    assert place == f"{party.table}/board"
    party.connect()
    party.board.wish("start")
    names = "Anna, Oma" if before == "a guest has left" else "Anna, Ben, Oma"
    assert f"{names} · Round 1" in party.board.update["title"]
    party.anna.must("buy 1" if way in ("lotterie", "its page") else "bet 1")


def test_namesakes_who_are_playing_elsewhere_stay_there(server, party, store):
    party.board.must(*ROUND, "settle")
    table(lotterie(["Anna", "Ben", "Oma"]), WORKED_SALE, DRAW, "settle", store=store)
    assert play(party.host, "lotterie") != f"{party.table}/board"
    party.board.must("play-again", "buy 1")
    assert play(party.host, "lotterie") != f"{party.table}/board"
    again = party.host.request("/evenings/1/again", {"once": "a"})
    assert again.headers["Location"] != f"{party.table}/board"


def test_a_closed_table_at_which_others_are_playing_stays_theirs(party):
    party.board.must(*ROUND, "settle", "new-cards", "remove Anna", "remove Ben", "remove Oma")
    party.anna.must("join Cem")
    party.board.must("start", "buy 1")
    party.host.request("/tables", {"close": party.table.removeprefix("/t/")})
    again = party.host.request("/evenings/1/again", {"once": "a"})
    continued = party.host.request("/tables", {"evening": "2"})
    assert again.headers["Location"] != continued.headers["Location"] == f"{party.table}/board"


def test_continuing_brings_the_phones_back_from_a_rematch_s_lobby(party):
    party.anna.must("buy 1", "pass")
    party.host.request("/evenings/1/again", {"once": "a"})
    party.ben.wait_for("You have a seat, Ben!")
    assert (
        party.host.request("/tables", {"evening": "1"}).headers["Location"].startswith(party.table)
    )
    party.ben.must("buy 1")


def test_whoever_sits_in_the_lobby_is_in_the_rematch(server, party):
    party.board.must(*ROUND, "settle", "new-cards")
    (dora := Client(server).screen(party.table)).must("join Dora")
    play(party.host, "lotterie")
    dora.wait_for("What is a card worth to you?")


def test_a_look_follows_a_name_that_is_changed_back_and_may_be_a_leaver_s_colour():
    party = Party(lotterie(["Anna", "Ben", "Cem"]))
    party.board.must("rename 1 Benno", "look face=3 Benno", "rename 1 Ben", "remove-player 0")
    colour = party.venue.preferences.recall_look("Anna").colour
    party.board.must(f"look colour={colour} Ben")
    assert dict(party.table.cast)["Ben"] == (colour, 3)


@pytest.mark.short_walk
def test_an_evening_with_a_television_and_four_phones(visit, server, home):
    board = open_table(visit, server, "With friends: Lotterie")
    assert board.locator(":is(button, a, input):visible").count() <= 10
    television = visit(board.get_attribute(".qr", "data-link") + "/tv")
    phones = [join(visit, board, name) for name in ("Oma Inge", "Lena", "Papa", "Jo")]
    button(board, "Start").click()
    for round_ in range(1, 6):
        for phone in reversed(phones):
            sees(phone, f"{round_} of 5")
            later(phone)
            button(phone, "Same as last round" if round_ > 1 else "3").tap()
            answered(phone)
            later(phone)
            button(phone, "Done").tap()
        sees(television, "28 unsold")
        later(board)
        board.keyboard.type("ddddd")
        sees(board, "is over")
        later(board)
        board.keyboard.type("d" if round_ < 5 else "\n")
    sees(television, "Settlement")
    result = stored(home)
    assert [move for move in result["moves"] if move.startswith("buy")] == ["buy 3"] * 20
    for phone, player in zip(phones, result["players"], strict=True):
        expect(phone.locator(".score .chips")).to_have_text(
            re.compile(f"{abs(player['balance'])}$")
        )
    with phones[0].expect_download() as saved:
        button(phones[0], "Save as a picture").tap()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    button(board, "Rematch").click()
    for page in (television, *phones):
        sees(page, "Round 1 of 5")


@pytest.mark.both_looks
def test_a_full_lobby_a_basket_and_a_podium_fit_every_screen(visit, server):
    touch = {"reduced_motion": "reduce", "locale": "de-DE"}
    board = open_table(visit, server, "Mit Freunden: Lotterie", has_touch=True, **touch)
    board.fill("#field-name", "Christiane-Marie")
    board.keyboard.press("Enter")
    phone = join(visit, board, "Hannelore-Sophia", **touch)
    for _robot in range(6):
        board.click("#do-add-bot")
    sees(board, "Robo-Elster")
    found = [*faults(board), *faults(phone)]
    board.click(".seats .portrait >> nth=0")
    found += faults(board)
    board.keyboard.press("Escape")
    board.click("#do-start")
    board.wait_for_selector("#prices")
    for again in ("", "Wie letzte Runde"):
        for label in [again] if again else ["10"] * 12:
            button(phone, label).tap()
        sees(phone, "12 Karten für 120")
        found += faults(phone)
        later(phone)
        button(phone, "Fertig").tap()
        answered(phone)
        board.keyboard.type("+")
        sees(phone, "Einsatz 120")
        later(board)
        board.keyboard.type("ddddd")
        sees(board, "ist vorbei")
        later(board)
        board.keyboard.press("F2" if again else "d")
    sees(phone, "Endabrechnung")
    assert not listed([*found, *faults(board), *faults(phone)])


@pytest.mark.short_walk
def test_nothing_typed_in_the_lobby_is_lost(visit, server):
    board = open_table(visit, server, "With friends: Lotterie")
    board.keyboard.type("Hanna\n")
    sees(board, "Hanna")
    sees(board, "5 rounds")
    board = open_table(visit, server, "With friends: 17 & 4")
    button(board, "House rules").click()
    board.click("#rule-bank_holder-rotate")
    board.click("#house-rules-close")
    board.keyboard.type("50\nAnna\nBen")
    button(board, "Add computer").click()
    sees(board, "Robo-Lion")
    button(board, "end").click()
    board.fill("#field-rounds", "1000")
    board.keyboard.press("Enter")
    expect(board.locator("#length .problem")).to_contain_text("999")
    expect(board.locator("#field-rounds")).to_have_value("1000")
    board.keyboard.press("Escape")
    button(board, "Start").click()
    sees(board, "Your bet, Ben?")
    sees(board, "Limit 50")


def test_a_guest_at_two_tables_goes_back_to_the_one_they_came_from(visit, server):
    boards = [open_table(visit, server, f"With friends: {game}") for game in ("Lotterie", "17 & 4")]
    first, second = (board.get_attribute(".qr", "data-link") for board in boards)
    phone = join(visit, boards[0], "Jo")
    phone.goto(second)
    expect(field(phone, "What is your name?")).to_have_value("Jo")
    button(phone, "Join in").tap()
    sees(boards[1], "Jo")
    for way in ("Kartentisch", "To the table"):
        phone.goto(first)
        tool(phone, "odds")
        phone.wait_for_load_state()
        later(phone)
        if way == "To the table":
            button(phone, "Menu").tap()
        phone.get_by_role("link", name=way).tap()
        phone.wait_for_url(first)


def test_a_bet_that_was_ready_is_placed_and_the_next_tap_counts(visit, server, store):
    table(seventeen(100, "Jo", "Mia"), "bet 10,hit,hit", store=store)
    board = open_table(visit, server, "Continue")
    mia = take_seat(visit, board, "Mia")
    button(mia, "25").tap()
    button(mia, "Have it ready").tap()
    sees(mia, "Your bet of 25 is ready")
    board.keyboard.press("y")
    sees(mia, "Another card?")
    later(mia)
    button(mia, "No, thanks").tap()
    sees(board, "Your bet, Jo?")
    assert stored(store.path.parent)["moves"][-2:] == ["bet 25", "stand"]
