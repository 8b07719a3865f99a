"""Which maze comes next, and what to call it."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from game.assets import puzzle_files
from game.core.generate.recipe import LIBRARY_EDITION, MazeKind, Puzzle, Recipe, edition_for
from game.core.messages import N_
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE, Origin, Run
from game.core.progress import Report
from game.core.search.guide import Guide
from game.formats.reading import Opened, read_maze
from game.i18n.phrases import kind_name
from game.i18n.translations import language
from game.storage.database import Database
from game.storage.packing import pack
from game.storage.seen import next_seed

Maker = Callable[[Report], Run]

METHODS = {  # its name, and the kind of maze it makes
    "wall-extending": (N_("Wall extending"), N_("Walls grow from pillars until they meet an older wall.")),
    "digging": (N_("Digging"), N_("Long tunnels, each branching off an older one.")),
    "stick-knocking": (
        N_("Stick knocking"),
        N_("A stick falls from every pillar. Simple, and easy to read."),
    ),
    "backtracker": (N_("Backtracker"), N_("Long winding corridors with few forks.")),
    "kruskal": (N_("Kruskal"), N_("Many small regions merge into one. Full of short dead ends.")),
    "prim": (N_("Prim"), N_("Grows outwards from one cell. Many forks and a direct route.")),
    "wilson": (N_("Wilson"), N_("Random walks, with every maze equally likely.")),
}

EXTENSION = re.compile(r"\.(maze?|txt|text|[ct]sv|json|map|md|py|dat|num|svg|png|gif|jpe?g|bmp|webp)$", re.I)


@cache
def puzzles() -> dict[str, Opened]:
    return {path.stem: read_maze(path.read_bytes()) for path in puzzle_files()}


def puzzle_title(name: str) -> str:
    if name not in puzzles():
        return ""
    fields = puzzles()[name].fields
    return fields.get(f"title-{language()}") or fields.get("title", "")


def puzzle_run(name: str) -> Run:
    return Run(Origin(PUZZLE, name=name), Guide(puzzles()[name].maze))


def precomputed(run: Run) -> Run:
    """Fill the caches that are slow on a giant maze. Call this on a worker thread."""
    pack(run.maze)
    if not run.maze.specials:
        _ = run.guide.route
    return run


def fresh_recipe(database: Database, kind: MazeKind, fog: bool = False) -> Recipe:
    """Another maze of a kind. From the library, it is one that the player has not seen."""
    if isinstance(kind, Puzzle) and edition_for(kind) == LIBRARY_EDITION:
        return Recipe.of(kind, next_seed(database, kind))
    return Recipe.of(kind, fog=fog)


def fresh_maker(database: Database, kind: MazeKind, fog: bool = False) -> Maker:
    recipe = fresh_recipe(database, kind, fog)
    return lambda report: precomputed(Run.of(recipe, report))


def next_maker(database: Database, origin: Origin) -> Maker:
    """What makes the next puzzle, or another maze of the same kind."""
    if origin.level == PUZZLE:
        name = dict(pairwise(puzzles())).get(origin.name, next(iter(puzzles())))
        return lambda report: puzzle_run(name)
    return fresh_maker(database, origin.kind or "normal", origin.fog)


def subtitle(run: Run) -> str:
    origin = run.origin
    if origin.level == PUZZLE:
        return puzzle_title(origin.name)
    if not origin.code or origin.level == FILE:
        return f"{run.maze.width}×{run.maze.height}"
    kind = origin.kind if origin.level in (DAILY, CLIMB) else None
    return f"{kind_name(kind)}  ·  {origin.code}" if kind else origin.code


def title_of(origin: Origin) -> str:
    """A maze from a file is named by its title or else by the file. A dot in a title begins no extension."""
    return EXTENSION.sub("", origin.name)


def title_fields(origin: Origin) -> dict[str, str]:
    """The fields for editing a maze that came from a file."""
    return {"title": title_of(origin)} if origin.level == FILE and origin.name else {}
