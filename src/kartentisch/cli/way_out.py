"""The one way out of a game: its end, Ctrl+C, a signal, a closed pipe or an error."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from kartentisch.table.options import Options
from kartentisch.table.table import Table
from kartentisch.wording import summaries

_REQUESTS_TO_STOP = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


@contextmanager
def way_out(options: Options, last: Callable[[], Table | None] = lambda: None) -> Iterator[None]:
    """Stores what is pending, says how the last table stands, and warns of what is lost."""
    before = {request: signal.getsignal(request) for request in _REQUESTS_TO_STOP}
    for request, handler in before.items():
        if handler is not signal.SIG_IGN:  # as under nohup
            signal.signal(request, _stop)
    try:
        yield
    finally:
        _stop_listening()
        if options.saver:
            options.saver.finish()
        said = summaries.farewell(table) if (table := last()) else None
        try:
            print(f"{said}\n" if said else "", end="", flush=True)
        except OSError:
            said = None
        for warning in map(summaries.loss, options.unsaved()):
            if warning != said:
                with suppress(OSError):
                    print(warning, file=sys.stderr)
        for request, handler in before.items():
            signal.signal(request, handler)


def _stop(_request: int, _frame: FrameType | None) -> None:
    # The full screen and the server take SIGTERM for themselves, and end in good order.
    if signal.getsignal(signal.SIGTERM) not in (_stop, signal.SIG_IGN):
        signal.raise_signal(signal.SIGTERM)
    else:
        _stop_listening()
        raise KeyboardInterrupt


def _stop_listening() -> None:
    """A closing terminal sends several signals, and a second must not cut the saving short."""
    for request in _REQUESTS_TO_STOP:
        signal.signal(request, signal.SIG_IGN)
