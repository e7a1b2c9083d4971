"""Colours. Every cell gets both of its own, so the terminal's theme cannot spoil contrast."""

FELT = "#11613a"
FELT_LIGHT = "#17804a"
FELT_DARK = "#0b4228"
NIGHT = "#072417"
WOOD = "#55361f"
WOOD_DARK = "#26170d"
PAPER = "#f6efdc"
PAPER_SHADE = "#e2d7b8"
WHITE = "#ffffff"
BLACK = "#000000"
GREY = "#544f44"
MIST = "#cfe6d6"
DIM = "#9db8a6"  # for keys that do nothing now
RED = "#b8001c"
GOLD = "#ffd54f"
GOLD_PALE = "#fff1b8"
BLUE = "#1f3f8f"
BLUE_LIGHT = "#7d9be0"
# One for each seat, all readable on PAPER.
SEATS = ("#1f4fbf", "#b3400a", "#0b6e3a", "#8a1f9e", "#00697a", "#755a00", "#b0145f", "#3d3d3d")

# For terminals with fewer colours, by Rich's name for them. The nearest match would turn the
# felt teal and the wood olive, or with 16 colours make both grey.
SUBSTITUTES = {
    "256": {
        FELT: "#005f00",
        FELT_LIGHT: "#008700",
        FELT_DARK: "#262626",
        NIGHT: "#121212",
        WOOD: "#5f0000",
        WOOD_DARK: "#1c1c1c",
        BLUE: "#000087",
    },
    "standard": {
        **dict.fromkeys([FELT, NIGHT, WOOD, WOOD_DARK, GREY], BLACK),
        **dict.fromkeys([FELT_DARK, BLUE], "#0000aa"),
        **dict.fromkeys([GOLD, GOLD_PALE], "#ffff55"),
        FELT_LIGHT: "#00aa00",
        PAPER_SHADE: "#aaaaaa",
    },
}


def of_seat(seat: int) -> str:
    """An evening may have more seats than there are colours to tell apart."""
    return SEATS[seat % len(SEATS)]


def of_balance(chips: int) -> str:
    return RED if chips < 0 else BLACK
