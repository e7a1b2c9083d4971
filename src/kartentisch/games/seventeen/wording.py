"""What happens in 17 & 4, and how things stand, in sentences."""

from collections.abc import Iterable, Iterator

from kartentisch.core.cards import Rank
from kartentisch.core.company import Seat, SeatId
from kartentisch.core.moves import Event, SatOut, Settled
from kartentisch.core.refusal import Reason
from kartentisch.core.rules import View
from kartentisch.games.seventeen.hands import Hand, Verdict
from kartentisch.games.seventeen.rules import (
    Action,
    AllSatOut,
    BankDrew,
    BetPlaced,
    CutShort,
    HandOver,
    NothingLeft,
    Objection,
    PlayerDrew,
    SeventeenView,
    Stood,
)
from kartentisch.protocols import Caption, Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.company import BANK_HOLDER, others_standing
from kartentisch.vocabulary.language import N_, _, ngettext, number, signed
from kartentisch.vocabulary.words import CardNamer, about

REFUSALS = {
    Objection.LIMIT: N_("The limit must be a whole number from {low} to {high}."),
    Objection.BET: N_("The bet must be a whole number from {low} to {high}."),
    Objection.BET_FIRST: N_("Place your bet first."),
    Objection.NOBODY_ELSE: N_("Nobody else is at the table, so you cannot sit out."),
    Objection.NOT_A_RANK: N_("{text} is not a card. Use 2 to 10, J, Q, K or A, as in 10,7."),
    Objection.NOT_IN_PACK: N_("Impossible hand: the pack has {high} cards of rank {rank}."),
    Objection.HAND_FINISHED: N_(
        "That hand is finished at {total} points: nothing is left to decide."
    ),
}
HOUSE_RULES = {
    "deck": (N_("Pack"), {"52": N_("52 cards"), "32": N_("32 cards (Skat pack)")}),
    "ace": (N_("Value of an ace"), {"11or1": N_("11 or 1"), "11": N_("always 11")}),
    "bank": (
        N_("The bank's play"),
        {"17": N_("stands from 17"), "chase": N_("draws while behind")},
    ),
    "ties": (N_("Equal totals"), {"push": N_("nobody wins"), "bank": N_("the bank wins")}),
    **BANK_HOLDER,
}


def terms(view: SeventeenView) -> str:
    return _("Limit {amount}", amount=view.setup.limit)


def bank_rule(view: SeventeenView) -> str:
    chases = view.setup.rules.bank == "chase"
    return _("The bank draws while behind") if chases else _("The bank stands from 17")


def card_values(view: SeventeenView) -> str:
    """Of the court cards, which count unlike blackjack's."""
    courts = Rank.JACK, Rank.QUEEN, Rank.KING
    return ", ".join(f"{words.rank_name(r)}\xa0{view.setup.rules.points(r, 0, 0)}" for r in courts)


def hand_total(hand: Hand) -> str:
    return _("Double ace, {total}", total=hand.total) if hand.is_double_ace else number(hand.total)


def card_points(hand: Hand) -> list[str]:
    """What stands under each card. Two opening aces count as a pair, not one by one."""
    return ["", ""] if hand.is_double_ace else [str(points) for points in hand.points]


def narrate(
    events: Iterable[Event], view: SeventeenView, name: CardNamer = words.card_name
) -> list[str]:
    return list(filter(None, (_tell(event, view, name) for event in events)))


