"""Ten times the tiles: how many times the time, and the memory?"""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image

from benchmarks.measuring import Row, best_of, duration, peak_memory, sample
from benchmarks.peers import as_lists
from game import Maze, generate, load, solve
from game.core.generate.edition1.generators import GENERATORS
from game.formats.export.writing import write_maze
from tests.formats.cell_files import box, dashes, num, svg, svg_lines, underscores

SIDES = (317, 1003)
TARGET = 15
SEEDS = {"wilson": 6}  # its time varies several times over from seed to seed


def _picture(maze: Maze) -> bytes:
    """Not one of our own, so that the grid has to be found."""
    file = BytesIO()
    Image.fromarray(np.array(as_lists(maze), bool).repeat(2, 0).repeat(2, 1)).save(file, "PNG")
    return file.getvalue()


FILES: dict[str, Callable[[Maze], bytes]] = {
    "a grid": lambda maze: write_maze(maze, ".txt"),
    "CSV": lambda maze: write_maze(maze, ".csv"),
    "a list": lambda maze: str([[int(tile == "#") for tile in row] for row in maze.rows]).encode(),
    "drawn walls": lambda maze: dashes(maze, "+").encode(),
    "walls without posts": lambda maze: dashes(maze).encode(),
    "walls of underscores": lambda maze: underscores(maze).encode(),
    "box-drawing walls": lambda maze: box(maze).encode(),
    "micromouse .num": lambda maze: num(maze).encode(),
    "an SVG of lines": lambda maze: svg(svg_lines(maze)).encode(),
    "a picture": _picture,
}


def _row(what: str, works: list[Callable[[], object]], repeats: int = 1) -> Row:
    small, large = (time / repeats for time in best_of(3, *works))
    memory = peak_memory(works[1]) / peak_memory(works[0])
    result = f"{large / small:.1f}× the time, {memory:.1f}× the memory"
    against = f"{SIDES[0]}×{SIDES[0]}, {duration(small)}"
    holds = max(large / small, memory) <= TARGET
    return Row(
        f"{what}, {SIDES[1]}×{SIDES[1]}", duration(large), against, result, f"at most {TARGET}×", holds
    )


def _generate(method: str, side: int) -> None:
    for seed in range(SEEDS.get(method, 1)):
        generate(size=(side, side), method=method, seed=seed)


def rows() -> Iterator[Row]:
    for method in GENERATORS:
        yield _row(method, [partial(_generate, method, side) for side in SIDES], SEEDS.get(method, 1))
    mazes = [sample(side, 0.3) for side in SIDES]
    yield _row("solve", [partial(solve, maze) for maze in mazes])
    for name, write in FILES.items():
        yield _row(f"read {name}", [partial(load, write(maze)) for maze in mazes])
