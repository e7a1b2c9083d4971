"""How a person's colour and face are stored among the preferences."""

import re
from functools import lru_cache
from hashlib import sha256

from kartentisch.core.names import comparable
from kartentisch.store.database import Connection
from kartentisch.vocabulary import faces
from kartentisch.vocabulary.faces import Look


@lru_cache(maxsize=256)
def key(name: str) -> str:
    """Not the name itself, which must not outlast its evenings."""
    return f"face/{sha256(comparable(name).encode()).hexdigest()[:16]}"


def written(look: Look) -> str:
    return f"{look.colour} {look.face}"


def read(text: str) -> Look | None:
    look = Look(*map(int, text.split())) if re.fullmatch("[0-9] [0-9]{1,2}", text) else None
    return look if look and look.colour in faces.COLOURS and look.face in faces.FACES else None


def move(connection: Connection, old: str, new: str) -> None:
    """To a corrected name, unless that has one."""
    before, after = (f"chosen/{key(name)}" for name in (old, new))
    found = connection.execute("SELECT body FROM documents WHERE name = ?", (before,))
    (body,) = found.fetchone() or [written(faces.usual(old))]
    connection.execute("DELETE FROM documents WHERE name = ?", (before,))
    connection.execute("INSERT OR IGNORE INTO documents VALUES (?, ?)", (after, body))
