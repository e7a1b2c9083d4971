"""What happens in Lotterie, and how things stand, in sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import comb

from kartentisch.core.cards import Suit
from kartentisch.core.moves import Event
from kartentisch.core.rules import View
from kartentisch.games.lotterie.moments import Narrowed, last_row, main_prize
from kartentisch.games.lotterie.rules import (
    MAIN_PRIZE,
    PACK_SIZE,
    ROWS,
    Action,
    Bought,
    Field,
    Holding,
    LotterieView,
    Objection,
    Prize,
    Returned,
    RoundStarted,
    RowTurned,
)
from kartentisch.protocols import Caption, Frame
from kartentisch.vocabulary import packs, words
from kartentisch.vocabulary.company import BANK_HOLDER, others_standing
from kartentisch.vocabulary.language import N_, _, listing, ngettext, number, percent, signed
from kartentisch.vocabulary.words import CardNamer, about

REFUSALS = {
    Objection.MINIMUM_STAKE: N_("The minimum stake must be 1, 2 or 3."),
    Objection.PRICE: N_("A card costs {low} to {high} times the minimum stake."),
    Objection.SALE_OVER: N_("This round's sale is over."),
    Objection.SOLD_OUT: N_("All cards are sold."),
    Objection.FIELD_FULL: N_("The field is full: {name} already has {high} cards."),
    Objection.BASKET_FULL: N_("Your basket is full."),
    Objection.SHARE_REACHED: N_("{name} already has an equal share: {high} cards."),
    Objection.NOTHING_SOLD: N_("At least one card must be sold before the draw."),
    Objection.ROUND_OVER: N_("This round is over."),
    Objection.AMBIGUOUS_TEN: N_(
        "10 is ambiguous: 0 buys one tenfold card, 1 0 buys two cards. None bought."
    ),
    Objection.NOT_A_PURCHASE: N_("Only digits and + buy cards; ? shows all answers. None bought."),
    Objection.TOO_MANY_CARDS: N_("A player holds {low} to {high} cards."),
    Objection.PURCHASE_IS_FINAL: N_("Bought is bought: at this table a purchase is final."),
    Objection.NOTHING_TO_RETURN: N_("Only a card bought in this turn can be returned."),
}
_BUYING = {  # by whether others buy too, and whether the only person has no card yet
    (False, False): N_("{name} is buying."),
    (False, True): N_("{name} is buying. Buy first, then draw."),
    (True, False): N_("{name} is buying. An equal share is {share} cards."),
    (True, True): N_("{name} is buying. An equal share is {share} cards. Buy first, then draw."),
}
HOUSE_RULES = {
    "top_prize": (
        N_("Main prize"),
        {"10": N_("10× the price"), "9": N_("9× the price"), "12": N_("12× (fair game)")},
    ),
    "share": (
        N_("Cards per player"),
        {"free": N_("as many as fit"), "equal": N_("an equal share at most")},
    ),
    **BANK_HOLDER,
    "take_back": (
        N_("Mis-keyed card"),
        {"no": N_("bought is bought"), "yes": N_("can be returned")},
    ),
}


def terms(view: LotterieView) -> str:
    return _("Minimum stake {amount}", amount=view.setup.minimum_stake)


def why_ended(view: LotterieView) -> str:
    is_played_out = view.round == view.setup.rounds and view.rows_turned == MAIN_PRIZE
    return words.match_is_over(view.round) if is_played_out else ""


def narrate(events: Iterable[Event], view: View, name: CardNamer = words.card_name) -> list[str]:
    """One sentence or short paragraph for each event; a buyer's run of purchases is one."""
    told: list[str] = []
    for buyer, run in groupby(events, lambda e: e.seat if isinstance(e, Bought) else None):
        if buyer is None:
            told += filter(None, (_tell(event, view, name) for event in run))
        else:
            bought = (_priced(name(e.card), e.price) for e in run if isinstance(e, Bought))
            buys = N_("You buy {cards}."), N_("{name} buys {cards}.")
            told.append(about(view, buyer, *buys, cards=listing(bought)))
    return told


def narrowed_to(suits: tuple[Suit, ...]) -> str:
    """Only French suits have just two colours."""
    if len(suits) == 2 and packs.current() is packs.Pack.FRENCH:
        return _("Red") if suits[0].is_red else _("Black")
    names = list(map(words.suit_name, suits))
    return words.capitalised(
        _("{one} or {other}", one=names[0], other=names[1]) if names[1:] else names[0]
    )


def stage_title(stage: Narrowed) -> str:
    known = f"{narrowed_to(stage.suits)}! " if len(stage.suits) < len(Suit) else ""
    return known + (_("Still in:") if stage.still_in else _("Nobody is left."))


def prize_title(view: LotterieView, prize: Prize) -> str:
    if prize.seat is None:
        return _("The bank says thank you.")
    return about(view, prize.seat, N_("You clean up!"), N_("{name} cleans up!"))


def _hope(view: View, field: Field) -> str:
    prizes = {held.prize for held in field.holdings}
    most = _("up to {amount}", amount=max(prizes)) if len(prizes) > 1 else number(max(prizes))
    return f"{words.called(view, field.seat.id)} ({most})"


def row_name(row: int) -> str:
    return _("Main prize") if row == MAIN_PRIZE else _("Row {row}", row=row)


