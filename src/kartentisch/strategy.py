"""The exact value of a way to play 17 & 4; docs/python.md is its manual."""

from collections.abc import Callable

from kartentisch.games.seventeen.hands import SeventeenRules


def strategy_value(
    draws: Callable[[tuple[int, ...], int], object],
    *,
    deck: int = 52,
    ace: str | int = "11or1",
    bank: str | int = "17",
    ties: str = "push",
    bank_holder: str = "house",
) -> float:
    """What a round is worth, in bets, if a card is taken exactly when `draws(values, total)`.

    `values` is the sorted tuple of the held cards' values, an ace as 11.
    """
    from kartentisch.games.seventeen.solver import solve  # NumPy loads only for those who ask

    if not callable(draws):
        raise TypeError(f"draws must be a function of values and total, not {draws!r}")
    rules = SeventeenRules.given(deck, ace, bank, ties, bank_holder)
    return solve(rules).value_of(draws)
