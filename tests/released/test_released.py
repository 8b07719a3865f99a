"""What release 0.1.0 (commit bb9d0ce) printed and stored must come out the same in every later release.

The files beside this one were recorded by running that commit, and they never change. Each line of
`commands.txt` holds an exit code, a digest of the output and the arguments. Each line of `codes.txt` holds
a digest of a maze and its code. `database.json` holds what that release read from `database.sql`.
"""

import json
from hashlib import sha256

import pytest

import game
from game.cli import main
from game.core import codes
from game.storage.drafts import load_drafts
from game.storage.runs import RunStore
from game.storage.settings import load_settings
from tests.support import RELEASED, released_database


def lines(name):
    return [line.split() for line in (RELEASED / name).read_text("utf-8").splitlines()]


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("command", ["generate", "solve", "score", "trace"])
def test_a_command_prints_the_same(capsys, command):
    cases = [case for case in lines("commands.txt") if case[2] == command]
    assert len(cases) > 30
    for status, printed, *arguments in cases:
        assert (main(arguments), digest(capsys.readouterr().out)) == (int(status), printed), arguments


def test_a_code_names_the_same_maze_and_is_written_the_same():
    for maze, code in lines("codes.txt"):
        assert digest(str(game.load(code))) == maze, code
        assert codes.encode(codes.decode(code)) == code


def test_the_database_opens_whole(capsys):
    expected = json.loads((RELEASED / "database.json").read_bytes())
    with released_database("database.sql") as database:
        store, settings = RunStore(database), load_settings(database)
        routes = {record.id: store.load(record).route for record in store.finished() + store.unfinished()}
        (draft,) = load_drafts(database)
        assert (database.trouble, routes) == (None, expected["routes"])
    assert (str(draft.maze), draft.fields) == ("S~1\n1#G", {"title": "氷"})
    assert (settings.theme, settings.custom_extras, settings.keys) == (
        "light",
        ["ice", "keys"],
        {"HINT": [106, 13]},
    )
    main(["records", "--json"])
    for now, then in zip(json.loads(capsys.readouterr().out), expected["records"], strict=True):
        assert now.items() >= then.items()


def test_a_small_database_keeps_its_marks_and_timings():
    with released_database("small_database.sql") as database:
        store = RunStore(database)
        (finished,), (unfinished,) = store.finished(), store.unfinished()
        assert (database.trouble, load_settings(database).language) == (None, "ja")
        assert (finished.origin.code, store.load(finished).stars) == ("100-000-12M", 3)
        run = store.load(unfinished)
    assert (run.origin.name, run.route, run.hinted, run.times) == ("鍵.maze", "RR", True, [0.5, 1.5])
