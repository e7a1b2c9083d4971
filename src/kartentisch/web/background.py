"""Work that must not hold up a table: looking back on a thread, and the odds in a process."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextvars import copy_context
from typing import TypeVar

from kartentisch.core.refusal import Reason, Refusal
from kartentisch.web import limits

T = TypeVar("T")
# Each time a table needs the interpreter back from the thread it waits this long; Python's own
# 5 ms would add up to a tenth of a second for one tap.
_SWITCH_SECONDS = 0.0001


class Background:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._process: ProcessPoolExecutor | None = None
        self._waiting = 0
        sys.setswitchinterval(_SWITCH_SECONDS)

    def prepare(self, work: Callable[[], T]) -> Future[T]:
        return self._thread.submit(copy_context().run, work)

    async def look_back(self, work: Callable[[], T]) -> T:
        """For the host's pages, which share what the archive has already checked."""
        return await asyncio.wrap_future(self.prepare(work))

    async def calculate(self, work: Callable[[], T]) -> T:
        """Anyone may ask for odds, so they get only the time that the tables leave."""
        if self._waiting >= limits.ODDS_WAITING:
            raise Refusal(Reason.TOO_FAST)
        self._waiting += 1
        try:
            return await self._in_the_process(work)
        except BrokenProcessPool:  # it has been killed
            self._process = None
            return await self._in_the_process(work)
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        self._thread.shutdown(wait=False)
        if self._process:
            self._process.shutdown(cancel_futures=True)

    async def _in_the_process(self, work: Callable[[], T]) -> T:
        if self._process is None:
            afresh = multiprocessing.get_context("spawn")  # a fork would copy sockets and locks
            self._process = ProcessPoolExecutor(1, afresh, _serve_the_parent)
        return await asyncio.wrap_future(await asyncio.to_thread(self._process.submit, work))


def _serve_the_parent() -> None:
    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=end_with_it, daemon=True).start()
