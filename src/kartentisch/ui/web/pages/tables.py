"""The form for a table's code, and the page that shows a table."""

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.ui.web import admission, credentials
from kartentisch.ui.web.live import shell, table_html
from kartentisch.ui.web.live.screen import Role, screen_for
from kartentisch.ui.web.pages.visit import Visit, route, to
from kartentisch.ui.wording import summaries
from kartentisch.vocabulary import packs
from kartentisch.vocabulary.language import _


def routes() -> list[Route]:
    return [route("/t/{invitation}/{role}", _table)]


def routes_for_other_screens() -> list[Route]:
    return [route("/join", _join, "GET", "POST"), route("/t/{invitation}", _table)]


async def _join(visit: Visit) -> Response:
    hub, request = visit.hub, visit.request
    if request.method != "POST":
        return visit.door()
    address = request.client.host if request.client else ""
    wrong_codes = visit.kept.wrong_codes[admission.is_from_afar(request)]
    if wrong_codes.blocks(address):
        return visit.door(_("Too many wrong codes. Please wait a minute."), 429)
    if (table := hub.table_with_code(visit.form.get("code", ""))) is None:
        wrong_codes.note(address)
        return visit.door(_("No table has that code."), 404)
    return to(f"/t/{table.invitation}" + ("/tv" if visit.form.get("as") == Role.TV else ""))


async def _table(visit: Visit) -> Response:
    hub, invitation = visit.hub, visit.request.path_params["invitation"]
    if (screen := screen_for(hub, visit.request)) is None:
        return _no_table(visit, invitation)
    table = screen.table
    hub.note_visit(table)
    with packs.showing(table.pack):
        response = visit.page(
            "table/shell.html",
            game=table.phase.game,
            title=summaries.tab_title(table),
            picture=table_html.for_screen(hub, screen),
            book=shell.book(table.phase.game, table.phase.rules, screen.role),
            settings=shell.settings(screen),
        )
    if screen.role is Role.PHONE and screen.guest is None:
        admission.remember(
            visit.request, response, credentials.DEVICE_COOKIE, credentials.new_token()
        )
    if admission.is_from_afar(visit.request):
        admission.remember(visit.request, response, credentials.INVITATION_COOKIE, invitation)
    return response


def _no_table(visit: Visit, invitation: str) -> Response:
    if invitation in visit.hub.tables and visit.hub.network:
        return visit.door(_("Only the host can be the banker."), 403)
    if visit.is_host:
        return visit.door(_("The table has been closed."), 404)
    if visit.hub.stored.may_reopen(invitation):
        told = _("This table is closed. If play goes on there, this page takes you back.")
        return visit.door(told, 404, awaits_table=True)
    return visit.door(_("This table is closed. Is there a new code on the screen?"), 404)
