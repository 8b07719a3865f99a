"""What a move does. The player, the searches, the hints and the review all ask `Rules`.

A *state* is everything that matters about a moment of play: where the player stands, their flags, and where
the *pieces* are, which are the things that play can move. It is packed into one number, as wide as the maze
needs. Only this module builds a state or looks inside one. Other code asks, as in `rules.tile_of(state)`.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple, TypeAlias

from game.core.errors import MeiroError
from game.core.flat_grid import FlatGrid
from game.core.maze import Maze, Tile, find
from game.core.tiles import CAT, FLOOR, SWITCHED, TYPES, WALL, TileType

MOVES = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}
USUAL_ORDER = "".join(MOVES)  # the order in which a search tries them
OPPOSITE = {"D": "U", "U": "D", "R": "L", "L": "R"}

CAT_STEPS = 2
PLAIN = TYPES[FLOOR]

# (the cat's index * the number of sets of flags + the flags) * the flat grid's size + the player's index.
# Where there is no cat its index is 0, which lies in the wall round the grid.
State: TypeAlias = int


class Piece(NamedTuple):
    symbol: str
    tile: Tile


class Motion(NamedTuple):
    """What a step did to a piece."""

    symbol: str
    path: tuple[Tile, ...]  # where it stood, and then each tile that it went to


class Step(NamedTuple):
    """A move that was made, and where it led."""

    move: str
    state: State
    cost: int
    origin: Tile  # where the player stood before
    entered: Tile  # the last tile that the player entered
    tile: Tile  # where the player stands now, which differs from `entered` after a portal
    motions: tuple[Motion, ...] = ()  # of the pieces that had a turn, even if they stayed where they were

    @property
    def path(self) -> tuple[Tile, ...]:
        """The tiles in a straight line from `origin` to `entered`. A slide has more than two."""
        (row, column), (down, right) = self.origin, MOVES[self.move]
        length = abs(self.entered[0] - row) + abs(self.entered[1] - column)
        return tuple([(row + down * along, column + right * along) for along in range(length + 1)])

    def path_of(self, symbol: str) -> tuple[Tile, ...]:
        """The path of the piece with this symbol that had a turn. It is empty if none had."""
        return next((motion.path for motion in self.motions if motion.symbol == symbol), ())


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
        self._flag_sets = 1 << reduce(or_, (tile.gives | tile.flips for tile in types)).bit_length()
        self._cat_unit = self._flag_sets * grid.size
        self.has_cat = CAT in maze.specials
        cat = grid.index(next(find(maze.rows, CAT))) if self.has_cat else 0
        self.start: State = cat * self._cat_unit + grid.index(maze.start)
        self.state_limit = self._cat_unit * (grid.size if self.has_cat else 1)  # every state is below this
        self.has_pieces = any(tile.is_piece for tile in types)
        self.has_costs = any(tile.cost != 1 for tile in types)
        self.moves_one_tile = not (maze.twins or any(tile.slides for tile in types))

    # Looking inside a state

    def tile_of(self, state: State) -> Tile:
        return self._grid.tile(state % self._size)

    def pieces(self, state: State) -> list[Piece]:
        if cat := self.cat_tile_of(state):
            return [Piece(CAT, cat)]
        return []

    def cat_tile_of(self, state: State) -> Tile | None:
        return self._grid.tile(state // self._cat_unit) if self.has_cat else None

    def without_cat(self, state: State) -> State:
        """The same moment in the same maze with no cat."""
        return state % self._cat_unit

    def is_caught(self, state: State) -> bool:
        return state // self._cat_unit == state % self._size

    def is_goal(self, state: State) -> bool:
        return state % self._size in self._goals and not self.is_caught(state)

    def keys_held(self, state: State) -> str:
        """Their symbols, in alphabetical order."""
        flags = self._flags(state)
        return "".join([tile.symbol for tile in self._types.values() if tile.gives & flags]) if flags else ""

    def is_switched(self, state: State) -> bool:
        """Whether the gates are the other way round from how they began."""
        return bool(self._flags(state) & SWITCHED)

    def have_same_flags(self, one: State, other: State) -> bool:
        return self._flags(one) == self._flags(other)

    def is_open(self, symbol: str, state: State) -> bool:
        """Whether a door or a gate lets the player through."""
        return TYPES[symbol].is_open_with(self._flags(state))

    def _flags(self, state: State) -> int:
        return state % self._cat_unit // self._size

    def cost_of_reaching(self, state: State) -> int:
        """What the move that leads to a state counts as."""
        return self._type_at(state % self._size).cost

    # Making moves

    def step(self, state: State, move: str) -> Step | None:
        """Make a move, even one that gets the player caught. A bump, which changes nothing, gives None."""
        after, entered = self._move(state, move)
        if after == state or self.is_caught(state):
            return None
        tiles = self.tile_of(state), self._grid.tile(entered), self.tile_of(after)
        return Step(move, after, self.cost_of_reaching(after), *tiles, self._motions(state, after))

    def _motions(self, before: State, after: State) -> tuple[Motion, ...]:
        if not self.has_cat:
            return ()
        path = self._chase(before // self._cat_unit, after % self._size, self._flags(after))
        return (Motion(CAT, tuple(map(self._grid.tile, path))),)

    def steps_from(self, state: State, order: str = USUAL_ORDER) -> list[Step]:
        """Every move that can be made without being caught. A run ends at a goal, so it has none."""
        if self.is_goal(state):
            return []
        steps = (self.step(state, move) for move in order)
        return [made for made in steps if made and not self.is_caught(made.state)]

    def successor_function(self, order: str = USUAL_ORDER) -> Callable[[State], list[State]]:
        """A function that gives the states of `steps_from` and nothing else, quickly enough for a search."""
        size, symbols, goals = self._size, self._symbols, self._goals
        make, is_caught = self._move, self.is_caught
        wall = ord(WALL)
        uneventful = None if self.has_pieces else ord(FLOOR)
        strides = [self._strides[move] for move in order]
        moves = {stride: move for move, stride in self._strides.items()}

        def successors(state: State) -> list[State]:
            index, found = state % size, []
            if index not in goals:
                for stride in strides:
                    if (symbol := symbols[index + stride]) == uneventful:  # most moves, so they skip `_move`
                        found.append(state + stride)
                    elif (
                        symbol != wall
                        and (after := make(state, moves[stride])[0]) != state
                        and not is_caught(after)
                    ):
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
            if self.is_caught(state):
                raise MeiroError("move {number} ({move}) comes after being caught", number=number, move=move)
            made = self.step(state, move)
            if not made and self.maze[beside(self.tile_of(state), move)] != WALL:
                raise MeiroError(
                    "move {number} ({move}) is blocked by a door, a gate or a one-way",
                    number=number,
                    move=move,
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
        rest, origin = divmod(state, self._size)
        cat, flags = divmod(rest, self._flag_sets)
        index, stride = origin, self._strides[move]
        ahead = self._type_at(index + stride)
        if ahead.slides:
            index = self._end_of_slide(index + stride, stride)
            if cat in range(origin + stride, index + stride, stride):
                return rest * self._size + cat, cat
            ahead = self._type_at(index + stride)
        if move in ahead.entered_by and ahead.is_open_with(flags):
            index, flags = index + stride, (flags | ahead.gives) ^ ahead.flips
        end = index if index == cat else self._twins.get(index, index)
        if origin in (index, end):
            return state, origin
        if cat:
            cat = self._chase(cat, end, flags)[-1]
        return (cat * self._flag_sets + flags) * self._size + end, index

    def _chase(self, cat: int, player: int, flags: int) -> list[int]:
        """Where the cat stands, and then each tile that it steps to once the player has moved."""
        path, row = [cat], self._grid.row
        if player in self._goals:
            return path
        for _ in range(CAT_STEPS):
            right, down = player % row - cat % row, player // row - cat // row
            sideways = cat + 1 if right > 0 else cat - 1
            upright = cat + row if down > 0 else cat - row
            if right and self._type_at(sideways).is_open_with(flags):
                cat = sideways
            elif down and self._type_at(upright).is_open_with(flags):
                cat = upright
            else:
                break
            path.append(cat)
        return path

    def _type_at(self, index: int) -> TileType:
        return self._types.get(self._symbols[index], PLAIN)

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
