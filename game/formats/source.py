"""What a reader is given: a file's bytes, and on demand its text and its lines."""

import errno
import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.core.maze import MAX_SIDE
from game.core.messages import MeiroError
from game.formats.grid import check_bytes, check_sides

# Full-width letters and special spaces become ASCII, and zero-width characters are removed.
NORMALIZED: dict[int, int | None] = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
NORMALIZED |= dict.fromkeys(map(ord, "\u3000\xa0"), ord(" "))
NORMALIZED |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))
NOT_NORMALIZED = re.compile(f"[{''.join(map(chr, NORMALIZED))}]")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def normalize(text: str) -> str:
    """Apply NORMALIZED with one `replace` per character found, as `translate` is slow on a huge grid."""
    at = 0
    while not text.isascii() and (found := NOT_NORMALIZED.search(text, at)):
        text, at = text.replace(found[0], found[0].translate(NORMALIZED)), found.start()
    return TERMINAL_COLOUR.sub("", text)


ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0|RIFF....WEBP", re.DOTALL)
MAX_LINES = 4 * MAX_SIDE  # This allows for empty lines between the rows.
LONGEST_ENTRY = 32  # One tile may take this many characters; numpy writes 25.
HEADER_LINES = 20  # A header must be within this many lines of the top.


def decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # It is slow to import, and most runs read no file.

    # charset_normalizer judges an encoding by how much samples of the text look like a language. A maze
    # looks like none, so sampling is turned off. Valid UTF-8 is then decoded only once.
    best = from_bytes(data, steps=1, chunk_size=0, threshold=10, cp_isolation=ENCODINGS).best()
    return None if best is None else str(best)


class Line(NamedTuple):
    """A line of the file, which remembers its position so that errors can point to it."""

    number: int  # This is the line number in the file.
    text: str
    # This maps a tile's column to its index in the original line.
    index_of: Callable[[int], int] = lambda tile: tile
    # True if the spaces came from empty cells or quoted strings, so that they are certainly tiles.
    is_exact: bool = False


@dataclass(frozen=True)
class Source:
    data: bytes
    name: str = ""
    path: Path | None = None  # Pasted text, standard input and pipes have none.

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(read_file(path), path.name, path if path.is_file() else None)

    @property
    def is_picture(self) -> bool:
        return bool(PICTURE.match(self.data))

    @cached_property
    def written(self) -> str:
        """The text as it was written, but for its line endings."""
        text = decoded(self.data)
        if text is None or "\0" in text:
            raise MeiroError("this is neither text nor a picture: save the maze as UTF-8 text, CSV or PNG")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def is_utf8(self) -> bool:
        return self.data.isascii() or decoded(self.data) == self.data.decode("utf-8-sig", errors="replace")

    @cached_property
    def text(self) -> str:
        """The text, in which characters that look alike are the same."""
        return normalize(self.written)

    @cached_property
    def lines(self) -> list[Line]:
        """The lines of the text, without empty ones and Markdown's fences."""
        if self.text.count("\n") > MAX_LINES:
            check_sides(MAX_LINES)
        lines = [
            Line(number, line)
            for number, line in enumerate(self.text.split("\n"), 1)
            if line and not line.startswith("```")
        ]
        check_sides(max((len(line.text) for line in lines), default=0) // LONGEST_ENTRY)
        return lines


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            check_bytes(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except OSError as error:
        # Windows gives EINVAL for a name that no file can have, such as *.txt.
        if error.errno == errno.ENOENT or (error.errno == errno.EINVAL and not os.path.lexists(path)):
            raise MeiroError("{name}: no such file", name=path) from None
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None


def read_stream(stream: io.BufferedIOBase) -> bytes:
    """Read in pieces: a pipe may have no end, and `read(limit)` allocates the whole limit at once."""
    data = io.BytesIO()
    while piece := stream.read1(2**16):
        data.write(piece)
        check_bytes(data.tell())
    return data.getvalue()
