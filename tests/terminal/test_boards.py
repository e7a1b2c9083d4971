"""What the boards show, at the smallest size and larger ones."""

import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from kartentisch.core.cards import Card, Suit
from kartentisch.drawing import chrome, palette
from kartentisch.drawing.canvas import Canvas
from kartentisch.drawing.chrome import Message
from kartentisch.drawing.motion import Motion
from kartentisch.games.seventeen import terminal as board
from kartentisch.games.seventeen.hands import Hand, Verdict
from kartentisch.games.seventeen.reports import ranks
from kartentisch.protocols import Frame
from kartentisch.vocabulary import words
from kartentisch.vocabulary.language import speaking
from tests.drivers.evenings import (
    AWKWARD_NAMES,
    DRAW,
    WORKED_HANDS,
    WORKED_SALE,
    field_size,
    lotterie,
    seventeen,
    table,
)
from tests.drivers.stage import Screen

LONG_NAMES = [f"Hannelore-Sophi{letter}" for letter in "abcdefgh"]


@pytest.mark.parametrize("players", range(1, 9))
@pytest.mark.parametrize(
    ("size", "coach"), [((80, 24), False), ((80, 24), True), ((101, 31), False), ((200, 60), False)]
)
def test_a_sold_out_board_is_complete(players, size, coach):
    setup = lotterie(LONG_NAMES[:players], stake=3)
    purchases = ["buy 10," + "pass," * (card % field_size(setup) == 0) for card in range(1, 33)]
    screen = Screen(table(setup, *purchases), language="de", size=size, coach=coach, animate=False)
    screen.type("zzzzz")
    text, view = screen.text, screen.stage.scenes[-1].viewer.shown.view
    with speaking("de"):
        for field in view.fields:
            assert re.search(
                rf"{words.called(view, field.seat.id)} +(Einsatz )?{field.stake}\b", text
            )
            assert re.search(rf"Stand \+?{field.balance} +Gewinn \+?{field.winnings}\b", text)
            assert all(words.card_label(held.card) in text for held in field.holdings)
    prizes = [held.prize for field in view.fields for held in field.holdings if held.prize]
    assert (len(prizes), all(f"+{prize}" in text for prize in prizes)) == (9, True)
    assert "unverkauft: 0" in text


def test_any_number_of_cards_fits_its_field():
    for players, size in (
        (2, (80, 24)),
        (4, (80, 24)),
        (6, (80, 24)),
        (8, (80, 24)),
        (8, (130, 40)),
    ):
        screen = Screen(table(lotterie(players, stake=3)), size=size)
        for count in range(1, field_size(screen.played.setup) + 1):
            screen.type("9")
            assert (
                len(re.findall(r"(?<!unsold:)[ ·]27 ", "\n".join(screen.text.splitlines()[3:-3])))
                == count
            )


def test_awkward_names_are_shown_as_typed_and_columns_stay_aligned():
    screen = Screen(table(lotterie(AWKWARD_NAMES)))
    assert all(name in screen.text for name in AWKWARD_NAMES)
    plain = Screen(table(lotterie(8)))
    assert screen.find("BANK") == plain.find("BANK")
    assert {cell_len(line) for line in screen.text.splitlines()} == {80}


def test_losses_are_red_gains_black_and_the_bank_is_green_in_the_middle():
    screen = Screen(table(lotterie(), WORKED_SALE, DRAW))
    assert screen.ink("-164")[:2] == (palette.RED, palette.PAPER)
    assert screen.ink("+160")[:2] == (palette.BLACK, palette.PAPER_SHADE)
    assert screen.ink("BANK")[1] == palette.FELT
    assert 27 < screen.find("BANK")[0] < 53


def test_the_buyer_blinks_and_is_marked_all_the_same():
    for animate, looks in ((True, 2), (False, 1)):
        screen, seen = Screen(table(lotterie()), animate=animate), set()
        for _look in range(4):
            assert "▶Anna" in screen.wait(0.4)
            seen.add(screen.ink("Anna"))
        assert len(seen) == looks


