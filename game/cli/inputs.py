"""Converting command-line arguments to dates, routes, recipes and mazes."""

import os
import re
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from io import BufferedIOBase
from pathlib import Path
from typing import TypeVar, cast

from game.cli.terminal import progress_bar
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import MazeKind, Puzzle, Recipe, daily_recipe
from game.core.maze import Tile
from game.core.messages import MeiroError, Message, Stage
from game.formats.grid import NO_OVERRIDES, WORD, NeedsChoicesError, Overrides, at_place
from game.formats.opening import open_bytes, open_named
from game.formats.packs import EmptyPackError, Pack, PackMaze, is_pack, read_pack
from game.formats.reading import Opened
from game.formats.source import Source, normalize, read_stream
from game.i18n.phrases import printable, without_flags
from game.i18n.translations import _, explain

DEFAULT_LEVEL, TODAY = "normal", "today"
DEFAULT_GRADE = 3


def day_from(arguments: Namespace) -> date:
    if any(
        getattr(arguments, name, None) is not None
        for name in ("level", "seed", "size", "method", "loops", "puzzle", "grade")
    ):
        raise MeiroError("--daily chooses the maze by itself: leave out the other settings")
    return date_from(arguments.daily)


def date_from(text: str) -> date:
    if text == TODAY:
        return date.today()
    with suppress(ValueError):
        return datetime.strptime(unicodedata.normalize("NFKC", text).replace("/", "-"), "%Y-%m-%d").date()
    raise MeiroError("{text!r} is not a date: write it like 2030-01-31", text=text)


def route_from(text: str) -> str:
    return re.sub(r"[\s,]", "", unicodedata.normalize("NFKC", text).upper())


def recipe_from(arguments: Namespace) -> Recipe:
    if arguments.daily is not None:
        return daily_recipe(day_from(arguments), arguments.edition)
    return Recipe.of(_kind_from(arguments), arguments.seed, arguments.edition)


def _kind_from(arguments: Namespace) -> MazeKind:
    size = getattr(arguments, "size", None)
    options = {
        name: value for name in ("method", "loops") if (value := getattr(arguments, name, None)) is not None
    }
    if arguments.puzzle is not None:
        if options or size is not None or arguments.level is not None:
            raise MeiroError("--puzzle goes with --grade and --seed: leave out the other settings")
        return Puzzle(arguments.puzzle.lower(), DEFAULT_GRADE if arguments.grade is None else arguments.grade)
    if arguments.grade is not None:
        raise MeiroError("--grade needs --puzzle")
    if size is None:
        if options:
            raise MeiroError("--method and --loops need --size")
        return DEFAULT_LEVEL if arguments.level is None else str(arguments.level).lower()
    if arguments.level is not None:
        raise MeiroError("give --level or --size, not both")
    sides = re.fullmatch(r"\s*(\d{1,99})\s*[xX×*]\s*(\d{1,99})\s*", unicodedata.normalize("NFKC", size))
    if not sides:
        raise MeiroError("size {size!r} should look like 31x19", size=size)
    return Plan(int(sides[1]), int(sides[2]), **options)


def open_maze(arguments: Namespace, source: Source | None = None, can_ask: bool = False) -> Opened:
    """Open MAZE, which is `-`, a file or a code, and print any assumptions about it on stderr.

    A doubt is an error, unless the caller can ask about it in the window.
    """
    if names_a_pack(arguments.maze):
        raise MeiroError(
            "{name} is a folder or a zip, and this command takes one maze: name one maze's file. "
            "For a whole pack, use play, export to .html or sheet --maze",
            name=arguments.maze,
        )
    try:
        if source is None and arguments.maze == "-":
            source = _standard_input()
        if source:
            opened = open_bytes(source.data, source.name, overrides_from(arguments))
        else:
            with progress_bar() as report:
                opened = open_named(arguments.maze, overrides_from(arguments), report)
    except NeedsChoicesError as error:
        print_notes(error.notes)  # A line that was skipped may be why an end is missing.
        raise
    if opened.doubts and not (can_ask or arguments.as_read):
        doubt = opened.doubts[0]
        print_notes([note for note in opened.notes if note is not doubt])
        raise MeiroError(
            "{cause}. This could change the answer: see it with `meiro play`, or accept it with --as-read",
            cause=doubt,
        )
    print_notes(opened.notes)
    return opened


def names_a_pack(maze: str | None) -> bool:
    return maze not in (None, "", "-") and is_pack(Path(str(maze)))


def source_from(arguments: Namespace) -> Source | None:
    """Return None if MAZE is neither `-` nor a file."""
    if arguments.maze == "-":
        return _standard_input()
    if arguments.maze is not None and os.path.lexists(arguments.maze):
        return Source.of(Path(arguments.maze))
    return None


def _standard_input() -> Source:
    name = _("standard input")
    try:
        return Source(read_stream(cast(BufferedIOBase, sys.stdin.buffer)) if sys.stdin else b"", name)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=name, cause=error.strerror) from None


def overrides_from(arguments: Namespace) -> Overrides:
    return Overrides(_end_from(arguments.start), _end_from(arguments.goal), arguments.wall or "")


def print_notes(notes: Sequence[Message]) -> None:
    for note in notes:
        print(f"meiro: {printable(explain(note))}", file=sys.stderr)


def _end_from(text: str | None) -> Tile | str | None:
    """Read `--start` or `--goal`, which is a tile, or the symbol or word that marks it."""
    if text is None:
        return None
    if len(symbol := normalize(text).strip()) == 1 or WORD.fullmatch(symbol):
        return symbol
    found = re.fullmatch(r"[\s(\[]*(\d{1,99})[\s,、]+(\d{1,99})[\s)\]]*", unicodedata.normalize("NFKC", text))
    if not found:
        raise MeiroError(
            "{text!r} is not a tile: write its row and column from 0, like 1,5, or its symbol", text=text
        )
    return int(found[1]), int(found[2])


# A pack as the MAZE of a command.


T = TypeVar("T")


def pack_from(arguments: Namespace, can_ask: bool = False) -> Pack | None:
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
        print_notes([at_place(entry.file, note) for note in entry.opened.notes])
    if can_ask or arguments.as_read:
        return pack
    in_doubt = [entry.file for entry in pack.mazes if entry.is_in_doubt]
    print_notes(
        [Message("skipped {name}, which is in doubt; --as-read takes it", name=file) for file in in_doubt]
    )
    if len(in_doubt) == len(pack.mazes):
        raise MeiroError("every maze of {name} was skipped, so nothing was written", name=pack.path.name)
    return pack._replace(mazes=[entry for entry in pack.mazes if not entry.is_in_doubt])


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
