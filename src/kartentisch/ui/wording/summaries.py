"""Whole evenings and records in a few words."""

from datetime import date, datetime

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.rules import View
from kartentisch.history.awards import Feat
from kartentisch.history.renaming import Renaming, named
from kartentisch.history.review import Review
from kartentisch.history.stats import OVERALL, PlayerRecord, Season
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Entry
from kartentisch.table.table import Table
from kartentisch.ui.wording.problems import because
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import N_, _, moment, ngettext, number, percent, signed

_SHARES_TOLD = 8
_FEATS = {
    Feat.MOST_HITS: N_("Most hits: {figure}"),
    Feat.BIGGEST_WIN: N_("Biggest win: {figure}"),
    Feat.UNLUCKIEST: N_("Unluckiest"),
}
_OWN_PAYMENTS = {  # by whether one pays, and whether the other is the bank
    (True, True): N_("You owe the bank {amount}."),
    (True, False): N_("You owe {name} {amount}."),
    (False, True): N_("You get {amount} from the bank."),
    (False, False): N_("You get {amount} from {name}."),
}


def ranking(view: View, review: Review) -> list[tuple[str, Seat]]:
    """Place and seat, the best first. Equal balances share one; it takes a round to get any."""
    ranked = sorted((view.balances[seat] for seat in review.played), reverse=True)
    seats = sorted(
        view.company.seats, key=lambda s: (s.id not in review.played, -view.balances[s.id])
    )
    return [
        (str(1 + ranked.index(view.balances[seat.id])) if seat.id in review.played else "–", seat)
        for seat in seats
    ]


def outcome(view: View, review: Review) -> str:
    if not review.rounds:
        return _("No round was played.")
    best = max(view.balances)
    leaders = [seat.id for place, seat in ranking(view, review) if place == "1"]
    if best > 0 and len(leaders) == 1:
        return words.about(view, leaders[0], N_("You win!"), N_("{name} wins!"))
    if best > 0:
        return _("A shared first place!")
    return _("The bank wins.") if view.bank else _("All square.")


def awards(review: Review, seat: SeatId) -> list[str]:
    own = (award for award in review.awards if award.seat == seat)
    return [_(_FEATS[award.feat], figure=award.figure) for award in own]


def own_payments(view: View) -> list[str]:
    """What whoever is addressed owes or gets."""
    told = []
    for payer, payee, amount in view.company.payments() if view.you is not None else ():
        if view.you in (payer, payee):
            other = payee if view.you == payer else payer
            text = _OWN_PAYMENTS[view.you == payer, other is None]
            told.append(_(text, amount=amount, name="" if other is None else view.name_of(other)))
    return told


def biggest_win(view: View, review: Review) -> str:
    if (win := review.biggest_win) is None:
        return _("Nobody beat the bank.") if review.rounds else ""
    yours = N_("Your biggest win: {amount} in round {round}.")
    theirs = N_("Biggest single win: {amount} for {name} in round {round}.")
    return words.about(view, win.seat, yours, theirs, amount=win.amount, round=win.round)


def highlights(view: View, review: Review) -> str:
    return f"{GAMES[view.setup.game].why_ended(view)} {biggest_win(view, review)}".lstrip()


def open_table(table: Table) -> list[str]:
    """What tells it from the others: game, people, round, and when it was opened."""
    phase, opened = table.phase, datetime.fromtimestamp(table.opened)
    stage = phase.heading()[1] if table.evening else _("being set up")  # as far as it is shown
    since = f"{opened:%H:%M}" if opened.date() == date.today() else moment(opened)
    title = phase.game.title_of(table.evening.played.setup) if table.evening else phase.game.title
    parts = title, ", ".join(phase.names()), stage, _("since {time}", time=since)
    return list(filter(None, parts))


def tab_title(table: Table) -> str:
    return " · ".join(open_table(table))


def continue_offer(entry: Entry) -> str:
    return _(
        "An evening of {game} is unfinished: {players}, last played {when}.",
        game=entry.title,
        players=words.company(entry.company.present),
        when=moment(entry.played),
    )


