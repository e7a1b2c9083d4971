"""One open table: its set-up or its evening, and the phones that have seats."""

from collections import deque

from kartentisch.presentation.director import Director
from kartentisch.presentation.draft import Draft
from kartentisch.presentation.options import Options
from kartentisch.table.review import Review, review
from kartentisch.table.table import Table
from kartentisch.web import credentials

_REQUESTS_REMEMBERED = 64


class Room:
    def __init__(self, options: Options, start: Draft | Table) -> None:
        self.options = options
        self.invitation = credentials.new_token()
        self.code = credentials.new_code()
        self.seats: dict[str, int] = {}  # by guest, once play has begun
        self.asking: dict[str, int] = {}  # watchers, and the seat that each would like
        self.turned_down: set[str] = set()
        self.served: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)  # other than moves
        self.sitting = 0  # counts the evenings played at this table
        self.retyping = ""  # the answer that was last taken back
        self._review: Review | None = None
        self.stage = start if isinstance(start, Draft) else self._director(start)

    @property
    def game(self) -> str:
        return self.stage.game if isinstance(self.stage, Draft) else self.stage.table.setup.game

    @property
    def table(self) -> Table | None:
        return self.stage.table if isinstance(self.stage, Director) else None

    @property
    def turn(self) -> str:
        """Changes whenever a tap made before would now mean something else."""
        if isinstance(self.stage, Draft):
            return str(self.stage.question)
        return f"{self.sitting}.{self.stage.table.turn}"

    def begin(self, table: Table) -> None:
        self.options.set_aside(self.table)
        self.stage = self._director(table)
        self.sitting += 1
        self._review = None

    def begin_if_set_up(self) -> None:
        draft = self.stage
        if isinstance(draft, Draft) and draft.question is None:
            self.begin(self.options.open_table(draft))
            self.seats = {p.guest: seat for seat, p in enumerate(draft.people) if p.guest}

    def has_served(self, request: str) -> bool:
        return request in self.served or (self.table is not None and self.table.has_served(request))

    def release(self, seat: int) -> None:
        self.seats = {guest: held for guest, held in self.seats.items() if held != seat}

    def review(self) -> Review:
        """Of the settled evening; worked out once for all screens."""
        assert self.table
        self._review = self._review or review(self.table)
        return self._review

    def _director(self, table: Table) -> Director:
        return Director(table, animate=self.options.animate)
