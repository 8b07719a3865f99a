"""The measures that the levels of the first edition must pass."""

from game.core.corridors import ways_on
from game.core.maze import Maze, Tile
from game.core.rules import Step
from game.core.search.guide import Guide
from game.core.tiles import WALL

NEAR_MISS_PERCENT = 15


def count_traps(guide: Guide) -> int:
    """The forks where the way on that lies nearest to G in a straight line is on no shortest route.

    Where the count is open to doubt, the lower one is taken. Of several shortest routes, the one with the
    fewest traps decides. A tie for nearest is a trap only if every tied way is wrong. S is never a trap.
    """
    maze, rules = guide.maze, guide.rules
    layers = list(guide.layers())
    on_route = {made.state for layer in layers for _, made in layer}

    def is_trap(arrival: Step) -> bool:
        ways = [(_squared_distance(maze, way.tile), way.state) for way in ways_on(rules, arrival)]
        return len(ways) > 1 and not any(way in on_route for far, way in ways if far == min(ways)[0])

    fewest = {rules.start: 0}
    for layer in layers:
        for state, made in layer:
            traps = fewest[state] + is_trap(made)
            fewest[made.state] = min(traps, fewest.get(made.state, traps))
    return min((traps for state, traps in fewest.items() if rules.is_goal(state)), default=0)


def _squared_distance(maze: Maze, tile: Tile) -> int:
    return min((tile[0] - row) ** 2 + (tile[1] - column) ** 2 for row, column in maze.goals)


def has_near_miss(guide: Guide) -> bool:
    """Whether walling up some one tile makes par longer, but by at most 15%."""
    rules, longest = guide.rules, guide.par * (100 + NEAR_MISS_PERCENT) // 100
    was_corridor = False
    for layer in guide.layers():
        state, *others = {made.state for _, made in layer}
        # Only a tile that every shortest route crosses can lengthen par, and a corridor's tiles act alike.
        is_corridor = not others and len(rules.steps_from(state)) == 2
        worth_trying = not others and not (is_corridor and was_corridor) and not rules.is_goal(state)
        if (
            worth_trying
            and guide.par < Guide(guide.maze.painted({rules.tile_of(state): WALL})).par <= longest
        ):
            return True
        was_corridor = is_corridor
    return False
