"""M2 to M5 in line mode: the puzzle of the day, and streaks."""

import json
import os
import time
from dataclasses import replace
from datetime import datetime
from unittest import mock

import pytest

from tests.drivers import program
from tests.drivers.evenings import seventeen, solving, table

NEW_YORK, BERLIN, AUCKLAND = "EST5", "CET-1", "NZDT-13"


def lines(name, keys):
    return "\n".join([name, *keys, ""])


@pytest.fixture
def on(home, monkeypatch):
    """Runs a command on that day of December 2026, by the clocks of a time zone."""

    def run(day, *arguments, hour=12, zone=BERLIN, at=home, **more):
        monkeypatch.setenv("TZ", zone)
        time.tzset()
        ahead = datetime(2026, 12, day, hour).timestamp() - time.monotonic()
        with mock.patch("time.time", lambda: ahead + time.monotonic()):
            return program.run(at, *arguments, **more)

    zone = os.environ.get("TZ")
    yield run
    monkeypatch.setenv("TZ", zone) if zone else monkeypatch.delenv("TZ", raising=False)
    time.tzset()


@pytest.fixture
def streak(on):
    def solve(today, day=None, name="Jo", *flags, **more):
        date = f"2026-12-{day or today:02}"
        typed = lines(name, solving(date))
        out = on(today, "daily", "--date", date, *flags, typed=typed, **more).out
        assert date in out.splitlines()[-1]
        told = [line.split() for line in out.splitlines() if line.startswith(("Streak", "Serie"))]
        return int(told[0][1]) if told else 0

    return solve


def test_the_worked_puzzle(on):
    out = on(26, "daily", "--date", "2026-12-24", typed=lines("Jo", "njnjjjjnn")).out
    assert "The pack: king of spades (4), ace of spades (11/1), queen of clubs (3)" in out
    assert out.count("Another card?") == 9
    assert "Solved at try 2!" in out
    assert out.split("To share:\n\n")[1].splitlines() == [
        "Kartentisch · Puzzle No. 358",
        "❌",
        "✅✅✅✅",
        "kartentisch daily --date 2026-12-24",
    ]
    exported = json.loads(on(26, "export").out)
    wanted = {"puzzle_of_the_day": "2026-12-24", "tries": 2, "settled": True}
    assert exported.items() >= wanted.items()
    assert "Jo" not in on(26, "stats", "--numbered").out


def test_opening_it_again_continues_or_shows_the_result(on):
    on(24, "daily", typed=lines("Jo", "nnjn"))
    for typed in (["hint", *"jjjjnn"], []):
        out = on(24, "daily", typed=lines("jo", typed)).out
        assert "Solved at try 3!" in out
        assert "❌\n❌\n✅✅✅✅\n1 hint\n" in out
    assert "Another card?" in on(24, "daily", typed="Mia\n").out
    assert "Hand 4" not in on(24, "daily", typed="Mia\n").out


def test_marks_where_there_is_only_ascii(home):
    typed, plain = lines("Jo", "njnjjjjnn"), {"PYTHONIOENCODING": "ascii"}
    out = program.run(home, "daily", "--date", "2026-12-24", typed=typed, env=plain).out
    assert "\n-\n++++\n" in out


def test_ten_days_across_time_zones_a_restore_and_a_new_name(on, streak, tmp_path):
    assert [streak(day, hour=20, zone=NEW_YORK) for day in (1, 2, 3)] == [1, 2, 3]
    assert [streak(day) for day in (4, 5)] == [4, 5]
    backup, there = tmp_path / "backup", {"at": tmp_path / "other", "zone": AUCKLAND}
    on(5, "backup", backup)
    assert on(6, "restore", backup, "--yes", **there).returncode == 0
    assert [streak(day, hour=1, **there) for day in (6, 7, 8)] == [6, 7, 8]
    on(9, "rename", "Jo", "Joe", **there)
    assert [streak(day, None, "Joe", **there) for day in (9, 10)] == [9, 10]
    stored = json.loads(on(10, "export", "--all", **there).out)
    assert sorted((each["puzzle_of_the_day"], each["tries"]) for each in stored) == [
        (f"2026-12-{day:02}", 1) for day in range(1, 11)
    ]


def test_a_day_counts_from_the_day_before_to_the_day_after(on, streak):
    first, *rest = solving("2026-12-01")
    on(1, "daily", hour=8, typed=lines("Jo", first))
    late = on(2, "daily", "--date", "1.12.2026", hour=0, typed=lines("Jo", rest))
    assert "Streak: 1 day." in late.out
    assert [streak(2), streak(2, 3), streak(2, 2, "Mia")] == [2, 3, 1]
    assert [streak(6, 4), streak(6, 5), streak(6)] == [0, 1, 2]


def test_whoever_gives_no_name_is_the_same_in_both_languages(on, streak):
    assert [streak(1, 1, ""), streak(2, 2, "", "--lang", "de"), streak(3, 3, "")] == [1, 2, 3]
    on(4, "rename", "Player", "Kim")
    assert streak(4, 4, "Kim") == 4


def test_of_two_merged_attempts_the_longer_goes_on(on):
    on(24, "daily", typed=lines("Bo", "n"))
    on(24, "daily", typed=lines("Bob", "nnnn"))
    on(24, "rename", "Bob", "Bo", "--yes")
    assert "Try 5" in on(24, "daily", typed="Bo\n").out
    assert "Puzzle No. 358, unfinished: Bo" in on(24, "history", "--delete", 1, "--yes").out


def test_an_old_deal_of_the_day_is_a_numbered_match_whose_day_counts(on, streak, store):
    with mock.patch("time.time", lambda: datetime(2026, 12, 23, 12).timestamp()):
        setup = replace(seventeen(), rounds=10, day="2026-12-23")
        table(setup, "bet 1,stand," * 9, store=store, deal=20261223)
    assert "unfinished, numbered" in on(23, "history").out
    finished = on(23, "resume", typed="1\nn\n").out
    again = on(23, "17und4", "--deal", 20261223, "--rounds", 10, typed="100\nJo\n" + "1\nn\n" * 10)
    assert finished.splitlines()[-2:] == again.out.splitlines()[-2:]
    assert streak(24) == 2


@pytest.mark.parametrize(
    ("date", "cause"),
    [("2026-12-26", "until tomorrow"), ("2025-12-31", "from 2026-01-01"), ("24/12", "not a date")],
)
def test_refused_dates(on, date, cause):
    done = on(24, "daily", "--date", date)
    assert (done.returncode, cause in done.err) == (2, True)


def test_it_is_for_one_and_has_no_other_end(on):
    out = on(24, "daily", "--no-save", typed="\njoin Mia\ne\n").out
    assert ("for one player alone" in out, "ends when it is solved" in out) == (True, True)
