"""Which stored run counts as the best, the latest or the one to keep."""

from contextlib import closing
from datetime import date

import pytest

from game.core.run import Origin
from game.play.daily import daily_streak
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import UNFINISHED_KEPT, RunStore
from tests.support import loaded, released_file, run_of

LINE = "S...G"


@pytest.fixture
def store():
    with closing(Database(database_path())) as database:
        yield RunStore(database)


def saved(store, route, text=LINE, **fields):
    run = run_of(text, route)
    for name, value in fields.items():
        setattr(run, name, value)
    store.save(run)
    return run


@pytest.mark.parametrize("help_given", ["hinted", "nudged"])
def test_a_run_with_help_is_not_the_best(store, help_given):
    unaided = saved(store, "RLRRRR")
    saved(store, "RRRR", **{help_given: True})
    assert store.best(unaided.origin).moves == 6


def test_a_puzzle_keeps_its_most_stars_whatever_is_played_before_or_after(store):
    for route in ("RLRRRR", "RRRR", "RLRRRR"):
        saved(store, route, origin=Origin("puzzle", name="01"))
    saved(store, "RLRRRR", origin=Origin("puzzle", name="02"))
    assert store.stars("puzzle") == {"01": 3, "02": 1}


def test_a_hinted_run_at_par_is_on_record_with_one_star(store):
    saved(store, "RRRR", hinted=True)
    assert [record.stars for record in store.finished()] == [1]


def test_par_on_a_long_maze_beats_fewer_moves_on_a_short_one(store):
    saved(store, "RLRR", "S.G")
    saved(store, "RRRRRR", "S.....G")
    assert store.best(Origin("easy")).moves == 6


def test_each_puzzle_has_its_own_best(store):
    first, second = Origin("puzzle", name="01"), Origin("puzzle", name="02")
    saved(store, "RRRR", origin=first)
    saved(store, "RLRRRR", origin=second)
    assert (store.best(first).moves, store.best(second).moves) == (4, 6)


def test_the_unfinished_run_that_is_pruned_is_the_oldest_even_if_the_clock_runs_backwards(store, monkeypatch):
    for number in range(UNFINISHED_KEPT + 1):
        monkeypatch.setattr("time.time", lambda now=1e9 - number: now)
        saved(store, "R", seconds=number)
    assert [record.seconds for record in store.unfinished()] == list(range(UNFINISHED_KEPT, 0, -1))


def test_practice_is_still_practice_when_it_is_continued(store):
    saved(store, "RRR", practice=True)
    record = store.latest_unfinished()
    run = store.resume(record, loaded(store, record))
    run.move("R")
    store.save(run)
    assert (run.finished, store.finished()) == (True, [])


def test_a_run_without_a_move_does_not_hide_one_that_has_some(store):
    saved(store, "RR")
    saved(store, "", hinted=True)
    assert store.latest_unfinished().moves == 2


@pytest.mark.parametrize(("route", "marks"), [("RL" * 9, {"practice": True}), ("", {}), ("R", {})])
def test_work_is_not_pushed_out_by_practice_or_by_runs_that_were_hardly_begun(store, route, marks):
    saved(store, "RL" * 75)
    for _ in range(UNFINISHED_KEPT + 1):
        saved(store, route, **marks)
    assert [record.moves for record in store.unfinished()] == [len(route)] * UNFINISHED_KEPT + [150]


@pytest.mark.parametrize(
    ("begun_on", "finished_on", "streak"),
    [
        (None, "2030-01-07", 1),
        ("2030-01-06", "2030-01-07", 1),
        ("2030-01-07", "2030-01-20", 1),
        ("2030-01-09", "2030-01-09", 0),
    ],
)
def test_a_daily_of_version_3_keeps_its_edition_and_its_place_in_the_streak(begun_on, finished_on, streak):
    with released_file("database.sql", "release3") as file, file:
        file.execute("DELETE FROM facts")
        file.execute(
            "UPDATE runs SET name = '2030-01-07', edition = 2, begun_on = ?, utc_offset = 0,"
            " saved_at = strftime('%s', ?) + 0 WHERE level = 'daily'",
            [begun_on, finished_on],
        )
    with closing(Database(database_path())) as database:
        runs, day = RunStore(database), date(2030, 1, 7)
        assert (runs.daily_edition(day), daily_streak(runs, day)) == (2, streak)
