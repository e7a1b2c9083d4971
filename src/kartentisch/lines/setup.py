"""From choosing a game to an open table."""

import threading
from functools import partial
from typing import Any

from kartentisch.catalogue import GAMES
from kartentisch.core.house_rules import HouseRules
from kartentisch.journal.errors import DamagedEvening
from kartentisch.lines.console import Console
from kartentisch.protocols import OFFER, Game
from kartentisch.table import wishes
from kartentisch.table.director import Manner
from kartentisch.table.draft import Draft
from kartentisch.table.options import Options
from kartentisch.table.room import Room
from kartentisch.table.table import Table
from kartentisch.text import answers, rulebook, words
from kartentisch.text.language import _
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain


def room_for(options: Options, start: Draft | Table) -> Room:
    return Room(options, start, Manner(animated=False, careful=False))


def open_room(console: Console, options: Options, name: str) -> Room:
    game = GAMES[name]
    console.say(f"{game.title}. {_(game.pitch)}")
    if table := _continued(console, options, name):
        return room_for(options, table)
    room = room_for(options, draft := options.draft(name))
    if options.coach:  # aside, so that the first hint is there at once
        threading.Thread(target=game.prepare_advice, args=[draft.rules]).start()
    while draft.question:
        console.ask(f"{draft.prompt()} ({draft.hint()})", partial(_answer, console, room, draft))
    console.say_all(f"{words.seat_name(seat)}: {style}." for seat, style in draft.bot_seats())
    return room


def confirm(console: Console, question: str) -> bool:
    return console.ask(f"{question} ({_('y or n')})", answers.yes_or_no)


def print_rules(console: Console, game: Game[Any], rules: HouseRules) -> None:
    # A screen reader would read the mark out as "black diamond", so it becomes words.
    for page in game.rules_pages(rules, line_mode=True):
        console.say("", f"{page.title}:")
        console.say_all(text.replace(rulebook.OURS, _("Our choice:")) for text in page.paragraphs)
        console.say_all(f"  {term}: {meaning}" for term, meaning in page.table)
    console.say("")


def _continued(console: Console, options: Options, game: str) -> Table | None:
    entry = options.evening_to_offer(game) if console.is_interactive else None
    if entry is None:
        return None
    console.say(summaries.continue_offer(entry))
    if not confirm(console, _("Continue it?")):
        return None
    try:
        return options.resume(entry.id)
    except DamagedEvening as damage:
        console.say(explain(damage))
        return None


def _answer(console: Console, room: Room, draft: Draft, line: str) -> None:
    question = draft.question
    if not draft.asks_name and line.strip() == "?":
        print_rules(console, draft.game, draft.rules)
        return
    wishes.ask(room, "answer", line)
    if question is OFFER and answers.yes_or_no(line):
        print_rules(console, draft.game, draft.rules)
