"""Fill the library from the best candidates that pass the game's own rules. It needs no numba.

    python -m scripts.library.choose FOLDER

It only appends, and it writes nothing unless it can fill every file.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from scripts.library.candidates import Candidate, read_candidates
from scripts.library.conditions import Puzzle
from scripts.library.files import (
    DAILY,
    FOLDER,
    PUZZLES_IN_FILE,
    WEEKS,
    Entry,
    append_entries,
    daily_slot,
    file_name,
    read_library,
)
from scripts.library.grades import GRADES, KINDS
from scripts.library.likeness import Collection

REPEAT = 0.5  # what a score loses for each puzzle already chosen from its recipe, so that `mixed` is varied


def best_first(candidates: list[Candidate], chosen: Collection, refusals: Counter[str]) -> Iterator[Entry]:
    """The sound ones among candidates of one kind and grade. Each is added to `chosen`."""
    waiting, uses = list(candidates), Counter[str]()
    while waiting:
        best = max(waiting, key=lambda candidate: candidate.score - REPEAT * uses[candidate.recipe])
        waiting.remove(best)
        puzzle = Puzzle(best.rows)
        if chosen.has_one_like(best.rows, puzzle.track):
            refusals["it is like another"] += 1
        elif fault := next(puzzle.faults(best.kind, best.grade), None):
            refusals[fault] += 1
        else:
            chosen.add(best.rows, puzzle.track)
            uses[best.recipe] += 1
            yield Entry(best.kind, best.grade, best.rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the search keeps its candidates")
    parser.add_argument("--library", type=Path, default=FOLDER)
    parser.add_argument("--puzzles", type=int, default=PUZZLES_IN_FILE, help="of each kind and grade")
    parser.add_argument("--weeks", type=int, default=WEEKS, help="of daily puzzles")
    options = parser.parse_args()

    library, chosen = read_library(options.library), Collection()
    for entries in library.values():
        for entry in entries:
            chosen.add(entry.rows, Puzzle(entry.rows).track)
    candidates = defaultdict(list)
    for candidate in read_candidates(options.folder):
        candidates[candidate.kind, candidate.grade].append(candidate)

    days = [daily_slot(day) for day in range(len(library[DAILY]), 7 * options.weeks)]
    new, is_short = dict[tuple[str, int], list[Entry]](), False
    for kind in KINDS:
        for grade in GRADES:
            wanted = max(options.puzzles - len(library[file_name(kind, grade)]), 0) + days.count(
                (kind, grade)
            )
            refusals = Counter[str]()
            new[kind, grade] = list(islice(best_first(candidates[kind, grade], chosen, refusals), wanted))
            Random(f"{kind} {grade}").shuffle(new[kind, grade])  # or the best would all come first
            is_short |= len(new[kind, grade]) < wanted
            print(
                f"{kind} {grade}: {len(new[kind, grade])} of {wanted}; refused {dict(refusals)}", flush=True
            )
    if is_short:
        sys.exit("There are too few candidates, so nothing was written. Search for longer.")

    options.library.mkdir(parents=True, exist_ok=True)
    append_entries(options.library, DAILY, [new[slot].pop() for slot in days])
    for (kind, grade), entries in new.items():
        append_entries(options.library, file_name(kind, grade), entries)


if __name__ == "__main__":
    main()
