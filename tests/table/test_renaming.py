"""Correcting a name in all evenings, also while one of them is being played."""

import pytest

from kartentisch.core import changes
from kartentisch.core.refusal import Reason
from kartentisch.history.renaming import Renaming
from kartentisch.store.errors import Flaw
from kartentisch.table.director import TableSettings
from kartentisch.table.table import Table
from kartentisch.ui.wording import summaries
from kartentisch.vocabulary.keys import Wish
from tests.drivers.disk import held
from tests.drivers.evenings import DRAW, lotterie, make, play, records, refused, resumed, table
from tests.drivers.stage import Screen

ROUND = f"buy 1,pass,buy 1,{DRAW}"


def rename(store, old, new):
    renaming = Renaming.planned(stored := store, old, new)
    renaming.carry_out(stored)
    return " ".join(summaries.renamed(renaming))


def names(store):
    return {entry.id: [seat.name for seat in entry.company.seats] for entry in store.entries()}


@pytest.mark.parametrize("has_looked", [False, True])
def test_the_next_move_counts(store, has_looked):
    playing = table(lotterie(), ROUND, "new round", store=store)
    rename(store, "Anna", "Anne")
    if has_looked:
        playing.look()
    play(playing, "buy 2,buy 3")
    assert (playing.view.name_of(0), playing.view.field(0).stake) == ("Anne", 10)
    assert (names(store), playing.rounds) == ({1: ["Anne", "22"]}, 1)
    assert resumed(store, 1).view == playing.view


def test_moves_that_could_not_be_saved_meanwhile_stay_in_their_evening(store, file):
    playing, watching = table(lotterie(), ROUND, store=store), resumed(store, 1)
    playing.venue.saver._cause = Flaw.IN_USE  # so that it does not wait
    with held(file):
        play(playing, "new round", ROUND)
    assert playing.unsaved
    rename(store, "Anna", "Anne")
    for each in (watching, playing, watching):
        each.look()
    assert (names(store), playing.unsaved) == ({1: ["Anne", "22"]}, None)
    assert watching.view == playing.view == resumed(store, 1).view
    assert [record.rounds for record in records(store)[0]] == [2, 2]


def test_a_move_made_while_it_runs_is_kept(store, monkeypatch):
    playing, load = table(lotterie(), store=store), store._load
    monkeypatch.setattr(store, "_load", lambda *which: (load(*which), play(playing, "buy 2"))[0])
    rename(store, "Anna", "Anne")
    stored = load(playing.ref)[0].view
    assert (stored.name_of(0), stored.field(0).stake) == ("Anne", 4)


def test_a_newcomer_cannot_take_the_name_that_has_just_been_given(store):
    playing = table(lotterie(), store=store)
    rename(store, "Anna", "Anne")
    with refused(Reason.NAME_TAKEN):
        make(playing, changes.joining(playing.view.company, "Anne"))
    assert names(store) == {1: ["Anne", "22"]}


def test_a_namesake_who_sits_down_meanwhile_stops_all_of_it(store):
    table(lotterie(["Ana"]), store=store)
    playing = table(lotterie(["Ana"]), store=store)
    renaming = Renaming.planned(stored := store, "Ana", "Anna")
    make(playing, changes.joining(playing.view.company, "Anna"))
    with refused(Reason.NAME_TAKEN):
        renaming.carry_out(stored)
    assert names(store) == {1: ["Ana"], 2: ["Ana", "Anna"]}


@pytest.mark.parametrize("pair", [("Ilse", "robo0"), ("Robo0", "Ilse")])
def test_a_person_and_a_computer_player_are_never_merged(store, pair):
    table(lotterie(["Ilse"]), store=store)
    table(lotterie(["Udo"], bots=1), store=store)
    with refused(Reason.PERSON_AND_COMPUTER):
        rename(store, *pair)


@pytest.mark.parametrize("idle", [0, 1])
def test_a_seat_that_played_no_round_is_no_second_person(store, idle):
    playing = table(lotterie(["Sabnie", "Sabine"]), store=store)
    make(playing, changes.leaving(playing.view.company.seats[idle]))
    play(playing, "buy 1", DRAW, "settle")
    table(lotterie(["Sabnie"]), "buy 1", DRAW, store=store)
    told = rename(store, "Sabnie", "sabine")
    assert "merged. A seat that played no round is still called Sabnie (evening 1)." in told
    assert [(r.seat.name, r.evenings) for r in records(store)[0]] == [("Sabine", 2)]


def test_two_who_are_about_to_play_are_two_people(store):
    table(lotterie(["Sabnie", "Sabine"]), store=store)
    with refused(Reason.SAT_TOGETHER):
        rename(store, "Sabnie", "Sabine")


def test_the_move_that_meets_a_new_name_is_shown_whole(store):
    playing = table(lotterie(), "buy 1", "draw," * 4, store=store)
    opened = Table(playing.venue, playing.evening, TableSettings())
    rename(store, "Anna", "Anne")
    playing.venue.clock.do(opened.ask(Wish("draw")))
    assert (director := opened.director).pacer.frame.is_suspense
    assert director.view.name_of(0) == "Anne"


def test_a_swap_of_names_is_told_without_its_detour(store):
    playing = table(lotterie(["Sabnie", "Sabine"]), store=store)
    make(playing, changes.leaving(playing.view.company.seats[1]))
    rename(store, "Sabnie", "Sabine")
    shown = playing.look().table.director.pacer.frame
    told = [(event.before, event.seat.name) for event in shown.events]
    assert told == [("Sabnie", "Sabine"), ("Sabine", "Sabnie")]


def test_the_full_screen_s_settlement_follows_it(store):
    table(lotterie(), ROUND, "settle", store=store)
    screen = Screen(1, store)
    rename(store, "Anna", "Anne")
    screen.wait(2)
    screen.type("m")
    assert list(names(store).values()) == [["Anne", "22"]] * 2
