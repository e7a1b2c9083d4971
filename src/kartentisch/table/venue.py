"""What the tables of one run share: the clock, the store, and what has been chosen."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from functools import partial

from kartentisch.catalogue import GAMES
from kartentisch.core.house_rules import HouseRules
from kartentisch.history import daily
from kartentisch.store.background import Background
from kartentisch.store.errors import BadFile, Cause, EveningRef
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.preferences import Preferences
from kartentisch.store.records import LiveEvening
from kartentisch.store.saver import Saver
from kartentisch.store.store import BRIEF_WAIT_SECONDS, Entry, Listed, Store
from kartentisch.table.draft import Draft
from kartentisch.vocabulary import packs
from kartentisch.vocabulary.speeds import Speed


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
class Venue:
    clock: asyncio.AbstractEventLoop  # the time and the timers of every table; tests turn it
    store: Store | None  # None: play without a trace
    background: Background = field(default_factory=Background)
    remembers: bool = True  # preferences from one run to the next
    coach: Coach = Coach.OFF
    animate: bool = True
    # From the command's flags, for the first evening.
    deal: int | None = None
    players: int = 0
    bots: int = 0
    rounds: int | None = None
    offers_to_continue: bool = True

    def __post_init__(self) -> None:
        self.saver = Saver(self.store, self.clock, self.background)
        self.preferences = Preferences(self.store if self.remembers else None, self.saver)
        self.rules = {name: game.house_rules() for name, game in GAMES.items()}
        self._just_chosen: set[str] = set()  # games whose house rules were

    @property
    def pack(self) -> packs.Pack:
        """The one chosen last."""
        return packs.named(self.preferences.recall("pack"))

    @property
    def speed(self) -> Speed:
        chosen = self.preferences.recall("speed")
        return Speed(chosen) if chosen in list(Speed) else Speed.NORMAL

    def unsaved_evenings(self) -> list[LiveEvening]:
        return [evening for evening in self.saver.evenings if evening.unsaved]

    def why_unsaved(self) -> Cause | None:
        return self.saver.why_unsaved(*self.saver.evenings)

    def draft(self, game: str) -> Draft:
        draft = Draft(GAMES[game], self.rules[game], self.bots if GAMES[game].bots else 0)
        draft.rounds = self.rounds
        draft.announce(self.players if self.players > 1 else 0)
        self.players = 0  # the flag is for its own game
        return draft

    def begin(self, draft: Draft) -> LiveEvening:
        """The deal number is for one evening: the next would know all its cards."""
        deal, self.deal = self.deal, None
        return LiveEvening(Playthrough.begun(draft.setup(), deal))

    async def resume(self, evening: EveningRef) -> LiveEvening:
        """As it was last shown, even if the file is behind."""
        assert self.store
        load = partial(LiveEvening.loaded, self.store, evening)
        return self.saver.ahead_of_file(evening) or await self.background.run(load)

    async def daily_names(self) -> list[str]:
        """Of those who have played a puzzle, the last first."""
        return daily.names(await self._entries())

    async def daily_attempt(self, day: date, name: str) -> LiveEvening:
        """That name's first, which may not have been stored yet; or else a new one."""
        if entry := daily.attempts(await self._entries(), name).get(day):
            return await self.resume(entry.ref)
        kept = (each for each in self.saver.evenings if each.is_open or each.is_due)
        begun = (each for each in kept if daily.is_attempt(each.played, day, name))
        return next(begun, None) or LiveEvening(daily.begin(day, name))

    async def evening_to_offer(self, game: str) -> Entry | None:
        if not self.offers_to_continue:
            return None
        entry = await self.background.run(partial(self._latest, game, unfinished=True))
        # Whoever has just chosen house rules wants an evening that has them.
        if entry and game in self._just_chosen and entry.setup.rules != self.rules[game]:
            return None
        return entry

    async def has_stored(self, game: str) -> bool:
        return bool(await self.background.run(partial(self._latest, game, unfinished=False)))

    def last_evening(self) -> Entry | None:
        """Of either game. Reads the disk."""
        latest = filter(None, (self._latest(game, unfinished=False) for game in GAMES))
        return max(latest, key=lambda entry: entry.played, default=None)

    def recall_house_rules(self) -> None:
        self.rules = {game: self.preferences.recall_rules(game) for game in GAMES}

    def follow_restored_choices(self) -> None:
        """Reads the disk."""
        news = self.preferences.take_news()
        self.rules |= {g: self.preferences.recall_rules(g) for g in GAMES if f"rules/{g}" in news}

    def choose_house_rules(self, game: str, rules: HouseRules) -> None:
        self.rules[game] = rules
        self._just_chosen.add(game)
        self.preferences.keep_rules(game, rules)

    def next_house_rule(self, game: str, rule: str, step: int = 1) -> None:
        rules = self.rules[game]
        choices = [str(choice) for choice in rules.CHOICES[rule]]
        chosen = rules.as_text()
        chosen[rule] = choices[(choices.index(chosen[rule]) + step) % len(choices)]
        self.choose_house_rules(game, rules.from_text(chosen))

    async def _entries(self) -> list[Listed]:
        return await self.background.run(self.store.entries) if self.store else []

    def _latest(self, game: str, *, unfinished: bool) -> Entry | None:
        """The last evening that can be listed, looking past a few damaged ones."""
        if self.store:
            with suppress(BadFile):  # spoiled since the start; that must not stop a game
                few = self.store.entries(
                    game, unfinished=unfinished, most=5, patience=BRIEF_WAIT_SECONDS
                )
                return next((entry for entry in few if isinstance(entry, Entry)), None)
        return None
