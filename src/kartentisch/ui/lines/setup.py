"""From choosing a game to an open table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kartentisch.catalogue import GAMES
from kartentisch.core.house_rules import HouseRules
from kartentisch.history import daily
from kartentisch.protocols import NAME, OFFER, PLAYERS, Game
from kartentisch.store.errors import DamagedEvening
from kartentisch.store.records import LiveEvening
from kartentisch.table.director import TableSettings
from kartentisch.table.draft import Draft
from kartentisch.table.table import Table
from kartentisch.ui.lines.console import Console
from kartentisch.ui.lines.waiting import VenueConsole
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import answers, rulebook, words
from kartentisch.vocabulary.keys import Do, Wish
from kartentisch.vocabulary.language import _, typed


def table_for(console: VenueConsole, start: Draft | LiveEvening) -> Table:
    settings = TableSettings(
        animated=False, asks_first=console.is_interactive, guards_results=False, notes_changes=False
    )
    return console.wait_for(Table.open(console.venue, start, settings))


def open_game(console: VenueConsole, name: str) -> Table:
    console.say(f"{GAMES[name].title}. {_(GAMES[name].pitch)}")
    if evening := _continued(console, name):
        return table_for(console, evening)
    table = table_for(console, draft := console.venue.draft(name))
    if console.is_interactive:
        console.say(_("Type “{word}” to go back one question.", word=_("back")))
        console.say(_("Type “{word} 10” for a match of ten rounds.", word=_("rounds")))
    while draft.question:
        if console.is_interactive:
            console.say_all(_suggestions(table, draft))
        hint = _("empty: {answer}", answer=draft.retyping) if draft.retyping else draft.hint()
        console.ask(f"{draft.prompt()} ({hint})", partial(_answer, console, table, draft))
    console.say_all(f"{words.seat_name(seat)}: {style}." for seat, style in draft.bot_seats())
    return table


def open_daily(console: VenueConsole, asked: daily.DailyRequest) -> Table:
    venue = console.venue
    console.say(f"{words.puzzle_title(asked.day)}. {' '.join(daily.PARTS.explanation())}")
    known = console.wait_for(venue.daily_names()) if console.is_interactive else []
    if asked.asks_name or not known:
        hint = _(NAME.hint, name=daily.name_for(""))
        known = [console.ask(f"{_(NAME.prompt)} ({hint})", daily.name_for)]
    else:
        console.say(
            _("{name} is playing.", name=known[0]),
            _("“{command} daily --new” is for someone else."),
        )
    return table_for(console, console.wait_for(venue.daily_attempt(asked.day, known[0])))


def confirm(console: Console, question: str) -> bool:
    return console.ask(f"{question} ({_('y or n')})", answers.yes_or_no)


def print_rules(console: Console, game: Game[Any], rules: HouseRules) -> None:
    # A screen reader would read the mark out as "black diamond", so it becomes words.
    for page in game.rules_pages(rules, rulebook.Device.LINES):
        console.say("", f"{page.title}:")
        console.say_all(text.replace(rulebook.OURS, _("Our choice:")) for text in page.paragraphs)
        console.say_all(f"  {term}: {meaning}" for term, meaning in page.table)
    console.say("")


def _continued(console: VenueConsole, game: str) -> LiveEvening | None:
    venue = console.venue
    entry = console.wait_for(venue.evening_to_offer(game)) if console.is_interactive else None
    if entry is None:
        return None
    console.say(summaries.continue_offer(entry))
    if not confirm(console, _("Continue it?")):
        return None
    try:
        return console.wait_for(venue.resume(entry.ref))
    except DamagedEvening as damage:
        console.say(explain(damage))
        return None


def _suggestions(table: Table, draft: Draft) -> Iterator[str]:
    if table.earlier and not draft.people and draft.question is not OFFER:
        players = words.company(table.earlier)
        yield _("Type “{word}” to play as last time: {players}.", word=_("again"), players=players)
    if PLAYERS not in draft.game.questions and not draft.asks_name:
        people, word = max(draft.expected, len(draft.people)), _("more")
        yield _("People: {count}. Type “{word}” for one more.", count=people, word=word)
    if draft.game.bots and (draft.question is PLAYERS or (draft.is_typed and not draft.asks_name)):
        yield _("Computer players: {count}. + adds one, - removes one.", count=draft.bots)
    elif draft.game.bots and draft.choices:
        yield _("At the table: {players}", players=words.company(draft.seats())) + "."


def _extra(draft: Draft, word: str) -> str | None:
    """The wish that a word stands for at a terminal. Piped input has only answers."""
    if word in typed("back"):
        return Do.BACK
    if word in typed("again") and not draft.people:
        return Do.AS_LAST_TIME
    if draft.asks_name or draft.question is OFFER:
        return None
    return (
        Do.ADD_PERSON if word in typed("more") else {"+": Do.ADD_BOT, "-": Do.REMOVE_BOT}.get(word)
    )


def _answer(console: VenueConsole, table: Table, draft: Draft, line: str) -> None:
    question = draft.question
    if not draft.asks_name and line.strip() == "?":
        print_rules(console, draft.game, draft.rules)
        return
    word, _space, count = line.strip().casefold().partition(" ")
    if console.is_interactive and word in typed("rounds") and not draft.asks_name:
        console.wait_for(table.ask(Wish(Do.ROUNDS, count)))
        console.say(_("Length: {length}", length=words.length(draft.rounds)) + ".")
        return
    if console.is_interactive and (wish := _extra(draft, line.strip().casefold())):
        console.wait_for(table.ask(Wish(wish)))
        return
    console.wait_for(table.ask(Wish(Do.ANSWER, line if line.strip() else draft.retyping)))
    if question is OFFER and answers.yes_or_no(line):
        print_rules(console, draft.game, draft.rules)
