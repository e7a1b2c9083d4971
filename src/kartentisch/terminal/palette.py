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
RED = "#b8001c"
GOLD = "#ffd54f"
GOLD_PALE = "#fff1b8"
BLUE = "#1f3f8f"
BLUE_LIGHT = "#7d9be0"
# One for each seat, all readable on PAPER.
SEATS = ("#1f4fbf", "#b3400a", "#0b6e3a", "#8a1f9e", "#00697a", "#755a00", "#b0145f", "#3d3d3d")


def of_balance(chips: int) -> str:
    return RED if chips < 0 else BLACK
