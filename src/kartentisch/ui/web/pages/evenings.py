"""The host's pages about stored evenings. Looking at them opens no table."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.history import export
from kartentisch.history.names import search
from kartentisch.history.review import review
from kartentisch.store.errors import DamagedEvening, EveningRef, NoSuchEvening
from kartentisch.store.store import Entry
from kartentisch.table.draft import Draft
from kartentisch.ui.web import credentials
from kartentisch.ui.web.pages.visit import MenuRoute, Visit, hosts_route, to
from kartentisch.ui.web.settlement import Settlement
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import damaged
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.language import N_, _, moment

PER_PAGE = 25
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json"}


class _Number(IntegerConvertor):
    regex = "[0-9]{1,30}"  # Python refuses to convert thousands of digits


register_url_convertor("number", _Number())


def routes() -> list[Route]:
    return [
        MenuRoute(hosts_route("/evenings", _list), N_("Evenings")),
        hosts_route("/evenings/{id:number}", _evening),
        hosts_route("/evenings/{id:number}/again", _again, "POST"),
        hosts_route("/evenings/{id:number}/delete", _delete, "GET", "POST"),
        hosts_route("/evenings/{id:number}/export.{kind}", _export),
    ]


def meant(visit: Visit) -> EveningRef:
    return EveningRef(visit.request.path_params["id"], visit.query.get("fingerprint", ""))


def link_query(visit: Visit, evening: EveningRef) -> str:
    """The query for a link to that evening."""
    return urlencode({"fingerprint": evening.fingerprint, **_search(visit)})


def _search(visit: Visit) -> dict[str, str]:
    """It is handed on from page to page, so that the way back leads to the same list."""
    return {key: visit.query[key] for key in ("name", "game", "page") if visit.query.get(key)}


async def _list(visit: Visit) -> Response:
    name, game = visit.query.get("name", "").strip(), visit.query.get("game", "")
    page = max(1, answers.amount(visit.query.get("page", "1")))
    if game and game not in GAMES:
        return visit.no_such_page()
    found = await visit.background.run(lambda: search(visit.store.entries(game or None), name))
    entries, count = found[(page - 1) * PER_PAGE : page * PER_PAGE], len(found)
    last = max(1, -(-count // PER_PAGE))
    filters = {key: value for key, value in (("name", name), ("game", game)) if value}
    if page > last:
        return to("/evenings", **{**visit.query, "page": last})
    return visit.page(
        "evenings.html",
        title=_("Past evenings"),
        entries=entries,
        count=count,
        filters=filters,
        page=page,
        last=last,
        address=lambda number: f"/evenings?{urlencode({**filters, 'page': number})}",
        search=_search(visit),
        told=visit.told(),
    )


async def _evening(visit: Visit) -> Response:
    def look() -> tuple[Entry, Settlement]:
        played, entry = visit.store.load(meant(visit))
        return entry, Settlement.of(played.view, review(played), [])

    entry, settlement = await visit.background.run(look)
    game = entry.game
    return visit.page(
        "evening.html",
        title=_("Evening {id}", id=str(entry.id)),
        entry=entry,
        game=game,
        settlement=settlement,
        cast=visit.hub.venue.preferences.cast(entry.company.seats),
        terms=[game.wording.terms(settlement.view), *game.rules_in_brief(entry.setup.rules)],
        table=visit.hub.table_of(entry.ref),
        once=credentials.new_token(),
        which=link_query(visit, entry.ref),
    )


async def _again(visit: Visit) -> Response:
    _played, entry = await visit.background.run(partial(visit.store.load, meant(visit)))
    hub, setup = visit.hub, entry.setup
    if entry.game.puzzle:
        return to("/daily", date=setup.day, name=entry.company.seats[0].name)
    draft = Draft.like(GAMES[setup.game], setup.rules, setup, entry.company.staying)
    table = hub.table_of(entry.ref) or await hub.table_after(entry.ref, entry.company.staying)
    return visit.to_board(await hub.rematch(table, draft, visit.once))


async def _delete(visit: Visit) -> Response:
    hub, store, run, evening = visit.hub, visit.store, visit.background.run, meant(visit)
    if visit.request.method == "POST":
        with suppress(NoSuchEvening):  # by the same form, sent twice
            evening = await run(partial(store.exact, evening))
            if table := hub.table_of(evening):
                await hub.close(table)
            await run(partial(store.delete, evening))
        hub.stored.forget_closed(evening.id)
        return visit.telling_of_change(_("Deleted."), "/evenings", **_search(visit))
    evening = await run(partial(store.exact, evening))
    which = link_query(visit, evening)
    try:
        _played, entry = await run(partial(store.load, evening))
        about = [entry.title, moment(entry.dated), summaries.entry_state(entry)]
        details = [" · ".join(about), summaries.entry_result(entry)]
    except DamagedEvening as damage:
        details = [damaged(damage)]
    if hub.table_of(evening):
        details.append(_("Its table is open, and will be closed."))
    return visit.page(
        "question.html",
        title=summaries.delete_question(evening.id),
        details=details,
        action=f"{visit.path}?{which}",
        fields={},
        yes=_("Delete"),
        way_back=f"/evenings/{evening.id}?{which}",
    )


async def _export(visit: Visit) -> Response:
    evening, kind = meant(visit), visit.request.path_params["kind"]
    if kind not in export.FORMATS:
        return visit.no_such_page()
    write = partial(export.exported, visit.store, evening, kind)
    as_file = {"Content-Disposition": f'attachment; filename="kartentisch-{evening.id}.{kind}"'}
    return Response(await visit.background.run(write), 200, as_file, _MEDIA_TYPES[kind])
