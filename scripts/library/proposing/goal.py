"""Moving the goal to where the route has the most waypoints. One search weighs every tile at once."""

from typing import NamedTuple

import numpy as np

from scripts.library.grades import MAX_STATES
from scripts.library.proposing.board import (
    GOAL,
    START,
    Board,
    Numbers,
    compiled,
    find,
    player_of,
    tiles_apart,
)
from scripts.library.proposing.graph import NONE, TOO_MANY, Graph, WallDistances, explore, wall_distance

MOVE_IN_WAYPOINTS = 0.04  # what a longer route is worth


class Tree(NamedTuple):
    """A shortest route to each node."""

    waypoints: Numbers
    anchors: Numbers  # the tile where the route's last stretch began
    is_seen: Numbers  # for each tile


def new_tree() -> Tree:
    return Tree(*(np.zeros(MAX_STATES, np.int16) for _ in Tree._fields))


@compiled
def move_goal(
    board: Board, ground: int, graph: Graph, walls: WallDistances, tree: Tree, most_par: int
) -> None:
    goal, best = find(board, GOAL), 0.0
    board[goal] = ground
    par, count = explore(board, graph, most_par, False)
    walls.is_known[:] = False
    tree.is_seen[: len(board)] = False
    tree.waypoints[:count] = NONE
    tree.waypoints[0], tree.anchors[0] = 0, find(board, START)
    for node in range(count):
        if par == TOO_MANY or graph.distances[node] >= most_par:
            break
        tile = player_of(graph.states[node])
        for child in graph.successors[node]:
            if child == NONE or tree.waypoints[child] != NONE:
                continue
            anchor, ahead = tree.anchors[node], player_of(graph.states[child])
            walked = wall_distance(board, walls, anchor, tile) + tiles_apart(tile, ahead)
            breaks = walked > wall_distance(board, walls, anchor, ahead)
            tree.waypoints[child] = tree.waypoints[node] + breaks
            tree.anchors[child] = ahead if breaks else anchor
            worth = tree.waypoints[child] + MOVE_IN_WAYPOINTS * graph.distances[child]
            if not tree.is_seen[ahead] and board[ahead] == ground and worth > best:
                goal, best = ahead, worth
            tree.is_seen[ahead] = True
    board[goal] = GOAL
