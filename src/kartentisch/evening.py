"""The games for other Python programs; docs/python.md is its manual."""

from collections.abc import Sequence
from typing import Self

from kartentisch.core.company import seated
from kartentisch.core.moves import Move
from kartentisch.core.names import valid_name
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.core.rules import Setup
from kartentisch.games.lotterie.rules import LotterieRules, LotterieSetup, LotterieView
from kartentisch.games.seventeen.hands import SeventeenRules
from kartentisch.games.seventeen.rules import SeventeenSetup, SeventeenView
from kartentisch.table.deals import fresh_deal


class Evening:
    """An evening held in memory. Begin one with `lotterie` or `seventeen_and_four`."""

    def __init__(self, setup: Setup, deal: int | None) -> None:
        self._state = setup.begin(fresh_deal() if deal is None else deal)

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
        names: list[str] = []
        for name in players:
            names.append(valid_name(name, names))
        seats = seated((name, None) for name in names)
        rules = LotterieRules(top_prize, share)
        return cls(LotterieSetup(seats, rules, minimum_stake), deal)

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
        return cls(SeventeenSetup(seated([(valid_name(player), None)]), rules, limit), deal)

    def play(self, move: str) -> None:
        """Make a move such as "buy 2", or raise `Refusal` and change nothing."""
        made = Move.parse(move)
        if not (LotterieSetup.knows(made) or SeventeenSetup.knows(made)):
            raise Refusal(Reason.UNKNOWN_MOVE)  # nonsense, even once the evening is settled
        self._state, _events = self._state.apply(made)

    @property
    def allowed(self) -> frozenset[str]:
        """The moves open now, without their amounts."""
        return frozenset(map(str, self._state.view().allowed))

    @property
    def balances(self) -> dict[str, int]:
        seats, balances = self._state.company
        return {seat.name: balances[seat.id] for seat in seats}

    @property
    def bank(self) -> int:
        return self._state.company.bank

    @property
    def cards(self) -> dict[str, list[str]]:
        """The cards face up, by holder. "Bank" has the drawn cards or the bank's hand."""
        view = self._state.view()
        if isinstance(view, LotterieView):
            held = {f.seat.name: tuple(h.card for h in f.holdings) for f in view.fields}
            held["Bank"] = view.drawn
        else:
            assert isinstance(view, SeventeenView)
            held = {view.name: view.hand.cards, "Bank": view.bank_hand.cards}
        return {holder: [str(card) for card in cards] for holder, cards in held.items()}

    @property
    def points(self) -> int | None:
        """The player's total in 17 & 4; None in Lotterie."""
        view = self._state.view()
        return view.hand.total if isinstance(view, SeventeenView) else None

    @property
    def settled(self) -> bool:
        return self._state.settled
