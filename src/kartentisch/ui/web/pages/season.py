"""The host's season table, and correcting a name in it."""

from functools import partial
from typing import NamedTuple

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.history.renaming import Renaming
from kartentisch.history.stats import OVERALL, PlayerRecord, Scope, Season, season
from kartentisch.store.store import Store
from kartentisch.ui.web.chart import Chart, chart, shares_chart
from kartentisch.ui.web.pages.visit import MenuRoute, Visit, hosts_route
from kartentisch.ui.wording import summaries
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.language import N_, _

_LINES = 8  # there are no more colours to tell apart
_STEPS = 24


class _Standings(NamedTuple):
    title: str
    evenings: int
    rows: list[tuple[PlayerRecord, dict[str, str]]]
    chart: Chart
    choices: Chart | None  # in a game that has any


def routes() -> list[Route]:
    return [
        MenuRoute(hosts_route("/stats", _stats), N_("Statistics")),
        hosts_route("/stats", _rename, "POST"),
    ]


async def _stats(visit: Visit, problem: str = "") -> Response:
    query, store, scope, bad_filter = visit.query, visit.store, Scope(), ""
    games = [game for game in GAMES if query.get("game", "") in ("", game)]
    if not games:
        return visit.no_such_page()
    try:
        since, until = (answers.day(query[e]) if query.get(e) else None for e in ("since", "until"))
        if since and until and since > until:
            raise Refusal(Reason.DATES_REVERSED)
        scope = Scope(since, until, query.get("numbered", "") not in ("", "0", "no", "false"))
    except Refusal as refusal:
        bad_filter, games = explain(refusal), []
    found, standings = await visit.background.calculate(partial(_look, store, scope, games))
    return visit.page(
        "stats.html",
        400 if problem or bad_filter else 200,
        title=_("Statistics"),
        standings=standings,
        cast=visit.hub.venue.preferences.cast,
        columns={k: name for k, name in summaries.record_columns().items() if k != "game"},
        names=await visit.background.run(found.names),
        left_out=summaries.left_out(found) if found.numbered_left_out else "",
        damaged=found.damaged,
        given=query,
        scope=scope,
        typed=visit.form,
        bad_filter=bad_filter,
        problem=problem,
        told=visit.told(),
    )


def _look(store: Store, scope: Scope, games: list[str]) -> tuple[Season, list[_Standings]]:
    found, standings = season(store, scope), []
    rankings = [(OVERALL, found.overall, found.evenings.total())] if len(games) > 1 else []
    rankings += [(g, [r for r in found.records if r.game == g], found.evenings[g]) for g in games]
    for game, records, evenings in (ranking for ranking in rankings if ranking[1]):
        first = records[:_LINES]
        series = [record.balances_over(evenings) for record in first]
        drawn = chart([record.seat.name for record in first], series, _("Evening"))
        rows = [(record, summaries.record_cells(record)) for record in records]
        choosers = [record for record in first if record.grades]
        shares = [record.best_over_time(_STEPS) for record in choosers]
        called = [record.seat.name for record in choosers]
        choices = shares_chart(called, shares, evenings, _("Evening")) if choosers else None
        title = summaries.ranking_title(game)
        standings.append(_Standings(title, evenings, rows, drawn, choices))
    return found, standings


async def _rename(visit: Visit) -> Response:
    form, store, run = visit.form, visit.store, visit.background.run
    old, new = form.get("old", ""), form.get("new", "")
    try:
        renaming = await run(partial(Renaming.planned, store, old, new))
        if renaming.merges and "sure" not in form:
            return _ask_to_merge(visit, renaming)
        await run(partial(renaming.carry_out, store))
    except Refusal as refusal:
        return await _stats(visit, explain(refusal))
    await run(partial(visit.hub.venue.preferences.follow_rename, old, renaming.new))
    await visit.hub.follow_name(old, renaming.new)
    filters = {key: visit.query[key] for key in ("game", *Scope._fields) if key in visit.query}
    return visit.telling_of_change(" ".join(summaries.renamed(renaming)), "/stats", **filters)


def _ask_to_merge(visit: Visit, renaming: Renaming) -> Response:
    here = f"/stats?{visit.request.url.query}"
    question, consequence = summaries.merge_question(renaming)
    return visit.page(
        "question.html",
        title=question,
        details=[consequence],
        action=here,
        fields={**visit.form, "sure": "yes"},
        yes=_("Merge them"),
        way_back=here,
    )
