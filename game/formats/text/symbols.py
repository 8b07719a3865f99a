"""What the symbols of a grid mean."""

import re
from collections import Counter
from itertools import islice, product

from game.core.maze import find
from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, SPECIAL, START, WALL
from game.formats.raw_grid import Overrides, RawGrid, rim

WALLS = "#%■█▓▇◼⬛壁"
WALLS_IF_ALONE = "Xx1"  # beside another wall they are as likely to mark an exit
FLOORS = ". _□◻⬜░Oo0・·"
ROUTE = "*"
ENDS = (("Ss", "GgEeFf"), ("A", "B"), ("2", "3"))  # the first family that occurs; in it, the first goal
MARKERS = "P" + "".join(map("".join, ENDS))
KNOWN = WALLS + WALLS_IF_ALONE + FLOORS + ROUTE + MARKERS
# In Berkeley's layouts the food is the goal. Capsules and ghosts stand on floor.
PACMAN = {"%": WALL, "P": START, ".": GOAL} | dict.fromkeys(" oG1234", FLOOR)
GAPS = 2
MOST_SYMBOLS = 50  # that a maze is expected to use


def interpret(sketch: RawGrid, overrides: Overrides) -> RawGrid:
    """Bring any grid to our own symbols."""
    present = symbols_in(sketch)
    if {"%", "P"} <= present and not present & set("Ss"):
        if not overrides.goal and sum(row.count(".") for row in sketch.rows) > 1:
            sketch.notes.append(Message("there are several dots of food: the nearest is the goal"))
        return apply(sketch, PACMAN, overrides.wall, present)
    meanings = _ends(present - set(overrides.wall))
    walls = set(overrides.wall) or _walls(sketch, present - set(meanings))
    if not walls and ROUTE in present and not _is_route(sketch, meanings):
        walls = {ROUTE}
        sketch.notes.append(Message("there is no other wall and * makes no route, so * is read as wall"))
    meanings |= dict.fromkeys(FLOORS + ROUTE, FLOOR) | dict.fromkeys(walls, WALL)
    if "0" in present and " " in present and not overrides.wall and meanings["0"] == FLOOR:
        raise sketch.error(next(find(sketch.rows, " ")), Message("a tile is missing here; write 0 or 1"))
    apply(sketch, meanings, overrides.wall, present)
    return _halved(sketch) if " " in present and not sketch.has_cells else sketch


def symbols_in(sketch: RawGrid) -> set[str]:
    # Many times quicker than a set of every tile, as few rows have anything new in them.
    found, unseen = set[str](), re.compile(".", re.DOTALL)
    for row in sketch.rows:
        if unseen.search(row):
            found |= set(row)
            unseen = re.compile(f"[^{re.escape(''.join(found))}]")
            if len(found) > MOST_SYMBOLS:
                return found.union(*sketch.rows)
    return found


def apply(sketch: RawGrid, meanings: dict[str, str], wall: str, present: set[str] | None = None) -> RawGrid:
    """Given a wall, every other symbol is floor, unless it has a meaning besides wall."""
    present = present or symbols_in(sketch)
    if wall:
        if not present & set(wall):
            sketch.notes.append(Message("no tile is {symbols!r}, so there are no walls", symbols=wall))
        others = {symbol: meaning for symbol, meaning in meanings.items() if meaning != WALL}
        meanings = dict.fromkeys(present, FLOOR) | others | dict.fromkeys(wall, WALL)
    if unknown := present - set(meanings):
        pattern = re.compile(f"[{re.escape(''.join(unknown))}]")
        row, found = next(
            (at, found) for at, text in enumerate(sketch.rows) if (found := pattern.search(text))
        )
        cause = Message(
            "unknown symbol {symbol!r}; use # and . or name the walls with --wall", symbol=found[0]
        )
        if unknown <= set(SPECIAL) and not unknown & set("123456789"):
            cause = Message(
                "unknown symbol {symbol!r}; special tiles need the first line 'meiro 1'", symbol=found[0]
            )
        raise sketch.error((row, found.start()), cause)
    if changes := {ord(symbol): meanings[symbol] for symbol in present if meanings[symbol] != symbol}:
        sketch.rows = [row.translate(changes) for row in sketch.rows]
    return sketch


def _ends(present: set[str]) -> dict[str, str]:
    for starts, goals in ENDS:
        if present & set(starts + goals):
            goal = next((symbol for symbol in goals if symbol in present), goals[0])
            return dict.fromkeys(starts, START) | dict.fromkeys({goal.lower(), goal.upper()}, GOAL)
    return {}


def _walls(sketch: RawGrid, present: set[str]) -> set[str]:
    certain = present & set(WALLS)
    usual = certain or set([symbol for symbol in WALLS_IF_ALONE if symbol in present][:1])
    outline = Counter(rim(sketch.rows))
    ((border, count),) = outline.most_common(1)
    gaps = sum(outline[symbol] for symbol in present - {border})
    is_whole = min(len(sketch.rows), len(sketch.rows[0])) > 2 and gaps <= GAPS < count / 2
    if not is_whole or border not in present or border in ". ":
        return usual
    if border not in FLOORS + ROUTE or (not usual and present & set(FLOORS) - {border}):
        return certain | {border}
    if usual and border != ROUTE and not gaps:
        note = Message(
            "{symbol!r} runs all round and is read as floor; if it is wall, use --wall", symbol=border
        )
        sketch.notes.append(note)
    return usual


def _is_route(sketch: RawGrid, meanings: dict[str, str]) -> bool:
    """With no walls in the way, a route has a star for each move but the last."""
    starts, goals = (
        [
            tile
            for symbol in meanings
            if meanings[symbol] == end
            for tile in islice(find(sketch.rows, symbol), 99)
        ]
        for end in (START, GOAL)
    )
    moves = 1 + sum(row.count(ROUTE) for row in sketch.rows)
    return any(abs(y - row) + abs(x - column) == moves for (y, x), (row, column) in product(starts, goals))


def _halved(sketch: RawGrid) -> RawGrid:
    """Terminals draw a square tile as two characters. Only a whole, walled maze is taken to be like that."""
    rows, place = sketch.rows, sketch.place
    if len(rows) < 5 or len(rows) % 2 == 0 or len(rows[0]) % 4 != 2 or rim(rows).count(FLOOR) > 2 * GAPS:
        return sketch
    walls = str.maketrans({START: FLOOR, GOAL: FLOOR})
    if any(row[::2].translate(walls) != row[1::2].translate(walls) for row in rows):
        return sketch
    sketch.rows = ["".join(map(max, row[::2], row[1::2])) for row in rows]  # S and G sort after floor
    sketch.place = lambda tile: place((tile[0], 2 * tile[1]))
    sketch.notes.append(Message("every tile is drawn two characters wide, and is counted once"))
    return sketch
