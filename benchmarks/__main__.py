"""Prints the table of docs/performance.md. Name some groups to run only those."""

import os
import platform
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from benchmarks import (
    classroom,
    frames,
    generators,
    portable,
    processes,
    puzzles,
    scaling,
    site,
    solvers,
    states,
)

GROUPS = {
    module.__name__.partition(".")[2]: module.rows
    for module in (
        solvers,
        states,
        generators,
        puzzles,
        scaling,
        classroom,
        site,
        frames,
        processes,
        portable,
    )
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(GROUPS):
        sys.exit(f"The groups are: {', '.join(GROUPS)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    print("| what | Meiro | against | result | target |\n| --- | --- | --- | --- | --- |")
    for group in sys.argv[1:] or GROUPS:
        for row in GROUPS[group]():
            print(row, flush=True)
