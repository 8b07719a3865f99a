"""Turning lines of text into a rectangular grid, which means deciding which spaces are floor."""

from collections import Counter
from itertools import pairwise

from game.core.errors import MeiroError
from game.core.maze import Tile
from game.core.messages import Message
from game.formats.grid import OUTER_WALL_SHARE, Grid, border_tiles, check_sides, error_at, in_text
from game.formats.source import Line
from game.formats.text.symbols import FLOORS, MARKERS


def grid_of_lines(lines: list[Line]) -> Grid:
    """Make the lines into rows of equal length.

    Spaces around the grid are dropped as margin, unless they may be floor. Where a space is floor, short rows
    are padded, because text editors often trim trailing spaces.
    """
    filled = [line._replace(text=text) for line in lines if (text := line.text.rstrip())]
    if not filled:
        raise MeiroError("the file is empty: it has no rows of tiles")
    indent = min(len(line.text) - len(line.text.lstrip()) for line in filled)
    end = max(len(line.text) for line in filled)
    check_sides(len(filled), end - indent)
    lengths, notes = Counter(len(line.text) for line in filled), []
    is_one_row_longer = lengths[end] == 1 and lengths[end - 1] == len(filled) - 1
    if not _space_is_floor(filled, indent):
        if len(lengths) > 1:
            raise _uneven_rows_error(filled, indent)
    elif is_one_row_longer and len(filled) > 3 and _sticks_out(filled, end):
        raise _uneven_rows_error(filled, indent)
    elif _is_walled([line.text[indent:].ljust(end - indent) for line in filled]):
        between = (line for line in lines if filled[0].number < line.number < filled[-1].number)
        filled = _with_rows_of_floor(filled, [line for line in between if len(line.text) == end])
    elif any(line.is_exact for line in lines):
        filled = [line for line in lines if line.is_exact or line.text.strip()]
        indent, end = 0, max(len(line.text) for line in filled)
    else:
        filled = _with_rows_of_floor(filled, [line for line in lines if len(line.text) == end])
        notes = _margin_notes(lines, filled, indent, end)
    check_sides(len(filled), end - indent)
    longer = [line for line in lines if len(line.text) >= end]
    if 2 * len(longer) < len(filled):
        number = next(line.number for line in filled if len(line.text) == end)
        notes.append(
            Message("line {line} is longer than most rows, which were filled out with floor", line=number)
        )
    elif len(filled) > 2:
        notes += _short_edge_notes(filled, {line.number for line in longer})
    places = [(line.number, line.index_of) for line in filled]

    def place(tile: Tile) -> Message:
        number, index_of = places[tile[0]]
        return in_text(number, index_of(indent + tile[1]))

    return Grid([line.text[indent:].ljust(end - indent) for line in filled], place, notes=notes)


def _short_edge_notes(rows: list[Line], full: set[int]) -> list[Message]:
    """A short first or last row may be a title, unless it holds an end or the other rows are trimmed too."""
    if any(row.number not in full for row in rows[1:-1]):
        return []
    return [
        Message("line {line} is shorter than the other rows, and was filled out with floor", line=row.number)
        for row in (rows[0], rows[-1])
        if row.number not in full and set(row.text).isdisjoint(MARKERS)
    ]


def _space_is_floor(lines: list[Line], indent: int) -> bool:
    texts = [line.text[indent:] for line in lines]
    return any(" " in text.strip() for text in texts) or not any(
        symbol in text for symbol in FLOORS.replace(" ", "") for text in texts
    )


def _sticks_out(lines: list[Line], end: int) -> bool:
    """Tell whether the longest row ends in a wall symbol that lies beyond the outer wall."""
    last_symbol = next(line.text[-1] for line in lines if len(line.text) == end)
    return lines[0].text.endswith(last_symbol) and lines[-1].text.endswith(last_symbol)


def _is_walled(rows: list[str]) -> bool:
    border = border_tiles(rows)
    is_whole = border[0] not in FLOORS and border.count(border[0]) >= OUTER_WALL_SHARE * len(border)
    return is_whole and min(len(rows), len(rows[0])) > 2 and any(" " in row for row in rows[1:-1])


def _with_rows_of_floor(filled: list[Line], as_wide: list[Line]) -> list[Line]:
    return sorted(filled + [line for line in as_wide if line.text.isspace()], key=lambda line: line.number)


def _margin_notes(lines: list[Line], filled: list[Line], indent: int, end: int) -> list[Message]:
    """Warn about blank space that was skipped, because without an outer wall it may have been floor."""
    gaps = [upper.number + 1 for upper, lower in pairwise(filled) if lower.number > upper.number + 1]
    if gaps:
        return [Message("line {line} is empty and was skipped; write a row of floor as dots", line=gaps[0])]
    if all(len(line.text) > end for line in lines if line.text.strip()):
        return [Message("the spaces after each row were skipped; write a column of floor as dots")]
    if indent:
        return [Message("the spaces before each row were skipped; write a column of floor as dots")]
    return []


def _uneven_rows_error(lines: list[Line], indent: int) -> MeiroError:
    usual = Counter(len(line.text) for line in lines).most_common(1)[0][0]
    odd = next(line for line in lines if len(line.text) != usual)
    cause = Message(
        "this row has {found} tiles where others have {expected}; make the rows equally long",
        found=len(odd.text) - indent,
        expected=usual - indent,
    )
    return error_at(in_text(odd.number, odd.index_of(min(usual, len(odd.text) - 1))), cause)
