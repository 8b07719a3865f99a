"""The backups, and what they and the copy in memory bring back."""

import os
import shutil
import subprocess
import sys
import threading
import time

import pytest

from game.storage import backups, schema
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore
from game.storage.settings import Settings, change_settings
from tests.storage.support import sql
from tests.support import ROOT, released_database, run_of

LINE = "S...G"
posix_only = pytest.mark.skipif("sys.platform == 'win32'", reason="Windows can't rename an open file")


def play(opened, runs):
    database, store = opened()
    for _ in range(runs):
        store.save(run_of(LINE, "RRRR"))
    database.close()


def runs_in_backups():
    present = [path for path in backups.paths(database_path()) if path.exists()]
    return [sql("SELECT count(*) FROM runs", path)[0][0] for path in present]


def next_day():
    for path in database_path().parent.iterdir():
        os.utime(path, (time.time(), path.stat().st_mtime - 2 * 86_400))


def spoil(change):
    database_path().write_bytes(change(database_path().read_bytes()))


DAMAGES = {
    "zeroed": lambda data: bytes(len(data)),
    "halved": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "senseless version": lambda data: data[:60] + b"\1" + data[61:],
}


def test_there_is_one_backup_a_day_and_the_last_two_are_kept(opened):
    play(opened, 1)
    play(opened, 1)
    assert runs_in_backups() == [1]
    for _ in range(2):
        next_day()
        play(opened, 1)
    assert runs_in_backups() == [4, 3]


def test_a_window_makes_its_backup_unasked_and_off_its_own_thread(opened, monkeypatch):
    play(opened, 1)
    next_day()
    back_up, threads, done = backups.back_up, [], threading.Event()

    def watched(*arguments):
        back_up(*arguments)
        threads.append(threading.current_thread())
        done.set()

    monkeypatch.setattr(backups, "back_up", watched)
    database = Database(database_path(), is_lazy=True)
    database.flush_in_background()
    assert done.wait(60)
    assert (runs_in_backups(), threading.current_thread() in threads) == ([1, 1], False)
    database.close()


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_file_that_was_damaged_while_closed_comes_back(opened, damage):
    play(opened, 38)
    spoil(DAMAGES[damage])
    damaged = database_path().read_bytes()
    database, store = opened()
    assert [store.load(record).route for record in store.finished()] == ["RRRR"] * 38
    assert (database.trouble, database.set_aside_as.read_bytes()) == (None, damaged)
    assert "backup of" in str(database.trouble_message)


def test_what_can_still_be_read_is_added_to_the_backup_in_order(opened):
    play(opened, 100)
    play(opened, 100)
    ids = [run for (run,) in sql("SELECT id FROM runs ORDER BY rowid DESC")]
    data = database_path().read_bytes()
    pages = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    (lost,) = [page for page in pages if f"{ids[150]}easy".encode() in page and page[0] == 13]
    spoil(lambda data: data.replace(lost, bytes(4096)))
    database, store = opened()
    assert (bool(database.set_aside_as), [record.id for record in store.finished()]) == (True, ids)


def test_a_damaged_backup_gives_way_to_the_older_one(opened):
    play(opened, 1)
    next_day()
    play(opened, 1)
    backups.paths(database_path())[0].write_bytes(b"?" * 5000)
    spoil(DAMAGES["zeroed"])
    assert len(opened()[1].finished()) == 1


def test_deleting_the_file_starts_afresh_and_leaves_the_backup(opened):
    play(opened, 3)
    database_path().unlink()
    for _ in range(2):
        next_day()
        database, store = opened()
        change_settings(database, Settings(), volume=2)
        assert (store.finished(), database.trouble_message) == ([], None)
        database.close()
    assert runs_in_backups() == [3]


def test_a_file_that_is_damaged_after_opening_does_not_replace_the_backup(opened):
    play(opened, 100)
    next_day()
    database, _ = opened()
    ((root,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs_by_maze'")
    spoil(
        lambda data: data[:24] + bytes(4) + data[28 : (root - 1) * 4096] + bytes(4096) + data[root * 4096 :]
    )
    database._back_up()
    assert runs_in_backups() == [100]


@pytest.mark.parametrize(("release", "version"), [("release1", 1), ("release2", 2)])
def test_the_file_is_backed_up_before_a_migration(release, version):
    with released_database("database.sql", release):
        assert sql("PRAGMA user_version", backups.paths(database_path())[0]) == [(version,)]
        assert sql("PRAGMA user_version") == [(schema.VERSION,)]


def test_a_higher_version_without_our_tables_is_damage(opened, home):
    home.mkdir()
    sql(f"PRAGMA user_version = {schema.VERSION + 1}")
    database, _ = opened()
    assert (database.trouble, bool(database.set_aside_as)) == (None, True)


@posix_only
@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("later_runs", [0, 1])
def test_a_file_that_is_damaged_during_play_is_written_again(opened, damage, later_runs):
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    spoil(lambda data: DAMAGES[damage](data[:24] + bytes(4) + data[28:]))
    for _ in range(later_runs):
        store.save(run_of(LINE, "RRRR"))
    database.close()
    assert "damaged" in str(database.trouble_message)
    assert sql("SELECT count(*) FROM runs") == [(1 + later_runs,)]


@posix_only
def test_a_file_that_is_replaced_by_a_rename_gains_what_it_lacks(opened, home):
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    synced = shutil.copy(database_path(), home / "synced")
    elsewhere = Database(synced)
    RunStore(elsewhere).save(run_of(LINE, "RLRRRR"))
    elsewhere.close()
    store.save(run_of(LINE, "RLRLRRRR"))
    synced.replace(database_path())
    store.save(run_of(LINE, "RLRLRLRRRR"))
    assert database.trouble_message is None
    assert sql("SELECT moves FROM runs ORDER BY moves") == [(4,), (6,), (8,), (10,)]


def test_processes_that_meet_a_damaged_file_together_repair_it_once(opened, home):
    program = """
from game.storage import database, files, runs
from tests.support import run_of
repair = database.Database._repair
def repair_when_told(self):
    print(flush=True), input()
    repair(self)
database.Database._repair = repair_when_told
opened = database.Database(files.database_path())
runs.RunStore(opened).save(run_of("SG", "R"))
opened.close()
"""
    play(opened, 5)
    spoil(DAMAGES["zeroed"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT, "bufsize": 0}
    windows = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _ in range(2)]
    for window in windows:
        window.stdout.readline()
    for window in windows:
        window.stdin.write(b"\n")
    for window in windows:
        window.communicate(timeout=60)
    assert [path.name for path in home.glob("*damaged*")] == ["meiro.db.damaged-1"]
    assert len(opened()[1].finished()) == 7
