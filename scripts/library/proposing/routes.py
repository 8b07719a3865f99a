"""What a shortest route is like: its waypoints, its chores and its false leads."""

from typing import NamedTuple

import numpy as np

from scripts.library.proposing.board import (
    CRATES_SHIFT,
    GOAL,
    PORTAL,
    STRIDES,
    SWITCH,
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
from scripts.library.proposing.graph import FAR, Graph, WallDistances, leads_on, wall_distance

LONGEST_WALK = 7  # moves in a row in which nothing else moves
LONGEST_SHUNT = 2  # pushes in a row
LONGEST_TRACK = 7  # moves in a row with no false lead
MOST_VISITS, MOST_PRESSES = 3, 2  # of one tile, and of one switch
LAP = 6  # the moves in which a player pushes a crate along a diagonal, going round it each time
LEAD_DEPTH = 3  # a wrong move is a false lead if this many more can follow it


class Route(NamedTuple):
    nodes: Numbers
    moves: Numbers
    marks: Numbers  # for each tile, for whichever function is running


def new_route() -> Route:
    return Route(np.zeros(FAR, np.int32), np.zeros(FAR, np.int32), np.zeros(TILES, np.int32))


@inlined
def _tile_after(graph: Graph, route: Route, moves: int) -> int:
    return player_of(graph.states[route.nodes[moves]])


@compiled
def _waypoints(
    board: Board, graph: Graph, walls: WallDistances, route: Route, length: int, by_tile: bool, is_late: bool
) -> int:
    route.marks[:] = 0
    anchor, walked, count = _tile_after(graph, route, 0), 0, 0
    for index in range(length):
        tile, end = _tile_after(graph, route, index), _tile_after(graph, route, index + 1)
        stride = STRIDES[route.moves[index]]
        entered = tile + stride if board[end] == PORTAL else end
        while tile != entered:
            ahead = tile + stride if by_tile else entered
            walked += tiles_apart(tile, ahead)
            if walked > wall_distance(board, walls, anchor, ahead):
                anchor = ahead if is_late else tile
                walked = tiles_apart(anchor, ahead)
                count += not route.marks[anchor] and board[anchor] != GOAL
                route.marks[anchor] = 1
            tile = ahead
        if end != entered:
            anchor, walked = end, 0
    return count


@compiled
def fewest_waypoints(
    board: Board, graph: Graph, walls: WallDistances, route: Route, length: int, has_ice: bool
) -> int:
    """By whichever reading of the definition gives fewest. `conditions.py` describes the readings."""
    fewest = FAR
    for by_tile in (False, True):
        for is_late in (False, True):
            if has_ice or not by_tile:
                fewest = min(fewest, _waypoints(board, graph, walls, route, length, by_tile, is_late))
    return fewest


@compiled
def count_chores(board: Board, graph: Graph, route: Route, length: int) -> int:
    """The moves that are spent pacing, shunting, walking far, repeating a lap or revisiting a tile."""
    visits = route.marks
    visits[:] = 0
    chores = walk = shunt = repeated = 0
    for index in range(length):
        state, after = graph.states[route.nodes[index]], graph.states[route.nodes[index + 1]]
        tile = player_of(after)
        is_plain = (
            pieces_of(state) == pieces_of(after)
            and cat_of(state) == cat_of(after)
            and tiles_apart(player_of(state), tile) == 1
        )
        walk = walk + 1 if is_plain else 0
        shunt = shunt + 1 if state >> CRATES_SHIFT != after >> CRATES_SHIFT else 0
        repeated = repeated + 1 if index >= LAP and route.moves[index] == route.moves[index - LAP] else 0
        chores += repeated >= LAP
        visits[tile] += 1
        is_pacing = (
            index >= 2
            and tile == _tile_after(graph, route, index - 1)
            and player_of(state) == _tile_after(graph, route, index - 2)
        )
        if is_pacing:
            chores += 2
        if walk > LONGEST_WALK:
            chores += 1
        if shunt > LONGEST_SHUNT:
            chores += 1
        chores += visits[tile] > (MOST_PRESSES if board[tile] == SWITCH else MOST_VISITS)
    return chores


@compiled
def count_false_leads(board: Board, graph: Graph, route: Route, length: int) -> tuple[int, int]:
    """The moves at which there is a false lead, and the moves that come too long after the last one."""
    leads = one_track = since_lead = 0
    for index in range(length):
        node, has_lead = route.nodes[index], False
        for move in range(4):
            after = graph.successors[node, move]
            if leads_on(board, graph, node, after) and not graph.routes[after]:
                has_lead |= graph.depths[after] >= LEAD_DEPTH
        since_lead = 0 if has_lead else since_lead + 1
        leads += has_lead
        one_track += since_lead > LONGEST_TRACK
    return leads, one_track


@compiled
def mark_used_tiles(graph: Graph, route: Route, length: int) -> None:
    """Mark where the player, the cat or a crate comes to stand after the start."""
    route.marks[:] = 0
    for index in range(length):
        state, after = graph.states[route.nodes[index]], graph.states[route.nodes[index + 1]]
        route.marks[player_of(after)] = route.marks[cat_of(after)] = 1
        if state >> CRATES_SHIFT != after >> CRATES_SHIFT:
            route.marks[player_of(after) + STRIDES[route.moves[index]]] = 1
