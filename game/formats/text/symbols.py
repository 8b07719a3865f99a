"""Working out which symbols of a grid mean wall, floor, start and goal."""

from collections import Counter
from itertools import islice, product

from game.core.maze import find
from game.core.messages import N_, Message
from game.core.search.bfs import neighbours
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import (
    END_GAPS,
    ROUTE_MARKS,
    Doubt,
    Grid,
    Overrides,
    Remark,
    assign_roles,
    at_place,
    border_tiles,
    is_outer_wall,
    symbols_in,
)

WALLS = "#%■█▓▇◼⬛🧱壁"
WALLS_IF_ALONE = "Xx1@"  # If there is another wall symbol, these are as likely to mark an end.
FLOORS = ". _□◻⬜░Oo0・·"
FLOOR_IF_ALONE = "-"
ROUTE, ROUTE_IF_JOINED = tuple(ROUTE_MARKS)
# Each pair is (start symbols, goal symbols). The first pair that occurs in the grid is used, and within
# it the first goal symbol that occurs.
END_SYMBOLS = (("Ss", "GgEeFf"), ("A", "B"), ("2", "3"))
# A colour marks an end only if it occurs once, because coloured squares are also used for walls.
END_COLOURS = dict.fromkeys("🟩🟦🟢🔵", START) | dict.fromkeys("🟥🔴", GOAL)
MARKERS = "P" + "".join(map("".join, END_SYMBOLS)) + "".join(END_COLOURS)
KNOWN = WALLS + WALLS_IF_ALONE + FLOORS + FLOOR_IF_ALONE + ROUTE_MARKS + MARKERS
LONGEST_TRAIL = 250_000  # Following more marks than this would take much time and memory.
# In Berkeley's layouts the food is the goal. Capsules and ghosts stand on floor.
PACMAN = {"%": WALL, "P": START, ".": GOAL} | dict.fromkeys(" oG1234", FLOOR)


def interpret(grid: Grid, overrides: Overrides) -> Grid:
    """Guess what each symbol means, and rewrite the grid with Meiro's own symbols."""
    overrides = overrides.with_symbols_for(grid.words)
    if grid.has_cells and overrides.wall:  # Drawn walls stay walls, whatever other symbols are named.
        overrides = overrides._replace(wall=overrides.wall + WALL)
    present = symbols_in(grid.rows)
    if {"%", "P"} <= present and not present & set("Ss"):
        if not overrides.goal and sum(row.count(".") for row in grid.rows) > 1:
            grid.notes.append(Remark("there are several dots of food: the nearest is the goal"))
        return assign_roles(grid, PACMAN, overrides, present)
    meanings = _end_meanings(grid, present - set(overrides.wall))
    floors = FLOORS
    if present.isdisjoint(FLOORS):
        floors += FLOOR_IF_ALONE
    candidates = present - {*meanings, *overrides.end_symbols}
    if not meanings:  # With no ends marked, a border of 255 is as likely to be floor.
        candidates -= set(grid.words)
    walls = set(overrides.wall) or _wall_symbols(grid, candidates, floors)
    if not walls and ROUTE in present and not _is_route(grid, meanings):
        walls = {ROUTE}
        grid.notes.append(Message("there is no other wall and * makes no route, so * is read as wall"))
    if ROUTE_IF_JOINED in present - walls and _joins_the_ends(grid, ROUTE_IF_JOINED, meanings):
        meanings[ROUTE_IF_JOINED] = FLOOR
    meanings |= dict.fromkeys(floors + ROUTE, FLOOR) | dict.fromkeys(walls, WALL)
    if "0" in present and " " in present and not overrides.wall and meanings["0"] == FLOOR:
        raise grid.error(next(find(grid.rows, " ")), Message("a tile is missing here; write 0 or 1"))
    if " " in present and not grid.has_cells and _merge_double_width(grid, meanings):
        present = symbols_in(grid.rows)
    if not overrides.wall:
        guessed = sorted(present - {*dict(overrides.roles), *overrides.end_symbols})
        _note_lone_walls(grid, [symbol for symbol in guessed if meanings.get(symbol) == WALL])
        _note_other_floors(grid, [symbol for symbol in guessed if meanings.get(symbol) == FLOOR], meanings)
    return assign_roles(grid, meanings, overrides, present)


def _occurs_once(grid: Grid, symbol: str) -> bool:
    return len(list(islice(find(grid.rows, symbol), 2))) == 1


def _note_at_first(grid: Grid, symbol: str, note: Message) -> None:
    grid.notes.append(at_place(grid.place(next(find(grid.rows, symbol))), note))


def _note_lone_walls(grid: Grid, walls: list[str]) -> None:
    """A second symbol for wall that occurs only once may be a typo, or may mark an end."""
    if len(walls) < 2:
        return
    for symbol in walls:
        if _occurs_once(grid, symbol):
            note = Doubt(
                "{symbol!r} occurs only here, and is read as wall; --wall names the walls", symbol=symbol
            )
            _note_at_first(grid, symbol, note)


