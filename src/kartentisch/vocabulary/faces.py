"""Each player's colour and face."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from kartentisch.core.company import Seat
from kartentisch.core.names import comparable
from kartentisch.vocabulary.language import in_each

COLOURS, FACES = range(8), range(12)  # the heads of the court cards; these numbers are stored
# Computer players' faces follow those of people.
ROBOTS = (
    "Lion",
    "Hamster",
    "Snail",
    "Wolf",
    "Tiger",
    "Magpie",
    "Mouse",
    "Terrier",
    "Parrot",
    "Monkey",
)


class Look(NamedTuple):
    colour: int
    face: int


Cast = tuple[tuple[str, Look], ...]  # by name
# Like the language: one server shows each table with its own.
_current: ContextVar[Cast] = ContextVar("cast", default=())


def usual(name: str) -> Look:
    """For somebody who has none yet."""
    face, colour = divmod(crc32(comparable(name).encode()), len(COLOURS))
    return Look(colour, face % len(FACES))


def cast(seats: Iterable[Seat], known: Callable[[str], Look | None]) -> Cast:
    """Whose own colour is taken at this table borrows the next free one."""
    given: dict[str, Look] = {}
    for seat in sorted(seats, key=lambda seat: (not seat.takes_part, seat.bot is not None)):
        own = _robot(seat.name) if seat.bot else known(seat.name)
        colour, face = own or usual(seat.name)
        colour = _free(colour, COLOURS, {look.colour for look in given.values()})
        face = face if own else _free(face, FACES, {look.face for look in given.values()})
        given.setdefault(seat.name, Look(colour, face))
    return tuple(given.items())


def current() -> Cast:
    return _current.get()


def of(name: str) -> Look:
    return dict(current()).get(name) or usual(name)


@contextmanager
def showing(shown: Cast) -> Iterator[None]:
    token = _current.set(shown)
    try:
        yield
    finally:
        _current.reset(token)


def _free(wanted: int, offered: range, taken: Collection[int]) -> int:
    return next((n for n in (*offered[wanted:], *offered) if n not in taken), wanted)


@lru_cache(maxsize=64)
def _robot(name: str) -> Look:
    """Its name is stored in the language of its evening, and may have been changed."""
    named = (n for n, animal in enumerate(ROBOTS) if name in in_each(f"Robo-{animal}"))
    kind = next(named, usual(name).face % len(ROBOTS))
    return Look(kind % len(COLOURS), len(FACES) + kind)
