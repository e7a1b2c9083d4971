"""The host's pages about stored evenings. Looking at them opens no table."""

from contextlib import suppress
from functools import lru_cache, partial
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kartentisch import export
from kartentisch.catalogue import GAMES
from kartentisch.journal.errors import DamagedEvening, NoSuchEvening
from kartentisch.table.archive import Archive, Entry
from kartentisch.table.draft import Draft
from kartentisch.table.review import review
from kartentisch.table.table import Replay
from kartentisch.text import answers, company
from kartentisch.text.language import _, moment
from kartentisch.web import credentials, pictures, rendering
from kartentisch.web.visit import Visit, hosts_route, to
from kartentisch.wording import summaries
from kartentisch.wording.problems import damaged

PER_PAGE = 25
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json"}


def routes() -> list[Route]:
    return [
        hosts_route("/evenings", _list),
        hosts_route("/evenings/{id:int}", _evening),
        hosts_route("/evenings/{id:int}/again", _again, "POST"),
        hosts_route("/evenings/{id:int}/delete", _delete, "GET", "POST"),
        hosts_route("/evenings/{id:int}/export.{kind}", _export),
        hosts_route("/evenings/{id:int}/replay", _replay),
        hosts_route("/evenings/{id:int}/replay/{move:int}", _replay_step),
    ]


def _number(visit: Visit) -> int:
    return int(visit.request.path_params["id"])


async def _list(visit: Visit) -> Response:
    name, game = visit.query.get("name", "").strip(), visit.query.get("game", "")
    page = max(1, answers.amount(visit.query.get("page", "1")))
    if game and game not in GAMES:
        return visit.no_such_page()
    places = slice((page - 1) * PER_PAGE, page * PER_PAGE)
    search = partial(visit.archive.search, game or None, name, places)
    entries, count = await visit.hub.background.look_back(search)
    last = max(1, -(-count // PER_PAGE))
    filters = {key: value for key, value in (("name", name), ("game", game)) if value}
    if page > last:
        return to("/evenings", **filters, page=last)
    return visit.page(
        "evenings.html",
        title=_("Past evenings"),
        entries=entries,
        count=count,
        filters=filters,
        page=page,
        last=last,
        address=lambda number: f"/evenings?{urlencode({**filters, 'page': number})}",
        deleted="deleted" in visit.query,
    )


async def _evening(visit: Visit) -> Response:
    def look() -> tuple[Entry, pictures.Outcome]:
        table, entry = visit.archive.opened(_number(visit))
        return entry, pictures.Outcome.of(table, review(table), [])

    entry, outcome = await visit.hub.background.look_back(look)
    game = GAMES[entry.setup.game]
    return visit.page(
        "evening.html",
        title=_("Evening {id}", id=str(entry.id)),
        entry=entry,
        game=game,
        outcome=outcome,
        terms=[game.wording.terms(outcome.view), *game.rules_in_brief(entry.setup.rules)],
        room=visit.hub.room_of_evening(entry.id),
        once=credentials.new_token(),
    )


async def _again(visit: Visit) -> Response:
    hub = visit.hub
    if (room := hub.room_of_evening(_number(visit))) and room.director.table.view.settled:
        async with hub.changing(room) as is_open:  # its phones come along
            if is_open and room.table:
                room.set_up_anew()
                room.served.append(f"{room.phase.game.name}/{visit.form.get('once')}")
                await hub.stored(room)
        return visit.to_board(room)
    entry = await hub.background.look_back(partial(visit.archive.entry, _number(visit)))
    draft = Draft.like(GAMES[entry.setup.game], entry.setup, entry.company.staying)
    return visit.to_board(await hub.open(draft, visit.form.get("once")))


async def _delete(visit: Visit) -> Response:
    hub, archive, evening = visit.hub, visit.archive, _number(visit)
    if visit.request.method == "POST":
        if room := hub.room_of_evening(evening):
            await hub.close(room)
        with suppress(NoSuchEvening):  # by the same form, sent twice
            await hub.background.look_back(partial(archive.delete, evening))
        hub.store.forget_evening(evening)
        _replay_of.cache_clear()
        return to("/evenings", deleted=evening)
    try:
        entry = await hub.background.look_back(partial(archive.entry, evening))
        about = [GAMES[entry.setup.game].title, moment(entry.played), summaries.entry_state(entry)]
        details = [" · ".join(about), summaries.entry_result(entry)]
    except DamagedEvening as damage:
        details = [damaged(damage)]
    if hub.room_of_evening(evening):
        details.append(_("Its table is open, and will be closed."))
    return visit.page(
        "question.html",
        title=summaries.delete_question(evening),
        details=details,
        action=visit.request.url.path,
        fields={"evening": evening},
        yes=_("Delete"),
        way_back=f"/evenings/{evening}",
    )


async def _export(visit: Visit) -> Response:
    evening, kind = _number(visit), visit.request.path_params["kind"]
    if kind not in export.FORMATS:
        return visit.no_such_page()
    write = partial(export.exported, visit.archive, evening, kind)
    as_file = {"Content-Disposition": f'attachment; filename="kartentisch-{evening}.{kind}"'}
    return Response(await visit.hub.background.look_back(write), 200, as_file, _MEDIA_TYPES[kind])


@lru_cache(maxsize=4)
def _replay_of(archive: Archive, evening: int) -> Replay:
    """Kept, so that a step need not play the whole evening again."""
    return archive.resume(evening).replay()


def _step(replay: Replay, wanted: int) -> dict[str, object]:
    move = max(0, min(wanted, len(replay) - 1))
    frame = replay[move]
    game, view = GAMES[frame.view.setup.game], frame.view
    prompt = _("The evening is over.") if view.settled else game.wording.situation(frame)
    notice = company.notice(frame.news, view)
    return {
        "move": move,
        "heading": " · ".join([_("Replay"), *game.heading(view), *notice]),
        "html": pictures.board(
            pictures.Play(game, frame, prompt, prompt), "board", game.lessons(frame)
        ),
        "position": _("Move {move} of {moves}.", move=move, moves=len(replay) - 1),
        "say": " ".join([*game.narrate(frame.events, view), *game.lessons(frame)]),
    }


async def _replay(visit: Visit) -> Response:
    def look() -> dict[str, object]:
        _replay_of.cache_clear()  # the evening may have gone on since
        replay = _replay_of(visit.archive, evening)
        return {
            "game": GAMES[replay[0].view.setup.game],
            "step": _step(replay, answers.amount(visit.query.get("move", "0"))),
            "last": len(replay) - 1,
            "round_starts": replay.round_starts(),
            "mistakes": replay.mistakes(),
        }

    evening = _number(visit)
    title = f"{_('Replay')} · {_('Evening {id}', id=str(evening))}"
    facts = await visit.hub.background.look_back(look)
    styles = rendering.styles("board")
    return visit.page("replay.html", 200, title=title, evening=evening, styles=styles, **facts)


async def _replay_step(visit: Visit) -> Response:
    def look() -> dict[str, object]:
        return _step(_replay_of(visit.archive, _number(visit)), visit.request.path_params["move"])

    return JSONResponse(await visit.hub.background.look_back(look))
