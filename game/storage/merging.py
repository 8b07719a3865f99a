"""Any two databases can be merged, because a *record* is only ever added or bettered, and never deleted.

Records are finished runs, the Climb, lessons, drafts and the like. A discarded draft stays as an empty row,
or a merge would bring it back. Settings and unfinished runs are not records but *state*: they come and go,
so they are only copied.

`source` and `target` name two databases of one connection, such as `main` and an attached `backup`.
"""

import heapq
import sqlite3
from collections import Counter
from typing import NamedTuple

from game.i18n.translations import _, ngettext
from game.storage import schema


class Rule(NamedTuple):
    """How some rows of a table are merged. The conditions are SQL."""

    table: str
    rows: str = "true"
    is_better: str = "false"  # whether the `new` row beats the `old` one with the same key


IS_LATER = "new.saved_at > old.saved_at"
IS_GREATER = "CAST(new.value AS INTEGER) > CAST(old.value AS INTEGER)"
DIFFERS = "new.value != old.value"
FINISHED_RUNS = Rule("runs", "finished")
RECORDS = {
    "outcomes": Rule("climbs", "outcome IS NOT NULL", is_better="old.outcome IS NULL"),
    "deals": Rule("climbs", "outcome IS NULL"),
    "drafts": Rule("drafts", "NOT is_discarded", IS_LATER),
    "discarded drafts": Rule("drafts", "is_discarded", IS_LATER),
    "lessons": Rule("facts", "kind = 'lesson'", IS_GREATER),
    "streaks": Rule("facts", "kind = 'race streak'", IS_GREATER),
    "tips and days": Rule("facts", "kind IN ('tip', 'daily edition')"),
    "histories": Rule("histories", is_better="new.attempts > old.attempts"),
}
UNFINISHED_RUNS = Rule("runs", "finished = 0")
PREFERENCES = [
    Rule("settings", is_better=DIFFERS),
    Rule("facts", "kind NOT IN ('lesson', 'race streak', 'tip', 'daily edition')", DIFFERS),
]


def add_records(
    connection: sqlite3.Connection, source: str, target: str, only_new: bool = False
) -> Counter[str]:
    """Say how many of each sort were added. `only_new` looks at no row but those that were just written."""

    def narrowed(rule: Rule) -> Rule:
        if not only_new:
            return rule
        is_new = f"rowid IN (SELECT row FROM temp.new_records WHERE name = '{rule.table}')"
        return rule._replace(rows=f"{is_new} AND ({rule.rows}) IS TRUE")

    (last_run,) = connection.execute(f"SELECT coalesce(max(rowid), 0) FROM {target}.runs").fetchone()
    added = Counter(runs=_add_runs(connection, source, target, narrowed(FINISHED_RUNS)))
    if added["runs"] and not only_new:
        _put_in_order(connection, target, last_run)
    for name, rule in RECORDS.items():
        added[name] = _add(connection, source, target, narrowed(rule))
    return added


def add_state(connection: sqlite3.Connection, source: str, target: str, drops_the_rest: bool) -> None:
    if drops_the_rest:
        for table, rows, *_others in (UNFINISHED_RUNS, *PREFERENCES):
            key = ", ".join(schema.KEYS[table])
            kept = f"SELECT {key} FROM {source}.{table} WHERE {rows}"
            connection.execute(f"DELETE FROM {target}.{table} WHERE {rows} AND ({key}) NOT IN ({kept})")
    _add_runs(connection, source, target, UNFINISHED_RUNS)
    for rule in PREFERENCES:
        _add(connection, source, target, rule)


