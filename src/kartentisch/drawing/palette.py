"""The terminal's colours, from the browser's tokens.

Every cell gets both of its own, so the terminal's theme cannot spoil contrast.
"""

import re
from pathlib import Path

from kartentisch.vocabulary import faces

_SHEET = (Path(__file__).with_name("static") / "tokens.css").read_text("utf-8")
_TOKENS: dict[str, str] = dict(re.findall(r"--([\w-]+): (#\w{6});", _SHEET))

FELT, FELT_DARK, BANK, NIGHT = (_TOKENS[name] for name in ("felt", "field", "bank", "night"))
PAPER, PAPER_SHADE, WHITE = (_TOKENS[name] for name in ("paper", "shade", "white"))
BLACK, GREY, MIST = (_TOKENS[name] for name in ("black", "grey", "mist"))
RED, GOLD, BLUE, BLUE_LIGHT = (_TOKENS[name] for name in ("loss", "gold", "blue", "person-2"))
PEOPLE = tuple(colour for name, colour in _TOKENS.items() if name.startswith("person-"))

# For terminals with fewer colours, by Rich's name for them. The nearest match would turn the
# felt teal, or with 16 colours grey.
SUBSTITUTES = {
    "256": {
        FELT: "#005f00",
        BANK: "#008700",
        FELT_DARK: "#262626",
        NIGHT: "#121212",
        BLUE: "#000087",
    },
    "standard": {
        **dict.fromkeys([FELT, NIGHT, GREY], BLACK),
        **dict.fromkeys([FELT_DARK, BLUE], "#0000aa"),
        GOLD: "#ffff55",
        BANK: "#00aa00",
        PAPER_SHADE: "#aaaaaa",
    },
}


def of_player(name: str) -> str:
    return PEOPLE[faces.of(name).colour]


def darkened(colour: str) -> str:
    """To be read on paper."""
    return f"#{bytes(channel * 5 // 9 for channel in bytes.fromhex(colour[1:])).hex()}"


def of_balance(chips: int) -> str:
    return RED if chips < 0 else BLACK
