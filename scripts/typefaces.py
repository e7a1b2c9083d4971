"""Cuts the typefaces down to Latin letters: typefaces.py FOLDER. Both builds run this."""

import shutil
import sys
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# The licence reserves the name "Source" for the unchanged files.
FAMILIES = {
    "Sans": ("font_source_sans_pro", "SourceSansPro", ["Regular", "Semibold"]),
    "Serif": ("font_source_serif_pro", "SourceSerifPro", ["Bold", "Black"]),
}
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x180), *map(ord, "–−‘’‚“”„…€←↑→↓")]
_COPYRIGHT, _FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _LICENCE = 0, 1, 4, 6, 13


def cut(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    options = subset.Options(hinting=False, name_IDs=[_COPYRIGHT, _LICENCE])
    options.layout_features = ["kern", "liga", "tnum"]
    for family, (package, original, weights) in FAMILIES.items():
        source = Path(str(files(package) / "files"))
        shutil.copyfile(source / "LICENSE.txt", folder / f"{family.lower()}-licence.txt")
        for weight in weights:
            font = TTFont(source / f"{original}-{weight}.ttf", recalcTimestamp=False)
            (cutter := subset.Subsetter(options)).populate(unicodes=LETTERS)
            cutter.subset(font)
            for name in (_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME):
                font["name"].setName(f"Kartentisch{family}-{weight}", name, 3, 1, 0x409)
            font.flavor = "woff"  # WOFF2 would need a compiled library for each system
            font.save(folder / f"{family}-{weight}.woff".lower())


if __name__ == "__main__":
    cut(Path(sys.argv[1]))
