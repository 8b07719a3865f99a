"""Measures of how hard a maze is."""

from game.core.maze import WALL, Maze, Tile
from game.core.rules import State, Step, steps_from, ways_on
from game.core.search.guide import Guide

NEAR_MISS_PERCENT = 15


def count_traps(guide: Guide) -> int:
    """The forks where the way on that lies nearest to G in a straight line is on no shortest route.

    Doubt counts against the maze: of several shortest routes the one with the fewest traps decides,
    a tie for nearest is a trap only if every tied way is wrong, and the start is never one.
    """
    maze = guide.maze
    layers = list(guide.layers())
    on_route = {made.state for layer in layers for _, made in layer}

    def is_trap(arrival: Step) -> bool:
        ways = [(_squared_distance(maze, way.state.tile), way.state) for way in ways_on(maze, arrival)]
        return len(ways) > 1 and not any(way in on_route for far, way in ways if far == min(ways)[0])

    fewest = {State(maze.start): 0}
    for layer in layers:
        for state, made in layer:
            traps = fewest[state] + is_trap(made)
            fewest[made.state] = min(traps, fewest.get(made.state, traps))
    return min((traps for state, traps in fewest.items() if state.tile in maze.goals), default=0)


def _squared_distance(maze: Maze, tile: Tile) -> int:
    return min((tile[0] - row) ** 2 + (tile[1] - column) ** 2 for row, column in maze.goals)


def has_near_miss(guide: Guide) -> bool:
    """Whether walling up some one tile makes par longer, but by at most 15%."""
    maze, longest = guide.maze, guide.par * (100 + NEAR_MISS_PERCENT) // 100
    was_corridor = False
    for layer in guide.layers():
        state, *others = {made.state for _, made in layer}
        # Only a tile that every shortest route crosses can lengthen par, and a corridor's tiles act alike.
        is_corridor = not others and len(steps_from(maze, state)) == 2
        worth_trying = not others and not (is_corridor and was_corridor) and state.tile not in maze.goals
        if worth_trying and guide.par < Guide(maze.painted({state.tile: WALL})).par <= longest:
            return True
        was_corridor = is_corridor
    return False
