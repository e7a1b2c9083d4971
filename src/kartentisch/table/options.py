"""What one run of an interface works with: the flags, the house rules and the archive."""

from contextlib import suppress
from dataclasses import dataclass, field

from kartentisch.catalogue import GAMES
from kartentisch.core.house_rules import HouseRules
from kartentisch.journal.errors import BadFile
from kartentisch.journal.evenings import Entry
from kartentisch.table.archive import Archive
from kartentisch.table.draft import Draft
from kartentisch.table.table import Table


@dataclass
class Options:
    archive: Archive | None  # None: play without a trace
    rules: dict[str, HouseRules] = field(
        default_factory=lambda: {name: game.house_rules() for name, game in GAMES.items()}
    )
    deal: int | None = None
    bots: int = 0
    coach: bool = False
    animate: bool = True
    offer_to_continue: bool = True
    _unsaved: list[Table] = field(default_factory=list)

    def draft(self, game: str) -> Draft:
        return Draft(GAMES[game], self.rules[game], self.bots if GAMES[game].bots else 0)

    def open_table(self, draft: Draft) -> Table:
        """The deal number is for one evening: the next would know all its cards."""
        deal, self.deal = self.deal, None
        setup = draft.setup()
        return self.archive.open(setup, deal) if self.archive else Table.open(setup, None, deal)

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
        if self.archive:
            with suppress(BadFile):  # spoiled since the start; that must not stop a game
                found = self.archive.entries(game=game, unfinished=unfinished, most=5)
                return next((entry for entry in found if isinstance(entry, Entry)), None)
        return None

    def evening_to_offer(self, game: str) -> Entry | None:
        # Whoever has just chosen house rules wants an evening that has them.
        if not self.offer_to_continue or self.rules[game] != GAMES[game].house_rules():
            return None
        return self.latest(game, unfinished=True)

    def next_house_rule(self, game: str, rule: str) -> None:
        rules = self.rules[game]
        choices = [str(choice) for choice in rules.CHOICES[rule]]
        chosen = rules.as_text()
        chosen[rule] = choices[(choices.index(chosen[rule]) + 1) % len(choices)]
        self.rules[game] = rules.from_text(chosen)
