"""How good a board is. A *fault* is a demand that it misses, and a puzzle has none.

The cheap measures come first. The slow ones can only lower the score, so they stop once it is too low.
"""

from math import log2
from typing import NamedTuple

from scripts.library.grades import MAX_ROUTES, Demands
from scripts.library.proposing.board import (
    CAT,
    CRATE,
    DOOR,
    FLOOR,
    GOAL,
    ICE,
    KEY,
    PIT,
    PORTAL,
    ROW,
    START,
    SWITCH,
    TILES,
    WALL,
    Board,
    Numbers,
    compiled,
    find,
    inlined,
)
from scripts.library.proposing.effort import Thinking, effort_of, new_thinking
from scripts.library.proposing.first_plan import ORDERS, Planning, first_plan_cost, new_planning
from scripts.library.proposing.goal import Tree, new_tree
from scripts.library.proposing.graph import (
    BY_PLAYER,
    NONE,
    TOO_MANY,
    Graph,
    WallDistances,
    count_detours,
    count_routes,
    explore,
    new_graph,
    new_wall_distances,
    trace_route,
)
from scripts.library.proposing.routes import (
    Route,
    count_chores,
    count_false_leads,
    fewest_waypoints,
    mark_used_tiles,
    new_route,
)

HOPELESS = -1e9

# What each thing adds to the score.
FAULT = -2.0
WAYPOINT = 1.5
FALSE_LEAD = 0.2
DOUBLED_EFFORT = 1.0
MOVE = -0.1
OPEN_TILE = -0.07
ROCK = -0.12  # on ice it is the walls that clutter a board
PIECE = -0.1
CHORE = -0.7
ONE_TRACK_MOVE = -0.2
UNUSED_NOOK = -0.5
UNUSED_PIECE = -0.7
DOUBLED_ROUTES = -0.25
PIT_BESIDE_GOAL = -1.5  # the easiest way to make crates matter, which most puzzles would take


class Workspace(NamedTuple):
    graph: Graph
    spare_graph: Graph
    walls: WallDistances
    route: Route
    thinking: Thinking
    planning: Planning
    tree: Tree


class Verdict(NamedTuple):
    score: float
    faults: float
    effort: int


def new_workspace() -> Workspace:
    return Workspace(
        new_graph(),
        new_graph(),
        new_wall_distances(),
        new_route(),
        new_thinking(),
        new_planning(),
        new_tree(),
    )


@inlined
def _shortfall(value: float, least: float, most: float) -> float:
    return max(least - value, value - most, 0.0)


@compiled
def _corner_gaps(board: Board) -> int:
    """The places where two walls touch only at a corner, which looks like a way through."""
    gaps = 0
    for tile in range(TILES - ROW - 1):
        here, right = board[tile] == WALL, board[tile + 1] == WALL
        below, across = board[tile + ROW] == WALL, board[tile + ROW + 1] == WALL
        gaps += (here == across) & (right == below) & (here != right)
    return gaps


@compiled
def _looks(board: Board, is_used: Numbers, has_ice: bool) -> float:
    score = 0.0
    for tile in range(ROW, TILES - ROW):
        symbol = board[tile]
        if symbol == WALL:
            continue
        walls = 0
        for beside in (tile + ROW, tile - ROW, tile + 1, tile - 1):
            walls += board[beside] == WALL
            if symbol == GOAL and board[beside] == PIT:
                score += PIT_BESIDE_GOAL
        score += ROCK * walls / 4 if has_ice else OPEN_TILE
        if symbol == FLOOR and has_ice:
            score += 4 * PIECE
        if symbol not in (FLOOR, ICE, START, CAT):
            score += PIECE
        if not is_used[tile]:
            if symbol in (FLOOR, ICE) and walls == 3:
                score += UNUSED_NOOK
            elif symbol in (CRATE, PIT, KEY, DOOR, PORTAL, SWITCH):
                score += UNUSED_PIECE
    return score


@compiled
def _is_idle(board: Board, work: Workspace, tile: int, par: int, has_ice: bool) -> bool:
    """Whether par is the same without this piece, or with wall for this floor that the player can't reach."""
    symbol = board[tile]
    if symbol in (WALL, START, GOAL, ICE):
        return False
    if symbol != FLOOR:
        board[tile] = FLOOR
    elif has_ice:
        board[tile] = ICE
    elif not work.graph.reached[tile] & BY_PLAYER:
        board[tile] = WALL
    else:
        return False
    other_par = explore(board, work.spare_graph, par, True)[0]
    board[tile] = symbol
    return other_par in (par, TOO_MANY)


