"""Brings the German catalogue in step with the source: scripts/run scripts/update_translations.py

New texts get an empty translation, which the tests then report.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "kartentisch"
GERMAN = PACKAGE / "locale" / "de" / "LC_MESSAGES" / "kartentisch.po"

# Click's own texts that a player can meet; cli/click_texts.py has them translated.
CLICK = [
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Invalid value: {message}",
    "Invalid value for {param_hint}: {message}",
    "Missing command.",
    "Missing argument",
    "No such option {name!r}.",
    "No such command {name!r}.",
    "Option {name!r} does not take a value.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
]


def texts() -> list[tuple[str | None, str | tuple[str, ...]]]:
    """Each with its context."""
    elsewhere = ((None, text) for text in [*_in_templates(), *CLICK])
    return list(dict.fromkeys([*_in_code(), *elsewhere]))


def _in_code() -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """Babel's own extractor overlooks some calls inside f-strings."""
    for path in sorted(PACKAGE.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            match call:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(text)]):
                    yield None, text
                case ast.Call(ast.Name("typed"), [words]):
                    yield "typed", ast.literal_eval(words)
                case ast.Call(ast.Name("ngettext"), [singular, plural, _count]):
                    yield None, (ast.literal_eval(singular), ast.literal_eval(plural))


def _in_templates() -> Iterator[str | tuple[str, ...]]:
    for path in sorted(PACKAGE.rglob("*.html")):
        found = extract_from_file("jinja2.ext:babel_extract", path, options={"silent": "false"})
        yield from (message for _line, message, *_more in found)


def german() -> Catalog:
    with GERMAN.open("rb") as file:
        return read_po(file)


def write(catalogue: Catalog) -> None:
    text = io.BytesIO()
    write_po(text, catalogue, width=100, no_location=True, ignore_obsolete=True)
    # Babel insists on a bug address, and would leave its placeholder.
    GERMAN.write_bytes(text.getvalue().replace(b"To: EMAIL@ADDRESS", b"To: "))


if __name__ == "__main__":
    template, catalogue = Catalog(creation_date=german().creation_date), german()
    for context, text in texts():
        template.add(text, context=context)
    catalogue.update(template, no_fuzzy_matching=True)
    write(catalogue)
