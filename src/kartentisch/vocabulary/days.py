"""The player's calendar, and the puzzles' numbers in it."""

import time
from datetime import date, datetime, timedelta

FIRST_PUZZLE = date(2026, 1, 1)
ONE_DAY = timedelta(1)


def today() -> date:
    """By the clock that dates the evenings."""
    return date.fromtimestamp(time.time())


def seconds_until_tomorrow() -> int:
    midnight = datetime.combine(today() + ONE_DAY, datetime.min.time())
    return int(midnight.timestamp() - time.time()) + 1


def puzzle_number(day: date) -> int:
    return (day - FIRST_PUZZLE).days + 1
