"""Codes: a recipe as a short text that survives being read out and typed in.

One digit holds five bits. A code has a version, a kind, a seed and two check digits. A custom maze also has
its width, height, loops and special tiles before the seed. A maze that no recipe makes has its whole grid in
place of the seed: see `grid_code.py`.

In version 1 a level is of the first edition, and in version 2 of the second. In version 2 a custom maze has
two digits for its special tiles instead of one, and then a digit for its options. A puzzle has its grade
before its seed.
"""

import re
import unicodedata
from contextlib import suppress

from game.core.codes.base32 import DIGITS, read, write
from game.core.codes.grid_code import decode_grid, encode_grid
from game.core.errors import MeiroError
from game.core.generate.edition1.generators import GENERATORS, LOOP_STEPS, Plan
from game.core.generate.edition2.puzzles.plan import PUZZLE_KINDS, PuzzlePlan
from game.core.generate.levels import LEVELS
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.tiles import KINDS, version_needed

# A code has the lowest version that can name its maze, so that older releases open as many as they can.
LATEST_VERSION = 2
FOG, SECOND_EDITION = 1, 2  # the bits of the options digit
DASHES = "-_‐‑‒–—―−ー"
LOOKALIKES = str.maketrans("ILO", "110", DASHES)
# A code with hyphens, with nothing between its digits, or with spaces between its groups of three or four.
IN_A_MESSAGE = re.compile(
    r"\b[12IiLl](?:\w+(?:-\w+){2,}|\w{8,}|\w\w(?: \w{3}){2}\b|\w{3}(?: \w{4}){4}\b"
    r"|\w{3} \w{4} \w\w\b)",
    re.ASCII,
)
# A prime, so that any one wrong digit and any two swapped digits change the remainder.
CHECK_MODULUS = 1021
LONGEST, LONGEST_GRID_CODE, LONGEST_MESSAGE = 32, 220_000, 300_000
GRID_KIND = 31  # the kind of a code that holds a whole grid
FIRST_PUZZLE, FIRST_METHOD = (
    8,
    16,
)  # the kinds count LEVELS from 0, then PUZZLE_KINDS and GENERATORS from here


def encode(named: Recipe | Maze) -> str:
    if isinstance(named, Maze):
        body = write(version_needed(named.specials), 1) + write(GRID_KIND, 1) + encode_grid(named)
    else:
        body = _write_recipe(named)
    code = body + _check(body)
    group = 3 if len(code) % 3 == 0 and len(code) <= LONGEST else 4
    return "-".join(code[at : at + group] for at in range(0, len(code), group))


def _write_recipe(recipe: Recipe) -> str:
    plan = recipe.kind
    if isinstance(plan, str):
        return write(recipe.edition, 1) + write(list(LEVELS).index(plan), 1) + write(recipe.seed, 5)
    if isinstance(plan, PuzzlePlan):
        kind = FIRST_PUZZLE + PUZZLE_KINDS.index(plan.kind)
        return f"2{write(kind, 1)}{plan.grade}{write(recipe.seed, 5)}"
    options = FOG * recipe.fog | SECOND_EDITION * (recipe.edition == 2)
    version = 2 if options else 1
    return (
        write(version, 1)
        + write(FIRST_METHOD + list(GENERATORS).index(plan.method), 1)
        + write(plan.width, 3)
        + write(plan.height, 3)
        + write(round(plan.loops * LOOP_STEPS), 2)
        + write(sum(1 << bit for bit, tiles in enumerate(KINDS) if tiles.id in plan.tile_kinds), version)
        + (write(options, 1) if options else "")
        + write(recipe.seed, 5)
    )


def _digits(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).upper().split()).translate(LOOKALIKES)


def looks_like_a_code(text: str) -> bool:
    """Whether a text seems to be meant as a code, even if it has a typo."""
    return re.fullmatch(r"[0-9A-Z]{7,}", _digits(text)) is not None and any(map(str.isdigit, text))


def decode(text: str) -> Recipe | Maze:
    code = _digits(text)
    longest = LONGEST_GRID_CODE if code[1:2] == DIGITS[GRID_KIND] else LONGEST
    if not 9 <= len(code) <= longest or set(code) - set(DIGITS):
        if looks_like_a_code(text):
            raise MeiroError("that code has a typo: check each character")
        raise MeiroError("that is not a maze code")
    body = code[:-2]
    if code[-2:] != _check(body):
        raise MeiroError("that code has a typo: check each character")
    version, kind = read(body[0]), read(body[1])
    if 1 <= version <= LATEST_VERSION:
        if kind == GRID_KIND:
            return decode_grid(body[2:])
        if kind < len(LEVELS):
            return Recipe(list(LEVELS)[kind], read(body[2:]), edition=version)
        if version > 1 and 0 <= kind - FIRST_PUZZLE < len(PUZZLE_KINDS):
            return Recipe(PuzzlePlan(PUZZLE_KINDS[kind - FIRST_PUZZLE], read(body[2])), read(body[3:]))
        if 0 <= kind - FIRST_METHOD < len(GENERATORS):
            return _read_custom(version, list(GENERATORS)[kind - FIRST_METHOD], body[2:])
    raise MeiroError("that code comes from a newer Meiro: update to open it")


def _read_custom(version: int, method: str, digits: str) -> Recipe:
    kind_bits, rest = read(digits[8 : 8 + version]), digits[8 + version :]
    kinds = frozenset(
        tiles.id for bit, tiles in enumerate(KINDS) if kind_bits >> bit & 1 and tiles.version <= version
    )
    plan = Plan(read(digits[:3]), read(digits[3:6]), method, read(digits[6:8]) / LOOP_STEPS, kinds)
    if version == 1:
        return Recipe(plan, read(rest))
    options = read(rest[:1])
    return Recipe(plan, read(rest[1:]), 2 if options & SECOND_EDITION else 1, bool(options & FOG))


def find(text: str) -> str:
    """The code in a text, which may be a whole message from a friend. Failing that, the text."""
    message = re.sub(f"[{DASHES}]", "-", unicodedata.normalize("NFKC", text[:LONGEST_MESSAGE]))
    words: list[str] = IN_A_MESSAGE.findall(message)
    for word in words:
        with suppress(MeiroError):
            decode(word)
            return word
    return words[-1] if words else text


def _check(body: str) -> str:
    return write(read(body) * len(DIGITS) ** 2 % CHECK_MODULUS, 2)
