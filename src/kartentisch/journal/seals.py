"""Checksums of evenings that have been found right, so that lists need not replay them all."""

from zlib import crc32

from kartentisch.journal.database import Connection

# Expressions for a row of `evenings`. The primary keys give moves and results in their order.
_MOVE_LIST = "(SELECT total(number) || ' ' || group_concat(move) FROM moves WHERE evening = id)"
MOVES = f"CAST(game || setup || deal || ifnull({_MOVE_LIST}, '') AS BLOB)"
STANDING = "CAST(moves || ' ' || rounds || ' ' || settled || ' ' || balances AS BLOB)"
RESULTS = (
    "(SELECT CAST(group_concat(seat || ' ' || round || ' ' || staked || ' ' || won) AS BLOB)"
    " FROM results WHERE evening = id)"
)
SEAL = "(SELECT CAST(body AS TEXT) FROM documents WHERE name = 'seal/' || id)"


def vouches(seal: str | None, *contents: bytes | None) -> bool:
    """For MOVES, then STANDING, then RESULTS, as far as they are given."""
    return seal is not None and seal.startswith(_checksums(*contents))


def vouch_for_moves(connection: Connection, evening: int) -> bool:
    query = f"SELECT {SEAL}, {MOVES} FROM evenings WHERE id = ?"
    return vouches(*connection.execute(query, (evening,)).fetchone())


def seal(connection: Connection, evening: int) -> None:
    query = f"SELECT {MOVES}, {STANDING}, {RESULTS} FROM evenings WHERE id = ?"
    body = _checksums(*connection.execute(query, (evening,)).fetchone())
    connection.execute("INSERT OR REPLACE INTO documents VALUES ('seal/' || ?, ?)", (evening, body))


def _checksums(*contents: bytes | None) -> str:
    return " ".join([f"{crc32(content or b''):08x}" for content in contents])