def luminance(colour):
    parts = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (
        part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_letter_and_digit_has_enough_contrast():
    tables = [
        table(lotterie(8), WORKED_SALE, DRAW),
        table(lotterie(1)),
        table(seventeen(), WORKED_HANDS),
    ]
    for canvas in (Screen(start).canvas for start in [*tables, None, "lotterie"]):
        for cells, inks in zip(canvas.cells, canvas.inks, strict=True):
            for ink in {ink for cell, ink in zip(cells, inks, strict=True) if cell.isalnum()}:
                dark, light = sorted(map(luminance, ink[:2]))
                assert (light + 0.05) / (dark + 0.05) >= 4.5, ink


def hand(text, rules):
    counted = Hand()
    for place, rank in enumerate(ranks(text)):
        counted = counted.plus(Card(rank, Suit(place % 4)), rules)
    return counted


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("verdict", Verdict)
def test_the_longest_hand_and_the_largest_numbers_fit(language, verdict):
    view = table(seventeen(1_000_000, LONG_NAMES[0], bank="chase"), "bet 1000000").view
    longest = hand("2 2 2 2 B B A A A A B B 10", view.setup.rules)
    view = replace(view, hand=longest, bank_hand=longest, verdict=verdict)
    view = replace(view, company=view.company.paid(0, -999_999))
    canvas = Canvas(80, 24, palette.FELT)
    with speaking(language):
        board.draw(canvas, canvas.box.inset(0, 1), Frame(view), Motion(), False)
        labels = list(map(words.card_label, longest.cards))
    assert not canvas.cut_off
    assert re.findall(r"\w+[♣♠♥♦]", str(canvas).splitlines()[2]) == labels
    assert str(canvas).splitlines()[9].split() == list(map(str, longest.points))


def test_two_opening_aces_are_named():
    view = table(seventeen(), "bet 1").view
    canvas = Canvas(80, 24, palette.FELT)
    with speaking("de"):
        board.draw(
            canvas,
            canvas.box.inset(0, 1),
            Frame(replace(view, hand=hand("A A", view.setup.rules))),
            Motion(),
            False,
        )
    assert "Doppelass, 21" in str(canvas)


@pytest.mark.parametrize("players", [1, 2, 8])
def test_on_a_large_screen_the_drawn_cards_are_the_largest(players):
    screen = Screen(table(lotterie(players), "buy 1,draw"), size=(160, 48), animate=False)
    rows = screen.text.splitlines()

    def height(columns):
        first, last = (y for y, row in enumerate(rows[:-4]) if "7♣" in row[columns])
        return last - first + 1

    assert height(slice(53, 107)) == 9 > height(slice(0, 53))


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_the_stages_and_standings_of_a_full_table_fit(size):
    sale = ("buy 10," * 4 + "pass,") * 8
    played = table(lotterie(LONG_NAMES, stake=3), sale, "draw,draw,draw,draw")
    screen = Screen(played, language="de", size=size)
    screen.type("d")
    assert [screen.wait(seconds).count("+300") for seconds in (0, 1.2, 1.3)] == [24, 13, 6]
    assert "räumt ab!" in screen.wait(2)
    assert all(name in screen.wait(3.4 * (name == LONG_NAMES[0])) for name in LONG_NAMES)


def test_an_unsold_main_prize_is_not_celebrated():
    text = Screen(table(lotterie(), "buy 1,draw,draw,draw,draw"), animate=False).type("d")
    assert "The bank says thank you." in text
    assert "cleans up" not in text


def test_a_long_message_leaves_the_prompt_in_place():
    canvas = Canvas(20, 2, palette.FELT)
    chrome.messages(canvas, canvas.box, [Message("A coach with much to say."), Message("Prompt?")])
    assert str(canvas).split() == ["Prompt?"]
