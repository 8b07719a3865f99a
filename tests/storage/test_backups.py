"""What the backup brings back, what the player is told, and what it costs."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from game.cli import main
from game.editor.drafts import StoredDraft, discard_draft, load_drafts, store_draft
from game.storage import files, schema
from game.storage.backups import backup_path, daily_backups
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.settings import Settings, change_settings, load_settings
from tests.storage.support import DAMAGES, locked, spoil, sql
from tests.support import ROOT, loaded, maze_of, released_file, run_of

LINE = "S...G"


def play(opened, runs):
    database, store = opened()
    for _ in range(runs):
        store.save(run_of(LINE, "RRRR"))
    database.close()


@pytest.mark.parametrize("damage", ["zeroed", "halved", "senseless version"])
def test_a_damaged_file_is_set_aside_and_the_player_is_told_what_came_back(opened, damage):
    play(opened, 11)
    spoil(DAMAGES[damage])
    damaged = database_path().read_bytes()
    database, store = opened()
    assert [loaded(store, record).route for record in store.finished()] == ["RRRR"] * 11
    assert database.set_aside_as.read_bytes() == damaged
    assert database.notice() == (
        "Saved data was damaged, and is now meiro.db.damaged-1. Brought back: 11 finished runs."
    )


def test_a_deleted_file_comes_back_with_its_settings_and_the_run_to_continue(opened):
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    store_draft(database, StoredDraft("draft", maze_of(LINE), {}))
    store.save(run_of(LINE, "RR"))
    change_settings(database, Settings(), volume=2)
    database.close()
    database_path().unlink()
    database, store = opened()
    assert database.notice() == "Brought back from the backup: 1 finished run, 1 draft."
    assert (loaded(store, store.latest_unfinished()).route, load_settings(database).volume) == ("RR", 2)
    database.close()
    assert opened()[0].notice() == ""


def test_the_records_command_brings_back_a_deleted_file_too(opened, capsys):
    play(opened, 2)
    database_path().unlink()
    assert main(["records", "--json"]) == 0
    printed = capsys.readouterr()
    assert (len(json.loads(printed.out)), "2 finished runs" in printed.err) == (2, True)


def test_deleting_the_whole_folder_starts_afresh(opened, home):
    play(opened, 2)
    shutil.rmtree(home)
    database, store = opened()
    assert (store.finished(), database.notice()) == ([], "")


def test_rows_that_another_program_deleted_come_back_at_the_check(opened):
    play(opened, 3)
    sql("DELETE FROM runs")
    database, store = opened()
    database.check()
    assert [loaded(store, record).route for record in store.finished()] == ["RRRR"] * 3


def test_a_page_that_is_spoilt_out_of_sight_is_found_in_a_quiet_moment(opened):
    play(opened, 3)
    ((root,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs_by_maze'")
    spoil(lambda data: data[: (root - 1) * 4096] + bytes(4096) + data[root * 4096 :])
    database, store = opened()
    assert database.set_aside_as is None
    database._ask(database._use_quiet_moment).result()
    assert (bool(database.set_aside_as), len(store.finished())) == (True, 3)


def test_a_read_that_meets_damage_waits_for_the_repair(opened):
    play(opened, 3)
    ((root,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs'")
    spoil(lambda data: data[: (root - 1) * 4096] + bytes(4096) + data[root * 4096 :])
    database, store = opened()
    assert (len(store.finished()), database.trouble) == (3, None)


def test_a_run_that_is_finished_while_the_file_is_locked_reaches_the_backup(opened, impatient):
    database, store = opened()
    with locked():
        store.save(run_of(LINE, "RRRR"))
        database.close()
    assert sql("SELECT count(*) FROM runs") == [(0,)]
    assert len(opened()[1].finished()) == 1


def test_a_locked_backup_stops_no_saving_and_catches_up_later(opened, impatient):
    database, store = opened()
    with locked(path=backup_path(database_path())):
        store.save(run_of(LINE, "RRRR"))
        assert (database.trouble, sql("SELECT count(*) FROM runs")) == (None, [(1,)])
        assert "their backup can't be written" in database.notice()
    database._ask(database._use_quiet_moment).result()
    assert (sql("SELECT count(*) FROM runs", backup_path(database_path())), database.notice()) == ([(1,)], "")


def test_a_run_is_kept_if_an_older_copy_arrives_at_any_statement_of_its_save(opened, monkeypatch):
    def connect(*arguments, connect=files.connect):
        connection = connect(*arguments)
        connection.set_trace_callback(before_statement)
        return connection

    def before_statement(statement):
        # The reads of a merge are many and alike, so only the ends of transactions are tried.
        if statement.startswith(("BEGIN", "COMMIT", "ATTACH", "DETACH")) and accidents and accidents.pop():
            database_path().write_bytes(older)

    accidents = []
    play(opened, 1)
    older = database_path().read_bytes()
    monkeypatch.setattr(files, "connect", connect)
    for played in range(1, 7):
        database, store = opened()
        database.check()
        accidents = [True] + [False] * (played - 1)
        store.save(run_of(LINE, "RRRR"))
        database.close()
        assert accidents == []
        database, store = opened()
        database.check()
        assert [loaded(store, record).route for record in store.finished()] == ["RRRR"] * (played + 1)
        database.close()


def test_nothing_is_said_to_have_come_back_after_a_mere_lock(opened, impatient):
    database, store = opened()
    with locked():
        store.save(run_of(LINE, "RRRR"))
    assert (database.flush(), database.notice(), len(store.finished())) == (True, "", 1)


def test_the_notice_is_of_the_latest_accident_alone(opened):
    play(opened, 2)
    older = database_path().read_bytes()
    play(opened, 3)
    spoil(DAMAGES["zeroed"])
    database, _ = opened()
    database_path().write_bytes(older)
    database.flush()
    assert database.notice() == "Brought back from the backup: 3 finished runs."


def test_a_newer_meiros_backup_is_left_alone(opened):
    play(opened, 2)
    backup = backup_path(database_path())
    sql(f"PRAGMA user_version = {schema.VERSION + 1}", backup)
    before = backup.read_bytes()
    database_path().unlink()
    database, store = opened()
    store.save(run_of(LINE, "RRRR"))
    database.close()
    assert (database.trouble, backup.read_bytes()) == (files.Trouble.NEWER, before)


def test_merging_an_older_copy_reverts_no_draft_and_revives_none(opened, tmp_path):
    database, _ = opened()
    for name in ("edited", "discarded"):
        store_draft(database, StoredDraft(name, maze_of("SG"), {}))
    older = shutil.copy(database_path(), tmp_path / "older.db")
    store_draft(database, StoredDraft("edited", maze_of(LINE), {}))
    discard_draft(database, "discarded")
    added, _ = database.add_records_of(older)
    assert added.total() == 0
    assert {draft.id: draft.maze for draft in load_drafts(database)} == {"edited": maze_of(LINE)}


def test_a_merge_takes_what_a_killed_first_release_left_in_its_log(opened, tmp_path):
    with released_file("database.sql", "release1"):
        pass
    ((runs,),) = sql("SELECT count(*) FROM runs WHERE finished")
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as first_release:
        first_release.execute("PRAGMA journal_mode = WAL")
        first_release.execute("UPDATE runs SET finished = 1")
        for suffix in ("", "-wal"):
            shutil.copy(f"{database_path()}{suffix}", tmp_path / f"other.db{suffix}")
    database_path().unlink()
    added, is_whole = opened()[0].add_records_of(tmp_path / "other.db")
    assert (added["runs"] > runs, is_whole) == (True, True)


def test_the_work_of_a_launch_and_of_a_finish_does_not_grow_with_the_records(opened, monkeypatch):
    def counting(*arguments, connect=files.connect):
        connection = connect(*arguments)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    def work():
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(files, "connect", counting)
            patch.setattr(Database, "_check_until_asked", lambda database, file: None)
            database, store = opened()
            store.save(run := run_of(LINE, "RRRR"))
            store.is_new_best(run)
            database.close()
        return len(steps)

    steps = []
    play(opened, 1)
    with_few = work()
    columns = ", ".join(name for (name,) in sql("SELECT name FROM pragma_table_info('runs') WHERE cid > 0"))
    for _ in range(11):
        sql(f"INSERT INTO runs SELECT hex(randomblob(16)), {columns} FROM runs")
    with closing(Database(database_path())) as database:
        database.check()
    assert sql("SELECT count(*) FROM runs", backup_path(database_path())) == [(4096,)]
    assert work() < 1.1 * with_few


def with_daily_backups():
    """The third release's file and both its backups. The older has a draft that was since discarded."""
    with released_file("database.sql", "release3"):
        pass
    newer, older = (shutil.copy(database_path(), path) for path in daily_backups(database_path()))
    sql("INSERT INTO drafts SELECT 'discarded', avg(saved_at), '{}', 'SG', 0 FROM runs", older)
    sql("DELETE FROM runs WHERE level = 'daily'", newer)
    return [path.read_bytes() for path in (newer, older)]


