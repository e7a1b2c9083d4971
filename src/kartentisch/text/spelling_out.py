"""A key answers at once, but people type "Nein" and Enter. The rest of the word must do nothing."""

import math
from collections.abc import Collection

# This soon after a key, what could continue a word does so, even if it is a key itself.
AT_ONCE_SECONDS = 0.5
# Once it is clearly a word, a slow typist may take this long for each letter.
LETTER_SECONDS = 2.5
# An Enter this soon after a digit that answered a question belongs to that digit.
DIGIT_SECONDS = 1.0


class SpeltWord:
    """web/static/words.js does the same in the page, with these times."""

    def __init__(self) -> None:
        self._words: Collection[str] = ()
        self._typed = self._held = ""
        self._at = -math.inf

    def begin(self, key: str, words: Collection[str], now: float) -> None:
        """After `key` has acted."""
        is_start = any(word.startswith(key.lower()) for word in words)
        self._words, self._typed, self._at = words, key.lower() if is_start else "", now

    @property
    def is_going_on(self) -> bool:
        return bool(self._typed)

    def passes(self, key: str, now: float) -> list[str]:
        """The keys that should act now."""
        typed, held, pause = self._typed, self._held, now - self._at
        self._typed, self._held, self._at = "", "", now
        if not typed or pause > LETTER_SECONDS:
            return [key]
        if key == "enter":
            patience = DIGIT_SECONDS if typed.isdigit() else AT_ONCE_SECONDS
            return [] if len(typed) > 1 or pause < patience else [key]
        if not any(word.startswith(typed + key.lower()) for word in self._words):
            return [*held, key]
        self._typed = typed + key.lower()
        if len(typed) > 1 or pause < AT_ONCE_SECONDS:
            self._held = key if len(typed) == 1 and self._typed not in self._words else ""
            return []
        # Late, "e" after "n" may as well mean "end". That only asks, so it can be let through.
        return [key] if key.lower() == "e" else []
