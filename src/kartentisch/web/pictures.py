"""What a screen's templates are given, and its picture."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import segno

from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import BANKER
from kartentisch.core.rules import View
from kartentisch.protocols import Amount, Frame, Game
from kartentisch.table.draft import Draft
from kartentisch.text import words
from kartentisch.text.keys import Control, Order
from kartentisch.text.language import _
from kartentisch.web import rendering
from kartentisch.web.chart import Chart, chart
from kartentisch.web.hub import Hub
from kartentisch.web.network import Site
from kartentisch.web.screen import Role, Screen
from kartentisch.wording import summaries
from kartentisch.wording.problems import not_being_saved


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
    seat: Seat

    @property
    def number(self) -> int:
        """Two digits by which the banker tells apart the phones that ask for a seat."""
        return 10 + int(self.guest, 16) % 90


class Surroundings(NamedTuple):
    """What stands around the set-up, a board or the settlement."""

    heading: tuple[str, ...]
    invitation: Invitation
    banker: bool
    unsaved: str
    coached: bool
    in_play: bool = False
    with_phones: Sequence[Seat] = ()
    requests: Sequence[Request] = ()  # a phone is told only of its own
    to_ask_for: Sequence[Seat] = ()  # offered to a phone that watches
    turned_down: bool = False


class Play(NamedTuple):
    """A frame, and what this screen can do with it. The defaults only look on."""

    game: Game[Any]
    frame: Frame[View]
    prompt: str
    in_doubt: bool = False
    seat: SeatId | None = None
    acts: bool = False
    allowed: frozenset[str] = frozenset()
    controls: Sequence[tuple[Control, Order]] = ()
    amount: Amount | None = None
    turn: str = ""

    @property
    def situation(self) -> str:
        """The prompt for those whom a doubt does not concern."""
        return self.game.wording.situation(self.frame) if self.in_doubt else self.prompt


class Lobby(NamedTuple):
    draft: Draft
    retyping: str
    own_name: str | None
    last_time: str


class Outcome(NamedTuple):
    view: View
    headline: str
    chart: Chart
    biggest_win: str
    advice: list[str]


def picture(hub: Hub, screen: Screen) -> str:
    room, phase, banker = screen.room, screen.room.phase, screen.who == BANKER
    invitation = Invitation(hub.site, room.invitation, room.code)
    unsaved = not_being_saved(hub.store.unsaved(room))
    around = Surroundings((), invitation, banker, unsaved, screen.coached)
    folder = "phone" if screen.role is Role.PHONE else "board"
    if isinstance(phase, Draft):
        earlier = room.earlier if banker and not phase.people else None
        last_time = words.company(earlier.seats) if earlier else ""
        lobby = Lobby(phase, room.retyping, phase.name_of(screen.guest), last_time)
        around = around._replace(heading=(phase.game.title, _("A new evening")))
        main = rendering.render(f"{folder}/lobby.html", around=around, lobby=lobby)
        return rendering.framed(folder, around, "lobby" if folder == "board" else "", main)
    view, game = phase.view, phase.game
    if not phase.at_settlement:
        play, board = _play(screen), game.board_values(phase.frame, screen.seat)
        facts = {"play": play, "view": view, "board": board, "advice": screen.advice}
        main = rendering.render(f"{game.name}/{folder}.html", **facts)
        if play.in_doubt and folder == "board":
            main += rendering.render("board/doubt.html", play=play)
        around = _with_seats(around, game.heading(view), screen)
        return rendering.framed(folder, around, game.folder.name, main)
    past = room.review()
    best = summaries.biggest_win(view, past)
    outcome = Outcome(view, summaries.outcome(view), chart(past.balances), best, screen.advice)
    around = _with_seats(around, summaries.settlement_heading(phase.table), screen)
    main = rendering.render(f"{folder}/settlement.html", around=around, outcome=outcome)
    return rendering.framed(folder, around, "settlement" if folder == "board" else "", main)


def _with_seats(around: Surroundings, heading: list[str], screen: Screen) -> Surroundings:
    room, view = screen.room, screen.room.director.view
    seats, watching = view.company.seats, screen.seat is None and not view.settled
    asking = room.asking.items()
    return around._replace(
        heading=tuple(heading),
        in_play=True,
        with_phones=tuple(s for s in seats if s.id in room.seats.values()) if around.banker else (),
        requests=tuple(Request(g, seats[s]) for g, s in asking if screen.who in (BANKER, g)),
        to_ask_for=tuple(seat for seat in seats if not seat.bot) if watching else (),
        turned_down=screen.guest in room.turned_down,
    )


def _play(screen: Screen) -> Play:
    director, actor = screen.room.director, screen.room.actor(screen.who)
    shown = Play(director.game, director.frame, director.prompt(), director.doubt is not None)
    if actor is None:
        return shown
    return shown._replace(
        seat=screen.seat,
        acts=True,
        allowed=director.allowed(actor),
        controls=director.controls(actor),
        amount=director.amount(actor),
        turn=screen.room.turn,
    )