@pytest.mark.parametrize("accident", ["none", "deleted", "older copy", *DAMAGES])
def test_the_backups_of_the_third_release_are_read_and_left_as_they_are(opened, accident):
    before = with_daily_backups()
    if accident == "deleted":
        database_path().unlink()
    elif accident == "older copy":
        sql("DELETE FROM runs")
        sql("DELETE FROM drafts")
    elif accident in DAMAGES:
        spoil(DAMAGES[accident])
    database, store = opened()
    assert (len(store.finished()), len(load_drafts(database))) == (5, 1)
    assert bool(database.notice()) == (accident != "none")
    assert [path.read_bytes() for path in daily_backups(database_path())] == before


def test_a_draft_comes_back_if_the_third_release_went_on_with_a_new_file(opened):
    with_daily_backups()
    sql("DELETE FROM drafts")
    sql("UPDATE runs SET id = id || 'later', saved_at = saved_at + 86400")
    assert len(load_drafts(opened()[0])) == 1


def test_a_higher_version_without_our_tables_is_damage(opened, home):
    home.mkdir()
    sql(f"PRAGMA user_version = {schema.VERSION + 1}")
    database, _ = opened()
    assert (database.trouble, bool(database.set_aside_as)) == (None, True)


def test_processes_that_meet_a_damaged_file_together_repair_it_once(opened, home):
    program = """
from game.storage import database, files, runs
from tests.support import run_of
def lock_when_told(path, lock=files.folder_lock):
    files.folder_lock = lock
    print(flush=True), input()
    return lock(path)
files.folder_lock = lock_when_told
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
