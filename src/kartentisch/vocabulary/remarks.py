"""What computer players say."""

from collections.abc import Iterable
from zlib import crc32

from kartentisch.core.company import SeatId
from kartentisch.core.rules import View
from kartentisch.vocabulary.language import N_, _

_ONE_IN = 2
_LINES = {  # by style: after a gain, and after a loss
    "bold": (
        (N_("Fortune favours the bold!"), N_("Next time, double!")),
        (N_("Just a scratch."), N_("No risk, no fun.")),
    ),
    "cautious": (
        (N_("Slow and steady."), N_("That goes under the mattress.")),
        (N_("I knew it was too risky."), N_("Glad it was not more.")),
    ),
    "collector": (
        (N_("Every little helps."), N_("Into the larder with it!")),
        (N_("But they were so pretty."), N_("I just need more cards.")),
    ),
    "chaser": (
        (N_("The comeback begins!"), N_("I knew my luck would turn.")),
        (N_("I'll win that back."), N_("Now more than ever!")),
    ),
    "copycat": (
        (N_("Learned it from the bank."), N_("Well copied is half won.")),
        (N_("But the bank does it too!"), N_("I only followed the rules.")),
    ),
    "doubler": (
        (N_("The system works!"), N_("Pure mathematics.")),
        (N_("Then I'll double."), N_("All part of the plan.")),
    ),
}


def remark(view: View, gains: Iterable[tuple[SeatId, int]]) -> str:
    """By a whim that comes from the table, so that all screens agree."""
    for seat, gain in sorted(gains, key=lambda each: -abs(each[1])):
        whim, speaks = divmod(crc32(f"{view.round}/{seat}/{gain}".encode()), _ONE_IN)
        if gain and speaks and (lines := _LINES.get(view.company.seats[seat].bot or "")):
            line = lines[gain < 0][whim % 2]
            return _("{name}: “{line}”", name=view.name_of(seat), line=_(line))
    return ""
