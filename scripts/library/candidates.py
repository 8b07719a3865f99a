"""The files in which a search keeps what it finds, one candidate a line."""

import json
from pathlib import Path
from typing import NamedTuple


class Candidate(NamedTuple):
    kind: str
    grade: int
    recipe: str
    rows: str  # joined by "/"
    route: str
    score: float
    effort: int


def append_candidate(path: Path, candidate: Candidate) -> None:
    with path.open("a", encoding="ascii") as file:
        file.write(json.dumps(candidate._asdict()) + "\n")


def read_candidates(folder: Path) -> list[Candidate]:
    found = []
    for path in sorted(folder.glob("*.jsonl")):
        *whole_lines, _unfinished = path.read_text(encoding="ascii").split("\n")
        found += [Candidate(**json.loads(line)) for line in whole_lines]
    return found
