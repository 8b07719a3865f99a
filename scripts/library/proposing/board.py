"""A board as an array of symbols, and the rules of the game on it.

A tile is `row * ROW + column`. The rules cover only what the recipes use: one key, one pair of portals, at
most five crates, and ice with no other piece.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Board: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.signedinteger[Any]]

ROW, TILES = 16, 16 * 14
MOVES = "DURL"
STRIDES = (ROW, -ROW, 1, -1)
ARROWS = tuple(b"v^><")
WALL, FLOOR, START, GOAL, ICE, MUD, PORTAL, CAT = b"#.SG~:1M"
KEY, DOOR, SWITCH, SHUT_GATE, OPEN_GATE, CRATE, PIT = b"aA!=-$O"

# A state holds the player's tile, the cat's tile or 0, two flags, and a byte for each crate, in order.
# A crate that has filled a pit stays in the list, on the pit's tile.
PLAYER_BITS, CAT_BITS, HAS_KEY, SWITCHED, CRATES_SHIFT = 0xFF, 0xFF00, 1 << 16, 1 << 17, 18
BUMP = -1


def compiled(function: Function) -> Function:
    """Without numba's runtime a function can't allocate, and it spends no time on counting references."""
    return cast(Function, numba.njit(_nrt=False, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(_nrt=False, forceinline=True)(function))


def to_rows(board: Board) -> list[str]:
    """The rows, with one tile of wall round everything else."""
    grid = board.reshape(-1, ROW)
    rows, columns = np.nonzero(grid != WALL)
    trimmed = grid[rows.min() - 1 : rows.max() + 2, columns.min() - 1 : columns.max() + 2]
    return [row.tobytes().decode() for row in trimmed]


@compiled
def copy_board(source: Board, target: Board) -> None:
    for tile in range(TILES):
        target[tile] = source[tile]


@compiled
def find(board: Board, symbol: int) -> int:
    """The first tile that holds a symbol, or 0."""
    for tile in range(TILES):
        if board[tile] == symbol:
            return tile
    return 0


@inlined
def tiles_apart(one: int, other: int) -> int:
    return abs(one // ROW - other // ROW) + abs(one % ROW - other % ROW)


@inlined
def player_of(state: int) -> int:
    return state & PLAYER_BITS


@inlined
def cat_of(state: int) -> int:
    return (state & CAT_BITS) >> 8


@inlined
def pieces_of(state: int) -> int:
    """All but the player and the cat."""
    return state >> 16


@inlined
def is_caught(state: int) -> bool:
    return player_of(state) == cat_of(state)


@inlined
def cost_of_reaching(board: Board, state: int) -> int:
    return 3 if board[player_of(state)] == MUD else 1


@compiled
def set_up(board: Board) -> tuple[int, int]:
    """The first state, and the sum of the portals' tiles, from which either gives the other."""
    state = crates = portal_sum = portals = 0
    for tile in range(TILES):
        symbol = board[tile]
        if symbol == START:
            state |= tile
        elif symbol == CAT:
            state |= tile << 8
        elif symbol == CRATE:
            crates = crates << 8 | tile
        elif symbol == PORTAL:
            portal_sum, portals = portal_sum + tile, portals + 1
    return state | crates << CRATES_SHIFT, portal_sum if portals == 2 else 0


@inlined
def _height(board: Board, state: int, tile: int) -> int:
    """1 for a crate, -1 for an open pit, and otherwise 0."""
    height, crates = -1 if board[tile] == PIT else 0, state >> CRATES_SHIFT
    while crates:
        height += (crates & 0xFF) == tile
        crates >>= 8
    return height


@inlined
def _is_open(symbol: int, state: int) -> bool:
    if symbol == DOOR:
        return state & HAS_KEY != 0
    if symbol == SHUT_GATE:
        return state & SWITCHED != 0
    if symbol == OPEN_GATE:
        return state & SWITCHED == 0
    return symbol != WALL


@inlined
def _with_crate_moved(state: int, origin: int, target: int) -> int:
    crates, moved, shift = state >> CRATES_SHIFT, 0, 0
    while crates or target:
        lowest_byte = crates & 0xFF
        if lowest_byte == origin:
            crates, origin = crates >> 8, -1
        elif target > lowest_byte:
            moved, shift, target = moved | target << shift, shift + 8, 0
        else:
            moved, shift, crates = moved | lowest_byte << shift, shift + 8, crates >> 8
    return state & ((1 << CRATES_SHIFT) - 1) | moved << CRATES_SHIFT


@inlined
def _cat_step(board: Board, state: int, cat: int, player: int) -> int:
    right, down = player % ROW - cat % ROW, player // ROW - cat // ROW
    sideways, upright = cat + (1 if right > 0 else -1), cat + (ROW if down > 0 else -ROW)
    if right and _is_open(board[sideways], state) and _height(board, state, sideways) == 0:
        return sideways
    if down and _is_open(board[upright], state) and _height(board, state, upright) == 0:
        return upright
    return cat


@inlined
def step(board: Board, portal_sum: int, state: int, move: int) -> tuple[int, int, int]:
    """The state after a move or BUMP, the last tile entered, and the cat's tile after its first step."""
    origin, cat, stride = player_of(state), cat_of(state), STRIDES[move]
    entered = origin + stride
    while board[entered] == ICE and board[entered + stride] != WALL:
        entered += stride
    symbol = board[entered]
    if not _is_open(symbol, state) or (symbol in ARROWS and symbol != ARROWS[move]):
        return BUMP, 0, 0
    height = _height(board, state, entered)
    if height < 0:
        return BUMP, 0, 0
    if height > 0:
        beyond = entered + stride
        takes_crate = board[beyond] in (FLOOR, START, GOAL, CAT, CRATE, PIT)
        if not takes_crate or beyond == cat or _height(board, state, beyond) > 0:
            return BUMP, 0, 0
        state = _with_crate_moved(state, entered, beyond)
    player = entered
    if symbol == KEY:
        state |= HAS_KEY
    elif symbol == SWITCH:
        state ^= SWITCHED
    elif symbol == PORTAL and portal_sum and entered != cat:
        player = portal_sum - entered
        if player == origin:
            return BUMP, 0, 0
    halfway = cat
    if cat and symbol != GOAL:
        halfway = _cat_step(board, state, cat, player)
        if halfway != cat:
            cat = _cat_step(board, state, halfway, player)
    return state & ~(PLAYER_BITS | CAT_BITS) | cat << 8 | player, entered, halfway
