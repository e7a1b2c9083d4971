"""Every route is the host's alone, unless it is named here."""

import re

import pytest
from starlette.routing import Route

from kartentisch.hosts.server.network import Choice, describe
from kartentisch.ui.web.application import application, own_paths
from kartentisch.ui.web.hub import Hub
from tests.drivers.clock import venue
from tests.drivers.server import Client

OPEN_TO_GUESTS = {
    *(
        "GET /",
        "GET /tables",
        "GET /join",
        "POST /join",
        "GET /rules",
        "GET /originals",
        "GET /packs/faces.css",
    ),
    *(
        "GET /packs/{language}/{pack}.{kind}",
        "GET /odds",
        "GET /odds/{game}",
        "GET /t/{invitation}",
    ),
}


@pytest.fixture
def routes():
    app = application(Hub(venue(), describe(0, Choice()), "en"))
    pages = (route for route in app.routes if isinstance(route, Route))
    return {f"{method} {page.path}" for page in pages for method in page.methods - {"HEAD"}}


def test_a_guest_is_refused_everywhere_else(routes, server, party):
    values = {"invitation": party.table.removeprefix("/t/"), "id": "1", "move": "0", "kind": "csv"}
    values |= {
        "role": "board",
        "key": "wrong",
        "game": "lotterie",
        "pack": "german",
        "language": "de",
    }

    def status(client, route):
        method, path = re.sub(r"\{(\w+).*?\}", lambda part: values[part[1]], route).split()
        return client.request(path, {"any": "thing"} if method == "POST" else None).status

    for guest in (party.browsers[0], Client(server)):
        assert {route for route in routes if status(guest, route) != 403} == OPEN_TO_GUESTS
    looking = (route for route in routes if route.startswith("GET") and "/host/" not in route)
    assert 403 not in {status(party.host, route) for route in looking}


def test_no_public_path_can_be_taken_for_a_page(routes):
    assert {route.split("/")[1] for route in routes} - {""} | {"static"} == own_paths()
