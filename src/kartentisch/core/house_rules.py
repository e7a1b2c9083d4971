"""What lets flags, menus and forms offer any game's house rules without knowing them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from kartentisch.core.refusal import Reason, Refusal

BANK_HOLDER = {"bank_holder": ("house", "rotate")}


@dataclass(frozen=True)
class HouseRules:
    # For each field its values, the default first.
    CHOICES: ClassVar[Mapping[str, tuple[int | str, ...]]]
    WITHOUT_BEARING_ON_ODDS: ClassVar[tuple[str, ...]] = ("bank_holder",)

    bank_holder: str = field(default="house", kw_only=True)  # a game offers it in its CHOICES

    def __post_init__(self) -> None:
        for rule, choices in self.CHOICES.items():
            value = getattr(self, rule)
            if value not in choices or type(value) is not type(choices[0]):
                raise self._refusal(rule)

    @property
    def rotates(self) -> bool:
        return self.bank_holder == "rotate"

    @classmethod
    def from_text(cls, chosen: Mapping[str, str | None]) -> Self:
        """Rules from flags, a form or storage. What is not given keeps its default."""
        values: dict[str, Any] = {}
        for rule, choices in cls.CHOICES.items():
            by_text = {str(choice): choice for choice in choices}
            text = chosen.get(rule) or str(choices[0])
            if text not in by_text:
                raise cls._refusal(rule)
            values[rule] = by_text[text]
        return cls(**values)

    def as_text(self) -> dict[str, str]:
        return {rule: str(getattr(self, rule)) for rule in self.CHOICES}

    @classmethod
    def _refusal(cls, rule: str) -> Refusal:
        return Refusal(Reason.HOUSE_RULE, rule=rule, choices=", ".join(map(str, cls.CHOICES[rule])))
