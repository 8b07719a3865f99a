"""The campaign's puzzles, which are files in `assets/puzzles`."""

from functools import cache

from game.assets import puzzle_files
from game.core.run import PUZZLE, Origin, Run
from game.core.search.guide import Guide
from game.formats.reading import Opened, read_maze
from game.i18n.translations import language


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
