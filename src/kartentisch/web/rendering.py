"""The templates, the styles, and how values are written in them."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import cache, lru_cache
from typing import Any

import jinja2
from markupsafe import Markup, escape

from kartentisch.catalogue import GAMES
from kartentisch.core.cards import FULL_PACK, Rank, Suit
from kartentisch.drawing.card_faces import PIPS, ink
from kartentisch.text import language, packs
from kartentisch.text.company import payment, what_can_change
from kartentisch.text.language import _, moment, ngettext, number, percent, signed
from kartentisch.text.languages import LANGUAGES
from kartentisch.text.words import card_name, rank_index, seat_name
from kartentisch.wording.problems import damaged
from kartentisch.wording.summaries import entry_state, ranking, rounds


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain mapping: Jinja's chain of two is walked anew for every import and include."""
        return {**self.globals, **(d or {})}


def render(template: str, **facts: object) -> str:
    return _environment().get_template(template).render(facts)


def deck() -> str:
    return _reuse(render, "deck.html")


def framed(folder: str, around: Hashable, kind: str, main: str) -> str:
    """The frame seldom changes, so each screen's is rendered once rather than for every move."""
    before, after = _frame(_look(), folder, around, kind)
    return before + main + after


@lru_cache(maxsize=512)
def _frame(_look: Hashable, folder: str, around: Hashable, kind: str) -> list[str]:
    gap = "<main-goes-here>"  # users' text is escaped, and so never looks like this
    return render(f"{folder}/frame.html", around=around, kind=kind, main=gap).split(gap)


def _look() -> Hashable:
    """What a template depends on besides its facts."""
    return language.current(), packs.current()


def warm_up() -> None:
    """Compile every template now, rather than during somebody's first tap."""
    for name in _environment().list_templates():
        _environment().get_template(name)


@cache
def styles(kind: str) -> list[str]:
    """The sheets for a board or a phone, as paths under /static: ours, then the games' own."""
    ours = ["board.css", "board_small.css", "lobby.css"] if kind == "board" else ["phone.css"]
    theirs = (
        f"{game.name}/{sheet.name}"
        for pattern in ("table.css", f"{kind}*.css")
        for game in GAMES.values()
        for sheet in sorted((game.folder / "static").glob(pattern))
    )
    return ["table.css", *ours, *theirs]


def _reuse(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For macros that depend on their arguments alone: a move changes few of them."""
    return _rendered(_look(), macro, arguments)


@lru_cache(maxsize=1024)
def _rendered(_look: Hashable, macro: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)


@cache
def _environment() -> jinja2.Environment:
    folders = {name: jinja2.FileSystemLoader(g.folder / "templates") for name, g in GAMES.items()}
    below = jinja2.PrefixLoader({**folders, "parts": jinja2.PackageLoader("kartentisch.drawing")})
    environment = _Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader("kartentisch.web"), below]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,  # a plain dictionary, which every import looks into
    )
    for write in (number, signed, moment, card_name, rank_index, ink, seat_name):
        environment.filters[write.__name__] = write
    environment.filters.update(ranking=ranking, entry_state=entry_state, rounds=rounds)
    environment.filters.update(damaged=damaged, percent=percent, unbroken=_unbroken)
    environment.globals.update(
        _=_, ngettext=ngettext, reuse=_reuse, deck=deck, render=render, languages=_languages
    )
    environment.globals.update(payment=payment, what_can_change=what_can_change, GAMES=GAMES)
    environment.globals.update(Rank=Rank, Suit=Suit, FULL_PACK=FULL_PACK, PIPS=PIPS)
    environment.globals.update(pack=packs.current, Pack=packs.Pack)
    return environment


def _unbroken(text: str) -> Markup:
    """Keeps each per cent sign on the line of its number."""
    return Markup(re.sub(r"\S+ %", r'<span class="whole">\g<0></span>', str(escape(text))))


def _languages() -> list[tuple[str, str]]:
    """Code and name: first the one spoken, then the others."""
    return [(code, LANGUAGES[code].name) for code in (language.current(), *language.others())]
