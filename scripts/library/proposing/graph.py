"""The graph of a board's states, and its shortest routes. A node numbers a state, and 0 is the start."""

from typing import NamedTuple

import numpy as np

from scripts.library.grades import MAX_STATES
from scripts.library.proposing.board import (
    BUMP,
    CRATES_SHIFT,
    GOAL,
    ROW,
    STRIDES,
    TILES,
    WALL,
    Board,
    Numbers,
    cat_of,
    compiled,
    cost_of_reaching,
    inlined,
    is_caught,
    player_of,
    set_up,
    step,
)

NONE, TOO_MANY = -1, -2
FAR = 250  # no distance is followed further
SLOT_BITS = 14
BY_PLAYER, BY_OTHERS = 1, 2


class Graph(NamedTuple):
    """Arrays that are used again for every board."""

    states: Numbers
    distances: Numbers  # from the start
    successors: Numbers  # for each node and move
    order: Numbers  # the nodes, nearest first
    routes: Numbers  # how many shortest routes go on from a node
    moves_left: Numbers  # filled in only by `count_detours`
    depths: Numbers  # for how many moves a player can go on from a node to ever further ones
    reached: Numbers  # for each tile, BY_PLAYER and BY_OTHERS
    slots: Numbers  # a hash table of nodes
    slot_of: Numbers
    buckets: Numbers  # the first node that waits at each distance
    next_in_bucket: Numbers


def new_graph() -> Graph:
    def numbers(*shape: int) -> Numbers:
        return np.zeros(shape, np.int32)

    return Graph(
        states=np.zeros(MAX_STATES, np.int64),
        distances=numbers(MAX_STATES),
        successors=numbers(MAX_STATES, 4),
        order=numbers(MAX_STATES),
        routes=numbers(MAX_STATES),
        moves_left=numbers(MAX_STATES),
        depths=numbers(MAX_STATES),
        reached=numbers(TILES),
        slots=np.zeros(1 << SLOT_BITS, np.int16),
        slot_of=numbers(MAX_STATES),
        buckets=numbers(FAR + 4),
        next_in_bucket=numbers(MAX_STATES),
    )


@inlined
def _slot_for(graph: Graph, state: int, count: int) -> tuple[int, bool]:
    """The state's slot, and whether it is new. A slot is free unless its node points back to it."""
    mask = (1 << SLOT_BITS) - 1
    slot = (state * 0x2545F4914F6CDD1D) >> (64 - SLOT_BITS) & mask
    while True:
        node = graph.slots[slot]
        if node >= count or graph.slot_of[node] != slot:
            return slot, True
        if graph.states[node] == state:
            return slot, False
        slot = (slot + 1) & mask


@inlined
def _add(graph: Graph, node: int, slot: int, state: int, distance: int) -> None:
    graph.slots[slot], graph.slot_of[node] = node, slot
    graph.states[node], graph.distances[node] = state, distance
    graph.next_in_bucket[node], graph.buckets[distance] = graph.buckets[distance], node


@compiled
def explore(board: Board, graph: Graph, most_par: int, stops_at_goal: bool) -> tuple[int, int]:
    """Dijkstra's search. It gives par, NONE or TOO_MANY, and the number of states."""
    start, portal_sum = set_up(board)
    graph.buckets[:] = NONE
    graph.reached[:] = 0
    graph.reached[cat_of(start)] = BY_OTHERS
    _add(graph, 0, _slot_for(graph, start, 0)[0], start, 0)
    par, count, done = NONE, 1, 0
    for distance in range(FAR):
        if done == count:
            return par, count
        if par == NONE and distance > most_par:
            return NONE, count
        while graph.buckets[distance] != NONE:
            node = graph.buckets[distance]
            graph.buckets[distance] = graph.next_in_bucket[node]
            graph.order[done], done = node, done + 1
            state = graph.states[node]
            graph.reached[player_of(state)] |= BY_PLAYER
            graph.successors[node, :] = NONE
            if board[player_of(state)] == GOAL:
                if par == NONE:
                    par = distance
                if stops_at_goal:
                    return par, count
                continue
            for move in range(4):
                if board[player_of(state) + STRIDES[move]] == WALL:
                    continue
                after, entered, halfway = step(board, portal_sum, state, move)
                if after == BUMP:
                    continue
                graph.reached[halfway] |= BY_OTHERS
                graph.reached[cat_of(after)] |= BY_OTHERS
                if after >> CRATES_SHIFT != state >> CRATES_SHIFT:
                    graph.reached[entered + STRIDES[move]] |= BY_OTHERS
                if is_caught(after):
                    graph.reached[entered] |= BY_OTHERS
                    graph.reached[player_of(after)] |= BY_OTHERS
                    continue
                while entered != player_of(state):
                    graph.reached[entered] |= BY_PLAYER
                    entered -= STRIDES[move]
                slot, is_new = _slot_for(graph, after, count)
                if is_new:
                    if count == MAX_STATES:
                        return TOO_MANY, count
                    _add(graph, count, slot, after, distance + cost_of_reaching(board, after))
                    count += 1
                graph.successors[node, move] = graph.slots[slot]
    return TOO_MANY, count