def _add(connection: sqlite3.Connection, source: str, target: str, rule: Rule) -> int:
    """An unsound row is never taken, and gives way to a sound one."""
    table, is_sound = rule.table, schema.is_sound(rule.table)
    has_same_key = " AND ".join(f"old.{column} = new.{column}" for column in schema.KEYS[table])
    sql = f"""
        INSERT OR REPLACE INTO {target}.{table}
        SELECT * FROM {source}.{table} AS new
        WHERE {rule.rows} AND {is_sound} AND NOT EXISTS (
            SELECT 1 FROM {target}.{table} AS old
            WHERE {has_same_key} AND {is_sound} AND ({rule.is_better}) IS NOT TRUE
        )
        ORDER BY rowid"""
    return connection.execute(sql).rowcount


def _add_runs(connection: sqlite3.Connection, source: str, target: str, rule: Rule) -> int:
    """A run brings its maze and its route. An unfinished one first gives way to any other save of it."""
    connection.execute(f"""
        DELETE FROM {target}.runs AS old WHERE finished = 0 AND EXISTS (
            SELECT 1 FROM {source}.runs AS new
            WHERE new.id = old.id AND {rule.rows} AND (new.finished OR new.saved_at != old.saved_at)
        )""")
    added = _add(connection, source, target, rule)
    in_both = f"""
        FROM {source}.runs AS theirs WHERE {rule.rows} AND EXISTS (
            SELECT 1 FROM {target}.runs AS ours WHERE ours.id = theirs.id AND ours.finished = theirs.finished
        )"""
    _add(connection, source, target, Rule("mazes", f"digest IN (SELECT maze {in_both})"))
    _add(connection, source, target, Rule("stretches", f"run IN (SELECT id {in_both})"))
    return added


def _put_in_order(connection: sqlite3.Connection, target: str, last_own: int) -> None:
    """Runs are listed by rowid. Those that were added go among the others by date, each lot in its order."""
    runs = connection.execute(
        f"SELECT rowid, CAST(saved_at AS REAL) FROM {target}.runs ORDER BY 1"
    ).fetchall()
    own, added = [run for run in runs if run[0] <= last_own], [run for run in runs if run[0] > last_own]
    merged = list(heapq.merge(own, added, key=lambda run: float(run[1])))
    first_moved = next((at for at, run in enumerate(runs) if run is not merged[at]), len(runs))
    moves = enumerate((run[0] for run in merged[first_moved:]), start=runs[-1][0] + 1)
    connection.executemany(f"UPDATE {target}.runs SET rowid = ? WHERE rowid = ?", moves)


def watch_for_new_records(connection: sqlite3.Connection) -> None:
    """Have this connection note each record that it writes, so that the backup need take only those."""
    connection.execute("CREATE TEMP TABLE new_records (name, row)")
    watched = [("runs", "INSERT", "new.finished")]
    for table in dict.fromkeys(rule.table for rule in RECORDS.values()):
        watched += [(table, "INSERT", "true"), (table, "UPDATE", "true")]
    for table, event, condition in watched:
        connection.execute(f"""
            CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} WHEN {condition}
            BEGIN INSERT INTO new_records VALUES ('{table}', new.rowid); END""")


def has_new_records(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM temp.new_records").fetchone() is not None


def forget_new_records(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM temp.new_records")


def count_records(connection: sqlite3.Connection) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name, rule in {"runs": FINISHED_RUNS, **RECORDS}.items():
        (counts[name],) = connection.execute(
            f"SELECT count(*) FROM {rule.table} WHERE {rule.rows}"
        ).fetchone()
    return counts


def describe(counts: Counter[str]) -> str:
    """Such as "10 runs, 1 draft". Records that a player would not miss are left out."""
    phrases = {
        "runs": ngettext("{n} finished run", "{n} finished runs", counts["runs"]),
        "outcomes": ngettext("{n} Climb result", "{n} Climb results", counts["outcomes"]),
        "lessons": ngettext("{n} lesson", "{n} lessons", counts["lessons"]),
        "drafts": ngettext("{n} draft", "{n} drafts", counts["drafts"]),
    }
    return _(", ").join(phrase for name, phrase in phrases.items() if counts[name])
