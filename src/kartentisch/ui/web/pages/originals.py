"""Where the two games come from."""

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.ui.web.pages.visit import MenuRoute, Visit, route
from kartentisch.vocabulary.language import N_, _


def routes() -> list[Route]:
    return [MenuRoute(route("/originals", _originals), N_("Originals"), lambda _visit: True)]


async def _originals(visit: Visit) -> Response:
    return visit.page("originals.html", title=_("Back to 1980 and 1992"))
