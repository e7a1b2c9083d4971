"""The file's format, as the steps that lead to it."""

APPLICATION_ID = 0x4B415254  # "KART"

# Step n takes a file from version n - 1 to version n. A released step never changes.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        # AUTOINCREMENT, so that a deleted evening's number never comes to mean another.
        """CREATE TABLE evenings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            setup TEXT NOT NULL,
            deal TEXT NOT NULL,
            numbered INTEGER NOT NULL,
            started REAL NOT NULL,
            played REAL NOT NULL,
            moves INTEGER NOT NULL,
            rounds INTEGER NOT NULL,
            settled INTEGER NOT NULL,
            balances TEXT NOT NULL
        )""",
        "CREATE INDEX evenings_by_time ON evenings (played)",
        """CREATE TABLE moves (
            evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
            number INTEGER NOT NULL,
            move TEXT NOT NULL,
            request TEXT,
            PRIMARY KEY (evening, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE results (
            evening INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            round INTEGER NOT NULL,
            staked INTEGER NOT NULL,
            won INTEGER NOT NULL,
            PRIMARY KEY (evening, seat, round)
        ) WITHOUT ROWID""",
        "CREATE TABLE documents (name TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    ),
    # Moves may now change the company, which version 1's readers would take for damage.
    ("ALTER TABLE evenings ADD COLUMN seats TEXT",),
    # Wishes that wait for a round's end have other effects now: see `Setup.old_moves`.
    (
        """UPDATE evenings
        SET setup = json_set(setup, '$.old_moves', (SELECT count(*) FROM moves WHERE evening = id))
        WHERE id IN (SELECT evening FROM moves WHERE instr(move, '"later": true'))
            AND typeof(setup) = 'text' AND json_valid(setup)""",
    ),
    # Puzzles are stored among the evenings, which version 3's readers would take for damage.
    (),
)
