"""Whole evenings and records in a few words."""

from collections.abc import Sequence
from datetime import date, datetime

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.rules import View
from kartentisch.table.archive import Entry
from kartentisch.table.draft import Draft
from kartentisch.table.review import Review
from kartentisch.table.room import Room
from kartentisch.table.stats import Record, Season
from kartentisch.table.table import Table
from kartentisch.text import words
from kartentisch.text.language import _, moment, ngettext, number, percent, signed
from kartentisch.wording.problems import because

_SHARES_TOLD = 8


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count)


def settlement_heading(table: Table) -> list[str]:
    parts = [table.game.title, _("Settlement"), rounds(table.rounds)]
    return [*parts, _("numbered: cards set beforehand")] if table.numbered else parts


def ranking(view: View) -> list[tuple[int, Seat]]:
    """Place and seat, the best first. Equal balances share a place."""
    places = ((place_of(view.balances[s.id], view.balances), s) for s in view.company.seats)
    return sorted(places, key=lambda pair: pair[0])


def place_of(balance: int, balances: Sequence[int]) -> int:
    return 1 + sum(other > balance for other in balances)


def outcome(view: View, review: Review) -> str:
    if not review.rounds:
        return _("No round was played.")
    best = max(view.balances)
    leaders = [seat.name for place, seat in ranking(view) if place == 1]
    if best > 0 and len(leaders) == 1:
        return _("The evening goes to {name}!", name=leaders[0])
    if best > 0:
        return _("A shared first place!")
    return _("The evening goes to the bank.") if view.bank else _("All square.")


def biggest_win(view: View, review: Review) -> str:
    if (win := review.biggest_win) is None:
        return _("Nobody beat the bank.") if review.rounds else ""
    return _(
        "Biggest single win: {amount} for {name} in round {round}.",
        amount=win.amount,
        name=view.name_of(win.seat),
        round=win.round,
    )


def highlights(view: View, review: Review) -> str:
    return f"{GAMES[view.setup.game].why_ended(view)} {biggest_win(view, review)}".lstrip()


def open_table(room: Room) -> list[str]:
    """What tells it from the others: game, people, round, and when it was opened."""
    phase, opened = room.phase, datetime.fromtimestamp(room.opened)
    if isinstance(phase, Draft):
        stage = _("being set up")
    else:
        stage = _("settled") if phase.view.settled else phase.game.heading(phase.view)[1]
    since = f"{opened:%H:%M}" if opened.date() == date.today() else moment(opened)
    parts = phase.game.title, ", ".join(room.people()), stage, _("since {time}", time=since)
    return list(filter(None, parts))


def continue_offer(entry: Entry) -> str:
    return _(
        "An evening of {game} is unfinished: {players}, last played {when}.",
        game=GAMES[entry.setup.game].title,
        players=words.company(entry.company.present),
        when=moment(entry.played),
    )


def loss(table: Table) -> str:
    """For a table that is not saved, so that its score can be written down."""
    assert table.unsaved
    return _(
        "The latest moves of {game} could not be saved: {cause}. The balances were: {all}.",
        game=table.game.title,
        cause=because(table.unsaved),
        all=balances(table),
    )


def farewell(table: Table) -> str | None:
    """How things stand, for someone who leaves."""
    if table.unsaved:
        return loss(table)
    if table.view.settled:
        return _("Balances: {all}.", all=balances(table))
    if table.id is None:
        return None
    return _("The evening is saved. To go on: {command} resume {id}", id=str(table.id))


def balances(table: Table) -> str:
    each = [f"{seat.name} {signed(chips)}" for seat, chips in table.view.company.standings()]
    return ", ".join(each if table.view.holder else [*each, f"Bank {signed(table.view.bank)}"])


def entry_progress(entry: Entry) -> str:
    return _("settled") if entry.standing.settled else _("unfinished")


def entry_state(entry: Entry) -> str:
    state = entry_progress(entry)
    return _("{state}, numbered", state=state) if entry.numbered else state


def entry_result(entry: Entry) -> str:
    seats = entry.company.standings()
    return ", ".join(f"{words.seat_name(seat)} {signed(balance)}" for seat, balance in seats)


def delete_question(evening: int) -> str:
    return _("Delete evening {id} for good?", id=str(evening))


def record_columns() -> dict[str, str]:
    """The headings of `record_cells`."""
    return {
        "place": _("Place"),
        "name": _("Name"),
        "game": _("Game"),
        "evenings": _("Evenings"),
        "evenings_won": _("Wins"),
        "rounds": _("Rounds"),
        "staked": _("Staked"),
        "won": _("Received"),
        "best_round": _("Best round"),
        "balance": _("Balance"),
    }


def record_cells(record: Record) -> dict[str, str]:
    counts = ("place", "evenings", "evenings_won", "rounds", "staked", "won")
    return {
        "name": words.seat_name(record.seat),
        "game": GAMES[record.game].title,
        **{column: number(getattr(record, column)) for column in counts},
        "best_round": signed(record.best_round),
        "balance": signed(record.balance),
        "best_share": percent(record.best_choices / record.choices) if record.choices else "–",
    }


def best_choices(record: Record) -> list[str]:
    if not record.choices:
        return []
    share, course = record_cells(record)["best_share"], record.best_over_time(_SHARES_TOLD).values()
    facts = {"best": record.best_choices, "made": record.choices, "share": share}
    told = [_("Best choices: {best} of {made} ({share}).", **facts)]
    over_time = _("Over time: {shares}.", shares=", ".join(map(percent, course)))
    return [*told, over_time] if len(course) > 1 else told


def left_out(season: Season) -> str:
    return ngettext(
        "{count} numbered evening is left out, because its cards could be known.",
        "{count} numbered evenings are left out, because their cards could be known.",
        season.numbered_left_out,
    )


def renamed(name: str, evenings: int) -> str:
    if not evenings:
        return _("The name is {name} already. Nothing was changed.", name=name)
    return ngettext(
        "The name is now {name}, in {count} evening.",
        "The name is now {name}, in {count} evenings.",
        evenings,
        name=name,
    )
