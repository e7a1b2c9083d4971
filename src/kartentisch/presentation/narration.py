"""What happens at the table, and how things stand, in sentences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from kartentisch.games import Event, Setup, View, lotterie, seventeen
from kartentisch.games.cards import Card
from kartentisch.games.hands import Hand, Verdict
from kartentisch.games.moves import Action, Settled
from kartentisch.presentation import words
from kartentisch.presentation.language import _, listing, ngettext, signed

CardNamer: TypeAlias = Callable[[Card], str]


def narrate(events: Iterable[Event], setup: Setup, name: CardNamer = words.card_name) -> list[str]:
    """One sentence or short paragraph for each event; a buyer's run of purchases is one."""
    told: list[str] = []
    for buyer, run in groupby(events, lambda e: e.seat if isinstance(e, lotterie.Bought) else None):
        if buyer is None:
            told += filter(None, (_tell(event, setup, name) for event in run))
        else:
            bought = (
                _("{card} for {price}", card=name(event.card), price=event.price)
                for event in run
                if isinstance(event, lotterie.Bought)
            )
            told.append(
                _("{name} buys {cards}.", name=setup.seats[buyer].name, cards=listing(bought))
            )
    return told


def latest(events: Sequence[Event], setup: Setup, name: CardNamer = words.card_name) -> str:
    """The last of these events that is worth a sentence."""
    return next((told for event in reversed(events) for told in narrate([event], setup, name)), "")


def main_prize_won(events: Iterable[Event]) -> list[lotterie.Prize]:
    return [prize for prize in _prizes(filter(is_main_prize, events)) if prize.seat is not None]


def gain_of(seat: int | None, events: Iterable[Event]) -> int:
    return sum(prize.amount for prize in _prizes(events) if prize.seat == seat)


def _prizes(events: Iterable[Event]) -> Iterator[lotterie.Prize]:
    return (prize for e in events if isinstance(e, lotterie.RowTurned) for prize in e.prizes)


def _tell(event: Event, setup: Setup, name: CardNamer) -> str:
    match event:
        case lotterie.RoundStarted():
            return _("Round {round} begins.", round=event.round)
        case lotterie.RowTurned():
            prizes = "; ".join(_prize(prize, setup, name) for prize in event.prizes)
            return f"{row_name(event.row)}{'!' if is_main_prize(event) else ':'} {prizes}."
        case seventeen.BetPlaced():
            return _("Round {round}, bet {bet}.", round=event.round, bet=event.bet)
        case seventeen.PlayerDrew():
            return _drew(setup.seats[0].name, event.hand, name)
        case seventeen.Stood():
            return _("{name} stands on {total}.", name=setup.seats[0].name, total=event.total)
        case seventeen.BankDrew():
            return _drew(_("The bank"), event.hand, name)
        case seventeen.HandOver():
            reason = _verdict_reason(event.verdict, event.player, event.bank)
            return f"{reason} {_verdict_chips(event.verdict, setup.seats[0].name, event.bet)}"
        case Settled(limit_reached=True):
            return _("The limit is reached, so the evening ends.")
    return ""


def is_main_prize(event: Event) -> bool:
    return isinstance(event, lotterie.RowTurned) and event.row == lotterie.MAIN_PRIZE


def row_name(row: int) -> str:
    return _("Main prize") if row == lotterie.MAIN_PRIZE else _("Row {row}", row=row)


def _prize(prize: lotterie.Prize, setup: Setup, name: CardNamer) -> str:
    card = name(prize.card)
    card = card[0].upper() + card[1:]
    if prize.seat is None:
        return _("{card}, unsold", card=card)
    owner = setup.seats[prize.seat].name
    return _("{card}, {name} receives {amount}", card=card, name=owner, amount=prize.amount)


def _drew(who: str, hand: Hand, name: CardNamer) -> str:
    card = name(hand.cards[-1])
    if hand.is_double_ace:
        return _("{name} draws {card}. {total}.", name=who, card=card, total=words.hand_total(hand))
    return _(
        "{name} draws {card}, worth {points}. Total {total}.",
        name=who,
        card=card,
        points=hand.points[-1],
        total=hand.total,
    )


