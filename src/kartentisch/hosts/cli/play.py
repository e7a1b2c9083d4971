"""The commands that play in the terminal."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, TypeVar

import click

from kartentisch.catalogue import GAMES, PUZZLE
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import MOST_ROUNDS
from kartentisch.history import daily
from kartentisch.hosts.cli import flags, opening, serve
from kartentisch.hosts.cli.way_out import way_out
from kartentisch.protocols import PLAYERS, Game
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.table import Table
from kartentisch.table.venue import Venue
from kartentisch.ui.lines import evening as plain_evening
from kartentisch.ui.lines import menu as plain_menu
from kartentisch.ui.lines import setup as plain_setup
from kartentisch.ui.lines.console import Console
from kartentisch.ui.lines.waiting import VenueConsole
from kartentisch.ui.wording.menu import Go
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary.language import _

Start = TypeVar("Start", str, LiveEvening, daily.DailyRequest)


def menu() -> None:
    if click.get_current_context().invoked_subcommand:
        return
    venue = opening.venue()
    venue.recall_house_rules()
    if flags.wants_full_screen():
        full_screen(venue)
    else:
        with way_out(console := VenueConsole(venue), partial(_unfinished, venue)):
            go = plain_menu.run(console)
        _follow(go, venue)


def game_command(game: Game[Any]) -> click.Command:
    new = click.Option(["--new"], is_flag=True, help=_("Do not offer to continue an evening."))
    bots = click.Option(
        ["--bots"],
        type=flags.whole(0, game.setup.MOST_PLAYERS - 1),
        default=0,
        metavar="N",
        help=_("Computer players, seated after the people."),
    )
    players = click.Option(
        ["--players"],
        type=flags.whole(1, game.setup.MOST_PLAYERS),
        metavar="N",
        help=_("How many people are playing; by default one."),
    )
    rounds = click.Option(
        ["--rounds"],
        type=flags.whole(1, MOST_ROUNDS),
        metavar="N",
        help=_("A match: it is settled after so many rounds."),
    )
    company = [*([] if PLAYERS in game.questions else [players]), *([bots] if game.bots else [])]
    return click.Command(
        game.name,
        help=f"{game.title}: {_(game.pitch)}",
        short_help=_("Play {game}", game=game.title) + ".",
        callback=partial(_play, game.name),
        params=[
            *(new, flags.deal(), *company, rounds),
            *(*flags.house_rules(game), *flags.shared(*flags.PLAYING)),
        ],
    )


def daily_command() -> click.Command:
    return click.Command(
        "daily",
        help=f"{_('Puzzle of the day')}: {_(PUZZLE.pitch)}",
        short_help=_("Play the puzzle of the day."),
        callback=_daily,
        params=[
            click.Option(
                ["--date", "day"], type=_day, metavar=_("DATE"), help=_("Another day's puzzle.")
            ),
            click.Option(["--new"], is_flag=True, help=_("Ask for the name, for someone else.")),
            *flags.shared(*flags.PLAYING),
        ],
    )


def resume_command() -> click.Command:
    return click.Command(
        "resume",
        help=_("Continue an evening; by default the latest unfinished one."),
        callback=_resume,
        params=[flags.evening(), *flags.shared("plain", "coach", "coach-after", "no-animation")],
    )


def full_screen(
    venue: Venue, start: str | LiveEvening | daily.DailyRequest | Playthrough | None = None
) -> None:
    from kartentisch.ui.terminal.app import run
    from kartentisch.ui.terminal.scenes.menu import open_stage

    stage = None
    with way_out(console := VenueConsole(venue), lambda: stage and stage.evening):
        go = run(stage := console.wait_for(open_stage(venue, start)))
    _follow(go, venue)


def _begin(venue: Venue, start: Start, in_lines: Callable[[VenueConsole, Start], Table]) -> None:
    if flags.wants_full_screen():
        full_screen(venue, start)
    else:
        with way_out(console := VenueConsole(venue), partial(_unfinished, venue)):
            plain_evening.play(console, in_lines(console, start))


def _unfinished(venue: Venue) -> LiveEvening | None:
    """After a settlement nothing follows the balances, which scripts read."""
    return next((each for each in venue.saver.evenings if not each.played.view.settled), None)


def _follow(go: Go, venue: Venue) -> None:
    if go in (Go.BROWSER, Go.PHONES):
        serve.start(venue, lan=go is Go.PHONES)


def _play(
    game: str,
    new: bool,
    deal: int | None,
    rounds: int | None,
    players: int | None = None,
    bots: int = 0,
    **rules: str | None,
) -> None:
    venue = opening.venue()
    venue.rules[game] = GAMES[game].house_rules.from_text(rules)
    venue.deal, venue.players, venue.bots = deal, players or 0, bots
    venue.rounds = rounds
    is_told = new or deal is not None or players or bots or rounds or any(rules.values())
    venue.offers_to_continue = not is_told
    if (players or 1) + bots > (most := GAMES[game].setup.MOST_PLAYERS):
        raise click.UsageError(explain(Refusal(Reason.NO_ROOM, high=most)))
    # Only at a terminal can the set-up ask for a second player by itself.
    is_fixed = players or not (PLAYERS in GAMES[game].questions or Console().is_interactive)
    if venue.rules[game].rotates and is_fixed and (players or 1) + bots < 2:
        why = explain(Refusal(Reason.TOO_FEW_TO_ROTATE))
        raise click.UsageError(f"{why} {_('Add --players 2 or --bots 1.')}")
    _begin(venue, game, plain_setup.open_game)


def _day(text: str) -> date:
    try:
        return daily.day_to_play(flags.day(text))
    except Refusal as refusal:
        raise click.BadParameter(explain(refusal)) from None


def _daily(day: date | None, new: bool) -> None:
    asked = daily.DailyRequest(daily.day_to_play(day), asks_name=new)
    _begin(opening.venue(), asked, plain_setup.open_daily)


def _resume(evening: int | None) -> None:
    venue = opening.venue()
    store = venue.store or opening.store()  # the latter refuses --no-save
    if evening is None:
        opening.chosen_evening(store, None)  # or it says that there is none at all
        for entry in store.entries(unfinished=True, most=1):
            evening = entry.id
    if evening is None:
        raise click.ClickException(_("There is no unfinished evening."))
    live = LiveEvening.loaded(store, opening.chosen_evening(store, evening))
    if live.played.view.settled:
        raise click.ClickException(
            _("Evening {id} has been settled. “{command} replay {id}” shows it.", id=str(evening))
        )
    _begin(venue, live, plain_setup.table_for)
