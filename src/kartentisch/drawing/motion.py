"""What a board needs to know about time."""

import math
from typing import NamedTuple

BLINK_SECONDS = 0.6
STEP_SECONDS = 0.06
FLIP_SECONDS = 0.3


class Motion(NamedTuple):
    """The defaults are a board at rest."""

    age: float = math.inf  # seconds since the frame was first shown
    blink_on: bool = True

    def beat(self, seconds: float) -> int:
        """Counts up every so many seconds; 0 at rest."""
        return 0 if math.isinf(self.age) else int(self.age / seconds)
