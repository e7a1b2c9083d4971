"""The pages and forms."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.journal.errors import StorageError
from kartentisch.table.archive import Entry, Listed, Selection
from kartentisch.table.draft import Draft
from kartentisch.table.room import Room
from kartentisch.table.table import Table
from kartentisch.text import answers, language, words
from kartentisch.text.language import _
from kartentisch.web import admission, credentials, limits, pictures, rendering, shell
from kartentisch.web.hub import Hub
from kartentisch.web.screen import Role, Screen
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain, not_being_saved

_EVENINGS_LISTED = 30
Form = dict[str, str]
Handler = Callable[[Hub, Request, Form], Awaitable[Response]]


class _OpenTable(NamedTuple):
    title: str
    code: str
    invitation: str
    about: str


def routes() -> list[Route]:
    return [
        Route("/", _endpoint(_home)),
        Route("/host/{key}", _endpoint(_admit_host)),
        Route("/tables", _endpoint(_change_tables), methods=["POST"]),
        Route("/join", _endpoint(_join), methods=["GET", "POST"]),
        Route("/rules", _endpoint(_rules)),
        Route("/tables", _endpoint(_to_start)),
        Route("/t/{invitation}", _endpoint(_table)),
        Route("/t/{invitation}/{role}", _endpoint(_table)),
    ]


async def not_found(request: Request, _error: Exception) -> Response:
    return await _endpoint(_no_such_page)(request)


def _endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    """Runs on the event loop, like every other use of a table; reading the disk goes aside."""

    async def endpoint(request: Request) -> Response:
        hub: Hub = request.app.state.hub
        with language.speaking(admission.language_of(hub, request)):
            form = await _form(request)
            if form is None:
                return _door(hub, request, explain(Refusal(Reason.BAD_MESSAGE)), 413)
            try:
                response = await handler(hub, request, form)
            except (Refusal, StorageError) as problem:
                response = _page("notice.html", 400, problem=explain(problem))
            if "lang" in request.query_params:
                credentials.remember(response, credentials.LANGUAGE_COOKIE, language.current())
        return response

    return endpoint


async def _form(request: Request) -> Form | None:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                return None
    except ClientDisconnect:
        return None
    return dict(parse_qsl(body.decode(errors="replace")))


def _page(
    template: str, status: int = 200, screen: Screen | None = None, **facts: object
) -> Response:
    return HTMLResponse(
        rendering.render(template, settings=shell.settings(screen), **facts), status
    )


def _door(
    hub: Hub, request: Request, problem: str = "", status: int = 200, typed: str = ""
) -> Response:
    """The guests' form. The host is shown the way to the start page instead."""
    if admission.is_host(hub, request) and request.url.path != "/join":
        return _page("notice.html", status, problem=problem)
    is_local = request.client is not None and request.client.host == "127.0.0.1"
    emblem = next(iter(GAMES.values())).emblem
    return _page(
        "door.html", status, problem=problem, emblem=emblem, typed=typed, is_local=is_local
    )


def _to(room: Room, role: Role) -> Response:
    return RedirectResponse(
        f"/t/{room.invitation}" + ("" if role is Role.PHONE else f"/{role}"), 303
    )


async def _no_such_page(hub: Hub, request: Request, _form: Form) -> Response:
    return _door(hub, request, _("There is no such page."), 404)


async def _to_start(_hub: Hub, _request: Request, _form: Form) -> Response:
    return RedirectResponse("/", 303)


async def _rules(hub: Hub, request: Request, form: Form) -> Response:
    if (game := GAMES.get(request.query_params.get("rules", ""))) is None:
        return await _no_such_page(hub, request, form)
    rules = game.house_rules.from_text(request.query_params)
    return _page("rules.html", title=game.title, book=shell.book(game, rules))


async def _home(hub: Hub, request: Request, _form: Form) -> Response:
    if not admission.is_host(hub, request):
        return _door(hub, request)
    options, problems, stored = hub.options, [], list[Listed]()
    closed = [table for table in options.closed if table.unsaved]
    if options.archive:
        listed_above = [table.id for table in (*options.in_play, *closed) if table.id]
        which = Selection(most=_EVENINGS_LISTED, without=listed_above)
        try:
            stored = await asyncio.to_thread(options.archive.glance, which)
        except StorageError as problem:  # the open tables must still be in reach
            problems.append(explain(problem))
    return _page(
        "home.html",
        site=hub.site,
        games=GAMES,
        rules=options.rules,
        once=credentials.new_token(),
        closed_at=answers.identifier(request.query_params["closed"])
        if "closed" in request.query_params
        else None,
        tables=list(map(_open_table, reversed(hub.rooms.values()))),
        warning=not_being_saved(options.why_unsaved() or hub.store.unsaved()),
        unsaved=[(t.started, t.game.title, summaries.balances(t)) for t in closed],
        entries=[e for e in stored if isinstance(e, Entry)],
        damaged=[*problems, *(explain(e) for e in stored if not isinstance(e, Entry))],
    )