def _tell(event: Event, view: SeventeenView, name: CardNamer) -> str:
    match event:
        case BetPlaced() if view.is_solo or event.seat == view.you:
            return _("Round {round}, bet {bet}.", round=event.round, bet=event.bet)
        case BetPlaced():
            who = view.name_of(event.seat)
            return _(
                "Round {round}: {name} bets {bet}.", round=event.round, name=who, bet=event.bet
            )
        case HandOver():
            reason = verdict_reason(event.verdict, event.hand.total, event.bank_hand.total)
            return f"{reason} {_verdict_chips(view, event.verdict, event.seat, event.bet)}"
        case NothingLeft():
            is_out = N_("Nothing left: you sit out."), N_("{name} has nothing left, and sits out.")
            return about(view, event.seat, *is_out)
        case SatOut():
            sits_out = N_("You are sitting this round out."), N_("{name} sits this round out.")
            return about(view, event.seat, *sits_out)
        case AllSatOut():
            return _("Everyone has sat out, so the round starts again.")
        case CutShort():
            return _("The bank can pay no more, so the round ends early.")
        case Settled(forced=True) if view.is_solo and not view.left(view.player):
            return _("The limit is lost, so the evening ends.")
        case Settled(forced=True):
            return f"{why_ended(view)} {_('The evening is over.')}"
    return tell_cards(event, view, name)


def tell_cards(event: Event, view: View, name: CardNamer = words.card_name) -> str:
    match event:
        case PlayerDrew():
            draws = N_("You draw {card}"), N_("{name} draws {card}")
            return _drew(
                about(view, event.seat, *draws, card=name(event.hand.cards[-1])), event.hand
            )
        case Stood():
            stands = N_("You stand on {total}."), N_("{name} stands on {total}.")
            return about(view, event.seat, *stands, total=event.hand.total)
        case BankDrew():
            card = name(event.hand.cards[-1])
            return _drew(_("{name} draws {card}", name=_("The bank"), card=card), event.hand)
    return ""


def remarks(frame: Frame[SeventeenView]) -> list[str]:
    """Why a round has not run its course, until the next hand is dealt."""
    told = [event for event in frame.news if isinstance(event, CutShort | AllSatOut)]
    return narrate(told if frame.view.verdict or not frame.view.round else [], frame.view)


def _drew(draws: str, hand: Hand) -> str:
    if hand.is_double_ace:
        return f"{draws}. {hand_total(hand)}."
    facts = {"draws": draws, "points": hand.points[-1], "total": hand.total}
    return _("{draws}, worth {points}. Total {total}.", **facts)


def verdict_reason(verdict: Verdict, player: int, bank: int) -> str:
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


def _verdict_chips(view: SeventeenView, verdict: Verdict, seat: SeatId, bet: int) -> str:
    if verdict.sign > 0:
        return about(view, seat, N_("You win {bet}."), N_("{name} wins {bet}."), bet=bet)
    loses = N_("You lose {bet}."), N_("{name} loses {bet}.")
    return about(view, seat, *loses, bet=bet) if verdict.sign else _("Nobody wins.")


def shout(view: SeventeenView) -> tuple[str, str]:
    """The finished hand in one word: its kind, and the word."""
    if view.verdict is None:
        return "", ""
    if view.verdict is Verdict.PLAYER_21:
        return ("aces", _("Double ace!")) if view.hand.is_double_ace else ("exact", "21!")
    if view.verdict is Verdict.PLAYER_BUST:
        return "bust", _("Bust!")
    return (("tie", _("A tie")), ("won", _("Won!")), ("lost", _("Lost")))[view.verdict.sign]


def reason(view: SeventeenView) -> str:
    totals = view.hand.total, view.bank_hand.total
    return verdict_reason(view.verdict, *totals) if view.verdict else ""


def result(view: SeventeenView) -> list[str]:
    """The reason and the chips of the finished hand on the table."""
    if view.verdict is None:
        return []
    return [reason(view), _verdict_chips(view, view.verdict, view.player, view.bet)]


def last_hand(view: SeventeenView, seat: Seat) -> str:
    """A few words for the list beside the table."""
    if not view.left(seat.id):
        return _("nothing left")
    if seat.id in view.sitting_out:
        return _("sits out")
    if takings := view.as_bank(seat.id):
        return _("bank, bets of {bets}: {gain}", bets=takings.bets, gain=signed(takings.gain))
    if seat.id == view.company.holder and not view.settled:
        return _("holds the bank")
    if seat.id == view.player and view.hand.cards and view.verdict is None:
        return _("bets {bet}", bet=view.bet)
    if (last := view.last_hands.get(seat.id)) is None:
        return ""
    if last.verdict is Verdict.PLAYER_BUST:
        return _("bust: {gain}", gain=signed(last.gain))
    if last.verdict is Verdict.PLAYER_21:
        return f"{last.hand.total}: {signed(last.gain)}"
    own, bank = last.hand.total, last.bank_hand.total
    return _("{own} to {bank}: {gain}", own=own, bank=bank, gain=signed(last.gain))


