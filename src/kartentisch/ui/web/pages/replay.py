"""Stepping through a stored evening on the real board."""

from functools import lru_cache
from typing import Any

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kartentisch.core.rules import View
from kartentisch.history.replay import Replay
from kartentisch.protocols import Caption, Frame, Game
from kartentisch.store.errors import EveningRef
from kartentisch.store.store import Store
from kartentisch.ui.web.live import table_html
from kartentisch.ui.web.pages.evenings import link_query, meant
from kartentisch.ui.web.pages.visit import Visit, hosts_route
from kartentisch.vocabulary import answers, company, faces
from kartentisch.vocabulary.language import _


def routes() -> list[Route]:
    return [
        hosts_route("/evenings/{id:number}/replay", _replay),
        hosts_route("/evenings/{id:number}/replay/{move:number}", _replay_step),
    ]


@lru_cache(maxsize=4)
def _replay_of(store: Store, evening: EveningRef) -> Replay:
    """Kept, so that a step need not play the whole evening again."""
    return Replay(store.load(evening)[0])


def _step(visit: Visit, replay: Replay, wanted: int) -> dict[str, object]:
    move = max(0, min(wanted, len(replay) - 1))
    frame = replay[move]
    game, view = replay.game, frame.view
    notice = company.notice(frame.news, view)
    return {
        "move": move,
        "heading": " · ".join([_("Replay"), *game.heading(view), *notice]),
        "html": _board(visit, game, frame),
        "position": _("Move {move} of {moves}.", move=move, moves=len(replay) - 1),
        "say": " ".join([*game.narrate(frame.events, view), *game.lessons(frame)]),
    }


def _board(visit: Visit, game: Game[Any], frame: Frame[View]) -> str:
    view, over = frame.view, Caption(_("The evening is over."))
    caption = over if view.settled else game.wording.caption(frame)
    with faces.showing(visit.hub.venue.preferences.cast(view.company.seats)):
        return table_html.board(table_html.Play(game, frame, caption), game.lessons(frame))


async def _replay(visit: Visit) -> Response:
    def look() -> dict[str, object]:
        _replay_of.cache_clear()  # the evening may have gone on since
        replay = _replay_of(visit.store, exact := visit.store.exact(meant(visit)))
        return {
            "which": link_query(visit, exact),
            "game": replay.game,
            "step": _step(visit, replay, answers.amount(visit.query.get("move", "0"))),
            "last": len(replay) - 1,
            "round_starts": replay.round_starts(),
            "mistakes": replay.mistakes(),
        }

    evening = meant(visit).id
    title = f"{_('Replay')} · {_('Evening {id}', id=str(evening))}"
    facts = await visit.background.calculate(look)
    return visit.page("replay.html", 200, title=title, evening=evening, **facts)


async def _replay_step(visit: Visit) -> Response:
    def look() -> dict[str, object]:
        replay = _replay_of(visit.store, visit.store.exact(meant(visit)))
        step = _step(visit, replay, move := visit.request.path_params["move"])
        frames = replay.leading_to(move) if 0 < move < len(replay) else []
        return step | {
            "leading": [(_board(visit, replay.game, each), each.seconds) for each in frames]
        }

    return JSONResponse(await visit.background.calculate(look))
