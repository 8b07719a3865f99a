"""Codes: a recipe as a short text that survives being read out and typed in.

One digit holds five bits. A code has a digit for its version, one for its kind, whatever that kind holds,
and two check digits. `table.py` lists the kinds.
"""

import re
import unicodedata
from contextlib import suppress

from game.core.codes.base32 import DIGITS, read, write
from game.core.codes.table import CODE_KINDS
from game.core.errors import MeiroError
from game.core.generate.recipe import Recipe
from game.core.maze import Maze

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
            return write(version, 1) + kind + digits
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
    version, kind = read(body[0]), body[1]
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
    return write(read(body) * len(DIGITS) ** 2 % CHECK_MODULUS, 2)