@inlined
def leads_on(board: Board, graph: Graph, node: int, after: int) -> bool:
    """Whether a move is a shortest way to the node that it reaches."""
    if after == NONE:
        return False
    return bool(
        graph.distances[after] == graph.distances[node] + cost_of_reaching(board, graph.states[after])
    )


@compiled
def count_routes(board: Board, graph: Graph, count: int, par: int) -> int:
    """Fill in `routes` and `depths`, and give the number of shortest routes."""
    for position in range(count - 1, -1, -1):
        node = graph.order[position]
        routes = int(graph.distances[node] == par and board[player_of(graph.states[node])] == GOAL)
        depth = 0
        for move in range(4):
            after = graph.successors[node, move]
            if leads_on(board, graph, node, after):
                routes += graph.routes[after]
                depth = max(depth, graph.depths[after] + 1)
        graph.routes[node], graph.depths[node] = min(routes, 1_000_000), depth
    return int(graph.routes[0])


@compiled
def trace_route(board: Board, graph: Graph, number: int, nodes: Numbers, moves: Numbers) -> int:
    """Write down the shortest route that has this number, and give its length."""
    nodes[0] = length = 0
    while board[player_of(graph.states[nodes[length]])] != GOAL:
        node = nodes[length]
        for move in range(4):
            after = graph.successors[node, move]
            if leads_on(board, graph, node, after):
                if number < graph.routes[after]:
                    moves[length], nodes[length + 1] = move, after
                    break
                number -= graph.routes[after]
        length += 1
    return length


class WallDistances(NamedTuple):
    """Distances between tiles by the walls alone, found when they are first needed."""

    table: Numbers
    is_known: Numbers
    queue: Numbers


def new_wall_distances() -> WallDistances:
    return WallDistances(
        np.zeros((TILES, TILES), np.int16), np.zeros(TILES, np.int8), np.zeros(TILES, np.int32)
    )


@compiled
def _measure_from(board: Board, walls: WallDistances, origin: int) -> None:
    distances, queue = walls.table[origin], walls.queue
    distances[:] = FAR
    distances[origin], queue[0], head, tail = 0, origin, 0, 1
    while head < tail:
        tile, head = queue[head], head + 1
        for beside in (tile + ROW, tile - ROW, tile + 1, tile - 1):
            if board[beside] != WALL and distances[beside] == FAR:
                distances[beside] = distances[tile] + 1
                queue[tail], tail = beside, tail + 1
    walls.is_known[origin] = True


@inlined
def wall_distance(board: Board, walls: WallDistances, origin: int, tile: int) -> int:
    if not walls.is_known[origin]:
        _measure_from(board, walls, origin)
    return int(walls.table[origin, tile])


@compiled
def count_detours(board: Board, graph: Graph, count: int, par: int) -> int:
    """As `Puzzle.detours` counts them, on a board where every move costs one."""
    left = graph.moves_left
    for node in range(count):
        left[node] = 0 if board[player_of(graph.states[node])] == GOAL else FAR
    has_changed = True
    while has_changed:
        has_changed = False
        for node in range(count - 1, -1, -1):
            for after in graph.successors[node]:
                if after != NONE and left[after] + 1 < left[node]:
                    left[node], has_changed = left[after] + 1, True
    detours = 0
    for node in range(count):
        is_detour = left[node] < par and not graph.routes[node]
        for after in graph.successors[node]:
            if after != NONE and graph.routes[after]:
                is_detour = False
        if is_detour:
            detours += 1
    return detours
