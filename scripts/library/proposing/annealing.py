"""Simulated annealing: change a board a little, and keep the change unless the score falls too far.

The *draft* may hold tiles that nothing reaches. The copy that is judged has them walled up.
A board is first *deepened* until it has its waypoints, and then *polished* to meet every other demand.
"""

import random as numba_random  # compiled code has a generator of its own behind these names
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from scripts.library.candidates import Candidate
from scripts.library.grades import Demands, demands_of
from scripts.library.proposing.board import (
    FLOOR,
    ICE,
    MOVES,
    ROW,
    STRIDES,
    TILES,
    WALL,
    Board,
    Numbers,
    compiled,
    copy_board,
    to_rows,
)
from scripts.library.proposing.goal import move_goal
from scripts.library.proposing.graph import count_routes, explore, trace_route
from scripts.library.proposing.scoring import (
    FAULT,
    HOPELESS,
    Verdict,
    Workspace,
    judge,
    judge_roughly,
    new_workspace,
)
from scripts.library.recipes import Recipe

CHANGES = (4000, 8000, 16_000, 28_000, 40_000)  # how many the polishing tries, for each grade
SHARE_WITH_CRATES = 0.2  # of those changes, since each takes far longer to judge
ROUNDS = 4  # of deepening and polishing, before a board is given up
PAR_MARGIN = 6  # a board whose par is further over the limit is not explored to the end


class Phase(NamedTuple):
    is_rough: bool
    changes: int  # how many are tried
    first_temperature: float
    last_temperature: float
    goal_moves: float  # the share of changes after which the goal is put in the hardest place


class Materials(NamedTuple):
    """A recipe, as compiled code can read it."""

    width: int
    height: int
    ground: int  # floor, or ice
    palette: Board  # the symbols that may be added
    supply_of: Numbers  # for each symbol, with 0 for one that has no limits
    least: Numbers  # for each supply
    most: Numbers
    counts: Numbers


class Boards(NamedTuple):
    draft: Board
    changed: Board
    walled: Board
    kept: Board  # the draft, walled up
    best: Board


@compiled
def _below(limit: int) -> int:
    return int(numba_random.random() * limit)


@compiled
def _random_tile(materials: Materials) -> int:
    return (1 + _below(materials.height)) * ROW + 1 + _below(materials.width)


@compiled
def _change(board: Board, materials: Materials) -> None:
    """Turn wall into ground or back, add or take away a piece, or swap two tiles."""
    tile, chance = _random_tile(materials), numba_random.random()
    if chance < 0.4:
        board[tile] = WALL if board[tile] == materials.ground else materials.ground
    elif chance < 0.52 and len(materials.palette):
        board[tile] = materials.palette[_below(len(materials.palette))]
    else:
        if chance > 0.75:
            while not materials.supply_of[board[tile]]:
                tile = _random_tile(materials)
        other = _random_tile(materials) if chance > 0.87 else tile + STRIDES[_below(4)]
        if 1 <= other // ROW <= materials.height and 1 <= other % ROW <= materials.width:
            board[tile], board[other] = board[other], board[tile]


@compiled
def _pieces_amiss(board: Board, materials: Materials) -> int:
    """How many pieces are missing, or are too many."""
    materials.counts[:] = 0
    for tile in range(ROW, (materials.height + 1) * ROW):
        if board[tile] != WALL:
            materials.counts[materials.supply_of[board[tile]]] += 1
    amiss = 0
    for supply in range(1, len(materials.counts)):
        count = materials.counts[supply]
        amiss += max(materials.least[supply] - count, count - materials.most[supply], 0)
    return amiss


@compiled
def _are_alike(one: Board, other: Board) -> bool:
    differences = 0
    for tile in range(TILES):
        differences += one[tile] != other[tile]
    return differences == 0


