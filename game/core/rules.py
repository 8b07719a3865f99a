"""What a move does. The player, the searches, the hints and the review all ask `Rules`.

A *state* is everything that matters about a moment of play: where the player stands, and their flags.
It is packed into one number, so that a search can keep millions of them in an array. Only this module
builds a state or looks inside one. Everything else asks, as in `rules.tile_of(state)`.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple, TypeAlias

from game.core.errors import MeiroError
from game.core.flat_grid import FlatGrid
from game.core.maze import Maze, Tile
from game.core.tiles import FLOOR, TYPES, WALL, TileType

MOVES = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}
USUAL_ORDER = "".join(MOVES)  # the order in which a search tries them
OPPOSITE = {"D": "U", "U": "D", "R": "L", "L": "R"}

State: TypeAlias = int  # flags * the size of the flat grid + the index of the player's tile


class Step(NamedTuple):
    """A move that was made, and where it led."""

    move: str
    state: State
    cost: int
    origin: Tile  # where the player stood before
    entered: Tile  # the last tile that the player entered
    tile: Tile  # where the player stands now, which differs from `entered` after a portal

    @property
    def path(self) -> tuple[Tile, ...]:
        """The tiles in a straight line from `origin` to `entered`. A slide has more than two."""
        (row, column), (down, right) = self.origin, MOVES[self.move]
        length = abs(self.entered[0] - row) + abs(self.entered[1] - column)
        return tuple([(row + down * along, column + right * along) for along in range(length + 1)])


def beside(tile: Tile, move: str) -> Tile:
    down, right = MOVES[move]
    return tile[0] + down, tile[1] + right


class Rules:
    """The rules of `tiles.py`, applied to one maze."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._grid = grid = FlatGrid(maze)
        self._size, self._symbols = grid.size, grid.symbols()
        self._types = {ord(symbol): TYPES[symbol] for symbol in WALL + FLOOR + maze.specials}
        self._strides = {move: down * grid.row + right for move, (down, right) in MOVES.items()}
        self._goals = frozenset(map(grid.index, maze.goals))
        self._twins = {grid.index(tile): grid.index(twin) for tile, twin in maze.twins.items()}
        self._slide_ends: dict[int, array[int]] = {}

        types = self._types.values()
        self.start: State = grid.index(maze.start)
        self.state_count = grid.size * (reduce(or_, (tile.gives for tile in types)) + 1)  # all are below it
        self.has_costs = any(tile.cost != 1 for tile in types)
        self.moves_one_tile = not (maze.twins or any(tile.slides for tile in types))

    # Looking inside a state

    def tile_of(self, state: State) -> Tile:
        return self._grid.tile(state % self._size)

    def is_goal(self, state: State) -> bool:
        return state % self._size in self._goals

    def goal_states(self) -> set[State]:
        return {first + goal for first in range(0, self.state_count, self._size) for goal in self._goals}

    def keys_held(self, state: State) -> str:
        """Their symbols, in alphabetical order."""
        flags = state // self._size
        return "".join([tile.symbol for tile in self._types.values() if tile.gives & flags]) if flags else ""

    def have_same_flags(self, one: State, other: State) -> bool:
        return one // self._size == other // self._size

    def is_open(self, symbol: str, state: State) -> bool:
        """Whether a door, or any other tile that needs flags, lets the player through."""
        return not TYPES[symbol].needs & ~(state // self._size)

    def cost_of_reaching(self, state: State) -> int:
        """What the move that leads to a state counts as."""
        return self._type_at(state % self._size).cost

    # Making moves

    def step(self, state: State, move: str) -> Step | None:
        """Make a move. One that would change nothing, such as bumping into a wall, gives None."""
        after, entered = self._move(state, move)
        if after == state:
            return None
        tiles = self.tile_of(state), self._grid.tile(entered), self.tile_of(after)
        return Step(move, after, self.cost_of_reaching(after), *tiles)

    def steps_from(self, state: State, order: str = USUAL_ORDER) -> list[Step]:
        """Every move that can be made. A run ends at a goal, so there are none from there."""
        return [] if self.is_goal(state) else [made for move in order if (made := self.step(state, move))]

    def successor_function(self, order: str = USUAL_ORDER) -> Callable[[State], list[State]]:
        """A function that gives the states of `steps_from` and nothing else, quickly enough for a search."""
        size, symbols, goals, make = self._size, self._symbols, self._goals, self._move
        floor, wall = ord(FLOOR), ord(WALL)
        strides = [self._strides[move] for move in order]
        moves = {stride: move for move, stride in self._strides.items()}

        def successors(state: State) -> list[State]:
            index, found = state % size, []
            if index not in goals:
                for stride in strides:
                    if (symbol := symbols[index + stride]) == floor:  # most tiles, and nothing happens there
                        found.append(state + stride)
                    elif symbol != wall and (after := make(state, moves[stride])[0]) != state:
                        found.append(after)
            return found

        return successors

    def follow(self, route: str) -> Iterator[Step]:
        """The steps of a route from the start. A move that can't be made raises an error that names it."""
        state = self.start
        for number, move in enumerate(route, 1):
            if move not in MOVES:
                raise MeiroError("move {number} is {move!r}: use U, D, L or R", number=number, move=move)
            if self.is_goal(state):
                raise MeiroError("move {number} ({move}) comes after the goal", number=number, move=move)
            made = self.step(state, move)
            if not made and self.maze[beside(self.tile_of(state), move)] != WALL:
                raise MeiroError(
                    "move {number} ({move}) is blocked by a door or a one-way", number=number, move=move
                )
            if not made:
                raise MeiroError("move {number} ({move}) walks into a wall", number=number, move=move)
            yield made
            state = made.state

    def states_along_plain_route(self, route: str) -> "array[State]":
        """The start and the state after each move, for a maze of walls and floor. It checks nothing."""
        return array("i", accumulate(map(self._strides.__getitem__, route), initial=self.start))

    def _move(self, state: State, move: str) -> tuple[State, int]:
        """The state after a move, and the index of the last tile entered. This is the whole of the rules."""
        flags, index = divmod(state, self._size)
        stride = self._strides[move]
        ahead = self._type_at(index + stride)
        if ahead.slides:
            index = self._end_of_slide(index + stride, stride)
            ahead = self._type_at(index + stride)
        if move not in ahead.entered_by or ahead.needs & ~flags:
            return flags * self._size + index, index
        index += stride
        return (flags | ahead.gives) * self._size + self._twins.get(index, index), index

    def _type_at(self, index: int) -> TileType:
        return self._types.get(self._symbols[index], TYPES[FLOOR])

    def _end_of_slide(self, index: int, stride: int) -> int:
        """The last ice in a straight line. It is remembered, or a long lane would be crossed many times."""
        if stride not in self._slide_ends:
            self._slide_ends[stride] = array("i", [0]) * self._size
        ends, last = self._slide_ends[stride], index
        while not ends[last] and self._type_at(last + stride).slides:
            last += stride
        end = ends[last] or last
        for crossed in range(index, last + stride, stride):
            ends[crossed] = end
        return end


def route_cost(maze: Maze, route: str) -> int:
    """How many moves a route counts as."""
    if not maze.specials:  # the same answer, without walking a giant maze's million moves
        return len(route)
    return sum(made.cost for made in Rules(maze).follow(route))
