import pytest

from game import Maze, generate
from game.core.messages import MeiroError
from game.formats.grid import Overrides
from game.formats.reading import read_maze
from tests.formats.cell_files import dashes, maz, num, underscores

PLAIN = generate(size=(33, 33), method="kruskal", seed=1)
CENTRE = ((15, 15), (15, 17), (17, 15), (17, 17))


def read(data, **overrides):
    found = read_maze(data if isinstance(data, bytes) else data.encode(), Overrides(**overrides))
    return found.maze, " ".join(map(str, found.notes))


@pytest.mark.parametrize("write", [maz, num, lambda maze: dashes(maze, "o")])
def test_a_classic_maze_runs_from_the_bottom_left_to_the_centre(write):
    assert read(write(PLAIN)) == (Maze(PLAIN.rows, (31, 1), CENTRE), "")
    assert read(write(PLAIN), start=(1, 1), goal=(3, 3)) == (Maze(PLAIN.rows, (1, 1), ((3, 3),)), "")


@pytest.mark.parametrize("write", [underscores, lambda maze: dashes(maze, "+")])
def test_another_drawing_must_be_built_like_one(write):
    assert read(write(PLAIN))[0].start == (1, 1)
    rows = [list(row) for row in PLAIN.rows]
    rows[15][16] = rows[17][16] = rows[16][15] = rows[16][17] = "."
    rows[31][2] = "#"
    maze, notes = read(write(Maze(tuple(map("".join, rows)), (1, 1), ((3, 3),))))
    assert (maze.start, maze.goals) == ((31, 1), CENTRE)
    assert "as in micromouse" in notes


def test_another_size_says_where_it_ends():
    small = generate(size=(11, 7), method="kruskal", seed=1)
    maze, notes = read("5 3\n" + num(small))
    assert maze == Maze(small.rows, (5, 1), ((3, 5),))
    assert "as in micromouse" in notes


def test_a_wall_that_one_cell_denies_is_named():
    data = bytearray(maz(PLAIN))
    data[0] ^= 1
    maze, notes = read(bytes(data))
    assert maze.rows[30][1] == "#"
    assert "tile 30,1: only one of the two cells" in notes


@pytest.mark.parametrize(
    ("line", "cause"),
    [("", "no line for the cell 0 2"), ("0 1 0 0 0 0", "line 3"), ("0 2 0 7 0 1", "line 3")],
)
def test_a_bad_line_is_named(line, cause):
    lines = num(PLAIN).splitlines()
    with pytest.raises(MeiroError, match=cause):
        read("\n".join([*lines[:2], line, *lines[3:]]))


def test_other_data_is_not_micromouse():
    assert read("2 0 0 0 0 0\n1 1 0 1 1 0\n0 1 0 0 0 0\n3 0 0 1 1 0")[0].width == 6
    with pytest.raises(MeiroError, match="neither text nor a picture"):
        read(bytes(256))
