"""A model of how much work a puzzle is, which is the same for every kind.

A player tries moves in their head until they reach the goal, always going on from the position that is
nearest to it by the walls alone. A move costs one for each thing that they must picture: each tile that the
player crosses, a cat or a crate that moves, and each gate that changes. A plain step is paid for only the
first time, since after that they know the way.
"""

from typing import NamedTuple

import numpy as np

from scripts.library.grades import MAX_STATES
from scripts.library.proposing.board import (
    HAS_KEY,
    OPEN_GATE,
    PORTAL,
    SHUT_GATE,
    SWITCHED,
    TILES,
    Board,
    Numbers,
    cat_of,
    compiled,
    inlined,
    pieces_of,
    player_of,
    tiles_apart,
)
from scripts.library.proposing.graph import FAR, NONE, Graph, WallDistances, wall_distance


class Thinking(NamedTuple):
    is_seen: Numbers  # for each node
    known_steps: Numbers  # for each tile, a bit for each move and setting of the flags
    buckets: Numbers  # the first node that waits at each distance from the goal
    next_in_bucket: Numbers


def new_thinking() -> Thinking:
    return Thinking(*(np.zeros(size, np.int32) for size in (MAX_STATES, TILES, FAR + 1, MAX_STATES)))


@inlined
def _things_to_picture(board: Board, state: int, after: int, gates: int) -> int:
    things = 2 if board[player_of(after)] == PORTAL else tiles_apart(player_of(state), player_of(after))
    things += cat_of(state) != cat_of(after)
    if (state ^ after) & SWITCHED:
        return things + gates
    if pieces_of(state) != pieces_of(after):
        things += 1
    return things


@compiled
def effort_of(board: Board, graph: Graph, count: int, walls: WallDistances, goal: int, mind: Thinking) -> int:
    gates = 0
    for tile in range(TILES):
        gates += board[tile] in (SHUT_GATE, OPEN_GATE)
    mind.is_seen[:count] = False
    mind.known_steps[:] = 0
    mind.buckets[:] = NONE
    mind.is_seen[0] = True
    node = effort = nearest = 0
    while player_of(graph.states[node]) != goal:
        state = graph.states[node]
        flags = (state & (HAS_KEY | SWITCHED)) // HAS_KEY
        for move in range(4):
            after = graph.successors[node, move]
            if after == NONE:
                continue
            things = _things_to_picture(board, state, graph.states[after], gates)
            step_bit = 1 << (4 * flags + move)
            if things > 1:
                effort += things
            elif not mind.known_steps[player_of(state)] & step_bit:
                mind.known_steps[player_of(state)] |= step_bit
                effort += 1
            if not mind.is_seen[after]:
                distance = wall_distance(board, walls, goal, player_of(graph.states[after]))
                mind.is_seen[after] = True
                mind.next_in_bucket[after], mind.buckets[distance] = mind.buckets[distance], after
                nearest = min(nearest, distance)
        while mind.buckets[nearest] == NONE:
            nearest += 1
        node = mind.buckets[nearest]
        mind.buckets[nearest] = mind.next_in_bucket[node]
    return effort
