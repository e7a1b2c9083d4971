"""Gets rid of connections that send nothing or take nothing."""

import time
from collections.abc import Callable, Collection
from typing import Any

from kartentisch.web import limits

_HURRIED_SECONDS = 2


class Sweeper:
    """uvicorn waits for ever for a first request, and for a buffer to empty before it closes."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seen: dict[object, tuple[object, float]] = {}  # what each was at, and since when

    def sweep(self, connections: Collection[Any]) -> None:
        now, before, self._seen = self._clock(), self._seen, {}
        is_crowded = len(connections) >= limits.CONNECTIONS
        for connection in list(connections):
            is_http, is_closing = hasattr(connection, "cycle"), connection.transport.is_closing()
            if not (is_http or is_closing):
                continue  # an open socket is watched by pings
            at = connection.cycle if is_http else None
            was_at, since = before.get(connection, (at, now))
            self._seen[connection] = at, (since := since if was_at is at else now)
            patience = limits.STALLED_SECONDS if is_http and not is_crowded else _HURRIED_SECONDS
            if now - since >= patience:
                connection.transport.abort()
