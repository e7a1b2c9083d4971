"""The commands that play in the terminal."""

from functools import partial

import click

from kartentisch.cli import flags, serve
from kartentisch.games import LOTTERIE
from kartentisch.games.lotterie import MOST_PLAYERS
from kartentisch.journal.errors import NoSuchEvening
from kartentisch.plain import evening as plain_evening
from kartentisch.plain import menu as plain_menu
from kartentisch.plain import setup as plain_setup
from kartentisch.plain.console import Console
from kartentisch.presentation import words
from kartentisch.presentation.language import _
from kartentisch.presentation.menu import Go
from kartentisch.presentation.options import Options
from kartentisch.table.table import Table


def menu() -> None:
    if click.get_current_context().invoked_subcommand:
        return
    options = flags.options()
    if flags.wants_full_screen():
        full_screen(options)
    else:
        _follow(plain_menu.run(Console(), options), options)


def game_command(game: str) -> click.Command:
    new = click.Option(["--new"], is_flag=True, help=_("Do not offer to continue an evening."))
    bots = click.Option(
        ["--bots"],
        type=flags.whole(0, MOST_PLAYERS - 1),
        default=0,
        metavar="N",
        help=_("Computer players, seated after the people."),
    )
    return click.Command(
        game,
        help=f"{words.game_name(game)}: {words.game_pitch(game)}",
        short_help=_("Play {game}", game=words.game_name(game)) + ".",
        callback=partial(_play, game),
        params=[
            *(new, flags.deal(), *([bots] if game == LOTTERIE else [])),
            *(*flags.house_rules(game), *flags.shared(*flags.PLAYING)),
        ],
    )


def resume_command() -> click.Command:
    return click.Command(
        "resume",
        help=_("Continue an evening; by default the latest unfinished one."),
        callback=_resume,
        params=[flags.evening(), *flags.shared("plain", "coach", "no-animation")],
    )


def full_screen(
    options: Options, start: str | Table | None = None, *, replay: bool = False
) -> None:
    from kartentisch.terminal.app import run

    go, farewell = run(options, start, replay=replay)
    if farewell:
        print(farewell)
    _follow(go, options)


def _follow(go: Go, options: Options) -> None:
    if go in (Go.BROWSER, Go.PHONES):
        serve.start(options, lan=go is Go.PHONES)


def _play(game: str, new: bool, deal: int | None, bots: int = 0, **rules: str | None) -> None:
    options = flags.options(game, rules)
    options.deal, options.bots = deal, bots
    options.offer_to_continue = not (new or deal is not None or bots or any(rules.values()))
    if flags.wants_full_screen():
        full_screen(options, game)
    else:
        console = Console()
        table = plain_setup.open_table(console, options, game)
        plain_evening.play(console, table, coached=options.coach)


def _resume(evening: int | None) -> None:
    options = flags.options()
    journal = options.journal or flags.journal()  # the latter refuses --no-save
    if evening is None and (evening := journal.latest(unfinished=True)) is None:
        if journal.latest() is None:
            raise NoSuchEvening(None)
        raise click.ClickException(_("There is no unfinished evening."))
    table = Table.resume(journal, evening)
    if table.view.settled:
        raise click.ClickException(
            _("Evening {id} has been settled. “{command} replay {id}” shows it.", id=str(evening))
        )
    if flags.wants_full_screen():
        full_screen(options, table)
    else:
        plain_evening.play(Console(), table, coached=options.coach)
