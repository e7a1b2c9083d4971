"""Evenings as JSON or CSV. docs/storage.md describes both."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from kartentisch.history.retelling import retold
from kartentisch.history.review import balances_by_round
from kartentisch.store.errors import DamagedEvening, EveningRef
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.store import Entry, Store
from kartentisch.vocabulary import company
from kartentisch.vocabulary.language import _, day, spoken
from kartentisch.vocabulary.languages import LANGUAGES

# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"[=+\-@'＝＋－＠].*|[\d\s.,:/%€$()e+\-]*\d[\d\s.,:/%€$()e+\-]*|true|false|wahr|falsch",
    re.IGNORECASE,
)
_SHOWN_UNCHANGED = re.compile(r"[1-9][0-9]{0,9}")  # such as the default name 22


FORMATS = ("json", "csv")


def exported(store: Store, evening: EveningRef, kind: str) -> bytes:
    played, entry = store.load(evening)
    return _json(_document(played, entry)) if kind == "json" else _csv([], _rows(played))


def all_exported(store: Store, kind: str) -> tuple[bytes, list[DamagedEvening]]:
    """In the order of their numbers, and those that had to be left out."""
    listed = sorted(store.entries(), key=lambda entry: entry.id)
    damaged = [entry for entry in listed if isinstance(entry, DamagedEvening)]

    def opened() -> Iterator[tuple[Playthrough, Entry]]:
        for entry in listed:
            try:
                if isinstance(entry, Entry):
                    yield store.load(entry.ref)
            except DamagedEvening as damage:
                damaged.append(damage)

    if kind == "json":
        return _json([_document(played, entry) for played, entry in opened()]), damaged
    rows = (
        [entry.id, day(entry.dated), played.game.title, *row]
        for played, entry in opened()
        for row in _rows(played)
    )
    return _csv([_("Evening"), _("Date"), _("Game")], rows), damaged


def _document(played: Playthrough, entry: Entry) -> dict[str, object]:
    setup, view = played.setup, played.view
    common: dict[str, object] = {
        "id": entry.id,
        "game": setup.game,
        "started": entry.started.astimezone().isoformat(timespec="seconds"),
        "played": entry.played.astimezone().isoformat(timespec="seconds"),
        "settled": view.settled,
    }
    if parts := played.game.puzzle:
        marks, hints = parts.tries(view)
        return common | {
            "puzzle_of_the_day": setup.day,
            "players": [{"name": view.name_of(0)}],
            "tries": len(marks),
            "hints": hints,
            "counts_for_streak": view.balances[0] > 0,
            "moves": [str(move) for move in played.moves if not move.change],
        }
    return common | {
        "numbered": played.numbered,
        **({} if played.deal is None else {"deal": str(played.deal)}),
        **setup.terms,
        **({"match": setup.rounds} if setup.rounds else {}),
        **({"deal_of_the_day": setup.day} if setup.day else {}),
        "house_rules": asdict(setup.rules),
        "first_players": [view.name_of(seat.id) for seat in setup.seats],
        "players": [
            {"name": seat.name, "balance": balance, "computer": seat.bot is not None}
            for seat, balance in view.company.standings()
        ],
        "bank": view.bank,
        "payments": [
            {"from": payer, "to": payee, "amount": amount}
            for payer, payee, amount in company.payments(view)
        ],
        "rounds": played.rounds,
        "moves": list(retold(played)),
    }


def _json(value: object) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()


def _rows(played: Playthrough) -> Iterator[list[object]]:
    names = [_as_text(seat.name) for seat in played.view.company.seats]
    balances = balances_by_round(played.results, len(names))
    for seat, round_, staked, won in () if played.game.puzzle else played.results:
        yield [round_, names[seat], staked, won, won - staked, balances[seat][round_]]


def _csv(first: list[str], rows: Iterable[list[object]]) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=spoken().csv_separator)
    amounts = _("Stake"), _("Winnings"), _("Result"), _("Balance")
    sheet.writerows([[*first, _("Round"), _("Player"), *amounts], *rows])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles umlauts


def _as_text(name: str) -> str:
    # In the other language's spreadsheet the other separator splits, and would start a new cell.
    name = re.sub(r"""(?<=[,;])(?=[\s"]*[=+\-@])""", "'", name)
    bare = re.sub(r"[^\W\d_]+", lambda word: "" if _is_date_word(word[0]) else word[0], name)
    is_risky = any(map(_NOT_LEFT_AS_TEXT.fullmatch, (name, bare)))
    return f"'{name}" if is_risky and not _SHOWN_UNCHANGED.fullmatch(name) else name


def _is_date_word(word: str) -> bool:
    months = (month for language in LANGUAGES.values() for month in language.date_words.split())
    word = word.casefold()
    return word in ("am", "pm") or (len(word) >= 3 and any(m.startswith(word) for m in months))