async def _table_of(hub: Hub, evening: int) -> Table:
    in_play = next((table for table in hub.options.in_play if table.id == evening), None)
    return in_play or await asyncio.to_thread(hub.options.resume, evening)


def _open_table(room: Room) -> _OpenTable:
    about = words.company(room.table.view.company.present) if room.table else _("A new evening")
    return _OpenTable(room.phase.game.title, room.code, room.invitation, about)


async def _admit_host(hub: Hub, request: Request, _form: Form) -> Response:
    if not credentials.matches(request.path_params["key"], hub.store.host_key):
        return _door(
            hub, request, _("That link is not valid. The terminal shows the right one."), 403
        )
    # The key leaves the address bar at once: the board is on the television for all to read.
    response = RedirectResponse("/", 303)
    credentials.remember(response, credentials.host_cookie(hub.site.port), hub.store.host_key)
    return response


async def _change_tables(hub: Hub, request: Request, form: Form) -> Response:
    if not admission.is_host(hub, request):
        return _door(hub, request, _("Only the host opens tables."), 403)
    if "close" in form:
        if (closing := hub.rooms.get(form["close"])) is None:
            return RedirectResponse("/", 303)
        place = list(reversed(hub.rooms.values())).index(closing)
        await hub.close(closing)
        return RedirectResponse(f"/?closed={place}", 303)
    if "evening" in form and hub.options.archive:
        evening = answers.identifier(form["evening"])
        room = await hub.open(await _table_of(hub, evening))
    elif "unsaved" in form:
        closed = (table for table in hub.options.closed if str(table.started) == form["unsaved"])
        if (table := next(closed, None)) is None:
            return RedirectResponse("/", 303)  # it has been stored meanwhile, and is listed there
        room = await hub.open(table)
    elif game := GAMES.get(form.get("game", "")):
        hub.options.choose_house_rules(game.name, rules := game.house_rules.from_text(form))
        room = await hub.open(Draft(game, rules), form.get("once"))
    else:
        raise Refusal(Reason.BAD_MESSAGE)
    if room is None:
        too_many = _("{count} tables are open. Please close one first.", count=limits.TABLES)
        return _page("notice.html", 429, problem=too_many)
    return _to(room, Role.BOARD)


async def _join(hub: Hub, request: Request, form: Form) -> Response:
    if request.method != "POST":
        return _door(hub, request)
    address, typed = request.client.host if request.client else "", form.get("code", "")
    if hub.wrong_codes.blocks(address):
        return _door(hub, request, _("Too many wrong codes. Please wait a minute."), 429, typed)
    room = hub.room_with_code(typed)
    if room is None:
        hub.wrong_codes.note(address)
        return _door(hub, request, _("No table has that code."), 404, typed)
    return _to(room, Role.TV if form.get("as") == Role.TV else Role.PHONE)


async def _table(hub: Hub, request: Request, _form: Form) -> Response:
    screen = admission.screen_for(hub, request)
    if screen is None and request.path_params["invitation"] in hub.rooms:
        return _door(hub, request, _("Only the host can be the banker."), 403)
    if screen is None:
        if admission.is_host(hub, request):
            return _door(hub, request, _("The table has been closed."), 404)
        return _door(
            hub, request, _("This table is closed. Is there a new code on the screen?"), 404
        )
    phase, kind = screen.room.phase, "phone" if screen.role is Role.PHONE else "board"
    response = _page(
        "table.html",
        kind=kind,
        styles=rendering.game_styles(kind),
        picture=pictures.picture(hub, screen),
        book=shell.book(phase.game, screen.room.rules, screen.role),
        screen=screen,
    )
    if screen.role is Role.PHONE and screen.guest is None:
        credentials.remember(response, credentials.DEVICE_COOKIE, credentials.new_token())
    return response
