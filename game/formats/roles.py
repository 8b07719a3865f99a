"""Giving each symbol of a grid its role. The player's choices come before what the reader made of it."""

import re
from collections.abc import Collection, Mapping, Sequence

from game.core.messages import Message
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.grid import OPPOSITE, UNKNOWN, Grid, Legend, Overrides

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
    grid.legend = Legend(tuple(grid.rows), roles, grid.colours, grid.picture)
    for end in (overrides.start, overrides.goal):
        if isinstance(end, str) and end not in present:
            raise grid.doubt(
                Message("no tile is {symbol!r}; name a symbol of the maze, or a tile like 1,5", symbol=end)
            )
    if unknown := [symbol for symbol, role in roles.items() if role == UNKNOWN]:
        pattern = re.compile(f"[{re.escape(''.join(unknown))}]")
        row, found = next((at, found) for at, text in enumerate(grid.rows) if (found := pattern.search(text)))
        raise grid.doubt(Message("unknown symbol {symbol!r}", symbol=found[0]), (row, found.start()))
    if overrides.wall:
        grid.notes += _wall_notes(usual, roles, overrides.wall)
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


def listed(symbols: Collection[str]) -> str:
    shown = [repr(symbol) for symbol in sorted(symbols)[:MAX_LISTED]]
    if len(symbols) > MAX_LISTED:
        shown.append("...")
    return ", ".join(shown)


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


def _wall_notes(usual: Mapping[str, str], roles: Mapping[str, str], wall: str) -> list[Message]:
    """Say what `--wall` did besides naming the walls."""
    floors, starts, goals = ([s for s in roles if roles[s] == role] for role in (FLOOR, START, GOAL))
    turned = [symbol for symbol in floors if usual[symbol] in (WALL, UNKNOWN)]
    if not roles.keys() & set(wall):
        return [Message("no tile is {symbols!r}, so there are no walls", symbols=wall)]
    has_one_floor = len(set(floors) - set(ROUTE_MARKS)) == 1
    if not turned or (has_one_floor and len(turned) == 1):
        return []  # A maze of two symbols leaves no doubt about which is floor.
    notes = [Message("--wall turned {symbols} into floor", symbols=listed(turned))]
    if starts:
        notes.append(Message("{symbols} is read as the start", symbols=listed(starts)))
    if goals:
        notes.append(Message("{symbols} is read as the goal", symbols=listed(goals)))
    return notes
