"""Who a request comes from, and which language it wants."""

from starlette.requests import HTTPConnection

from kartentisch.table.options import Coach
from kartentisch.text import language
from kartentisch.web import credentials
from kartentisch.web.hub import Hub
from kartentisch.web.screen import Role, Screen


def is_host(hub: Hub, connection: HTTPConnection) -> bool:
    given = connection.cookies.get(credentials.host_cookie(hub.site.port), "")
    return credentials.matches(given, hub.store.host_key)


def screen_for(hub: Hub, connection: HTTPConnection) -> Screen | None:
    """None unless the invitation is good and, for the board, the browser is the host's."""
    room = hub.rooms.get(connection.path_params["invitation"])
    asked = connection.path_params.get("role", Role.PHONE)
    if (
        room is None
        or asked not in list(Role)
        or (asked == Role.BOARD and not is_host(hub, connection))
    ):
        return None
    guest = credentials.guest_of(connection) if asked == Role.PHONE else None
    chosen = connection.query_params.get("coach", "")
    coach = Coach(chosen) if chosen in list(Coach) else hub.options.coach
    screen = Screen(room, Role(asked), guest, coach)
    screen.edition = connection.query_params.get("edition", "")
    return screen


def language_of(hub: Hub, connection: HTTPConnection) -> str:
    chosen = (
        connection.query_params.get("lang", ""),
        connection.cookies.get(credentials.LANGUAGE_COOKIE, ""),
    )
    accepted = connection.headers.get("accept-language", "").split(",")
    return language.first_known([*chosen, *accepted, hub.language])
