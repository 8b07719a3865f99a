"""From a grid of symbols to a maze: the grid that every reader gives, its symbols' roles, and its ends."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from game.core.maze import MAX_SIDE, Maze, Tile, find
from game.core.messages import N_, MeiroError, Message
from game.core.tiles import FLOOR, GOAL, START, WALL

# The grid of symbols that every reader gives, and the choices, limits and errors that they share.


MAX_BYTES = 256 * 2**20  # This fits the largest grid at three bytes a tile.
OUTER_WALL_SHARE = 0.75  # A border counts as an outer wall if this share of it is wall.
END_GAPS = 2  # An outer wall may have two gaps: one for the entrance and one for the exit.
UNKNOWN = "?"  # the role of a symbol that nothing explains
WORD = re.compile(r"[-+]?[\w.]{1,12}")  # A cell of a table may hold one, in place of a symbol.
OPPOSITE = {WALL: FLOOR, FLOOR: WALL}

Colour = tuple[int, int, int]


class Doubt(Message):
    """A note that the file could as well mean another maze. Somebody must say which is meant."""


class Remark(Message):
    """A note of how a known format was read, where nothing was guessed."""


class Overrides(NamedTuple):
    """The player's choices, which take priority over what the file says. The first three are the flags.

    A role is WALL, FLOOR, START or GOAL. Once a symbol is chosen as an end, the file's own is floor.
    """

    start: Tile | str | None = None  # a tile, or the symbol that marks it
    goal: Tile | str | None = None
    wall: str = ""  # These symbols alone are wall, and unknown ones are floor.
    roles: tuple[tuple[str, str], ...] = ()  # pairs of a symbol and its role
    is_swapped: bool = False  # Wall and floor change places, except for the symbols in `roles`.

    def with_role(self, symbol: str, role: str) -> "Overrides":
        return self._replace(roles=tuple((dict(self.roles) | {symbol: role}).items()))

    def swapped(self) -> "Overrides":
        """The same choices with every wall as floor and all floor as wall."""
        roles = tuple((symbol, OPPOSITE.get(role, role)) for symbol, role in self.roles)
        return self._replace(roles=roles, is_swapped=not self.is_swapped)

    def with_symbols_for(self, words: Mapping[str, str]) -> "Overrides":
        """The same choices, with each word of a table as its symbol. Commas part the words of `wall`."""
        symbols = {word: symbol for symbol, word in words.items()}
        start, goal = (
            symbols.get(end, end) if isinstance(end, str) else end for end in (self.start, self.goal)
        )
        named = self.wall.split(",") if words else [self.wall]
        wall = "".join(symbols.get(word, word) for word in named)
        roles = tuple((symbols.get(word, word), role) for word, role in self.roles)
        return Overrides(start, goal, wall, roles, self.is_swapped)

    @property
    def end_symbols(self) -> list[str]:
        return [end for end in (self.start, self.goal) if isinstance(end, str)]


NO_OVERRIDES = Overrides()


class Legend(NamedTuple):
    """The grid as the file has it, tile for tile with the maze, and what each symbol was taken for."""

    rows: tuple[str, ...]
    roles: Mapping[str, str]  # For every symbol found: WALL, FLOOR, START, GOAL, a special tile or UNKNOWN.
    colours: Mapping[str, Colour]  # In a picture, a symbol stands for a colour.
    picture: bytes  # This is the picture that was read, if there was one.
    words: Mapping[str, str]  # In a table, a symbol may stand for a word or a number.


class NeedsChoicesError(MeiroError):
    """A refusal that other `Overrides` could mend, with the grid and the notes that were found."""

    def __init__(self, cause: Message, legend: Legend, notes: Sequence[Message]) -> None:
        super().__init__(cause.template, **cause.values)
        self.cause, self.legend, self.notes = cause, legend, notes


@dataclass
class Grid:
    """A maze that is still being read, as rows of symbols of equal length.

    `place` tells where a tile stood in the file, so that an error can point to it.
    """

    rows: Sequence[str]
    place: Callable[[Tile], Message]
    start: Tile | None = None  # This is set when a header gives the start as coordinates.
    goal: Tile | None = None
    fields: dict[str, str] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    has_cells: bool = False
    has_unread_marks: bool = False  # Something that was not understood may mark the ends.
    colours: dict[str, Colour] = field(default_factory=dict)
    picture: bytes = b""
    words: Mapping[str, str] = field(default_factory=dict)
    legend: Legend | None = None  # `assign_roles` sets this.

    def spelled(self, symbol: str) -> str:
        """A symbol as the file has it."""
        return self.words.get(symbol, symbol)

    def listed(self, symbols: Collection[str]) -> str:
        shown = [repr(self.spelled(symbol)) for symbol in sorted(symbols)[:MAX_LISTED]]
        if len(symbols) > MAX_LISTED:
            shown.append("...")
        return ", ".join(shown)

    def error(self, tile: Tile, cause: Message) -> MeiroError:
        return error_at(self.place(tile), cause)

    def question(self, cause: Message, tile: Tile | None = None) -> NeedsChoicesError:
        """Make an error that the player's choices could mend."""
        assert self.legend
        if tile is not None:
            cause = at_place(self.place(tile), cause)
        return NeedsChoicesError(cause, self.legend, self.notes)


