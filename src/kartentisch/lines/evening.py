"""Plays a table line by line, up to the settlement."""

from contextlib import suppress

from kartentisch.core.moves import RoundOver
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.lines.console import Console
from kartentisch.lines.looking_back import print_settlement
from kartentisch.lines.saving import SavingReport
from kartentisch.lines.setup import print_rules
from kartentisch.table import wishes
from kartentisch.table.options import Coach
from kartentisch.table.room import Room
from kartentisch.text import answers, company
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
        self._coach = room.options.coach
        self._advised_on: View | None = None
        self._saving = SavingReport(console, room)

    def run(self) -> None:
        console, table = self._console, self._table
        console.take_function_keys()
        if table.move_count and not table.view.settled:
            self._describe_table()
        elif not table.view.settled:
            console.say(_("Type ? at any time for the rules and all answers."))
            holder = table.view.holder
            console.say_all([company.holds_the_bank(holder)] if holder else [])
        while not table.view.settled:
            self._saving.report()
            self._advise()
            try:
                self._respond(self._read(f"{self._director.prompt()} [{self._hint()}]"))
            except Refusal as refusal:
                console.say(explain(refusal))
                if refusal.reason is Reason.PLAYED_ELSEWHERE:
                    self._describe_table()
        self._saving.report()
        if not self._director.at_settlement:  # the last choice has ended the evening
            self._advise()
        print_settlement(console, table, coached=bool(self._coach))

    def _advise(self) -> None:
        if self._coach and self._advised_on is not self._table.view:
            self._advised_on, lines = self._table.view, self._room.coaching(self._coach)()
            self._console.say_all(_("Coach: {advice}", advice=line) for line in lines)

    def _read(self, question: str) -> str:
        with self._saving.retrying():
            return self._console.read(question)

    def _hint(self) -> str:
        if self._director.doubt:
            return _("y or n")
        if self._director.awaits_start:
            return _("empty: start it, e to end")
        return self._table.game.controls.line_hint(self._table.view)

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
        elif word in typed("h, h on"):
            self._coach, self._advised_on = Coach.ON, None
        elif word in typed("h off"):
            self._coach = Coach.OFF
            self._console.say(_("The coach is off."))
        elif word in typed("h after") and game.hindsight:
            self._coach, self._advised_on = Coach.AFTER, None
            self._console.say(_("The coach now speaks only after a wrong choice."))
        elif word in typed("h after"):
            self._console.say(_("In this game no choice is wrong. h calls the coach."))
        elif is_stale:
            raise Refusal(Reason.PLAYED_ELSEWHERE)
        elif self._director.doubt and word in answers.yes() + answers.no():
            self._make(Order(Command.YES if answers.yes_or_no(word) else Command.NO))
        elif word in end_words():
            self._make(Order(Command.SETTLE))
        elif change := self._change(line):
            self._make(change)
        elif self._director.awaits_start and not word:
            self._make(Order(Command.ONWARD))
        else:
            for order in self._orders(word):
                self._make(order)

    def _orders(self, line: str) -> list[Order]:
        controls, view = self._table.game.controls, self._table.view
        if not self._director.doubt:
            return controls.typed_line(line, view)
        with suppress(Refusal):  # to pass or to insist is an answer too; to buy is not
            orders = controls.typed_line(line, view)
            if not any(order.value for order in orders):
                return orders
        raise Refusal(Reason.YES_OR_NO)

    def _change(self, line: str) -> Order | None:
        word, name = (*line.split(maxsplit=1), "", "")[:2]
        word, players = word.casefold(), self._table.view.company
        if word in typed("join"):
            return Order("add-player", name)
        if word in typed("computer") and not name:
            return Order("add-computer")
        if word in typed("leave"):
            return Order("remove-player", str(players.named(name).id))
        if word in typed("rename"):
            seat = players.named(name)
            new_name = self._read(_("What is the right name for {name}?", name=seat.name))
            return Order("rename", f"{seat.id} {new_name}")
        return None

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
        self._console.say_all(self._table.game.narrate(frame.events, frame.view))
        if any(isinstance(event, RoundOver) for event in frame.events):
            self._console.say(_("Balances: {all}.", all=summaries.balances(self._table)))

    def _describe_table(self) -> None:
        game, view = self._table.game, self._table.view
        self._console.say(*game.status(view), *game.wording.cards(view))
