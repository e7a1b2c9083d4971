"""The main menu as numbered lines."""

from kartentisch.games import GAMES
from kartentisch.games.refusal import Reason, Refusal, require_between
from kartentisch.journal.errors import NoSuchEvening, StorageError
from kartentisch.journal.evenings import Journal
from kartentisch.plain import evening, figures, looking_back, setup
from kartentisch.plain.console import Console
from kartentisch.presentation import answers, export, language, menu, summaries, words
from kartentisch.presentation.language import _
from kartentisch.presentation.menu import Go
from kartentisch.presentation.options import Options
from kartentisch.presentation.problems import explain
from kartentisch.table.table import Table


def run(console: Console, options: Options) -> Go:
    """Returns the choice that ended the menu."""
    console.say("Kartentisch")
    while True:
        console.say_all(f"{item.key}: {item.title}. {item.detail}" for item in menu.items())
        item = console.ask(_("What would you like to do?"), _item)
        if item is None:
            continue
        match item.go:
            case Go.PLAY:
                table = setup.open_table(console, options, item.game)
                evening.play(console, table, coached=options.coach)
                return Go.QUIT
            case Go.RULES:
                setup.print_rules(console, options.rules[item.game])
            case Go.HOUSE_RULES:
                _house_rules(console, options)
            case Go.HISTORY | Go.STATS if options.journal is None:
                console.say(_("With --no-save, stored evenings are left alone."))
            case Go.HISTORY if options.journal:
                if chosen := _history(console, options.journal):
                    evening.play(console, chosen, coached=options.coach)
                    return Go.QUIT
            case Go.STATS if options.journal:
                looking_back.print_stats(console, options.journal, figures.SPOKEN)
            case Go.LANGUAGE:
                language.switch()
            case _:
                return item.go


def _item(line: str) -> menu.Item | None:
    if line.strip() == "?":
        return None
    for item in menu.items():
        if line.strip().casefold() in (item.key, item.title.casefold()):
            return item
    raise Refusal(Reason.CHOICE, low=0, high=9)


def _choose(console: Console, question: str, highest: int) -> int | None:
    def understand(line: str) -> int | None:
        if not line.strip():
            return None
        require_between(Reason.CHOICE, answers.amount(line), 1, highest)
        return answers.amount(line)

    return console.ask(f"{question} ({_('empty: back')})", understand)


def _house_rules(console: Console, options: Options) -> None:
    rules = [(game, rule) for game, kind in GAMES.items() for rule in kind.CHOICES]
    while True:
        chosen = [
            f"{words.game_name(game)}, {line}"
            for game in GAMES
            for line in words.house_rules(options.rules[game])
        ]
        console.say_all(f"{number}: {line}." for number, line in enumerate(chosen, 1))
        if not (number := _choose(console, _("Which rule should change?"), len(rules))):
            return
        options.next_house_rule(*rules[number - 1])


def _history(console: Console, journal: Journal) -> Table | None:
    """Returns the table to continue, if one was chosen."""
    looking_back.print_history(console, journal)
    ids = [entry.id for entry in journal.entries()]
    if not ids or not (chosen := _choose(console, _("Which evening?"), max(ids))):
        return None
    try:
        if chosen not in ids:
            raise NoSuchEvening(chosen)
        match _choose(console, _("1 continue, 2 read, 3 export, 4 delete?"), 4):
            case 1:
                return Table.resume(journal, chosen)
            case 2:
                looking_back.print_replay(console, Table.resume(journal, chosen))
            case 3:
                console.say(export.to_documents(journal, chosen))
            case 4 if setup.confirm(console, summaries.delete_question(chosen)):
                journal.delete(chosen)
    except StorageError as error:
        console.say(explain(error))
    return None
