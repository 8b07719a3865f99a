"""Mud, switches, the cat and crates in the terminal and on paper."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

import game
from game.cli import main
from game.core import codes
from game.formats.export.drawing import as_svg
from game.formats.export.writing import write_maze
from tests.core.test_crates import CROWDED
from tests.support import maze_of


def printed(capsys, command, rows):
    Path("test.maze").write_bytes(write_maze(maze_of(rows), ".maze"))
    assert main([command, "test.maze"]) == 0
    return capsys.readouterr().out


def test_trace_gives_every_state_a_name_of_its_own(capsys):
    rows = printed(capsys, "trace", "G=..S!a#..M").splitlines()[1:-1]
    taken = [row.split()[1] for row in rows]
    assert len(set(taken)) == len(taken)
    assert {"(0,4)M(0,10)", "(0,6)a!M(0,8)"} <= set(taken)


def test_solve_shows_the_tiles_on_and_off_the_route(capsys):
    assert "STA*:**!**=*GOA - ### M " in printed(capsys, "solve", "S:!=G-#M")


@pytest.mark.parametrize("symbol", ":!=-M$O")
def test_svg_draws_each_in_a_shape_of_its_own(symbol):
    def drawn(tile):
        picture = ElementTree.fromstring(as_svg(maze_of(f"S{tile}G"), "", "", ""))
        (name,) = (value for value in picture.find("*[@x='1']").attrib.values() if value[0] == "#")
        return ElementTree.tostring(picture.find(f".//*[@id='{name[1:]}']")[0])

    assert all(drawn(symbol) != drawn(other) for other in ":!=-M$Oa>".replace(symbol, ""))


def test_trace_names_the_crates_and_the_pits_that_are_still_open(capsys):
    taken = [row.split()[1] for row in printed(capsys, "trace", "S$OG").splitlines()[1:3]]
    assert taken == ["(0,0)O(0,2)$(0,1)", "(0,1)"]


@pytest.mark.parametrize("rows", ["S$O.G ..$..", "SO.G ....", "S$.MG ....."])
def test_crates_and_pits_come_back_from_everything_that_is_written(capsys, rows):
    maze = maze_of(rows)
    assert write_maze(maze, ".maze").startswith(b"meiro 3\n")
    assert codes.encode(maze).startswith("3Z")
    Path("test.maze").write_bytes(write_maze(maze, ".maze"))
    main(["solve", "test.maze"])
    solved = capsys.readouterr().out
    for written in (
        write_maze(maze, ".maze"),
        write_maze(maze, ".svg"),
        codes.encode(maze),
        maze.to_list(),
        solved,
    ):
        assert game.load(written) == maze


@pytest.mark.parametrize(
    "source",
    ["####\n#SO#\n#OG#\n####\n2 moves", [[1, 1, 1, 1], [1, "S", "O", 1], [1, "O", "G", 1], [1, 1, 1, 1]]],
)
def test_an_o_that_was_floor_is_still_floor(source):
    assert game.load(source) == maze_of("#### #S.# #.G# ####")


def test_a_field_that_looks_like_a_row_with_a_pit_is_still_a_field():
    assert game.load("meiro 2\nNO:1\n\nS.:G") == maze_of("S.:G")


@pytest.mark.parametrize("command", [["solve"], ["trace", "--json"], ["trace"]])
def test_past_the_budget_a_command_exits_2_and_prints_no_half_answer(capsys, small_budget, command):
    Path("test.maze").write_bytes(write_maze(maze_of(CROWDED), ".maze"))
    assert main([command[0], "test.maze", *command[1:]]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "par can't be proved" in printed.err) == ("", True)
