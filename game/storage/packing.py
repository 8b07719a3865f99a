"""A maze as the database holds it."""

import zlib
from functools import lru_cache

from game.core.maze import Maze


@lru_cache(maxsize=2)
def pack(maze: Maze) -> tuple[str, bytes]:
    """Its digest and its compressed rows. Pack a giant maze ahead of time, away from the window's thread."""
    from hashlib import sha256  # Loading OpenSSL would delay the menu.

    text = str(maze).encode()
    return sha256(text).hexdigest(), zlib.compress(text, level=1)


def unpack(packed: bytes) -> Maze:
    return Maze.from_rows(zlib.decompress(packed).decode().split("\n"))
