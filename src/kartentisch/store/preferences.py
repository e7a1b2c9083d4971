"""What the menus remember from one run to the next: language, pack, speed, house rules, faces."""

import json
from collections.abc import Iterable
from contextlib import suppress

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.refusal import Refusal
from kartentisch.store import looks
from kartentisch.store.errors import BadFile
from kartentisch.store.saver import Saver
from kartentisch.store.store import BRIEF_WAIT_SECONDS, Store
from kartentisch.vocabulary import faces

_PREFIX = "chosen/"


class Preferences:
    """Whatever is damaged or cannot be read counts as never chosen."""

    def __init__(self, store: Store | None, saver: Saver) -> None:
        """Reads the disk. Without a store they last as long as this run."""
        self._store, self._saver = store, saver
        self._chosen: dict[str, object] = {}
        self._corrected: set[str] = set()  # names whose looks have gone on to others
        self.take_news(BRIEF_WAIT_SECONDS)

    def take_news(self, patience: float = 0) -> list[str]:
        """What a restored backup or a corrected name has brought. Reads the disk."""
        stored = {}
        with suppress(BadFile):
            stored = self._store.documents(f"{_PREFIX}*", patience) if self._store else {}
        news = [name for name in stored if name not in self._chosen]
        for name in news:
            self._chosen.setdefault(name, stored[name])
        return [name.removeprefix(_PREFIX) for name in news]

    def recall(self, what: str) -> str:
        return str(self._chosen.get(_PREFIX + what, ""))

    def keep(self, what: str, text: str) -> None:
        if self.recall(what) != text:
            self._chosen[name := _PREFIX + what] = text
            if self._store:
                self._saver.put(name, text)

    def recall_rules(self, game: str) -> HouseRules:
        with suppress(ValueError, TypeError, AttributeError, Refusal):
            return GAMES[game].house_rules.from_text(json.loads(self.recall(f"rules/{game}")))
        return GAMES[game].house_rules()

    def keep_rules(self, game: str, rules: HouseRules) -> None:
        if rules != self.recall_rules(game):
            self.keep(f"rules/{game}", json.dumps(rules.as_text()))

    def recall_look(self, name: str) -> faces.Look | None:
        return looks.read(self.recall(looks.key(name)))

    def keep_look(self, name: str, look: faces.Look) -> None:
        self.keep(looks.key(name), looks.written(look))

    def carry_look(self, old: str, new: str) -> None:
        """To a corrected name, unless that is another person's."""
        if (look := self.recall_look(old)) and (
            new in self._corrected or not self.recall_look(new)
        ):
            self.keep_look(new, look)
            self._corrected.add(old)

    def follow_rename(self, old: str, new: str) -> None:
        """In the file. Reads the disk."""
        for name in (old, new):
            self._chosen.pop(_PREFIX + looks.key(name), None)
        self.take_news(BRIEF_WAIT_SECONDS)

    def cast(self, seats: Iterable[Seat]) -> faces.Cast:
        return faces.cast(seats, self.recall_look)

    def keep_cast(self, seats: tuple[Seat, ...]) -> None:
        """People who had no look keep the one that they have at this table."""
        given = dict(self.cast(seats))
        for seat in seats:
            if not (seat.bot or seat.is_new or self.recall_look(seat.name)):
                self.keep_look(seat.name, given[seat.name])
