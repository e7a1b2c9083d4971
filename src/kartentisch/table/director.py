"""An evening in play: turns wishes into moves, and knows which phone has which seat."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from kartentisch.core import changes
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import BANKER, SETTLE, SKIP, Actor, Event, Move
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import View
from kartentisch.history.achievements import Achievements, achievements
from kartentisch.history.review import Review, review, settlement_heading
from kartentisch.protocols import Caption, Frame
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.baskets import Baskets
from kartentisch.table.buttons import Buttons
from kartentisch.table.guard import Guard
from kartentisch.table.pacer import Pacer
from kartentisch.table.venue import Venue
from kartentisch.vocabulary import answers
from kartentisch.vocabulary.keys import Do, Wish, end_words
from kartentisch.vocabulary.language import _
from kartentisch.vocabulary.remarks import remark


class TableSettings(NamedTuple):
    """The defaults are a screen's. Line mode does without them."""

    animated: bool = True  # unless the venue is not
    asks_first: bool = True  # before a doubtful move; a script could not answer
    guards_results: bool = True  # against a held key, which a typed line never is
    notes_changes: bool = True  # a wish to come or go in mid-round, instead of refusing it


class Director:
    def __init__(self, evening: LiveEvening, venue: Venue, settings: TableSettings) -> None:
        self.evening, self._followed, self._asks_first = (
            evening,
            evening.played,
            settings.asks_first,
        )
        played, is_animated = evening.played, settings.animated and venue.animate
        self.game, self.rules, self._store = played.game, played.setup.rules, venue.store
        last = self._at_rest(Frame(played.view, played.last_events))
        self.pacer = Pacer(last, venue.clock.time, is_animated, lambda: venue.speed)
        self.guard = Guard(self.game, self.pacer, settings.guards_results)
        self.buttons = Buttons(evening, self.pacer, self.guard)
        # By guest. A newcomer's is kept by name until they come, and is "" if they never do.
        self.seats: dict[str, SeatId | str] = {}
        self.baskets = Baskets(evening)
        self._times_overtaken = 0  # by another window's play
        self._preferences = venue.preferences
        self._preferences.keep_cast(played.company.seats)

    @property
    def played(self) -> Playthrough:
        """It may be ahead of the frame that is shown."""
        return self.evening.played

    @cached_property
    def review(self) -> Review:
        """Of the settled evening; worked out once for all screens."""
        return review(self.played)

    @cached_property
    def achievements(self) -> Achievements:
        """Of the settled evening. Reads the disk."""
        return achievements(self._store, self.played, self.review)

    @property
    def view(self) -> View:
        return self.pacer.frame.view

    def turn(self) -> str:
        """Changes whenever a tap made before would now mean something else."""
        # A turn of None would tell a screen of the evening's end before the frames do.
        return f"{self.played.turns + self._times_overtaken}.{self.played.view.turn or 0}"

    def heading(self) -> list[str]:
        at_end = self.pacer.at_settlement
        return settlement_heading(self.played) if at_end else self.game.heading(self.view)

    def frame_for(self, you: SeatId | None) -> Frame[View]:
        return replace(self.pacer.frame, view=replace(self.view, you=you))

    def prompt(self, you: SeatId | None = None) -> str:
        frame = self.frame_for(you)
        if doubt := self.guard.doubt:
            return doubt.question
        if between := self._between(frame.view):
            return f"{between.detail} {between.text}".lstrip()
        return self.game.wording.situation(frame)

    def caption(self, frame: Frame[View]) -> Caption:
        return self._between(frame.view) or self.game.wording.caption(frame)

    def remark(self, frame: Frame[View]) -> str:
        """Of a computer player, now and then."""
        return remark(frame.view, self.game.bots.moods(frame)) if self.game.bots else ""

    def _between(self, view: View) -> Caption | None:
        """While the table waits for a word to go on."""
        if view.settled and not self.game.puzzle:
            return Caption(_("The evening is over."), self.game.why_ended(view))
        if self.buttons.awaits_start and view.turn is not None:
            return Caption(_("{name} begins this round.", name=view.name_of(view.turn)))
        return None

    def keys(self, who: str | None) -> dict[str, Wish]:
        if self.pacer.at_settlement:
            keys = {"m": Do.PLAY_AGAIN, "w": Do.NEW_CARDS, "a": Do.SAME_CARDS}
            return {
                key: Wish(do) for key, do in keys.items() if who == BANKER and not self.game.puzzle
            }
        return self.buttons.keys(self.actor(who))

    def words(self) -> list[str]:
        return answers.yes() + answers.no() + end_words() + self.game.key_words()

    def names(self) -> list[str]:
        return [seat.name for seat in self.view.company.seats if seat.takes_part and not seat.bot]

    def phones(self) -> dict[str, str]:
        return {seat.name: guest for guest in self.seats if (seat := self.held_by(guest))}

    def name_of(self, guest: str | None) -> str | None:
        return seat.name if (seat := self.seat_of(guest)) and seat.takes_part else None

    def known_as(self, name: str) -> tuple[str, int | None] | None:
        """The name and balance of whoever has, or had, a seat under this name."""
        seat, shown = self.played.company.find(name), dict(enumerate(self.view.balances))
        is_known = seat and (seat.stays or not self.view.settled)  # the next evening starts afresh
        return (seat.name, shown.get(seat.id, 0)) if seat and is_known else None

    def held_by(self, guest: str | None) -> Seat | None:
        held, company = self.seats.get(guest or "", ""), self.played.company
        return company.seats[held] if isinstance(held, int) else company.find(held)

    def seat_of(self, guest: str | None) -> Seat | None:
        """As the frame shows it, where a newcomer may still be waiting."""
        if (seat := self.held_by(guest)) is None:
            return None
        for shown in self.view.company.seats[seat.id : seat.id + 1]:
            if not shown.is_new:
                return shown
        return seat._replace(away=True, changing=True, is_new=True)

    def actor(self, who: str | None) -> Actor:
        seat = self.seat_of(who)
        return BANKER if who == BANKER else seat.id if seat and not seat.away else None

    def give_seat(self, name: str, guest: str) -> Move | None:
        """Gives the move that has to bring its player to the table first, if any."""
        company = self.played.company
        if (seat := company.find(name)) and seat.bot:
            raise Refusal(Reason.NAME_TAKEN, name=seat.name)
        if not (seat and seat.takes_part):
            return changes.joining(company, name, later=True)
        self.release(seat.name)
        self.seats[guest] = name if seat.is_new else seat.id
        return None

    def release(self, name: str) -> None:
        self.seats.pop(self.phones().get(name, ""), None)

    def seated_phones(self) -> dict[str, SeatId]:
        return {g: seat.id for g in self.seats if (seat := self.held_by(g)) and not seat.away}

    def due_basket(self) -> tuple[str, list[Move]] | None:
        """Whose it is, and its moves."""
        phones = self.seated_phones() if self.baskets.by_guest else {}
        due = ((guest, self.baskets.moves(guest, seat)) for guest, seat in phones.items())
        return None if self.guard.asks_to_end else next((each for each in due if each[1]), None)

    def move_for(self, wish: Wish) -> Move | None:
        """Cuts short whatever is still being shown. May raise `Refusal`."""
        actor = self.actor(wish.who)
        if refusal := (self.buttons.why_not if wish.dimmed else self.buttons.barred)(wish, actor):
            raise refusal
        frame, move = self.pacer.frame, self.buttons.meaning(wish)
        is_idle_key = frame.moment and move and move.action not in frame.view.allowed
        if (frame.is_suspense or is_idle_key or self.due_basket()) and move != Move(SETTLE):
            self.pacer.hurry()
            return None
        if self.pacer.holds_result and self._may_be_habit(wish) and self.guard.holds_back():
            return None
        if move and self.guard.is_echo(move.by(actor)):
            return None
        self.pacer.skip()
        return self._decide(wish, actor)

    def _may_be_habit(self, wish: Wish) -> bool:
        """An amount is typed on purpose, and so are the keys that skip and end."""
        return not wish.value and wish.do not in (Do.CANCEL, Do.SETTLE, Do.END)

    def show(self, moves: list[Move], steps: list[Frame[View]], *, is_basket: bool) -> None:
        """The pictures of the moves that have just been made at this table."""
        self.guard.note(moves[-1])
        self._followed = self.played
        self.follow_seats(steps[0].events)
        if isinstance(steps[0].events[0], changes.CompanyEvent):
            # The computer players may follow someone who is not asked for a bet any more.
            self.pacer.show_change(self._at_rest(steps[0]), self._frames(steps[0].view, steps[1:]))
        else:
            *leading, last = self._frames(self.view, steps)
            if is_basket:  # a key meant for its buyer must not reach the next
                leading = [replace(frame, is_suspense=True) for frame in leading]
                self.guard.doubted = None
            self.pacer.show_move([*leading, last])

    def follow_evening(self) -> None:
        """If it has been loaded again, after another window has changed it."""
        before, now, self._followed = self._followed, self.played, self.played
        if now is before:
            return
        if now.play_count == before.play_count:  # corrected names cut nothing short
            pairs = zip(now.company.seats, before.company.seats, strict=True)
            renamed = tuple(changes.Renamed(seat, was.name) for seat, was in pairs if seat != was)
            self.follow_seats(renamed)
            self.pacer.show_change(self._at_rest(Frame(now.view, renamed)), [])
            return
        news = now.history()[len(before.log) :]
        *missed, last = (events for _move, events, _company in news)
        self.follow_seats(event for events in (*missed, last) for event in events)
        self.guard.doubted = None
        self._times_overtaken += now.turns == before.turns and not all(m.change for m, *_ in news)
        self.pacer.show_move([self._at_rest(Frame(now.view, last))], [*chain(*missed)])

    def follow_seats(self, events: Iterable[Event] = ()) -> None:
        """Phones and faces stay through corrected names. Seats get ids once their players come."""
        for renamed in (event for event in events if isinstance(event, changes.Renamed)):
            waiting = [guest for guest, held in self.seats.items() if held == renamed.before]
            self.seats |= dict.fromkeys(waiting, renamed.seat.name)
            self._preferences.carry_look(renamed.before, renamed.seat.name)
        self._preferences.keep_cast(self.played.company.seats)
        held = {guest: self.held_by(guest) for guest in self.seats}
        self.seats = {g: (s.name if s.is_new else s.id) if s else "" for g, s in held.items()}

    def _frames(self, before: View, steps: list[Frame[View]]) -> list[Frame[View]]:
        frames = list(self.game.pacing.frames(before, steps))
        rests = (Frame(self.game.at_rest(last.view)) for last in frames[-1:])
        return frames + [rest for rest in rests if rest.view is not frames[-1].view]

    def _at_rest(self, frame: Frame[View]) -> Frame[View]:
        return replace(frame, view=self.game.at_rest(frame.view))

    def _decide(self, wish: Wish, actor: Actor) -> Move | None:
        """The move to make now, if the wish is not one to ask about or to let pass."""
        guard, move, doubted = self.guard, self.buttons.meaning(wish), self.guard.doubted
        if self.view.settled:
            onward = wish.do == Do.ONWARD and not guard.holds_back()
            self.pacer.at_settlement |= onward or move == Move(SETTLE)
            return None
        if guard.asks_to_end and move and move != doubted:
            raise self.buttons.why_not(wish, actor)  # the question hides the board
        guard.doubted = None
        if move is None:
            return None
        if self.view.bot_on_turn and move.action != SETTLE:
            if self.buttons.awaits_start:
                return self._start(wish)
            if self.view.setup.ACTIONS[move.action].by_seat:
                raise Refusal(Reason.COMPUTER_ON_TURN)
        if wish.do == Do.END:
            if refusal := self.played.refusal(move.by(actor)):
                raise refusal
            guard.doubted = move
        elif move != doubted and move.action in self.played.allowed:
            if self._asks_first and self.game.doubt(move, self.view):
                guard.doubted = move
            elif self._may_be_habit(wish) and move.action != SETTLE and guard.holds_back():
                return None
        return None if guard.doubted else move.by(actor)

    def _start(self, wish: Wish) -> Move | None:
        """Any key that goes on will do; but an amount or an answer was meant for a person."""
        if wish.value or wish.do in (Do.YES, Do.NO, SKIP):
            raise Refusal(Reason.COMPUTER_BEGINS)
        return None if self.guard.holds_back() else self.played.bot_moves[0]
