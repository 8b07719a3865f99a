import subprocess
import sys

import pytest

from game.core.run import Origin
from game.storage import schema
from game.storage.files import Trouble, database_path
from game.storage.runs import UNFINISHED_KEPT
from game.storage.settings import Settings, change_settings, load_settings, stored_language
from tests.storage.support import resume_latest, sql
from tests.support import ROOT, loaded, run_of

LINE = "S...G"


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
    database, first = opened()
    mine = run_of(LINE, "RRR")
    first.save(mine)
    _, second = opened()
    theirs = resume_latest(second)
    mine.move("R")
    first.save(mine)
    for move in "LRR":
        theirs.move(move)
        second.save(theirs)
    database.flush()
    assert [record.moves for record in first.finished()] == [6, 4]
    assert first.latest_unfinished() is None


@pytest.mark.sweep
def test_processes_that_start_and_write_at_once_lose_nothing(opened):
    program = """
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore
from tests.support import run_of
print(flush=True), input()
database = Database(database_path())
for _ in range(25):
    RunStore(database).save(run_of("SG", "R"))
    database.flush()
database.close()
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


def test_a_newer_database_is_left_untouched(opened, home):
    opened()[0].close()
    sql(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = {path: path.read_bytes() for path in home.iterdir()}
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    assert database.trouble is Trouble.NEWER
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_two_windows_only_overwrite_the_settings_that_they_change(opened):
    (first, _), (second, _) = opened(), opened()
    change_settings(first, Settings(), language="ja")
    change_settings(second, Settings(), volume=2)
    sql("""INSERT INTO settings VALUES ('muted', '"loud"'), ('later', '1'), ('theme', '{')""")
    sql("INSERT INTO settings VALUES ('custom_width', '-3'), ('custom_method', '\"none\"')")
    first.flush()
    assert load_settings(first) == Settings(language="ja", volume=2)
    assert stored_language(database_path()) == "ja"


def test_a_long_run_writes_only_what_changed_and_comes_back_whole(opened):
    (database, store), (other_database, other) = opened(), opened()
    run = run_of(LINE, "RL" * 5000)

    def rows_written():
        before = database.read("SELECT total_changes()")[0][0]
        store.save(run)
        written = database.read("SELECT total_changes()")[0][0] - before
        other_database.flush()
        assert loaded(other, other.unfinished()[0]).route == run.route
        return written

    assert rows_written() > 20
    run.move("R")
    assert rows_written() <= 3
    for _ in range(1201):
        run.undo()
    for move in "RRLL" * 400:
        run.move(move)
    assert rows_written() < 12
    resume_latest(other)
    database.flush()
    run.move("R")
    assert rows_written() > 20


def test_the_journal_is_one_that_works_in_a_network_folder(opened, home):
    opened()[0].close()
    sql("PRAGMA journal_mode = WAL")
    opened()[1].save(run_of(LINE, "R"))
    assert sql("PRAGMA journal_mode") == [("delete",)]
    assert not list(home.glob("*-wal"))
