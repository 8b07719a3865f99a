"""What a move does. The player, the searches, the hints and the review all ask `Rules`."""

from array import array
from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple, TypeAlias

from game.core.maze import FlatGrid, Maze, Tile, find
from game.core.messages import MeiroError
from game.core.tiles import (
    CAT,
    CRATE,
    FLOOR,
    ICE,
    KEYS,
    PIECES,
    PIT,
    SPECIAL,
    SWITCH,
    SWITCHED,
    TYPES,
    WALL,
    TileType,
)

# Where the crates are, as one number. It is a part of a state, so only `Rules` uses it.
#
# The number holds a *place* for each crate. That is the index of its tile in the `FlatGrid` or, once it has
# filled a pit, minus the index of the pit. The places are sorted, since one crate is as good as another.


Arrangement: TypeAlias = int
PLACE_BITS = 8 * array("i").itemsize


def arrangement_of(places: Iterable[int]) -> Arrangement:
    return int.from_bytes(array("i", sorted(places)), "little")


def _unpacked(arrangement: Arrangement) -> "array[int]":
    count = -(-arrangement.bit_length() // PLACE_BITS)  # no place is 0, so none is lost at the end
    return array("i", arrangement.to_bytes(count * PLACE_BITS // 8, "little"))


@lru_cache(maxsize=32)  # With thousands of crates, each takes a megabyte.
def places_in(arrangement: Arrangement) -> frozenset[int]:
    return frozenset(_unpacked(arrangement))


def with_crate_moved(arrangement: Arrangement, place: int, new_place: int) -> Arrangement:
    places = _unpacked(arrangement)
    places.remove(place)
    insort(places, new_place)
    return int.from_bytes(places, "little")


# Moves, states and the rules themselves.

MOVES = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}
USUAL_ORDER = "".join(MOVES)  # the order in which a search tries them
OPPOSITE = {"D": "U", "U": "D", "R": "L", "L": "R"}

CAT_STEPS = 2
UNKNOWN_TO_FLOOR = bytes(code if chr(code) in WALL + SPECIAL else ord(FLOOR) for code in range(256))
PLAIN_GROUND = frozenset((FLOOR + PIECES).encode())  # where a crate may go, unless something is in the way

# Its digits, from the lowest, are the player's index in the flat grid, the flags, the cat's index and the
# arrangement of the crates. Where there is no cat its index is 0, which lies in the wall round the grid.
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
        self._size, self._symbols = grid.size, grid.symbols().translate(UNKNOWN_TO_FLOOR)
        self._types = {ord(symbol): TYPES[symbol] for symbol in WALL + FLOOR + maze.specials}
        self._strides = {move: down * grid.row + right for move, (down, right) in MOVES.items()}
        self._goals = frozenset(map(grid.index, maze.goals))
        self._twins = {grid.index(tile): grid.index(twin) for tile, twin in maze.twins.items()}
        self._slide_ends: dict[int, array[int]] = {}

        types = self._types.values()
        self._flag_sets = 1 << reduce(or_, (tile.gives | tile.flips for tile in types)).bit_length()
        self._open_with = [
            {code for code, tile in self._types.items() if tile.is_open_with(flags) and tile.symbol != PIT}
            for flags in range(self._flag_sets)
        ]
        self.has_cat = CAT in maze.specials
        self._cat_unit = self._flag_sets * grid.size
        self._crates_unit = self._cat_unit * (grid.size if self.has_cat else 1)
        cat = grid.index(next(find(maze.rows, CAT))) if self.has_cat else 0
        crates = list(map(grid.index, find(maze.rows, CRATE)))
        self.crate_count = len(crates)
        self._pits = list(map(grid.index, find(maze.rows, PIT)))
        self.start: State = (
            arrangement_of(crates) * self._crates_unit + cat * self._cat_unit + grid.index(maze.start)
        )
        self.state_limit = self._crates_unit << PLACE_BITS * len(crates)  # every state is below this
        self.has_pieces = any(tile.is_piece for tile in types)
        self.has_costs = any(tile.cost != 1 for tile in types)
        self.moves_one_tile = not (maze.twins or any(tile.slides for tile in types))

    # Looking inside a state

    def tile_of(self, state: State) -> Tile:
        return self._grid.tile(state % self._size)

    def pieces(self, state: State) -> list[Piece]:
        """The open pits, the crates and the cat, each kind in reading order."""
        places, tile = places_in(self.arrangement(state)), self._grid.tile
        pieces = [Piece(PIT, tile(pit)) for pit in self._pits if -pit not in places]
        pieces += [Piece(CRATE, tile(place)) for place in sorted(places) if place > 0]
        if cat := self.cat_tile_of(state):
            pieces.append(Piece(CAT, cat))
        return pieces

    def arrangement(self, state: State) -> Arrangement:
        """A value that two states share if their crates and pits are the same."""
        return state // self._crates_unit

    def cat_tile_of(self, state: State) -> Tile | None:
        return self._grid.tile(self._cat(state)) if self.has_cat else None

    def without_cat(self, state: State) -> State:
        """The same moment in the same maze with no cat."""
        return self.arrangement(state) * self._cat_unit + state % self._cat_unit

    def is_caught(self, state: State) -> bool:
        return state % self._crates_unit // self._cat_unit == state % self._size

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

    def have_same_ways(self, one: State, other: State) -> bool:
        """Whether no key, switch or push has changed where the player can go."""
        return self.have_same_flags(one, other) and self.arrangement(one) == self.arrangement(other)

    def is_open(self, symbol: str, state: State) -> bool:
        """Whether a door or a gate lets the player through."""
        return TYPES[symbol].is_open_with(self._flags(state))

    def _flags(self, state: State) -> int:
        return state % self._cat_unit // self._size

    def _cat(self, state: State) -> int:
        return state % self._crates_unit // self._cat_unit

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
        if not self.has_pieces:
            return ()
        motions, tile, player = [], self._grid.tile, after % self._size
        places = places_in(self.arrangement(after))
        for place in places - places_in(self.arrangement(before)):
            has_filled_pit = place < 0
            motions.append(Motion(CRATE, (tile(player), tile(abs(place)))))
            if has_filled_pit:
                motions.append(Motion(PIT, (tile(-place),)))
        if self.has_cat:
            path = self._chase(self._cat(before), player, self._flags(after), places)
            motions.append(Motion(CAT, tuple(map(tile, path))))
        return tuple(motions)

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
        uneventful = None if self.has_cat else ord(FLOOR)
        crates_unit, has_crates = self._crates_unit, self.crate_count > 0
        strides = [self._strides[move] for move in order]
        moves = {stride: move for move, stride in self._strides.items()}

        def successors(state: State) -> list[State]:
            index = state % size
            if index in goals:
                return []
            found, places = [], places_in(state // crates_unit) if has_crates else ()
            for stride in strides:
                symbol = symbols[index + stride]
                if symbol == uneventful and not (places and index + stride in places):
                    found.append(state + stride)  # most moves are these, so they skip `_move`
                elif symbol != wall:
                    after = make(state, moves[stride])[0]
                    if after != state and not is_caught(after):
                        found.append(after)
            return found

        return successors

    def follow(self, route: str, origin: State | None = None) -> Iterator[Step]:
        """The steps of a route from the start. A move that can't be made raises an error that names it."""
        state = self.start if origin is None else origin
        for number, move in enumerate(route, 1):
            if move not in MOVES:
                raise MeiroError("move {number} is {move!r}: use U, D, L or R", number=number, move=move)
            if self.is_goal(state):
                raise MeiroError("move {number} ({move}) comes after the goal", number=number, move=move)
            if self.is_caught(state):
                raise MeiroError("move {number} ({move}) comes after being caught", number=number, move=move)
            made = self.step(state, move)
            if not made:
                raise self._bump_error(state, move, number)
            yield made
            state = made.state

    def _bump_error(self, state: State, move: str, number: int) -> MeiroError:
        ahead = beside(self.tile_of(state), move)
        if any(piece.tile == ahead for piece in self.pieces(state)):
            return MeiroError(
                "move {number} ({move}) is blocked by a crate or a pit", number=number, move=move
            )
        if self.maze[ahead] != WALL:
            return MeiroError(
                "move {number} ({move}) is blocked by a door, a gate or a one-way", number=number, move=move
            )
        return MeiroError("move {number} ({move}) walks into a wall", number=number, move=move)

    def states_along_plain_route(self, route: str) -> "array[State]":
        """The start and the state after each move, for a maze of walls and floor. It checks nothing."""
        return array("i", accumulate(map(self._strides.__getitem__, route), initial=self.start))

    def _move(self, state: State, move: str) -> tuple[State, int]:
        """The state after a move, and the index of the last tile entered. This is the whole of the rules."""
        crates, rest = divmod(state, self._crates_unit)
        cat, rest = divmod(rest, self._cat_unit)
        flags, origin = divmod(rest, self._size)
        places = places_in(crates)
        index, stride = origin, self._strides[move]
        ahead = self._types[self._symbols[index + stride]]
        if ahead.slides:
            index = self._end_of_slide(index + stride, stride)
            if cat in range(origin + stride, index + stride, stride):
                return state - origin + cat, cat
            ahead = self._types[self._symbols[index + stride]]
        if index == origin and index + stride in places:
            index += stride
            if not (crates := self._pushed(crates, index, index + stride, cat)):
                return state, origin
        elif move in ahead.entered_by and self._is_open(index + stride, flags, places):
            index, flags = index + stride, (flags | ahead.gives) ^ ahead.flips
        end = index if index == cat else self._twins.get(index, index)
        if origin in (index, end):
            return state, origin
        if cat:
            cat = self._chase(cat, end, flags, places_in(crates))[-1]
        return crates * self._crates_unit + (cat * self._cat_unit + flags * self._size + end), index

    def _pushed(self, crates: Arrangement, crate: int, beyond: int, cat: int) -> Arrangement:
        """The arrangement after a push, or 0 if the crate can't go that way."""
        places, symbol = places_in(crates), self._symbols[beyond]
        if symbol not in PLAIN_GROUND or beyond in places or beyond == cat:
            return 0
        is_open_pit = symbol == ord(PIT) and -beyond not in places
        return with_crate_moved(crates, crate, -beyond if is_open_pit else beyond)

    def _is_open(self, index: int, flags: int, places: frozenset[int]) -> bool:
        """Whether a tile is anything but wall, for the player and for the cat. A filled pit is floor."""
        return index not in places and (self._symbols[index] in self._open_with[flags] or -index in places)

    def _chase(self, cat: int, player: int, flags: int, places: frozenset[int]) -> list[int]:
        """Where the cat stands, and then each tile that it steps to once the player has moved."""
        path, row = [cat], self._grid.row
        if player in self._goals:
            return path
        for _ in range(CAT_STEPS):
            right, down = player % row - cat % row, player // row - cat // row
            if right and self._is_open(sideways := cat + (1 if right > 0 else -1), flags, places):
                cat = sideways
            elif down and self._is_open(upright := cat + (row if down > 0 else -row), flags, places):
                cat = upright
            else:
                break
            path.append(cat)
        return path

    def _type_at(self, index: int) -> TileType:
        return self._types[self._symbols[index]]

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


def can_tangle(rules: Rules) -> bool:
    """Whether a shortest route through a maze can cross itself or change the board."""
    return any(symbol in rules.maze.specials for symbol in ICE + KEYS + SWITCH + PIECES)