def in_text(line: int, index: int) -> Message:
    """Describe a position in a text file. `index` counts from 0, but the column shown counts from 1."""
    return Message("line {line}, column {column}", line=line, column=index + 1)


def in_grid(tile: Tile) -> Message:
    return Message("tile {row},{column}", row=tile[0], column=tile[1])


def at_place(place: object, note: Message) -> Message:
    """The same kind of note, after the place or the name of the file that it is about."""
    return type(note)(N_("{place}: {cause}"), place=place, cause=note)


def error_at(place: Message, cause: Message) -> MeiroError:
    return MeiroError("{place}: {cause}", place=place, cause=cause)


def check_sides(*sides: int) -> None:
    if max(sides) > MAX_SIDE:
        raise MeiroError("the maze is too large: the limit is {n} tiles or pixels a side", n=MAX_SIDE)


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise MeiroError("the file is too large: the limit is {size} MB", size=MAX_BYTES // 2**20)


def is_outer_wall(count: int, gaps: int) -> bool:
    """Tell whether a symbol that takes `count` tiles of the border, and leaves `gaps`, runs all round."""
    return gaps <= END_GAPS and count > 2 * END_GAPS


def border_tiles(rows: Sequence[str]) -> str:
    """Return the outermost tiles, clockwise from the top left."""
    if min(len(rows), len(rows[0])) == 1:
        return "".join(rows)
    inner = rows[1:-1]
    return (
        rows[0] + "".join(row[-1] for row in inner) + rows[-1][::-1] + "".join(row[0] for row in inner[::-1])
    )


# Giving each symbol of a grid its role. The player's choices come before what the reader made of it.


ROUTE_MARKS = "*R"
MAX_USUAL_SYMBOLS = 50  # Past this many different symbols, `symbols_in` stops using its shortcut.
MAX_LISTED = 20  # symbols in a note


def assign_roles(
    grid: Grid, meanings: Mapping[str, str], overrides: Overrides, present: set[str] | None = None
) -> Grid:
    """Record the grid's legend, and rewrite its rows with Meiro's own symbols.

    `meanings` holds the role that the reader gives each symbol. One that is left without a role is refused.
    """
    present = present or symbols_in(grid.rows)
    usual = {symbol: meanings.get(symbol, UNKNOWN) for symbol in sorted(present)}
    roles = _with_choices(usual, overrides)
    grid.legend = Legend(tuple(grid.rows), roles, grid.colours, grid.picture, grid.words)
    for end in (overrides.start, overrides.goal):
        if isinstance(end, str) and end not in present:
            raise grid.question(
                Message("no tile is {symbol!r}; name a symbol of the maze, or a tile like 1,5", symbol=end)
            )
    if unknown := [symbol for symbol, role in roles.items() if role == UNKNOWN]:
        pattern = re.compile(f"[{re.escape(''.join(unknown))}]")
        row, found = next((at, found) for at, text in enumerate(grid.rows) if (found := pattern.search(text)))
        cause = Message("unknown symbol {symbol!r}", symbol=grid.spelled(found[0]))
        if others := set(unknown) - {found[0]}:
            cause = Message("{cause} (and {symbols})", cause=cause, symbols=grid.listed(others))
        raise grid.question(cause, (row, found.start()))
    if overrides.wall:
        grid.notes += _wall_notes(grid, usual, roles, overrides.wall)
    if changes := {ord(symbol): role for symbol, role in roles.items() if role != symbol}:
        grid.rows = [row.translate(changes) for row in grid.rows]
    return grid


def symbols_in(rows: Sequence[str]) -> set[str]:
    # Few rows contain a new symbol, so searching for one is much faster than adding every tile to a set.
    found, unseen = set[str](), re.compile(".", re.DOTALL)
    for row in rows:
        if unseen.search(row):
            found |= set(row)
            unseen = re.compile(f"[^{re.escape(''.join(found))}]")
            if len(found) > MAX_USUAL_SYMBOLS:
                return found.union(*rows)
    return found


def _with_choices(usual: Mapping[str, str], overrides: Overrides) -> dict[str, str]:
    named_ends = {
        end: role for end, role in ((overrides.start, START), (overrides.goal, GOAL)) if isinstance(end, str)
    }
    chosen = dict(overrides.roles) | named_ends
    replaced = {START, GOAL}.intersection(chosen.values())
    roles = {}
    for symbol, usual_role in usual.items():
        role = FLOOR if usual_role in replaced else usual_role
        if overrides.wall:
            if symbol in overrides.wall:
                role = WALL
            elif role in (WALL, UNKNOWN):
                role = FLOOR
        is_walked_on = usual_role in (START, GOAL) or (role == FLOOR and symbol in ROUTE_MARKS)
        if overrides.is_swapped and not is_walked_on:
            role = OPPOSITE.get(role, role)
        roles[symbol] = chosen.get(symbol, role)
    return roles


def _wall_notes(grid: Grid, usual: Mapping[str, str], roles: Mapping[str, str], wall: str) -> list[Message]:
    """Say what `--wall` did besides naming the walls."""
    floors, starts, goals = ([s for s in roles if roles[s] == role] for role in (FLOOR, START, GOAL))
    turned = [symbol for symbol in floors if usual[symbol] in (WALL, UNKNOWN)]
    if not roles.keys() & set(wall):
        return [Message("no tile is {symbols!r}, so there are no walls", symbols=wall)]
    has_one_floor = len(set(floors) - set(ROUTE_MARKS)) == 1
    if not turned or (has_one_floor and len(turned) == 1):
        return []  # A maze of two symbols leaves no doubt about which is floor.
    edges = [grid.rows[0], [row[0] for row in grid.rows]]
    has_headings = any(len(set(edge)) == len(edge) and len(set(edge) & set(turned)) > 1 for edge in edges)
    kind = Doubt if has_headings else Message
    notes = [kind(N_("--wall turned {symbols} into floor"), symbols=grid.listed(turned))]
    if starts:
        notes.append(Message("{symbols} is read as the start", symbols=grid.listed(starts)))
    if goals:
        notes.append(Message("{symbols} is read as the goal", symbols=grid.listed(goals)))
    return notes


# Choosing the start and the goals. The user's choice comes first, then the file's, then a default.


MAX_GOALS = 4096


def settle_ends(grid: Grid, overrides: Overrides) -> Maze:
    """Turn a grid into a maze by finding its start and goals and taking their markers out of the rows."""
    starts = _ends(grid, START, grid.start, overrides.start, overrides)
    goals = _ends(grid, GOAL, grid.goal, overrides.goal, overrides)
    if len(starts) > 1:
        raise grid.question(Message("a second start; keep only one, or choose with --start"), starts[1])
    if len(goals) > MAX_GOALS:
        raise grid.question(
            Message("there are more than {n} goals: keep fewer, or choose one with --goal", n=MAX_GOALS)
        )
    is_marked = any(START in row or GOAL in row for row in grid.rows)
    rows = tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in grid.rows)
    if is_marked and not starts:
        raise grid.question(Message("there is no S: mark the start with S, or give --start"))
    if is_marked and not goals:
        raise grid.question(Message("there is no G: mark the goal with G, or give --goal"))
    if not (starts and goals):
        starts, goals = _default_ends(grid, starts, goals)
    return Maze(rows, starts[0], tuple(goals))


