"""The commands that look back on stored evenings."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from kartentisch.history import export
from kartentisch.hosts.cli import flags, opening, play
from kartentisch.hosts.cli.way_out import failing_if_stopped
from kartentisch.store.errors import DamagedEvening, EveningRef
from kartentisch.store.files import write_new
from kartentisch.ui.lines import looking_back
from kartentisch.ui.lines.console import Console
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain, not_written
from kartentisch.vocabulary.language import _


def commands() -> list[click.Command]:
    delete = click.Option(
        ["--delete"], type=flags.whole(), metavar="ID", help=_("Delete this evening.")
    )
    yes = click.Option(["--yes"], is_flag=True, help=_("Delete without asking."))
    kind = click.Option(
        ["--format", "kind"],
        type=click.Choice(export.FORMATS),
        help=_("json (the default), or csv for a spreadsheet."),
    )
    every = click.Option(["--all", "every"], is_flag=True, help=_("All evenings in one file."))
    output = click.Option(
        ["--output"],
        type=click.Path(path_type=Path),
        metavar=_("FILE"),
        help=_("Write to this new file instead of printing."),
    )
    return [
        click.Command(
            "history",
            help=_("List the stored evenings, or delete one."),
            callback=_history,
            params=[delete, yes, *flags.shared("plain")],
        ),
        click.Command(
            "replay",
            help=_("Step through an evening; by default the one played last."),
            callback=_replay,
            params=[flags.evening(), *flags.shared("plain", "no-animation")],
        ),
        click.Command(
            "export",
            help=_("Export an evening; by default the one played last."),
            callback=_export,
            params=[flags.evening(), every, kind, output, *flags.shared()],
        ),
    ]


def _history(delete: int | None, yes: bool) -> None:
    console, store = Console(), opening.store()
    if delete is None:
        looking_back.print_history(console, store, flags.style())
        return
    evening = store.exact(EveningRef(delete))
    with suppress(DamagedEvening):  # those can be deleted too
        _played, entry = store.load(evening)
        console.say(
            f"{entry.title}, {summaries.entry_state(entry)}: {summaries.entry_result(entry)}"
        )
    if yes or flags.agrees(console, summaries.delete_question(delete)):
        store.delete(evening)
        console.say(_("Deleted."))


def _replay(evening: int | None) -> None:
    store = opening.store()
    played, _entry = store.load(opening.chosen_evening(store, evening))
    if flags.wants_full_screen():
        play.full_screen(opening.venue(), played)
    else:
        looking_back.print_replay(Console(), played)


@failing_if_stopped()
def _export(evening: int | None, every: bool, kind: str | None, output: Path | None) -> None:
    kind = kind or ("csv" if output and output.suffix.lower() == ".csv" else "json")
    if every and evening is not None:
        raise click.UsageError(_("Please give either an evening's number or --all."))
    store = opening.store()
    chosen = opening.chosen_evening(store, evening)
    if every:
        data, damaged = export.all_exported(store, kind)
        for damage in damaged:
            print(explain(damage), file=sys.stderr)
    else:
        data = export.exported(store, chosen, kind)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        write_new(output, data)
    except OSError as error:
        raise click.ClickException(not_written(output, error)) from None
