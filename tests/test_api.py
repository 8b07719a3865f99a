import pytest

import game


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
