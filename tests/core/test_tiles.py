"""The table of tiles, and that the rest of the game takes its lists from it."""

import pytest

from game import load
from game.core import codes
from game.core.codes import MARKS
from game.core.rules import Rules
from game.core.tiles import KINDS, SPECIAL, TYPES
from game.formats.export.writing import SPECIAL_TILE_SUFFIXES, write_maze
from tests.support import maze_of


def test_released_digits_stay_and_no_two_symbols_share_one():
    assert "".join(MARKS[digit] for digit in range(22)) == "SGabcABC~^v<>123456789"
    assert sorted(MARKS.values()) == sorted("SG" + SPECIAL)
    assert max(MARKS) < 32


@pytest.mark.parametrize("symbol", SPECIAL)
def test_every_symbol_survives_a_code_and_a_file(symbol):
    maze = maze_of(f"S{symbol}.{symbol if TYPES[symbol].teleports else '.'}G")
    assert codes.decode(codes.encode(maze)) == maze
    assert all(load(write_maze(maze, suffix)) == maze for suffix in SPECIAL_TILE_SUFFIXES)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)
def test_the_quick_successors_are_those_of_the_steps(kind):
    rules = Rules(maze_of(f"#.{kind.symbols[0]}..#. ...S.#. G.~{kind.symbols[-1].replace('M', '.')}.#."))
    states = [rules.start]
    for state in states:
        onward = rules.successor_function("LRUD")(state)
        assert onward == [made.state for made in rules.steps_from(state, "LRUD")]
        states += [there for there in dict.fromkeys(onward) if there not in states]
    assert len(states) > 3
