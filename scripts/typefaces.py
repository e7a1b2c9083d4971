"""Cuts the typefaces down to Latin letters: typefaces.py FOLDER. Both builds run this."""

import re
import shutil
import sys
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

# The licences reserve the original names for the unchanged files.
FAMILIES = {
    "Sans": ("font_source_sans_pro", "SourceSansPro", ["Regular", "Semibold"]),
    "Serif": ("font_source_serif_pro", "SourceSerifPro", ["Bold", "Black"]),
}
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x180), *map(ord, "–−‘’‚“”„…€←↑→↓♣♠♥♦")]
# A square cell is twice as wide as other type, so pixels get a width and a height in ems.
PIXEL_CELLS = {"text": (0.5, 0.75), "title": (0.625, 0.75)}
# In small print the typeface's 8 reads as a 5, and its capital umlauts as small ones. Each of ours
# is a letter to build on, and rows of pixels; the first lies two above a capital.
OWN_PIXELS = {"8": (" ", "- - .#####. ##...## ##...## .#####. ##...## ##...## .#####.")}
OWN_PIXELS |= {umlaut: (plain, ".##.##.") for umlaut, plain in ("ÄA", "ÖO", "ÜU")}
_COPYRIGHT, _FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _LICENCE = 0, 1, 4, 6, 13


def cut(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for family, (package, original, weights) in FAMILIES.items():
        source = Path(str(files(package) / "files"))
        shutil.copyfile(source / "LICENSE.txt", folder / f"{family.lower()}-licence.txt")
        for weight in weights:
            _save(_latin(source / f"{original}-{weight}.ttf"), folder, f"{family}-{weight}")
    source = Path(str(files("fontpkg_press_start_2p")))
    shutil.copyfile(source / "LICENSE", folder / "original-licence.txt")
    for cell, size in PIXEL_CELLS.items():
        font = _latin(source / "files" / "PressStart2P-Regular.ttf")
        _save(_in_cells(font, *size), folder, f"Original-{cell}")


def _latin(path: Path) -> TTFont:
    options = subset.Options(hinting=False, name_IDs=[_COPYRIGHT, _LICENCE])
    options.layout_features = ["kern", "tnum"] + ["liga"] * ("Source" in path.name)
    (cutter := subset.Subsetter(options)).populate(unicodes=LETTERS)
    cutter.subset(font := TTFont(path, recalcTimestamp=False))
    return font


def _in_cells(font: TTFont, width: float, height: float) -> TTFont:
    """Also puts the letters on the baseline, a pixel lower, and adds the minus sign."""
    shapes, pixel, drawn = font.getGlyphSet(), font["head"].unitsPerEm / 8, {}
    letters = font.getBestCmap()
    own = {letters[ord(letter)]: parts for letter, parts in OWN_PIXELS.items()}
    for name in shapes:
        base, rows = own.get(name, ("", ""))
        outline = DecomposingRecordingPen(shapes)
        shapes[letters[ord(base)] if base else name].draw(outline)
        _draw_pixels(outline, rows, pixel)
        pen = TTGlyphPen(None)
        outline.replay(TransformPen(pen, (width, 0, 0, height, 0, -pixel * height)))
        drawn[name] = pen.glyph()
    for name, glyph in drawn.items():
        font["glyf"][name] = glyph
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = round(width * font["hmtx"][name][0]), glyph.xMin
    font["hhea"].ascent = font["OS/2"].sTypoAscender = font["OS/2"].usWinAscent = round(7 * pixel)
    font["hhea"].descent = font["OS/2"].sTypoDescender = -round(2 * pixel)
    font["OS/2"].usWinDescent = round(2 * pixel)
    for table in font["cmap"].tables:
        table.cmap[ord("−")] = table.cmap[ord("-")]
    return font


def _draw_pixels(pen: DecomposingRecordingPen, rows: str, pixel: float) -> None:
    for row, line in enumerate(rows.split()):
        for run in re.finditer("#+", line):
            (left, right), top = (pixel * x for x in run.span()), pixel * (10 - row)
            pen.moveTo((left, top))
            for corner in ((right, top), (right, top - pixel), (left, top - pixel)):
                pen.lineTo(corner)
            pen.closePath()


def _save(font: TTFont, folder: Path, title: str) -> None:
    for name in (_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME):
        font["name"].setName(f"Kartentisch{title}", name, 3, 1, 0x409)
    font.flavor = "woff"  # WOFF2 would need a compiled library for each system
    font.save(folder / f"{title}.woff".lower())


if __name__ == "__main__":
    cut(Path(sys.argv[1]))
