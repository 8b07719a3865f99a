"""The database's tables. Entry N takes a database from version N to N + 1; released entries never change."""

MIGRATIONS = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY,
            level TEXT NOT NULL,
            code TEXT,
            name TEXT NOT NULL,
            fog INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            par INTEGER NOT NULL,
            seconds REAL NOT NULL,
            hinted INTEGER NOT NULL,
            undone INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            route TEXT NOT NULL,
            maze BLOB NOT NULL
        )""",
        "CREATE INDEX runs_by_time ON runs (finished, saved_at)",
    ],
]
VERSION = len(MIGRATIONS)
TABLES = {"settings", "runs"}
