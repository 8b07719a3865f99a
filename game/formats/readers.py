"""The table of readers. A file's content decides which is used; its name plays no part."""

import re
from collections import Counter
from collections.abc import Callable

from game.core.messages import N_, MeiroError, Message
from game.formats.cells import NUM_LINE, read_maz, read_num, read_pyamaze
from game.formats.grid import Grid, Overrides
from game.formats.source import Source
from game.formats.text.drawn_walls import read_drawn_walls
from game.formats.text.meiro_format import MEIRO_HEADER, read_meiro_format, read_solution
from game.formats.text.pathology import read_pathology
from game.formats.text.plain import read_declared_symbols, read_moving_ai, read_plain_grid, wrong_size_error
from game.formats.text.programs import read_json, read_list, read_python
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


SIZE_IN_BRACKETS = re.compile(r"\s*+[(\[] *(\d{1,9}) *[,x×] *(\d{1,9}) *[)\]],? *\n")


def _read_below_size(source: Source, overrides: Overrides) -> Grid | None:
    """Read what follows a line such as `(10,10)`. Above another pair, that line is a row itself."""
    size = SIZE_IN_BRACKETS.match(source.text)
    if not size or SIZE_IN_BRACKETS.match(source.text + "\n", size.end()):
        return None
    rest = "\n" * size[0].count("\n") + source.text[size.end() :]
    grid, sides = read_grid(Source(rest.encode()), overrides), [int(size[1]), int(size[2])]
    if not grid.has_cells and sorted(sides) != sorted((len(grid.rows), len(grid.rows[0]))):
        raise wrong_size_error(source.lines[0], sides[0], sides[1], grid)
    return grid


READERS: tuple[Reader, ...] = (
    read_maz,
    _read_picture,
    _read_svg,
    _read_below_size,
    read_num,
    read_pyamaze,
    read_json,
    read_python,
    read_list,
    read_solution,
    read_declared_symbols,
    read_meiro_format,
    read_moving_ai,
    read_pathology,
    read_drawn_walls,
)


def read_grid(source: Source, overrides: Overrides) -> Grid:
    """Try each reader in turn. Text that none of them knows is a plain grid."""
    for read in READERS:
        if grid := read(source, overrides):
            # A format that fixes what its symbols mean has given them their roles already.
            return grid if grid.legend else interpret(grid, overrides)
    return read_plain_grid(source, overrides)


# Naming a file that is some other kind of puzzle or map. This only explains a refusal, and causes none.


SAMPLED_CHARACTERS = 200_000
FEWEST_ROWS = 3
FEWEST_HEX_DIGITS = 6  # A maze of tiles has fewer different symbols than this.
MOST_PLAYERS = 4


def other_kind_error(text: str) -> MeiroError | None:
    lines = text[:SAMPLED_CHARACTERS].splitlines()
    if any(map(MEIRO_HEADER.fullmatch, lines)):
        return None
    if re.search(r'^\s*\{"moves": \w+, "route":|meiro export MAZE', text[:SAMPLED_CHARACTERS]):
        return MeiroError("this seems to be an answer from `meiro solve`, without the maze itself")
    for name, is_kind in KINDS.items():
        if is_kind(lines):
            return MeiroError("this seems to be {kind}, which Meiro does not play", kind=Message(name))
    return None


def _rows(lines: list[str], pattern: str) -> list[str]:
    rows = [row for line in lines if re.fullmatch(pattern, row := line.strip())]
    return rows if len(rows) >= FEWEST_ROWS else []


def _is_tiled(lines: list[str]) -> bool:
    return any(re.search(r'\btilewidth(?:="|"\s*:| = )', line) for line in lines)


def _is_sokoban(lines: list[str]) -> bool:
    tiles = "".join(_rows(lines, r"[-_ #@+$*.]+"))
    return "#" in tiles and "$" in tiles and ("@" in tiles or "+" in tiles)


def _has_keys(lines: list[str]) -> bool:
    tiles = "".join(_rows(lines, r"#[#.@ a-zA-Z]*#"))
    keys = set(filter(str.islower, tiles))
    return 0 < tiles.count("@") <= MOST_PLAYERS and (
        len(keys) > 1 or any(key.upper() in tiles for key in keys)
    )


def _has_items(lines: list[str]) -> bool:
    return set("PCE") <= set("".join(_rows(lines, r"1[01A-Z]+1")))


def _has_named_portals(lines: list[str]) -> bool:
    tiles = "\n".join(_rows(lines, r"[ #.A-Z]+"))
    return "#" in tiles and len(re.findall(r"(?<![#.A-Z])[A-Z]{2}\.|\.[A-Z]{2}(?![#.A-Z])", tiles)) > 1


def _is_hexadecimal(lines: list[str]) -> bool:
    rows = _rows(lines, r"(?i)(?:(?:0x)?0?[0-9a-f][ ,\t]*+){3,}+")
    digits = set("".join(rows).lower()) - set(" ,\tx")
    return len(digits) >= FEWEST_HEX_DIGITS and any(map(str.isalpha, digits))


def _is_numbers(lines: list[str]) -> bool:
    """In a maze nearly every number is 0 or 1. Here several others fill a quarter of the grid."""
    lines = [row for line in lines if not NUM_LINE.fullmatch(line) for row in re.split(r"[][]", line)]
    rows = [re.findall(r"[^\s,;]+", row) for row in _rows(lines, r"[^a-z]+")]
    rows = [list(row[0]) if len(row) == 1 else row for row in rows]
    counts = Counter(entry for row in rows if len(row) >= FEWEST_ROWS for entry in row)
    counts -= Counter("23")  # One of each may be a maze's start and goal.
    others = [count for entry, count in counts.items() if re.fullmatch(r"[2-9]|[1-9]\d+|-\d+", entry)]
    return len(others) > 1 and 4 * sum(others) > counts.total()


KINDS: dict[str, Callable[[list[str]], bool]] = {
    N_("a map from the Tiled editor"): _is_tiled,
    N_("a Sokoban level"): _is_sokoban,
    N_("a puzzle about collecting every key"): _has_keys,
    N_("a game about collecting every item"): _has_items,
    N_("a maze whose portals are named by pairs of letters"): _has_named_portals,
    N_("a maze with each cell's walls as a hexadecimal digit"): _is_hexadecimal,
    N_("a grid of costs or other numbers"): _is_numbers,
}
