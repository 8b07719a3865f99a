"""From bytes to a maze: a reader gives a grid of symbols, and their roles make that a maze."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import Maze, check_ends_apart
from game.core.messages import Message
from game.core.play.run import FILE, Origin, Run
from game.core.progress import Report, no_progress
from game.core.search.guide import Guide
from game.formats.advice import doubt_about_walls, with_advice
from game.formats.characters import normalize
from game.formats.ends import settle_ends
from game.formats.grid import NO_OVERRIDES, Legend, Overrides, check_bytes
from game.formats.source import Source


class Opened(NamedTuple):
    """A maze, where it came from, and notes on whatever had to be assumed."""

    maze: Maze
    origin: Origin
    notes: Sequence[Message] = ()
    has_cells: bool = False  # The walls were drawn as lines, so one cell is two moves.
    fields: Mapping[str, str] = MappingProxyType({})  # such as "title"
    legend: Legend | None = None  # A maze from a code has none.

    def run(self, report: Report = no_progress) -> Run:
        check_ends_apart(self.maze)
        return Run(self.origin, Guide(self.maze, report))


def read_maze(data: bytes, overrides: Overrides = NO_OVERRIDES) -> Opened:
    from game.formats.readers import read_grid  # Most runs read no file, and start sooner without these.

    check_bytes(len(data))
    source = Source(data)
    overrides = overrides._replace(wall=normalize(overrides.wall))

    def with_wall(symbol: str) -> Maze | None:
        """The maze that `--wall` would give."""
        choices = overrides._replace(wall=symbol)
        with suppress(MeiroError):
            return settle_ends(read_grid(source, choices), choices)
        return None

    wants_advice = not (source.is_picture or overrides.wall or overrides.roles or overrides.is_swapped)
    try:
        grid = read_grid(source, overrides)
        maze = settle_ends(grid, overrides)
    except MeiroError as error:
        if wants_advice:
            raise with_advice(error, source, with_wall) from None
        raise
    assert grid.legend
    if wants_advice and (note := doubt_about_walls(maze, grid.legend, with_wall)):
        grid.notes.append(note)
    return Opened(maze, Origin(FILE), grid.notes, grid.has_cells, grid.fields, grid.legend)
