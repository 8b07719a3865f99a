"""Makes a program of a function that exists only in a running Python, such as a notebook's."""

import ast
import inspect
import io
import linecache
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType

from game.classroom import captured
from game.core.messages import MeiroError

PROGRAM = """\
import sys

sys.path += [folder for folder in {folders!r} if folder not in sys.path]
import _captured

function, copies = _captured.restore({pickle!r})


def solve({parameters}):
    return function({parameters})


def as_written():
{sources}

_captured.adopt_changes(copies, as_written())
"""


@contextmanager
def as_program(function: Callable[..., object]) -> Iterator[Path]:
    parameters = _parameters(function)
    with tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True) as name:
        folder, copies = Path(name), dict[str, str]()

        def relocate(file: str) -> str:
            """An error shows its line only if that is in a file beside the program, or below."""
            if file not in copies:
                copy = folder / str(len(copies)) / (Path(file).name if Path(file).is_file() else "cell")
                copy.parent.mkdir()
                copy.write_text("".join(linecache.getlines(file)), "utf-8", "replace")
                copies[file] = str(copy)
            return copies[file]

        data = io.BytesIO()
        capturer = captured.Capturer(data, getattr(function, "__module__", ""), relocate)
        try:
            capturer.dump(function)
            capturer.dump(list(capturer.functions))
        except Exception as error:  # An object may raise anything when it is asked to pickle itself.
            raise MeiroError(
                "the function uses a variable that can't be copied to another process ({cause}): "
                "make it inside the function",
                cause=error,
            ) from None
        (folder / "function.pickle").write_bytes(data.getvalue())
        shutil.copyfile(captured.__file__, folder / "_captured.py")
        program = PROGRAM.format(
            folders=[str(Path(entry).absolute()) for entry in sys.path],
            pickle=str(folder / "function.pickle"),
            parameters=parameters,
            sources="".join(map(_source, capturer.functions)) + "    yield None\n",
        )
        (folder / "notebook.py").write_text(program, "utf-8")
        yield folder / "notebook.py"


def _parameters(function: Callable[..., object]) -> str:
    for names in (["maze"], ["maze", "start", "goal"]):
        with suppress(TypeError, ValueError):
            inspect.signature(function).bind(*names)
            return ", ".join(names)
    raise MeiroError("give check a function that takes (maze) or (maze, start, goal), as in check(solve)")


def _source(function: FunctionType) -> str:
    """Lines that define the function again and yield it, for the diagnosis to read and to mend."""
    with suppress(OSError, SyntaxError):
        match ast.parse(textwrap.dedent(inspect.getsource(function.__code__))).body:
            case [ast.FunctionDef(body=body, args=arguments)] if not function.__closure__:
                # Defaults and annotations would be evaluated, without the notebook's variables.
                arguments.defaults, arguments.kw_defaults = [], [None] * len(arguments.kwonlyargs)
                for node in ast.walk(arguments):
                    if isinstance(node, ast.arg):
                        node.annotation = None
                lines = textwrap.indent("\n".join(map(ast.unparse, body)), " " * 8)
                return f"    def _written({ast.unparse(arguments)}):\n{lines}\n    yield _written\n"
    return "    yield None\n"