def _note_other_floors(grid: Grid, floors: list[str], meanings: dict[str, str]) -> None:
    """A second symbol for floor may be an obstacle, an end or part of a title, unless it draws a route."""
    if len(floors) < 2:
        return
    counts = {symbol: sum(row.count(symbol) for row in grid.rows) for symbol in floors}
    main = max(
        floors, key=lambda symbol: (symbol == " ", symbol == ".", symbol not in ROUTE_MARKS, counts[symbol])
    )
    others = [
        symbol
        for symbol in floors
        if symbol != main
        and not (
            _joins_the_ends(grid, symbol, meanings)
            if counts[symbol] <= LONGEST_TRAIL
            else symbol in ROUTE_MARKS
        )
    ]
    if others:
        kind = Message if {main, *others} == set(". ") and WALL in meanings.values() else Doubt
        template = N_("{symbols} are read alike, as floor; --wall names the walls")
        note = kind(template, symbols=grid.listed([main, *others]))
        _note_at_first(grid, min(main, *others, key=counts.__getitem__), note)


def _end_meanings(grid: Grid, present: set[str]) -> dict[str, str]:
    for starts, goals in END_SYMBOLS:
        if present & set(starts + goals):
            goal = next((symbol for symbol in goals if symbol in present), goals[0])
            return dict.fromkeys(starts, START) | dict.fromkeys({goal.lower(), goal.upper()}, GOAL)
    return {
        colour: END_COLOURS[colour] for colour in present & set(END_COLOURS) if _occurs_once(grid, colour)
    }


def _wall_symbols(grid: Grid, present: set[str], floors: str) -> set[str]:
    """Choose the wall symbols: the well-known ones, or a symbol that forms the whole border."""
    certain = present & set(WALLS)
    others = [symbol for symbol in WALLS_IF_ALONE if symbol in present]
    usual = certain or set(sorted(others, key=lambda symbol: _occurs_once(grid, symbol))[:1])
    border_counts = Counter(border_tiles(grid.rows))
    ((border, count),) = border_counts.most_common(1)
    gaps = sum(border_counts[symbol] for symbol in present - {border})
    is_whole = min(len(grid.rows), len(grid.rows[0])) > 2 and is_outer_wall(count, gaps)
    if not is_whole or border not in present or border in ". ":
        return usual
    is_floor = border in (floors if usual else FLOORS) + ROUTE
    if not is_floor or (not usual and present & set(floors) - {border}):
        return certain | {border}
    return usual


def _is_route(grid: Grid, meanings: dict[str, str]) -> bool:
    """Tell whether the stars could be a drawn route in a maze without walls.

    Such a route is as long as the Manhattan distance, and has a star for each move but the last.
    """
    starts, goals = (
        [
            tile
            for symbol in meanings
            if meanings[symbol] == end
            for tile in islice(find(grid.rows, symbol), 99)
        ]
        for end in (START, GOAL)
    )
    moves = 1 + sum(row.count(ROUTE) for row in grid.rows)
    distances = {abs(y - row) + abs(x - column) for (y, x), (row, column) in product(starts, goals)}
    return moves in distances and _joins_the_ends(grid, ROUTE, meanings)


def _joins_the_ends(grid: Grid, mark: str, meanings: dict[str, str]) -> bool:
    """Tell whether the marks form one unbroken trail, which touches each kind of end that is marked.

    A symbol that is usually floor counts only if it never branches, and if the maze has other walls.
    """
    trail = set(find(grid.rows, mark))
    if mark not in ROUTE_MARKS and (
        WALL not in meanings.values() or any(len(trail.intersection(neighbours(tile))) > 2 for tile in trail)
    ):
        return False
    ends = {symbol: role for symbol, role in meanings.items() if role in (START, GOAL)}
    marked = {tile: role for symbol, role in ends.items() for tile in find(grid.rows, symbol)}
    pending, touched = [trail.pop()], set()
    while pending:
        for tile in neighbours(pending.pop()):
            touched.add(marked.get(tile))
            if tile in trail:
                trail.remove(tile)
                pending.append(tile)
    return not trail and touched.issuperset(marked.values())


def _merge_double_width(grid: Grid, meanings: dict[str, str]) -> bool:
    """Merge each pair of columns if the maze draws a tile as two characters, as terminals often do.

    To avoid halving an ordinary grid, this applies only to a maze with an outer wall.
    """
    rows, place = grid.rows, grid.place
    if len(rows) < 5 or len(rows) % 2 == 0 or len(rows[0]) % 4 != 2:
        return False
    if sum(meanings.get(symbol, FLOOR) == FLOOR for symbol in border_tiles(rows)) > 2 * END_GAPS:
        return False
    shape = {ord(symbol): WALL if meanings.get(symbol) == WALL else FLOOR for symbol in symbols_in(rows)}
    if any(row[::2].translate(shape) != row[1::2].translate(shape) for row in rows):
        return False
    floors = {symbol for symbol, role in meanings.items() if role == FLOOR}
    grid.rows = [
        "".join([right if left in floors else left for left, right in zip(row[::2], row[1::2], strict=True)])
        for row in rows
    ]
    grid.place = lambda tile: place((tile[0], 2 * tile[1]))
    grid.notes.append(Remark("every tile is drawn two characters wide, and is counted once"))
    return True
