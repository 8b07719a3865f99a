"""The Python in a file: a program, a notebook, or the .py file that a notebook exports."""

import ast
import codecs
import json
import re
import textwrap
import warnings
from pathlib import Path
from typing import NamedTuple

from game.classroom.answers import Error
from game.classroom.host import MAX_TEXT
from game.core.messages import MeiroError

MAX_MEGABYTES = 30  # A notebook holds its pictures too.
MAX_MAGICS = 200  # Each costs a parse of the whole file.
MAX_PROGRAM_BYTES = 2**20
PYTHON_SUFFIXES = (".py", ".pyw", ".ipynb")
OTHER_SUFFIX = re.compile(r"(?i)\.(?!txt$)[a-z0-9]{1,5}")
NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|nbformat|metadata)')
DEFINITION = re.compile(rb"(?m)^(def \w+\(|import \w|from [\w.]+ import )")
MAGIC = re.compile(rb"\s*((\w+\s*=\s*)?[!%]|\?|[\w.]+\?\??\s*$|(pip|conda|ls|cd|cat)\s)")
# These are Python, but work only inside Jupyter or Colab, or would start a check inside the check.
NOTEBOOK_CALL = re.compile(
    rb"\s*(from google\.colab import [\w, ]+"
    rb"|(get_ipython\(\)\.\w+|drive\.mount|(print\()?meiro\.check)\(.*\))\s*(#.*\s*)?"
)
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
MAGICS_AROUND_PYTHON = ("time", "timeit", "capture", "prun")
PARSED_NAME = "<hand-in>"


class Code(NamedTuple):
    python: bytes  # without the lines that only a notebook understands
    is_notebook: bool = False
    is_whole_file: bool = True
    broken: tuple[Error, ...] = ()  # of the cells that don't compile, which are left out


def _beginning(path: Path, size: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise MeiroError("{name} is not a file", name=path)
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise MeiroError("{name}: cannot be read ({cause})", name=path, cause=error.strerror) from None


def is_notebook(path: Path) -> bool:
    """It goes by the content, because Google Drive calls a copy `maze.ipynb のコピー`."""
    try:
        text = _beginning(path, 4096)
    except MeiroError:
        return False
    return bool(
        NOTEBOOK_START.match(text) or (path.suffix.lower() == ".ipynb" and not DEFINITION.search(text))
    )


def is_python(path: Path) -> bool:
    """Whether it is a program or a notebook, by its name or else by its content."""
    if path.suffix.lower() in PYTHON_SUFFIXES or is_notebook(path):
        return True
    if OTHER_SUFFIX.fullmatch(path.suffix):
        return False
    try:
        text = _beginning(path, MAX_PROGRAM_BYTES).removeprefix(codecs.BOM_UTF8)
    except MeiroError:
        return False
    if DEFINITION.search(text) or b"input(" in text or b"open(0)" in text:
        # Prose may quote some code, but it does not compile. Nor does a program with a slip in it.
        return ".py" in path.name.lower() or b"def solve(" in text or not _syntax_error(_without_magics(text))
    return False


def code_in(path: Path) -> Code:
    is_in_cells = is_notebook(path)
    cells = _code_cells(path) if is_in_cells else [_beginning(path, MAX_PROGRAM_BYTES + 1)]
    if sum(map(len, cells)) > MAX_PROGRAM_BYTES:
        raise MeiroError("{name} is too large for a program: the limit is 1 MB", name=path)
    if not is_in_cells:
        python = _without_magics(cells[0])
        return Code(python, is_whole_file=python == cells[0].removeprefix(codecs.BOM_UTF8))
    lines, broken = list[bytes](), []
    for cell in map(_without_magics, cells):
        own_lines = cell.splitlines(True)
        if error := _syntax_error(cell, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            number = min(error.lineno or 1, len(own_lines))
            source = own_lines[number - 1].decode().strip(" \t\r\n")[:MAX_TEXT]
            broken.append(
                Error(f"{type(error).__name__}: {error.msg}", path.name, len(lines) + number, source)
            )
            own_lines = [b"# " + line for line in own_lines]
        lines += own_lines
    return Code(b"".join(lines), True, False, tuple(broken))


def _code_cells(path: Path) -> list[bytes]:
    data = _beginning(path, MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise MeiroError(
            "{name} is too large for a notebook: the limit is {n} MB", name=path.name, n=MAX_MEGABYTES
        )
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        # IPython lets a whole cell be indented.
        return [(textwrap.dedent(cell).rstrip() + "\n").encode() for cell in cells if _is_python_cell(cell)]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise MeiroError("{name} is damaged, or is not a notebook", name=path.name) from None


def _is_python_cell(cell: str) -> bool:
    magic = CELL_MAGIC.match(cell)
    return magic is None or magic[1] in MAGICS_AROUND_PYTHON


def _without_magics(source: bytes) -> bytes:
    """A line of Python may begin with % or != too, so only those at which Python stops are skipped."""
    source = source.removeprefix(codecs.BOM_UTF8)
    lines = [_skipped(line) if NOTEBOOK_CALL.fullmatch(line) else line for line in source.splitlines(True)]
    if any(MAGIC.match(line) for line in lines):
        for _ in range(MAX_MAGICS):
            error = _syntax_error(b"".join(lines))
            index = (error.lineno or 0) - 1 if error else -1
            if index not in range(len(lines)) or not MAGIC.match(lines[index]):
                break
            lines[index] = _skipped(lines[index])
            while lines[index].endswith(b"\\\n") and index + 1 < len(lines):  # The command goes on.
                index += 1
                lines[index] = b"# " + lines[index]
    return b"".join(lines)


def _skipped(line: bytes) -> bytes:
    indent = line[: len(line) - len(line.lstrip())]
    return indent + (b"pass  # " if indent else b"# ") + line.lstrip()


def _syntax_error(source: bytes, flags: int = 0) -> SyntaxError | None:
    warnings.filterwarnings("ignore", module=PARSED_NAME)
    try:
        compile(source, PARSED_NAME, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None