def bank_name(view: SeventeenView) -> str:
    """Above the bank's hand."""
    if view.opponent is None:
        return _("Bank")
    if view.opponent != view.company.holder:  # the last round's hand is still on the table
        return _("Bank was {name}", name=view.name_of(view.opponent))
    return _("Bank: {name}", name=words.called(view, view.opponent))


def why_ended(view: SeventeenView) -> str:
    reason = view.setup.why_over(view.company) if view.settled else None
    if reason and view.is_solo:
        yours = N_("You have lost your whole limit of {limit}.")
        theirs = N_("{name} has lost the whole limit of {limit}.")
        return about(view, view.player, yours, theirs, limit=view.setup.limit)
    if reason is Reason.LAST_PERSON:
        return _("No person at the table has anything left.")
    if reason:
        return _("Only one player has anything left.")
    is_played_out = view.settled and view.round == view.setup.rounds
    return words.match_is_over(view.round) if is_played_out else ""


def situation(frame: Frame[SeventeenView]) -> str:
    view = frame.view
    if not _asks(view) or Action.BET not in view.allowed:
        return _question(view)
    asked = N_("Your bet? (1 to {left})"), N_("Your bet, {name}? (1 to {left})")
    return about(view, view.turn, *asked, left=view.highest_bet)


def caption(frame: Frame[SeventeenView]) -> Caption:
    view, details = frame.view, remarks(frame)
    if not _asks(view) or Action.BET not in view.allowed or view.turn is None:
        return Caption(_question(view), " ".join(details))
    left = ngettext("{count} chip left", "{count} chips left", view.left(view.turn))
    if view.highest_bet < view.left(view.turn):
        left = _("The bank can pay {amount}.", amount=view.highest_bet)
    asked = about(view, view.turn, N_("Your bet?"), N_("Your bet, {name}?"))
    return Caption(asked, " ".join([*details, left]))


def _asks(view: SeventeenView) -> bool:
    """Whether someone at this screen is being asked."""
    return bool(view.allowed) and not view.bot_on_turn and view.you in (None, view.turn)


def _question(view: SeventeenView) -> str:
    if view.turn is None or not view.allowed:
        return _("The bank is drawing …")
    name = view.name_of(view.turn)
    if not _asks(view):
        return _("It is {name}'s turn.", name=name)
    is_one = view.is_solo or view.turn == view.you
    return _("Another card?") if is_one else _("Another card, {name}?", name=name)


def standing(view: SeventeenView) -> Iterator[str]:
    playing = [seat for seat in view.company.present if seat.id != view.company.holder]
    for seat in playing:
        last = view.last_hands.get(seat.id)
        is_dealt = seat.id == view.player and view.hand.cards
        told = N_("{name}: balance {balance}, bet {bet}, {left} left of the limit.")
        if last and not is_dealt:
            told = N_("{name}: balance {balance}, last bet {bet}, {left} left of the limit.")
        yield _(
            told,
            name=words.seat_name(seat),
            balance=signed(view.balances[seat.id]),
            bet=view.bet if is_dealt else last.bet if last else 0,
            left=view.left(seat.id),
        )
    yield from others_standing(view, [seat.id for seat in playing])
    yield _("Bank: balance {balance}.", balance=signed(view.bank))


def cards(view: SeventeenView) -> Iterator[str]:
    for who, hand in ((view.name, view.hand), (_("Bank"), view.bank_hand)):
        counted = zip(map(words.card_name, hand.cards), card_points(hand), strict=True)
        named = [f"{card} ({points})" if points else card for card, points in counted]
        total = [_("Total: {total}.", total=hand_total(hand))] if named else []
        yield " ".join([words.held(who, named), *total])
