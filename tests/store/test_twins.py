"""One evening on two devices, and backups going to and fro."""

import itertools
import random
from contextlib import closing, suppress

import pytest

from kartentisch.core import changes
from kartentisch.core.refusal import Refusal
from kartentisch.history import daily
from kartentisch.history.renaming import Renaming
from kartentisch.store.backups import Backup
from kartentisch.store.database import FILE_NAME
from kartentisch.store.errors import EveningRef
from kartentisch.store.restoring import restore
from kartentisch.store.store import Store
from kartentisch.ui.wording import backups
from tests.drivers.clock import venue
from tests.drivers.evenings import (
    DRAW,
    lotterie,
    make,
    play,
    puzzle,
    records,
    resumed,
    seventeen,
    some_move,
    table,
)

HAND = "bet 1,stand,"


@pytest.fixture
def here(store):
    return store


@pytest.fixture
def there(tmp_path):
    with closing(Store(tmp_path / "there" / FILE_NAME)) as store:
        yield store


def carry(source, target):
    """By way of a file, as people do it."""
    with closing(Backup(source.path)) as made:
        data = made.as_bytes()
    with closing(Backup.uploaded(data, "backup")) as backup:
        return restore(backup, target)


def rename(store, old, new):
    Renaming.planned(stored := store, old, new).carry_out(stored)


def names(store):
    return {entry.id: [seat.name for seat in entry.company.seats] for entry in store.entries()}


def rounds(store):
    return {record.seat.name: record.rounds for record in records(store)[0]}


def test_numbers_here_never_change_and_theirs_are_kept_where_free(here, there):
    for store, players in ((here, "AB"), (there, "CDE")):
        for name in players:
            table(seventeen(name=name), HAND, store=store)
    here.delete(EveningRef(1))
    assert carry(there, here).new == 3
    assert names(here) == {1: ["C"], 2: ["B"], 3: ["E"], 4: ["D"]}
    assert [entry.id for entry in here.entries()] == [3, 4, 1, 2]  # as they were played
    assert table(seventeen(), store=here).id == 5


def test_the_longer_one_is_taken(here, there):
    table(seventeen(), HAND * 2, store=here)
    carry(here, there)
    play(resumed(there, 1), HAND * 4, "settle")
    assert (carry(here, there).known, rounds(there)) == (1, {"Jo": 6})
    assert (carry(there, here).continued, rounds(here)) == (1, {"Jo": 6})
    assert here.entries() == there.entries()


def test_two_courses_are_both_kept_and_their_shared_rounds_count_once(here, there):
    table(seventeen(), HAND * 3, store=here)
    carry(here, there)
    play(resumed(here, 1), "bet 2,stand")
    play(resumed(there, 1), "bet 3,stand", HAND, "settle")
    told = " ".join(backups.outcome(carry(there, here)))
    assert "Evening 1 was played on differently in the backup. That version is evening 2" in told
    assert (carry(there, here).known, carry(here, there).forks) == (1, [(1, 2)])
    for store in (here, there):
        (record,), _damaged = records(store)
        assert (record.rounds, record.choices, record.staked, record.evenings) == (6, 6, 9, 2)
    here.delete(EveningRef(2))
    (record,), _damaged = records(here)
    assert (record.rounds, record.choices) == (4, 4)


@pytest.mark.parametrize("plays_on", ["nobody", "here", "there"])
def test_a_name_corrected_in_one_is_the_name(here, there, plays_on):
    table(seventeen(name="Ana"), HAND, store=here)
    carry(here, there)
    rename(there, "Ana", "Anna")
    if plays_on != "nobody":
        play(resumed({"here": here, "there": there}[plays_on], 1), HAND)
    carry(here, there)
    carry(there, here)
    assert names(here) == names(there) == {1: ["Anna"]}
    assert rounds(here) == rounds(there) == {"Anna": 1 + (plays_on != "nobody")}


def test_an_older_backup_undoes_no_later_correction(here, there):
    table(seventeen(name="Ana"), HAND, store=here)
    carry(here, there)
    for old, new in itertools.pairwise(["Ana", "Anni", "Anna"]):
        rename(there, old, new)
    assert carry(there, here).renamed == 1
    rename(here, "Anna", "Anne")
    assert (carry(there, here).known, names(here)) == (1, {1: ["Anne"]})


def test_seats_that_swapped_their_names(here, there):
    played = table(lotterie(["Sabnie", "Sabine"]), store=here)
    make(played, changes.leaving(played.view.company.seats[1]))
    play(played, "buy 1", DRAW, "settle")
    carry(here, there)
    rename(there, "Sabnie", "Sabine")
    carry(there, here)
    assert names(here) == {1: ["Sabine", "Sabnie"]}


