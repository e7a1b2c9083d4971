"""The language of the moment, and how it writes numbers and dates."""

import gettext
import locale
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache, lru_cache
from typing import SupportsFloat

from kartentisch.vocabulary.languages import LANGUAGES, SOURCE, Language

MINUS = "−"
_FLOAT_NOISE = 1e-9  # a half may have come out as 0.4999…
# A context variable, because one server speaks to each browser in its own language.
_current = ContextVar("language", default=SOURCE)
_minus = ContextVar("minus", default="-")  # scripts and some terminals cannot read a true one


def current() -> str:
    return _current.get()


def spoken() -> Language:
    return LANGUAGES[current()]


def others() -> list[str]:
    """The other languages, beginning with the next in the list."""
    codes = list(LANGUAGES)
    place = codes.index(current())
    return codes[place + 1 :] + codes[:place]


def switch(language: str) -> None:
    _current.set(language)


@contextmanager
def speaking(language: str, minus: str = "-") -> Iterator[None]:
    spoke, wrote = _current.set(language), _minus.set(minus)
    try:
        yield
    finally:
        _current.reset(spoke)
        _minus.reset(wrote)


def first_known(wishes: Iterable[str]) -> str:
    """The first of these locale names or language tags that we speak."""
    codes = (re.split("[^a-z]", wish.strip().lower())[0] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), SOURCE)


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return first_known(value.split(":"))
    if sys.platform == "win32":
        import ctypes

        chosen = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return first_known([locale.windows_locale.get(chosen, "")])
    return first_known([locale.getlocale()[0] or ""])


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    folder = LANGUAGES[language].catalogues
    if folder is None:
        return gettext.NullTranslations()
    return gettext.translation("kartentisch", folder, [language])


def N_(text: str) -> str:
    """Marks a text for the catalogues; `_` translates it when it is needed."""
    return text


def in_each(text: str) -> list[str]:
    return [_catalogue(language).gettext(text) for language in LANGUAGES]


def typed(words: str) -> list[str]:
    """These words and their translations: what is typed is understood in any language."""
    return list(_typed(words, *LANGUAGES))


@cache
def _typed(words: str, *languages: str) -> list[str]:
    lists = (_catalogue(language).pgettext("typed", words) for language in languages)
    return ", ".join(lists).split(", ")


def template(text: str) -> str:
    """The translation with its placeholders still open."""
    return _translated(current(), text)


@lru_cache(maxsize=2048)
def _translated(language: str, text: str) -> str:
    return _catalogue(language).gettext(text)


def plural_template(singular: str, plural: str, count: int) -> str:
    return _catalogue(current()).ngettext(singular, plural, count)


def _(text: str, /, **values: object) -> str:
    """Translate and fill in. Users' text goes into `values`, where it is never interpreted."""
    return _fill(_translated(_current.get(), text), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return _fill(plural_template(singular, plural, count), {"count": count, **values})


def command() -> str:
    """How the player starts us: scripts/play puts no `kartentisch` on the path."""
    return os.environ.get("KARTENTISCH_COMMAND", "kartentisch")


def _fill(text: str, values: dict[str, object]) -> str:
    if "{" not in text:
        return text
    if "{command}" in text:
        values.setdefault("command", command())
    return text.format_map({k: number(v) if type(v) is int else v for k, v in values.items()})


def _local(english: str) -> str:
    return english.translate(str.maketrans(",.-", spoken().marks + _minus.get()))


def number(value: int) -> str:
    return _local(f"{value:,}") if not 0 <= value < 1000 else str(value)


def signed(value: int) -> str:
    return _local(f"{value:+,}") if value else "0"


def decimal(value: SupportsFloat, places: int, *, sign: bool = False) -> str:
    """Halves round away from zero, as at school; Python would round them to even."""
    steps = math.floor(abs(float(value)) * 10**places + 0.5 + _FLOAT_NOISE)
    rounded = math.copysign(steps / 10**places, float(value))
    return _local(f"{rounded:{'+' if sign else ''}z,.{places}f}")


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """Never rounds the possible to 0 or the uncertain to 100."""
    value, step = 100 * float(chance), 10**-places
    if 1e-12 < value < step / 2:
        return f"<{decimal(step, places)} %"
    if 100 - step / 2 <= value < 100 - 1e-12:
        return f">{decimal(100 - step, places)} %"
    return f"{decimal(value, places)} %"


def day(when: date) -> str:
    return when.strftime(spoken().day)


def moment(when: datetime) -> str:
    return f"{day(when)} {when:%H:%M}"


def listing(items: Iterable[str]) -> str:
    *most, last = items
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last
