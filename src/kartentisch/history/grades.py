"""How many of each seat's choices were the best. Only a replay tells, so the result is kept."""

import json
from contextlib import suppress
from zlib import crc32

from kartentisch.core.company import SeatId
from kartentisch.core.moves import RoundOver
from kartentisch.protocols import Grade
from kartentisch.store.errors import DamagedEvening, NoSuchEvening, OtherEvening
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Store

Grades = dict[SeatId, Grade]


def grades_of(store: Store, entries: list[Entry], shared: dict[int, int]) -> dict[int, Grades]:
    """For evenings with right and wrong choices, leaving out their `shared` first rounds."""
    graded = [entry for entry in entries if entry.game.hindsight]
    stored, new, found = store.documents("grades/*") if graded else {}, {}, {}
    for entry in graded:
        name, skipped = f"grades/{entry.id}", shared.get(entry.id, 0)
        version = f"{entry.started} {entry.standing.moves} {skipped or ''}".rstrip()
        if (known := _decode(stored.get(name), version)) is None:
            with suppress(NoSuchEvening, OtherEvening, DamagedEvening):  # since it was listed
                known = _worked_out(store.load(entry.ref)[0], skipped)
                new[name] = _encode(known, version)
        found[entry.id] = known or {}
    store.remember(new)
    return found


def _worked_out(played: Playthrough, after_round: int) -> Grades:
    events = played.events
    ends = [0, *(place for place, e in enumerate(events, 1) if isinstance(e, RoundOver))]
    assert played.game.hindsight
    return played.game.hindsight.grades(played.setup.rules, events[ends[after_round] :])


def _encode(grades: Grades, version: str) -> str:
    """With a checksum that also covers which evening it was, and how far it had come."""
    text = json.dumps([[seat, *grade] for seat, grade in grades.items()])
    return f"{crc32((version + text).encode()):08x} {text}"


def _decode(body: object, version: str) -> Grades | None:
    """None if it is damaged or out of date."""
    with suppress(ValueError, TypeError):
        listed = json.loads(str(body).partition(" ")[2])
        grades = {seat: Grade(best, made) for seat, best, made in listed}
        return grades if _encode(grades, version) == body else None
    return None
