"""Textual's driver for Unix, with our own reading of the input."""

import os
import select
import time

from textual.drivers.linux_driver import LinuxDriver

from kartentisch.ui.terminal.input import Input

_LOOK_UP_SECONDS = 0.1  # to see whether the app is ending


class UnixDriver(LinuxDriver):
    def _sigtstp_application(self, *_signal: object) -> None:
        """Textual's handler writes, and would wait for ever on a write that it has interrupted."""
        self._loop.call_soon_threadsafe(super()._sigtstp_application)

    def run_input_thread(self) -> None:
        keys, heard_at = Input(), time.monotonic()
        while not self.exit_event.is_set():
            patience = keys.patience
            if select.select([self.fileno], [], [], min(patience or 1, _LOOK_UP_SECONDS))[0]:
                if not (data := self._read()):
                    self._hang_up()
                    return
                messages, heard_at = keys.feed(data), time.monotonic()
            elif patience and time.monotonic() - heard_at >= patience:
                messages = keys.give_up()
            else:
                continue
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

    def _hang_up(self) -> None:
        """The terminal has gone. Writing to it would fail, and hold up the way out."""
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for output in (1, 2):
            os.dup2(nowhere, output)
        self._loop.call_soon_threadsafe(self._app.exit)
