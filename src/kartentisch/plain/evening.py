"""Plays a table line by line, up to the settlement."""

from kartentisch.games import View, lotterie, seventeen
from kartentisch.games.moves import Action, Move, RoundOver
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.plain.console import Console
from kartentisch.plain.looking_back import print_settlement
from kartentisch.plain.setup import print_rules
from kartentisch.presentation import answers, coach, narration, summaries, words
from kartentisch.presentation.director import f1_move
from kartentisch.presentation.language import _
from kartentisch.presentation.problems import explain
from kartentisch.table.table import Table

_F1 = {"f1", "z", "d", "ziehen", "draw"}
_F2 = {"f2", "e", "ende", "end"}
_HIT = answers.YES | {"hit", "draw", "ziehen"}
_COACH = {"h": True, "h on": True, "h an": True, "h off": False, "h aus": False}
_STAND = answers.NO | {"stand"}


def play(console: Console, table: Table, *, coached: bool) -> None:
    try:
        _Evening(console, table, coached).run()
    except (EOFError, KeyboardInterrupt):
        if parting := summaries.farewell(table):
            console.say(parting)
        raise


class _Evening:
    def __init__(self, console: Console, table: Table, coached: bool) -> None:
        self._console = console
        self._table = table
        self._coached = coached
        self._advised_on: View | None = None
        self._warned = False

    def run(self) -> None:
        console, table = self._console, self._table
        if table.move_count and not table.view.settled:
            self._describe_table()
        elif not table.view.settled:
            console.say(_("Type ? at any time for the rules and all answers."))
        while not table.view.settled:
            self._report_saving()
            if self._coached and self._advised_on is not table.view:
                self._advised_on = table.view
                console.say_all(_("Coach: {advice}", advice=a) for a in coach.advice(table.view))
            try:
                self._respond(console.read(self._question()))
            except Refusal as refusal:
                console.say(explain(refusal))
                if refusal.reason is Reason.PLAYED_ELSEWHERE:
                    self._describe_table()
        self._report_saving()
        print_settlement(console, table, coached=self._coached)

    def _question(self) -> str:
        view = self._table.view
        if Action.PASS in view.allowed:
            how = _("digits buy, + next player, d draws")
        elif Action.NEW_ROUND in view.allowed:
            how = _("d for a new round, e to end")
        elif Action.DRAW in view.allowed:
            how = _("d draws")
        elif isinstance(view, seventeen.SeventeenView) and Action.BET in view.allowed:
            again = [_("empty: {bet}", bet=view.bet)] if view.bet <= view.left else []
            how = ", ".join([*again, _("e to end")])
        else:
            how = _("y or n")
        return f"{narration.situation(view)} [{how}]"

    def _respond(self, line: str) -> None:
        view = self._table.view
        word = " ".join(line.casefold().split())
        if word in ("?", "help", "hilfe"):
            print_rules(self._console, view.setup.rules)
        elif word == "status":
            self._console.say_all(narration.status(view))
        elif word in ("karten", "cards"):
            self._console.say_all(narration.cards_on_table(view))
        elif word in _COACH:
            self._coached, self._advised_on = _COACH[word], None
        elif word in _F2:
            self._make(Move(Action.SETTLE))
        elif isinstance(view, lotterie.LotterieView):
            self._lotterie(word, view)
        elif Action.BET in view.allowed:
            self._make(answers.bet(line, view))
        elif word in _HIT | _STAND:
            self._make(Move(Action.HIT if word in _HIT else Action.STAND))
        else:
            raise Refusal(Reason.YES_OR_NO)

    def _lotterie(self, word: str, view: lotterie.LotterieView) -> None:
        if word in _F1:
            self._make(f1_move(view))
            return
        if word and view.buyer is None:
            raise Refusal(Reason.SALE_OVER if word[0] in "0123456789+" else Reason.UNKNOWN_MOVE)
        for move in answers.sale_line(word):
            try:
                self._make(move)
            except Refusal as refusal:
                # The rest of the line was meant for a table that no longer looks like that.
                if refusal.reason is Reason.PLAYED_ELSEWHERE:
                    raise
                self._console.say(explain(refusal))

    def _make(self, move: Move) -> None:
        events = [event for step in self._table.play(move) for event in step.events]
        self._console.say_all(narration.narrate(events, self._table.setup))
        if any(isinstance(event, RoundOver) for event in events):
            self._console.say(_("Balances: {all}.", all=summaries.balances(self._table)))

    def _describe_table(self) -> None:
        view = self._table.view
        self._console.say(*narration.status(view), *narration.cards_on_table(view))

    def _report_saving(self) -> None:
        behind = self._table.is_behind_with_saving
        if behind and not self._warned:
            why = _("The folder is read-only or the disk is full. Play on; saving is retried.")
            self._console.say(f"{words.not_being_saved()}! {why}")
        elif behind:
            self._console.say(f"({words.not_being_saved()})")
        elif self._warned:
            self._console.say(_("Saving works again, and nothing was lost."))
        self._warned = behind
