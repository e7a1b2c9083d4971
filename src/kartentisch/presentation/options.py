"""What the command line decides for an interface."""

from dataclasses import dataclass, field

from kartentisch.games import GAMES, LOTTERIE
from kartentisch.games.house_rules import HouseRules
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

    def draft(self, game: str) -> Draft:
        return Draft(self.rules[game], self.bots if game == LOTTERIE else 0)

    def open_table(self, draft: Draft) -> Table:
        """The deal number is for one evening: the next would know all its cards."""
        deal, self.deal = self.deal, None
        return Table.open(draft.setup(), self.journal, deal)

    def latest(self, game: str | None, *, unfinished: bool = False) -> Entry | None:
        """The last evening that can be listed, looking past a few damaged ones."""
        found = (
            self.journal.entries(game=game, unfinished=unfinished, most=5) if self.journal else []
        )
        return next((entry for entry in found if isinstance(entry, Entry)), None)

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
