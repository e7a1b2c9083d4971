"""What one run of an interface works with: the flags, the house rules and the journal."""

from contextlib import suppress
from dataclasses import dataclass, field

from kartentisch.games import GAMES, LOTTERIE
from kartentisch.games.house_rules import HouseRules
from kartentisch.journal.errors import BadFile
from kartentisch.journal.evenings import Entry, Journal
from kartentisch.presentation.draft import Draft
from kartentisch.table.table import Table


@dataclass
class Options:
    journal: Journal | None  # None: play without a trace
    rules: dict[str, HouseRules] = field(default_factory=lambda: {g: r() for g, r in GAMES.items()})
    deal: int | None = None
    bots: int = 0
    coach: bool = False
    animate: bool = True
    offer_to_continue: bool = True
    _unsaved: list[Table] = field(default_factory=list)

    def draft(self, game: str) -> Draft:
        return Draft(self.rules[game], self.bots if game == LOTTERIE else 0)

    def open_table(self, draft: Draft) -> Table:
        """The deal number is for one evening: the next would know all its cards."""
        deal, self.deal = self.deal, None
        return Table.open(draft.setup(), self.journal, deal)

    def set_aside(self, table: Table | None) -> None:
        """For a table that leaves the screen: if it is not saved yet, it is not given up."""
        if table and table.is_behind_with_saving:
            self._unsaved.append(table)

    def retry_saving(self) -> None:
        for table in self._unsaved:
            table.save()
        self._unsaved = [table for table in self._unsaved if table.is_behind_with_saving]

    def latest(self, game: str, *, unfinished: bool = False) -> Entry | None:
        """The last evening that can be listed, looking past a few damaged ones."""
        if self.journal:
            with suppress(BadFile):  # spoiled since the start; that must not stop a game
                found = self.journal.entries(game=game, unfinished=unfinished, most=5)
                return next((entry for entry in found if isinstance(entry, Entry)), None)
        return None

    def evening_to_offer(self, game: str) -> Entry | None:
        # Whoever has just chosen house rules wants an evening that has them.
        if not self.offer_to_continue or self.rules[game] != GAMES[game]():
            return None
        return self.latest(game, unfinished=True)

    def next_house_rule(self, game: str, rule: str) -> None:
        rules = self.rules[game]
        choices = [str(choice) for choice in rules.CHOICES[rule]]
        chosen = rules.as_text()
        chosen[rule] = choices[(choices.index(chosen[rule]) + 1) % len(choices)]
        self.rules[game] = rules.from_text(chosen)
