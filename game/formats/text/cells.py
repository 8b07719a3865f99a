"""Choosing among the readers of mazes whose walls lie between cells."""

from game.core.tiles import WALL
from game.formats.micromouse import read_num
from game.formats.raw_grid import Overrides, RawGrid
from game.formats.svg.source import is_svg
from game.formats.text import symbols


def read_cell_format(text: str, overrides: Overrides) -> RawGrid | None:
    """Read another program's SVG or a `.num` file. Return None if the text is neither."""
    if not is_svg(text):
        return read_num(text, overrides)
    from game.formats.svg.reader import read_svg  # It needs Pillow, which is slow to load.

    return read_svg(text, overrides)


def interpret_cells(grid: RawGrid, overrides: Overrides) -> RawGrid:
    """The drawn walls stay walls, whatever other symbols `--wall` names."""
    if overrides.wall:
        overrides = overrides._replace(wall=overrides.wall + WALL)
    return symbols.interpret(grid, overrides)
