"""Mud, switches and the cat in the terminal and on paper."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from game.cli import main
from game.formats.export.svg import as_svg
from game.formats.export.writing import write_maze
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


@pytest.mark.parametrize("symbol", ":!=-M")
def test_svg_draws_each_in_a_shape_of_its_own(symbol):
    def drawn(tile):
        picture = ElementTree.fromstring(as_svg(maze_of(f"S{tile}G"), "", "", ""))
        return ElementTree.tostring(picture.find("*[@transform='translate(1 0)']"))

    assert all(drawn(symbol) != drawn(other) for other in ":!=-Ma>".replace(symbol, ""))
