"""Reads rows straight from the pages of a file that SQLite refuses, so that damage costs only what it hit.

The layout is that of https://www.sqlite.org/fileformat.html. Every page is tried as a leaf of a table.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.storage import schema
from game.storage.files import connect

PAGE = 4096  # SQLite's default, which we never change. The file's own header may be what is spoilt.
FILE_HEADER, LEAF_HEADER, LOG_HEADER, FRAME_HEADER = 100, 8, 32, 24
MAX_LOCAL, MIN_LOCAL = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # a longer row goes on in overflow pages
FIXED_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # of the serial types that are not text or blobs
FLOAT, ZERO, ONE, FIRST_BLOB = 7, 8, 9, 12
FIRST_DRAFT_COLUMNS = 4

Pages = dict[int, bytes]  # by number, from 1
Row = list[object]


def rescue(path: Path) -> sqlite3.Connection:
    """A database in memory with what could be read. Its rows have yet to be checked."""
    pages = _pages(path)
    # A row that was rewritten can leave an old copy behind. The later one replaces it.
    rows = sorted((cell for number in pages for cell in _cells(pages, number)), key=lambda cell: cell[:2])
    widths = {len(row) for _, _, row in rows}
    version = max((version for version, width in schema.RUN_COLUMNS.items() if width in widths), default=0)
    found = connect()
    schema.migrate(found, version or schema.VERSION)
    # Adding a column does not rewrite the rows, so a draft of the first release never has `is_open`.
    rows[:0] = [(rowid, size, [*row, 0]) for rowid, size, row in rows if len(row) == FIRST_DRAFT_COLUMNS]
    # Only a table's width tells its rows apart here. The checks then drop those that went to the wrong one.
    for table in schema.tables(found):
        width = len(found.execute(f"SELECT * FROM {table}").description)
        insert = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * width)})"
        for rowid, _, row in (cell for cell in rows if len(cell[2]) == width):
            with suppress(sqlite3.IntegrityError):
                # An INTEGER PRIMARY KEY is stored as NULL, since it is the rowid.
                found.execute(insert, [rowid if row[0] is None else row[0], *row[1:]])
    return found


def _pages(path: Path) -> Pages:
    data = path.read_bytes()
    pages = {1 + start // PAGE: data[start : start + PAGE] for start in range(0, len(data), PAGE)}
    with suppress(FileNotFoundError):
        log = Path(f"{path}-wal").read_bytes()
        for start in range(LOG_HEADER, len(log), FRAME_HEADER + PAGE):
            frame = log[start : start + FRAME_HEADER + PAGE]
            if frame[8:16] == log[16:24]:  # frames with another salt are out of date
                pages[int.from_bytes(frame[:4])] = frame[FRAME_HEADER:]
    return pages


def _cells(pages: Pages, number: int) -> Iterator[tuple[int, int, Row]]:
    """Each row of a page, after its rowid and size. The count of cells is not trusted."""
    page, lowest = pages[number], PAGE
    headers = FILE_HEADER + LEAF_HEADER if number == 1 else LEAF_HEADER
    for at in range(headers, len(page) - 1, 2):
        if at >= lowest or page[at : at + 4] == bytes(4):
            return
        with suppress(ValueError, IndexError, KeyError, struct.error):
            cell = int.from_bytes(page[at : at + 2])
            size, start = _varint(page, cell)
            rowid, start = _varint(page, start)
            row = _row(_payload(pages, page, start, size))
            lowest = min(lowest, cell)
            yield rowid, size, row


def _payload(pages: Pages, page: bytes, start: int, size: int) -> bytes:
    if size <= MAX_LOCAL:
        return page[start : start + size]
    if size > len(pages) * PAGE:
        raise ValueError("longer than the file")
    local = MIN_LOCAL + (size - MIN_LOCAL) % (PAGE - 4)
    end = start + (local if local <= MAX_LOCAL else MIN_LOCAL)
    payload, following = bytearray(page[start:end]), page[end : end + 4]
    for _ in range(len(payload), size, PAGE - 4):
        overflow = pages[int.from_bytes(following)]
        following = overflow[:4]
        payload += overflow[4:]
    return bytes(payload[:size])


def _row(payload: bytes) -> Row:
    header_size, at = _varint(payload, 0)
    row: Row = []
    start = header_size
    while at < header_size:
        serial_type, at = _varint(payload, at)
        size = FIXED_SIZES[serial_type] if serial_type < FIRST_BLOB else (serial_type - FIRST_BLOB) // 2
        row.append(_value(serial_type, payload[start : start + size]))
        start += size
    if not row or start != len(payload):
        raise ValueError("not a row")
    return row


def _value(serial_type: int, data: bytes) -> object:
    if serial_type >= FIRST_BLOB:
        return data.decode(errors="replace") if serial_type % 2 else data
    if serial_type == FLOAT:
        return struct.unpack(">d", data)[0]
    if serial_type in (ZERO, ONE):
        return serial_type - ZERO
    return int.from_bytes(data, signed=True) if serial_type else None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number in groups of seven bits, and where it ends. Ours never need SQLite's ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("not a number of ours")
