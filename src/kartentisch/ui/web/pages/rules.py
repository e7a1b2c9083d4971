"""The rules of a game, and the pictures of packs and faces."""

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

_KINDS = {"css": ("pack.txt", "text/css"), "svg": ("sample.svg", "image/svg+xml")}


def routes() -> list[Route]:
    rules = MenuRoute(route("/rules", _rules), N_("Rules"), lambda _visit: True)
    return [
        rules,
        route("/packs/{language}/{pack}.{kind}", _pack),
        route("/packs/faces.css", _faces),
    ]


async def _rules(visit: Visit) -> Response:
    if (game := GAMES.get(visit.query.get("rules", next(iter(GAMES))))) is None:
        return visit.no_such_page()
    book = shell.book(game, visit.hub.venue.rules[game.name])
    return visit.page("rules.html", title=_("Rules of {game}", game=game.title), book=book)


async def _pack(visit: Visit) -> Response:
    """A stylesheet with a picture for each card, or a sample of a few."""
    wanted = visit.request.path_params
    if wanted["kind"] not in _KINDS:
        return visit.no_such_page()
    (template, media_type), pack = _KINDS[wanted["kind"]], packs.named(wanted["pack"])
    text = _drawn(language.first_known([wanted["language"]]), pack, template)
    return _unless_known(visit, text, media_type)


async def _faces(visit: Visit) -> Response:
    return _unless_known(visit, _drawn("en", packs.Pack.FRENCH, "faces.txt"), "text/css")


def _unless_known(visit: Visit, text: bytes, media_type: str) -> Response:
    mark = {"ETag": f'"{crc32(text):x}"'}
    if visit.request.headers.get("If-None-Match", "").endswith(mark["ETag"]):
        return Response(None, 304, mark)
    return Response(text, 200, mark, media_type)


@cache
def _drawn(spoken: str, pack: packs.Pack, template: str) -> bytes:
    with language.speaking(spoken), packs.showing(pack):
        return rendering.render(f"parts/{template}").encode()
