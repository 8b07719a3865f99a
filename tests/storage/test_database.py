import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from game.core.play.run import Origin
from game.storage import schema
from game.storage.database import Database, Trouble
from game.storage.paths import database_path
from game.storage.runs import UNFINISHED_KEPT, RunStore
from game.storage.settings import Settings, change_settings, load_settings, stored_language
from tests.support import ROOT, run_of

LINE = "S...G"


@pytest.fixture
def opened():
    """Opens the database as one more window would."""
    databases = []

    def open_one():
        databases.append(Database(database_path()))
        return databases[-1], RunStore(databases[-1])

    yield open_one
    for database in databases:
        database.close()


def sql(statement):
    with closing(sqlite3.connect(database_path())) as connection, connection:
        return connection.execute(statement).fetchall()


def resume_latest(store):
    record = store.latest_unfinished()
    return store.resume(record, store.load(record))


def test_finished_runs_come_back_newest_first(opened, home):
    _, store = opened()
    store.save(run_of(LINE, "RRRR"))
    store.save(run_of(LINE, "RLRRRR", "hard"))
    assert [(r.origin.level, r.moves, r.par) for r in opened()[1].finished()] == [
        ("hard", 6, 4),
        ("easy", 4, 4),
    ]
    assert (home / "meiro.db").exists()
    assert sql("PRAGMA user_version") == [(schema.VERSION,)]


def test_the_best_is_fewest_over_par_then_quickest_and_never_hinted_or_in_fog(opened):
    _, store = opened()
    for route, seconds, hinted, fog in [
        ("RRRR", 1, True, False),
        ("RRRR", 2, False, True),
        ("RLRRRR", 9, False, False),
        ("RLRRRR", 7, False, False),
        ("RLRLRRRR", 3, False, False),
    ]:
        run = run_of(LINE, route)
        run.seconds, run.hinted, run.origin = seconds, hinted, Origin("easy", fog=fog)
        store.save(run)
    assert store.best(Origin("easy")).seconds == 7
    assert store.best(Origin("easy", fog=True)).seconds == 2
    assert store.best(Origin("hard")) is None


def test_a_run_in_progress_resumes_whole(opened):
    run = run_of(LINE, "RRR")
    run.undo()
    run.seconds, run.hinted = 12.5, True
    opened()[1].save(run)
    _, store = opened()
    resumed = resume_latest(store)
    assert (resumed.maze, resumed.steps, resumed.seconds) == (run.maze, run.steps, 12.5)
    assert (resumed.hinted, resumed.undone, store.finished()) == (True, True, [])


def test_two_windows_that_continue_one_run_each_keep_their_own(opened):
    (_, first), (_, second) = opened(), opened()
    mine = run_of(LINE, "RRR")
    first.save(mine)
    theirs = resume_latest(second)
    mine.move("R")
    first.save(mine)
    for move in "LRR":
        theirs.move(move)
        second.save(theirs)
    assert [record.moves for record in first.finished()] == [6, 4]
    assert first.latest_unfinished() is None


def test_processes_that_start_and_write_at_once_lose_nothing(opened):
    program = """
from game.storage.database import Database
from game.storage.paths import database_path
from game.storage.runs import RunStore
from tests.support import run_of
print(flush=True), input()
store = RunStore(Database(database_path()))
for _ in range(25):
    store.save(run_of("SG", "R"))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT, "bufsize": 0}
    windows = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _ in range(4)]
    for window in windows:
        window.stdout.readline()
    for window in windows:
        window.stdin.write(b"\n")
    for window in windows:
        window.communicate(timeout=60)
    assert len(opened()[1].finished()) == 100


def test_old_unfinished_runs_are_pruned_but_never_finished_ones(opened):
    _, store = opened()
    store.save(run_of(LINE, "RRRR"))
    for _ in range(UNFINISHED_KEPT + 5):
        store.save(run_of(LINE, "R"))
    assert sql("SELECT finished, count(*) FROM runs GROUP BY finished") == [(0, UNFINISHED_KEPT), (1, 1)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside(opened, damage):
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    database.close()
    damaged = damage(database_path().read_bytes())
    for number in (1, 2):
        database_path().write_bytes(damaged)
        database, store = opened()
        assert database.trouble is Trouble.DAMAGED
        assert database.set_aside_as.name == f"meiro.db.damaged-{number}"
        assert database.set_aside_as.read_bytes() == damaged
        assert store.save(run_of(LINE, "RRRR"))
        database.close()


def test_a_newer_database_is_left_untouched(opened, home):
    opened()[0].close()
    sql(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = {path: path.read_bytes() for path in home.iterdir()}
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    assert database.trouble is Trouble.NEWER
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_with_nowhere_to_write_the_records_last_until_the_window_closes(opened, home):
    home.write_text("a file where the folder should be")
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    assert (database.trouble, len(store.finished())) == (Trouble.CANNOT_SAVE, 1)


def test_what_a_full_disk_refused_is_written_once_there_is_room(opened):
    database, store = opened()
    database.read("PRAGMA max_page_count = 1")
    assert not store.save(run_of(LINE, "RL" * 9000 + "RRRR"))
    assert database.trouble is Trouble.CANNOT_SAVE
    database.read("PRAGMA max_page_count = 1000")
    assert store.save(run_of(LINE, "RRRR"))
    assert (database.trouble, len(store.finished())) == (None, 2)


@pytest.mark.parametrize(
    "change",
    [
        "stretches SET route = 'U'",
        "runs SET moves = 2",
        "stretches SET times = x''",
        "mazes SET grid = x'00'",
        "mazes SET grid = 'text'",
    ],
)
def test_a_saved_run_that_makes_no_sense_is_not_resumed(opened, change):
    _, store = opened()
    store.save(run_of(LINE, "R"))
    sql(f"UPDATE {change}")
    assert resume_latest(store) is None


def test_two_windows_only_overwrite_the_settings_that_they_change(opened):
    (first, _), (second, _) = opened(), opened()
    change_settings(first, Settings(), language="ja")
    change_settings(second, Settings(), volume=2)
    sql("""INSERT INTO settings VALUES ('muted', '"loud"'), ('later', '1'), ('theme', '{')""")
    assert load_settings(first) == Settings(language="ja", volume=2)
    assert stored_language(database_path()) == "ja"


def test_a_long_run_writes_only_what_changed_and_comes_back_whole(opened):
    (database, store), (_, other) = opened(), opened()
    run = run_of(LINE, "RL" * 5000)

    def rows_written():
        before = database.read("SELECT total_changes()")[0][0]
        store.save(run)
        assert other.load(other.unfinished()[0]).route == run.route
        return database.read("SELECT total_changes()")[0][0] - before

    assert rows_written() > 20
    run.move("R")
    assert rows_written() <= 3
    for _ in range(1201):
        run.undo()
    for move in "RRLL" * 400:
        run.move(move)
    assert rows_written() < 12
    resume_latest(other)
    run.move("R")
    assert rows_written() > 20
