"""Forks and corridors: how far a player can go with nothing to decide, and how far they can see in fog."""

from collections.abc import Iterator
from itertools import product

from game.core.maze import Maze, Tile
from game.core.rules import MOVES, Rules, State, Step, beside
from game.core.tiles import TYPES, WALL

MAX_CORRIDOR = 400  # moves for one click or one Shift; only a labyrinth with no forks has longer corridors


def ways_on(rules: Rules, arrival: Step) -> list[Step]:
    """The moves that can follow one, without the way back. More than one make a fork."""
    behind = arrival.path[-2]
    return [made for made in rules.steps_from(arrival.state) if beside(made.origin, made.move) != behind]


def calls_for_thought(rules: Rules, arrival: Step) -> bool:
    """Whether the player has just met a tile that changes things. Among pieces, every move does."""
    entered = TYPES[rules.maze[arrival.entered]]
    changes_things = bool(entered.gives or entered.flips) or entered.slides or entered.teleports
    return rules.has_pieces or len(arrival.path) > 2 or changes_things


def only_way_on(rules: Rules, arrival: Step) -> Step | None:
    """The next move, unless the player stands at a fork or has something to think about."""
    if calls_for_thought(rules, arrival):
        return None
    onward = ways_on(rules, arrival)
    return onward[0] if len(onward) == 1 else None


def corridor(rules: Rules, state: State, move: str) -> Iterator[Step]:
    """A move and those that follow it round bends, up to a fork, a dead end or a goal."""
    seen = {state}
    current = rules.step(state, move)
    while current:
        yield current
        if current.state in seen:  # a ring has no fork to stop at
            return
        seen.add(current.state)
        current = only_way_on(rules, current)


# What can be seen through fog.


def seen_from(maze: Maze, tile: Tile) -> set[Tile]:
    """The floor in a straight line each way, and the tiles that touch it."""
    in_line = [tile]
    for move in MOVES:
        ahead = tile
        while maze[ahead := beside(ahead, move)] != WALL:
            in_line.append(ahead)
    return {
        (row + down, column + right)
        for row, column in in_line
        for down, right in product((-1, 0, 1), repeat=2)
    }
