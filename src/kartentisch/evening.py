"""The games for other Python programs; docs/python.md is its manual."""

from collections.abc import Sequence
from typing import Self

from kartentisch.games import Setup, begin, lotterie, seventeen
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.moves import Move
from kartentisch.games.seats import Seat, valid_name
from kartentisch.table.deals import fresh_deal


class Evening:
    """An evening held in memory. Begin one with `lotterie` or `seventeen_and_four`."""

    def __init__(self, setup: Setup, deal: int | None) -> None:
        self._state = begin(setup, fresh_deal() if deal is None else deal)

    @classmethod
    def lotterie(
        cls,
        players: Sequence[str],
        *,
        minimum_stake: int = 1,
        deal: int | None = None,
        top_prize: int = 10,
        share: str = "free",
    ) -> Self:
        if isinstance(players, str):
            raise TypeError("players must be a list of names, not one string")
        seats = tuple(Seat(valid_name(name)) for name in players)
        rules = lotterie.LotterieRules(top_prize, share)
        return cls(lotterie.LotterieSetup(seats, minimum_stake, rules), deal)

    @classmethod
    def seventeen_and_four(
        cls,
        player: str,
        *,
        limit: int,
        deal: int | None = None,
        deck: int = 52,
        ace: str = "11or1",
        bank: str = "17",
        ties: str = "push",
    ) -> Self:
        rules = SeventeenRules(deck, ace, bank, ties)
        return cls(seventeen.SeventeenSetup((Seat(valid_name(player)),), limit, rules), deal)

    def play(self, move: str) -> None:
        """Make a move such as "buy 2", or raise `Refusal` and change nothing."""
        self._state, _events = self._state.apply(Move.parse(move))

    @property
    def allowed(self) -> frozenset[str]:
        """The moves open now, without their amounts."""
        return frozenset(action.value for action in self._state.view().allowed)

    @property
    def balances(self) -> dict[str, int]:
        names = (seat.name for seat in self._state.setup.seats)
        return dict(zip(names, self._state.balances, strict=True))

    @property
    def bank(self) -> int:
        return self._state.view().bank

    @property
    def cards(self) -> dict[str, list[str]]:
        """The cards face up, by holder. "Bank" has the drawn cards or the bank's hand."""
        view = self._state.view()
        if isinstance(view, lotterie.LotterieView):
            held = {f.seat.name: tuple(h.card for h in f.holdings) for f in view.fields}
            held["Bank"] = view.drawn
        else:
            held = {view.name: view.hand.cards, "Bank": view.bank_hand.cards}
        return {holder: [str(card) for card in cards] for holder, cards in held.items()}

    @property
    def points(self) -> int | None:
        """The player's total in 17 & 4; None in Lotterie."""
        view = self._state.view()
        return view.hand.total if isinstance(view, seventeen.SeventeenView) else None

    @property
    def settled(self) -> bool:
        return self._state.settled
