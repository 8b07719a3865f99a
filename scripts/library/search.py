"""Search for puzzles until stopped, and add them to a folder of candidates. It needs numba.

    python -m scripts.library.search FOLDER --minutes 60

Each attempt goes to the kind and grade that is furthest behind. Several searches can share a folder.
"""

import argparse
import time
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random, SystemRandom

from scripts.library.candidates import append_candidate, read_candidates
from scripts.library.grades import GRADES, KINDS
from scripts.library.proposing.annealing import Annealer
from scripts.library.recipes import random_recipe

SHARES = (3, 1.7, 1.5, 1.25, 1)  # the lower grades are quick to find and often alike, so they get more
FAILURE_COUNTS_AS = 0.2  # of a candidate, so that a grade that is never met can't take all of the time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--grades", nargs="+", type=int, choices=GRADES, default=GRADES)
    parser.add_argument("--patience", type=float, default=1, help="multiplies the length of an attempt")
    parser.add_argument("--seed", type=int, default=SystemRandom().getrandbits(31))
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    found = Counter((candidate.kind, candidate.grade) for candidate in read_candidates(options.folder))
    progress = {pair: float(found[pair]) for pair in product(options.kinds, options.grades)}
    random, annealer = Random(options.seed), Annealer()
    deadline = time.monotonic() + 60 * options.minutes
    while time.monotonic() < deadline:
        kind, grade = min(progress, key=lambda pair: progress[pair] / SHARES[pair[1] - 1])
        recipe, began = random_recipe(kind, grade, random), time.process_time()
        candidate = annealer.attempt(kind, grade, recipe, options.patience, random)
        if candidate:
            append_candidate(options.folder / f"{options.seed}.jsonl", candidate)
        progress[kind, grade] += 1 if candidate else FAILURE_COUNTS_AS
        outcome = f"{candidate.score:.1f}" if candidate else "failed"
        print(f"{kind} {grade} {recipe.name} {time.process_time() - began:.3f} s {outcome}", flush=True)


if __name__ == "__main__":
    main()
