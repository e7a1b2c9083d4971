"""What holds after any sequence of legal and illegal moves."""

import copy
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from kartentisch.catalogue import GAMES
from kartentisch.core.moves import BANKER, SETTLE, Move, RoundOver
from kartentisch.core.refusal import Refusal
from kartentisch.games.lotterie.rules import LotterieRules
from kartentisch.games.seventeen.hands import SeventeenRules
from tests.drivers.evenings import begin, every_combination, lotterie, seventeen

EVERY_ACTION = [action for game in GAMES.values() for action in game.setup.ACTIONS]
DEALS = st.integers(0, 2**256)


def walk(state, chance):
    """Every view of a random evening, checking what both games share."""
    from_results = [0] * len(state.company.balances)
    for _step in range(120):
        before, allowed = copy.copy(state), sorted(state.view().allowed - {SETTLE})
        action = chance.choice(allowed if allowed and chance.random() < 0.85 else EVERY_ACTION)
        amount = chance.randint(-1, 12) if action in ("buy", "bet") else None
        move = Move(action, amount, chance.choice([BANKER] * 9 + [0, 1, None]))
        try:
            state, events = state.apply(move)
        except Refusal as refusal:
            assert state == before
            assert state.refusal(move).reason == refusal.reason
            continue
        assert action in before.view().allowed
        is_last = action == "draw" and move.actor in before.view().last_placed
        assert is_last or move.actor in (BANKER, before.turn, before.company.lone_person)
        assert move.actor is not None
        view = state.view()
        assert sum(view.balances) + view.bank == 0
        for event in events:
            if isinstance(event, RoundOver):
                from_results = [
                    sum(pair)
                    for pair in zip(from_results, (r.net for r in event.results), strict=True)
                ]
                assert tuple(from_results) == view.balances
        yield view


@given(
    st.integers(1, 8),
    st.integers(1, 3),
    st.sampled_from(list(every_combination(LotterieRules))),
    DEALS,
    st.randoms(use_true_random=True),
)
def test_lotterie(players, stake, rules, deal, chance):
    setup = replace(lotterie(players, stake), rules=rules)
    for view in walk(begin(setup, deal), chance):
        held = [holding.card for field in view.fields for holding in field.holdings]
        assert len(set(held)) == len(held) == 32 - view.unsold
        assert len(set(view.drawn)) == len(view.drawn)
        assert view.winners == set(held) & set(view.drawn)
        assert all(len(field.holdings) <= rules.most_cards(players) for field in view.fields)


@given(
    st.integers(1, 40),
    st.sampled_from(list(every_combination(SeventeenRules))),
    DEALS,
    st.randoms(use_true_random=True),
)
def test_seventeen(limit, rules, deal, chance):
    for view in walk(begin(replace(seventeen(limit), rules=rules), deal), chance):
        cards = view.hand.cards + view.bank_hand.cards
        assert len(set(cards)) == len(cards)
        assert set(cards) <= set(rules.pack)
        assert view.balances[0] > -limit or (view.balances[0] == -limit and view.settled)
