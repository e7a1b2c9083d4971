"""Files of every released format must open, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from kartentisch.games.lotterie.rules import LotterieRules
from kartentisch.history import daily
from kartentisch.store import schema
from kartentisch.store.errors import BadFile, EveningRef
from kartentisch.table.stored_tables import StoredTables
from tests.drivers import program
from tests.drivers.clock import venue
from tests.drivers.disk import obeying_permissions, sql
from tests.drivers.evenings import Played, play, records, resumed
from tests.drivers.party import assert_replays, exported
from tests.drivers.server import Client, Server


@pytest.fixture(autouse=True)
def version_1(file):
    file.parent.mkdir()
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), file)


def check_evenings(store):
    sale, hands, with_bots = (resumed(store, evening) for evening in (1, 2, 3))
    assert (sale.view.balances, sale.deal) == ((160, 4), 1)
    assert (hands.view.hand.points, hands.view.balances[0]) == ((7, 4, 4), -15)
    assert play(hands, "hit,stand").view.balances[0] == 5
    assert [seat.name for seat in with_bots.setup.seats[:3]] == ["Jürgen", "太郎", "Robo-Löwe"]
    assert {seat.bot for seat in with_bots.setup.seats} == {
        None,
        "bold",
        "collector",
        "cautious",
        "chaser",
    }
    assert with_bots.setup.rules == LotterieRules(9, "equal")
    assert (with_bots.view.round, with_bots.view.rows_turned) == (2, 2)
    assert {record.seat.name: record.won for record in records(store)[0]}["Anna"] == 212


def test_version_1_opens(store):
    check_evenings(store)


def test_version_1_keeps_its_browser_tables(store):
    in_play, in_set_up = sorted(
        StoredTables(venue(store)).load(),
        key=lambda opened: opened.evening is None,
    )
    assert (in_play.evening.id, list(in_play.director.seats.values())) == (4, [0])
    assert [person.name for person in in_set_up.phase.people] == ["Oma"]


def test_a_later_step_migrates_it(store, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (x)",)))
    check_evenings(store)
    with store._database.reading() as connection:
        assert connection.execute("SELECT count(*) FROM later").fetchone() == (0,)
        assert connection.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)


def test_a_failing_step_changes_nothing(store, file, monkeypatch):
    before = file.read_bytes()
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DROP TABLE results", "nonsense"))
    )
    with pytest.raises(BadFile) as caught:
        store.entries()
    assert isinstance(caught.value.__cause__, sqlite3.OperationalError)
    assert file.read_bytes() == before


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_first_look_migrates(home, file, version):
    shutil.copy(Path(__file__).with_name(f"version-{version}.sqlite3"), file)
    assert program.run(home, "history").out == program.run(home, "history").out != ""
    assert sql(file, "PRAGMA user_version") == [(4,)]


def test_version_1_opens_where_it_cannot_be_migrated(home, file):
    before = file.read_bytes()
    file.chmod(0o400)
    home.chmod(0o500)
    assert "Anna +160" in program.run(home, "history", preexec_fn=obeying_permissions).out
    out = program.run(home, "resume", 2, typed="j\nn\ne\n", preexec_fn=obeying_permissions).out
    assert "Not being saved" in out
    assert "Jo +5\n" in out
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "evening"), [("version-1-names", 1), ("version-2", 3), ("version-3", 3)]
)
def test_the_host_s_link_and_the_phones_play_on(home, file, name, evening):
    """In each file the phone with this cookie has the second seat, and it is the first's turn."""
    shutil.copy(Path(__file__).with_name(f"{name}.sqlite3"), file)
    with closing(sqlite3.connect(file)) as connection:
        stored = dict(connection.execute("SELECT * FROM documents"))
    (path,) = (f"/t/{name[5:]}" for name in stored if name.startswith("room/"))
    with Server(home) as server:
        assert server.host_link.endswith(stored["host-key"])
        phone = Client(server)
        phone.cookies["kartentisch-device"] = "a-phone-of-the-tests-with-a-seat"
        board, seat = server.host().screen(path, "board"), phone.screen(path)
        board.must("pass")
        seat.must("buy 4")
        board.must("add-player Max", "rename 0 Nele")
    document = json.loads(program.run(home, "export", evening).out)
    names = [player["name"] for player in document["players"]]
    assert (names[:2], names[-1]) == (["Nele", "O’Neil"], "Max")
    assert document["players"][1]["balance"] == -4


