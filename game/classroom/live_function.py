"""Checks a function that exists only in a running Python, such as a notebook's.

It is the caller's own code, so it is not confined. Each maze gets a fork of this process, which has all of
the notebook's variables and can change none. Windows can't fork, so there the function is copied.
"""

import atexit
import builtins
import inspect
import marshal
import os
import sys
import tempfile
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NoReturn

from game.classroom import child, host
from game.classroom.answers import Form
from game.classroom.checking import Report, check
from game.classroom.mazes import Group
from game.core.messages import MeiroError

CAN_FORK = hasattr(os, "fork")
CACHED = type(lru_cache(len))
FORKED = """\
import sys
from builtins import checked_function as function, adopt_mendings
adopt_mendings(sys._getframe().f_code)"""
COPIED = """\
import builtins, pickle, sys
sys.path += [folder for folder in {folders!r} if folder not in sys.path]
builtins.display = lambda *arguments, **options: None
with open({file!r}, "rb") as file:
    function = pickle.load(file)"""
PROGRAM = """\
{getting}
def solve({parameters}):
    return function({parameters})
if function is None:  # This is for the diagnosis to read, and to mend.
    pass
{sources}"""


def check_live(function: Callable[..., object], groups: Sequence[Group]) -> Report:
    parameters, functions = _parameters(function), _with_its_neighbours(function)
    program = partial(PROGRAM.format, parameters=parameters, sources="".join(map(_source, functions)))
    with tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True) as folder:
        run = partial(check, Path(folder, "notebook.py"), groups=groups, is_confined=False)
        if CAN_FORK:
            report = run(source=program(getting=FORKED), fork=partial(_serve, function, functions))
        else:
            report = run(source=program(getting=_copied(function, Path(folder, "function.pickle"))))
            _blame_no_copy(function, report)
    return replace(report, call=report.call and f"{getattr(function, '__name__', 'solve')}({parameters})")


def _parameters(function: Callable[..., object]) -> str:
    for names in (["maze"], ["maze", "start", "goal"]):
        with suppress(TypeError, ValueError):
            inspect.signature(function).bind(*names)
            return ", ".join(names)
    raise MeiroError("give check a function that takes (maze) or (maze, start, goal), as in check(solve)")


def _with_its_neighbours(function: Callable[..., object]) -> list[FunctionType]:
    """It, and the notebook's other functions."""
    variables = getattr(inspect.unwrap(function), "__globals__", {})
    functions = [
        each for each in (inspect.unwrap(function), *variables.values()) if type(each) is FunctionType
    ]
    return [each for each in dict.fromkeys(functions) if each.__globals__ is variables]


def _source(function: FunctionType) -> str:
    with suppress(OSError, SyntaxError):
        text = textwrap.indent(textwrap.dedent(inspect.getsource(function)), "    ").rstrip() + "\n"
        compile(f"if False:\n{text}", "", "exec")  # A lambda's lines may be a part of something else.
        return text
    return ""


def _serve(function: Callable[..., object], functions: list[FunctionType]) -> NoReturn:
    """In the fork, where `display` would still write to the notebook."""
    atexit._clear()  # They would remove the notebook's temporary files.
    vars(builtins).update(
        checked_function=function,
        adopt_mendings=partial(_adopt_mendings, functions),
        display=host.do_nothing,
    )
    for variables in (each.__globals__ for each in functions):
        if getattr(variables.get("display"), "__module__", "").startswith("IPython"):
            variables["display"] = host.do_nothing
    child.main(cells={each.__code__.co_filename for each in functions})


def _adopt_mendings(functions: list[FunctionType], program: CodeType) -> None:
    """The diagnosis tests a cause by mending the program's text, and a mended function calls `deepcopy`."""
    written = {code.co_name: code for code in program.co_consts if isinstance(code, CodeType)}
    for function in functions:
        code = written.get(function.__code__.co_name)
        if code and not function.__closure__:
            was_mended = [b"deepcopy" in marshal.dumps(each) for each in (function.__code__, code)]
            if was_mended == [False, True]:
                function.__code__ = code


def _copied(function: Callable[..., object], file: Path) -> str:
    import cloudpickle  # type: ignore[import-untyped]

    class Copier(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, CACHED) and value.__module__ == "__main__":  # It would go by its name alone.
                return lambda inner, size: lru_cache(**size)(inner), (
                    value.__wrapped__,
                    value.cache_parameters(),
                )
            return super().reducer_override(value)

    try:
        with file.open("wb") as copy:
            Copier(copy).dump(function)
    except Exception as error:  # An object may raise anything when it is asked to pickle itself.
        raise _cannot_copy(error) from None
    return COPIED.format(folders=[str(Path(entry).absolute()) for entry in sys.path], file=str(file))


def _blame_no_copy(function: Callable[..., object], report: Report) -> None:
    """An error is the function's own only if the original raises it too."""
    if not report.error:
        return
    if report.style and report.maze:
        try:
            function(*Form(report.style, marks_ends="'S'" in (report.input or "")).arguments(report.maze))
        except Exception as error:
            if report.error.text.startswith(type(error).__name__):
                return
    raise _cannot_copy(report.error.text)


def _cannot_copy(cause: object) -> MeiroError:
    return MeiroError(
        "the function uses a variable that can't be copied to another process ({cause}): "
        "make it inside the function",
        cause=cause,
    )
