"""Before the file has been checked and copied, it gives the same answers as after."""

from contextlib import closing

from game.core.run import Origin
from game.storage import files
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore
from tests.storage.support import sql
from tests.support import released_database, run_of


def lazy():
    return closing(Database(database_path(), is_lazy=True))


def test_reading_needs_no_check_and_skips_unsound_rows(opened, monkeypatch):
    with released_database("database.sql", "release2"):
        sql("UPDATE runs SET begun_on = '2026-02-30' WHERE rowid = (SELECT max(rowid) FROM runs)")
    database, store = opened()
    assert database.unsound_rows == 1
    with lazy() as database, monkeypatch.context() as patch:
        patch.setattr(files, "open_checked", None)
        early = RunStore(database)
        assert (early.finished(), early.unfinished()) == (store.finished(), store.unfinished())


def test_a_best_run_is_found_without_reading_the_others(opened):
    _, store = opened()
    store.save(run_of("S.G", "RR"))
    columns = ", ".join(name for (name,) in sql("SELECT name FROM pragma_table_info('runs') WHERE cid > 0"))
    for _ in range(10):
        sql(f"INSERT INTO runs SELECT hex(randomblob(16)), {columns} FROM runs")
    with lazy() as database:
        steps = []
        database._unchecked_file.set_progress_handler(lambda: steps.append(1), 1)
        assert RunStore(database).best(Origin("easy")).moves == 2
    assert 0 < len(steps) < 1024


def test_an_early_write_shows_among_the_records_and_is_kept(opened):
    opened()[1].save(run_of("S.G", "RR"))
    with lazy() as database:
        database.flush_in_background()
        store = RunStore(database)
        store.save(run_of("S.G", "RLRR"))
        assert [record.moves for record in store.finished()] == [4, 2]
    assert sql("SELECT moves FROM runs ORDER BY rowid") == [(2,), (4,)]


def test_an_early_read_that_meets_damage_waits_for_the_repair(opened):
    database, store = opened()
    store.save(run_of("S.G", "R"))
    database.close()
    ((root,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs'")
    data = database_path().read_bytes()
    database_path().write_bytes(data[: (root - 1) * 4096] + bytes(4096) + data[root * 4096 :])
    with lazy() as database:
        database.flush_in_background()
        assert RunStore(database).latest_unfinished().moves == 1
