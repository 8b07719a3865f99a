"""What Meiro promises to keep from one release to the next.

That is what a player stored, the maze that a code or an edition names, JSON fields and exit codes. Wording
and the look of an export are free to change, so they are not here. Each folder holds what one release gave:
`release1` is commit bb9d0ce, `release2` is 2179528 and `release3` is 92362bc.

- `commands.txt`: an exit code, what is kept of the output, its digest and the arguments.
- `codes.txt`, `dailies.txt` and `files.txt`: a digest of a maze, and what names it.
- `database.json`: what the release read from `database.sql`.
"""

import json
import shutil
from contextlib import closing
from dataclasses import asdict
from datetime import date
from pathlib import Path

import pytest

import game
from game.cli import main
from game.core import codes
from game.core.generate.recipe import daily_recipe
from game.core.replays import find_replay
from game.editor.drafts import load_drafts
from game.play.climb import ClimbStore
from game.storage.database import Database
from game.storage.facts import Fact, FactStore
from game.storage.files import database_path
from game.storage.histories import HistoryStore
from game.storage.runs import RunStore
from game.storage.settings import load_settings
from game.ui.input import Action, Keymap
from tests.released.recording import digest, outcome
from tests.support import RELEASED, loaded, released_database, released_file, sampled

RELEASES = ["release1", "release2", "release3"]


def lines(name):
    return [line.split() for line in (RELEASED / name).read_text("utf-8").splitlines()]


def is_slow(code):
    """The second edition searches for its puzzles, and for the tiles of a custom maze."""
    return code[0] == "2" and code[1] not in "01234Z"


def recorded(release):
    return json.loads((RELEASED / release / "database.json").read_bytes())


@pytest.mark.parametrize(
    ("release", "command"),
    sorted({(release, line[3]) for release in RELEASES for line in lines(f"{release}/commands.txt")}),
)
def test_a_command_keeps_its_exit_code_its_maze_and_its_json(release, command):
    for file in (RELEASED / release).glob("*.maze"):
        shutil.copy(file, Path.cwd())
    for status, kept, expected, *arguments in lines(f"{release}/commands.txt"):
        if arguments[0] == command:
            assert outcome(arguments, kept) == (int(status), expected), arguments


@pytest.mark.parametrize(
    ("maze", "code"),
    [
        pytest.param(
            maze,
            code,
            id="-".join([*label, code[:24]]),
            marks=[pytest.mark.sweep] if is_slow(code) and at % 4 else [],
        )
        for release in RELEASES
        for at, (maze, code, *label) in enumerate(lines(f"{release}/codes.txt"))
    ],
)
def test_a_code_names_the_same_maze_and_is_written_the_same(maze, code):
    assert digest(str(game.load(code))) == maze
    assert codes.encode(codes.decode(code)) == code


@pytest.mark.parametrize(
    ("edition", "maze", "code", "day"),
    [
        *sampled([(2, *line) for line in lines("release2/dailies.txt")], every=5),
        *((3, *line) for line in lines("release3/dailies.txt")),
    ],
)
def test_a_date_names_the_same_maze(edition, maze, code, day):
    recipe = daily_recipe(date.fromisoformat(day), edition)
    assert codes.encode(recipe) == code
    assert digest(str(recipe.build())) == maze


@pytest.mark.parametrize(
    ("release", "maze", "name"),
    [(release, *line) for release in RELEASES[1:] for line in lines(f"{release}/files.txt")],
)
def test_a_file_holds_the_same_maze(release, maze, name):
    assert digest(str(game.load(RELEASED / release / name))) == maze


def test_a_replay_holds_the_same_run():
    code, title, route = find_replay((RELEASED / "release3" / "replay.txt").read_text("utf-8"))
    found = {"maze": digest(str(game.load(code))), "title": title, "route": route}
    assert found == recorded("release3")["replay"]


@pytest.mark.parametrize("release", RELEASES)
def test_the_records_are_listed_the_same(capsys, release):
    with released_database("database.sql", release):
        pass
    main(["records", "--json"])
    for now, then in zip(json.loads(capsys.readouterr().out), recorded(release)["records"], strict=True):
        assert now.items() >= then.items()


def assert_is_as_recorded(run, then):
    assert digest(str(run.maze)) == then.pop("maze")
    assert digest(str((run.times, run.continues))) == then.pop("timing")
    assert str(run.begun_on) == then.pop("begun_on")
    assert asdict(run.origin).items() >= then.pop("origin").items()
    assert run.nudged == then.pop("checked")
    assert {name: getattr(run, name) for name in then} == then


