"""The Python in a notebook, or in the .py file that a notebook exports."""

import ast
import codecs
import json
import re
import warnings
from pathlib import Path

from game.core.messages import MeiroError

MAX_MEGABYTES = 30  # A notebook holds its pictures too.
MAX_MAGICS = 200  # Each costs a parse of the whole file.
MAGIC = re.compile(rb"\s*(\w+\s*=\s*)?[!%]")
# These are Python, but work only inside Jupyter or Colab, or would start a check inside the check.
NOTEBOOK_CALL = re.compile(
    rb"\s*(from google\.colab import [\w, ]+"
    rb"|(get_ipython\(\)\.\w+|drive\.mount|(print\()?meiro\.check)\(.*\))\s*(#.*\s*)?"
)
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
MAGICS_AROUND_PYTHON = ("time", "timeit", "capture", "prun")
PARSED_NAME = "<hand-in>"


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def python_in(path: Path) -> bytes | None:
    """A file's code, without the lines that only a notebook understands. None if it is plain Python."""
    if is_notebook(path):
        return _without_magics(code_cells(path))
    try:
        source = path.read_bytes()
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None
    python = _without_magics(source)
    return None if python == source.removeprefix(codecs.BOM_UTF8) else python


def code_cells(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None
    if len(data) > MAX_MEGABYTES * 2**20:
        raise MeiroError(
            "{name} is too large for a notebook: the limit is {n} MB", name=path.name, n=MAX_MEGABYTES
        )
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        return "".join(cell.rstrip() + "\n" for cell in cells if _is_python(cell)).encode()
    except (ValueError, TypeError, KeyError, RecursionError):
        raise MeiroError("{name} is damaged, or is not a notebook", name=path.name) from None


def _is_python(cell: str) -> bool:
    magic = CELL_MAGIC.match(cell)
    return magic is None or magic[1] in MAGICS_AROUND_PYTHON


def _without_magics(source: bytes) -> bytes:
    """A line of Python may begin with % or != too, so only those at which Python stops are skipped."""
    source = source.removeprefix(codecs.BOM_UTF8)
    lines = [_skipped(line) if NOTEBOOK_CALL.fullmatch(line) else line for line in source.splitlines(True)]
    if any(MAGIC.match(line) for line in lines):
        for _ in range(MAX_MAGICS):
            index = _first_bad_line(b"".join(lines))
            if index is None or index >= len(lines) or not MAGIC.match(lines[index]):
                break
            lines[index] = _skipped(lines[index])
            while lines[index].endswith(b"\\\n") and index + 1 < len(lines):  # The command goes on.
                index += 1
                lines[index] = b"# " + lines[index]
    return b"".join(lines)


def _skipped(line: bytes) -> bytes:
    indent = line[: len(line) - len(line.lstrip())]
    return indent + (b"pass  # " if indent else b"# ") + line.lstrip()


def _first_bad_line(source: bytes) -> int | None:
    warnings.filterwarnings("ignore", module=PARSED_NAME)
    try:
        ast.parse(source, PARSED_NAME)
    except SyntaxError as error:
        return error.lineno - 1 if error.lineno else None
    except (ValueError, RecursionError, MemoryError):
        return None
    return None
