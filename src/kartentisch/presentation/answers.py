"""Understanding what people type."""

import re

from kartentisch.games.cards import Rank
from kartentisch.games.lotterie import HIGHEST_MULTIPLE
from kartentisch.games.moves import Action, Move
from kartentisch.games.refusal import Reason, Refusal
from kartentisch.games.seventeen import SeventeenView
from kartentisch.presentation.words import RANK_LETTERS

YES = frozenset({"j", "ja", "y", "yes"})
NO = frozenset({"n", "nein", "no"})
# Outside every range, so that the rules refuse it and name the range that they allow.
NO_AMOUNT = -1

_AMOUNT = re.compile(
    r"""(?P<whole> [0-9]{1,18}
                 | [1-9][0-9]{0,2} (?P<mark>[.,'\s]) [0-9]{3} (?: (?P=mark) [0-9]{3} ){0,4} )
        (?: (?!(?P=mark)) [.,] (?: 00? | [-–]{1,2} ) )?
        \s* (?: € | dm | euro? | chips? )?""",
    re.VERBOSE | re.IGNORECASE,
)


def amount(text: str) -> int:
    """Whole chips as people write money: 1.000 and 1,000 are both a thousand."""
    written = _AMOUNT.fullmatch(text.strip())
    return int(re.sub(r"\D", "", written["whole"])) if written else NO_AMOUNT


def bet(text: str, view: SeventeenView) -> Move:
    """Nothing typed repeats the last bet."""
    return Move(Action.BET, amount(text) if text.strip() else view.bet)


def yes_or_no(text: str) -> bool:
    word = text.strip().casefold()
    if word not in YES | NO:
        raise Refusal(Reason.YES_OR_NO)
    return word in YES


def multiple_of_key(digit: str) -> int:
    return int(digit) or HIGHEST_MULTIPLE


def sale_line(text: str) -> list[Move]:
    """A run of digits and plus signs, checked whole because a purchase is final."""
    if not re.fullmatch(r"[0-9+\s]*", text):
        raise Refusal(Reason.NOT_A_PURCHASE)
    if "10" in re.findall(r"[0-9]+", text):
        raise Refusal(Reason.AMBIGUOUS_TEN)
    return [
        Move(Action.PASS) if key == "+" else Move(Action.BUY, multiple_of_key(key))
        for key in re.findall(r"[0-9+]", text)
    ]


def ranks(text: str) -> list[Rank]:
    """Such as "10,7" or "A B", in either language."""
    known = {rank.code: rank for rank in Rank}
    for letters in RANK_LETTERS.values():
        known.update(zip(letters, list(Rank)[-len(letters) :], strict=True))
    for part in _parts(text):
        if part.upper() not in known:
            raise Refusal(Reason.NOT_A_RANK, text=repr(part))
    return [known[part.upper()] for part in _parts(text)]


def multiples(text: str) -> list[int]:
    """Such as "2,2,10"."""
    return list(map(amount, _parts(text)))


def _parts(text: str) -> list[str]:
    return re.split(r"\s*,\s*|\s+", text.strip())