def _ends(
    grid: Grid, role: str, stated: Tile | None, given: Tile | str | None, overrides: Overrides
) -> list[Tile]:
    if isinstance(given, tuple):
        return _checked_end(grid, given)
    if stated and given is None and role not in dict(overrides.roles).values():
        return _checked_end(grid, stated)
    return list(islice(find(grid.rows, role), MAX_GOALS + 1))


def _checked_end(grid: Grid, tile: Tile) -> list[Tile]:
    """Return the tile in a list. It must be plain floor."""
    height, width = len(grid.rows), len(grid.rows[0])
    if not (0 <= tile[0] < height and 0 <= tile[1] < width):
        cause = Message(
            "{tile} is outside the maze: rows are 0 to {row} and columns 0 to {column}",
            tile=in_grid(tile),
            row=height - 1,
            column=width - 1,
        )
        raise grid.question(cause)
    symbol = grid.rows[tile[0]][tile[1]]
    if symbol == WALL:
        cause = Message("a start or goal inside a wall; choose a floor tile")
        if grid.legend and grid.legend.rows[tile[0]][tile[1]] == "1" and "0" in grid.legend.roles:
            cause = Message("{cause}; {advice}", cause=cause, advice=Message("if 1 is floor, give --wall 0"))
        raise grid.question(cause, tile)
    if symbol not in (FLOOR, START, GOAL):
        raise grid.question(Message("a start or goal on a special tile; choose a floor tile"), tile)
    return [tile]


