"""Files of every released format must open, whole."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from kartentisch.journal import schema
from kartentisch.journal.errors import BadFile
from kartentisch.table.director import Manner
from kartentisch.table.options import Options
from kartentisch.table.room_store import RoomStore
from kartentisch.table.stats import records
from tests.drivers.evenings import archive, play, resumed


@pytest.fixture(autouse=True)
def version_1(file):
    file.parent.mkdir()
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), file)


def check_evenings(journal):
    sale, hands, with_bots = (resumed(journal, evening) for evening in (1, 2, 3))
    assert (sale.view.balances, sale.deal) == ((160, 4), 1)
    assert (hands.view.hand.points, hands.view.balance) == ((7, 4, 4), -15)
    assert play(hands, "hit,stand").view.balance == 5
    assert [seat.name for seat in with_bots.setup.seats[:3]] == ["Jürgen", "太郎", "Robo-Löwe"]
    assert {seat.bot for seat in with_bots.setup.seats} == {
        None,
        "bold",
        "collector",
        "cautious",
        "chaser",
    }
    assert with_bots.setup.rules.as_text() == {"top_prize": "9", "share": "equal"}
    assert (with_bots.view.round, with_bots.view.rows_turned) == (2, 2)
    assert {record.seat.name: record.won for record in records(archive(journal))[0]}["Anna"] == 212


def test_version_1_opens(journal):
    check_evenings(journal)


def test_version_1_keeps_its_browser_tables(journal):
    in_play, in_set_up = sorted(
        RoomStore(Options(archive(journal)), Manner(), "key").load(),
        key=lambda room: room.table is None,
    )
    assert (in_play.table.id, list(in_play.seats.values())) == (4, [0])
    assert [person.name for person in in_set_up.phase.people] == ["Oma"]


def test_a_later_step_migrates_it(journal, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (x)",)))
    check_evenings(journal)
    with journal.database.reading() as connection:
        assert connection.execute("SELECT count(*) FROM later").fetchone() == (0,)
        assert connection.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)


def test_a_failing_step_changes_nothing(journal, file, monkeypatch):
    before = file.read_bytes()
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DROP TABLE results", "nonsense"))
    )
    with pytest.raises(BadFile) as caught:
        journal.entries()
    assert isinstance(caught.value.__cause__, sqlite3.OperationalError)
    assert file.read_bytes() == before
