"""A pack as the MAZE of a command."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from game.cli.inputs import names_a_pack, overrides_from, print_notes
from game.cli.progress import progress_bar
from game.core.errors import MeiroError
from game.core.messages import Message
from game.core.progress import Stage
from game.formats.grid import NO_OVERRIDES
from game.formats.packs import EmptyPackError, Pack, PackMaze, read_pack
from game.i18n.phrases import printable, without_flags
from game.i18n.translations import _, explain

T = TypeVar("T")


def pack_from(arguments: Namespace) -> Pack | None:
    """Return None if MAZE is not a pack. Files that were skipped are named on stderr."""
    if not names_a_pack(arguments.maze):
        return None
    if overrides_from(arguments) != NO_OVERRIDES:
        raise MeiroError("--start, --goal and --wall are for one maze, not for a pack")
    try:
        with progress_bar() as report:
            pack = read_pack(Path(arguments.maze), report)
    except EmptyPackError as error:
        _tell_of_skipped(error.skipped)
        raise
    _tell_of_skipped(pack.skipped)
    for entry in pack.mazes:
        print_notes([Message("{name}: {cause}", name=entry.file, cause=note) for note in entry.opened.notes])
    return pack


def convert_each(pack: Pack, convert: Callable[[PackMaze, int], T]) -> list[T]:
    """`convert` gets each maze and its number. A maze that it refuses is named and skipped."""
    converted: list[T] = []
    skipped = []
    with progress_bar() as report:
        for index, entry in enumerate(pack.mazes):
            report(Stage.CHECKING, index / len(pack.mazes))
            try:
                converted.append(convert(entry, len(converted) + 1))
            except MeiroError as error:
                skipped.append(MeiroError("{name}: {cause}", name=entry.file, cause=error))
    _tell_of_skipped(skipped)
    if not converted:
        raise MeiroError("every maze of {name} was skipped, so nothing was written", name=pack.path.name)
    return converted


def _tell_of_skipped(errors: Sequence[MeiroError]) -> None:
    for error in errors:
        reason = printable(without_flags(explain(error)))
        print("meiro:", _("skipped {reason}").format(reason=reason), file=sys.stderr)
