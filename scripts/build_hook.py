"""Build hook: makes the catalogues and typefaces, so that every way of installing has them."""

import runpy
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Prepare(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "src").rglob("*.po"):
            with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(text))
        cut = runpy.run_path(str(Path(self.root, "scripts", "typefaces.py")))["cut"]
        cut(Path(self.root, "src", "kartentisch", "drawing", "static", "fonts"))