def _tell(event: Event, view: View, name: CardNamer) -> str:
    if isinstance(event, RowTurned):
        prizes = "; ".join(_prize(prize, view, name) for prize in event.prizes)
        is_won = event.row == MAIN_PRIZE and event.prizes[0].amount
        return f"{row_name(event.row)}{'!' if is_won else ':'} {prizes}."
    if isinstance(event, Narrowed) and len(event.suits) < len(Suit):
        each = ", ".join(_hope(view, field) for field in event.still_in) or _("nobody")
        return _("{known}, and still in: {each}.", known=narrowed_to(event.suits), each=each)
    if isinstance(event, Returned):
        card = _priced(name(event.card), event.price)
        return about(
            view, event.seat, N_("You return {card}."), N_("{name} returns {card}."), card=card
        )
    return _("Round {round} begins.", round=event.round) if isinstance(event, RoundStarted) else ""


def _prize(prize: Prize, view: View, name: CardNamer) -> str:
    card = words.capitalised(name(prize.card))
    if prize.seat is None:
        return _("{card}, unsold", card=card)
    receives = N_("{card}, you receive {amount}"), N_("{card}, {name} receives {amount}")
    return about(view, prize.seat, *receives, card=card, amount=prize.amount)


def situation(frame: Frame[LotterieView]) -> str:
    view = frame.view
    if frame.is_suspense and frame.moment:
        return _("And the main prize goes to …")
    if view.turn is not None and not view.unsold:
        return _("All cards are sold. Time for the draw!")
    if _is_bought_out(frame):
        return _("The buying is done. Time for the draw!")
    if view.turn is not None and view.turn == view.you:
        return " ".join(caption(frame)).strip()
    if view.turn is not None:
        must_buy = len(view.people) == 1 and view.buyer_has_no_card
        told = _BUYING[len(view.fields) > 1, must_buy]
        return _(told, name=view.name_of(view.turn), share=view.equal_share)
    if view.rows_turned == MAIN_PRIZE:
        return _("Round {round} is over.", round=view.round)
    row = view.rows_turned + 1
    factor = view.setup.rules.factor(row)
    return _("Next: {row} ({factor}× price).", row=row_name(row), factor=factor)


def _is_bought_out(frame: Frame[LotterieView]) -> bool:
    """Only computer players buy. A frame with a time is followed by another of their purchases."""
    view, is_last = frame.view, not frame.seconds
    has_bought = view.turn is not None and view.field(view.turn).holdings
    return bool(has_bought and view.has_no_buyer_to_come and is_last)


def caption(frame: Frame[LotterieView]) -> Caption:
    view = frame.view
    if prize := main_prize(view):
        over = _("Round {round} is over.", round=view.round)
        return Caption(prize_title(view, prize), over, signed(prize.amount) if prize.amount else "")
    if view.rows_turned:
        won = [(p.seat, p.amount) for p in last_row(view) if p.seat is not None]
        sums = {
            seat: sum(amount for owner, amount in won if owner == seat) for seat, _amount in won
        }
        hits = ", ".join(f"{words.called(view, s)}\xa0{signed(won)}" for s, won in sums.items())
        row = f"{row_name(view.rows_turned)}:"
        return Caption(row, winnings=hits) if hits else Caption(f"{row} {_('no hit')}")
    if view.turn is None or not view.unsold or _is_bought_out(frame):
        return Caption(_("Time for the draw!"), "" if view.unsold else _("All cards are sold."))
    share = _("Equal share: {share} cards.", share=view.equal_share) if view.fields[1:] else ""
    if view.turn == view.you and frame.is_suspense:
        return Caption(_("Here come your cards."))
    if view.turn == view.you and Action.BUY not in view.allowed:
        return Caption(_("Your field is full."))
    asked = N_("What is a card worth to you?"), N_("{name} is buying.")
    is_new = view.turn == view.company.lone_person and view.buyer_has_no_card
    return Caption(about(view, view.turn, *asked), _("Buy first, then draw.") if is_new else share)


def standing(view: LotterieView) -> Iterator[str]:
    for field in view.fields:
        yield _(
            "{name}: stake {stake}, winnings {winnings}, balance {balance}.",
            name=words.seat_name(field.seat),
            stake=field.stake,
            winnings=field.winnings,
            balance=signed(field.balance),
        )
    yield from others_standing(view, [field.seat.id for field in view.fields])
    yield ngettext(
        "Bank: balance {balance}, {count} card unsold.",
        "Bank: balance {balance}, {count} cards unsold.",
        view.unsold,
        balance=signed(view.bank),
    )


def cards(view: LotterieView) -> Iterator[str]:
    for field in view.fields:
        yield words.held(words.seat_name(field.seat), map(_holding, field.holdings))
    for row, places in enumerate(ROWS[: view.rows_turned], 1):
        yield words.held(row_name(row), (words.card_name(view.drawn[place]) for place in places))


def _holding(held: Holding) -> str:
    bought = _priced(words.card_name(held.card), held.price)
    return _("{card} (wins {prize})", card=bought, prize=held.prize) if held.prize else bought


def _priced(card: str, price: int) -> str:
    return _("{card} for {price}", card=card, price=price)


def chances(view: LotterieView) -> str:
    """Of whoever is addressed, at the next row."""
    own = view.field(view.you).holdings if view.you is not None else ()
    if not own or view.turn is not None or view.rows_turned == MAIN_PRIZE:
        return ""
    if not (left := [held for held in own if not held.prize]):
        return _("All your cards have won.")
    unseen, turned, row = (
        PACK_SIZE - len(view.drawn),
        len(ROWS[view.rows_turned]),
        view.rows_turned + 1,
    )
    chance = percent(1 - comb(unseen - len(left), turned) / comb(unseen, turned))
    if row < MAIN_PRIZE:
        return _("Your chance in row {row}: {chance}", row=row, chance=chance)
    most = view.setup.rules.top_prize * max(held.price for held in left)
    return _("Your chance of the main prize: {chance}, for up to {most}", chance=chance, most=most)
