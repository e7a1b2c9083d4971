"""All pages and the tables' socket as one ASGI application, the same for every host."""

import asyncio
from collections.abc import Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Route, WebSocketRoute

from kartentisch.ui.web import limits
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live import sockets
from kartentisch.ui.web.pages import (
    backup,
    daily,
    evenings,
    hosting,
    odds,
    originals,
    replay,
    rules,
    season,
    start,
    tables,
)

# As in the menu.
_PAGES = start, tables, daily, evenings, replay, season, odds, rules, originals, backup


def application(hub: Hub, files: Sequence[BaseRoute] = (), **of_host: Any) -> Starlette:
    live = WebSocketRoute("/t/{invitation}/{role}/live", sockets.connect)
    routes = [*_pages(for_other_screens=hub.network is not None), live, *files]
    app = Starlette(routes=routes, exception_handlers={404: start.not_found}, **of_host)
    app.state.hub = hub
    clock = hub.venue.clock.time
    app.state.wrong_codes = {from_afar: limits.WrongCodes(clock) for from_afar in (False, True)}
    app.state.odds_waiting, app.state.odds_turn = 0, asyncio.Lock()
    return app


def own_paths() -> set[str]:
    """The first part of every address."""
    return {"static", *(page.path.split("/")[1] for page in _pages(for_other_screens=True))} - {""}


def _pages(*, for_other_screens: bool) -> list[Route]:
    more = tables.routes_for_other_screens() + hosting.routes() if for_other_screens else []
    return [route for each in _PAGES for route in each.routes()] + more
