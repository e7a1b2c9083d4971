"""An evening as JSON or CSV. docs/storage.md describes both."""

import csv
import io
import json
import os
import re
from dataclasses import asdict
from itertools import count
from pathlib import Path

from kartentisch.journal.files import write_new
from kartentisch.table.archive import Archive, Entry
from kartentisch.table.review import review
from kartentisch.table.table import Table
from kartentisch.text.language import _, listing, spoken
from kartentisch.text.languages import LANGUAGES
from kartentisch.wording.problems import not_written

# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"[=+\-@'＝＋－＠].*|[\d\s.,:/%€$()e+\-]*\d[\d\s.,:/%€$()e+\-]*|true|false|wahr|falsch",
    re.IGNORECASE,
)
_SHOWN_UNCHANGED = re.compile(r"[1-9][0-9]{0,9}")  # such as the default name 22


FORMATS = ("json", "csv")


def exported(archive: Archive, evening: int, kind: str) -> bytes:
    table = archive.resume(evening)
    return _as_json(table, archive.entry(evening)) if kind == "json" else _as_csv(table)


def to_documents(archive: Archive, evening: int) -> str:
    """For the menus: write both formats where people look for files, and say how it went."""
    from platformdirs import user_documents_path

    folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
    names = (f"kartentisch-{evening}" + (f"-{copy}" if copy > 1 else "") for copy in count(1))
    paths = next(
        candidates
        for candidates in ([folder / f"{name}.{kind}" for kind in FORMATS] for name in names)
        if not any(map(os.path.lexists, candidates))
    )
    contents = [exported(archive, evening, kind) for kind in FORMATS]
    for written, (path, data) in enumerate(zip(paths, contents, strict=True)):
        try:
            write_new(path, data)
        except OSError as error:
            for half in paths[:written]:
                half.unlink()
            return not_written(path, error)
    return _("Saved as {files} in {folder}", files=listing(p.name for p in paths), folder=folder)


def _as_json(table: Table, entry: Entry) -> bytes:
    setup, view = table.setup, table.view
    document = {
        "id": entry.id,
        "game": setup.game,
        "started": entry.started.astimezone().isoformat(timespec="seconds"),
        "played": entry.played.astimezone().isoformat(timespec="seconds"),
        "settled": view.settled,
        "numbered": table.numbered,
        **({} if table.deal is None else {"deal": str(table.deal)}),
        **setup.terms,
        "house_rules": asdict(setup.rules),
        "players": [
            {"name": seat.name, "balance": balance, "computer": seat.bot is not None}
            for seat, balance in zip(*view.company, strict=True)
        ],
        "bank": view.bank,
        "rounds": table.rounds,
        "moves": [str(move) for move in table.moves],
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _as_csv(table: Table) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, delimiter=spoken().csv_separator)
    rows.writerow([_("Round"), _("Player"), _("Stake"), _("Winnings"), _("Result"), _("Balance")])
    past = review(table)
    for result in past.results:
        name = _as_text(table.view.name_of(result.seat))
        balance = past.balances[result.seat][result.round]
        rows.writerow([result.round, name, result.staked, result.won, result.net, balance])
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
