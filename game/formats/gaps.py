"""An entrance and an exit in the outer wall, as printed mazes have."""

from game.core.maze import Maze, Tile
from game.core.rules import beside
from game.core.tiles import FLOOR, WALL


def gaps_beside_ends(maze: Maze) -> dict[Tile, Tile]:
    """Return, for each end that can have one, a tile of the outer wall that may be opened beside it.

    A gap leads to its end and nowhere else, so it changes no route. With special tiles even that could
    matter, since stepping out and back gives the pieces a turn, so such a maze has no gaps.
    """
    if maze.specials:
        return {}
    gaps: dict[Tile, Tile] = {}
    opened: set[Tile] = set()

    def is_open(tile: Tile) -> bool:
        row, column = tile
        is_inside = 0 <= row < maze.height and 0 <= column < maze.width
        return is_inside and (maze.rows[row][column] != WALL or tile in opened)

    for end in (maze.start, *maze.goals):
        for tile in _neighbours(end):
            if _is_on_border(maze, end) or not _is_on_border(maze, tile) or is_open(tile):
                continue
            if sum(map(is_open, _neighbours(tile))) == 1:
                gaps[end] = tile
                opened.add(tile)
                break
    return gaps


def ends_without_gap(maze: Maze) -> list[Tile]:
    """An end that lies on the border is a gap already."""
    gaps = gaps_beside_ends(maze)
    return [end for end in (maze.start, *maze.goals) if end not in gaps and not _is_on_border(maze, end)]


def with_gaps(maze: Maze) -> Maze:
    rows = list(maze.rows)
    for row, column in gaps_beside_ends(maze).values():
        rows[row] = rows[row][:column] + FLOOR + rows[row][column + 1 :]
    return Maze(tuple(rows), maze.start, maze.goals)


def _neighbours(tile: Tile) -> list[Tile]:
    """In this order, so that a gap is in the top or the bottom if it can be."""
    return [beside(tile, move) for move in "UDLR"]


def _is_on_border(maze: Maze, tile: Tile) -> bool:
    return tile[0] in (0, maze.height - 1) or tile[1] in (0, maze.width - 1)
