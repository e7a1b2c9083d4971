"""The HTML of a table for one screen, and what its templates are given."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.moves import BANKER, SETTLE, Won
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.protocols import Amount, Caption, Frame, Game
from kartentisch.table.baskets import Basket
from kartentisch.table.gathering import News
from kartentisch.table.seating import Request, handle, requests
from kartentisch.table.venue import Coach
from kartentisch.ui.web import rendering
from kartentisch.ui.web.host import Network
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live.screen import Role, Screen
from kartentisch.ui.web.settlement import Settlement
from kartentisch.ui.wording import achievements
from kartentisch.ui.wording.problems import explain, not_being_saved
from kartentisch.vocabulary import company, faces, words
from kartentisch.vocabulary.keys import Control, Do, Wish
from kartentisch.vocabulary.language import N_, _, signed
from kartentisch.vocabulary.speeds import Speed

_INDENT = re.compile(r"> *\n\s*<")  # each would be a node of the page
_NEWS = {
    News.REFUSED: N_("The banker said no. You can watch, or ask again."),
    News.GIVEN_AWAY: N_(
        "The banker has given that seat to another phone. You can ask for it back."
    ),
    News.FREED: N_("The banker has freed your seat. You can take or ask for one again."),
}


class Invitation(NamedTuple):
    network: Network
    token: str
    code: str

    @property
    def link(self) -> str:
        return f"{self.network.for_phones}/t/{self.token}"


class Member(NamedTuple):
    """A row of the banker's list."""

    seat: Seat
    handle: str
    whereabouts: str
    has_phone: bool


class BarAndDialogues(NamedTuple):
    """What stands around the set-up, a board or the settlement."""

    heading: list[str]
    invitation: Invitation | None  # if other screens can be invited
    role: Role
    banker: bool
    unsaved: str
    coach: Coach
    has_lessons: bool
    speed: Speed
    odds: str  # their address, for these house rules
    is_last_round: bool = False
    in_play: bool = False
    seated: bool = False
    settled: bool = False
    evening: int | None = None  # its number, at the settlement
    may_end: bool = False
    goes_at_once: bool = False  # if this phone leaves
    notice: str = ""  # who comes and goes
    members: Sequence[Member] = ()
    own: Seat | None = None  # a phone's, also once it has left
    requests: Sequence[Request] = ()  # a phone is told only of its own
    to_ask_for: Sequence[str] = ()  # offered to a phone that watches
    may_join: bool = False
    is_puzzle: bool = False
    name: str | None = None  # under which a phone sits
    people: Sequence[str] = ()
    other_games: Sequence[Game[Any]] = ()  # in the set-up
    news: str = ""  # why a phone has no seat


class Play(NamedTuple):
    """A frame, and what this screen can do with it. The defaults only look on."""

    game: Game[Any]
    frame: Frame[View]
    caption: Caption
    doubt: str = ""  # if this screen shows the question
    acts: bool = False
    allowed: frozenset[str] = frozenset()
    controls: Sequence[tuple[Control, Wish]] = ()
    answers: Sequence[tuple[Control, Wish]] = ()
    amount: Amount | None = None
    is_phone: bool = False
    is_guarded: bool = False  # a result has just come, so no button works at once
    remark: str = ""
    phones: Collection[SeatId] = ()
    ready: Collection[SeatId] = ()  # whose baskets are
    choosing: Collection[SeatId] = ()  # who are filling theirs
    basket: Basket | None = None  # this phone's own, if it may fill one
    others: Sequence[str] | None = None  # who might take a puzzle over, before its first move
    is_coached: bool = False
    is_hit: bool = False  # this phone has just won something


def for_screen(hub: Hub, screen: Screen) -> str:
    with faces.showing(screen.table.cast):
        return _picture(hub, screen)


def _picture(hub: Hub, screen: Screen) -> str:
    table, failed = screen.table, screen.advice_failed
    around, advice = _around(hub, screen), [explain(failed)] if failed else screen.advice

    def framed(kind: str, main: str) -> str:
        html = rendering.render("table/frame.html", around=around, kind=kind, main=main)
        return _INDENT.sub("><", html)

    if table.evening is None:
        told = {"last_time": words.company(table.earlier), "token": table.invitation}
        lobby = "table/guest_lobby.html" if screen.role is Role.PHONE else "table/lobby.html"
        return framed("lobby", rendering.render(lobby, around=around, draft=table.draft, **told))
    frame, director = screen.shown, table.director
    around = _with_company(around, screen, frame)
    if not director.pacer.at_settlement:
        return framed(f"play {director.game.folder.name}", board(_play(screen, frame), advice))
    around = around._replace(evening=table.evening.id)
    if parts := director.game.puzzle:
        played, found = director.played, screen.achievements
        told = {"headline": achievements.solved(played), "to_share": achievements.to_share(played)}
        own = {"view": frame.view, "tries": parts.tries(frame.view), "found": found}
        return framed(
            "ending", rendering.render("puzzle/ending.html", around=around, **told, **own)
        )
    facts = {"around": around, "settlement": Settlement.of(frame.view, director.review, advice)}
    achieved = {"found": screen.achievements, "wording": achievements, "game": director.game}
    return framed("ending", rendering.render("table/ending.html", **facts, **achieved))


def board(play: Play, advice: list[str]) -> str:
    facts = {"play": play, "view": play.frame.view, "board": play.game.board_values(play.frame)}
    return rendering.render(f"{play.game.name}/table.html", **facts, advice=advice)


