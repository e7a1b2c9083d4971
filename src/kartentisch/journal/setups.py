"""A set-up, and a company that has changed since, as stored text."""

import json
from functools import lru_cache

from kartentisch.catalogue import GAMES
from kartentisch.core.company import Seat
from kartentisch.core.house_rules import HouseRules
from kartentisch.core.rules import Setup


def encode(setup: Setup) -> str:
    seats = [{"name": seat.name, "bot": seat.bot} for seat in setup.seats]
    fields = {"seats": seats, "rules": setup.rules.as_text(), **setup.terms}
    return json.dumps(fields, ensure_ascii=False)


# The same company meets again and again, and a list decodes every evening's set-up.
@lru_cache(maxsize=256)
def decode(name: str, text: str) -> Setup:
    game, fields = GAMES[name], json.loads(text)
    seats = tuple(
        [_seat(n, seat["name"], seat["bot"] or None) for n, seat in enumerate(fields["seats"])]
    )
    terms = {term.name: fields[term.name] for term in game.setup.TERMS}
    return game.setup(seats, _rules(name, *fields["rules"].items()), **terms)


_seat = lru_cache(maxsize=1024)(Seat)


@lru_cache(maxsize=64)
def _rules(game: str, *chosen: tuple[str, str]) -> HouseRules:
    return GAMES[game].house_rules.from_text(dict(chosen))


def encode_seats(seats: tuple[Seat, ...]) -> str:
    return json.dumps([seat[1:] for seat in seats], ensure_ascii=False)


def decode_seats(text: str) -> tuple[Seat, ...]:
    return tuple(Seat(number, *fields) for number, fields in enumerate(json.loads(text)))
