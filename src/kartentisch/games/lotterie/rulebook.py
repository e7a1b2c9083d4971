"""The rules of Lotterie as players read them."""

from kartentisch.games.lotterie.rules import MAIN_PRIZE, LotterieRules, LotterieView
from kartentisch.vocabulary.language import _
from kartentisch.vocabulary.rulebook import Device, Page, Rows, ours


def pages_and_keys(rules: LotterieRules, device: Device) -> tuple[list[Page], Rows]:
    returning = _("return the card bought last")
    takes_back = rules.take_back == "yes"
    if device is Device.LINES:
        return _pages(rules, device), (
            ("22200+", _("each digit buys a card, 0 at ten times; + passes to the next player")),
            *([(_("back"), returning)] if takes_back else []),
            (_("f1, d, draw"), _("draw a row; after the main prize, a new round")),
        )
    return [*_pages(rules, device), _board()], (
        ("1–9, 0", _("buy a card at 1 to 9 times the minimum stake; 0 = 10×")),
        *([(_("Backspace"), returning)] if takes_back else []),
        ("+", _("next player")),
        ("F1, Z, D", _("draw a row; after the main prize, a new round")),
    )


def _pages(rules: LotterieRules, device: Device) -> list[Page]:
    idea = [
        _(
            "Lotterie came out in 1992 on a Profi Club disk. One to eight players play against"
            " {bank}. The banker works the keys and does not count as a player.",
            bank=_("the player who holds the bank") if rules.rotates else _("the bank"),
        ),
        _(
            "There are two Skat packs of 32 cards. You buy cards from the first. Then nine cards"
            " are drawn from the second, and whoever holds the same card wins."
        ),
        ours(
            _(
                "You play for chips, which are play money. Everyone starts at 0, and nobody runs"
                " out of credit. Both packs are shuffled anew for every round."
            )
        ),
    ]
    if device is Device.TOUCH:
        buying = _(
            "You buy in seat order. Each tap on a price buys one card at 1 to 10 times the"
            " minimum stake. The more a card costs, the more it can win."
        )
        passing = _("Then it is the next player's turn.")
        drawing = _("The banker ends the sale and turns four rows of two cards, one by one.")
        afterwards = _("Afterwards the banker starts a new round or ends the evening.")
    else:
        buying = _(
            "You buy in seat order. Each key from 1 to 9 buys one card at that"
            " many times the minimum stake, and 0 buys one at ten times. The more a card costs,"
            " the more it can win."
        )
        passing = _("+ passes to the next player.")
        drawing = _(
            "F1 ends the sale and turns row 1, and each further F1 the next row of two cards."
        )
        afterwards = _("Afterwards F1 starts a new round, and F2 ends the evening.")
    if rules.share == "equal":
        amount = _("Take no cards, or up to an equal share of the 32.")
    else:
        amount = _("Take as many cards as you like, or none, but leave some for the others.")
    if rules.take_back == "no":
        amount = f"{_('Bought is bought.')} {amount}"
    our_sale = _(
        "The minimum stake is 1, 2 or 3 chips. You get the top card and pay at once. A"
        " field holds 32 cards with up to two players, 16 with up to four, otherwise 12."
        " After the last player it is the first one's turn again."
    )
    if rules.take_back == "yes":
        our_sale += " " + _("While it is your turn you can return its cards, the last first.")
    rows = _(
        "Row 1 gives a card's price back, row 2 pays it twice, row 3 three times and row 4 four"
        " times."
    )
    main_prize = _(
        "The ninth card is the main prize: {factor} times its price. Prizes on unsold cards stay"
        " with the bank.",
        factor=rules.top_prize,
    )
    our_draw = _(
        "The draw needs at least one sold card. Balances carry over from round to round."
        " The evening can also be ended in a sale, before the first purchase."
    )
    return [
        Page(_("The idea"), idea),
        Page(_("The sale"), [buying, f"{amount} {passing}", ours(our_sale)]),
        Page(_("The draw"), [f"{drawing} {rows}", f"{main_prize} {afterwards}", ours(our_draw)]),
    ]


def _board() -> Page:
    board = [
        _(
            "Your field shows your name with this round's stake, below them your balance and"
            " this round's winnings, then your cards. Losses are red, gains are black."
            " The buyer's name blinks."
        ),
        _(
            "The green field belongs to the bank: its balance at the top, the drawn cards in"
            " the middle, the number of unsold cards at the bottom."
        ),
        ours(_("Every card shows its price, and in gold what it has won.")),
    ]
    return Page(_("The board"), board)


def teaching(view: LotterieView) -> str:
    if view.rows_turned == MAIN_PRIZE:
        return _("Every round begins with new cards. The chips stay.")
    if view.rows_turned == MAIN_PRIZE - 1:
        top = view.setup.rules.top_prize
        return _("The last card is the main prize: {factor} times its price.", factor=top)
    if view.rows_turned:
        return _("Row 1 pays a card's price back, row 2 twice, and so on.")
    if any(field.holdings for field in view.fields):
        return _("A card wins when its twin is drawn.")
    return _("Pick what you will pay for one card.")