@compiled
def _anneal(
    boards: Boards, materials: Materials, demands: Demands, work: Workspace, phase: Phase, seed: int
) -> Verdict:
    """Leave the best puzzle in `boards.best`. Its score is HOPELESS if there is none."""
    numba_random.seed(seed)
    boards.kept[:] = WALL
    score, best = HOPELESS, Verdict(HOPELESS, 0.0, 0)
    for tried in range(phase.changes):
        copy_board(boards.draft, boards.changed)
        _change(boards.changed, materials)
        while numba_random.random() < 0.3 or _are_alike(boards.draft, boards.changed):
            _change(boards.changed, materials)
            if _pieces_amiss(boards.changed, materials):
                break
        if _pieces_amiss(boards.changed, materials):
            continue
        if numba_random.random() < phase.goal_moves:
            move_goal(boards.changed, materials.ground, work.graph, work.walls, work.tree, demands.most_par)
        par, count = explore(boards.changed, work.graph, demands.most_par + PAR_MARGIN, False)
        if par < 0:
            if score == HOPELESS:  # wander until there is a board that can be solved
                copy_board(boards.changed, boards.draft)
            continue
        for tile in range(TILES):
            boards.walled[tile] = boards.changed[tile] if work.graph.reached[tile] else WALL
        if _are_alike(boards.walled, boards.kept):
            copy_board(boards.changed, boards.draft)
            continue

        cooling = (phase.last_temperature / phase.first_temperature) ** (tried / phase.changes)
        temperature = phase.first_temperature * cooling
        needed = score + temperature * log(1 - numba_random.random())
        penalty = 1.5 * FAULT * _pieces_amiss(boards.walled, materials)
        if phase.is_rough:
            verdict = judge_roughly(boards.walled, work, demands, par, count, needed - penalty)
        else:
            verdict = judge(boards.walled, work, demands, par, count, needed - penalty, best.score)
        if verdict.score + penalty >= needed:
            score = verdict.score + penalty
            copy_board(boards.changed, boards.draft)
            copy_board(boards.walled, boards.kept)
            if not verdict.faults and not penalty and score > best.score:
                best = verdict
                copy_board(boards.walled, boards.best)
                if phase.is_rough:
                    break
    return best


def _materials(recipe: Recipe) -> Materials:
    is_rink = recipe.name == "ice"
    supply_of = np.zeros(128, np.int64)
    for number, supply in enumerate(recipe.supplies, 1):
        supply_of[list(supply.symbols.encode())] = number
    palette = "." if is_rink else "".join(each.symbols for each in recipe.supplies if each.least < each.most)
    return Materials(
        recipe.width,
        recipe.height,
        ICE if is_rink else FLOOR,
        np.array(list(palette.encode()), np.uint8),
        supply_of,
        least=np.array([0, *(supply.least for supply in recipe.supplies)]),
        most=np.array([0, *(supply.most for supply in recipe.supplies)]),
        counts=np.zeros(len(recipe.supplies) + 1, np.int64),
    )


def _scatter(board: Board, recipe: Recipe, ground: int, random: Random) -> None:
    inside = [(row + 1) * ROW + column + 1 for row in range(recipe.height) for column in range(recipe.width)]
    random.shuffle(inside)
    for tile in inside:
        board[tile] = WALL if random.random() < 0.2 else ground
    for supply in recipe.supplies:
        for _ in range(supply.least):
            board[inside.pop()] = ord(random.choice(supply.symbols))


class Annealer:
    def __init__(self) -> None:
        self._work = new_workspace()

    def attempt(
        self, kind: str, grade: int, recipe: Recipe, patience: float, random: Random
    ) -> Candidate | None:
        """The best puzzle of one run from a random board. The run's other puzzles are too like it to keep."""
        boards = Boards(*(np.full(TILES, WALL, np.uint8) for _ in Boards._fields))
        materials, demands = _materials(recipe), demands_of(kind, grade)
        if grade == 1:  # or every run would end at the least par, which has few different routes
            demands = demands._replace(least_par=random.randrange(demands.least_par, demands.most_par))
        _scatter(boards.draft, recipe, materials.ground, random)
        changes = int(CHANGES[grade - 1] * patience * (SHARE_WITH_CRATES if "crates" in recipe.name else 1))
        goal_moves = (
            0.03 if kind == "chaser" else 0.15
        )  # trials showed that they seldom help with a cat alone
        deepening = Phase(True, 2 * changes, 0.35, 0.22, goal_moves)
        polishing = Phase(False, changes, 0.7, 0.2, 0.02)

        def anneal(phase: Phase) -> Verdict:
            return _anneal(boards, materials, demands, self._work, phase, random.getrandbits(31))

        for _ in range(ROUNDS):
            if anneal(deepening).score == HOPELESS:
                return None
            best = anneal(polishing)
            if best.score != HOPELESS:
                rows, route = "/".join(to_rows(boards.best)), self._route(boards.best, demands)
                return Candidate(kind, grade, recipe.name, rows, route, round(best.score, 2), best.effort)
        return None

    def _route(self, board: Board, demands: Demands) -> str:
        graph, route = self._work.graph, self._work.route
        par, count = explore(board, graph, demands.most_par, False)
        count_routes(board, graph, count, par)
        length = trace_route(board, graph, 0, route.nodes, route.moves)
        return "".join(MOVES[move] for move in route.moves[:length])
