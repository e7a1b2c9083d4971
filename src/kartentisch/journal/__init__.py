"""Storage: one SQLite file. docs/storage.md describes its format."""