def loss(evening: LiveEvening) -> str:
    """For an evening that is not saved, so that its score can be written down."""
    assert evening.unsaved
    return _(
        "The latest moves of {game} could not be saved: {cause}. The balances were: {all}.",
        game=evening.played.game.title,
        cause=because(evening.unsaved),
        all=balances(evening.played.view),
    )


def farewell(evening: LiveEvening) -> str | None:
    """How things stand, for someone who leaves."""
    if evening.unsaved:
        return loss(evening)
    if evening.played.view.settled and evening.played.game.puzzle:
        return None
    if evening.played.view.settled:
        return _("Balances: {all}.", all=balances(evening.played.view))
    if evening.id is None:
        return None
    return _("The evening is saved. To go on: {command} resume {id}", id=str(evening.id))


def balances(view: View) -> str:
    each = [f"{seat.name} {signed(chips)}" for seat, chips in view.company.standings()]
    return ", ".join(each if view.holder else [*each, f"Bank {signed(view.bank)}"])


def entry_progress(entry: Entry) -> str:
    if entry.game.puzzle:
        return _("solved") if entry.standing.settled else _("unfinished")
    return _("settled") if entry.standing.settled else _("unfinished")


def entry_state(entry: Entry) -> str:
    state = entry_progress(entry)
    is_numbered = entry.numbered and not entry.game.puzzle
    return _("{state}, numbered", state=state) if is_numbered else state


def rounds_and_state(entry: Entry) -> str:
    moves, rounds, settled, *_rest = entry.standing
    if entry.game.puzzle:
        tries = [ngettext("{count} try", "{count} tries", rounds)] if settled else []
        return ", ".join([*tries, entry_state(entry)])
    is_in_first = moves and not (rounds or settled)
    return f"{_('in round 1') if is_in_first else words.rounds(rounds)}, {entry_state(entry)}"


def entry_result(entry: Entry) -> str:
    if entry.game.puzzle:
        return entry.company.seats[0].name
    seats = entry.company.standings()
    return ", ".join(f"{words.seat_name(seat)} {signed(balance)}" for seat, balance in seats)


def delete_question(evening: int) -> str:
    return _("Delete evening {id} for good?", id=str(evening))


def ranking_title(game: str) -> str:
    return _("Overall") if game == OVERALL else GAMES[game].title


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


def record_cells(record: PlayerRecord) -> dict[str, str]:
    counts = ("place", "evenings", "evenings_won", "rounds", "staked", "won")
    return {
        "name": words.seat_name(record.seat),
        "game": ranking_title(record.game),
        **{column: number(getattr(record, column)) for column in counts},
        "best_round": signed(record.best_round),
        "balance": signed(record.balance),
        "best_share": percent(record.best_choices / record.choices) if record.choices else "–",
    }


def best_choices(record: PlayerRecord) -> list[str]:
    if not record.choices:
        return []
    share, course = record_cells(record)["best_share"], record.best_over_time(_SHARES_TOLD).values()
    facts = {"best": record.best_choices, "made": record.choices, "share": share}
    told = [_("Best choices: {best} of {made} ({share}).", **facts)]
    over_time = _("Over time: {shares}.", shares=", ".join(map(percent, course)))
    return [*told, over_time] if len(course) > 1 else told


def left_out(season: Season) -> str:
    return ngettext(
        "{count} numbered evening is left out: its cards could be known.",
        "{count} numbered evenings are left out: their cards could be known.",
        season.numbered_left_out,
    )


def merge_question(renaming: Renaming) -> tuple[str, str]:
    return (
        _("Are {name} and {other} the same person?", name=renaming.old, other=renaming.new),
        _("Their evenings are then counted together. That cannot be undone."),
    )


def renamed(renaming: Renaming) -> list[str]:
    old, new, told = renaming.old, renaming.new, []
    if evenings := len(renaming.moves):
        told.append(
            ngettext(
                "The name is now {name}, in {count} evening.",
                "The name is now {name}, in {count} evenings.",
                evenings,
                name=new,
            )
        )
    if renaming.merges:
        told.append(_("{name} and {other} have been merged.", name=old, other=new))
    if ids := named(renaming.unused_seats):
        unused = _(
            "A seat that played no round is still called {name} (evening {ids}).", name=old, ids=ids
        )
        told.append(unused)
    return told or [_("The name is {name} already. Nothing was changed.", name=new)]
