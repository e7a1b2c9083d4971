"""The start page, the door, and the pages of the tables."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.cards import Card, Rank, Suit
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.journal.errors import StorageError
from kartentisch.table.archive import Listed, Selection
from kartentisch.table.draft import Draft
from kartentisch.text import answers, packs
from kartentisch.text.language import _
from kartentisch.web import admission, credentials, pictures, rendering, shell
from kartentisch.web.screen import Role
from kartentisch.web.visit import Visit, endpoint, hosts_route, route, to
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain, not_being_saved

_EVENINGS_LISTED = 6
_SAMPLE = list(map(Card, (Rank.NINE, Rank.JACK, Rank.QUEEN, Rank.KING), reversed(Suit)))


def routes() -> list[Route]:
    return [
        route("/", _home),
        route("/host/{key}", _admit_host),
        hosts_route("/tables", _change_tables, "POST"),
        route("/tables", _to_start),
        hosts_route("/tables/{invitation}/close", _ask_to_close),
        route("/join", _join, "GET", "POST"),
        route("/rules", _rules),
        route("/packs/{pack}.svg", _sample),
        route("/t/{invitation}", _table),
        route("/t/{invitation}/{role}", _table),
    ]


async def not_found(request: Request, _error: Exception) -> Response:
    async def answer(visit: Visit) -> Response:
        return visit.no_such_page()

    return await endpoint(answer)(request)


async def _to_start(_visit: Visit) -> Response:
    return to("/")


async def _rules(visit: Visit) -> Response:
    if (game := GAMES.get(visit.query.get("rules", ""))) is None:
        return visit.no_such_page()
    rules = game.house_rules.from_text(visit.query)
    return visit.page("rules.html", title=game.title, book=shell.book(game, rules))


async def _sample(visit: Visit) -> Response:
    with packs.showing(packs.named(visit.request.path_params["pack"])):
        return Response(rendering.render("sample.svg", cards=_SAMPLE), media_type="image/svg+xml")


async def _home(visit: Visit) -> Response:
    if not visit.is_host:
        return visit.door()
    hub, options = visit.hub, visit.hub.options
    hub.tidy_up()
    problem, stored = "", list[Listed]()
    closed = [table for table in options.closed if table.unsaved]
    if options.archive:
        going_on = [table for table in options.in_play if not table.view.settled]
        listed_above = [table.id for table in (*going_on, *closed) if table.id]
        which = Selection(most=_EVENINGS_LISTED, without=listed_above)
        try:
            stored = await asyncio.to_thread(options.archive.glance, which)
        except StorageError as error:  # the open tables must still be in reach
            problem = explain(error)
    return visit.page(
        "home.html",
        site=hub.site,
        rules=options.rules,
        once=credentials.new_token(),
        closed_at=answers.identifier(visit.query["closed"]) if "closed" in visit.query else None,
        tables=[(room, summaries.open_table(room)) for room in hub.newest_first()],
        warning=not_being_saved(options.why_unsaved() or hub.store.unsaved()),
        unsaved=[(t.started, t.game.title, summaries.balances(t)) for t in closed],
        entries=stored,
        problem=problem,
    )


async def _admit_host(visit: Visit) -> Response:
    hub = visit.hub
    if not credentials.matches(visit.request.path_params["key"], hub.store.host_key):
        return visit.door(_("That link is not valid. The terminal shows the right one."), 403)
    # The key leaves the address bar at once: the board is on the television for all to read.
    response = to("/")
    credentials.remember(response, credentials.host_cookie(hub.site.port), hub.store.host_key)
    return response


async def _change_tables(visit: Visit) -> Response:
    hub, form = visit.hub, visit.form
    if "close" in form:
        return await _close(visit)
    if "evening" in form and hub.options.archive:
        evening = answers.identifier(form["evening"])
        table = room.table if (room := hub.room_of_evening(evening)) else None
        table = table or await asyncio.to_thread(hub.options.resume, evening)
        return visit.to_board(await hub.open(table))
    if "unsaved" in form:
        closed = (table for table in hub.options.closed if str(table.started) == form["unsaved"])
        if (table := next(closed, None)) is None:
            return to("/")  # it has been stored meanwhile, and is listed there
        return visit.to_board(await hub.open(table))
    if (game := GAMES.get(form.get("game", ""))) is None:
        raise Refusal(Reason.BAD_MESSAGE)
    hub.options.choose_house_rules(game.name, rules := game.house_rules.from_text(form))
    return visit.to_board(await hub.open(Draft(game, rules), form.get("once")))


async def _close(visit: Visit) -> Response:
    if (room := visit.hub.rooms.get(visit.form["close"])) is None:
        return to("/")
    if "ask" in visit.form and room.table and not room.table.view.settled:
        return to(f"/tables/{room.invitation}/close")
    place = visit.hub.newest_first().index(room)
    await visit.hub.close(room)
    return to("/", closed=place)


async def _ask_to_close(visit: Visit) -> Response:
    if (room := visit.hub.rooms.get(visit.request.path_params["invitation"])) is None:
        return to("/")
    after = _("The evening stays stored. If you continue it, the phones get their seats back.")
    if visit.hub.options.archive is None:
        after = _("Nothing is being stored, so the evening would be gone.")
    return visit.page(
        "question.html",
        title=_("Close this table? It is still in play."),
        details=[" · ".join(summaries.open_table(room)), after],
        action="/tables",
        fields={"close": room.invitation},
        yes=_("Close the table"),
        way_back="/",
    )


async def _join(visit: Visit) -> Response:
    hub, request = visit.hub, visit.request
    if request.method != "POST":
        return visit.door()
    address = request.client.host if request.client else ""
    if hub.wrong_codes.blocks(address):
        return visit.door(_("Too many wrong codes. Please wait a minute."), 429)
    if (room := hub.room_with_code(visit.form.get("code", ""))) is None:
        hub.wrong_codes.note(address)
        return visit.door(_("No table has that code."), 404)
    return to(f"/t/{room.invitation}" + ("/tv" if visit.form.get("as") == Role.TV else ""))


async def _table(visit: Visit) -> Response:
    hub, invitation = visit.hub, visit.request.path_params["invitation"]
    if (screen := admission.screen_for(hub, visit.request)) is None:
        return _no_table(visit, invitation)
    room, kind = screen.room, "phone" if screen.role is Role.PHONE else "board"
    hub.note_visit(room)
    with packs.showing(room.pack):
        response = visit.page(
            "table.html",
            title=hub.captions(room).title,
            kind=kind,
            styles=rendering.styles(kind),
            picture=pictures.picture(hub, screen),
            book=shell.book(room.phase.game, room.rules, screen.role),
            settings=shell.settings(screen),
        )
    if screen.role is Role.PHONE and screen.guest is None:
        credentials.remember(response, credentials.DEVICE_COOKIE, credentials.new_token())
    return response


def _no_table(visit: Visit, invitation: str) -> Response:
    if invitation in visit.hub.rooms:
        return visit.door(_("Only the host can be the banker."), 403)
    if visit.is_host:
        return visit.door(_("The table has been closed."), 404)
    if visit.hub.store.may_reopen(invitation):
        told = _("This table is closed. If its evening is continued, this page takes you back.")
        return visit.door(told, 404, awaits_table=True)
    return visit.door(_("This table is closed. Is there a new code on the screen?"), 404)
