"""A key answers at once, but people type "Nein" and Enter. The rest of the word must do nothing."""

import math
from collections.abc import Collection

# This soon after a key, what could continue a word does so, even if it is a key itself.
AT_ONCE_SECONDS = 0.5
# Once it is clearly a word, a slow typist may take this long for each letter.
LETTER_SECONDS = 2.5
# An Enter this soon after a digit that answered a question belongs to that digit.
DIGIT_SECONDS = 1.0
_END = "e"


class SpeltWord:
    """web/static/words.js does the same in the page, with these times."""

    def __init__(self) -> None:
        self._words: Collection[str] = ()
        self._typed = self._held = ""
        self._at = -math.inf
        self._acted = False  # the second letter, as a key

    def begin(self, key: str, words: Collection[str], now: float) -> None:
        """After `key` has acted."""
        self._words, self._at = words, now
        self._typed = key.lower() if len(key) == 1 and self._begins_word(key.lower()) else ""

    @property
    def is_going_on(self) -> bool:
        return bool(self._typed)

    def passes(self, key: str, now: float, *, into_field: bool) -> list[str]:
        """The keys that should act now."""
        typed, held, pause = self._typed, self._held, now - self._at
        self._typed, self._held, self._at = "", "", now
        if not typed or pause > LETTER_SECONDS:
            return [key]
        if key == "enter":
            patience = DIGIT_SECONDS if typed.isdigit() else AT_ONCE_SECONDS
            return [] if len(typed) > 1 or pause < patience else [key]
        longer, is_late = typed + key.lower(), pause >= AT_ONCE_SECONDS
        if not self._begins_word(longer) or (len(typed) == 1 and is_late and into_field):
            return [*held, key]
        self._typed = longer
        if len(typed) > 1:
            # The second letter was no key after all: take back the question, or ask it again.
            return (
                [_END if typed[0] == _END else "escape"] if len(typed) == 2 and self._acted else []
            )
        # In play, "n e" and "e n" may as well be two keys. They only open and close a question.
        is_key = _END in longer and _END in self._words and self._begins_word(key.lower())
        self._acted = is_key and (is_late or typed == _END)
        self._held = "" if self._acted or longer in self._words else key
        return [key] if self._acted else []

    def _begins_word(self, letters: str) -> bool:
        return any(word.startswith(letters) for word in self._words)
