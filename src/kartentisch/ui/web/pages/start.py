"""The start page, and opening and closing tables from it."""

from functools import cache, partial
from typing import Any, NamedTuple, Self

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.protocols import Game
from kartentisch.store.errors import EveningRef, StorageError
from kartentisch.store.store import Entry, Listed
from kartentisch.table.draft import Draft
from kartentisch.table.gathering import When
from kartentisch.table.venue import Venue
from kartentisch.ui.web import credentials
from kartentisch.ui.web.pages.daily import Today
from kartentisch.ui.web.pages.visit import Visit, endpoint, hosts_route, route, to
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain, not_being_saved
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.keys import Do, Wish
from kartentisch.vocabulary.language import _

_RECENT = 6  # evenings, of which an unfinished one is offered


class _Quick(NamedTuple):
    """What a game's button "Play" starts."""

    game: Game[Any]
    model: Entry | None  # for length and terms
    company: Entry | None

    @classmethod
    def after(cls, evenings: list[Entry], game: Game[Any]) -> Self:
        """For those who played last, at whichever game."""
        model = next((each for each in evenings if each.setup.game == game.name), None)
        is_latest = not evenings or (model and _people(model) == _people(evenings[0]))
        return cls(game, model, model if is_latest else evenings[0])

    def draft(self, venue: Venue) -> Draft:
        game, model, last = self
        seats = last.company.staying if last else ()
        if last is not model:
            seats = tuple(seat for seat in seats if not seat.bot)
        draft = Draft.like(game, venue.rules[game.name], model.setup if model else None, seats)
        if len(seats) <= 1 and not (last and last is model):
            draft.bots = game.first_match.bots
        return draft


def _people(evening: Entry) -> set[str]:
    return {seat.name for seat in evening.company.staying if not seat.bot}


def routes() -> list[Route]:
    return [
        route("/", _home),
        hosts_route("/tables", _change_tables, "POST"),
        route("/tables", _to_start),
        hosts_route("/tables/{invitation}/close", _ask_to_close),
        hosts_route("/tables/{invitation}/again", _as_last_time, "POST"),
    ]


async def not_found(request: Request, _error: Exception) -> Response:
    async def answer(visit: Visit) -> Response:
        return visit.no_such_page()

    return await endpoint(answer)(request)


async def _to_start(_visit: Visit) -> Response:
    return to("/")


async def _home(visit: Visit) -> Response:
    if not visit.is_host:
        return visit.door()
    hub, venue = visit.hub, visit.hub.venue
    hub.tidy_up()
    entries, problem = await visit.background.run(partial(_stored, venue))
    tables = hub.unsettled()
    closed = [evening for evening in venue.unsaved_evenings() if not evening.is_open]
    above = [table.evening for table in tables] + closed
    listed_above = {evening.id for evening in above if evening}
    sound = [entry for entry in entries if isinstance(entry, Entry) and not entry.game.puzzle]
    unfinished = (entry for entry in sound[:_RECENT] if not entry.standing.settled)
    quick = [_Quick.after(sound, game) for game in GAMES.values()]
    return visit.page(
        "home.html",
        today=Today.of(entries),
        quick=[(each.draft(venue), each) for each in quick],
        once=credentials.new_token(),
        closed_at=int(place) if (place := visit.told()) else None,
        tables=[(table, summaries.open_table(table)) for table in tables],
        warning=not_being_saved(hub.unsaved()),
        unsaved=[(e.played, summaries.balances(e.played.view)) for e in closed],
        unfinished=next((e for e in unfinished if e.id not in listed_above), None),
        is_first_visit=not (entries or tables or problem),
        problem=problem,
    )


def _stored(venue: Venue) -> tuple[list[Listed], str]:
    """The evenings, or what is wrong with the file. Reads the disk."""
    venue.follow_restored_choices()  # by the command, beside this server
    try:
        return venue.store.entries_at_once() if venue.store else [], ""
    except StorageError as error:  # the open tables must still be in reach
        return [], explain(error)


