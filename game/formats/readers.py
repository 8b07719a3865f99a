"""The table of readers. A file's content decides which is used; its name plays no part."""

import re
from collections.abc import Callable

from game.formats.grid import Grid, Overrides
from game.formats.micromouse import read_maz, read_num
from game.formats.source import Source
from game.formats.text.cell_lists import read_pyamaze
from game.formats.text.drawn_walls import read_drawn_walls
from game.formats.text.headers import read_declared_symbols, read_moving_ai
from game.formats.text.lists import read_list
from game.formats.text.meiro_format import read_meiro_format
from game.formats.text.plain import read_plain_grid
from game.formats.text.programs import read_json, read_python
from game.formats.text.solutions import read_solution
from game.formats.text.symbols import interpret

# A reader returns None if the file is not of its kind, and raises an error if it is but is faulty.
Reader = Callable[[Source, Overrides], Grid | None]


def _read_picture(source: Source, overrides: Overrides) -> Grid | None:
    if not source.is_picture:
        return None
    from game.formats.image.reader import read_picture  # Pillow is slow to import.

    return read_picture(source.data, overrides)


def _read_svg(source: Source, overrides: Overrides) -> Grid | None:
    if not (re.match(r"[\s\ufeff]*+<", source.written) and re.search(r"<(?:\w++:)?svg", source.written)):
        return None
    from game.formats.svg import read_svg  # It needs Pillow too.

    return read_svg(source, overrides)


READERS: tuple[Reader, ...] = (
    read_maz,
    _read_picture,
    _read_svg,
    read_num,
    read_pyamaze,
    read_json,
    read_python,
    read_list,
    read_solution,
    read_declared_symbols,
    read_meiro_format,
    read_moving_ai,
    read_drawn_walls,
)


def read_grid(source: Source, overrides: Overrides) -> Grid:
    """Try each reader in turn. Text that none of them knows is a plain grid."""
    for read in READERS:
        if grid := read(source, overrides):
            # A format that fixes what its symbols mean has given them their roles already.
            return grid if grid.legend else interpret(grid, overrides)
    return read_plain_grid(source, overrides)
