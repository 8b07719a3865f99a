"""What a page holds and what is refused. tests/browser plays the pages."""

import re
from pathlib import Path

import pytest

from game.cli import main
from game.core.maze import Maze
from game.core.messages import MeiroError, no_progress
from game.formats.export.web.page import TitledMaze, write_page
from game.formats.export.web.table import MAX_STATES, state_table
from game.i18n.translations import explain
from tests.support import maze_of


def room(width, height):
    rows = ["S" + "." * (width - 1), *["." * width] * (height - 2), "." * (width - 1) + "G"]
    return Maze.from_rows(rows)


def page_of(maze):
    return write_page("Maze", [TitledMaze("Maze", maze)])


def test_a_puzzle_of_over_6000_states_stays_under_500_kb():
    maze = maze_of("S...G#M .$...#. ..$..#. .#.O... .......")
    assert len(state_table(maze, no_progress)["states"]) > 6000
    assert len(page_of(maze)) < 500_000


@pytest.mark.sweep
def test_the_limit_on_states_is_exact():
    assert len(state_table(room(250, 200), no_progress)["states"]) == MAX_STATES
    with pytest.raises(MeiroError) as refusal:
        page_of(room(2381, 21))
    assert "more than 50,000 states" in explain(refusal.value)


@pytest.mark.parametrize(
    ("maze", "reason"),
    [
        (maze_of("S#G"), "no route"),
        (Maze.from_rows(["SG".ljust(600, "#"), *["#" * 600] * 600]), "262,144 tiles"),
        (room(30, 30).painted({(5, 5): "$", (7, 7): "$", (9, 9): "$"}), "50,000 states"),
    ],
)
def test_a_refusal_names_the_maze_among_several(maze, reason):
    with pytest.raises(MeiroError) as refusal:
        write_page("Pack", [TitledMaze("First", maze_of("S.G")), TitledMaze("Second", maze)])
    assert re.match(f"Second: .*{reason}", explain(refusal.value))


@pytest.mark.parametrize("flag", ["--solution", "--gaps"])
def test_a_flag_that_a_page_has_no_use_for_is_refused(flag, capsys):
    assert main(["export", "100-000-12M", "out.html", flag]) == 2
    assert flag in capsys.readouterr().err
    assert not Path("out.html").exists()


def test_a_page_is_named_after_a_file_that_has_no_title():
    Path("garden.txt").write_text("S.G\n")
    assert main(["export", "garden.txt", "OUT.HTML"]) == 0
    assert "<title>garden</title>" in Path("OUT.HTML").read_text("utf-8")