async def _change_tables(visit: Visit) -> Response:
    hub, venue, form = visit.hub, visit.hub.venue, visit.form
    if "close" in form:
        return await _close(visit)
    if "evening" in form and venue.store:
        meant = EveningRef(answers.identifier(form["evening"]), visit.query.get("fingerprint", ""))
        return visit.to_board(await hub.resume(await venue.resume(meant)))
    if "unsaved" in form:
        closed = (e for e in venue.saver.evenings if str(e.played.started) == form["unsaved"])
        if (evening := next(closed, None)) is None:
            return to("/")  # it has been stored meanwhile, and is listed there
        return visit.to_board(await hub.open(evening))
    if (game := GAMES.get(form.get("game") or form.get("quick", ""))) is None:
        raise Refusal(Reason.BAD_MESSAGE)
    if "quick" not in form:
        return visit.to_board(
            await hub.open(Draft.like(game, venue.rules[game.name], None), visit.once)
        )
    try:
        quick = await visit.background.run(partial(_meant, venue, game, form))
    except StorageError:
        return to("/")  # that evening has gone, and the button reads differently now
    draft = quick.draft(venue)
    table = await hub.table_after(quick.company.ref if quick.company else None, draft.seats())
    return visit.to_board(await hub.rematch(table, draft, visit.once, at_once=True))


def _meant(venue: Venue, game: Game[Any], form: dict[str, str]) -> _Quick:
    """As the button read, by numbers and fingerprints. Reads the disk."""

    @cache
    def entry(named: str) -> Entry | None:
        evening, _space, fingerprint = named.partition(" ")
        if venue.store and evening:
            return venue.store.load(EveningRef(answers.identifier(evening), fingerprint))[1]
        return None

    like = entry(form.get("like", ""))
    model = like if like and like.setup.game == game.name else None
    return _Quick(game, model, entry(form.get("company", "")) or like)


async def _as_last_time(visit: Visit) -> Response:
    """If those people's phones are at another table, the set-up moves there."""
    hub = visit.hub
    lobby = hub.tables.get(visit.request.path_params["invitation"])
    if lobby is None or lobby.evening or lobby.draft.people:
        return to("/") if lobby is None else visit.to_board(lobby)
    theirs = await hub.table_after(lobby.earlier_evening, lobby.earlier, with_phones=True)
    if theirs in (None, lobby) or lobby.evening:
        await lobby.ask(Wish(Do.AS_LAST_TIME))
        return visit.to_board(lobby)
    (draft := lobby.draft).take_over(lobby.earlier)
    await hub.close(lobby)
    return visit.to_board(await hub.rematch(theirs, draft, None))


async def _close(visit: Visit) -> Response:
    if (table := visit.hub.tables.get(visit.form["close"])) is None:
        return to("/")
    has_guests = table.when is When.SET_UP and table.phase.phones()
    if "ask" in visit.form and (table.when is When.PLAY or has_guests):
        return to(f"/tables/{table.invitation}/close")
    place = [*visit.hub.unsettled(), table].index(table)
    await visit.hub.close(table)
    return visit.telling(str(place), "/")


async def _ask_to_close(visit: Visit) -> Response:
    if (table := visit.hub.tables.get(visit.request.path_params["invitation"])) is None:
        return to("/")
    after = _("The evening stays stored. If you continue it, the phones get their seats back.")
    after = after if table.phase.phones() else _("The evening stays stored.")
    if visit.hub.venue.store is None:
        after = _("Nothing is being stored, so the evening would be gone.")
    title = _("Close this table? It is still in play.")
    if table.when is When.SET_UP:
        title = _("Close this table? Guests have taken their seats.")
        after = _("Their phones would have to scan a new code.")
    return visit.page(
        "question.html",
        title=title,
        details=[" · ".join(summaries.open_table(table)), after],
        action="/tables",
        fields={"close": table.invitation},
        yes=_("Close the table"),
        way_back="/",
    )
