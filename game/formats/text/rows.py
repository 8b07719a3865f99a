"""From lines of text to rows with one symbol for each tile."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from math import gcd

from game.core.maze import MAX_SIDE, Tile
from game.core.messages import MeiroError, Message
from game.formats.grid import OUTER_WALL_SHARE, Doubt, Grid, border_tiles, check_sides, error_at, in_text
from game.formats.source import Line
from game.formats.text.symbols import FLOORS, MARKERS, ROUTE

# Converting rows separated by commas, semicolons, tabs or spaces to one character per tile.


NO_SYMBOL = "\0"
BOOLEANS = {"true": "1", "false": "0"}
SAMPLED_LINES, MOST_CAPTIONS = 40, 3
FEWEST_WIDELY_SPACED = 4  # A row of fewer symbols is too often evenly spaced by chance.
WIDE_WALLS, HALF_WIDTH_PAIR = "■◼⬛壁", re.compile(r"[ -~] | [!-~]")


class EntrySymbols(dict[str, str]):
    """A cache from a table entry to its symbol: `'S'` gives S, `1.0` gives 1, and an empty one a space."""

    def __missing__(self, entry: str) -> str:
        bare = entry.strip().strip("'\"")
        bare = BOOLEANS.get(bare.lower(), bare)
        if len(bare) > 1:
            bare = _as_whole_number(bare)
        symbol = self._for_word(bare) if len(bare) > 1 else bare.ljust(1)
        self[entry] = symbol
        return symbol

    def _for_word(self, word: str) -> str:
        return NO_SYMBOL


def _as_whole_number(entry: str) -> str:
    """`1.0` and `01` are 1, and `255.0` is 255. Any other entry stays as it is."""
    with suppress(ValueError):
        number = float(entry)
        if number.is_integer() and (number in range(10) or "." in entry):
            return str(int(number))
    return entry


def separator_in(texts: list[str]) -> str | None:
    return next((each for each in ",;\t" if sum(each in text for text in texts) * 2 > len(texts)), None)


def split_tiles(lines: list[Line]) -> tuple[list[Line], list[Message]]:
    """Detect the separator, if there is one, and return the lines with one character per tile, and notes."""
    texts = [text for line in lines if (text := line.text.strip())]
    check_sides(len(texts))
    if separator := separator_in(texts):
        return _split(without_labels(lines, separator), separator), []
    first = texts[0].split(None, MAX_SIDE) if texts else []
    has_entries = min(len(first), len(texts)) > 1 and NO_SYMBOL not in map(EntrySymbols().__getitem__, first)
    if has_entries:
        check_sides(len(first))
        if _is_spaced_matrix(texts):
            return _split(lines, None), []
    columns = _spaced_columns([line for line in lines if line.text.strip()])
    is_widely_spaced = columns.step > 2 and len(columns) >= FEWEST_WIDELY_SPACED
    if is_widely_spaced and any(len(text.split()) == len(columns) for text in texts):
        return [_every(columns.step, columns.start, line) for line in lines], []
    if columns.step % 2 == 0 and has_entries:
        note = Doubt("every second column is blank, and is read as a gap between tiles")
        return [_every(2, columns.start, line) for line in lines], [note] if "  " in texts[0] else []
    notes: list[Message] = [
        Doubt("no two symbols stand side by side, but every space is read as a tile of floor")
    ]
    return _merge_half_width(lines, texts), notes if len(columns) > 2 else []


def _is_spaced_matrix(texts: list[str]) -> bool:
    """Spaces separate the tiles if they stand singly, and either line up or include a symbol for floor."""
    symbols = EntrySymbols()
    rows = [[symbols[entry] for entry in text.split(None, MAX_SIDE)] for text in texts[:SAMPLED_LINES]]
    if sum(NO_SYMBOL in row for row in rows) * 2 > len(rows):
        return False
    terrain = set().union(*rows) - set(MARKERS + ROUTE + NO_SYMBOL)
    is_even = len(set(map(len, rows))) == 1
    is_aligned = len({re.sub(r"\S", "#", text) for text in texts[:SAMPLED_LINES]}) == 1 and len(rows[0]) > 2
    if len(set(re.findall(r"\s+", texts[0]))) != 1:  # A wider gap holds a tile of floor.
        is_aligned = False
    return "0" in terrain or is_aligned or (is_even and (len(terrain) > 1 or not terrain.isdisjoint(FLOORS)))


def without_labels(lines: list[Line], separator: str) -> list[Line]:
    """Drop the column numbers that pandas writes, and its row numbers if they are there."""
    for at, line in enumerate(lines[: MOST_CAPTIONS + 1]):
        labels, rows = line.text.rstrip().strip(" ").split(separator, MAX_SIDE + 1), lines[at + 1 :]
        if len(labels) > 4 and labels == list(map(str, range(len(labels)))):
            return rows
        if len(labels) > 2 and labels == ["", *map(str, range(len(labels) - 1))]:
            return [
                row._replace(text=" " * (end := row.text.find(separator) + 1) + row.text[end:])
                for row in rows
            ]
        if len(labels) > 2 and all(len(label) < 2 for label in labels):
            break  # The rows have begun.
    return lines


def _merge_half_width(lines: list[Line], texts: list[str]) -> list[Line]:
    """In a maze with full-width walls, merge each two half-width characters into the tile they fill."""
    if len(set(map(len, texts))) < 2 or not (
        texts[0][0] in WIDE_WALLS and any("  " in text for text in texts)
    ):
        return lines
    narrow = [
        line._replace(text=HALF_WIDTH_PAIR.sub(lambda two: two[0].strip() or " ", line.text))
        for line in lines
    ]
    return (
        narrow
        if _count_short_rows(narrow) <= 2 and _count_short_rows(narrow) < _count_short_rows(lines)
        else lines
    )


def _count_short_rows(lines: list[Line]) -> int:
    """Count the rows that are shorter than the longest."""
    widths = [len(line.text.rstrip()) for line in lines if line.text.strip()]
    return len(widths) - widths.count(max(widths))


def _split(lines: list[Line], separator: str | None) -> list[Line]:
    symbols = EntrySymbols()
    return [split_row(line, separator, symbols) for line in lines]


def split_row(line: Line, separator: str | None, symbols: EntrySymbols) -> Line:
    """Convert one row to one character per tile. If the separator is None, split at any whitespace."""
    entry = re.compile(f"(?:^|(?<={separator}))\\ *([^{separator}]*)") if separator else re.compile(r"(\S+)")

    def index_of(tile: int) -> int:
        found = next(islice(entry.finditer(line.text), tile, None), None)
        return line.index_of(found.start(1) if found else len(line.text))

    entries = line.text.rstrip(" " if separator == "\t" else None).split(separator, MAX_SIDE + 1)
    ends_with_separator = entries[-1:] == [""]
    check_sides(len(entries) - 1 if ends_with_separator else len(entries))
    text = "".join(map(symbols.__getitem__, entries))
    if (tile := text.find(NO_SYMBOL)) >= 0:
        raise no_tile_error(entries[tile], in_text(line.number, index_of(tile)))
    return Line(line.number, text, index_of, is_exact=line.is_exact or len(entries) > 1)


def no_tile_error(entry: str, place: Message) -> MeiroError:
    cause = Message(
        "{entry!r} is no tile; correct it or, if it is a title, delete its line", entry=entry.strip()[:20]
    )
    return error_at(place, cause)


def _spaced_columns(lines: list[Line]) -> range:
    """Return the evenly spaced columns in which all the symbols stand, or none if they are not spaced."""
    if len(lines) < 2:
        return range(0)
    indent, step = min(len(line.text) - len(line.text.lstrip()) for line in lines), 0
    for line in lines:
        # Only a symbol that is out of step is looked at, as a huge grid has millions.
        while step != 1 and (offset := _out_of_step(line.text[indent:], step)):
            step = gcd(step, offset)
    return range(indent, max(len(line.text.rstrip()) for line in lines), step) if step > 1 else range(0)


def _out_of_step(text: str, step: int) -> int:
    """Return the index of the first symbol that is not at a multiple of the step, or 0 if there is none."""
    in_step = re.match(rf"(?:.\s{{{step - 1}}})*+.?\s*" if step else r".\s*", text)
    return in_step.end() if in_step and in_step.end() < len(text) else 0


def _every(step: int, indent: int, line: Line) -> Line:
    return Line(line.number, line.text[indent::step], lambda tile: indent + step * tile)


# Turning lines of text into a rectangular grid, which means deciding which spaces are floor.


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
    lengths, notes = Counter(len(line.text) for line in filled), list[Message]()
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
        widths = {len(line.text) for line in lines if line.text.strip()}
        if len(widths) == 1:  # Nothing was trimmed, so a last column of spaces is floor.
            end = min(widths)
        filled = _with_rows_of_floor(filled, [line for line in lines if len(line.text) == end])
        if indent or min(widths) > end:
            notes.append(Doubt("the spaces beside every row were skipped; write a column of floor as dots"))
        if gaps := [upper.number + 1 for upper, lower in pairwise(filled) if lower.number > upper.number + 1]:
            notes.append(
                Doubt("line {line} is empty and was skipped; write a row of floor as dots", line=gaps[0])
            )
    check_sides(len(filled), end - indent)
    longer = [line for line in lines if len(line.text) >= end]
    if 2 * len(longer) < len(filled):
        number = next(line.number for line in filled if len(line.text) == end)
        notes.append(
            Doubt("line {line} is longer than most rows, which were filled out with floor", line=number)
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
        Doubt("line {line} is shorter than the other rows, and was filled out with floor", line=row.number)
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
    is_whole = border[0] not in ". " and border.count(border[0]) >= OUTER_WALL_SHARE * len(border)
    return is_whole and min(len(rows), len(rows[0])) > 2 and any(" " in row for row in rows[1:-1])


def _with_rows_of_floor(filled: list[Line], as_wide: list[Line]) -> list[Line]:
    return sorted(filled + [line for line in as_wide if line.text.isspace()], key=lambda line: line.number)


def _uneven_rows_error(lines: list[Line], indent: int) -> MeiroError:
    usual = Counter(len(line.text) for line in lines).most_common(1)[0][0]
    odd = next(line for line in lines if len(line.text) != usual)
    cause = Message(
        "this row has {found} tiles where others have {expected}; make the rows equally long",
        found=len(odd.text) - indent,
        expected=usual - indent,
    )
    return error_at(in_text(odd.number, odd.index_of(min(usual, len(odd.text) - 1))), cause)
