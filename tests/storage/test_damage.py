"""Spoilt values and bytes cost only the record that they are in."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.core.run import Run
from game.editor.drafts import load_drafts
from game.storage import backups, files, schema
from game.storage.database import Database
from game.storage.files import Trouble, database_path
from game.storage.histories import HistoryStore
from game.storage.runs import UNFINISHED_KEPT, RunStore
from game.storage.settings import load_settings
from tests.storage.support import resume_latest, sql
from tests.support import ROOT, loaded, maze_of, run_of

LINE = "S...G"
ODD_VALUES = [
    "'x'",
    "''",
    "-1",
    "9e999",
    "1.5",
    "90000",
    "x'ff00'",
    "CAST(x'ff' AS TEXT)",
    "'{\"title\": 1}'",
]


def released_bytes():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript((ROOT / "tests/released/release1/database.sql").read_text(encoding="utf-8"))
        return connection.serialize()


def contents(data, change=None, backup=None):
    """Each run, draft and setting that the game finds in a file, and the database that it opened."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "meiro.db"
        path.write_bytes(data)
        if backup:
            backups.daily_backups(path)[0].write_bytes(backup)
        if change:
            with closing(sqlite3.connect(path)) as connection, connection:
                connection.execute(change)
        with closing(Database(path)) as database:
            database.check()
            store = RunStore(database)
            found = {(draft.id, draft.maze, str(draft.fields)) for draft in load_drafts(database)}
            found |= {(name, str(value)) for name, value in vars(load_settings(database)).items()}
            for record in store.finished() + store.unfinished():
                found.add((record.id, record.origin, record.moves, record.seconds, record.saved_at))
                if run := loaded(store, record):
                    found.add((record.id, run.maze, run.route))
            store.save(run_of(LINE, "RRRR"))
        return found, database


RELEASED = released_bytes()
WHOLE, _ = contents(RELEASED)


def assert_at_most_one_record_is_lost(found):
    lost = WHOLE - found
    # Runs on one maze share its row, and all of them need it to be replayed.
    assert len({item[0] for item in lost}) <= 1 or len(
        {item[1] for item in lost if len(item) == 3}
    ) == 1 == len({item[1] for item in lost})


@settings(max_examples=50)
@given(st.randoms(use_true_random=True))
def test_any_one_value_is_spoilt(chance):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(RELEASED)
        table = chance.choice([*schema.tables(connection), "runs", "runs"])
        rows = connection.execute(f"SELECT rowid, * FROM {table}")
        column, rowid = chance.choice(rows.description[1:])[0], chance.choice(rows.fetchall())[0]
    change = f"UPDATE {table} SET {column} = {chance.choice(ODD_VALUES)} WHERE rowid = {rowid}"
    found, database = contents(RELEASED, change)
    assert_at_most_one_record_is_lost(found)
    assert (database.trouble, database.set_aside_as) == (None, None)


@pytest.mark.sweep
@settings(max_examples=50)
@given(
    st.sampled_from([at for at, byte in enumerate(RELEASED) if byte or at % 4096 < 8]), st.integers(1, 255)
)
@example(0, 1)  # the file's signature
@example(18, 128)  # the version that may write to it
@example(59, 65)  # the text encoding
@example(60, 1)  # the schema's version
@example(16, 1)  # the size of a page
@example(3 * 4096 + 4, 1)  # a page's count of rows
@example(RELEASED.index(b"utc_offset"), 1)
@example(RELEASED.index(b"TABLE runs"), 128)
def test_any_one_byte_is_spoilt(at, flipped):
    spoilt = RELEASED[:at] + bytes([RELEASED[at] ^ flipped]) + RELEASED[at + 1 :]
    found, database = contents(spoilt, backup=RELEASED)
    if int.from_bytes(spoilt[60:64]) in files.NEWER_VERSIONS:  # it can't be told from a newer file
        return
    assert_at_most_one_record_is_lost(found)
    assert database.trouble is None


@pytest.mark.parametrize(
    "change",
    ["saved_at = 'x'", "par = 'x'", "moves = 'x'", "seconds = 9e999", "utc_offset = 90000", "level = x'00'"],
)
def test_a_bad_row_is_skipped_reported_and_left_in_the_file(opened, change):
    _, store = opened()
    for route in ("R", "RRRR", "RLRRRR"):
        store.save(run_of(LINE, route))
    sql(f"UPDATE runs SET {change} WHERE moves < 6")
    bad_rows = sql("SELECT * FROM runs ORDER BY rowid LIMIT 2")
    backups.backup_path(database_path()).unlink()  # or it would mend the finished one
    database, store = opened()
    assert ([record.moves for record in store.finished()], store.unfinished()) == ([6], [])
    assert database.notice().startswith("Saved entries that can't be read: 2.")
    for _ in range(UNFINISHED_KEPT + 1):
        store.save(run_of(LINE, "R"))
    assert sql("SELECT * FROM runs ORDER BY rowid LIMIT 2") == bad_rows