@compiled
def _first_plan_does_too_well(board: Board, work: Workspace, demands: Demands, par: int, every: int) -> bool:
    for order in range(0, len(ORDERS), every):
        for minds_tile in (True, False):
            cost = first_plan_cost(board, work.planning, order, minds_tile)
            if cost == par or (demands.first_plan_fails and cost != NONE):
                return True
    return False


@compiled
def _waypoints_of_route(board: Board, work: Workspace, number: int, has_ice: bool) -> int:
    length = trace_route(board, work.graph, number, work.route.nodes, work.route.moves)
    return fewest_waypoints(board, work.graph, work.walls, work.route, length, has_ice)


@compiled
def judge_roughly(
    board: Board, work: Workspace, demands: Demands, par: int, count: int, needed: float
) -> Verdict:
    """Reward depth and little else. The full score can fall in so many ways that a board stays shallow."""
    graph, route, has_ice = work.graph, work.route, find(board, ICE) > 0
    work.walls.is_known[:] = False
    routes = count_routes(board, graph, count, par)
    length = trace_route(board, graph, 0, route.nodes, route.moves)
    score = 0.04 * min(par, demands.most_par) + 0.35 * log2(min(count, 300)) - 0.15 * log2(routes)
    score -= 0.25 * count_chores(board, graph, route, length) + 0.15 * _corner_gaps(board)
    if demands.least_detours:
        score += 0.15 * min(count_detours(board, graph, count, par), demands.least_detours)
    waypoints = length
    for number in range(0, routes, 1 + routes // MAX_ROUTES):
        if score + waypoints < needed:
            break
        waypoints = min(waypoints, _waypoints_of_route(board, work, number, has_ice))
    is_shallow = waypoints < demands.least_waypoints or par < demands.least_par
    return Verdict(score + waypoints, 1.0 if is_shallow else 0.0, 0)


@compiled
def judge(
    board: Board, work: Workspace, demands: Demands, par: int, count: int, needed: float, record: float
) -> Verdict:
    """Judge a board that `work.graph` has explored. Only one that beats the record gets every check."""
    graph, walls, route = work.graph, work.walls, work.route
    goal, has_ice = find(board, GOAL), find(board, ICE) > 0
    walls.is_known[:] = False
    routes = count_routes(board, graph, count, par)
    length = trace_route(board, graph, 0, route.nodes, route.moves)
    waypoints = fewest_waypoints(board, graph, walls, route, length, has_ice)
    leads, one_track = count_false_leads(board, graph, route, length)
    effort = effort_of(board, graph, count, walls, goal, work.thinking)

    faults = 0.5 * _corner_gaps(board) + 1.5 * max(demands.least_waypoints - waypoints, 0)
    faults += 0.2 * _shortfall(par, demands.least_par, demands.most_par)
    faults += 3 * _shortfall(log2(effort), log2(demands.least_effort), log2(demands.most_effort - 1))
    faults += max(log2(routes / MAX_ROUTES), 0.0)
    if demands.least_detours:
        faults += 0.2 * max(demands.least_detours - count_detours(board, graph, count, par), 0)
    score = WAYPOINT * min(waypoints, demands.enough_waypoints)
    score += FALSE_LEAD * min(leads, 2 * demands.enough_waypoints) + ONE_TRACK_MOVE * one_track
    score += DOUBLED_EFFORT * log2(min(effort, (demands.least_effort + demands.most_effort) / 2))
    score += MOVE * par + DOUBLED_ROUTES * log2(routes) + CHORE * count_chores(board, graph, route, length)
    mark_used_tiles(graph, route, length)
    score += _looks(board, route.marks, has_ice)

    for number in range(1, routes, 1 + routes // MAX_ROUTES):
        if score + FAULT * faults < needed:
            break
        fewer = _waypoints_of_route(board, work, number, has_ice)
        while waypoints > fewer:
            if waypoints <= demands.enough_waypoints:
                score -= WAYPOINT
            if waypoints <= demands.least_waypoints:
                faults += 1.5
            waypoints -= 1
    if demands.first_plan_misses_par and score + FAULT * faults >= needed:
        is_record = faults == 0 and score > record
        faults += 1.5 * _first_plan_does_too_well(board, work, demands, par, 1 if is_record else len(ORDERS))
    for tile in range(TILES):
        if score + FAULT * faults < needed:
            break
        if board[tile] != WALL:
            faults += 0.75 * _is_idle(board, work, tile, par, has_ice)
    if faults > 0:  # or a board would settle just short of a demand
        faults += 0.5
    return Verdict(score + FAULT * faults, faults, effort)
