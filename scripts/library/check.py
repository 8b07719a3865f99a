"""Check every puzzle of the library by the game's own rules, and print the medians. It needs no numba.

python -m scripts.library.check
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from scripts.library.conditions import Puzzle
from scripts.library.files import (
    DAILY,
    FOLDER,
    MAX_BYTES,
    PUZZLES_IN_FILE,
    WEEKS,
    Entry,
    daily_slot,
    read_library,
)
from scripts.library.likeness import orientations


def faults_of_files(folder: Path, library: dict[str, list[Entry]]) -> Iterator[str]:
    if sum(path.stat().st_size for path in folder.glob("*")) > MAX_BYTES:
        yield "the library is too large"
    first_places: dict[str, str] = {}
    for name, entries in library.items():
        if len(entries) < (7 * WEEKS if name == DAILY else PUZZLES_IN_FILE):
            yield f"{name}: it has too few puzzles"
        for index, (kind, grade, rows) in enumerate(entries):
            place = f"{name}:{index + 1}"
            if name == DAILY and (kind, grade) != daily_slot(index):
                yield f"{place}: its kind or grade is wrong for the day"
            if (first := first_places.setdefault(min(orientations(rows)), place)) != place:
                yield f"{place}: it is the same as {first}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", type=Path, nargs="?", default=FOLDER)
    folder = parser.parse_args().library
    library = read_library(folder)
    faults = list(faults_of_files(folder, library))
    measures = defaultdict(list)
    for name, entries in library.items():
        for line, (kind, grade, rows) in enumerate(entries, 1):
            puzzle = Puzzle(rows)
            if found := list(puzzle.faults(kind, grade)):
                faults += [f"{name}:{line}: {fault}" for fault in found]
            else:
                maze, par = puzzle.maze, puzzle.guide.par
                measures[kind, grade].append(
                    (maze.width, maze.height, par, puzzle.waypoints, len(puzzle.states))
                )

    print("| kind | grade | size | par | waypoints | states |\n| --- | --- | --- | --- | --- | --- |")
    for (kind, grade), table in measures.items():
        width, height, *others = (f"{median(column):.0f}" for column in zip(*table, strict=True))
        print(f"| {kind} | {grade} | {width}×{height} | {' | '.join(others)} |")
    if faults:
        sys.exit("\n".join(faults))
    print(f"All {sum(map(len, library.values()))} puzzles pass.")


if __name__ == "__main__":
    main()
