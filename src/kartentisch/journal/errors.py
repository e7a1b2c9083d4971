"""What can go wrong with the file. `wording.problems` puts it into words."""

from enum import Enum, auto
from pathlib import Path


class StorageError(Exception):
    pass


class Flaw(Enum):
    DAMAGED = auto()
    FOREIGN = auto()
    NEWER = auto()
    UNREADABLE = auto()


class BadFile(StorageError):
    """The file cannot be used, and has been left as it is."""

    def __init__(self, path: Path, flaw: Flaw) -> None:
        super().__init__(path, flaw)
        self.path = path
        self.flaw = flaw


class NotWritten(StorageError):
    """Nothing was stored; a later try may work."""


class Overtaken(StorageError):
    """Another process has added moves to this evening."""


class NoSuchEvening(StorageError):
    def __init__(self, evening: int | None) -> None:
        super().__init__(evening)
        self.id = evening


class DamagedEvening(StorageError):
    def __init__(self, evening: int) -> None:
        super().__init__(evening)
        self.id = evening
