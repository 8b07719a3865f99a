"""The puzzles that ship with the game."""

import re
from itertools import product
from pathlib import Path

import pytest

from game.assets import puzzle_files
from game.core.generate.edition2.puzzles import chance_of_par, forks_along
from game.core.generate.edition2.search import BestRoutes
from game.core.maze import Maze, Tile, find
from game.core.rules import Rules, State, Step
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.state_search import Search
from game.core.tiles import CAT, FLOOR, ICE, KINDS, MUD, PIT, SPECIAL, WALL
from game.formats.reading import read_maze

SYMBOLS = {kind.id: kind.symbols for kind in KINDS}
FILES = puzzle_files()
LATER_FILES = FILES[40:]  # from chapter 6


def each(files: list[Path]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize(
        "maze", [pytest.param(read_maze(file.read_bytes()).maze, id=file.stem) for file in files]
    )


def place_of(file: Path) -> tuple[int, int]:
    chapter, number = file.name.split("-")[:2]
    return int(chapter), int(number)


def chapter(number: int) -> list[Maze]:
    return [read_maze(file.read_bytes()).maze for file in FILES if file.name.startswith(f"{number}-")]


def kinds_in(maze: Maze) -> set[str]:
    return {kind for kind, symbols in SYMBOLS.items() if set(symbols) & set(maze.specials)}


def open_tiles(maze: Maze) -> set[Tile]:
    return {tile for tile in product(range(maze.height), range(maze.width)) if maze[tile] != WALL}


def made_plain(maze: Maze, symbols: str) -> Maze:
    return maze.painted({tile: FLOOR for symbol in symbols for tile in find(maze.rows, symbol)})


def nearness(maze: Maze, made: Step) -> list[int]:
    """Manhattan and squared straight-line distance to the goal, from the next tile and from the last."""
    ((goal_row, goal_column),) = maze.goals
    return [
        abs(row - goal_row) ** power + abs(column - goal_column) ** power
        for row, column in (made.path[1], made.tile)
        for power in (1, 2)
    ]


def test_eleven_chapters_of_eight() -> None:
    assert [place_of(file) for file in FILES] == list(product(range(1, 12), range(1, 9)))
    assert all(re.fullmatch(r"\d+-\d(-[a-z]+)+", file.stem) for file in FILES)


@pytest.mark.parametrize(
    ("number", "kinds"),
    [
        (1, set()),
        (2, {"keys"}),
        (3, {"one-ways"}),
        (4, {"ice"}),
        (6, {"mud"}),
        (7, {"switches"}),
        (8, {"chaser"}),
        (10, {"crates"}),
        (11, {"crates", "chaser"}),
    ],
)
def test_a_chapter_keeps_to_its_tile(number: int, kinds: set[str]) -> None:
    assert [kinds_in(maze) for maze in chapter(number)] == [kinds] * 8


def test_the_fifth_chapter_teaches_portals_and_ends_with_every_tile_so_far() -> None:
    kinds = [kinds_in(maze) for maze in chapter(5)]
    assert kinds[0] == kinds[1] == {"portals"}
    assert all("portals" in used or len(used) > 1 for used in kinds)
    assert kinds[-1] == {"keys", "one-ways", "ice", "portals"}


def test_the_ninth_chapter_mixes_kinds_and_ends_with_every_tile_so_far() -> None:
    kinds = [kinds_in(maze) for maze in chapter(9)]
    assert all(len(used) > 1 for used in kinds)
    assert kinds[-1] == set(SYMBOLS) - {"crates"}


@pytest.mark.parametrize("number", [6, 7, 8, 9])
def test_a_later_chapter_begins_tiny_and_ends_with_its_longest(number: int) -> None:
    first, *others = mazes = chapter(number)
    assert first.open_tiles <= 20 < min(maze.open_tiles for maze in others)
    pars = [Guide(maze).par for maze in mazes]
    assert (pars[0], pars[-1]) == (min(pars), max(pars))


@pytest.mark.parametrize("number", [10, 11])
def test_a_crate_chapter_begins_with_its_shortest_and_ends_with_its_longest(number: int) -> None:
    pars = [Guide(maze).par for maze in chapter(number)]
    assert (pars[0], pars[-1]) == (min(pars), max(pars))


def test_the_first_crate_puzzle_cannot_be_failed() -> None:
    rules = Rules(chapter(10)[0])
    assert all(reaches_goal(rules, state, set()) for state in Search.for_shortest(rules).states())


def test_later_puzzles_say_how_they_were_found() -> None:
    for file in LATER_FILES:
        source = read_maze(file.read_bytes()).fields["source"]
        assert re.fullmatch(r"drawn|searched|.+ --grade \d --seed \d+( --edition 2)?(, edited)?", source), (
            file.name
        )


@pytest.mark.parametrize(("field", "limit"), [("title", 22), ("title-ja", 11)])
def test_titles_are_short_and_distinct(field: str, limit: int) -> None:
    titles = [read_maze(file.read_bytes()).fields[field] for file in FILES]
    assert len(set(titles)) == len(FILES)
    assert all(0 < len(title) <= limit and title.isascii() == (field == "title") for title in titles)


def test_japanese_titles_are_read_right_and_keep_to_the_font() -> None:
    for file in FILES:
        title = read_maze(file.read_bytes()).fields["title-ja"]
        assert title in file.read_text(encoding="utf-8")  # the reader guesses the encoding
        assert all(letter.encode("euc_jp")[0] < 0xD0 for letter in title), title  # where JIS level 2 begins


@each(FILES)
def test_small_and_walled_in(maze: Maze) -> None:
    assert maze.width <= 31 and maze.height <= 21
    assert len(maze.goals) == 1
    assert all(0 < row < maze.height - 1 and 0 < column < maze.width - 1 for row, column in open_tiles(maze))


@each(FILES)
def test_no_walls_touch_only_at_a_corner(maze: Maze) -> None:
    """Walls are drawn slim, so that would look like a gap."""
    for row, column in product(range(maze.height - 1), range(maze.width - 1)):
        square = [maze[row + down, column + right] == WALL for down, right in product((0, 1), repeat=2)]
        assert square not in ([True, False, False, True], [False, True, True, False]), (row, column)


@each(FILES)
def test_solvable_by_one_shortest_route(maze: Maze) -> None:
    guide = Guide(maze)
    assert guide.par != UNREACHED
    assert guide.count_routes() == 1


@each(FILES)
def test_every_tile_can_be_reached(maze: Maze) -> None:
    """By the player, or else by the cat as it follows the shortest route. A pit may stay unfilled."""
    guide, rules = Guide(maze), Rules(made_plain(maze, CAT))
    prowled = {tile for made in guide.route_from(guide.rules.start) for tile in made.path_of("M")}
    steps = [made for state in Search.for_shortest(rules).states() for made in rules.steps_from(state)]
    walked = {tile for made in steps for tile in (*made.path, made.tile)}
    assert walked | prowled | set(find(maze.rows, PIT)) == open_tiles(maze)


@each(FILES[8:])
def test_special_tiles_matter(maze: Maze) -> None:
    par = Guide(maze).par
    for symbols in (SPECIAL, *(SYMBOLS[kind] for kind in kinds_in(maze))):
        assert Guide(made_plain(maze, symbols)).par != par, symbols


@each(LATER_FILES)
def test_no_tile_is_idle(maze: Maze) -> None:
    """Ice and mud are left out, since they also lie in sheets, of which no one tile matters."""
    guide = Guide(maze)
    assert BestRoutes(maze).tiles_matter()
    for tile in sorted(open_tiles(maze)):
        if maze[tile] not in FLOOR + ICE + MUD:
            plainer = Guide(maze.painted({tile: FLOOR}))
            assert (plainer.route, plainer.count_routes()) != (guide.route, 1), tile


@each(FILES[:8])
def test_the_first_chapter_has_loops(maze: Maze) -> None:
    tiles = open_tiles(maze)
    joins = sum(((row + 1, column) in tiles) + ((row, column + 1) in tiles) for row, column in tiles)
    assert joins >= len(tiles)  # a tree has one fewer


@each([file for file in LATER_FILES if place_of(file)[1] > 4])
def test_the_simulated_player_misses_par(maze: Maze) -> None:
    """Here a wrong move often ends at a shut gate or the cat, so the generator's measure is used."""
    guide, ((goal_row, goal_column),) = Guide(maze), maze.goals
    route = [guide.rules.start, *(made.state for made in guide.route_from(guide.rules.start))]
    forks = forks_along(guide.rules, route)
    assert chance_of_par(forks, lambda tile: (tile[0] - goal_row) ** 2 + (tile[1] - goal_column) ** 2) < 0.001


@each([file for file in FILES if file not in LATER_FILES and file.name[2] not in "12"])
def test_heading_for_the_goal_misses_par(maze: Maze) -> None:
    """Somewhere on the one shortest route, a wrong move looks better by every measure.

    It leads to a new tile and can go on to the goal, so neither memory nor skipping dead ends saves greed.
    """
    guide = Guide(maze)
    here, visited = guide.rules.start, {maze.start}
    for right in guide.route_from(here):
        for wrong in guide.rules.steps_from(here):
            if (
                all(a < b for a, b in zip(nearness(maze, wrong), nearness(maze, right), strict=True))
                and visited.isdisjoint([wrong.path[1], wrong.tile])
                and reaches_goal(guide.rules, wrong.state, visited)
            ):
                return
        here = right.state
        visited.add(right.tile)
    pytest.fail("no wrong move is tempting")


def reaches_goal(rules: Rules, state: State, avoiding: set[Tile]) -> bool:
    states = [state]
    for here in states:
        onward = [made.state for made in rules.steps_from(here) if made.tile not in avoiding]
        states += [there for there in onward if there not in states]
    return any(map(rules.is_goal, states))
