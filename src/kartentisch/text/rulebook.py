"""What every game's rules pages share. A paragraph with the mark is our choice."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from kartentisch.text.language import _

OURS = "◆"
Rows: TypeAlias = tuple[tuple[str, str], ...]


class Device(StrEnum):
    """What the reader plays with. The pages name only keys that it has."""

    TERMINAL = auto()
    BROWSER = auto()
    TOUCH = auto()
    LINES = auto()


class Page(NamedTuple):
    title: str
    paragraphs: list[str]
    table: Rows = ()


def legend() -> str:
    return _("{mark} Our choice, where the original's description is silent.", mark=OURS)


def ours(text: str) -> str:
    return f"{OURS} {text}"


def house_rules_page(chosen: Rows) -> Page:
    intro = _("These pages describe the game with the house rules of this table:")
    return Page(_("House rules"), [ours(intro)], chosen)


def keys_page(playing: Rows, device: Device) -> Page:
    always = [
        ("F2", _("end the evening with the settlement")),
        ("E", _("the same, after asking")),
        ("H", _("coach on or off")),
        ("?", _("rules and keys")),
    ]
    if device is Device.TERMINAL:
        always.append((_("Ctrl+C"), _("leave now, continue later")))
    origin = _("The originals know J, N, Space, the digits, +, F1 and F2. We added the rest.")
    return Page(_("Keys"), [ours(origin)], (*playing, *always))


def typed_answers_page(playing: Rows) -> Page:
    always = [
        (_("f2, e, end"), _("end the evening with the settlement")),
        ("status", _("all balances")),
        (_("cards"), _("all cards on the table")),
        (_("h, h off"), _("coach on or off")),
        ("?", _("rules and keys")),
        (_("Ctrl+C"), _("leave now, continue later")),
    ]
    return Page(_("What you can type"), [], (*playing, *always))
