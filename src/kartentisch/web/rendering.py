"""The templates, and the helpers that they may call."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

import jinja2

from kartentisch.games import GAMES, lotterie
from kartentisch.games.cards import FULL_PACK, Rank
from kartentisch.games.moves import Action
from kartentisch.presentation import (
    answers,
    controls,
    language,
    narration,
    rulebook,
    summaries,
    words,
)
from kartentisch.presentation.card_faces import EMBLEMS, PIPS
from kartentisch.web import pictures


def render(template: str, **facts: object) -> str:
    return _environment().get_template(template).render(facts)


def warm_up() -> None:
    """Compile every template now, rather than during somebody's first tap."""
    for name in _environment().list_templates():
        _environment().get_template(name)


def _reuse(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For macros that depend on their arguments alone: a move changes few of them."""
    return _rendered(language.current(), macro, arguments)


@lru_cache(maxsize=1024)
def _rendered(_language: str, macro: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("kartentisch.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=language.number, signed=language.signed)
    modules = (
        answers,
        controls,
        language,
        lotterie,
        narration,
        pictures,
        rulebook,
        summaries,
        words,
    )
    environment.globals.update({module.__name__.rpartition(".")[2]: module for module in modules})
    environment.globals.update(_=language._, ngettext=language.ngettext, Action=Action, Rank=Rank)
    environment.globals.update(
        reuse=_reuse, GAMES=GAMES, FULL_PACK=FULL_PACK, PIPS=PIPS, EMBLEMS=EMBLEMS
    )
    return environment
