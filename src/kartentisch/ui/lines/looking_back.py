"""The settlement, a replay, the history and the statistics as text."""

import math
import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from rich.cells import cell_len

from kartentisch.catalogue import GAMES
from kartentisch.core.company import SeatId
from kartentisch.core.moves import RoundOver
from kartentisch.drawing import figures
from kartentisch.history.achievements import Achievements
from kartentisch.history.replay import Replay
from kartentisch.history.review import review, settlement_heading
from kartentisch.history.stats import Scope, season
from kartentisch.protocols import PLAYERS
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Store
from kartentisch.ui.lines.console import Console
from kartentisch.ui.wording import achievements, summaries
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import company, words
from kartentisch.vocabulary.language import _, command, moment, number, signed

_BALANCES_READ_OUT = 12

_SPARED_WHEN_NARROW = ((), ("best_round",), ("best_round", "staked", "won"))


def print_settlement(
    console: Console,
    played: Playthrough,
    found: Achievements | None = None,
    you: SeatId | None = None,
    *,
    coached: bool = False,
) -> None:
    view, past = replace(played.view, you=you), review(played)
    console.say("", ", ".join(settlement_heading(played)) + ".")
    if played.game.puzzle:
        console.say(achievements.solved(played))
        console.say_all([achievements.streak(found.record)] if found and found.record else [])
        console.say(_("To share:"), "", achievements.to_share(played, with_command=True))
        return
    if played.rounds > 1:
        for seat, balances in zip(view.company.seats, past.balances, strict=True):
            console.say(f"{words.seat_name(seat)}: {_course(balances)}")
    console.say(summaries.biggest_win(view, past) or summaries.outcome(view, past))
    console.say_all(achievements.bests(found, view) if found else [])
    console.say_all([found.mistake.told] if found and found.mistake else [])
    if coached and played.game.hindsight:
        console.say_all(played.game.hindsight.luck_and_skill(view, past.events, None))
    flags = (
        f" --{rule.replace('_', '-')} {value}"
        for rule, value in played.setup.rules.as_text().items()
        if value != str(played.setup.rules.CHOICES[rule][0])
    )
    bots = sum(seat.bot is not None for seat in played.setup.seats)
    people = len(played.setup.seats) - bots
    again = f"{command()} {played.setup.game} --deal {played.deal}{''.join(flags)}"
    again += f" --players {people}" if people > 1 and PLAYERS not in played.game.questions else ""
    again += f" --bots {bots}" if bots else ""
    again += f" --rounds {played.setup.rounds}" if played.setup.rounds else ""
    console.say(_("The same cards again: {command}", command=again))
    console.say_all(company.payment(*payment) for payment in company.payments(view))
    console.say(_("Final balances:"))
    # Scripts read these last lines, so their numbers are written alike in every language.
    names = [*(seat.name for seat in view.company.seats), "Bank"]
    for name, balance in zip(names, [*view.balances, view.bank], strict=True):
        console.say(f"{name} {balance:+}" if balance else f"{name} 0")


def _course(balances: Sequence[int]) -> str:
    """A chart in words: the balance after at most a dozen evenly spaced rounds."""
    rounds = len(balances) - 1
    step = -(-rounds // _BALANCES_READ_OUT)
    shown = [*range(step, rounds, step), rounds]
    stations = (
        _("{balance} after round {round}", balance=signed(balances[round_]), round=round_)
        for round_ in shown
    )
    return ", ".join(stations) + "."


def print_replay(console: Console, played: Playthrough) -> None:
    game = played.game
    first = (steps := Replay(played))[0].view
    console.say(f"{game.title_of(played.setup)}: {words.company(first.company.seats)}.")
    console.say_all([company.holds_the_bank(first.holder)] if first.holder else [])
    console.say_all(game.wording.cards(first) if game.puzzle else [])
    for step in steps:
        console.say_all(game.narrate(step.events, step.view))
        console.say_all(_("Coach: {advice}", advice=lesson) for lesson in game.lessons(step))
        if any(isinstance(event, RoundOver) for event in step.events):
            console.say_all(game.status(step.view))
    if played.view.settled:
        print_settlement(console, played)
    else:
        console.say(_("The evening is unfinished."), *game.status(played.view))


def print_history(console: Console, store: Store, style: figures.Style) -> None:
    entries = store.entries()
    rows = [
        [
            *(str(entry.id), moment(entry.dated), entry.title),
            *(number(entry.standing.rounds), summaries.entry_state(entry)),
            summaries.entry_result(entry),
        ]
        for entry in reversed(entries)
        if isinstance(entry, Entry)
    ]
    headers = ["ID", _("Date"), _("Game"), _("Rounds"), _("State"), _("Result")]
    if not style.charts:
        console.say_all(figures.sentences([_("Evening"), "", "", *headers[3:]], rows))
    elif rows:
        lines = figures.columns(headers, rows, "><<><<")
        console.say_all(figures.folded(lines, indent=8))
    console.say_all(explain(entry) for entry in entries if not isinstance(entry, Entry))
    if not entries:
        console.say(_("No evening has been stored yet."))


def print_stats(console: Console, store: Store, style: figures.Style, scope: Scope) -> None:
    found, columns = season(store, scope), summaries.record_columns()
    # The first column names the game, and is read out before each place.
    every = [column for column in columns if column not in ("place", "name", "game")]
    width = shutil.get_terminal_size().columns if figures.is_capable_terminal() else math.inf
    for game, records in groupby([*found.overall, *found.records], attrgetter("game")):
        cells, title = list(map(summaries.record_cells, records)), summaries.ranking_title(game)
        for spared in _SPARED_WHEN_NARROW:
            shown = [column for column in every if column not in spared]
            headers = [title + ("" if style.charts else ","), *map(columns.__getitem__, shown)]
            rows = [[f"{c['place']}. {c['name']}", *map(c.__getitem__, shown)] for c in cells]
            table = list(figures.table(headers, rows, "<" + ">" * len(shown), style))
            if not style.charts or cell_len(table[0]) <= width:
                break
        console.say(*table, "")
    for record in found.records:
        title = f"{words.seat_name(record.seat)}, {GAMES[record.game].title}"
        console.say(_("{title}: balance over time", title=title) + ("" if style.charts else "."))
        balances = record.balances()
        console.say(
            *figures.balance_chart(balances, style) if style.charts else [_course(balances)]
        )
        console.say(*summaries.best_choices(record), "")
    console.say_all(map(explain, found.damaged))
    if found.numbered_left_out:
        how = _("“{command} stats --numbered” counts them too.")
        console.say(f"{summaries.left_out(found)} {how}")
    elif not found.records and (scope.since or scope.until):
        console.say(_("No round was played in that time."))
    elif not found.records and not found.damaged:
        console.say(_("No round has been played yet."))