def _verdict_reason(verdict: Verdict, player: int, bank: int) -> str:
    facts = {"player": player, "bank": bank}
    match verdict:
        case Verdict.PLAYER_21:
            return _("Exactly 21!")
        case Verdict.PLAYER_BUST:
            return _("Bust with {player}.", **facts)
        case Verdict.BANK_21:
            return _("The bank has exactly 21.")
        case Verdict.BANK_BUST:
            return _("The bank is bust with {bank}.", **facts)
        case Verdict.PLAYER_HIGHER:
            return _("{player} beats the bank's {bank}.", **facts)
        case Verdict.BANK_HIGHER:
            return _("The bank's {bank} beats {player}.", **facts)
        case Verdict.TIE:
            return _("A tie at {player}.", **facts)
        case Verdict.TIE_TO_BANK:
            return _("Both have {player}, and ties go to the bank.", **facts)


def _verdict_chips(verdict: Verdict, name: str, bet: int) -> str:
    if verdict.sign > 0:
        return _("{name} wins {bet}.", name=name, bet=bet)
    return _("{name} loses {bet}.", name=name, bet=bet) if verdict.sign else _("Nobody wins.")


def result_of(view: seventeen.SeventeenView) -> tuple[str, str] | None:
    """The reason and the chips of the finished hand on the table."""
    if view.verdict is None:
        return None
    reason = _verdict_reason(view.verdict, view.hand.total, view.bank_hand.total)
    return reason, _verdict_chips(view.verdict, view.name, view.bet)


def heading(view: View) -> list[str]:
    if isinstance(view, lotterie.LotterieView):
        terms = _("Minimum stake {stake}", stake=view.setup.minimum_stake)
    else:
        terms = _("Limit {limit}", limit=view.setup.limit)
    game = words.game_name(view.setup.game)
    return [game, _("Round {round}", round=max(1, view.round)), terms]


def situation(view: View) -> str:
    """What the table is waiting for."""
    if view.settled:
        return _("The evening is over.")
    if isinstance(view, seventeen.SeventeenView):
        if Action.BET in view.allowed:
            return _("Your bet, {name}? (1 to {left})", name=view.name, left=view.left)
        return _("Another card?") if Action.HIT in view.allowed else _("The bank is drawing …")
    if view.buyer is not None and not view.unsold:
        return _("All cards are sold. Time for the draw!")
    if view.buyer is not None and len(view.fields) == 1:
        return _("{name} is buying.", name=view.fields[0].seat.name)
    if view.buyer is not None:
        return _(
            "{name} is buying. An equal share is {share} cards.",
            name=view.fields[view.buyer].seat.name,
            share=view.setup.equal_share,
        )
    if view.rows_turned == lotterie.MAIN_PRIZE:
        return _("Round {round} is over.", round=view.round)
    row = view.rows_turned + 1
    return _(
        "Next: {row} ({factor}× price).",
        row=row_name(row),
        factor=view.setup.rules.factor(row),
    )


def status(view: View) -> Iterator[str]:
    """The board's figures."""
    yield ", ".join(heading(view)) + "."
    if isinstance(view, seventeen.SeventeenView):
        yield _(
            "{name}: balance {balance}, bet {bet}, {left} left of the limit.",
            name=view.name,
            balance=signed(view.balance),
            bet=view.bet,
            left=view.left,
        )
        yield _("Bank: balance {balance}.", balance=signed(view.bank))
        return
    for field in view.fields:
        yield _(
            "{name}: stake {stake}, winnings {winnings}, balance {balance}.",
            name=words.seat_name(field.seat),
            stake=field.stake,
            winnings=field.winnings,
            balance=signed(field.balance),
        )
    yield ngettext(
        "Bank: balance {balance}, {count} card unsold.",
        "Bank: balance {balance}, {count} cards unsold.",
        view.unsold,
        balance=signed(view.bank),
    )


def cards_on_table(view: View) -> Iterator[str]:
    """The board's cards."""
    if isinstance(view, seventeen.SeventeenView):
        for who, hand in ((view.name, view.hand), (_("Bank"), view.bank_hand)):
            counted = zip(map(words.card_name, hand.cards), words.card_points(hand), strict=True)
            cards = [f"{card} ({points})" if points else card for card, points in counted]
            total = [_("Total: {total}.", total=words.hand_total(hand))] if cards else []
            yield " ".join([_held(who, cards), *total])
        return
    for field in view.fields:
        yield _held(words.seat_name(field.seat), list(map(holding, field.holdings)))
    for row, places in enumerate(lotterie.ROWS[: view.rows_turned], 1):
        yield _held(row_name(row), [words.card_name(view.drawn[place]) for place in places])


def holding(held: lotterie.Holding) -> str:
    bought = _("{card} for {price}", card=words.card_name(held.card), price=held.price)
    return _("{card} (wins {prize})", card=bought, prize=held.prize) if held.prize else bought


def _held(holder: str, cards: list[str]) -> str:
    return f"{holder}: {', '.join(cards) or _('no cards')}."