@pytest.mark.parametrize(
    "change",
    ["stretches SET route = 'U'", "runs SET moves = 2", "mazes SET grid = x'00'", "mazes SET grid = 'text'"],
)
def test_a_run_that_makes_no_sense_is_not_resumed_and_never_deleted(opened, change):
    opened()[1].save(run_of("S..G", "R"))
    sql(f"UPDATE {change}")
    _, store = opened()
    assert (resume_latest(store), store.unfinished()) == (None, [])
    _, store = opened()
    for _ in range(UNFINISHED_KEPT + 1):
        store.save(run_of(LINE, "R"))
    assert sql("SELECT count(*) FROM runs") == [(UNFINISHED_KEPT + 1,)]


@pytest.mark.parametrize("times", ["x''", "7", "x'0000c07f0000c07f'"])
def test_a_sound_route_is_resumed_without_its_spoilt_timings(opened, times):
    opened()[1].save(run_of(LINE, "RR"))
    sql(f"UPDATE stretches SET times = {times}")
    run = resume_latest(opened()[1])
    assert (run.route, run.times) == ("RR", [0, 0])


def test_a_bug_in_replaying_is_not_taken_for_a_bad_run(opened, monkeypatch):
    _, store = opened()
    store.save(run_of(LINE, "RR"))
    monkeypatch.setattr(Run, "replay", None)
    with pytest.raises(TypeError):
        resume_latest(store)
    assert sql("SELECT moves FROM runs") == [(2,)]


@pytest.mark.parametrize(
    ("damage", "rescued"),
    [(lambda data: b"not a database" * 100, 0), (lambda data: bytes(100) + data[100:], 1)],
)
def test_a_damaged_file_is_set_aside_and_what_can_be_read_goes_into_a_new_one(opened, damage, rescued):
    database, store = opened()
    # Its rows hardly compress, so the maze takes several pages.
    noise = "".join("#."[pow(n, 5, 99_991) % 2] for n in range(40_000))
    run = run_of(" ".join(["SG" + "#" * 198, *(noise[at : at + 200] for at in range(0, 40_000, 200))]), "R")
    store.save(run)
    database.close()
    damaged = damage(database_path().read_bytes())
    for number in (1, 2):
        database_path().write_bytes(damaged)
        backups.backup_path(database_path()).unlink(missing_ok=True)
        database, _ = opened()
        assert (database.trouble, database.set_aside_as.name) == (None, f"meiro.db.damaged-{number}")
        assert database.set_aside_as.read_bytes() == damaged
        database.close()
        database, store = opened()
        assert [loaded(store, record).maze for record in store.finished()] == [run.maze] * rescued
        database.close()


@pytest.mark.parametrize("change", ["SELECT 1", "DELETE FROM runs"])
@pytest.mark.parametrize("is_upgraded", [False, True])
def test_drafts_of_the_first_release_are_rescued(opened, home, change, is_upgraded):
    home.mkdir()
    database_path().write_bytes(RELEASED)
    sql(change)
    sql("VACUUM")
    drafts = {draft_id for (draft_id,) in sql("SELECT id FROM drafts")}
    if is_upgraded:
        opened()[0].close()
        backups.backup_path(database_path()).unlink()
    database_path().write_bytes(b"?" + database_path().read_bytes()[1:])
    assert {draft.id for draft in load_drafts(opened()[0])} == drafts != set()


def test_a_damaged_file_stays_in_place_until_there_is_room_for_the_new_one(opened, home, monkeypatch):
    def connect_to_full_disk(path=":memory:", patience=0, connect=files.connect):
        connection = connect(path, patience)
        if path != ":memory:" and not path.stat().st_size:
            connection.execute("PRAGMA max_page_count = 1")
        return connection

    home.mkdir()
    database_path().write_bytes(b"?" + RELEASED[1:])
    with monkeypatch.context() as patch:
        patch.setattr(files, "connect", connect_to_full_disk)
        database, store = opened()
        records = store.finished()
        database.close()
    assert (database.trouble, sorted(home.iterdir())) == (
        Trouble.FULL,
        [database_path(), home / "meiro.db.lock"],
    )
    assert opened()[1].finished() == records != []


@pytest.mark.parametrize("grid", ["x'00'", "'text'"])
def test_a_spoilt_maze_is_mended_by_the_next_run_on_it(opened, grid):
    opened()[1].save(run_of(LINE, "R"))
    sql(f"UPDATE mazes SET grid = {grid}")
    opened()[1].save(run_of(LINE, "RR"))
    _, store = opened()
    assert [loaded(store, record).route for record in store.unfinished()] == ["RR", "R"]


@pytest.mark.parametrize("change", ["attempts = -1", "attempts = 9e999", "edition = 'x'"])
def test_a_spoilt_history_gives_way_to_the_next_one(opened, change):
    HistoryStore(opened()[0]).number(run_of(LINE, "R"))
    sql(f"UPDATE histories SET {change}")
    HistoryStore(opened()[0]).number(run_of(LINE, "R"))
    assert HistoryStore(opened()[0]).attempts_on(maze_of(LINE)) == 1
