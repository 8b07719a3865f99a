"""A run as a text to send to a friend, which survives being wrapped, quoted and decorated.

It begins with MARK and a digit for its version. Then come the maze's code, its title and the route, each
after its length, and last the check digits. Only letters and digits count, and the lengths tell where it
ends, so whatever else a chat program puts in can be left out.
"""

import re
import unicodedata
import zlib
from contextlib import suppress
from typing import NamedTuple

from game.core.codes import DIGITS, from_base32, to_base32
from game.core.messages import MeiroError
from game.core.run import Run

MARK, VERSION = "RPLY", "1"  # A code has no L, so it never contains the mark.
LENGTH_DIGITS = CHECK_DIGITS = 4
GROUP, LONGEST_TITLE = 8, 200
MOST_MOVES, LONGEST_MESSAGE, MOST_MARKS_TRIED = 100_000, 1_000_000, 20
TO_BASE_4, FROM_BITS = str.maketrans("UDLR", "0123"), {"00": "U", "01": "D", "10": "L", "11": "R"}
BEGINNING = re.compile(rf"{MARK}(\d)")
NEITHER_LETTER_NOR_DIGIT = re.compile(r"&(?:GT|NBSP);|[^0-9A-Z]")
HEADING = re.compile(r"Meiro[\s>]+·(.{1,200}?)·[\s>]+[★☆]{3}", re.DOTALL)  # of a copied result
LINE_BREAK = re.compile(r"\s*\n[\s>]*")


class SharedReplay(NamedTuple):
    code: str
    title: str  # of an own maze
    route: str


def encode_replay(replay: SharedReplay) -> str:
    if len(replay.route) > MOST_MOVES:
        raise MeiroError("this run is too long to send: the limit is {n} moves", n=format(MOST_MOVES, ","))
    # Each number begins with a 1, so that it keeps its leading zeros.
    title = int.from_bytes(b"\1" + replay.title.encode(), "big")
    route = int("1" + replay.route.translate(TO_BASE_4), 4)
    fields = [replay.code.replace("-", ""), to_base32(title, 1), to_base32(route, 1)]
    body = "".join(to_base32(len(field), LENGTH_DIGITS) + field for field in fields)
    digits = body + _check(body)
    return "-".join([MARK + VERSION, *(digits[at : at + GROUP] for at in range(0, len(digits), GROUP))])


def find_replay(message: str) -> SharedReplay | None:
    """The replay in a message, if it has one. One that is spoilt raises an error."""
    text = unicodedata.normalize("NFKC", message[:LONGEST_MESSAGE]).upper()
    digits = NEITHER_LETTER_NOR_DIGIT.sub("", text)
    beginnings = list(BEGINNING.finditer(digits))[:MOST_MARKS_TRIED]
    for found in beginnings:
        if found[1] == VERSION:
            with suppress(ValueError):
                return _decode(digits[found.end() :])
    # A maze of letters may spell the mark by chance, but not with the hyphen.
    if f"{MARK}{VERSION}-" in text:
        raise MeiroError("that replay is cut short or changed: copy the whole message")
    if re.search(rf"{MARK}\d-", text):
        raise MeiroError("that replay comes from a newer Meiro: update to open it")
    return None


def _decode(digits: str) -> SharedReplay:
    fields, end = [], 0
    for _ in SharedReplay._fields:
        start = end + LENGTH_DIGITS
        end = start + from_base32(digits[end:start])
        fields.append(digits[start:end])
    if digits[end : end + CHECK_DIGITS] != _check(digits[:end]):
        raise ValueError("the check digits differ")
    code, title, route = fields[0], from_base32(fields[1]), from_base32(fields[2])
    title_bytes = title.to_bytes((title.bit_length() + 7) // 8, "big")[1:]
    moves = "".join(FROM_BITS[pair] for pair in re.findall("..", f"{route:b}"[1:]))
    return SharedReplay(code, title_bytes.decode()[:LONGEST_TITLE], moves)


def _check(body: str) -> str:
    return to_base32(zlib.crc32(body.encode()) % len(DIGITS) ** CHECK_DIGITS, CHECK_DIGITS)


def split_title(message: str) -> tuple[str, str]:
    """The title in a copied result's heading, if any, and the rest. A title may itself look like a code."""
    heading = HEADING.search(message, 0, LONGEST_MESSAGE)
    if not heading:
        return "", message
    title = LINE_BREAK.sub(" ", heading[1]).strip()
    return title.encode(errors="replace").decode(), message[heading.end() :]


def replayed(fresh: Run, route: str) -> Run:
    """Somebody's route on the maze of a run, as practice, so that it can never become a record.

    It need not reach a goal: where a run went wrong is worth a review too.
    """
    if fresh.stuck:
        raise MeiroError("this maze has no route from S to G")
    if not route:
        raise MeiroError("the route has no moves: write it like RRDDL")
    return Run(fresh.origin, fresh.guide, practice=True).replay(route)
