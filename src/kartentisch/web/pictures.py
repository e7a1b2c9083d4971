"""What a screen's templates are given, and its picture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import segno

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import BANKER
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.protocols import Amount, Frame, Game
from kartentisch.table.draft import Draft
from kartentisch.table.options import Coach
from kartentisch.table.review import Review
from kartentisch.table.room import News
from kartentisch.table.table import Table
from kartentisch.text import company, words
from kartentisch.text.keys import Control, Order
from kartentisch.text.language import N_, _, signed
from kartentisch.web import rendering
from kartentisch.web.chart import Chart, chart
from kartentisch.web.hub import Hub
from kartentisch.web.network import Site
from kartentisch.web.screen import Role, Screen
from kartentisch.wording import summaries
from kartentisch.wording.problems import explain, not_being_saved

_NEWS = {
    News.REFUSED: N_("The banker said no. You can watch, or ask again."),
    News.GIVEN_AWAY: N_(
        "The banker has given that seat to another phone. You can ask for it back."
    ),
    News.FREED: N_("The banker has freed your seat. You can take or ask for one again."),
    None: N_("Play has begun. You can join in from the next round."),
}


class Invitation(NamedTuple):
    site: Site
    token: str
    code: str

    @property
    def link(self) -> str:
        return f"{self.site.for_phones}/t/{self.token}"

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.link, error="m").svg_inline(border=3, omitsize=True)


class Request(NamedTuple):
    guest: str
    name: str
    is_new: bool  # to the table; otherwise it asks for the seat of someone who is there

    @property
    def number(self) -> int:
        """Two digits by which the banker tells apart the phones that ask for a seat."""
        return 10 + int(self.guest, 16) % 90


class Member(NamedTuple):
    """A row of the banker's list. It has no balance, so that a move leaves the frame as it is."""

    seat: Seat
    whereabouts: str
    has_phone: bool


class Surroundings(NamedTuple):
    """What stands around the set-up, a board or the settlement."""

    heading: tuple[str, ...]
    invitation: Invitation
    banker: bool
    unsaved: str
    coached: bool
    in_play: bool = False
    seated: bool = False
    settled: bool = False
    notice: str = ""  # who comes and goes
    members: Sequence[Member] = ()
    own: Seat | None = None  # a phone's, also once it has left
    requests: Sequence[Request] = ()  # a phone is told only of its own
    to_ask_for: Sequence[str] = ()  # offered to a phone that watches
    news: str = ""  # why a phone has no seat


class Play(NamedTuple):
    """A frame, and what this screen can do with it. The defaults only look on."""

    game: Game[Any]
    frame: Frame[View]
    prompt: str
    situation: str  # the prompt for those whom a doubt does not concern
    in_doubt: bool = False
    seat: SeatId | None = None
    acts: bool = False
    allowed: frozenset[str] = frozenset()
    controls: Sequence[tuple[Control, Order]] = ()
    answers: Sequence[tuple[Control, Order]] = ()
    amount: Amount | None = None
    turn: str = ""
    coach: Coach = Coach.OFF


class Lobby(NamedTuple):
    draft: Draft
    own_name: str | None
    last_time: str
    other_games: list[Game[Any]]


class Outcome(NamedTuple):
    view: View
    headline: str
    chart: Chart | None  # if a round was played
    payments: list[tuple[str, str, int]]
    highlights: str
    balances: str
    advice: list[str]

    @classmethod
    def of(cls, table: Table, past: Review, advice: list[str]) -> Self:
        view, balances = table.view, _("Balances: {all}.", all=summaries.balances(table))
        drawn = chart([seat.name for seat in view.company.seats], past.balances, _("Round"))
        told = summaries.highlights(view, past), balances, advice
        return cls(
            view,
            summaries.outcome(view, past),
            drawn if table.rounds else None,
            company.payments(view),
            *told,
        )


