"""Finding people and computer players in stored evenings."""

from functools import cache

from kartentisch.catalogue import stored_as
from kartentisch.core.names import comparable, spellings
from kartentisch.store.store import Entry, Listed
from kartentisch.vocabulary.language import in_each


@cache
def in_each_language(game: str, name: str) -> list[str]:
    """A computer player is stored under its name in that evening's language."""
    bots = stored_as(game).bots
    known = (in_each(own) for own, _style in (bots.PLAYERS if bots else ()))
    return next((names for names in known if name in names), [name])


def search(listed: list[Listed], typed: str) -> list[Listed]:
    """The evenings in which a name has this part."""

    @cache
    def fits(game: str, name: str, is_bot: bool) -> bool:
        names = in_each_language(game, name) if is_bot else [name]
        return any(p in s for p in spellings(typed) for n in names for s in spellings(n))

    def has_it(entry: Entry) -> bool:
        return any(fits(entry.setup.game, s.name, bool(s.bot)) for s in entry.company.seats)

    return (
        [e for e in listed if isinstance(e, Entry) and has_it(e)] if comparable(typed) else listed
    )
