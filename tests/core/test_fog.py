import pytest

from game.core.corridors import seen_from
from tests.support import maze_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S..#..G", "S..#???"),
        ("G..#..S", "???#..S"),
        ("S . # . G", "S . # ? ?"),
        ("G . # . S", "? ? # . S"),
        ("S... ###. G...", "S... ###. ????"),  # not round a corner
        ("S.......G", "S.......G"),  # however far
    ],
)
def test_sight_runs_in_straight_lines_and_stops_at_a_wall(text, expected):
    maze = maze_of(text)
    seen = seen_from(maze, maze.start)
    rows = [
        "".join(symbol if (row, column) in seen else "?" for column, symbol in enumerate(symbols))
        for row, symbols in enumerate(text.split())
    ]
    assert rows == expected.split()