def _around(hub: Hub, screen: Screen) -> BarAndDialogues:
    table, phase, news = screen.table, screen.table.phase, screen.table.news.get(screen.guest or "")
    is_watching = screen.role is Role.PHONE and not phase.name_of(screen.guest)
    return BarAndDialogues(
        phase.heading(),
        Invitation(hub.network, table.invitation, table.code) if hub.network else None,
        screen.role,
        screen.who == BANKER,
        not_being_saved(hub.unsaved(table)),
        screen.coach,
        bool(table.evening and phase.game.hindsight),
        table.venue.speed,
        _odds_address(phase.game, phase.rules),
        is_puzzle=bool(phase.game.puzzle),
        name=phase.name_of(screen.guest),
        people=tuple(phase.names()),
        other_games=() if table.evening else tuple(g for g in GAMES.values() if g != phase.game),
        seated=screen.role is Role.PHONE and not is_watching,
        requests=tuple(r for r in requests(table) if screen.who in (BANKER, r.guest)),
        to_ask_for=tuple(phase.phones()) if is_watching else (),  # the others can be claimed
        may_join=bool(table.evening or table.draft.has_free_seat),
        news=_(_NEWS[news]) if news and is_watching else "",
    )


def _odds_address(game: Game[Any], rules: HouseRules) -> str:
    chosen = sorted(rules.as_text().items() - game.house_rules().as_text().items())
    return f"/odds/{game.name}?{urlencode(chosen)}".rstrip("?") if game.odds_page else ""


def _with_company(around: BarAndDialogues, screen: Screen, frame: Frame[View]) -> BarAndDialogues:
    director, view = screen.table.director, frame.view
    notice = company.notice(frame.news, view, first=(own := screen.own))
    is_barred = director.game.puzzle or view.bars(director.actor(screen.who), SETTLE)
    may_end = not (view.settled or is_barred)
    is_last = view.round_shown == view.setup.rounds and not director.pacer.at_settlement
    around = around._replace(in_play=True, is_last_round=is_last, settled=view.settled, own=own)
    if around.banker:
        # Once the evening is settled, newcomers wait for the next one.
        waiting = [asked for asked in around.requests if asked.is_new and view.settled]
        names, phones = ", ".join(asked.name for asked in waiting), director.phones()
        notice += [_("Waiting for the next evening: {names}.", names=names)] if waiting else []
        around = around._replace(
            requests=tuple(asked for asked in around.requests if asked not in waiting),
            members=tuple(
                Member(seat, handle(seat), company.whereabouts(seat, view), seat.name in phones)
                for seat in view.company.seats
            ),
        )
    elif screen.role is Role.PHONE and not around.seated:
        news = "" if around.requests else around.news or _why_watching(screen)
        around = around._replace(to_ask_for=tuple(director.names()), news=news)
    elif own and not director.pacer.is_busy:
        around = around._replace(goes_at_once=director.played.goes_at_once(own))
    return around._replace(notice=" ".join(notice), may_end=may_end)


def _why_watching(screen: Screen) -> str:
    director, view = screen.table.director, screen.table.director.view
    if own := screen.own:
        return _("You have left with {balance}.", balance=signed(view.balances[own.id]))
    if view.settled:
        return _("This evening is over. Give your name to join in the next one.")
    if screen.guest in director.seats:
        return _("You are not joining in after all. You can ask again.")
    return _("Play has begun. You can join in from the next round.")


def _play(screen: Screen, frame: Frame[View]) -> Play:
    director, is_phone = screen.table.director, screen.role is Role.PHONE
    actor, buttons, pacer = director.actor(screen.who), director.buttons, director.pacer
    # Whoever comes in later is not shown what has just happened as if it were happening now.
    frame = frame if screen.saw_frame_come else replace(frame, events=())
    caption, answers, doubt = director.caption(frame), buttons.answers(actor), director.guard.doubt
    if director.guard.asks_to_end and not answers:
        caption = Caption(explain(Refusal(Reason.BANKER_IS_ASKED)))
    question = doubt.question if doubt and (answers or not is_phone) else ""
    view, phones = frame.view, director.seated_phones()
    baskets = {seat: director.baskets.of(guest, seat, view) for guest, seat in phones.items()}
    shown = Play(director.game, frame, caption, question, is_phone=is_phone)._replace(
        remark=director.remark(frame),
        phones=set(phones.values()),
        ready={seat for seat, basket in baskets.items() if basket and basket.ticket},
        choosing={seat for seat, basket in baskets.items() if basket and not basket.ticket},
    )
    if screen.who and isinstance(actor, int) and actor in baskets:
        blank = None if actor == view.turn else director.baskets.unused(screen.who, actor, view)
        is_hit = any(isinstance(event, Won) and event.seat == actor for event in frame.events)
        shown = shown._replace(basket=baskets[actor] or blank, is_hit=is_hit)
    if actor is None:
        return shown
    controls = tuple(buttons.controls(actor))
    amount = None if director.due_basket() else buttons.amount(actor)
    may_change_hands = director.game.puzzle and not (is_phone or director.played.play_count)
    may_skip = pacer.is_busy and not buttons.barred(Wish(Do.CANCEL), actor)
    if may_skip and not (controls or answers or amount):
        answers = [(Control("escape", "Esc", _("Skip ahead")), Wish(Do.CANCEL))]
    return shown._replace(
        acts=True,
        is_coached=screen.coach is Coach.ON,
        others=[seat.name for seat in screen.table.earlier] if may_change_hands else None,
        allowed=buttons.allowed(actor),
        controls=controls,
        answers=answers,
        amount=amount,
        is_guarded=pacer.result_at is not None,
    )
