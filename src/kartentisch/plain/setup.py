"""From choosing a game to an open table."""

from functools import partial

from kartentisch.games.house_rules import HouseRules
from kartentisch.journal.errors import DamagedEvening
from kartentisch.plain.console import Console
from kartentisch.presentation import answers, coach, rulebook, summaries, words
from kartentisch.presentation.draft import Draft, Question
from kartentisch.presentation.language import _
from kartentisch.presentation.options import Options
from kartentisch.presentation.problems import explain
from kartentisch.table.table import Table


def open_table(console: Console, options: Options, game: str) -> Table:
    console.say(f"{words.game_name(game)}. {words.game_pitch(game)}")
    if table := _continued(console, options, game):
        return table
    draft = options.draft(game)
    if options.coach:
        coach.prepare(draft.rules)
    while draft.question:
        console.ask(f"{draft.prompt()} ({draft.hint()})", partial(_answer, console, draft))
    for seat in draft.bot_seats():
        assert seat.bot
        console.say(f"{words.seat_name(seat)}: {words.temperament(seat.bot)}.")
    return options.open_table(draft)


def confirm(console: Console, question: str) -> bool:
    return console.ask(f"{question} ({_('y or n')})", answers.yes_or_no)


def print_rules(console: Console, rules: HouseRules) -> None:
    # A screen reader would read the mark out as "black diamond", so it becomes words.
    for page in rulebook.pages(rules, line_mode=True):
        console.say("", f"{page.title}:")
        console.say_all(text.replace(rulebook.OURS, _("Our choice:")) for text in page.paragraphs)
        console.say_all(f"  {term}: {meaning}" for term, meaning in page.table)
    console.say("")


def _continued(console: Console, options: Options, game: str) -> Table | None:
    entry = options.evening_to_offer(game) if console.is_interactive else None
    if entry is None or options.journal is None:
        return None
    console.say(summaries.continue_offer(entry))
    if not confirm(console, _("Continue it?")):
        return None
    try:
        return Table.resume(options.journal, entry.id)
    except DamagedEvening as damage:
        console.say(explain(damage))
        return None


def _answer(console: Console, draft: Draft, line: str) -> None:
    question = draft.question
    if question is not Question.NAME and line.strip() == "?":
        print_rules(console, draft.rules)
        return
    draft.answer(line)
    if question is Question.OFFER and answers.yes_or_no(line):
        print_rules(console, draft.rules)
