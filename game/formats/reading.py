"""From bytes to a maze: a reader gives a grid of symbols, and their roles make that a maze."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import Maze, check_ends_apart
from game.core.messages import Message
from game.core.play.run import FILE, Origin, Run
from game.core.progress import Report, no_progress
from game.core.search.guide import Guide
from game.formats.advice import inside_out_note, with_flags
from game.formats.characters import normalize
from game.formats.ends import settle_ends
from game.formats.grid import NO_OVERRIDES, Legend, NeedsChoicesError, Overrides, check_bytes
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
    # Most runs read no file, and start sooner without these.
    from game.formats.other_kinds import other_kind_error
    from game.formats.readers import read_grid

    check_bytes(len(data))
    source = Source(data)
    overrides = overrides._replace(wall=normalize(overrides.wall))
    is_guessed = not (source.is_picture or overrides.wall or overrides.roles or overrides.is_swapped)
    try:
        grid = read_grid(source, overrides)
        maze = settle_ends(grid, overrides)
    except MeiroError as error:
        if is_guessed and (other_kind := other_kind_error(source.written)):
            raise other_kind from None
        if isinstance(error, NeedsChoicesError):
            raise with_flags(error) from None
        raise
    assert grid.legend
    if is_guessed and (note := inside_out_note(maze, grid.legend, bool(overrides.start or grid.start))):
        grid.notes.append(note)
    return Opened(maze, Origin(FILE), grid.notes, grid.has_cells, grid.fields, grid.legend)
