"""Photographs a terminal's screen by drawing its cells in a browser page."""

from html import escape

from rich.cells import cell_len

CELL_WIDTH, CELL_HEIGHT = 12, 24
# Terminals fill these to the cell's edges, which a font does not: the quarters that are inked.
_BLOCKS = {"█": "1111", "▀": "1100", "▄": "0011", "▟": "0111", "▙": "1011"}
_STYLE = f"""body {{ margin: 0; font: 20px/{CELL_HEIGHT}px 'DejaVu Sans Mono', monospace }}
i {{ position: absolute; height: {CELL_HEIGHT}px; font-style: normal; text-align: center }}"""


def photograph(screen, page, path):
    cells = (
        _cell(x, y, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)
    )
    page.set_viewport_size(
        {"width": screen.columns * CELL_WIDTH, "height": screen.lines * CELL_HEIGHT}
    )
    page.set_content(f"<style>{_STYLE}</style>{''.join(cells)}")
    page.screenshot(path=path)


def _cell(x, y, cell):
    if not cell.data:
        return ""
    ink, ground = _colour(cell.fg, "#ddd"), _colour(cell.bg, "#000")
    text = escape(cell.data)
    if quarters := _BLOCKS.get(cell.data):
        a, b, c, d = (ink if quarter == "1" else ground for quarter in quarters)
        text, ground = "", f"conic-gradient({b} 25%, {d} 0 50%, {c} 0 75%, {a} 0)"
    if cell.data == "▆":
        text, ground = "", f"linear-gradient({ground} 25%, {ink} 0)"
    width = cell_len(cell.data) * CELL_WIDTH
    place = f"left:{x * CELL_WIDTH}px;top:{y * CELL_HEIGHT}px;width:{width}px"
    weight = "bold" if cell.bold else "normal"
    return f'<i style="{place};color:{ink};background:{ground};font-weight:{weight}">{text}</i>'


def _colour(name, default):
    return default if name == "default" else f"#{name}" if len(name) == 6 else name