def _default_ends(grid: Grid, starts: list[Tile], goals: list[Tile]) -> tuple[list[Tile], list[Tile]]:
    """Choose the missing ends: two gaps in the outer wall, or else the first and last floor tiles."""
    rows, gaps = grid.rows, _border_gaps(grid.rows)
    if gaps:
        first, last = sorted(gap[len(gap) // 2] for gap in gaps)
    elif floor := [at for at, row in enumerate(rows) if FLOOR in row]:
        first, last = (floor[0], rows[floor[0]].find(FLOOR)), (floor[-1], rows[floor[-1]].rfind(FLOOR))
    else:
        raise grid.question(Message("there is no floor: every tile was read as wall"))
    if starts == [last] or goals == [first]:
        first, last = last, first
    start = starts[0] if starts else first
    goal = goals[0] if goals else last
    if start == goal:
        raise grid.question(Message("there is only one floor tile: a maze needs a start and a goal"))
    if not gaps or starts or goals or max(map(len, gaps)) > 1:
        kind = Doubt if grid.has_unread_marks and not gaps else Message
        template = N_("no ends are marked: going from {start} to {goal}; --start and --goal choose others")
        grid.notes.append(kind(template, start=in_grid(start), goal=in_grid(goal)))
    return [start], [goal]


def _border_gaps(rows: Sequence[str]) -> list[list[Tile]]:
    """Return the tiles of each gap in the outer wall, or an empty list unless there are exactly two."""
    height, width, border = len(rows), len(rows[0]), border_tiles(rows)
    if min(height, width) < 3 or border.count(WALL) < OUTER_WALL_SHARE * len(border):
        return []
    tiles = [(0, column) for column in range(width - 1)] + [(row, width - 1) for row in range(height - 1)]
    tiles += [(height - 1 - row, width - 1 - column) for row, column in tiles]
    shift = border.index(WALL)  # Start on a wall, so that no gap is split between the two ends of the string.
    border, tiles = border[shift:] + border[:shift], tiles[shift:] + tiles[:shift]
    gaps = [tiles[gap.start() : gap.end()] for gap in re.finditer(rf"\{FLOOR}+", border)]
    return gaps if len(gaps) == 2 else []
