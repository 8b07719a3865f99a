"""Searching states: mazes with special tiles, and `trace`."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap

from benchmarks import peers
from benchmarks.measuring import Row, at_most, best_of, duration, peak_memory, sample, seconds
from game import Maze, load, solve
from game.cli import main
from game.core.rules import Rules
from game.core.search.guide import Guide
from game.core.search.state_search import BATCH, Search
from game.core.tiles import DOORS, KEYS
from game.formats.export.writing import write_maze

PATHOLOGY = Path(__file__).resolve().parents[2] / "shared" / "mazes" / "pathology" / "pp1.json"
MAX_BYTES_A_STATE, MEMORY_CAP = 80, 2 * 2**30
CAPPED = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP})); "


def _with_keys(maze: Maze) -> Maze:
    """The keys lie in a small room at the start, so that all eight sets of them occur."""
    room = {(row, column): "." for row in range(1, 6) for column in range(1, 6)}
    keys = dict(zip([(1, 5), (5, 1), (3, 3)], KEYS, strict=True))
    row, column = maze.goals[0]
    doors = dict(zip([(row, column - 1), (row - 1, column), (row - 1, column - 1)], DOORS, strict=True))
    return maze.painted(room | keys | doors)


def _room(side: int, goals: int = 1) -> Maze:
    last = [(side - 1 - number // side, side - 1 - number % side) for number in range(goals)]
    return Maze(("." * side,) * side, (0, 0), tuple(sorted(last)))


def _keys() -> Iterator[Row]:
    maze = _with_keys(sample(501, 0.3))
    states = sum(1 for _ in Search.for_shortest(Rules(maze)).states())
    if peers.keys_only(maze) != len(solve(maze) or ""):
        raise SystemExit("The flat loop and Meiro disagree.")
    works: dict[str, Callable[[], object]] = {
        "solve": partial(solve, maze),
        "moves left": partial(Guide, maze),
    }
    flat, *times = best_of(5, partial(peers.keys_only, maze), *works.values())
    for (name, work), time in zip(works.items(), times, strict=True):
        what, each = f"{name}, 501×501 with three keys", peak_memory(work) / states
        yield at_most(what, time, "a flat loop for keys alone", flat, 4)
        used, target = f"{each * states / 1e6:.0f} MB", f"at most {MAX_BYTES_A_STATE}"
        result = f"{each:.0f} bytes a state"
        yield Row("the same, memory", used, f"{states:,} states", result, target, each <= MAX_BYTES_A_STATE)


def _ice() -> Iterator[Row]:
    lanes = [Maze.from_rows(["S" + "." * (length - 2) + "G", "~" * length]) for length in (300, 3000)]
    short, long = best_of(9, *(partial(Guide, maze) for maze in lanes))
    yield at_most("moves left, floor beside ice, 3,000 tiles", long, "300 tiles", short, 15)


def _file(folder: Path, maze: Maze) -> str:
    path = folder / f"{len(list(folder.iterdir()))}.maze"
    path.write_bytes(write_maze(maze, ".maze"))
    return str(path)


def _trace(*arguments: str) -> None:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        main(["trace", *arguments])


def _traces(folder: Path) -> Iterator[Row]:
    # A wall across the room keeps the goals out of reach, so both searches take the same tiles.
    wall = {(239, column): "#" for column in range(256)}
    one, many = (_file(folder, _room(256, goals).painted(wall)) for goals in (1, 4096))
    for search in ("bfs", "astar"):
        times = best_of(3, *(partial(_trace, file, "--search", search, "--json") for file in (many, one)))
        yield at_most(f"`trace --search {search}`, 4,096 goals", times[0], "one goal", times[1], 1.5)
    table, as_json = best_of(3, partial(_trace, one), partial(_trace, one, "--json"))
    yield at_most("the `trace` table at 256×256", table, "`--json`", as_json, 10)


def _at_the_limit(folder: Path) -> Iterator[Row]:
    file, root = _file(folder, _with_keys(_room(1024))), Path(__file__).resolve().parent.parent
    code = CAPPED + "from game.cli import main; raise SystemExit(main())"
    for name, *rest in (["solve"], ["score", "R"], ["trace"]):
        process = subprocess.Popen(
            [sys.executable, "-c", code, name, file, *rest, "--json"], cwd=root, stdout=subprocess.DEVNULL
        )
        time, finished = seconds(process.wait), process.returncode == 0
        what, result = f"`{name}`, open 1024×1024 with three keys", "finishes" if finished else "fails"
        yield Row(what, duration(time), "a cap of 2 GiB", result, "finishes", finished)


def _pathology() -> Iterator[Row]:
    """The levels are not ours to ship: see docs/performance.md."""
    if not PATHOLOGY.exists():
        return
    levels = [level for level in json.loads(PATHOLOGY.read_bytes()) if "2" in level["data"]]
    proved = too_high = 0
    for level in levels:
        guide = Guide(load("\n".join(wrap(level["data"].replace("\n", ""), level["width"]))))
        while guide.is_thinking and not guide.is_proven:
            guide.think(BATCH)
        proved += guide.is_proven
        too_high += guide.is_proven and guide.par > level["leastMoves"]
    result, holds = f"{too_high} above the record", proved >= 19 and not too_high
    against = f"{len(levels)} levels with crates"
    yield Row("par in Pathology's campaign", f"{proved} proved", against, result, "19, none above", holds)


def rows() -> Iterator[Row]:
    yield from _keys()
    yield from _ice()
    yield from _pathology()
    with TemporaryDirectory() as folder:
        yield from _traces(Path(folder))
        yield from _at_the_limit(Path(folder))