@pytest.mark.parametrize("is_corrected", [False, True])
@pytest.mark.parametrize("is_waiting", [False, True])
def test_two_people_who_were_given_one_seat_stay_two(here, there, is_corrected, is_waiting):
    table(seventeen(), HAND, "bet 1" * is_waiting, store=here)
    carry(here, there)
    for store, name in ((here, "Dorra"), (there, "Emil")):
        played = resumed(store, 1)
        make(played, changes.joining(played.view.company, name, later=True))
    play(played, "stand" * is_waiting, HAND * 2)
    if is_corrected:
        rename(here, "Dorra", "Dora")
    assert (carry(there, here).forks, carry(there, here).known) == ([(1, 2)], 1)
    assert rounds(here) == {"Emil": 1, "Jo": 2 + is_waiting}
    assert names(here)[1] == ["Jo", "Dora" if is_corrected else "Dorra"]


def test_a_newcomer_is_known_again_under_a_corrected_name(here, there):
    played = table(seventeen(), store=here)
    make(played, changes.joining(played.view.company, "Dorra"))
    carry(here, there)
    rename(there, "Dorra", "Dora")
    assert (carry(there, here).renamed, names(here)) == (1, {1: ["Jo", "Dora"]})


def test_a_name_that_another_has_just_given_up_counts_as_one_correction(here, there):
    table(lotterie(["Anna", "Ben"]), store=here)
    carry(here, there)
    for corrections in ((("Ben", "Benno"), ("Anna", "Ben")), (("Benno", "Bernd"),)):
        for old, new in corrections:
            rename(here, old, new)
        assert (carry(here, there).renamed, carry(there, here).renamed) == (1, 0)
        assert names(there) == names(here)


def test_a_name_corrected_in_one_of_two_courses_is_corrected_in_both(here, there):
    table(seventeen(name="Ana"), HAND, store=here)
    carry(here, there)
    play(resumed(here, 1), "bet 2,stand")
    play(resumed(there, 1), "bet 3,stand")
    rename(there, "Ana", "Anna")
    carry(here, there)
    carry(there, here)
    assert rounds(here) == rounds(there) == {"Anna": 3}


def test_a_course_without_a_round_of_its_own_is_no_second_evening(here, there):
    table(seventeen(), "bet 9,hit,stand", store=here)
    carry(here, there)
    play(resumed(here, 1), "settle")
    play(resumed(there, 1), HAND, "settle")
    carry(there, here)
    (record,), _damaged = records(here)
    assert (record.evenings, record.evenings_won, record.rounds) == (1, 1, 2)


def test_the_day_s_attempt_is_the_course_that_was_finished(here, there):
    table(puzzle(), "hit", store=here)
    carry(here, there)
    play(resumed(here, 1), "hit")
    play(resumed(there, 1), "stand,hit,hit,hit,hit,stand,stand,solved late")
    carry(there, here)
    assert [entry.id for entry in daily.attempts(here.entries(), "Jo").values()] == [2]


def test_preferences_are_taken_only_where_nothing_is_chosen_and_apply_at_once(here, there):
    theirs = venue(there)
    ours = venue(here)
    for what, text in (("pack", "german"), ("speed", "fast")):
        theirs.preferences.keep(what, text)
    theirs.next_house_rule("lotterie", "top_prize")
    ours.preferences.keep("speed", "slow")
    for each in (theirs, ours):
        each.clock.wait(0)
    carry(there, here)
    ours.follow_restored_choices()
    assert (ours.pack, ours.speed, ours.rules["lotterie"].top_prize) == ("german", "slow", 9)
    assert venue(here).preferences.recall("speed") == "slow"


def test_random_evenings_come_through_a_backup_at_any_moment(here, there, seed):
    chance = random.Random(seed)
    for deal in range(6):
        setup = lotterie(3, bots=1) if deal % 2 else seventeen(9, "P0", "P1", bots=1)
        played = table(setup, store=here, deal=deal)
        for _backup in range(4):
            for _step in range(chance.randrange(25)):
                with suppress(Refusal):
                    company = played.view.company
                    seat, name = chance.choice(company.seats), f"P{chance.randrange(14)}"
                    is_typo = chance.random() < 0.2
                    correction = is_typo and changes.renaming(company, seat, name)
                    make(played, correction or some_move(played, chance))
            assert carry(here, there).forks == []
            assert resumed(there, played.id).view.company == played.view.company
            assert resumed(there, played.id).results == played.results
    assert carry(there, here).new == 0
    assert rounds(here) == rounds(there)
