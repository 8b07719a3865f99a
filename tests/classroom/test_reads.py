import pytest

from game.classroom.checking import check
from game.classroom.reads import reads_of
from tests.classroom.programs import ENDLESS, FUNCTION, RECURSIVE_BFS, STACK, STALE, WRONG, edited
from tests.support import maze_of

CORRIDOR = maze_of("...S..G")
IN_WAVES = [3, 4, 2, 5, 1, 6, 0]


def first_looks(reads):
    return tuple(dict.fromkeys(reads.tiles))


def beginning_with(line):
    return edited(FUNCTION, "(maze):\n", f"(maze):\n    {line}\n")


@pytest.mark.parametrize(
    ("source", "columns"),
    [
        (FUNCTION, IN_WAVES),
        (STACK, [3, 4, 2, 1, 0, 5, 6]),
        (beginning_with("import copy; maze = copy.deepcopy(maze)"), IN_WAVES),
        (beginning_with("maze = [row[:] for row in maze]"), IN_WAVES),
        (beginning_with("maze = [[tile for tile in row] for row in maze]"), IN_WAVES),
        (beginning_with("next(c for c in range(7) if maze[0][c] == 'S')"), IN_WAVES),
        (
            beginning_with("assert isinstance(maze[0], list) and maze == [[0, 0, 0, 'S', 0, 0, 'G']]"),
            IN_WAVES,
        ),
    ],
)
def test_the_search_is_recorded_without_the_scan_for_s(saved, source, columns):
    reads = reads_of(saved(source), CORRIDOR)
    assert ([column for _, column in first_looks(reads)], reads.answer.moves) == (columns, 3)


def test_a_negative_index_is_the_tile_that_it_really_reads(saved):
    reads = reads_of(saved(WRONG["wraps/negative"]), maze_of("S#G"))
    assert first_looks(reads) == ((0, 0), (0, 1), (0, 2))


def test_a_search_of_its_own_structure_shows_nothing(saved):
    reads = reads_of(saved(RECURSIVE_BFS), maze_of("##### #.#G# #.S.# #####"))
    assert (reads.tiles, reads.answer.moves) == ((), 2)


def test_an_endless_loop_keeps_its_reads(saved):
    reads = reads_of(saved(ENDLESS), CORRIDOR)
    assert (first_looks(reads), reads.answer.limit) == (((0, 3), (0, 4), (0, 2)), "time")


def test_a_stale_call_can_be_seen_again(saved):
    report = check(path := saved(STALE))
    assert reads_of(path, report.maze).answer.moves == report.expected
    assert reads_of(path, report.maze, earlier=report.earlier).answer == report.answer
