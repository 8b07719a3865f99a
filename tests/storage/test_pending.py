"""Writes that the file refuses wait until it takes them."""

import errno
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from game.storage import database as database_module
from game.storage import files
from game.storage.database import Database
from game.storage.files import Trouble, database_path
from game.storage.histories import HistoryStore
from game.storage.runs import RunStore
from game.storage.settings import Settings, change_settings, load_settings
from tests.storage.support import locked, sql
from tests.support import loaded, maze_of, run_of

LINE = "S...G"
pytestmark = pytest.mark.usefixtures("impatient")


def test_what_was_written_during_a_lock_shows_at_once_and_is_saved_after_it(opened):
    database, store = opened()
    with locked():
        store.save(run_of(LINE, "RRRR"))
        change_settings(database, Settings(), volume=2)
        assert (database.trouble, len(store.finished())) == (Trouble.LOCKED, 1)
    assert database.flush()
    later, store = opened()
    assert (database.trouble, len(store.finished()), load_settings(later).volume) == (None, 1, 2)


def test_a_long_run_that_waited_is_saved_whole(opened):
    database, store = opened()
    run = run_of(LINE, "R")
    with locked():
        for undone, made in [(0, "RL" * 300), (0, "RL" * 300), (0, "RL"), (800, "LR" * 100), (0, "RL")]:
            for _ in range(undone):
                run.undo()
            for move in made:
                run.move(move)
            store.save(run)
    database.flush()
    _, store = opened()
    assert loaded(store, store.latest_unfinished()).route == run.route


def test_a_file_that_is_locked_at_the_start_shows_its_records_and_gains_the_new_ones(opened):
    opened()[1].save(run_of(LINE, "RRRR"))
    with locked():
        database, store = opened()
        store.save(run_of(LINE, "RLRRRR"))
        assert (database.trouble, len(store.finished())) == (Trouble.LOCKED, 2)
    database.flush()
    assert sql("SELECT moves FROM runs ORDER BY rowid") == [(4,), (6,)]


def test_a_folder_that_could_not_be_made_at_the_start_is_tried_again(opened, home):
    home.write_text("a file where the folder should be")
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    assert (database.trouble, len(store.finished())) == (Trouble.UNREACHABLE, 1)
    home.unlink()
    assert database.flush()
    assert sql("SELECT moves FROM runs") == [(4,)]


def test_a_waiting_write_still_shows_once_the_file_has_been_read(opened, home):
    """As when a network folder is connected after the game has started."""
    earlier, store = opened()
    store.save(run_of(LINE, "RRRR"))
    earlier.close()
    away = home.rename(home.with_name("away"))
    home.write_text("a file where the folder should be")
    database, store = opened()
    store.save(run_of(LINE, "RLRRRR"))
    home.unlink()
    away.rename(home)
    assert database.flush()
    assert [record.moves for record in store.finished()] == [6, 4]


def test_a_count_that_is_out_of_date_does_not_erase_the_attempts_of_another_window(opened):
    (database, _), (other, _) = opened(), opened()
    assert HistoryStore(database).attempts_on(maze_of(LINE)) == 0
    for _ in range(3):
        HistoryStore(other).number(run_of(LINE, "R"))
    HistoryStore(database).number(run_of(LINE, "R"))
    assert HistoryStore(opened()[0]).attempts_on(maze_of(LINE)) >= 3


@pytest.mark.parametrize(
    ("pragma", "trouble"), [("max_page_count = 1", Trouble.FULL), ("query_only = 1", Trouble.READ_ONLY)]
)
def test_a_full_disk_and_a_read_only_file_are_told_apart(opened, monkeypatch, pragma, trouble):
    def open_limited(path, patience, open_current=files.open_current):
        connection = open_current(path, patience)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    opened()
    with monkeypatch.context() as patch:
        patch.setattr(files, "open_current", open_limited)
        database, store = opened()
        store.save(run_of(LINE, "RL" * 9000 + "RRRR"))
        assert (database.trouble, database.set_aside_as) == (trouble, None)
    assert database.flush()
    assert sql("SELECT moves FROM runs") == [(18_004,)]


def eventually(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_write_is_retried_unasked(monkeypatch):
    monkeypatch.setattr(database_module, "LOOK_SECONDS", 0.01)
    with closing(Database(database_path())) as database:
        database.flush()
        with locked():
            RunStore(database).save(run_of(LINE, "RRRR"))
            eventually(lambda: database.trouble is Trouble.LOCKED)
        eventually(lambda: database.trouble is None)
        assert sql("SELECT moves FROM runs") == [(4,)]


@pytest.mark.parametrize(("platform", "trouble"), [("win32", Trouble.LOCKED), ("linux", Trouble.READ_ONLY)])
def test_a_refusal_on_windows_in_a_folder_that_can_be_written_is_a_lock(
    opened, monkeypatch, platform, trouble
):
    opened()[0].close()
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    refusal = PermissionError(errno.EACCES, "the file is being used by another process")
    assert files.trouble_of(refusal, database_path()) is trouble
    assert files.trouble_of(refusal, database_path().parent / "closed" / "meiro.db") is Trouble.READ_ONLY


def test_a_commit_asks_macos_for_a_full_sync(opened):
    assert opened()[0].read("PRAGMA fullfsync")[0][0] == 1


def test_a_bug_in_a_write_is_reported_and_does_not_end_the_saving(opened, capsys):
    database, store = opened()
    Database.change(database, lambda connection: 1 / 0)
    database.read("SELECT 1")
    assert database.trouble is Trouble.UNREACHABLE
    store.save(run_of(LINE, "RRRR"))
    assert (database.trouble, sql("SELECT moves FROM runs")) == (None, [(4,)])
    assert "ZeroDivisionError" in capsys.readouterr().err
