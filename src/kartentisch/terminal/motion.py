"""What a board needs to know about time."""

import math
from typing import NamedTuple

from kartentisch.games import Event
from kartentisch.games.lotterie import RowTurned
from kartentisch.games.seventeen import BankDrew, PlayerDrew
from kartentisch.presentation.narration import is_main_prize
from kartentisch.presentation.pacing import Frame

BLINK_SECONDS = 0.6
STEP_SECONDS = 0.06
FLIP_SECONDS = 0.3
FLASH_SECONDS = 1.2
FANFARE_SECONDS = 3.0


def lasts(frame: Frame) -> float:
    """For how many seconds a frame keeps moving."""
    if frame.drumroll or any(map(is_main_prize, frame.events)):
        return FANFARE_SECONDS
    if any(isinstance(event, RowTurned) for event in frame.events):
        return FLASH_SECONDS
    drawn = any(isinstance(event, PlayerDrew | BankDrew) for event in frame.events)
    return FLIP_SECONDS if drawn else 0.0


class Motion(NamedTuple):
    """The defaults are a board at rest."""

    events: tuple[Event, ...] = ()  # the latest
    age: float = math.inf  # seconds since they were first shown
    blink_on: bool = True
    drumroll: bool = False

    def beat(self, seconds: float) -> int:
        """Counts up every so many seconds; 0 at rest."""
        return 0 if math.isinf(self.age) else int(self.age / seconds)
