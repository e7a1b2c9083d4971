"""Plays a table line by line, up to the settlement."""

from contextlib import suppress

from kartentisch.core.moves import SKIP, RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.store.errors import Cause
from kartentisch.table.seating import handle
from kartentisch.table.table import Table
from kartentisch.table.venue import Coach
from kartentisch.table.viewer import Viewer
from kartentisch.ui.lines.looking_back import print_settlement
from kartentisch.ui.lines.setup import print_rules
from kartentisch.ui.lines.waiting import VenueConsole
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain, not_being_saved
from kartentisch.vocabulary import answers, company, words
from kartentisch.vocabulary.keys import Do, Wish, end_words
from kartentisch.vocabulary.language import _, typed


def play(console: VenueConsole, table: Table) -> None:
    _Evening(console, table).run()


class _Evening:
    def __init__(self, console: VenueConsole, table: Table) -> None:
        self._console, self._table, self._director = console, table, table.director
        self._game, self._viewer = table.director.game, Viewer(table, table.venue.coach)
        self._viewer.says_you = console.is_interactive  # scripts read names
        self._advised_on: View | None = None
        self._round_told, self._turn_told = 0, table.turn
        self._unsaved_told: Cause | None = None

    @property
    def _view(self) -> View:
        return self._viewer.shown.view

    def run(self) -> None:
        console, director, viewer = self._console, self._director, self._viewer
        console.take_function_keys()
        viewer.watch()
        if (director.played.log or self._game.puzzle) and not self._view.settled:
            self._describe_table()
        elif not self._view.settled:
            console.say(_("Type ? at any time for the rules and all answers."))
            self._name_holder()
        while not self._view.settled:
            self._report_saving()
            self._count_rounds()
            self._advise()
            try:
                if self._game.puzzle and (wish := self._game.puzzle.unasked(self._view)):
                    self._make(wish)
                self._respond(console.read(f"{director.prompt(viewer.you)} [{self._hint()}]"))
            except Refusal as refusal:
                console.say(explain(refusal))
                if refusal.reason is Reason.PLAYED_ELSEWHERE:
                    viewer.take_events()
                    self._describe_table()
        self._report_saving()
        if not director.pacer.at_settlement:  # the last choice has ended the evening
            self._advise()
        print_settlement(
            console, director.played, director.achievements, viewer.you, coached=bool(viewer.coach)
        )

    def _report_saving(self) -> None:
        told, cause = self._unsaved_told, self._table.unsaved
        if cause and cause != told:
            self._console.say(f"{not_being_saved(cause)}. {_('Play on; saving is retried.')}")
        elif cause:
            self._console.say(f"({not_being_saved(cause)})")
        elif told:
            self._console.say(_("Saving works again, and nothing was lost."))
        self._unsaved_told = cause

    def _count_rounds(self) -> None:
        view = self._view
        if view.setup.rounds and view.round_shown != self._round_told:
            self._round_told = view.round_shown
            self._console.say(words.round_of(view.round_shown, view.setup.rounds) + ".")

    def _advise(self) -> None:
        if self._viewer.coach and self._advised_on is not self._director.view:
            self._console.wait_for(self._viewer.advised())
            self._advised_on, lines = self._director.view, self._viewer.advice
            self._console.say_all(_("Coach: {advice}", advice=line) for line in lines)

    def _set_coach(self, coach: Coach) -> None:
        self._viewer.set_coach(coach)
        self._advised_on = None

    def _hint(self) -> str:
        if self._director.guard.doubt:
            return _("y or n")
        if self._director.buttons.awaits_start:
            return _("empty: start it, e to end")
        hint = self._game.controls.line_hint(view := self._view)
        may_skip = SKIP in view.allowed and self._console.is_interactive
        return f"{hint}, {_('skip to sit out')}" if may_skip else hint

    def _is_outdated(self) -> bool:
        """Whether another window has played on. Who comes or goes there is only told."""
        self._console.wait_for(self._table.venue.saver.look())
        if self._table.turn != self._turn_told:
            return True
        self._console.say_all(company.narrate(self._viewer.take_events(), self._view))
        return False

    def _respond(self, line: str) -> None:
        is_outdated, game, view = self._is_outdated(), self._game, self._view
        word = " ".join(line.casefold().split())
        if word in typed("?, help"):
            print_rules(self._console, game, view.setup.rules)
            self._name_holder()
        elif word in typed("status"):
            self._console.say_all(game.status(view))
        elif word in typed("cards"):
            self._console.say_all(game.wording.cards(view))
        elif word in typed("h, h on"):
            self._set_coach(Coach.ON)
        elif word in typed("h off"):
            self._set_coach(Coach.OFF)
            self._console.say(_("The coach is off."))
        elif word in typed("h after") and game.hindsight:
            self._set_coach(Coach.AFTER)
            self._console.say(_("The coach now speaks only after a wrong choice."))
        elif word in typed("h after"):
            self._console.say(_("In this game no choice is wrong. h calls the coach."))
        elif is_outdated:
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        elif self._director.guard.doubt and word in answers.yes() + answers.no():
            self._make(Wish(Do.YES if answers.yes_or_no(word) else Do.NO))
        elif word in end_words():
            self._make(Wish(Do.SETTLE))
        elif change := self._change(line):
            self._make(change)
        elif self._director.buttons.awaits_start and not word:
            self._make(Wish(Do.ONWARD))
        else:
            for wish in self._wishes(word):
                self._make(wish)

    def _wishes(self, line: str) -> list[Wish]:
        controls, view = self._game.controls, self._view
        if not self._director.guard.doubt:
            return controls.typed_line(line, view)
        with suppress(Refusal):  # to pass or to insist is an answer too; to buy is not
            wishes = controls.typed_line(line, view)
            if not any(wish.value for wish in wishes):
                return wishes
        raise Refusal(Reason.YES_OR_NO)

    def _change(self, line: str) -> Wish | None:
        word, name = (*line.split(maxsplit=1), "", "")[:2]
        word, players = word.casefold(), self._view.company
        if word in typed("join"):
            return Wish(Do.ADD_PLAYER, name)
        if word in typed("computer") and not name:
            return Wish(Do.ADD_COMPUTER)
        if word in typed("leave"):
            return Wish(Do.REMOVE_PLAYER, handle(players.named(name)))
        if word in typed("rename"):
            seat = players.named(name)
            new_name = self._console.read(_("What is the right name for {name}?", name=seat.name))
            if self._is_outdated():
                raise Refusal(Reason.PLAYED_ELSEWHERE)
            return Wish(Do.RENAME, f"{handle(seat)} {new_name}")
        return None

    def _make(self, wish: Wish) -> None:
        if self._table.turn != self._turn_told:
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        try:
            self._console.wait_for(self._table.ask(wish))
        except Refusal as refusal:
            # The rest of the line was meant for a table that no longer looks like that.
            if refusal.reason is Reason.PLAYED_ELSEWHERE:
                raise
            self._console.say(explain(refusal))
        events, self._turn_told = self._viewer.take_events(), self._table.turn
        self._console.say_all(self._game.narrate(events, self._view))
        if any(isinstance(event, RoundOver) for event in events) and not self._game.puzzle:
            self._console.say(_("Balances: {all}.", all=summaries.balances(self._view)))

    def _name_holder(self) -> None:
        if holder := self._view.holder:
            self._console.say(company.holds_the_bank(holder, self._viewer.you))

    def _describe_table(self) -> None:
        game, view, self._turn_told = self._game, self._view, self._table.turn
        self._console.say(*game.status(view), *game.wording.cards(view))
