import json
import textwrap
from datetime import date
from pathlib import Path

import pytest

from game import destinations
from game.cli import main
from game.core.generate.recipe import Recipe
from game.core.run import FILE, Origin, Run, daily_run
from game.core.search.guide import Guide
from game.ui import clipboard
from tests.support import maze_of

MAZE, ROUTE = maze_of("S..G .###"), "DURRR"
TITLE = "{n} 迷路 " + Run.of(Recipe("easy", 1, edition=1)).code


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    monkeypatch.setattr(clipboard, "paste", lambda: texts[-1])
    return texts


def own_run():
    return Run(Origin(FILE, name=TITLE), Guide(MAZE))


@pytest.fixture
def sent(game, copied):
    game.play(own_run())
    game.walk(ROUTE)
    game.press("c", "c", "m")
    return copied


def test_only_the_second_copy_has_the_run_and_both_keep_the_title(game, sent):
    replay = sent.pop()
    assert replay.startswith(sent[0] + "\nReplay (spoiler): ||")
    game.press("ctrl+v")
    assert (game.screen, game.run.maze, game.run.origin.name) == ("Play", MAZE, TITLE)
    sent.append(textwrap.indent(textwrap.fill(replay, 24), "> "))
    game.press("ctrl+v")
    assert (game.screen, game.run.route, game.run.origin.name) == ("Review", ROUTE, TITLE)


def test_a_replay_during_a_run_is_a_hint_for_that_run(game, sent):
    game.play(own_run())
    game.walk("R")
    game.press("ctrl+v", "escape", "return")
    assert (game.screen, game.run.route, game.run.hinted) == ("Play", "R", True)


def test_a_replay_that_is_taken_over_sets_no_record(game, sent):
    game.press("ctrl+v")
    game.press("z")
    game.walk("RRR")
    assert (game.screen, len(game.app.runs.finished())) == ("Result", 1)


def test_a_replay_opens_from_a_text_field(game, sent):
    game.click("code")
    game.press("ctrl+v")
    assert (game.screen, game.run.route) == ("Review", ROUTE)


def test_a_spoilt_replay_says_so(game, sent):
    sent.append(sent[-1][:-6])
    game.press("ctrl+v")
    assert "cut short" in game.scene.text


def test_a_daily_run_is_sent_too(game, copied):
    run = game.play(daily_run(date(2026, 1, 5), 1))
    game.walk(run.guide.route)
    game.press("c", "c", "ctrl+v")
    assert "🧀" in copied[-1]
    assert (game.screen, game.run.maze, game.run.route) == ("Review", run.maze, run.route)


@pytest.fixture
def play(game, monkeypatch):
    def command(maze, route):
        Path("m.maze").write_text("meiro 2\n" + maze.replace(" ", "\n"))
        return main(["play", "m.maze", "--replay", route])

    monkeypatch.setattr(destinations, "launch", lambda language, begin: begin(game.app))
    return command


def test_the_route_of_a_record_opens_its_review(game, sent, play, capsys):
    game.app.database.flush()
    main(["records", "--json"])
    (record,) = json.loads(capsys.readouterr().out)
    assert play("S..G .###", record["route"]) == 0
    assert (game.screen, game.run.route) == ("Review", ROUTE)


@pytest.mark.parametrize(
    ("maze", "route", "taken_over"),
    [("S..G", "R", "R"), (".<S.G", "LL", "LL"), ("M....S.G", "L L", "L")],
)
def test_a_route_that_stops_short_is_reviewed(game, play, maze, route, taken_over):
    assert play(maze, route) == 0
    game.press("shift+right", "z")
    assert (game.screen, game.run.route, game.run.practice) == ("Play", taken_over, True)


@pytest.mark.parametrize(
    ("maze", "route", "code", "said"),
    [("S..G", "RU", 2, "move 2 (U)"), ("S..G", "", 2, "no moves"), ("S.#G", "R", 1, "no route")],
)
def test_a_bad_route_opens_nothing(game, play, capsys, maze, route, code, said):
    assert (play(maze, route), game.screen) == (code, "Menu")
    assert said in capsys.readouterr().err
