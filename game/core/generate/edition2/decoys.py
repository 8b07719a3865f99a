"""Special tiles that need not matter. Without them, every special tile would point at the route.

A seed names a maze for ever, so the order in which these roll the dice must never change.
"""

from game.core.generate.dice import Dice
from game.core.generate.edition1.placement import ARROWS
from game.core.generate.edition2.best_routes import BestRoutes
from game.core.generate.edition2.kinds import SYMBOLS
from game.core.generate.edition2.proposals import Changes, exits, free_tiles, is_free, is_gap, is_straight
from game.core.maze import Maze, Tile
from game.core.rules import beside
from game.core.tiles import DOORS, ICE, KEYS, MUD, OPEN_GATE, PORTALS, SHUT_GATE, SWITCH

TILES_PER_DECOY = 60


def _spots(maze: Maze, dice: Dice, kinds: frozenset[str], tiles: list[Tile]) -> list[Tile]:
    """Places for one kind. The kinds share the room, so that a mixture is no more crowded."""
    count = min(len(tiles), maze.open_tiles // (TILES_PER_DECOY * len(kinds)))
    return [dice.take(tiles) for _ in range(count)]


def with_patches(maze: Maze, dice: Dice, kinds: frozenset[str]) -> Maze:
    """Scatter ice and mud, on the route or off it. They change what routes cost, but bar none."""
    for kind, symbol in (("ice", ICE), ("mud", MUD)):
        if kind in kinds:
            cells = [tile for tile in free_tiles(maze) if not is_gap(tile) and is_straight(maze, tile)]
            patches = [
                tile
                for cell in _spots(maze, dice, kinds, cells)
                for tile in (cell, *(beside(cell, move) for move in exits(maze, cell)))
            ]
            maze = maze.painted(dict.fromkeys(patches, symbol))
    return maze


def with_barriers(maze: Maze, dice: Dice, kinds: frozenset[str], routes: list[BestRoutes]) -> Maze:
    """Scatter arrows, doors and gates where they hinder none of some routes, which therefore stay best."""
    links = {link for best in routes for link in best.links}
    used = {tile for link in links for tile in link}
    gaps = [
        tile
        for tile in free_tiles(maze)
        if is_gap(tile) and all(is_free(maze, beside(tile, move)) for move in exits(maze, tile))
    ]
    changes = Changes()
    if "one-ways" in kinds:
        for gap in _spots(maze, dice, kinds, gaps):
            if moves := [move for move in exits(maze, gap) if (beside(gap, move), gap) not in links]:
                changes[gap] = ARROWS[dice.pick(moves)]
    barriers = []
    if doors := [door for door in DOORS if door in maze.specials]:
        barriers.append(doors)
    if SWITCH in maze.specials:
        barriers.append([SHUT_GATE, OPEN_GATE])
    for symbols in barriers:
        for gap in _spots(maze, dice, kinds, gaps)[::2]:
            if gap not in used:
                changes[gap] = dice.pick(symbols)
    return maze.painted(changes)


def sketch(maze: Maze, dice: Dice, kinds: frozenset[str]) -> Maze:
    """What a maze with these kinds looks like, for a preview. It needs no search, and may have no route."""
    maze = with_barriers(with_patches(maze, dice, kinds), dice, kinds, [])
    spots, changes = free_tiles(maze), Changes()
    samples = {"keys": KEYS[0] + DOORS[0], "portals": PORTALS[0] * 2}
    for kind, symbols in SYMBOLS.items():
        if kind in kinds and not set(symbols) & set(maze.specials):
            for symbol in samples.get(kind, symbols)[: len(spots)]:
                changes[dice.take(spots)] = symbol
    return maze.painted(changes)
