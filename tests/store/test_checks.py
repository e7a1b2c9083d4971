"""What follows from the moves is rebuilt from them."""

import pytest

from kartentisch.store.errors import EveningRef
from kartentisch.store.rows import EveningRows
from tests.drivers.disk import contents, sql
from tests.drivers.evenings import (
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    lotterie,
    play,
    records,
    seventeen,
    table,
)


@pytest.mark.parametrize("ending", ["", "settle"])
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE results SET won = 'x' WHERE round = 3",
        "UPDATE results SET won = 1e999 WHERE round = 3",
        "UPDATE results SET won = won + 7, staked = staked + 7",
        "UPDATE results SET seat = 5 WHERE round = 2",
        "DELETE FROM results WHERE round = 1",
        "INSERT INTO results VALUES (1, 0, 9, 5, 5)",
        "UPDATE evenings SET balances = '[999]'",
        "UPDATE evenings SET balances = x'ff', rounds = 'many'",
        "UPDATE evenings SET settled = NOT settled",
    ],
)
def test_wrong_results_and_balances_are_rebuilt(store, file, damage, ending):
    table(seventeen(), WORKED_HANDS, ending, store=store)
    right = [row for row in contents(file) if '"documents"' not in row]
    sql(file, damage)
    (record,), damaged = records(store)
    assert (record.staked, record.won, record.nets, damaged) == (35, 40, [-10, -5, 20], [])
    assert store.entries()[0].standing[1:] == (3, bool(ending), (5,), None)
    assert [row for row in contents(file) if '"documents"' not in row] == right


def test_a_list_replays_only_what_has_changed(store, monkeypatch):
    table(lotterie(), WORKED_SALE, DRAW, "settle", store=store)
    unfinished = table(seventeen(), WORKED_HANDS, store=store)
    replayed, replay = [], EveningRows.replayed
    monkeypatch.setattr(EveningRows, "replayed", lambda r: replayed.append(r.row.id) or replay(r))
    for move in ("", "", "bet 1"):
        play(unfinished, move)
        store.entries_with_totals()
    assert replayed == [2, 2]


def test_deleting_an_evening_leaves_nothing_of_it(store, file):
    table(seventeen(), WORKED_HANDS, "settle", store=store)
    store.delete(EveningRef(1))
    for name in ("evenings", "moves", "results", "documents WHERE name NOT GLOB 'chosen/face/*'"):
        assert sql(file, f"SELECT * FROM {name}") == []


def test_commits_are_durable(store):
    with store._database.writing() as connection:
        names = ("synchronous", "fullfsync", "journal_mode")
        settings = [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
    assert settings == [3, 1, "delete"]


@pytest.mark.parametrize("set_back", [3600, 50 * 365 * 86400])
def test_the_evening_played_last_stays_so_when_the_clock_is_set_back(store, monkeypatch, set_back):
    now = 1_800_000_000
    monkeypatch.setattr("time.time", lambda: now)
    first = table(lotterie(), "buy 1", store=store)
    now -= set_back
    second = table(lotterie(), "buy 1", store=store)
    assert (store.entries()[0].id, store.load(second.ref)[1].played.timestamp()) == (2, now)
    for played in (first, second, first):
        now += 1
        assert play(played, "buy 1").id == store.entries(unfinished=True, most=1)[0].id
    now += set_back
    assert play(second, "buy 1").id == store.entries()[0].id


@pytest.mark.parametrize("time", ["'x'", "1e999"])
def test_a_damaged_time_does_not_make_an_evening_the_last(store, file, time):
    table(lotterie(), store=store)
    sql(file, f"UPDATE evenings SET played = {time}")
    assert table(lotterie(), store=store).id == store.entries()[0].id
