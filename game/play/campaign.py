"""The campaign's puzzles, which are files in `assets/puzzles`."""

from functools import cache

from game.assets import puzzle_files
from game.core.messages import N_
from game.core.run import PUZZLE, Origin, Run
from game.core.search.guide import Guide
from game.core.tiles import KINDS
from game.formats.reading import Opened, read_maze
from game.i18n.translations import language

_KINDS = {kind.id: (kind.name, kind.rule) for kind in KINDS}
CHAPTERS = [  # each one's name, and the rule that it teaches
    (N_("Loops"), N_("There is more than one way. Which is the shortest?")),
    _KINDS["keys"],
    _KINDS["one-ways"],
    _KINDS["ice"],
    _KINDS["portals"],
    _KINDS["mud"],
    (N_("Switches"), _KINDS["switches"][1]),
    _KINDS["chaser"],
    (N_("Combinations"), N_("The tiles meet, and each changes what the others can do.")),
    (N_("Crates"), _KINDS["crates"][1]),
    (N_("Cat and crates"), N_("Crates and pits are walls for the cat, until you move or fill them.")),
]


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
