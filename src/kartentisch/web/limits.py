"""How much the server takes. docs/browser.md lists these figures."""

import time
from collections.abc import Callable

MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 50
MESSAGE_BURST = 200
SCREENS = 400
SCREENS_PER_TABLE = 40
CONNECTIONS = 800
TABLES = 50
ABANDONED_SECONDS = 12 * 60 * 60  # unwatched, unless its evening is in play
ODDS_WAITING = 16
WRONG_CODES_PER_MINUTE = 10  # from one address; from all together, ten times as many
STALLED_SECONDS = 10  # to send a request; between pings, and to answer one
HEARTBEAT_SECONDS = 3


class Allowance:
    """A bucket of tokens that fills up again at a steady rate."""

    def __init__(
        self, most: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._per_second, self._clock = most, per_second, clock
        self._tokens, self._counted_at = most, clock()

    def is_spent(self) -> bool:
        now = self._clock()
        self._tokens = min(self._most, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._tokens < 1

    def take(self) -> bool:
        if self.is_spent():
            return False
        self._tokens -= 1
        return True


class WrongCodes:
    """Once an address has guessed too often, even its right guess has to wait."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._by_address: dict[str, Allowance] = {}
        self._of_all = self._per_minute(10 * WRONG_CODES_PER_MINUTE)

    def blocks(self, address: str) -> bool:
        own = self._by_address.get(address)
        return self._of_all.is_spent() or (own is not None and own.is_spent())

    def note(self, address: str) -> None:
        self._of_all.take()
        self._by_address.setdefault(address, self._per_minute(WRONG_CODES_PER_MINUTE)).take()

    def _per_minute(self, count: int) -> Allowance:
        return Allowance(count, count / 60, self._clock)