def test_version_2_opens(store, file):
    shutil.copy(Path(__file__).with_name("version-2.sqlite3"), file)
    rotating, several = resumed(store, 1), resumed(store, 2)
    standings = [(seat.name, seat.away, chips) for seat, chips in rotating.view.company.standings()]
    assert standings == [("Anna", 0, -154), ("Ben", 0, 170), ("Zem", 1, 4), ("Dora", 0, -20)]
    assert [seat.bot for seat in several.view.company.seats] == [None, None, "bold", "copycat"]
    assert (several.view.hand.points, several.view.name) == ((8,), "Mia")
    assert play(several, "hit,hit,hit").view.balances[:2] == (-10, -5)
    assert [entry.company.seats for entry in store.entries()][-1] == rotating.view.company.seats
    assert venue(store).preferences.recall_rules("lotterie").take_back == "yes"


def test_version_3_opens(store, file):
    shutil.copy(Path(__file__).with_name("version-3.sqlite3"), file)
    renamed, match = resumed(store, 1), resumed(store, 2)
    assert (renamed.view.name_of(0), renamed.view.balances) == ("Anna", (160, 4))
    assert (match.setup.rounds, match.rounds, match.view.balances) == (5, 1, (-10, 0))
    assert venue(store).preferences.recall("pack") == "german"


def test_version_4_opens(store, file):
    shutil.copy(Path(__file__).with_name("version-4.sqlite3"), file)
    record = daily.Record.of(store.entries(), "Jo")
    assert record == ({date(2026, 12, 24): 2, date(2026, 12, 31): 1}, {date(2026, 12, 31)})
    begun = resumed(store, 2).view
    assert (begun.name_of(0), begun.round, begun.hint, begun.hand.total) == ("Mia", 3, 1, 11)


def test_wishes_noted_by_version_2_had_the_effect_that_they_had_then(store, file):
    shutil.copy(Path(__file__).with_name("version-2-wishes.sqlite3"), file)
    views = [resumed(store, evening).view for evening in (1, 2, 3, 4)]
    assert [(v.settled, {s.name: chips for s, chips in v.company.standings()}) for v in views] == [
        (True, {"Anna": 10, "Ben": -10, "Cem": 0}),  # settled while Cem waited
        (True, {"Anna": -1, "Ben": 4, "Typo": 0, "Cem": -3, "Dora": -12}),  # Cem came after Dora
        (False, {"Jo": -10, "Mia": -5, "Al": 20}),  # Mia bet while she was noted to go
        (False, {"Anna": 0, "Ben": 0, "Cem": 0}),  # Cem waits, and Ben is about to go bust
    ]


def test_version_2_s_evenings_export_as_moves_that_lead_to_their_balances(store, file):
    shutil.copy(Path(__file__).with_name("version-2-wishes.sqlite3"), file)
    for evening in (1, 2, 3, 4):
        assert_replays(exported(store, evening), deal=1)


def test_a_newcomer_whom_version_2_noted_counts_from_now_on(store, file):
    shutil.copy(Path(__file__).with_name("version-2-wishes.sqlite3"), file)
    (opened,) = StoredTables(venue(store)).load()
    play(Played(opened.evening, opened.venue), "hit")
    view = resumed(store, 4).view
    assert (view.settled, view.holder.name, [*opened.phase.phones()]) == (False, "Cem", ["Cem"])
    assert play(resumed(store, 3), "stand,skip,settle").again().setup.old_moves == 0


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_does_not_bring_back_the_evening_that_it_deleted(store, file, version):
    shutil.copy(Path(__file__).with_name(f"version-{version}.sqlite3"), file)
    on_screen = resumed(store, 2)
    left = len(store.entries()) - 1
    store.delete(EveningRef(2))
    on_screen.look()
    assert len(store.entries()) == left
