"""How much the server takes. docs/server.md lists these figures."""

import time
from collections.abc import Callable
from functools import lru_cache

MESSAGE_BYTES = 4096
BACKUP_MEGABYTES = 100
MESSAGES_PER_SECOND = 50
MESSAGE_BURST = 200
SCREENS = 400
SCREENS_PER_TABLE = 40
CONNECTIONS = 450
SOCKETS = 500  # Windows' select() fails beyond 512
TABLES = 50
ABANDONED_SECONDS = 12 * 60 * 60  # unwatched, unless its evening is in play
ODDS_WAITING = 16
WRONG_CODES_PER_MINUTE = 10  # from one address; from all together, ten times as many
# Requests through the proxy without an invitation: at once, and each second. Even if all of
# them stall, they hold 150 + 20 × STALLED_SECONDS connections, and leave the rest to the guests.
ONE_STRANGER = 60, 2
ALL_STRANGERS = 150, 20
HAND_OVER_SECONDS = 120
UNUSED_SECONDS = 24 * 60 * 60  # until a handed-over device is the host no more
STALLED_SECONDS = 10  # to send a request; between pings, and to answer one
HEARTBEAT_SECONDS = 3
_ADDRESSES_KEPT = 10_000


class Allowance:
    """A bucket of tokens that fills up again at a steady rate."""

    def __init__(
        self, most: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._per_second, self._clock = most, per_second, clock
        self._tokens, self._counted_at = most, clock()
        self.was_used = False

    def is_spent(self) -> bool:
        now = self._clock()
        self._tokens = min(self._most, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._tokens < 1

    def take(self) -> bool:
        if self.is_spent():
            return False
        self._tokens -= 1
        self.was_used = True
        return True


def for_each_address(
    most: float, per_second: float, clock: Callable[[], float] = time.monotonic
) -> Callable[[str], Allowance]:
    return lru_cache(_ADDRESSES_KEPT)(lambda _address: Allowance(most, per_second, clock))


class WrongCodes:
    """Once an address has guessed too often, even its right guess has to wait.

    The guesses of others hold up only an address that has guessed wrong itself.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        most = WRONG_CODES_PER_MINUTE
        self._of = for_each_address(most, most / 60, clock)
        self._of_all = Allowance(10 * most, 10 * most / 60, clock)

    def blocks(self, address: str) -> bool:
        own = self._of(address)
        return own.is_spent() or (own.was_used and self._of_all.is_spent())

    def note(self, address: str) -> None:
        self._of_all.take()
        self._of(address).take()
