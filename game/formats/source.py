"""A file that is kept in memory, so that it can be read again with other choices."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.core.messages import Message
from game.formats.opening import Opened, open_bytes, read_file
from game.formats.raw_grid import Legend, NeedsChoicesError, Overrides


class Source(NamedTuple):
    data: bytes
    name: str
    path: Path | None = None  # Pasted text, standard input and pipes have none.

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(read_file(path), path.name, path if path.is_file() else None)


class Reading(NamedTuple):
    """What one set of choices makes of a source: a maze, or else a refusal that other choices could mend."""

    source: Source
    choices: Overrides
    legend: Legend
    notes: Sequence[Message]
    opened: Opened | None = None
    refusal: NeedsChoicesError | None = None

    @property
    def leaves_doubt(self) -> bool:
        return bool(self.notes or self.refusal)


def read_source(source: Source, choices: Overrides) -> Reading:
    try:
        opened = open_bytes(source.data, source.name, choices)
    except NeedsChoicesError as error:
        return Reading(source, choices, error.legend, error.notes, refusal=error)
    assert opened.legend
    return Reading(source, choices, opened.legend, opened.notes, opened)
