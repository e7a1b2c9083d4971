"""The puzzle of the day, and the calendar of earlier ones."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple, Self

from starlette.responses import Response
from starlette.routing import Route

from kartentisch.catalogue import PUZZLE
from kartentisch.core.company import seated
from kartentisch.core.refusal import Refusal
from kartentisch.history import daily
from kartentisch.store.store import Entry, Listed
from kartentisch.ui.web.pages.visit import MenuRoute, Visit, hosts_route
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import answers, days, words
from kartentisch.vocabulary.language import N_, _

_NAMES_AT_THE_TABLE, _NAMES_OFFERED = 1, 8


class Today(NamedTuple):
    """How whoever played last stands."""

    name: str
    attempt: Entry | None
    record: daily.Record
    pitch: str = PUZZLE.pitch

    @classmethod
    def of(cls, listed: list[Listed]) -> Self:
        name = next(iter(daily.names(listed)), "")
        attempt = daily.attempts(listed, name).get(days.today())
        return cls(name, attempt, daily.Record.of(listed, name))


def routes() -> list[Route]:
    calendar = MenuRoute(hosts_route("/puzzles", _calendar), N_("Puzzles"))
    return [hosts_route("/daily", _daily, "GET", "POST"), calendar]


async def _daily(visit: Visit) -> Response:
    """Asking twice leads to the same table."""
    hub, asked, typed = visit.hub, visit.query.get("date"), visit.form.get("name", "")
    day = daily.day_to_play(answers.day(asked) if asked else None)
    names, name, problem = await hub.venue.daily_names(), None, ""
    if visit.request.method == "POST":
        try:
            name = daily.name_for(typed)
        except Refusal as refusal:
            problem = explain(refusal)
    elif names and "new" not in visit.query:
        name = daily.chosen(names, visit.query.get("name", ""))
    if not name:
        facts = {"game": PUZZLE, "day": day, "typed": typed, "names": names[:_NAMES_OFFERED]}
        title, status = words.puzzle_title(day), 400 if problem else 200
        return visit.page("daily.html", status, title=title, problem=problem, **facts)
    if table := await hub.open(await hub.venue.daily_attempt(day, name)):
        table.earlier = seated((each, None) for each in names if each != name)[:_NAMES_AT_THE_TABLE]
    return visit.to_board(table)


async def _calendar(visit: Visit) -> Response:
    asked = visit.query.get("month")
    month = daily.day_to_play(answers.day(f"{asked}-01") if asked else None).replace(day=1)
    listed = await visit.background.run(visit.store.entries)
    names = daily.names(listed)
    name = daily.chosen(names, visit.query.get("name", "")) if names else ""
    before, after = month - days.ONE_DAY, (month + 31 * days.ONE_DAY).replace(day=1)
    return visit.page(
        "puzzles.html",
        title=_("Puzzles"),
        name=name,
        others=[each for each in names if each != name][:_NAMES_OFFERED],
        record=daily.Record.of(listed, name),
        month=month,
        weeks=list[date](Calendar().itermonthdates(month.year, month.month)),
        before=before if before >= days.FIRST_PUZZLE else None,
        after=after if after <= days.today() else None,
    )
