"""Writes that the file refuses wait until it takes them."""

import shutil
import threading

import pytest

from game.storage import database as database_module
from game.storage import files
from game.storage.files import Trouble
from game.storage.histories import HistoryStore
from game.storage.settings import Settings, change_settings, load_settings
from tests.storage.support import locked, sql
from tests.support import maze_of, run_of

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
    assert store.load(store.latest_unfinished()).route == run.route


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


def test_a_write_that_waited_does_not_erase_the_help_that_another_window_gave(opened):
    maze = maze_of(LINE)
    (database, _), (other, _) = opened(), opened()
    with locked():
        HistoryStore(database).nudge_was_given(maze)
    HistoryStore(other).route_was_shown(maze)
    assert database.flush()
    history = HistoryStore(opened()[0]).of(maze)
    assert (history.is_hinted, history.is_nudged) == (True, True)


@pytest.mark.parametrize(
    ("pragma", "trouble"), [("max_page_count = 1", Trouble.FULL), ("query_only = 1", Trouble.READ_ONLY)]
)
def test_a_full_disk_and_a_read_only_file_are_told_apart(opened, monkeypatch, pragma, trouble):
    def open_limited(path, open_checked=files.open_checked):
        connection = open_checked(path)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    opened()
    with monkeypatch.context() as patch:
        patch.setattr(files, "open_checked", open_limited)
        database, store = opened()
        store.save(run_of(LINE, "RL" * 9000 + "RRRR"))
        assert (database.trouble, database.set_aside_as) == (trouble, None)
    assert database.flush()
    assert sql("SELECT moves FROM runs") == [(18_004,)]


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows can't delete an open file")
def test_a_folder_that_is_deleted_during_play_comes_back_whole(opened, home):
    _, store = opened()
    store.save(run_of(LINE, "RRRR"))
    shutil.rmtree(home)
    store.save(run_of(LINE, "RLRRRR"))
    _, store = opened()
    assert [store.load(record).route for record in store.finished()] == ["RLRRRR", "RRRR"]


def test_in_the_background_a_write_does_not_wait_for_the_file_and_is_retried(opened, monkeypatch):
    monkeypatch.setattr(database_module, "SYNC_SECONDS", 0.01)
    database, store = opened()
    flush, threads, failed, saved = database.flush, set(), threading.Event(), threading.Event()

    def watched_flush():
        threads.add(threading.current_thread())
        if not flush():
            failed.set()
        elif failed.is_set():
            saved.set()

    monkeypatch.setattr(database, "flush", watched_flush)
    with locked():
        database.flush_in_background()
        store.save(run_of(LINE, "RRRR"))
        assert failed.wait(60)
    assert saved.wait(60)
    assert sql("SELECT moves FROM runs") == [(4,)]
    assert threading.current_thread() not in threads


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows can't delete an open file")
def test_a_deleted_folder_comes_back_though_nothing_more_is_written(opened, home):
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    shutil.rmtree(home)
    database.close()
    assert len(opened()[1].finished()) == 1


def test_an_unexpected_error_is_reported_and_does_not_end_the_retries(opened, monkeypatch, capsys):
    monkeypatch.setattr(database_module, "SYNC_SECONDS", 0.01)
    database, store = opened()
    synchronise, troubles, saved = database._synchronise, [], threading.Event()

    def fail_twice():
        troubles.append(database.trouble)
        if len(troubles) <= 2:
            raise MemoryError
        synchronise()
        saved.set()

    monkeypatch.setattr(database, "_synchronise", fail_twice)
    with database._file_lock:
        database.flush_in_background()
        store.save(run_of(LINE, "RRRR"))
    assert saved.wait(10)
    assert (troubles[1], sql("SELECT moves FROM runs")) == (Trouble.UNREACHABLE, [(4,)])
    assert capsys.readouterr().err.count("Traceback") == 1
