"""What every page is given: the scripts' settings, so that those stand in one place, and rules."""

from typing import Any, NamedTuple

from kartentisch.core.house_rules import HouseRules
from kartentisch.protocols import Game
from kartentisch.table.table import Table
from kartentisch.ui.web import limits
from kartentisch.ui.web.live.screen import Role, Screen
from kartentisch.vocabulary import answers, rulebook, spelling_out
from kartentisch.vocabulary.keys import (
    DOUBLE_CLICK_SECONDS,
    PAGE_KEYS,
    SWAP_SECONDS,
    Do,
    closing_rules,
)
from kartentisch.vocabulary.language import _
from kartentisch.vocabulary.rulebook import Device, Page


class Book(NamedTuple):
    game: Game[Any]
    rules: HouseRules
    pages: dict[Device, list[Page]]
    mark: str
    legend: str


def book(game: Game[Any], rules: HouseRules, role: Role = Role.BOARD) -> Book:
    """Only the page can tell whether a board has a keyboard."""
    devices = [Device.TOUCH, *([Device.BROWSER] if role is Role.BOARD else [])]
    pages = {device: game.rules_pages(rules, device) for device in devices}
    return Book(game, rules, pages, rulebook.OURS, rulebook.legend())


def edition(table: Table) -> str:
    """Tells a page that its rules and cards are no longer the table's."""
    return "-".join([table.phase.game.name, table.pack, *table.phase.rules.as_text().values()])


def settings(screen: Screen | None) -> dict[str, object]:
    common = {
        "doubleClickSeconds": DOUBLE_CLICK_SECONDS,
        "swapSeconds": SWAP_SECONDS,
        "wordSeconds": {
            "atOnce": spelling_out.AT_ONCE_SECONDS,
            "letter": spelling_out.LETTER_SECONDS,
            "digit": spelling_out.DIGIT_SECONDS,
        },
        "pageKeys": PAGE_KEYS,
        "closingKeys": closing_rules(),
        "closingWords": answers.no(),
    }
    if screen is None:
        return common
    return common | {
        "role": screen.role,
        "wishes": {"hurry": Do.CANCEL, "read": Do.ANSWER_AND_READ},
        "edition": edition(screen.table),
        "socket": f"/t/{screen.table.invitation}/{screen.role}/live",
        "heartbeatSeconds": limits.HEARTBEAT_SECONDS,
        "texts": {
            "lost": _("No connection. Trying again …"),
            "waiting": _("Your last move is waiting."),
            "copied": _("Copied. You can paste it into a message now."),
        },
    }
