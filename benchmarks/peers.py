"""Other solvers. Each goes from a grid in the form that it likes to a route, and gives its length."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from game.core.maze import Maze, Tile
from game.core.tiles import WALL

Floor = NDArray[np.bool_]


def as_lists(maze: Maze) -> list[list[int]]:
    return [[int(tile != WALL) for tile in row] for row in maze.rows]


def textbook(floor: list[list[int]], start: Tile, goal: Tile) -> int:
    """A list of lists and a deque of pairs. It stops at the goal."""
    height, width = len(floor), len(floor[0])
    ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
    distances = [[-1] * width for _ in range(height)]
    distances[start[0]][start[1]] = 0
    queue = deque([start])
    while queue and (here := queue.popleft()) != goal:
        row, column = here
        for down, right in ways:
            y, x = row + down, column + right
            if 0 <= y < height and 0 <= x < width and floor[y][x] and distances[y][x] == -1:
                distances[y][x] = distances[row][column] + 1
                queue.append((y, x))
    route = [goal]
    while route[-1] != start:
        row, column = route[-1]
        for down, right in ways:
            if distances[row + down][column + right] == distances[row][column] - 1:
                route.append((row + down, column + right))
                break
    return len(route) - 1


def keys_only(maze: Maze) -> int:
    """One loop over a flat list that knows only walls, keys and doors. The maze must have an outer wall."""
    tiles, width = "".join(maze.rows), maze.width
    size, start, goal = len(tiles), *(row * width + column for row, column in (maze.start, maze.goals[0]))
    bits = {"a": 1, "b": 2, "c": 4, "A": 1, "B": 2, "C": 4}
    distances = [-1] * (8 * size)
    distances[start] = 0
    queue = deque([start])
    while queue:
        state = queue.popleft()
        keys, here = divmod(state, size)
        if here == goal:
            return distances[state]
        for there in (here + width, here - width, here + 1, here - 1):
            tile, held = tiles[there], keys
            if tile == "#":
                continue
            if tile in "ABC" and not keys & bits[tile]:
                continue
            if tile in "abc":
                held |= bits[tile]
            if distances[after := held * size + there] < 0:
                distances[after] = distances[state] + 1
                queue.append(after)
    return -1


def pathfinding(floor: list[list[int]], start: Tile, goal: Tile) -> int:
    from pathfinding.core.grid import Grid
    from pathfinding.finder.breadth_first import BreadthFirstFinder

    grid = Grid(matrix=floor)
    return len(BreadthFirstFinder().find_path(grid.node(*start[::-1]), grid.node(*goal[::-1]), grid)[0]) - 1


def networkx(floor: list[list[int]], start: Tile, goal: Tile) -> int:
    """Its graph is built from the floor alone, which is several times quicker than `grid_2d_graph`."""
    import networkx as nx

    graph = nx.Graph(
        ((row, column), (y, x))
        for row, line in enumerate(floor)
        for column, is_floor in enumerate(line)
        if is_floor
        for y, x in ((row + 1, column), (row, column + 1))
        if floor[y][x]
    )
    return len(nx.shortest_path(graph, start, goal)) - 1


def scipy(floor: Floor, start: Tile, goal: Tile) -> int:
    from scipy.sparse import csgraph, csr_matrix

    width, flat = floor.shape[1], floor.ravel()
    across, down = (np.flatnonzero(flat[:-step] & flat[step:]) for step in (1, width))
    ends = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    graph = csr_matrix((np.ones(len(ends[0])), ends), shape=(flat.size, flat.size))
    first, route = start[0] * width + start[1], [goal[0] * width + goal[1]]
    before = memoryview(csgraph.breadth_first_order(graph, first, directed=False)[1])
    while route[-1] != first:
        route.append(before[route[-1]])
    return len(route) - 1


def tcod(floor: Floor, start: Tile, goal: Tile) -> int:
    from tcod.path import Pathfinder, SimpleGraph

    finder = Pathfinder(SimpleGraph(cost=floor.astype(np.int8), cardinal=1, diagonal=0))
    finder.add_root(start)
    return len(finder.path_to(goal)) - 1


def dijkstra3d(floor: Floor, start: Tile, goal: Tile) -> int:
    from dijkstra3d import binary_dijkstra

    return len(binary_dijkstra(floor, start, goal, connectivity=4, background_color=0)) - 1


def pyastar2d(floor: Floor, start: Tile, goal: Tile) -> int:
    from pyastar2d import astar_path

    return len(astar_path(np.where(floor, np.float32(1), np.float32(np.inf)), start, goal)) - 1
