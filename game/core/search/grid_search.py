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

    First in, first out: tiles join the queue at its end, and the loop takes them from its front.
    After about `most` tiles it returns those that are still waiting, from which it can go on.
    """
    queue, further, taken = list(waiting), distances[waiting[0]], 0
    for here in queue:
        if distances[here] == further:  # all the nearer tiles have had their turn
            if distances[goal] >= 0 or taken >= most:
                return queue[taken:]
            further, taken = further + 1, len(queue)
        # Four times the same, for down, up, right and left: a loop would take half as long again.
        down, up = here + row, here - row
        right, left = here + 1, here - 1
        if distances[down] == UNREACHED:
            distances[down] = further
            queue.append(down)
        if distances[up] == UNREACHED:
            distances[up] = further
            queue.append(up)
        if distances[right] == UNREACHED:
            distances[right] = further
            queue.append(right)
        if distances[left] == UNREACHED:
            distances[left] = further
            queue.append(left)
    return queue[:0]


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
