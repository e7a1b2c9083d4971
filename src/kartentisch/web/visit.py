"""One request for a page, and the answers that every page may need."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening, StorageError
from kartentisch.table.archive import Archive
from kartentisch.table.room import Room
from kartentisch.text import language, packs
from kartentisch.text.language import _
from kartentisch.web import admission, credentials, limits, rendering, shell
from kartentisch.web.hub import Hub
from kartentisch.wording.problems import damaged, explain


class Visit(NamedTuple):
    hub: Hub
    request: Request
    form: dict[str, str]

    @property
    def is_host(self) -> bool:
        return admission.is_host(self.hub, self.request)

    @property
    def query(self) -> Mapping[str, str]:
        return self.request.query_params

    @property
    def archive(self) -> Archive:
        if self.hub.options.archive is None:
            raise Refusal(Reason.NOTHING_IS_STORED)
        return self.hub.options.archive

    def surroundings(self) -> dict[str, object]:
        """What base.html needs."""
        ways = [("/", _("Play") if self.is_host else _("Join in"))]
        if self.is_host and self.hub.options.archive:
            ways += [("/evenings", _("Evenings")), ("/stats", _("Statistics"))]
        ways.append(("/odds", _("Odds")))
        here = "/" + self.request.url.path.split("/")[1]
        kept = [(name, value) for name, value in self.query.items() if name != "lang"]
        return {
            "title": "",
            "settings": shell.settings(None),
            "ways": [(path, name, path == here) for path, name in ways],
            "query": f"{urlencode(kept)}&" if kept else "",
        }

    def page(self, template: str, status: int = 200, **facts: object) -> Response:
        return HTMLResponse(rendering.render(template, **self.surroundings() | facts), status)

    def notice(self, problem: str, status: int, **facts: object) -> Response:
        return self.page("notice.html", status, problem=problem, **facts)

    def door(self, problem: str = "", status: int = 200, **facts: object) -> Response:
        """The guests' form. The host is shown the way to the start page instead."""
        if self.is_host and self.request.url.path != "/join":
            return self.notice(problem, status)
        client, emblem = self.request.client, next(iter(GAMES.values())).emblem
        usual = {"typed": self.form.get("code", ""), "awaits_table": False, "emblem": emblem}
        is_local = client is not None and client.host == "127.0.0.1"
        return self.page("door.html", status, problem=problem, is_local=is_local, **usual | facts)

    def no_such_page(self) -> Response:
        return self.door(_("There is no such page."), 404)

    def to_board(self, room: Room | None) -> Response:
        if room is None:
            too_many = _("{count} tables are open. Please close one first.", count=limits.TABLES)
            return self.notice(too_many, 429)
        return to(f"/t/{room.invitation}/board")


Handler = Callable[[Visit], Awaitable[Response]]


def to(path: str, **query: object) -> Response:
    return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)


def route(path: str, handler: Handler, *methods: str) -> Route:
    return Route(path, endpoint(handler), methods=methods or ["GET"])


def hosts_route(path: str, handler: Handler, *methods: str) -> Route:
    async def guarded(visit: Visit) -> Response:
        if not visit.is_host:
            return visit.door(_("That is for the host only."), 403)
        return await handler(visit)

    return route(path, guarded, *methods)


def endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    """Runs on the event loop, like every other use of a table; reading the disk goes aside."""

    async def answer(request: Request) -> Response:
        hub: Hub = request.app.state.hub
        spoken = admission.language_of(hub, request)
        with language.speaking(spoken), packs.showing(hub.options.pack):
            visit = Visit(hub, request, (form := await _form(request)) or {})
            if form is None:
                return visit.door(explain(Refusal(Reason.BAD_MESSAGE)), 413)
            response = await _handled(handler, visit)
        if "lang" in request.query_params:
            credentials.remember(response, credentials.LANGUAGE_COOKIE, spoken)
        return response

    return answer


async def _handled(handler: Handler, visit: Visit) -> Response:
    try:
        return await handler(visit)
    except NoSuchEvening as missing:
        return visit.notice(_("There is no evening {id}.", id=str(missing.id)), 404)
    except DamagedEvening as damage:
        return visit.notice(damaged(damage), 409, damaged=damage.id)
    except Refusal as refusal:
        is_absent = refusal.reason is Reason.NOTHING_IS_STORED
        return visit.notice(explain(refusal), 404 if is_absent else 400)
    except StorageError as problem:
        return visit.notice(explain(problem), 400)


async def _form(request: Request) -> dict[str, str] | None:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                return None
    except ClientDisconnect:
        return None
    return dict(parse_qsl(body.decode(errors="replace")))
