"""The templates, the styles, and how values are written in them."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from kartentisch.catalogue import GAMES, with_puzzle
from kartentisch.core.cards import FULL_PACK, Card, Rank, Suit
from kartentisch.drawing import palette
from kartentisch.drawing.card_faces import PIPS, ink
from kartentisch.table.draft import LENGTHS
from kartentisch.ui.wording.achievements import streak
from kartentisch.ui.wording.problems import damaged
from kartentisch.ui.wording.summaries import rounds_and_state
from kartentisch.vocabulary import days, faces, language, packs
from kartentisch.vocabulary.company import payment, what_can_change
from kartentisch.vocabulary.keys import Do
from kartentisch.vocabulary.language import _, day, moment, ngettext, number, percent, signed
from kartentisch.vocabulary.languages import LANGUAGES
from kartentisch.vocabulary.speeds import Speed
from kartentisch.vocabulary.words import (
    capitalised,
    card_name,
    length,
    puzzle_title,
    rank_index,
    seat_name,
)

_PACKAGE = Path(__file__).parents[2]


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain mapping: Jinja's chain of two is walked anew for every import and include."""
        return {**self.globals, **(d or {})}


def live_at(root: str, files: str, compiled: str | None = None) -> None:
    """Before anything is rendered. `compiled` is a folder that `compile_into` has filled.

    `root` stands before the addresses of pages, and `files` before those of styles and scripts.
    """
    _environment().globals.update(root=root, files=files)
    if compiled:
        _environment().loader = jinja2.ModuleLoader(compiled)


def compile_into(folder: str) -> None:
    _environment().compile_templates(folder, zip=None, ignore_errors=False)


def render(template: str, **facts: object) -> str:
    return _environment().get_template(template).render(facts)


def _look() -> Hashable:
    """What a template depends on besides its facts."""
    return language.current(), packs.current(), faces.current()


def static_folders() -> dict[str, Path]:
    """By their addresses, the shortest last."""
    folders = {f"/static/{name}": game.folder for name, game in with_puzzle().items()}
    folders |= {"/static/look": _PACKAGE / "drawing", "/static": Path(__file__).parent}
    return {at: static for at, folder in folders.items() if (static := folder / "static").is_dir()}


def pack_sheet() -> str:
    """The address of the cards' pictures."""
    return f"{_environment().globals['files']}/packs/{language.current()}/{packs.current()}.css"


def reuse(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For macros that depend on their arguments alone: a move changes few of them."""
    return _rendered(_look(), macro, arguments)


@lru_cache(maxsize=1024)
def _rendered(_look: Hashable, macro: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)


@cache
def _environment() -> jinja2.Environment:
    folders = {
        name: jinja2.FileSystemLoader(g.folder / "templates") for name, g in with_puzzle().items()
    }
    folders["parts"] = jinja2.FileSystemLoader(_PACKAGE / "drawing" / "templates")
    own = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    environment = _Environment(
        loader=jinja2.ChoiceLoader([own, jinja2.PrefixLoader(folders)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,  # a plain dictionary, which every import looks into
    )
    for write in (number, signed, moment, day, card_name, rank_index, ink, seat_name, capitalised):
        environment.filters[write.__name__] = write
    environment.filters.update(streak=streak, puzzle_title=puzzle_title)
    environment.filters.update(progress=rounds_and_state, length_in_words=length)
    environment.filters.update(
        damaged=damaged, percent=percent, unbroken=_unbroken, qr_code=_qr_code, data_url=_data_url
    )
    environment.globals.update(
        _=_, ngettext=ngettext, reuse=reuse, pack_sheet=pack_sheet, languages=_languages
    )
    environment.globals.update(payment=payment, what_can_change=what_can_change, GAMES=GAMES)
    environment.globals.update(Card=Card, Rank=Rank, Suit=Suit, FULL_PACK=FULL_PACK, PIPS=PIPS)
    environment.globals.update(pack=packs.current, Pack=packs.Pack, Do=Do, root="", files="")
    styled = [name for name in with_puzzle() if f"/static/{name}" in static_folders()]
    environment.globals.update(Speed=Speed, LENGTHS=LENGTHS, styled_games=styled)
    environment.globals.update(NIGHT=palette.NIGHT, faces=faces, days=days, with_cast=_with_cast)
    return environment


@lru_cache(maxsize=16)  # it would be two thirds of the time that a tap takes
def _qr_code(link: str) -> Markup:
    import segno  # only a server has it

    return Markup(segno.make_qr(link, error="m").svg_inline(border=3, omitsize=True))


def _with_cast(cast: faces.Cast, caller: Callable[[], str]) -> str:
    with faces.showing(cast):
        return caller()


def _data_url(svg: str) -> Markup:
    compact = re.sub(r">\s+<", "><", str(svg).strip()).replace('"', "'")
    return Markup("data:image/svg+xml," + quote(compact, safe=" /:=,'()"))


def _unbroken(text: str) -> Markup:
    """Keeps each per cent sign on the line of its number."""
    return Markup(re.sub(r"\S+ %", r'<span class="whole">\g<0></span>', str(escape(text))))


def _languages() -> list[tuple[str, str]]:
    """Code and name: first the one spoken, then the others."""
    return [(code, LANGUAGES[code].name) for code in (language.current(), *language.others())]
