"""Reading a maze from a file's bytes. The content decides which reader is used; the name plays no part."""

import io
import re

from game.core.errors import MeiroError
from game.formats.ends import settle_ends
from game.formats.micromouse import maz_as_num
from game.formats.raw_grid import MazeFile, Overrides, check_bytes

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0|RIFF....WEBP", re.DOTALL)
NO_OVERRIDES = Overrides()


def read_stream(stream: io.BufferedIOBase) -> bytes:
    """Read in pieces: a pipe may have no end, and `read(limit)` allocates the whole limit at once."""
    data = io.BytesIO()
    while piece := stream.read1(2**16):
        data.write(piece)
        check_bytes(data.tell())
    return data.getvalue()


def read_maze(data: bytes, overrides: Overrides = NO_OVERRIDES) -> MazeFile:
    check_bytes(len(data))
    data = maz_as_num(data) or data
    # The readers are imported late to keep start-up fast: most runs need neither, and few need Pillow.
    if PICTURE.match(data):
        from game.formats.image.reader import read_picture

        return settle_ends(read_picture(data, overrides), overrides)
    from charset_normalizer import from_bytes

    from game.formats.text.advice import read_with_advice

    # charset_normalizer judges an encoding by how much samples of the text look like a language. A maze looks
    # like none, so sampling is turned off. Valid UTF-8 is then decoded only once.
    decoded = from_bytes(data, steps=1, chunk_size=0, threshold=10, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise MeiroError("this is neither text nor a picture: save the maze as UTF-8 text, CSV or PNG")
    return read_with_advice(_read_text, text, overrides)


def _read_text(text: str, overrides: Overrides) -> MazeFile:
    from game.formats.text.reader import read_text

    return settle_ends(read_text(text, overrides), overrides)
