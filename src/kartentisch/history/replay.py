"""A frame for every move of an evening, from the empty table on."""

from collections.abc import Iterator
from dataclasses import replace

from kartentisch.core.changes import CompanyEvent, Noted, Renamed
from kartentisch.core.moves import Event
from kartentisch.core.rules import View
from kartentisch.protocols import Frame
from kartentisch.store.playthrough import Playthrough


class Replay:
    """With the names as they have been corrected, and people coming and going where they did."""

    def __init__(self, played: Playthrough) -> None:
        first = played.setup.begin(played._state.deal)  # noqa: SLF001  # only views leave this class
        steps = first.play(played.moves)
        shown = ((tuple(filter(_is_shown, events)), state) for _move, events, state in steps)
        self._history = [((), first), *(step for step in shown if step[0])]
        self.game, self._names = played.game, [seat.name for seat in played.company.seats]

    def __len__(self) -> int:
        return len(self._history)

    def __getitem__(self, index: int) -> Frame[View]:
        events, state = self._history[index]
        company = state.company.with_present([seat.id for seat in state.company.present])
        seats = tuple(seat._replace(name=self._names[seat.id]) for seat in company.seats)
        view = replace(state, company=company._replace(seats=seats)).view()
        return Frame(view, events, news=events)

    def leading_to(self, index: int) -> list[Frame[View]]:
        """The frames that play showed between the step before and this one."""
        frames, news = [], tuple[Event, ...]()
        for frame in self.game.pacing.frames(self[index - 1].view, [self[index]]):
            frames.append(replace(frame, news=(news := news + frame.events)))
        return frames[:-1]

    def __iter__(self) -> Iterator[Frame[View]]:
        return map(self.__getitem__, range(len(self)))

    def mistakes(self) -> list[int]:
        """The steps whose choice was not the best."""
        view, game = self[-1].view, self.game
        steps = enumerate(self._history)
        return [step for step, (events, _state) in steps if game.lessons(Frame(view, news=events))]

    def round_starts(self) -> list[int]:
        rounds = [state.round for _events, state in self._history]
        return [0, *(i for i in range(1, len(rounds)) if rounds[i] != rounds[i - 1])]


def _is_shown(event: Event) -> bool:
    never_came = isinstance(event, CompanyEvent) and event.seat.is_new
    return not (never_came or isinstance(event, Noted | Renamed))
