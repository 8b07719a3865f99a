"""The first plan of `scripts/library/first_plan.py`, with ties broken by a fixed order of moves."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from scripts.library.proposing.board import (
    BUMP,
    CAT_BITS,
    GOAL,
    TILES,
    Board,
    Numbers,
    compiled,
    cost_of_reaching,
    is_caught,
    pieces_of,
    player_of,
    set_up,
    step,
)
from scripts.library.proposing.graph import NONE

ORDERS = np.array(list(permutations(range(4))))
MAX_WALKS = 200


class Planning(NamedTuple):
    positions: Numbers  # those that the plan has been in
    queue: Numbers
    came_from: Numbers  # for each tile
    came_by: Numbers
    moves: Numbers  # of the next walk, last first


def new_planning() -> Planning:
    return Planning(*(np.zeros(TILES, np.int64) for _ in Planning._fields))


@compiled
def _is_new(plan: Planning, walks: int, state: int, minds_tile: bool) -> bool:
    for position in plan.positions[: walks + 1]:
        if position == state or (not minds_tile and pieces_of(position) == pieces_of(state)):
            return False
    return True


@compiled
def _plan_walk(
    board: Board, portal_sum: int, plan: Planning, walks: int, order: int, minds_tile: bool
) -> int:
    """Write down the next walk, and give its length, which is 0 if the plan is stuck."""
    start = plan.positions[walks]
    plan.came_from[:] = NONE
    plan.came_from[player_of(start)] = 0
    plan.queue[0], head, tail = start, 0, 1
    last_tile = last_move = NONE
    while head < tail:
        state, head = plan.queue[head], head + 1
        for move in ORDERS[order]:
            after = step(board, portal_sum, state, move)[0]
            if after == BUMP:
                continue
            if pieces_of(after) != pieces_of(state):
                if last_tile == NONE and _is_new(plan, walks, after, minds_tile):
                    last_tile, last_move = player_of(state), move
            elif board[player_of(after)] == GOAL:
                last_tile, last_move, head = player_of(state), move, tail
                break
            elif plan.came_from[player_of(after)] == NONE:
                plan.came_from[player_of(after)], plan.came_by[player_of(after)] = player_of(state), move
                plan.queue[tail], tail = after, tail + 1
    if last_tile == NONE:
        return 0
    plan.moves[0], length = last_move, 1
    while last_tile != player_of(start):
        plan.moves[length], length = plan.came_by[last_tile], length + 1
        last_tile = plan.came_from[last_tile]
    return length


@compiled
def first_plan_cost(board: Board, plan: Planning, order: int, minds_tile: bool) -> int:
    """What it costs to reach the goal, or NONE."""
    state, portal_sum = set_up(board)
    cost = 0
    for walks in range(MAX_WALKS):
        plan.positions[walks] = state & ~CAT_BITS
        length = _plan_walk(board, portal_sum, plan, walks, order, minds_tile)
        if length == 0:
            return NONE
        for index in range(length - 1, -1, -1):
            state = step(board, portal_sum, state, plan.moves[index])[0]
            if state == BUMP or is_caught(state):
                return NONE
            cost += cost_of_reaching(board, state)
        if board[player_of(state)] == GOAL:
            return cost
    return NONE
