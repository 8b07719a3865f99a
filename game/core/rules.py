"""What a move does. Play, hints and scoring all ask `step`."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import WALL, Maze, Tile

# In the order in which the search tries them.
MOVES = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}


class State(NamedTuple):
    tile: Tile


class Step(NamedTuple):
    """A move that was made, and where it led."""

    move: str
    state: State
    path: tuple[Tile, ...]  # the tiles walked over, from the one that was left


def beside(tile: Tile, move: str) -> Tile:
    down, right = MOVES[move]
    return tile[0] + down, tile[1] + right


def step(maze: Maze, state: State, move: str) -> Step | None:
    """Make a move. Bumping into a wall is no move, and gives None."""
    tile = beside(state.tile, move)
    if maze[tile] == WALL:
        return None
    return Step(move, State(tile), (state.tile, tile))


def steps_from(maze: Maze, state: State) -> list[Step]:
    """Every move that can be made. A run ends at a goal, so there are none from there."""
    if state.tile in maze.goals:
        return []
    return [made for move in MOVES if (made := step(maze, state, move))]


def ways_on(maze: Maze, arrival: Step) -> list[Step]:
    """The moves that can follow one, without the way back. More than one make a fork."""
    return [onward for onward in steps_from(maze, arrival.state) if onward.path[1] != arrival.path[-2]]


def corridor(maze: Maze, state: State, move: str) -> Iterator[Step]:
    """A move and those that follow it round bends, up to a fork, a dead end or a goal."""
    seen = {state}
    current = step(maze, state, move)
    while current:
        yield current
        onward = ways_on(maze, current)
        if len(onward) != 1 or current.state in seen:  # a ring has no fork to stop at
            return
        seen.add(current.state)
        current = onward[0]


def follow(maze: Maze, route: str) -> Iterator[Step]:
    """The steps of a route from the start."""
    state = State(maze.start)
    for number, move in enumerate(route, 1):
        if move not in MOVES:
            raise MeiroError("move {number} is {move!r}: use U, D, L or R", number=number, move=move)
        if state.tile in maze.goals:
            raise MeiroError("move {number} ({move}) comes after the goal", number=number, move=move)
        made = step(maze, state, move)
        if not made:
            raise MeiroError("move {number} ({move}) walks into a wall", number=number, move=move)
        yield made
        state = made.state
