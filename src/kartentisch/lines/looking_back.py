"""The settlement, a replay, the history and the statistics as text."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import RoundOver
from kartentisch.drawing import figures
from kartentisch.lines.console import Console
from kartentisch.table.archive import Archive, Entry
from kartentisch.table.review import review
from kartentisch.table.stats import records
from kartentisch.table.table import Table
from kartentisch.text import words
from kartentisch.text.language import _, command, moment, number, signed
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain

_BALANCES_READ_OUT = 12


def print_settlement(console: Console, table: Table, *, coached: bool = False) -> None:
    view, past = table.view, review(table)
    console.say("", ", ".join(summaries.settlement_heading(table)) + ".")
    if table.rounds > 1:
        for seat, balances in zip(view.company.seats, past.balances, strict=True):
            console.say(f"{words.seat_name(seat)}: {_course(balances)}")
    console.say(summaries.biggest_win(view, past))
    if coached and table.game.hindsight:
        console.say_all(table.game.hindsight(view, past.events))
    flags = (
        f" --{rule.replace('_', '-')} {value}"
        for rule, value in table.setup.rules.as_text().items()
        if value != str(table.setup.rules.CHOICES[rule][0])
    )
    bots = sum(seat.bot is not None for seat in view.company.seats)
    again = f"{command()} {table.setup.game} --deal {table.deal}{''.join(flags)}"
    again += f" --bots {bots}" if bots else ""
    console.say(_("The same cards again: {command}", command=again), _("Final balances:"))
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


def print_replay(console: Console, table: Table) -> None:
    game = table.game
    console.say(f"{game.title}: {words.company(table.view.company.seats)}.")
    for step in table.replay():
        console.say_all(game.wording.narrate(step.events, step.view))
        if any(isinstance(event, RoundOver) for event in step.events):
            console.say_all(game.status(step.view))
    if table.view.settled:
        print_settlement(console, table)
    else:
        console.say(_("The evening is unfinished."), *game.status(table.view))


def print_history(console: Console, archive: Archive, style: figures.Style) -> None:
    entries = archive.entries()
    rows = [
        [
            *(str(entry.id), moment(entry.played), GAMES[entry.setup.game].title),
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
        console.say_all(_folded(lines) if figures.is_capable_terminal() else lines)
    console.say_all(explain(entry) for entry in entries if not isinstance(entry, Entry))
    if not entries:
        console.say(_("No evening has been stored yet."))


def _folded(lines: Iterable[str]) -> Iterator[str]:
    """Long rows break between words and are indented, so the list keeps its shape."""
    from kartentisch.drawing.canvas import wrapped

    width = shutil.get_terminal_size().columns
    for line in lines:
        first = line if cell_len(line) <= width else wrapped(line, width)[0]
        yield first
        yield from (" " * 8 + rest for rest in wrapped(line[len(first) :].lstrip(), width - 8))


def print_stats(console: Console, archive: Archive, style: figures.Style) -> None:
    found, damaged = records(archive)
    for game in GAMES:
        if of_game := [record for record in found if record.game == game]:
            headers = [GAMES[game].title, *summaries.record_headers()[2:]]
            rows = [[name, *rest] for name, _game, *rest in map(summaries.record_cells, of_game)]
            headers[0] += "" if style.charts else ","
            console.say(*figures.table(headers, rows, "<>>>>>>", style), "")
    for record in found:
        if record.rounds:
            title = f"{words.seat_name(record.seat)}, {GAMES[record.game].title}"
            console.say(
                _("{title}: balance over time", title=title) + ("" if style.charts else ".")
            )
            balances = record.balances()
            console.say(
                *figures.balance_chart(balances, style) if style.charts else [_course(balances)], ""
            )
    console.say_all(map(explain, damaged))
    if not found and not damaged:
        console.say(_("No evening has been stored yet."))
