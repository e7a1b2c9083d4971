"""Plays a table line by line, up to the settlement."""

from kartentisch.core.moves import RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.lines.console import Console
from kartentisch.lines.looking_back import print_settlement
from kartentisch.lines.saving import SavingReport
from kartentisch.lines.setup import print_rules
from kartentisch.table import wishes
from kartentisch.table.room import Room
from kartentisch.text import answers
from kartentisch.text.keys import Command, Order, end_words
from kartentisch.text.language import _, typed
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain


def play(console: Console, room: Room) -> None:
    _Evening(console, room).run()


class _Evening:
    def __init__(self, console: Console, room: Room) -> None:
        self._console = console
        self._room, self._director, self._table = room, room.director, room.director.table
        self._coached = room.options.coach
        self._advised_on: View | None = None
        self._saving = SavingReport(console, room)

    def run(self) -> None:
        console, table = self._console, self._table
        console.take_function_keys()
        if table.move_count and not table.view.settled:
            self._describe_table()
        elif not table.view.settled:
            console.say(_("Type ? at any time for the rules and all answers."))
        while not table.view.settled:
            self._saving.report()
            if self._coached and self._advised_on is not table.view:
                self._advised_on = table.view
                console.say_all(_("Coach: {advice}", advice=a) for a in self._room.coaching()())
            try:
                how = table.game.controls.line_hint(table.view)
                how = _("y or n") if self._director.doubt else how
                with self._saving.retrying():
                    line = console.read(f"{self._director.prompt()} [{how}]")
                self._respond(line)
            except Refusal as refusal:
                console.say(explain(refusal))
                if refusal.reason is Reason.PLAYED_ELSEWHERE:
                    self._describe_table()
        self._saving.report()
        print_settlement(console, table, coached=self._coached)

    def _respond(self, line: str) -> None:
        self._saving.wait(looking=True)
        is_stale = self._director.keep_up()
        game, view = self._table.game, self._table.view
        word = " ".join(line.casefold().split())
        if word in typed("?, help"):
            print_rules(self._console, game, view.setup.rules)
        elif word in typed("status"):
            self._console.say_all(game.status(view))
        elif word in typed("cards"):
            self._console.say_all(game.wording.cards(view))
        elif word in typed("h, h on") + typed("h off"):
            self._coached, self._advised_on = word in typed("h, h on"), None
            if not self._coached:
                self._console.say(_("The coach is off."))
        elif is_stale:
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        elif self._director.doubt and word in answers.yes() + answers.no():
            self._make(Order(Command.YES if answers.yes_or_no(word) else Command.NO))
        elif word in end_words():
            self._make(Order(Command.SETTLE))
        else:
            for order in game.controls.typed_line(word, view):
                self._make(order)

    def _make(self, order: Order) -> None:
        moves_before = self._table.move_count
        try:
            wishes.ask(self._room, *order)
            self._saving.wait()
            self._room.conclude()
        except Refusal as refusal:
            # The rest of the line was meant for a table that no longer looks like that.
            if refusal.reason is Reason.PLAYED_ELSEWHERE:
                raise
            self._console.say(explain(refusal))
            return
        if self._table.move_count == moves_before:  # a question was asked, or answered with no
            return
        frame = self._director.frame
        self._console.say_all(self._table.game.wording.narrate(frame.news, frame.view))
        if any(isinstance(event, RoundOver) for event in frame.news):
            self._console.say(_("Balances: {all}.", all=summaries.balances(self._table)))

    def _describe_table(self) -> None:
        game, view = self._table.game, self._table.view
        self._console.say(*game.status(view), *game.wording.cards(view))
