"""One request for a page, and the answers that every page may need."""

from collections.abc import Awaitable, Callable, Mapping
from hashlib import sha256
from typing import NamedTuple, cast
from urllib.parse import parse_qsl, urlencode

from starlette.datastructures import URL, State
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.store.background import Background
from kartentisch.store.errors import DamagedEvening, NoSuchEvening, OtherEvening, StorageError
from kartentisch.store.store import Store
from kartentisch.table.table import Table
from kartentisch.ui.web import admission, credentials, limits, rendering
from kartentisch.ui.web.host import THIS_COMPUTER
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live import shell
from kartentisch.ui.wording.problems import because, damaged, explain
from kartentisch.vocabulary import language, packs
from kartentisch.vocabulary.language import _


class Visit(NamedTuple):
    hub: Hub
    request: Request
    form: dict[str, str]

    @property
    def is_host(self) -> bool:
        return admission.is_host(self.hub, self.request)

    @property
    def path(self) -> str:
        return admission.path_of(self.request)

    @property
    def query(self) -> Mapping[str, str]:
        return self.request.query_params

    @property
    def store(self) -> Store:
        if self.hub.venue.store is None:
            raise Refusal(Reason.NOTHING_IS_STORED)
        return self.hub.venue.store

    @property
    def background(self) -> Background:
        return self.hub.venue.background

    @property
    def once(self) -> str | None:
        """The same for a form that is sent twice, and another for each of its buttons."""
        sent = repr([self.path, *sorted(self.form.items())]).encode()
        return sha256(sent).hexdigest()[:32] if self.form.get("once") else None

    @property
    def kept(self) -> State:
        """What pages keep from one request to the next."""
        return cast(State, self.request.app.state)

    def _menu(self) -> list[tuple[str, str]]:
        entries = [("/", _("Start page") if self.is_host else _("Join in"))]
        guest = credentials.guest_of(self.request)
        seats = (table for table in self.hub.newest_first() if table.phase.name_of(guest))
        if table := next(seats, None):
            entries[int(self.is_host) :] = [(f"/t/{table.invitation}", _("To the table"))]
        pages = (each for each in self.request.app.routes if isinstance(each, MenuRoute))
        return entries + [(each.path, _(each.label)) for each in pages if each.is_offered(self)]

    def base_facts(self) -> dict[str, object]:
        """What base.html needs."""
        here = "/" + self.path.split("/")[1]
        kept = [(name, value) for name, value in self.query.items() if name not in ("lang", "look")]
        return {
            "title": "",
            "settings": shell.settings(None),
            "ways": [(path, name, path == here) for path, name in self._menu()],
            "is_host": self.is_host,
            "query": f"{urlencode(kept)}&" if kept else "",
        }

    def page(self, template: str, status: int = 200, **facts: object) -> Response:
        return HTMLResponse(rendering.render(template, **self.base_facts() | facts), status)

    def notice(self, problem: str, status: int, **facts: object) -> Response:
        return self.page("notice.html", status, problem=problem, **facts)

    def door(self, problem: str = "", status: int = 200, **facts: object) -> Response:
        """The guests' form. The host is shown the way to the start page instead."""
        if self.is_host and not (self.hub.network and self.path == "/join"):
            return self.notice(problem, status)
        client, emblem = self.request.client, next(iter(GAMES.values())).emblem
        usual = {"typed": self.form.get("code", ""), "awaits_table": False, "emblem": emblem}
        is_local = (
            client and client.host == THIS_COMPUTER and not admission.is_from_afar(self.request)
        )
        return self.page("door.html", status, problem=problem, is_local=is_local, **usual | facts)

    def telling(self, sentence: str, path: str, **query: object) -> Response:
        """To a page that tells how a form turned out, only once."""
        self.kept.told = (token := credentials.new_token()), sentence
        return to(path, **query | {"told": token})

    def telling_of_change(self, sentence: str, path: str, **query: object) -> Response:
        """As `telling`, after a change of the file, which may not have lasted."""
        if cause := self.background.unsaved:
            sentence = _(
                "Not saved: {cause}. The change shows for now, and saving is tried again as long"
                " as this page is open.",
                cause=because(cause),
            )
        return self.telling(sentence, path, **query)

    def told(self) -> str:
        token, sentence = getattr(self.kept, "told", None) or ("", "")
        if token != self.query.get("told"):
            return ""
        self.kept.told = None
        return sentence

    def no_such_page(self) -> Response:
        return self.door(_("There is no such page."), 404)

    def to_board(self, table: Table | None) -> Response:
        if table is None:
            too_many = _("{count} tables are open. Please close one first.", count=limits.TABLES)
            return self.notice(too_many, 429)
        return to(f"/t/{table.invitation}/board")


Handler = Callable[[Visit], Awaitable[Response]]


class MenuRoute(Route):
    """A page that the menu offers."""

    def __init__(
        self, page: Route, label: str, is_offered: Callable[[Visit], bool] | None = None
    ) -> None:
        """By default to the host, while evenings are stored."""
        super().__init__(page.path, page.endpoint)
        self.label = label
        self.is_offered = is_offered or (lambda v: v.is_host and v.hub.venue.store is not None)


def to(path: str, /, **query: object) -> Response:
    return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)


def route(path: str, handler: Handler, *methods: str, has_form: bool = True) -> Route:
    return Route(path, endpoint(handler, has_form), methods=methods or ["GET"])


def hosts_route(path: str, handler: Handler, *methods: str, has_form: bool = True) -> Route:
    async def guarded(visit: Visit) -> Response:
        if not visit.is_host:
            return visit.door(_("That is for the host only."), 403)
        return await handler(visit)

    return route(path, guarded, *methods, has_form=has_form)


def endpoint(handler: Handler, has_form: bool = True) -> Callable[[Request], Awaitable[Response]]:
    """Runs on the event loop, like every other use of a table."""

    async def answer(request: Request) -> Response:
        hub: Hub = request.app.state.hub
        spoken = admission.language_of(hub, request)
        hub.keys.note_use(admission.credential(hub, request))
        with language.speaking(spoken, language.MINUS), packs.showing(hub.venue.pack):
            body = await body_of(request, limits.MESSAGE_BYTES) if has_form else b""
            visit = Visit(hub, request, dict(parse_qsl((body or b"").decode(errors="replace"))))
            if body is None:
                return visit.door(explain(Refusal(Reason.BAD_MESSAGE)), 413)
            response = await _handled(handler, visit)
        if "look" in visit.query and (place := response.headers.get("location")):
            # It is look.js that chooses, on the page that is shown in the end.
            chosen = URL(place).include_query_params(look=visit.query["look"])
            response.headers["location"] = str(chosen)
        if "lang" in request.query_params:
            admission.remember(request, response, credentials.LANGUAGE_COOKIE, spoken)
        return response

    return answer


async def _handled(handler: Handler, visit: Visit) -> Response:
    try:
        return await handler(visit)
    except NoSuchEvening as missing:
        return visit.notice(_("There is no evening {id}.", id=str(missing.id)), 404)
    except DamagedEvening as damage:
        return visit.notice(damaged(damage), 409, damaged=damage.id)
    except OtherEvening as other:
        return visit.notice(explain(other), 409)
    except Refusal as refusal:
        is_absent = refusal.reason is Reason.NOTHING_IS_STORED
        return visit.notice(explain(refusal), 404 if is_absent else 400)
    except StorageError as problem:
        return visit.notice(explain(problem), 400)


async def body_of(request: Request, most: int) -> bytes | None:
    """None if it is longer, or breaks off."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            request.state.received = len(body)  # a server cuts off only what makes no progress
            if len(body) > most:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)
