"""List candidates for the campaign, each with the features that tell one idea from another.

    python -m scripts.list_puzzles mud --grade 3 --seed 1 --count 20
    python -m scripts.list_puzzles chaser switches --grade 2 --seed 1 --count 20 --having gate-holds-cat

One kind gives what `meiro generate --puzzle KIND --edition 2` does.
Several give a mixture of exactly those kinds.
"""

import argparse
from collections import Counter
from itertools import count, groupby, pairwise, takewhile

from game.core.generate.dice import Dice
from game.core.generate.edition2.layouts import (
    CHANCES,
    GRADES,
    MAX_SIZE_WITH_CAT,
    MIXED,
    MIXED_PIECES,
    PuzzleBoard,
    PuzzleLayout,
)
from game.core.generate.edition2.puzzles import Demands, PuzzlePlan, _PuzzleSearch
from game.core.generate.edition2.search import without
from game.core.maze import Maze, Tile, find
from game.core.rules import Step
from game.core.search.guide import Guide
from game.core.tiles import CAT, DOORS, FLOOR, ICE, MUD, OPEN_GATE, SHUT_GATE, SWITCH, WALL

MAX_TRIES = 6000  # some mixtures are never met, so a seed is given up after this many changes
TRAPPED = 3  # the moves for which the cat must stand still


class GaveUp(Exception):
    pass


def mixture(names: list[str], grade: int, seed: int, is_rink: bool) -> Maze:
    dice, tries, aims = Dice(seed), count(), GRADES[MIXED][grade - 1]
    size = min((aims.width, aims.height), MAX_SIZE_WITH_CAT) if "chaser" in names else aims[:2]
    pieces = "".join(MIXED_PIECES[name] for name in names)
    if is_rink:
        pieces, aims = pieces.replace(ICE, ""), aims._replace(steps=GRADES["ice"][grade - 1].steps)
    demands = Demands(tuple(names), (0, CHANCES[grade][1]), aims, reads_map=grade > 1)

    def report(*_progress: object) -> None:
        if next(tries) > MAX_TRIES:
            raise GaveUp

    board = PuzzleBoard(size[0], size[1], is_rink)
    return _PuzzleSearch(lambda: (PuzzleLayout.random(board, pieces, dice), demands), dice, report).run()


def features(guide: Guide) -> dict[str, int]:
    """Only those that the shortest route has."""
    maze, steps = guide.maze, list(guide.route_from(guide.rules.start))
    tiles = [maze.start, *(made.tile for made in steps)]
    to_goal = [_distance(tile, maze.goals[0]) for tile in tiles]
    found = {
        "par": guide.par,
        "bare-par": Guide(without(maze)).par,
        "starts-away": len(list(takewhile(lambda pair: pair[0] < pair[1], pairwise(to_goal)))),
        "comes-near-goal": min(to_goal[: len(tiles) // 2]) <= 2,
        "turns-back": sum(one == other for one, other in zip(tiles, tiles[2:], strict=False)),
        "returns-to-start": tiles.count(maze.start) - 1,
        "slides": sum(len(made.path) > 2 for made in steps),
        "portals": sum(made.entered != made.tile for made in steps),
    }
    if MUD in maze.specials:
        found |= _mud(guide, tiles)
    if SWITCH in maze.specials:
        found |= _switches(maze, tiles)
    if guide.rules.has_cat:
        found |= _cat(guide, steps)
    return {name: int(value) for name, value in found.items() if value > 0}


def _distance(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _towards(place: int, target: int) -> int:
    return max(place - 1, min(place + 1, target))


def _replaced(maze: Maze, symbol: str, by: str) -> Maze:
    return maze.painted(dict.fromkeys(find(maze.rows, symbol), by))


def _mud(guide: Guide, tiles: list[Tile]) -> dict[str, int]:
    maze = guide.maze
    wades, dry_par = sum(maze[tile] == MUD for tile in tiles), Guide(_replaced(maze, MUD, WALL)).par
    return {
        "wades": wades,
        "avoids-mud": len(list(find(maze.rows, MUD))) - wades,
        "dry-way-loses-by": dry_par - guide.par,
        "detour": len(tiles) - 1 - len(Guide(_replaced(maze, MUD, FLOOR)).route),
    }


def _switches(maze: Maze, tiles: list[Tile]) -> dict[str, int]:
    presses = [(when, tile) for when, tile in enumerate(tiles) if maze[tile] == SWITCH]
    again = [tiles[first:last] for (first, one), (last, other) in pairwise(presses) if one == other]
    return {
        "presses": len(presses),
        "avoids-switch": len(set(find(maze.rows, SWITCH)) - set(tiles)),
        "off-and-on": sum(len(between) == 2 for between in again),
        "loops": sum(len(set(between)) == len(between) > 2 for between in again),
        "gates": sum(maze[tile] in SHUT_GATE + OPEN_GATE for tile in tiles),
    }


def _cat(guide: Guide, steps: list[Step]) -> dict[str, int]:
    maze, rules = guide.maze, guide.rules
    stays = [(tile, len(list(run))) for tile, run in groupby(made.path_of(CAT)[-1] for made in steps)]
    traps = {tile for tile, length in stays if length > TRAPPED}
    held: Counter[str] = Counter()  # the shut things that stood between the cat and the player
    for made in steps:
        (row, column), (y, x) = made.path_of(CAT)[-1], made.tile
        if len(made.path_of(CAT)) == 1:
            ahead = maze[row, _towards(column, x)], maze[_towards(row, y), column]
            held.update(symbol for symbol in ahead if not rules.is_open(symbol, made.state))
    return {
        "traps": len(traps),
        "outruns": sum(1 for _ in takewhile(lambda made: len(made.path_of(CAT)) > 2, reversed(steps[:-1]))),
        "cat-steps": sum(max(0, len(made.path_of(CAT)) - 1) for made in steps),
        "cat-crosses-goal": any(maze.goals[0] in made.path_of(CAT) for made in steps),
        "gate-holds-cat": held[SHUT_GATE] + held[OPEN_GATE],
        "door-holds-cat": sum(held[door] for door in DOORS),
        "cat-uses-door": any(maze[tile] in DOORS for made in steps for tile in made.path_of(CAT)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="+", choices=list(MIXED_PIECES))
    parser.add_argument("--grade", type=int, choices=list(CHANCES), required=True)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many seeds to try")
    parser.add_argument("--rink", action="store_true", help="put a mixture in a room of ice")
    parser.add_argument(
        "--having", nargs="+", default=[], metavar="FEATURE", help="list only those with these"
    )
    options = parser.parse_args()
    for seed in range(options.seed, options.seed + options.count):
        try:
            if len(options.kinds) == 1:
                maze = PuzzlePlan(options.kinds[0], options.grade).build(Dice(seed))
            else:
                maze = mixture(options.kinds, options.grade, seed, options.rink)
        except GaveUp:
            continue
        guide = Guide(maze)
        found = features(guide)
        if all(name in found for name in options.having):
            words = " ".join(f"{name}={value}" for name, value in found.items())
            print(f"seed {seed}: {guide.route} {words}\n{maze}\n", flush=True)


if __name__ == "__main__":
    main()
