"""Codes: a recipe or a whole grid as a short text that survives being read out and typed in."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from game.core.generate.edition1.generators import LOOP_STEPS, Plan
from game.core.generate.recipe import DailyPool, Puzzle, Recipe
from game.core.maze import Maze, check_size_for_cat
from game.core.messages import MeiroError
from game.core.tiles import CAT, FLOOR, GOAL, KINDS, START, WALL, version_needed

# Numbers in Crockford's base 32, which has no I, L, O or U.


DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
BITS = 5
AS_PYTHON_READS = str.maketrans(DIGITS, "0123456789abcdefghijklmnopqrstuv")


def digits_for(bits: int) -> int:
    return (bits + BITS - 1) // BITS


def to_base32(number: int, least_digits: int) -> str:
    count = max(least_digits, digits_for(number.bit_length()))
    bits = f"{number:0{count * BITS}b}"
    return "".join(DIGITS[int(bits[at : at + BITS], 2)] for at in range(0, count * BITS, BITS))


def from_base32(digits: str) -> int:
    if not digits:
        return 0
    return int(digits.translate(AS_PYTHON_READS), len(DIGITS))


# The code of a maze that was drawn or opened, which has no seed. It holds the whole grid.
#
# First come the width and the height, two digits each, and one digit that says whether the maze is regular.
# Then comes a bit for each tile that may be wall. Last, each start, goal and special tile has one digit for
# its symbol and four for its place.
#
# A *regular* maze has its cells, pillars and border where a generator puts them, so only the tiles between
# those need a bit.


MAX_GRID_CODE_SIDE = 201  # tiles a side
# The symbol that each digit stands for.
MARKS = dict(enumerate(START + GOAL)) | {
    digit: symbol for kind in KINDS for digit, symbol in enumerate(kind.symbols, kind.first_digit)
}
DIGIT_OF_MARK = {symbol: digit for digit, symbol in MARKS.items()}
MARK_DIGITS = 5


def has_grid_code(maze: Maze) -> bool:
    return max(maze.width, maze.height) <= MAX_GRID_CODE_SIDE


def _fixed_tiles(width: int, height: int, is_regular: bool) -> list[str]:
    """The tiles in reading order. Each is wall or floor if its place decides that, and "" if a bit does."""

    def fixed(row: int, column: int) -> str:
        if row in (0, height - 1) or column in (0, width - 1):
            return WALL
        if row % 2 != column % 2:
            return ""
        return FLOOR if row % 2 else WALL

    return [fixed(row, column) if is_regular else "" for row in range(height) for column in range(width)]


def encode_grid(maze: Maze) -> str:
    tiles = str(maze).replace("\n", "")
    pairs = zip(tiles, _fixed_tiles(maze.width, maze.height, True), strict=True)
    is_regular = all((tile == WALL) == (fixed == WALL) for tile, fixed in pairs if fixed)
    pairs = zip(tiles, _fixed_tiles(maze.width, maze.height, is_regular), strict=True)
    bits = "".join("1" if tile == WALL else "0" for tile, fixed in pairs if not fixed)
    marks = (
        to_base32(DIGIT_OF_MARK[tile], 1) + to_base32(at, 4)
        for at, tile in enumerate(tiles)
        if tile in DIGIT_OF_MARK
    )
    size = to_base32(maze.width, 2) + to_base32(maze.height, 2) + to_base32(is_regular, 1)
    return size + to_base32(int("0" + bits, 2), digits_for(len(bits))) + "".join(marks)


def decode_grid(text: str) -> Maze:
    width, height = from_base32(text[:2]), from_base32(text[2:4])
    if max(width, height) > MAX_GRID_CODE_SIDE:
        raise MeiroError("that code is too large: the limit is {n} tiles a side", n=MAX_GRID_CODE_SIDE)
    tiles = _fixed_tiles(width, height, text[4:5] == "1")
    count = tiles.count("")
    end = 5 + digits_for(count)
    bits = iter(f"{from_base32(text[5:end]):0{count}b}")
    for at, tile in enumerate(tiles):
        if not tile:
            tiles[at] = WALL if next(bits) == "1" else FLOOR
    marks = [
        (from_base32(text[at]), from_base32(text[at + 1 : at + MARK_DIGITS]))
        for at in range(end, len(text), MARK_DIGITS)
    ]
    is_sound = (len(text) - end) % MARK_DIGITS == 0 and all(
        mark in MARKS and at < len(tiles) for mark, at in marks
    )
    if is_sound:
        for mark, at in marks:
            tiles[at] = MARKS[mark]
    if tiles.count(START) != 1 or tiles.count(CAT) > 1 or GOAL not in tiles:
        raise MeiroError("that code has a typo: check each character")
    if CAT in tiles:
        check_size_for_cat(width, height)
    return Maze.from_rows(["".join(tiles[at : at + width]) for at in range(0, len(tiles), width)])


# What each version and kind digit of a code stands for, and what the digits after them hold.
#
# To add a kind, add a row with a new version. A released row never changes. Each row can `write` what it
# names, giving None for anything else, and `read` that back.


SEED_DIGITS = 5  # or more, for a large seed
FOG, SECOND_EDITION = 1, 2  # the bits of the options digit


@dataclass(frozen=True)
class LevelCode:
    """The seed."""

    level: str
    edition: int

    def write(self, named: Recipe | Maze) -> str | None:
        if not isinstance(named, Recipe) or (named.kind, named.edition) != (self.level, self.edition):
            return None
        return to_base32(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe(self.level, from_base32(digits), self.edition)


@dataclass(frozen=True)
class PuzzleCode:
    """The grade of a puzzle, and its seed."""

    kind: str
    edition: int

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, Puzzle)):
            return None
        if (named.kind.kind, named.edition) != (self.kind, self.edition):
            return None
        return to_base32(named.kind.grade, 1) + to_base32(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe.of(Puzzle(self.kind, from_base32(digits[:1])), from_base32(digits[1:]), self.edition)


@dataclass(frozen=True)
class DailyCode:
    """The seed of a puzzle from the daily's own pool."""

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, DailyPool)):
            return None
        return to_base32(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        return Recipe(DailyPool(), from_base32(digits), edition=3)


@dataclass(frozen=True)
class CustomCode:
    """The width, the height, the loops, a bit for each kind of tile, perhaps the options, and the seed."""

    method: str
    tile_bits: tuple[str, ...]  # the kind of tile that each bit stands for, from the lowest
    has_options: bool = True

    @property
    def _tile_digits(self) -> int:
        return digits_for(len(self.tile_bits))

    def write(self, named: Recipe | Maze) -> str | None:
        if not (isinstance(named, Recipe) and isinstance(named.kind, Plan)):
            return None
        plan = named.kind
        if plan.method != self.method or not plan.tile_kinds.issubset(self.tile_bits):
            return None
        options = 0
        if named.fog:
            options |= FOG
        if named.edition == 2:
            options |= SECOND_EDITION
        if options and not self.has_options:
            return None
        digits = (
            to_base32(plan.width, 3)
            + to_base32(plan.height, 3)
            + to_base32(round(plan.loops * LOOP_STEPS), 2)
            + to_base32(sum(1 << self.tile_bits.index(kind) for kind in plan.tile_kinds), self._tile_digits)
        )
        if self.has_options:
            digits += to_base32(options, 1)
        return digits + to_base32(named.seed, SEED_DIGITS)

    def read(self, digits: str) -> Recipe:
        width, height, loops = from_base32(digits[:3]), from_base32(digits[3:6]), from_base32(digits[6:8])
        bits, rest = from_base32(digits[8 : 8 + self._tile_digits]), digits[8 + self._tile_digits :]
        kinds = frozenset(kind for bit, kind in enumerate(self.tile_bits) if bits >> bit & 1)
        plan = Plan(width, height, self.method, loops / LOOP_STEPS, kinds)
        if not self.has_options:
            return Recipe(plan, from_base32(rest), edition=1)
        options = from_base32(rest[:1])
        edition = 2 if options & SECOND_EDITION else 1
        return Recipe.of(plan, from_base32(rest[1:]), edition, fog=bool(options & FOG))


@dataclass(frozen=True)
class GridCode:
    """The whole grid of a maze that no recipe makes: see `encode_grid`."""

    version: int  # it holds the tiles of this version and of earlier ones

    def write(self, named: Recipe | Maze) -> str | None:
        if not isinstance(named, Maze) or version_needed(named.specials) > self.version:
            return None
        return encode_grid(named)

    def read(self, digits: str) -> Maze:
        return decode_grid(digits)


FIRST_TILE_BITS = ("keys", "one-ways", "ice", "portals")
SECOND_TILE_BITS = (*FIRST_TILE_BITS, "mud", "switches", "chaser")

CODE_KINDS: dict[tuple[int, str], LevelCode | PuzzleCode | DailyCode | CustomCode | GridCode] = {
    (1, "0"): LevelCode("easy", edition=1),
    (1, "1"): LevelCode("normal", edition=1),
    (1, "2"): LevelCode("hard", edition=1),
    (1, "3"): LevelCode("expert", edition=1),
    (1, "4"): LevelCode("classic", edition=1),
    (1, "G"): CustomCode("wall-extending", FIRST_TILE_BITS, has_options=False),
    (1, "H"): CustomCode("digging", FIRST_TILE_BITS, has_options=False),
    (1, "J"): CustomCode("stick-knocking", FIRST_TILE_BITS, has_options=False),
    (1, "K"): CustomCode("backtracker", FIRST_TILE_BITS, has_options=False),
    (1, "M"): CustomCode("kruskal", FIRST_TILE_BITS, has_options=False),
    (1, "N"): CustomCode("prim", FIRST_TILE_BITS, has_options=False),
    (1, "P"): CustomCode("wilson", FIRST_TILE_BITS, has_options=False),
    (1, "Z"): GridCode(version=1),
    (2, "0"): LevelCode("easy", edition=2),
    (2, "1"): LevelCode("normal", edition=2),
    (2, "2"): LevelCode("hard", edition=2),
    (2, "3"): LevelCode("expert", edition=2),
    (2, "4"): LevelCode("classic", edition=1),
    (2, "8"): PuzzleCode("keys", edition=2),
    (2, "9"): PuzzleCode("one-ways", edition=2),
    (2, "A"): PuzzleCode("ice", edition=2),
    (2, "B"): PuzzleCode("portals", edition=2),
    (2, "C"): PuzzleCode("switches", edition=2),
    (2, "D"): PuzzleCode("mud", edition=2),
    (2, "E"): PuzzleCode("chaser", edition=2),
    (2, "F"): PuzzleCode("mixed", edition=2),
    (2, "G"): CustomCode("wall-extending", SECOND_TILE_BITS),
    (2, "H"): CustomCode("digging", SECOND_TILE_BITS),
    (2, "J"): CustomCode("stick-knocking", SECOND_TILE_BITS),
    (2, "K"): CustomCode("backtracker", SECOND_TILE_BITS),
    (2, "M"): CustomCode("kruskal", SECOND_TILE_BITS),
    (2, "N"): CustomCode("prim", SECOND_TILE_BITS),
    (2, "P"): CustomCode("wilson", SECOND_TILE_BITS),
    (2, "Z"): GridCode(version=2),
    (3, "A"): PuzzleCode("ice", edition=3),
    (3, "B"): PuzzleCode("crates", edition=3),
    (3, "C"): PuzzleCode("switches", edition=3),
    (3, "D"): DailyCode(),
    (3, "E"): PuzzleCode("chaser", edition=3),
    (3, "F"): PuzzleCode("mixed", edition=3),
    (3, "Z"): GridCode(version=3),
}


# Writing a code, reading one, and finding one in a message.
#
# One digit holds five bits. A code has a digit for its version, one for its kind, whatever that kind holds,
# and two check digits. `CODE_KINDS` lists the kinds.


LATEST_VERSION = max(version for version, _ in CODE_KINDS)
DASHES = "-_‐‑‒–—―−ー"
LOOKALIKES = str.maketrans("ILO", "110", DASHES)
# A code with hyphens, with nothing between its digits, or with spaces between its groups of three or four.
IN_A_MESSAGE = re.compile(
    rf"\b[1-{LATEST_VERSION}IiLl]"
    r"(?:\w+(?:-\w+){2,}|\w{8,}|\w\w(?: \w{3}){2}\b|\w{3}(?: \w{4}){4}\b|\w{3} \w{4} \w\w\b)",
    re.ASCII,
)
# A prime, so that any one wrong digit and any two swapped digits change the remainder.
CHECK_MODULUS = 1021
LONGEST, LONGEST_GRID_CODE, LONGEST_MESSAGE = 32, 220_000, 300_000
GRID_KIND = "Z"  # in every version, the kind of a code that holds a whole grid


def encode(named: Recipe | Maze) -> str:
    body = _body(named)
    code = body + _check(body)
    group = 3 if len(code) % 3 == 0 and len(code) <= LONGEST else 4
    return "-".join(code[at : at + group] for at in range(0, len(code), group))


def _body(named: Recipe | Maze) -> str:
    """It has the lowest version that can name the maze, so that older releases open as many as they can."""
    for version, kind in sorted(CODE_KINDS):
        digits = CODE_KINDS[version, kind].write(named)
        if digits is not None:
            return to_base32(version, 1) + kind + digits
    raise LookupError(f"CODE_KINDS has no row for {named}")


def _digits(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).upper().split()).translate(LOOKALIKES)


def looks_like_a_code(text: str) -> bool:
    """Whether a text seems to be meant as a code, even if it has a typo."""
    return re.fullmatch(r"[0-9A-Z]{7,}", _digits(text)) is not None and any(map(str.isdigit, text))


def decode(text: str) -> Recipe | Maze:
    code = _digits(text)
    longest = LONGEST_GRID_CODE if code[1:2] == GRID_KIND else LONGEST
    if not 9 <= len(code) <= longest or set(code) - set(DIGITS):
        if looks_like_a_code(text):
            raise MeiroError("that code has a typo: check each character")
        raise MeiroError("that is not a maze code")
    body = code[:-2]
    if code[-2:] != _check(body):
        raise MeiroError("that code has a typo: check each character")
    version, kind = from_base32(body[0]), body[1]
    if (version, kind) not in CODE_KINDS:
        raise MeiroError("that code comes from a newer Meiro: update to open it")
    return CODE_KINDS[version, kind].read(body[2:])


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
    return to_base32(from_base32(body) * len(DIGITS) ** 2 % CHECK_MODULUS, 2)
