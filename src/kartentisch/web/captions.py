"""The words that all the screens of a table have in common."""

from typing import NamedTuple, Self

from kartentisch.table.draft import Draft
from kartentisch.table.room import Room
from kartentisch.text import answers
from kartentisch.text.keys import DIGITS
from kartentisch.text.language import _
from kartentisch.wording import summaries


class Captions(NamedTuple):
    title: str  # of the tab
    heading: list[str]
    prompt: str
    words: list[str]  # those that act by their first character

    @classmethod
    def of(cls, room: Room) -> Self:
        phase, game = room.phase, room.phase.game
        if isinstance(phase, Draft):
            heading = [game.title, _("A new evening")]
            words = list(DIGITS) if phase.choices else answers.yes() + answers.no()
        elif phase.at_settlement:
            heading, words = summaries.settlement_heading(phase.table), game.words_in_play()
        else:
            heading, words = game.heading(phase.view), game.words_in_play()
        return cls(" · ".join(summaries.open_table(room)), heading, phase.prompt(), words)
