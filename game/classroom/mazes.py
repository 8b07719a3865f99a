"""The mazes that a program is tried on, and what the check needs to know about any maze."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import islice, product

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import Plan
from game.core.maze import Maze, Tile, find
from game.core.messages import MeiroError
from game.core.search.bfs import distances_from, neighbours
from game.core.tiles import FLOOR, WALL

SMALL_SIDE = 9


class Group(StrEnum):
    WALLED = "walled"
    NO_ROUTE = "no-route"
    NO_OUTER_WALL = "no-outer-wall"
    LARGE = "large"


def groups_named(names: str | None) -> tuple[Group, ...]:
    """The groups in a list such as "walled,large", in their usual order. None means all."""
    if names is None:
        return tuple(Group)
    chosen = [name.strip() for name in names.split(",")]
    for name in chosen:
        if name not in list(Group):
            raise MeiroError(
                "'{name}' is not a group: choose from {names}", name=name, names=", ".join(Group)
            )
    return tuple(group for group in Group if group in chosen)


@lru_cache(maxsize=1024)
def shortest(maze: Maze) -> int | None:
    return distances_from(maze, maze.start).get(maze.goals[0])


def is_walled(maze: Maze) -> bool:
    return set(maze.rows[0] + maze.rows[-1] + "".join(row[0] + row[-1] for row in maze.rows)) == {WALL}


def is_small(maze: Maze) -> bool:
    return max(maze.width, maze.height) <= SMALL_SIDE


def has_loops(maze: Maze) -> bool:
    reached = distances_from(maze, maze.start)
    return sum(beside in reached for tile in reached for beside in neighbours(tile)) // 2 >= len(reached)


def with_outer_wall(maze: Maze) -> Maze:
    edge = WALL * (maze.width + 2)
    return Maze.from_rows([edge, *(WALL + row + WALL for row in str(maze).split()), edge])


def made_square(maze: Maze) -> Maze:
    side = max(maze.width, maze.height)
    return replace(
        maze, rows=tuple(row.ljust(side, WALL) for row in maze.rows + ("",) * (side - maze.height))
    )


def has_corner_ends(maze: Maze) -> bool:
    return (maze.start, *maze.goals) == ((0, 0), (maze.height - 1, maze.width - 1))


@cache
def groups() -> dict[Group, list[Maze]]:
    """Each group begins with its smallest mazes, because a failure that takes too long is not shrunk."""
    dice = Dice(13)
    sizes = [(5, 5), (5, 8), (8, 5), (7, 7), (6, 9), (9, 6), (9, 9)]

    def some(wanted: Callable[[Maze], bool], walled: bool, walls: int, each: int = 1) -> list[Maze]:
        streams = (filter(wanted, _scattered(dice, *size, walled, walls)) for size in sizes)
        return [maze for stream in streams for maze in islice(stream, each)]

    perfect = [
        _with_far_ends(dice, Plan(*size, "prim").build(dice)) for size in ((7, 7), (9, 7), (7, 9), (9, 9))
    ]
    winding = [_with_far_ends(dice, Plan(*size, "prim", 1.0).build(dice)) for size in ((9, 9), (9, 7))]
    corridors = _drawn("####/#SG#/####", "###/#G#/#.#/#S#/###")
    rooms = _drawn("#####/#S..#/#...#/#G..#/#####", "#####/#G.S#/#...#/#...#/#####")
    # On these, a search that hurries towards G takes the longer way.
    misleading = _drawn(
        "#########/#.......#/#..S#..##/#..#.#..#/##....#.#/#.#.#.G.#/#########",
        "########/#......#/#.#G.#.#/#...#..#/#...##.#/###..#.#/#...#..#/#.....S#/########",
    )
    return {
        Group.WALLED: corridors + rooms + perfect + some(_has_choices, True, 22, 2) + winding + misleading,
        Group.NO_ROUTE: _drawn("#####/#S#G#/#####", "######/#G#.S#/######") + some(_is_cut_off, True, 35),
        Group.NO_OUTER_WALL: _drawn("SG", "G/./S", "S#G/.#./...", "S../##./G..")
        + _drawn("G#S/.#./...", "G../##./S..", ".../.#./S#G", "..G/.##/..S")
        + some(_has_choices, False, 25)
        + _drawn("S#G", "G/#/S"),
        Group.LARGE: [
            _room(21, 23),
            _with_far_ends(dice, Plan(81, 61, "backtracker", 0.5).build(dice)),
            _zigzag(61, 49),
            _room(41, 41),
        ],
    }


@cache
def corner_groups() -> dict[Group, list[Maze]]:
    """Mazes from the top left to the bottom right. Each group has as many as in `groups`."""
    dice = Dice(17)

    def some(wanted: Callable[[Maze], bool], *sizes: tuple[int, int]) -> list[Maze]:
        streams = (map(_between_corners, _scattered(dice, *size, False, 30)) for size in sizes)
        return [next(filter(wanted, stream)) for stream in streams]

    def has_route(maze: Maze) -> bool:
        return shortest(maze) is not None

    def inside(maze: Maze) -> Maze:
        return _between_corners(Maze(tuple(row[1:-1] for row in maze.rows[1:-1]), (0, 0), ((0, 1),)))

    sizes = [(4, 4), (4, 6), (6, 4), (5, 5), (7, 7), (6, 9), (9, 6), (9, 9)]
    plain = _drawn("S./#G", "S#/.#/.G", "S../.../..G", "S..#/#..G")
    winding = _drawn(
        "S#.../.#.#./...#G",
        "S../##./.../.##/..G",
        "S#..../.#.##./...#../####.#/####.G",
        "S..../####./...#./.#.../.####/....G",
        "S#...../.#.###./.#...#./.###.#./.....#G",
        "S....../.#####./.#...../...#.#G",
    )
    narrow = _drawn("SG", "S/G", "S...G", "S/./././G", "S#./.#./..G", "S../##./..G", "S.../.##./.#.G")
    large = groups()[Group.LARGE]
    return {
        Group.WALLED: plain
        + winding
        + some(lambda maze: has_route(maze) and has_loops(maze), *sizes, *sizes),
        Group.NO_ROUTE: _drawn("S#/#G") + some(_is_cut_off, *sizes),
        Group.NO_OUTER_WALL: narrow + some(has_route, (2, 7), (7, 2), *sizes),
        Group.LARGE: [inside(maze) for maze in large],
    }


def _between_corners(maze: Maze) -> Maze:
    start, goal = (0, 0), (maze.height - 1, maze.width - 1)
    return Maze(maze.painted({start: FLOOR, goal: FLOOR}).rows, start, (goal,))


@cache
def mazes_with_ends_on_the_diagonal() -> list[Maze]:
    """Square mazes on which mixing up rows and columns does no harm."""
    dice, found = Dice(31), []
    for first, last in ((1, 7), (7, 1), (2, 6), (6, 3), (5, 1), (3, 7), (7, 4), (2, 5)):
        start, goal = (first, first), (last, last)
        mazes = (Maze(maze.rows, start, (goal,)) for maze in _scattered(dice, 9, 9, True, 25))
        found.append(next(maze for maze in mazes if maze[start] == FLOOR and _has_choices(maze)))
    return found


def _drawn(*drawings: str) -> list[Maze]:
    return [Maze.from_rows(drawing.split("/")) for drawing in drawings]


def _scattered(dice: Dice, height: int, width: int, walled: bool, percent: int) -> Iterator[Maze]:
    """Endless mazes with walls and ends at random."""
    border = 2 if walled else 0
    inner_height, inner_width = height - border, width - border
    while True:
        tiles = [WALL if dice.below(100) < percent else FLOOR for _ in range(inner_height * inner_width)]
        places = list(range(len(tiles)))
        tiles[dice.take(places)], tiles[dice.take(places)] = "S", "G"
        maze = Maze.from_rows(
            ["".join(tiles[at : at + inner_width]) for at in range(0, len(tiles), inner_width)]
        )
        yield with_outer_wall(maze) if walled else maze


def _has_choices(maze: Maze) -> bool:
    """It has loops and a route of some length. Unless it is tiny, walls also force the route to turn back."""
    moves, apart = shortest(maze), distance_apart(maze.start, maze.goals[0])
    detour = moves != apart or min(maze.width, maze.height) < 6
    return moves is not None and moves >= 3 and detour and has_loops(maze)


def _is_cut_off(maze: Maze) -> bool:
    return shortest(maze) is None and len(distances_from(maze, maze.start)) > 3


def distance_apart(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _with_far_ends(dice: Dice, maze: Maze) -> Maze:
    start = dice.pick(list(find(maze.rows, FLOOR)))
    by_distance = list(distances_from(maze, start))
    return Maze(maze.rows, start, (dice.pick(by_distance[len(by_distance) * 2 // 3 :]),))


def _room(height: int, width: int) -> Maze:
    """An empty room. A search that marks tiles too late follows each of its countless shortest routes."""
    return with_outer_wall(Maze((FLOOR * (width - 2),) * (height - 2), (height - 3, 0), ((0, width - 3),)))


def _zigzag(height: int, width: int) -> Maze:
    """One corridor of more than a thousand moves."""
    room = _room(height, width)
    gaps = {row: 1 if row % 4 else width - 2 for row in range(2, height - 2, 2)}
    return room.painted({(r, c): WALL for r, c in product(gaps, range(1, width - 1)) if c != gaps[r]})
