"""What one run of an interface works with: the flags, the house rules and the archive."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.house_rules import HouseRules
from kartentisch.journal.errors import BadFile, Cause
from kartentisch.table.archive import Archive, Entry, Selection
from kartentisch.table.draft import Draft
from kartentisch.table.memory import Memory
from kartentisch.table.saver import Saver
from kartentisch.table.table import Table
from kartentisch.text import packs


class Coach(StrEnum):
    OFF = auto()
    ON = auto()
    AFTER = auto()  # silent until a choice was wrong

    def __bool__(self) -> bool:
        return self is not Coach.OFF

    def toggled(self) -> "Coach":
        return Coach.OFF if self else Coach.ON

    def other_way(self) -> "Coach":
        return Coach.ON if self is Coach.AFTER else Coach.AFTER


@dataclass
class Options:
    archive: Archive | None  # None: play without a trace
    rules: dict[str, HouseRules] = field(
        default_factory=lambda: {name: game.house_rules() for name, game in GAMES.items()}
    )
    deal: int | None = None
    players: int = 0
    bots: int = 0
    coach: Coach = Coach.OFF
    animate: bool = True
    offer_to_continue: bool = True
    memory: Memory = field(default_factory=lambda: Memory(None))
    _just_chosen: set[str] = field(default_factory=set)  # games whose house rules were
    in_play: list[Table] = field(default_factory=list)
    closed: list[Table] = field(default_factory=list)  # kept at least until they are stored

    @property
    def saver(self) -> Saver | None:
        return self.archive.saver if self.archive else None

    @property
    def pack(self) -> packs.Pack:
        """The one chosen last."""
        return packs.named(self.memory.recall("pack"))

    def draft(self, game: str) -> Draft:
        draft = Draft(GAMES[game], self.rules[game], self.bots if GAMES[game].bots else 0)
        for _person in range(1, self.players):
            draft.add_person()
        self.players = 0  # the flag is for its own game
        return draft

    def recall_house_rules(self) -> None:
        self.rules = {game: self.memory.recall_rules(game) for game in GAMES}

    def choose_house_rules(self, game: str, rules: HouseRules) -> None:
        self.rules[game] = rules
        self._just_chosen.add(game)
        self.memory.keep_rules(game, rules)

    def open_table(self, draft: Draft) -> Table:
        """The deal number is for one evening: the next would know all its cards."""
        deal, self.deal = self.deal, None
        return Table.open(draft.setup(), self.saver, deal)

    def take_up(self, table: Table) -> None:
        """For a table that comes onto a screen."""
        self.closed = [t for t in self.closed if t is not table and not t.is_stored]
        self.in_play = [*(t for t in self.in_play if t is not table), table]
        table.watch_file(True)

    def set_aside(self, table: Table | None) -> None:
        """For a table that leaves its screen: if it is not stored yet, it is not given up."""
        if table and table in self.in_play:
            self.in_play.remove(table)
            self.closed.append(table)
            table.watch_file(False)

    def unsaved(self) -> list[Table]:
        return [table for table in (*self.closed, *self.in_play) if table.unsaved]

    def why_unsaved(self) -> Cause | None:
        return next((table.unsaved for table in self.unsaved()), None)

    def resume(self, evening: int) -> Table:
        """As it was last shown, even if the file is behind. Reads the disk."""
        assert self.archive
        tables = (*self.closed, *self.in_play)
        ahead = next((t for t in tables if t.id == evening and not t.is_stored), None)
        return ahead or self.archive.resume(evening)

    def last_company(self, game: str) -> tuple[Seat, ...]:
        return entry.company.staying if (entry := self._latest(game, unfinished=False)) else ()

    def _latest(self, game: str, *, unfinished: bool) -> Entry | None:
        """The last evening that can be listed, looking past a few damaged ones. Reads the disk."""
        if self.archive:
            with suppress(BadFile):  # spoiled since the start; that must not stop a game
                found = self.archive.glance(Selection(game, unfinished, most=5))
                return next((entry for entry in found if isinstance(entry, Entry)), None)
        return None

    def evening_to_offer(self, game: str) -> Entry | None:
        entry = self._latest(game, unfinished=True) if self.offer_to_continue else None
        # Whoever has just chosen house rules wants an evening that has them.
        if entry and game in self._just_chosen and entry.setup.rules != self.rules[game]:
            return None
        return entry

    def next_house_rule(self, game: str, rule: str) -> None:
        rules = self.rules[game]
        choices = [str(choice) for choice in rules.CHOICES[rule]]
        chosen = rules.as_text()
        chosen[rule] = choices[(choices.index(chosen[rule]) + 1) % len(choices)]
        self.choose_house_rules(game, rules.from_text(chosen))
