"""Small named texts beside the evenings: the browser table's keys and seats."""

from kartentisch.journal.database import Database


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def starting_with(self, prefix: str) -> list[str]:
        query = "SELECT body FROM documents WHERE substr(name, 1, ?) = ?"
        return [body for (body,) in self._database.read(query, len(prefix), prefix)]

    def put(self, name: str, body: str) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO documents VALUES (?, ?)", (name, body))

    def remove(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM documents WHERE name = ?", (name,))
