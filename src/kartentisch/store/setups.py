"""A set-up, and a company that has changed since, as stored text."""

import json
from datetime import date
from functools import lru_cache

from kartentisch.catalogue import stored_as
from kartentisch.core.company import Seat
from kartentisch.core.rules import Setup


def encode(setup: Setup) -> str:
    seats = [{"name": seat.name, "bot": seat.bot} for seat in setup.seats]
    fields = {"seats": seats, "rules": setup.rules.as_text(), **setup.terms}
    optional = {"rounds": setup.rounds, "day": setup.day, "old_moves": setup.old_moves}
    fields |= {name: value for name, value in optional.items() if value}
    return json.dumps(fields, ensure_ascii=False)


# The same company meets again and again, and a list decodes every evening's set-up.
@lru_cache(maxsize=256)
def decode(name: str, text: str) -> Setup:
    game, fields = stored_as(name), json.loads(text)
    seats = tuple(
        [Seat(n, seat["name"], seat["bot"] or None) for n, seat in enumerate(fields["seats"])]
    )
    terms = {term.name: fields[term.name] for term in game.setup.TERMS}
    rules = game.house_rules.from_text(fields["rules"])
    day = date.fromisoformat(fields["day"]).isoformat() if "day" in fields else None
    rounds, old_moves = fields.get("rounds"), int(fields.get("old_moves", 0))
    return game.setup(seats, rules, **terms, rounds=rounds, day=day, old_moves=old_moves)


def encode_seats(seats: tuple[Seat, ...]) -> str:
    return json.dumps([seat[1:] for seat in seats], ensure_ascii=False)


def decode_seats(text: str) -> tuple[Seat, ...]:
    return tuple(Seat(number, *fields) for number, fields in enumerate(json.loads(text)))
