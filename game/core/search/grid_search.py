"""Breadth-first search tuned for big grids of walls and floor.

It finds the same distances as `bfs.py`, several times faster and in a fraction of the memory, and numba can
compile it as it stands. The price is that it is harder to read. Its table of distances is a `FlatGrid`.
"""

from collections.abc import MutableSequence, Sequence

UNREACHED, BLOCKED = -1, -2  # in the table: floor that has no distance yet, and wall
DOWN, UP, RIGHT, LEFT = b"DURL"


def breadth_first(
    distances: MutableSequence[int], row: int, waiting: Sequence[int], goal: int, limit: int
) -> list[int]:
    """Give each tile its distance, until the goal has one or the queue is empty.

    First in, first out: tiles join the queue at its end, and the loop takes them from its front.
    After about `limit` tiles it returns those that are still waiting, so that the caller can report
    progress and then call it again with them.
    """
    queue, further, taken = list(waiting), distances[waiting[0]], 0
    for here in queue:
        if distances[here] == further:  # the first tile at this distance: the nearer ones are all done
            if distances[goal] >= 0 or taken >= limit:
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