def picture(hub: Hub, screen: Screen) -> str:
    room, phase = screen.room, screen.room.phase
    folder = "phone" if screen.role is Role.PHONE else "board"
    captions = hub.captions(room)
    around = _around(hub, screen, captions.heading)
    if isinstance(phase, Draft):
        last_time = words.company(room.earlier)
        others = [game for game in GAMES.values() if game is not phase.game]
        lobby = Lobby(phase, phase.name_of(screen.guest), last_time, others)
        main = rendering.render(f"{folder}/lobby.html", around=around, lobby=lobby)
        return rendering.framed(folder, around, "lobby", main)
    if not phase.at_settlement:
        main = board(play := _play(screen, captions.prompt), folder, screen.advice)
        if play.in_doubt and (folder == "board" or (phase.asks_to_end and play.answers)):
            main += rendering.render("doubt.html", play=play)
        return rendering.framed(folder, around, f"play {phase.game.folder.name}", main)
    outcome = Outcome.of(phase.table, room.review(), screen.advice)
    main = rendering.render(
        f"{folder}/settlement.html", around=around, outcome=outcome, evening=phase.table.id
    )
    return rendering.framed(folder, around, "settlement", main)


def board(play: Play, folder: str, advice: list[str]) -> str:
    values, template = play.game.board_values(play.frame, play.seat), f"{play.game.name}/{folder}"
    facts = {"play": play, "view": play.frame.view, "board": values, "advice": advice}
    return rendering.render(f"{template}.html", **facts)


def _around(hub: Hub, screen: Screen, heading: list[str]) -> Surroundings:
    room, phase, banker = screen.room, screen.room.phase, screen.who == BANKER
    around = Surroundings(
        tuple(heading),
        Invitation(hub.site, room.invitation, room.code),
        banker,
        not_being_saved(hub.store.unsaved(room)),
        bool(screen.coach),
        in_play=not isinstance(phase, Draft),
        seated=room.has_seat(screen.guest),
        requests=tuple(
            Request(guest, name, name not in room.people())
            for guest, name in room.asking.items()
            if screen.who in (BANKER, guest)
        ),
    )
    if not isinstance(phase, Draft):
        view, own, with_phone = phase.view, room.seat_of(screen.guest), room.seats.values()
        members = (
            Member(s, company.whereabouts(s, view), s.id in with_phone) for s in view.company.seats
        )
        around = around._replace(
            settled=view.settled,
            notice=" ".join(company.notice(phase.frame.news, view, first=own)),
            members=tuple(members) if banker else (),
            own=own,
        )
    if screen.role is not Role.PHONE or around.seated:
        return around
    news = room.news.get(screen.guest or "")
    if isinstance(phase, Draft):  # the others can simply be claimed
        taken = tuple(person.name for person in phase.people if person.guest)
        return around._replace(to_ask_for=taken, news=_(_NEWS[news]) if news else "")
    if phase.view.settled:
        return around
    told = "" if around.requests else _(_NEWS[news])
    if around.own and not news:
        told = _(
            "You have left with {balance}.", balance=signed(phase.view.balances[around.own.id])
        )
    return around._replace(to_ask_for=tuple(room.people()), news=told)


def _play(screen: Screen, prompt: str) -> Play:
    director, actor = screen.room.director, screen.room.actor(screen.who)
    # Whoever comes in later is not shown what has just happened as if it were happening now.
    frame = director.frame if screen.saw_frame_come else replace(director.frame, events=())
    situation = prompt
    if in_doubt := director.doubt is not None:
        situation = director.game.wording.situation(frame)
    if director.asks_to_end and not director.answers(actor):
        situation = explain(Refusal(Reason.BANKER_IS_ASKED))
    shown = Play(director.game, frame, prompt, situation, in_doubt, coach=screen.coach)
    if actor is None:
        return shown
    return shown._replace(
        seat=screen.seat,
        acts=True,
        allowed=director.allowed(actor),
        controls=tuple(director.controls(actor)),
        answers=director.answers(actor),
        amount=director.amount(actor),
        turn=screen.room.turn,
    )
