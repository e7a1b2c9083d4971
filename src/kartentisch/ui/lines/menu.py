"""The main menu as numbered lines."""

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal, require_between
from kartentisch.drawing import figures
from kartentisch.history.daily import DailyRequest
from kartentisch.history.stats import Scope
from kartentisch.store.errors import NoSuchEvening, StorageError
from kartentisch.store.records import LiveEvening
from kartentisch.store.store import Store
from kartentisch.table.venue import Venue
from kartentisch.ui import exporting
from kartentisch.ui.lines import evening, looking_back, setup
from kartentisch.ui.lines.console import Console
from kartentisch.ui.lines.waiting import VenueConsole
from kartentisch.ui.wording import menu, summaries
from kartentisch.ui.wording.menu import Go
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import answers, language
from kartentisch.vocabulary.days import today
from kartentisch.vocabulary.language import _


def run(console: VenueConsole) -> Go:
    """Returns the choice that ended the menu."""
    venue = console.venue
    console.say("Kartentisch")
    while True:
        console.say_all(f"{item.key}: {item.title}. {item.detail}" for item in menu.items())
        item = console.ask(_("What would you like to do?"), _item)
        if item is None:
            continue
        match item.go:
            case Go.PLAY:
                evening.play(console, setup.open_game(console, item.game))
                return Go.QUIT
            case Go.DAILY:
                evening.play(console, setup.open_daily(console, DailyRequest(today())))
                return Go.QUIT
            case Go.RULES:
                setup.print_rules(console, GAMES[item.game], venue.rules[item.game])
            case Go.HOUSE_RULES:
                _house_rules(console, venue)
            case Go.HISTORY | Go.STATS if venue.store is None:
                console.say(_("With --no-save, stored evenings are left alone."))
            case Go.HISTORY if venue.store:
                if chosen := _history(console, venue.store):
                    evening.play(console, setup.table_for(console, chosen))
                    return Go.QUIT
            case Go.STATS if venue.store:
                looking_back.print_stats(console, venue.store, figures.SPOKEN, Scope())
            case Go.LANGUAGE:
                language.switch(language.others()[0])
                venue.preferences.keep("language", language.current())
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


def _house_rules(console: Console, venue: Venue) -> None:
    rules = [(name, rule) for name in GAMES for rule in venue.rules[name].CHOICES]
    while True:
        chosen = [
            f"{game.title}, {title}: {meaning}"
            for game in GAMES.values()
            for title, meaning in game.chosen_rules(venue.rules[game.name])
        ]
        console.say_all(f"{number}: {line}." for number, line in enumerate(chosen, 1))
        if not (number := _choose(console, _("Which rule should change?"), len(rules))):
            return
        venue.next_house_rule(*rules[number - 1])


def _history(console: VenueConsole, store: Store) -> LiveEvening | None:
    """Returns the evening to continue, if one was chosen."""
    looking_back.print_history(console, store, figures.SPOKEN)
    listed = {entry.id: entry.ref for entry in store.entries()}
    if not listed or not (chosen := _choose(console, _("Which evening?"), max(listed))):
        return None
    try:
        if chosen not in listed:
            raise NoSuchEvening(chosen)
        match _choose(console, _("1 continue, 2 read, 3 export, 4 delete?"), 4):
            case 1:
                return console.wait_for(console.venue.resume(listed[chosen]))
            case 2:
                looking_back.print_replay(console, store.load(listed[chosen])[0])
            case 3:
                console.say(exporting.to_documents(store, listed[chosen]))
            case 4 if setup.confirm(console, summaries.delete_question(chosen)):
                store.delete(listed[chosen])
    except StorageError as error:
        console.say(explain(error))
    return None
