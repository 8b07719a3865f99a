"""What a move does. Play, the search, hints and scoring all ask `step`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from game.core.errors import MeiroError
from game.core.maze import DOORS, ICE, KEYS, ONE_WAYS, PORTALS, WALL, Maze, Tile

# In the order in which the search tries them.
MOVES = {"D": (1, 0), "U": (-1, 0), "R": (0, 1), "L": (0, -1)}
OPPOSITE = {"D": "U", "U": "D", "R": "L", "L": "R"}


class State(NamedTuple):
    tile: Tile
    keys: str = ""  # those held, in alphabetical order


class Step(NamedTuple):
    """A move that was made, and where it led."""

    move: str
    state: State
    path: tuple[Tile, ...]  # the tiles crossed, from the one that was left; a portal's twin is not among them


def beside(tile: Tile, move: str) -> Tile:
    down, right = MOVES[move]
    return tile[0] + down, tile[1] + right


def can_enter(symbol: str, move: str, keys: str) -> bool:
    if symbol in DOORS:
        return symbol.lower() in keys
    return symbol != WALL and ONE_WAYS.get(symbol, move) == move


def step(maze: Maze, state: State, move: str) -> Step | None:
    """Make a move. One that would change nothing, such as bumping into a wall, gives None."""
    tile, keys = state
    path = [tile]
    while can_enter(symbol := maze[ahead := beside(tile, move)], move, keys):
        path.append(tile := ahead)
        if symbol in KEYS and symbol not in keys:
            keys = "".join(sorted(keys + symbol))
        elif symbol in PORTALS:
            tile = maze.twins.get(tile, tile)
        if symbol != ICE:
            break
    return None if tile == state.tile else Step(move, State(tile, keys), tuple(path))


def steps_from(maze: Maze, state: State, order: Iterable[str] = MOVES) -> list[Step]:
    """Every move that can be made. A run ends at a goal, so there are none from there."""
    if state.tile in maze.goals:
        return []
    return [made for move in order if (made := step(maze, state, move))]


def ways_on(maze: Maze, arrival: Step) -> list[Step]:
    """The moves that can follow one, without the way back. More than one make a fork."""
    return [onward for onward in steps_from(maze, arrival.state) if onward.path[1] != arrival.path[-2]]


def only_way_on(maze: Maze, arrival: Step) -> Step | None:
    """The next move, if there is nothing to think about: no fork, and no key, slide or portal just now."""
    if len(arrival.path) > 2 or maze[arrival.path[-1]] in KEYS + PORTALS + ICE:
        return None
    onward = ways_on(maze, arrival)
    return onward[0] if len(onward) == 1 else None


def corridor(maze: Maze, state: State, move: str) -> Iterator[Step]:
    """A move and those that follow it round bends, up to a fork, a dead end or a goal."""
    seen = {state}
    current = step(maze, state, move)
    while current:
        yield current
        if current.state in seen:  # a ring has no fork to stop at
            return
        seen.add(current.state)
        current = only_way_on(maze, current)


def follow(maze: Maze, route: str) -> Iterator[Step]:
    """The steps of a route from the start."""
    state = State(maze.start)
    for number, move in enumerate(route, 1):
        if move not in MOVES:
            raise MeiroError("move {number} is {move!r}: use U, D, L or R", number=number, move=move)
        if state.tile in maze.goals:
            raise MeiroError("move {number} ({move}) comes after the goal", number=number, move=move)
        made = step(maze, state, move)
        if not made and maze[beside(state.tile, move)] != WALL:
            raise MeiroError(
                "move {number} ({move}) is blocked by a door or a one-way", number=number, move=move
            )
        if not made:
            raise MeiroError("move {number} ({move}) walks into a wall", number=number, move=move)
        yield made
        state = made.state


def with_route(maze: Maze, route: str, marks: Mapping[str, str]) -> str:
    """The maze as text, with each symbol on a sound route replaced by its mark, if it has one."""
    text, row = bytearray(str(maze).encode()), maze.width + 1
    if maze.specials:
        places: Iterable[int] = (y * row + x for made in follow(maze, route) for y, x in made.path)
    else:  # the same, but quick enough for a million moves
        strides = {move: down * row + right for move, (down, right) in MOVES.items()}
        places = accumulate(map(strides.__getitem__, route), initial=maze.start[0] * row + maze.start[1])
    codes = {ord(symbol): ord(mark) for symbol, mark in marks.items()}
    for place in places:
        text[place] = codes.get(text[place], text[place])
    return text.decode("latin-1")
