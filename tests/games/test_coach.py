import random
from dataclasses import replace

from kartentisch.catalogue import GAMES
from tests.drivers.evenings import (
    WORKED_HANDS,
    WORKED_SALE,
    after,
    begin,
    lotterie,
    seventeen,
    table,
)


def advice(view):
    return GAMES[view.setup.game].advice(view, None)


def reordered(pack, seen, seed):
    return (*pack[:seen], *random.Random(seed).sample(pack[seen:], len(pack) - seen))


def test_the_order_of_the_unseen_cards_changes_no_advice(seed):
    hand = after(begin(seventeen(), 1), "bet 1,hit,hit")
    other_hand = replace(hand, deal=seed, pack=reordered(hand.pack, 3, seed))
    sale = after(begin(lotterie(), 1), WORKED_SALE, "draw")
    other_sale = replace(
        sale,
        deal=seed,
        sale_pack=reordered(sale.sale_pack, 9, seed),
        draw_pack=reordered(sale.draw_pack, 2, seed),
    )
    for state, other in ((hand, other_hand), (sale, other_sale)):
        assert state != other
        assert state.view() == other.view()
        assert advice(state.view()) == advice(other.view()) != []


def test_draw_or_stand():
    assert advice(table(seventeen(), "bet 1").view) == ["No card is too high. Take one."]
    on_19 = table(seventeen(), WORKED_HANDS.removesuffix("stand")).view
    assert advice(on_19)[0] == "36 of 48 cards are too high. Better stop."
    assert advice(on_19)[1].startswith("Stand: you win 60 % of the time if you stand on 19")


def test_lotterie_chances_follow_the_rows():
    assert advice(table(lotterie(1), "buy 1").view) == [
        "Chances for P0: a prize 28 %, ending ahead 22 %, main prize 3 %."
    ]
    late = table(lotterie(), WORKED_SALE, "draw," * 4).view
    assert advice(late) == ["Chance to end the round ahead: Anna (8 %), 22 (100 %)."]
