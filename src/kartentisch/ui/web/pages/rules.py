"""The rules of a game, and the pictures of the packs."""

from functools import cache
from zlib import crc32

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.ui.web import rendering
from kartentisch.ui.web.live import shell
from kartentisch.ui.web.pages.visit import MenuRoute, Visit, route
from kartentisch.vocabulary import language, packs
from kartentisch.vocabulary.language import N_, _

_MEDIA_TYPES = {"css": "text/css", "svg": "image/svg+xml"}


def routes() -> list[Route]:
    rules = MenuRoute(route("/rules", _rules), N_("Rules"), lambda _visit: True)
    return [rules, route("/packs/{language}/{pack}.{kind}", _pack)]


async def _rules(visit: Visit) -> Response:
    if (game := GAMES.get(visit.query.get("rules", next(iter(GAMES))))) is None:
        return visit.no_such_page()
    book = shell.book(game, visit.hub.venue.rules[game.name])
    return visit.page("rules.html", title=_("Rules of {game}", game=game.title), book=book)


async def _pack(visit: Visit) -> Response:
    """A stylesheet with a picture for each card, or a sample of a few."""
    wanted = visit.request.path_params
    if (kind := wanted["kind"]) not in _MEDIA_TYPES:
        return visit.no_such_page()
    text = _drawn(language.first_known([wanted["language"]]), packs.named(wanted["pack"]), kind)
    mark = {"ETag": f'"{crc32(text):x}"'}
    if visit.request.headers.get("If-None-Match", "").endswith(mark["ETag"]):
        return Response(None, 304, mark)
    return Response(text, 200, mark, _MEDIA_TYPES[kind])


@cache
def _drawn(spoken: str, pack: packs.Pack, kind: str) -> bytes:
    with language.speaking(spoken), packs.showing(pack):
        return rendering.render("parts/pack.txt" if kind == "css" else "parts/sample.svg").encode()
