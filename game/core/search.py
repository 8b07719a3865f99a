"""Breadth-first search over wall and floor, for a learner to read and for numba to compile.

The distance table is laid out in one line with a wall all round it. A tile is then a single number,
its neighbours are that number ±1 and ±one row, and no step can fall off the edge.
"""

from collections.abc import MutableSequence, Sequence

UNREACHED, BLOCKED = -1, -2  # in the table: floor that has no distance yet, and wall
DOWN, UP, RIGHT, LEFT = b"DURL"


def breadth_first(
    distances: MutableSequence[int], row: int, waiting: Sequence[int], goal: int, most: int
) -> list[int]:
    """Give each tile its distance, until the goal has one or the queue is empty.

    First in, first out: everything in the queue leaves before anything that joins behind it.
    After about `most` tiles it returns the queue, from which it can go on.
    """
    queue = list(waiting)
    behind = queue[:0]  # empty, and of a type that numba can tell
    while queue and distances[goal] < 0 and most > 0:
        further = distances[queue[0]] + 1
        for here in queue:
            down, up, right, left = here + row, here - row, here + 1, here - 1
            if distances[down] == UNREACHED:
                distances[down] = further
                behind.append(down)
            if distances[up] == UNREACHED:
                distances[up] = further
                behind.append(up)
            if distances[right] == UNREACHED:
                distances[right] = further
                behind.append(right)
            if distances[left] == UNREACHED:
                distances[left] = further
                behind.append(left)
        most -= len(queue)
        queue, behind = behind, queue
        behind.clear()
    return queue


def trace_back(distances: Sequence[int], row: int, here: int, moves: bytearray) -> None:
    """Fill in the moves that lead from a tile to an origin, along falling distances."""
    for number in range(len(moves)):
        nearer = distances[here] - 1
        if distances[here + row] == nearer:
            here, moves[number] = here + row, DOWN
        elif distances[here - row] == nearer:
            here, moves[number] = here - row, UP
        elif distances[here + 1] == nearer:
            here, moves[number] = here + 1, RIGHT
        else:
            here, moves[number] = here - 1, LEFT