def assert_keeps_climb_and_drafts(database, expected):
    climb = ClimbStore(database)
    assert [each.value for each in climb.outcomes()] == expected["climb"]["outcomes"]
    assert asdict(climb.standing()).items() >= expected["climb"]["standing"].items()
    assert list(climb.open_deal())[1:] == expected["climb"]["deal"]
    drafts = [[str(draft.maze), draft.fields, draft.is_open] for draft in load_drafts(database)]
    assert drafts == expected["drafts"]


def test_the_first_database_opens_whole():
    with released_database("database.sql") as database:
        store, settings = RunStore(database), load_settings(database)
        routes = {record.id: loaded(store, record).route for record in store.finished() + store.unfinished()}
        (draft,) = load_drafts(database)
        keys, lessons = FactStore(database).of(Fact.KEY), FactStore(database).of(Fact.LESSON)
        assert (database.trouble, routes) == (None, recorded("release1")["routes"])
    assert (str(draft.maze), draft.fields) == ("S~1\n1#G", {"title": "氷"})
    assert (settings.theme, settings.custom_extras) == ("light", ["ice", "keys"])
    assert (keys, lessons) == ({"HINT": [106, 13]}, {"queue": None})


def test_the_second_database_keeps_its_runs_and_the_help_that_they_had():
    expected = recorded("release2")["runs"]
    with released_database("database.sql", "release2") as database:
        store, histories = RunStore(database), HistoryStore(database)
        runs = {record.id: loaded(store, record) for record in store.finished() + store.unfinished()}
        assert (database.trouble, list(runs)) == (None, list(expected))
        for run, then in zip(runs.values(), expected.values(), strict=True):
            history = then.pop("history")
            had_help = history["route_shown"] or history["par_checked"]
            assert histories.attempts_on(run.maze) == max(history["attempts"], had_help)
            assert_is_as_recorded(run, then)


CHANGED = {"ghost": None, "clock": None}  # One is gone, and the other was never chosen and has a new default.


def test_the_second_database_keeps_its_climb_lessons_and_drafts():
    expected = recorded("release2")
    with released_database("database.sql", "release2") as database:
        assert_keeps_climb_and_drafts(database, expected)
        settings, lessons = load_settings(database), FactStore(database).of(Fact.LESSON)
    stored = asdict(settings) | {"lessons_done": list(lessons), "lesson_scores": lessons}
    assert (stored | CHANGED).items() >= (expected["settings"] | CHANGED).items()


def test_the_third_database_keeps_its_runs_and_their_histories():
    expected = recorded("release3")["runs"]
    with released_database("database.sql", "release3") as database:
        store, histories = RunStore(database), HistoryStore(database)
        runs = {record.id: loaded(store, record) for record in store.finished() + store.unfinished()}
        assert (database.trouble, list(runs)) == (None, list(expected))
        for run, then in zip(runs.values(), expected.values(), strict=True):
            history = then.pop("history")
            had_help = bool(history["hinted_on"] or history["nudged_on"])
            assert histories.attempts_on(run.maze) == max(history["attempts"], had_help)
            assert_is_as_recorded(run, then)


def test_the_third_database_keeps_its_climb_dailies_lessons_drafts_and_packs():
    expected = recorded("release3")
    with released_database("database.sql", "release3") as database:
        assert_keeps_climb_and_drafts(database, expected)
        facts = {kind: FactStore(database).of(Fact(kind)) for kind in expected["facts"]}
        assert facts == expected["facts"]
        assert (asdict(load_settings(database)) | CHANGED).items() >= (expected["settings"] | CHANGED).items()


def test_a_small_database_keeps_its_marks_and_timings():
    with released_database("small_database.sql") as database:
        store = RunStore(database)
        (finished,), (unfinished,) = store.finished(), store.unfinished()
        assert (database.trouble, load_settings(database).language) == (None, "ja")
        assert (finished.origin.code, loaded(store, finished).stars) == ("100-000-12M", 3)
        run = loaded(store, unfinished)
    assert (run.origin.name, run.route, run.hinted, run.times) == ("鍵.maze", "RR", True, [0.5, 1.5])


def test_a_key_that_was_given_to_the_nudge_still_gives_one():
    with released_file("database.sql", "release3") as file, file:
        file.execute("""INSERT INTO facts VALUES ('key', '"CHECK"', '[106, 13]')""")
    with closing(Database(database_path())) as database:
        assert Keymap(FactStore(database).of(Fact.KEY)).keys[Action.NUDGE] == (106, 13)
