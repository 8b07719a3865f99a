"""The kinds of tile that the second edition knows. Kinds that `tiles.py` gains later play no part in it."""

from game.core.maze import Maze
from game.core.tiles import CAT, DOORS, FLOOR, ICE, KEYS, MUD, ONE_WAYS, OPEN_GATE, PORTALS, SHUT_GATE, SWITCH

SYMBOLS = {
    "keys": KEYS + DOORS,
    "one-ways": "".join(ONE_WAYS),
    "ice": ICE,
    "portals": PORTALS,
    "mud": MUD,
    "switches": SWITCH + SHUT_GATE + OPEN_GATE,
    "chaser": CAT,
}
ALL_SYMBOLS = "".join(SYMBOLS.values())


def without(maze: Maze, symbols: str = ALL_SYMBOLS) -> Maze:
    """The maze with some special tiles as floor. With all of them as floor it is the *bare* maze."""
    table = str.maketrans(dict.fromkeys(symbols, FLOOR))
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)
