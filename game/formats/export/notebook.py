"""A maze as a picture in a notebook such as Jupyter, which draws whatever has a `_repr_svg_` method."""

from dataclasses import dataclass

from game.core.maze import Maze
from game.core.rules import Rules
from game.core.tiles import FLOOR
from game.formats.export.route_text import with_route
from game.formats.export.svg import TILE_PIXELS, as_svg
from game.formats.text.symbols import ROUTE

# A browser is slow to draw more than this, and the notebook's file would hold all of it.
MAX_SIDE_DRAWN, MAX_MARKS_DRAWN = 301, 5000
LONGEST_SIDE_PIXELS = 720


@dataclass(frozen=True, repr=False)
class Picture:
    """A maze and a route on it. Outside a notebook it prints as text."""

    maze: Maze
    route: str = ""

    def __post_init__(self) -> None:
        if not self._is_too_large():  # a bad route must fail here, and not later inside the notebook
            list(Rules(self.maze).follow(self.route))

    def _repr_svg_(self) -> str:
        if self._is_too_large():
            return (
                '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="30">'
                '<rect width="720" height="30" fill="#fff"/>'
                f'<text x="8" y="20" font-family="sans-serif" font-size="14">{self!r}</text></svg>'
            )
        tile = min(TILE_PIXELS, LONGEST_SIDE_PIXELS // (max(self.maze.width, self.maze.height) + 1))
        return as_svg(self.maze, self.route, "", "", tile)

    def __repr__(self) -> str:
        if self._is_too_large():
            return (
                f"A maze of {self.maze.width}x{self.maze.height}, too large to draw here. Use meiro export."
            )
        return with_route(self.maze, self.route, {FLOOR: ROUTE})

    def _is_too_large(self) -> bool:
        maze = self.maze
        return max(maze.width, maze.height) > MAX_SIDE_DRAWN or (
            sum(row.count(symbol) for row in maze.rows for symbol in maze.specials) > MAX_MARKS_DRAWN
        )
