"""From what people type to mazes and recipes."""

import re
import sys
import unicodedata
from argparse import Namespace
from pathlib import Path
from random import randrange

from game.core.errors import MeiroError
from game.core.generators import Plan
from game.core.maze import Maze
from game.core.recipe import FRESH_SEEDS, Recipe
from game.formats.grid import MAX_BYTES, read_maze
from game.storage.translations import _

DEFAULT_LEVEL = "normal"


def recipe_from(arguments: Namespace) -> Recipe:
    seed = randrange(FRESH_SEEDS) if arguments.seed is None else arguments.seed
    size = getattr(arguments, "size", None)
    options = {
        name: value for name in ("method", "loops") if (value := getattr(arguments, name, None)) is not None
    }
    if size is None:
        if options:
            raise MeiroError("--method and --loops need --size")
        return Recipe(DEFAULT_LEVEL if arguments.level is None else arguments.level.lower(), seed)
    if arguments.level is not None:
        raise MeiroError("give --level or --size, not both")
    sides = re.fullmatch(r"\s*(\d{1,99})\s*[xX×*]\s*(\d{1,99})\s*", unicodedata.normalize("NFKC", size))
    if not sides:
        raise MeiroError("size {size!r} should look like 31x19", size=size)
    return Recipe(Plan(int(sides[1]), int(sides[2]), **options), seed)


def open_maze(name: str) -> Maze:
    try:
        if name == "-":
            return read_maze(sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"").maze
        with Path(name).open("rb") as file:
            return read_maze(file.read(MAX_BYTES + 1)).maze
    except FileNotFoundError:
        raise MeiroError("{name}: no such file", name=name) from None
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=name, cause=error.strerror) from None
    except MeiroError as error:
        raise MeiroError(
            "{name}: {cause}", name=_("standard input") if name == "-" else name, cause=error
        ) from None
