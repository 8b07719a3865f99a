"""Where reached states wait for their turn. Breadth-first, depth-first and A* differ in this alone."""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from game.core.maze import ICE, Maze, Tile
from game.core.rules import State


class Queue:
    """First in, first out: breadth-first search."""

    reconsiders = False  # whether a waiting state is put again when a shorter way to it turns up

    def __init__(self, maze: Maze) -> None:
        self._states: deque[State] = deque()

    def put(self, state: State, distance: int) -> None:
        self._states.append(state)

    def take(self) -> State:
        return self._states.popleft()

    def __iter__(self) -> Iterator[State]:
        """The next to leave comes first."""
        return iter(self._states)

    def __len__(self) -> int:
        return len(self._states)


class Stack(Queue):
    """Last in, first out: depth-first search."""

    def put(self, state: State, distance: int) -> None:
        self._states.appendleft(state)


class PriorityQueue:
    """The least distance plus estimate leaves first: A*. Ties go to the nearer to G, then to the earlier."""

    reconsiders = True

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._heap: list[tuple[int, int, int, State]] = []
        self._waiting: dict[State, tuple[int, int, int]] = {}
        self._numbers = count()

    def put(self, state: State, distance: int) -> None:
        left = estimate(self._maze, state.tile)
        self._waiting[state] = rank = distance + left, left, next(self._numbers)
        heappush(self._heap, (*rank, state))

    def take(self) -> State:
        while (state := heappop(self._heap)[-1]) not in self._waiting:
            pass  # it was put again with a shorter distance, and has left already
        del self._waiting[state]
        return state

    def __iter__(self) -> Iterator[State]:
        return iter(sorted(self._waiting, key=self._waiting.__getitem__))

    def __len__(self) -> int:
        return len(self._waiting)


def estimate(maze: Maze, tile: Tile) -> int:
    """The moves to a goal if there were no walls. It must never be too high, so ice and portals make it 0."""
    if maze.twins or ICE in maze.specials:
        return 0
    return min(abs(tile[0] - row) + abs(tile[1] - column) for row, column in maze.goals)


FRONTIERS: dict[str, type[Queue | PriorityQueue]] = {"bfs": Queue, "dfs": Stack, "astar": PriorityQueue}
