"""Correcting a name in all stored evenings."""

from typing import NamedTuple, Self

from kartentisch.core import changes
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import Move
from kartentisch.core.names import comparable, shown, valid_name
from kartentisch.core.refusal import IllegalMove, Reason, Refusal
from kartentisch.history.daily import person
from kartentisch.history.names import in_each_language
from kartentisch.store.errors import DamagedEvening, EveningRef
from kartentisch.store.store import Entry, Store

_EVENINGS_NAMED = 5


class _Place(NamedTuple):
    entry: Entry
    seat: Seat
    has_played: bool  # or is about to


class Renaming(NamedTuple):
    """What it would do. Nothing is stored until it is carried out."""

    old: str
    new: str
    merges: bool  # with someone who has that name already
    moves: list[tuple[EveningRef, list[Move]]]
    unused_seats: list[int]  # evenings that keep the old name, on a seat that never played
    damaged: list[DamagedEvening]

    @classmethod
    def planned(cls, store: Store, old: str, new: str) -> Self:
        """May raise `Refusal`. Reads the disk."""
        if not old.strip():
            raise Refusal(Reason.NAME_EMPTY)
        new, listed = valid_name(new), store.entries_with_totals()
        entries = [(e, set(totals)) for e, totals in reversed(listed) if isinstance(e, Entry)]
        own = _places(entries, old)
        # A person may have a computer player's name, but is never the same player.
        own = [place for place in own if not place.seat.bot] or own
        if not own:
            raise Refusal(Reason.NAME_NOT_STORED, name=shown(old))
        taken = {(place.entry.id, place.seat.id) for place in own}
        others = [p for p in _places(entries, new) if (p.entry.id, p.seat.id) not in taken]
        alike = {p.entry.id: p for p in others if bool(p.seat.bot) == bool(own[0].seat.bot)}
        is_respelt = comparable(old) == comparable(new)
        if others and not (alike or is_respelt):
            raise Refusal(Reason.PERSON_AND_COMPUTER, name=shown(old), other=new)
        if merges := bool(alike) and not is_respelt:
            spelt = (p.seat.name for p in alike.values())
            new = next((name for name in spelt if comparable(name) == comparable(new)), new)
        moves, together = [], []
        for place in own:
            try:
                moves.append((place.entry.ref, _moves(place, new, alike.get(place.entry.id))))
            except Refusal:
                together.append(place.entry.id)
        if together:
            raise Refusal(Reason.SAT_TOGETHER, name=shown(old), other=new, ids=named(together))
        unused = [place.entry.id for place in own if merges and place.entry.id in alike]
        damaged = [entry for entry, _totals in listed if isinstance(entry, DamagedEvening)]
        return cls(shown(old), new, merges, [each for each in moves if each[1]], unused, damaged)

    def carry_out(self, store: Store) -> None:
        """In one transaction. May raise `Refusal`."""
        try:
            if self.moves:
                store.rename(self.old, self.new, self.moves)
        except IllegalMove as illegal:  # someone of the new name has just sat down
            raise Refusal(Reason.NAME_TAKEN, name=self.new) from illegal


def named(evenings: list[int]) -> str:
    listed = ", ".join(map(str, evenings[:_EVENINGS_NAMED]))
    return f"{listed}, …" if len(evenings) > _EVENINGS_NAMED else listed


def _places(entries: list[tuple[Entry, set[SeatId]]], name: str) -> list[_Place]:
    return [
        _Place(entry, seat, seat.id in played or (seat.takes_part and not entry.standing.settled))
        for entry, played in entries
        if (seat := _seat(entry, name))
    ]


def _seat(entry: Entry, name: str) -> Seat | None:
    """A computer player is also found by its name in another language, as `stats` shows it."""
    company, game = entry.company, entry.setup.game
    if entry.setup.day and person(company.seats[0].name) == person(name):  # for its streak
        return company.seats[0]
    bots = ((s, n) for s in company.seats if s.bot for n in in_each_language(game, s.name))
    return company.find(name) or next(
        (seat for seat, called in bots if comparable(called) == comparable(name)), None
    )


def _moves(place: _Place, new: str, namesake: _Place | None) -> list[Move]:
    """A name that was mistyped, and then seated anew, is not a second person."""
    company, seat = place.entry.company, place.seat
    if seat.name == new or (namesake and not place.has_played):
        return []
    if namesake is None or namesake.has_played:
        return [changes.renaming(company, seat, new)]
    # The two seats swap their names, by way of one that nobody has.
    swap, moves = [(namesake.seat, f"({seat.id})"), (seat, new), (namesake.seat, seat.name)], []
    for whose, name in swap:
        moves.append(changes.renaming(company, whose, name))
        company = company.with_seat(whose._replace(name=name))
    return moves
