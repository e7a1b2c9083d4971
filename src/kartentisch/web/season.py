"""The host's season table, and correcting a name in it."""

from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import GAMES
from kartentisch.core.names import comparable, shown, valid_name
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.archive import Archive, Entry
from kartentisch.table.stats import Record, Scope, Season, season
from kartentisch.text import answers
from kartentisch.text.language import _
from kartentisch.web.background import Background
from kartentisch.web.chart import Chart, chart, shares_chart
from kartentisch.web.visit import Visit, hosts_route, to
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain

_LINES = 8  # there are no more colours to tell apart
_STEPS = 24
_MOVES_AT_A_TIME = 400  # replayed for best choices, while other pages wait
_WARMING_UP_SECONDS = 3


class _Standings(NamedTuple):
    title: str
    evenings: int
    rows: list[tuple[Record, dict[str, str]]]
    chart: Chart
    choices: Chart | None  # in a game that has any
    choosers: list[int]  # the rows that it shows


def routes() -> list[Route]:
    return [hosts_route("/stats", _stats), hosts_route("/stats", _rename, "POST")]


def warm_up(archive: Archive, background: Background) -> None:
    """Check all evenings before the first page. Best choices follow, taking turns with pages."""

    def grade(evenings: list[Entry]) -> None:
        found = archive.grades_of(evenings, _MOVES_AT_A_TIME)
        go_on([entry for entry in evenings if found[entry.id] is None])

    def go_on(evenings: list[Entry]) -> None:
        if evenings:
            with suppress(RuntimeError):  # the server is stopping
                background.prepare(partial(grade, evenings))

    def check() -> None:
        go_on(season(archive, Scope(numbered=True), 0).ungraded)

    wait([background.prepare(check)], _WARMING_UP_SECONDS)


async def _stats(visit: Visit, problem: str = "") -> Response:
    query, archive, scope, bad_filter = visit.query, visit.archive, Scope(), ""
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
    found, standings = await visit.hub.background.look_back(partial(_look, archive, scope, games))
    changed = answers.amount(query.get("changed", ""))
    return visit.page(
        "stats.html",
        400 if problem or bad_filter else 200,
        title=_("Statistics"),
        standings=standings,
        columns={k: name for k, name in summaries.record_columns().items() if k != "game"},
        names=sorted({record.seat.name for record in found.records}, key=comparable),
        left_out=summaries.left_out(found) if found.numbered_left_out else "",
        damaged=found.damaged,
        ungraded=len(found.ungraded),
        given=query,
        scope=scope,
        typed=visit.form,
        bad_filter=bad_filter,
        problem=problem,
        renamed=summaries.renamed(shown(query.get("name", "")), changed) if changed >= 0 else "",
    )


def _look(archive: Archive, scope: Scope, games: list[str]) -> tuple[Season, list[_Standings]]:
    found, standings = season(archive, scope, _MOVES_AT_A_TIME), []
    for game in filter(found.evenings.__getitem__, games):
        records, evenings = [r for r in found.records if r.game == game], found.evenings[game]
        first = records[:_LINES]
        series = [record.balances_over(evenings) for record in first]
        drawn = chart([record.seat.name for record in first], series, _("Evening"))
        rows = [(record, summaries.record_cells(record)) for record in records]
        choosers = [row for row, record in enumerate(first) if record.grades]
        shares = [first[row].best_over_time(_STEPS) for row in choosers]
        names = [first[row].seat.name for row in choosers]
        choices = shares_chart(names, shares, evenings, _("Evening")) if choosers else None
        standings.append(_Standings(GAMES[game].title, evenings, rows, drawn, choices, choosers))
    return found, standings


async def _rename(visit: Visit) -> Response:
    form, archive, look_back = visit.form, visit.archive, visit.hub.background.look_back
    try:
        old, new = form.get("old", ""), valid_name(form.get("new", ""))
        is_other = comparable(old) != comparable(new)
        if is_other and (known := await look_back(partial(_as_stored, archive, new))):
            new = known
            if "sure" not in form:
                await look_back(partial(archive.check_renaming, old, new))
                return _ask_to_merge(visit, shown(old), new)
        changed, _damaged = await look_back(partial(archive.rename, old, new))
    except Refusal as refusal:
        return await _stats(visit, explain(refusal))
    return to("/stats", **{**visit.query, "name": new, "changed": changed})


def _as_stored(archive: Archive, name: str) -> str | None:
    """The spelling of someone who has played under this name."""
    records = season(archive, Scope(numbered=True), 0).records
    names = (record.seat.name for record in records)
    return next((known for known in names if comparable(known) == comparable(name)), None)


def _ask_to_merge(visit: Visit, old: str, new: str) -> Response:
    here = f"/stats?{visit.request.url.query}"
    return visit.page(
        "question.html",
        title=_("Are {name} and {other} the same person?", name=old, other=new),
        details=[_("Their evenings are then counted together. That cannot be undone.")],
        action=here,
        fields={**visit.form, "sure": "yes"},
        yes=_("Merge them"),
        way_back=here,
    )
