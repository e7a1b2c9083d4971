"""A set-up as stored text."""

import json
from functools import lru_cache
from typing import Any

from kartentisch.games import LOTTERIE, SEVENTEEN, Setup
from kartentisch.games.hands import SeventeenRules
from kartentisch.games.lotterie import LotterieRules, LotterieSetup
from kartentisch.games.seats import Seat, Temperament
from kartentisch.games.seventeen import SeventeenSetup


def encode(setup: Setup) -> str:
    fields: dict[str, Any] = {
        "seats": [seat._asdict() for seat in setup.seats],
        "rules": setup.rules.as_text(),
    }
    if isinstance(setup, LotterieSetup):
        fields["minimum_stake"] = setup.minimum_stake
    else:
        fields["limit"] = setup.limit
    return json.dumps(fields, ensure_ascii=False)


# The same company meets again and again, and a list decodes every evening's set-up.
@lru_cache(maxsize=256)
def decode(game: str, text: str) -> Setup:
    fields = json.loads(text)
    seats = tuple(
        Seat(seat["name"], Temperament(seat["bot"]) if seat["bot"] else None)
        for seat in fields["seats"]
    )
    if game == LOTTERIE:
        rules = LotterieRules.from_text(fields["rules"])
        return LotterieSetup(seats, fields["minimum_stake"], rules)
    if game == SEVENTEEN:
        return SeventeenSetup(seats, fields["limit"], SeventeenRules.from_text(fields["rules"]))
    raise ValueError(f"unknown game {game!r}")
