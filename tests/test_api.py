import importlib
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import game
from game.cli import main
from game.core.search.frontiers import FRONTIERS


def test_load_takes_a_path_or_its_text(tmp_path):
    (tmp_path / "maze.txt").write_text("S.G")
    assert game.load(tmp_path / "maze.txt") == game.load(str(tmp_path / "maze.txt")) == game.load(b"S.G")


@pytest.mark.parametrize(
    "call",
    [
        lambda: game.load("missing.txt"),
        lambda: game.generate("insane"),
        lambda: game.generate("easy", size=(9, 9)),
        lambda: game.generate(loops=0.5),
    ],
)
def test_bad_input_raises_our_error(call):
    with pytest.raises(game.MeiroError):
        call()


def test_a_maze_is_indexed_by_tile_or_by_row():
    maze = game.load(b"S.#\n#.G")
    assert all(maze[row][column] == maze[row, column] for row in range(2) for column in range(3))
    assert (len(maze), len(maze[0]), list(maze), maze[9, 9]) == (2, 3, ["..#", "#.."], "#")


def test_to_list_gives_lists_that_may_be_changed():
    maze = game.load(b"S.#\n#.G")
    maze.to_list()[0][1] = 1
    assert maze.to_list() == [["S", 0, 1], [1, 0, "G"]]


@pytest.mark.parametrize(
    "source",
    [
        "S.#\n#.G",
        "\n    S.#\n    #.G\n    ",
        "[['S', 0, 1], [1, 0, 'G']]",
        "001\n100",
        ["S.#\n", "#.G\n"],
        [list("S.#"), list("#.G")],
        (("S", 0, 1), (1, 0, "G")),
        [[False, False, True], [True, False, False]],
        np.array([[2.0, 0, 1], [1, 0, 3]]),
    ],
)
def test_load_takes_text_and_lists(source):
    assert game.load(source) == game.load(b"S.#\n#.G")


def test_a_path_and_a_code_come_before_text():
    assert game.load("S.G").width == 3
    Path("S.G").write_text("S....G")
    assert game.load("S.G").width == 6
    assert game.load("100-000-\n12M") == game.generate("easy", seed=1, edition=1)


@pytest.mark.parametrize("path", ["SE", "s.g", "..", "0.1", "A.B", "10", "", "maze.txt\n", "[old] maze.txt"])
def test_a_mistyped_path_is_not_read_as_a_maze(path):
    with pytest.raises(game.MeiroError, match=r"no such file|cannot be read"):
        game.load(path)


@pytest.mark.parametrize(
    "rows", [None, [], [[]], [0, 1], ["S.", [0, "G"]], [["S", 0], ["G"]], [["S", None, "G"]], [[[0], [1]]]]
)
def test_a_bad_list_raises_our_error(rows):
    with pytest.raises(game.MeiroError):
        game.load(rows)


def test_special_tiles_survive_to_list():
    maze = game.load("meiro 2\nS1#a:\n.A#1G")
    assert game.load(maze.to_list()) == maze


@pytest.mark.parametrize(
    ("text", "expected"),
    [("S.G.#.", [0, 1, 2, 3, -1, -1]), ("meiro 2\nS:G.", [0, 3, 4, 5]), ("meiro 1\naSAG", [1, 0, 3, 4])],
)
def test_distances_are_the_least_and_go_past_the_goal(text, expected):
    assert game.distances(game.load(text)) == [expected]


@pytest.mark.parametrize("search", FRONTIERS)
def test_trace_is_what_the_command_prints(capsys, search):
    main(["trace", "100-000-12M", "--search", search, "--order", "LURD", "--json"])
    assert game.trace(game.load("100-000-12M"), search, "lurd") == json.loads(capsys.readouterr().out)


def test_a_picture_shows_its_route_and_its_ids_mean_the_same_in_any_other():
    maze = game.load("S.#\n#.G")
    bare, solved = maze._repr_svg_(), game.show(maze, "rdr")._repr_svg_()
    assert bare == game.show(maze, None)._repr_svg_() != solved
    assert solved == game.show(maze, [(0, 0), (0, 1), [1, 1], (1, 2)])._repr_svg_()
    ours, others = (
        {
            each.get("id"): ElementTree.tostring(each)
            for each in ElementTree.fromstring(svg).iterfind(".//*[@id]")
        }
        for svg in (solved, game.load("G..S")._repr_svg_())
    )
    assert ours == others != {}


@pytest.mark.parametrize("route", ["D", "RX", [(0, 1)], [(0, 0), (1, 1)], [0, 1], 3])
def test_show_refuses_a_route_that_cannot_be_walked(route):
    with pytest.raises(game.MeiroError):
        game.show(game.load("S.#\n#.G"), route)


def test_a_huge_maze_is_not_drawn():
    maze = game.Maze((".#" * 1000,) * 2000, (0, 0), ((1999, 0),))
    assert "too large" in "".join(ElementTree.fromstring(maze._repr_svg_()).itertext())
    assert len(repr(game.show(maze))) < 100


def test_the_package_installed_as_meiro_has_the_same_names():
    alias = importlib.import_module("game._meiro")
    assert all(getattr(alias, name) is getattr(game, name) for name in game.__all__)
