"""A program in a pseudo-terminal, and the screen that a person would see."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

F1, F2, ESCAPE, CTRL_C = "\x1bOP", "\x1bOQ", "\x1b[27u", "\x03"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE_SECONDS = 30


class Terminal:
    def __init__(self, command, env, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.master, self._slave = pty.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self._slave)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    @property
    def is_restored(self):
        left_full_screen = self.raw.rfind(b"\x1b[?1049l") >= self.raw.rfind(b"\x1b[?1049h")
        return left_full_screen and termios.tcgetattr(self._slave) == self._modes

    def send(self, keys, until=None):
        os.write(self.master, keys.encode())
        return self.wait_for(until) if until else None

    def click(self, text, until=None):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        place = f"\x1b[<0;{line.index(text) + 1};{y + 1}"
        return self.send(f"{place}M{place}m", until)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)
        self.process.send_signal(signal.SIGWINCH)

    def read(self, seconds):
        """Whatever comes within that time, without showing it on the screen."""
        ready, _, _ = select.select([self.master], [], [], seconds)
        return os.read(self.master, 1 << 16) if ready else b""

    def show(self, data):
        self.raw += data
        self._stream.feed(data)

    def watch(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.show(self.read(left))

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never came:\n{self.text}"
            self.show(self.read(0.05))
        while data := self.read(0.02):  # the rest of that picture
            self.show(data)
        return self.text

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (data := self.read(0.05)) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
            self.show(data)
        self.show(self.read(0))
        return self.process.returncode

    def _set_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
