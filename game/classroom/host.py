"""Runs a learner's program inside the child process, and says what came of it.

The program gets files for the standard streams, and is loaded anew for each maze, which is much quicker than
a process for each.
"""

import atexit
import gc
import os
import reprlib
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

# Files beside the working folder.
OUTPUT, ERRORS = "output", "errors"
STREAMS = "input", OUTPUT, ERRORS
READS = "reads"
SOURCE = "source"  # If it is there, it takes the place of the program's own file.
# How deep calls may go: at first, and at most if the program raises the limit itself.
RECURSION_LIMITS = 20_000, 50_000  # enough to recurse several times for each tile of any test maze
IMPORTED = "__mp_main__"  # Under this name, the workers of `multiprocessing` can find a file's functions.
MAX_ITEMS, MAX_TEXT, MAX_READS = 20_000, 200, 20_000
Json = dict[str, Any]
set_recursion_limit = sys.setrecursionlimit


class StopProgram(BaseException):
    """Ends the learner's code early. `except Exception` does not catch it."""


def plain(value: Any, depth: int = 2) -> Any:
    """What a function returned, as JSON. What can't be part of an answer becomes an empty dict."""
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        value = value.tolist()
    if isinstance(value, int) and value.bit_length() > 64:
        return {}
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return value[:MAX_ITEMS]
    if depth and hasattr(value, "__iter__") and not isinstance(value, dict | set | frozenset):
        most = MAX_ITEMS if depth > 1 else 3  # Three items are enough to show that a list is no tile.
        return [plain(item, depth - 1) for item in islice(value, most)]
    return {}


def brief(value: Any) -> str:
    """The beginning of `repr(value)`, without the cost of the rest."""
    short = reprlib.Repr()
    short.maxlevel, short.maxlist, short.maxtuple, short.maxdeque = 3, 40, 40, 40
    short.maxstring = short.maxother = short.maxlong = 2 * MAX_TEXT + 3
    try:
        return short.repr(value)[:MAX_TEXT]
    except ValueError:  # Python refuses to write out a number of thousands of digits.
        return f"<{type(value).__name__}>"


def is_decodable(file: str) -> bool:
    from importlib.util import decode_source

    try:
        with open(file, "rb") as source:
            decode_source(source.read())
    except (SyntaxError, UnicodeError):
        return False
    except OSError:
        pass
    return True


class GoalAndFloor(str):
    """A G that also equals 0, for finding out whether a function steps only onto 0."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return other in ("G", 0)

    def __ne__(self, other: object) -> bool:
        return not self == other


def recording(grid: list[list[Any]], by_comparison: bool, log_file: str) -> list[Any]:
    """The grid, made to write down each tile that is indexed, or else each tile that is compared."""
    log, count = open(log_file, "wb", buffering=0), iter(range(MAX_READS))

    def note(row: int, column: int) -> None:
        if next(count, None) is None:
            raise StopProgram
        log.write(b"%d %d\n" % (row, column))  # at once, because an endless loop ends in a kill

    def row_of(number: int, values: list[Any]) -> list[Any]:
        class Row(list[Any]):
            def __getitem__(self, index: Any) -> Any:
                value = super().__getitem__(index)
                if isinstance(index, slice):
                    return Row(value) if index == slice(None) else value
                note(number, index % len(self))
                return value

            def copy(self) -> list[Any]:
                return Row(self)

        return Row(values)

    def tile_of(row: int, column: int, value: Any) -> Any:
        def compare(self: Any, other: object) -> Any:
            note(row, column)
            return value == other

        methods = {
            "__eq__": compare,
            "__ne__": lambda self, other: not compare(self, other),
            "__bool__": lambda self: not compare(self, 0),
            "__hash__": type(value).__hash__,
        }
        return type("Tile", (type(value),), methods)(value)

    if by_comparison:
        return [[tile_of(r, c, value) for c, value in enumerate(row)] for r, row in enumerate(grid)]
    return [row_of(number, row) for number, row in enumerate(grid)]


class MeiroLoader:
    """Gives a program `import meiro`, however Meiro was installed."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def from_game(name: str) -> Any:
            game = __import__("game")
            if name not in (*game.__all__, "__all__"):
                raise AttributeError(f"module 'meiro' has no attribute {name!r}")
            return getattr(game, name)

        vars(module).update(__getattr__=from_game, check=do_nothing)  # It is being checked already.


def do_nothing(*arguments: object, **options: object) -> None:
    pass


class Host:
    def __init__(self, greeting: Json, cells: Collection[str]) -> None:
        path, shared = greeting["path"], greeting["folder"]
        self.path, self.folder, self.root, self.cells = path, os.path.dirname(path), greeting["root"], cells
        self.working, self.own_names = greeting["working"], greeting["own_names"]
        self.module_name = IMPORTED
        self.load_error: Exception | None = None
        self.files = [open(os.path.join(shared, name), "w+b", 0) for name in STREAMS]
        self.reads, given = os.path.join(shared, READS), os.path.join(shared, SOURCE)
        self.source_file = given if os.path.exists(given) else path
        self.module = ModuleType("program")
        self.code: Any = None
        self.deepest, self.spent = RECURSION_LIMITS[1], False
        self.game = sys.modules["game"].__spec__
        for name in [name for name in sys.modules if name.partition(".")[0] in ("game", "meiro")]:
            del sys.modules[name]  # The learner may have a game.py.
        self.libraries = tuple(os.path.join(entry, "") for entry in sys.path if entry != self.folder)
        sys.path += [self.folder, self.root]
        set_recursion_limit(RECURSION_LIMITS[0])
        sys.meta_path.insert(0, self)
        sys.argv, sys.dont_write_bytecode = [path], True

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """A file beside the program comes before an installed package, as in plain Python.

        The standard library comes before both, so that one pupil's random.py can't break a whole class.
        """
        if path is not None or name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [self.folder])
        if spec and spec.origin:
            return spec
        return {"game": self.game, "meiro": ModuleSpec(name, MeiroLoader())}.get(name)  # type: ignore[arg-type]

    def limit_recursion(self, limit: int) -> None:
        """Endless recursion must end in an error before it fills the stack or the memory."""
        set_recursion_limit(min(max(limit, 1000), self.deepest))

    def answer(self, request: Json) -> Json:
        if not request.get("again"):
            self.unload()
        self.redirect(request["input"])
        first, self.deepest = request.get("recursion") or RECURSION_LIMITS
        if not request.get("again"):
            self.limit_recursion(first)
        code = self.code
        try:
            if request.get("source"):
                self.code = self.compile(request["source"])
            reply: Json = getattr(self, request["style"])(request)
        except StopProgram:
            reply = {"stopped": True}
        except BaseException as error:
            reply = self.describe(error)
        if request.get("source"):
            self.code = code
        self.flush()
        return reply | {"read_input": self.files[0].tell() > 0, "spent": self.spent}

    def command(self, request: Json) -> Json:
        import subprocess

        return {"status": subprocess.call(request["command"], stdin=0, stdout=1, stderr=2)}

    def script(self, request: Json) -> Json:
        ours, failures = set(threading.enumerate()), []
        threading.excepthook = lambda hook: failures.append(hook.exc_value)
        with suppress(SystemExit):
            self.load("__main__")
        if any(name.startswith("multiprocessing.popen") for name in sys.modules):
            # Its processes end only when Python shuts down, after which this one is of no more use.
            self.spent = True
            vars(threading)["_shutdown"]()
        elif pools := sys.modules.get("concurrent.futures.thread"):
            vars(pools)["_python_exit"]()  # Python calls this as it shuts down, to end the idle workers.
            vars(pools)["_shutdown"] = False
        for thread in set(threading.enumerate()) - ours:  # Contest scripts use one to get a deep stack.
            if not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        for failure in failures:
            if failure and not isinstance(failure, SystemExit):
                raise failure
        self.unload()  # This flushes any stream that the script opened itself.
        return {"status": 0}

    def lines(self, request: Json) -> Json:
        """How many of a script's lines are run before it ends, in whatever way."""
        reached = set()

        def note(frame: FrameType, event: str, argument: object) -> Any:
            if frame.f_code.co_filename != self.path:
                return None
            reached.add(frame.f_lineno)
            return note

        sys.settrace(note)
        with suppress(Exception):
            self.script(request)
        sys.settrace(None)
        return {"lines": len(reached)}

    def imports(self, request: Json) -> Json:
        self.load_function("solve")
        return {}

    def function(self, request: Json) -> Json:
        name = request["function"]
        if not (request.get("again") and hasattr(self.module, name)):
            self.load_function(name)
        if not callable(solve := getattr(self.module, name, None)):
            return {"missing": True}
        grid, *ends = request["arguments"]
        grid = [list(row) for row in grid]  # The function may change it, and there may be a second try.
        if not request["ends_as_lists"]:
            ends = [tuple(end) for end in ends]
        if request["goal_is_floor"]:
            grid = [[GoalAndFloor(tile) if tile == "G" else tile for tile in row] for row in grid]
        if request.get("record"):
            grid = recording(grid, request["record"] == "comparisons", self.reads)
        try:
            value = solve(grid, *ends)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:  # It takes other arguments.
                return {"missing": True}
            raise
        except NameError:
            # The name may be set under `if __name__ == "__main__"`.
            if self.module_name == IMPORTED and not (self.cells or self.load_error):
                self.module_name = "__main__"
                return self.function(request | {"again": False})
            if self.load_error:  # It is why the name was never set.
                raise self.load_error from None
            raise
        return {"value": plain(value), "text": brief(value)}

    def compile(self, source: str | bytes) -> Any:
        return compile(source, self.path, "exec", dont_inherit=True)

    def compiled(self) -> Any:
        if not self.code:
            with open(self.source_file, "rb") as file:
                self.code = self.compile(file.read())
        return self.code

    def new_module(self, name: str) -> None:
        self.remove_what_it_made()
        sys.modules[name] = sys.modules["__main__"] = self.module = ModuleType(name)
        self.module.__file__ = self.path

    def load(self, name: str) -> None:
        self.new_module(name)
        exec(self.compiled(), vars(self.module))

    def load_function(self, name: str) -> None:
        """Run the file as far as its own first call of the function, so that the first call is ours."""
        defined = [each for each in self.compiled().co_consts if getattr(each, "co_name", "") == name]

        def stop_at_solve(frame: FrameType, event: str, argument: object) -> None:
            if defined and frame.f_code is defined[-1] and hasattr(self.module, name):
                raise StopProgram

        sys.settrace(stop_at_solve)
        try:
            self.load_error = None
            self.load(self.module_name)
        except (StopProgram, SystemExit):
            pass
        except Exception as error:
            # The learner's own trial may want a keyboard, a window or a file that it does not have here.
            if not hasattr(self.module, name):
                raise
            self.load_error = error
        finally:
            sys.settrace(None)

    def is_learners(self, file: str) -> bool:
        beside = file.startswith(os.path.join(self.root, "")) and file != __file__
        inside = [library for library in self.libraries if not self.path.startswith(library)]
        return file == self.path or file in self.cells or (beside and not file.startswith(tuple(inside)))

    def unload(self) -> None:
        self.flush()
        for name, module in list(sys.modules.items()):
            if self.is_learners(getattr(module, "__dict__", {}).get("__file__") or ""):
                del sys.modules[name]
        vars(self.module).clear()
        gc.collect()  # A forgotten open(0) must close now, and not in the middle of the next maze.

    def remove_what_it_made(self) -> None:
        """A program that makes a folder for its log would fail the second time."""
        os.chdir(self.working)
        if self.own_names is None:  # It runs in the notebook's own folder.
            return
        with suppress(OSError, RecursionError):
            for entry in list(os.scandir(self.working)):
                if entry.name in self.own_names:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    import shutil

                    shutil.rmtree(entry)
                else:
                    os.remove(entry)

    def redirect(self, text: str) -> None:
        for number, file in enumerate(self.files):
            file.seek(0)
            file.truncate()
            file.write(b"" if number else text.encode())
            file.seek(0)
            os.dup2(file.fileno(), number)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            # On a small maze each line is written at once, so that it survives a kill at the time limit.
            mode, buffering = "w" if number else "r", 1 if number and len(text) < 200 else -1
            stream = open(number, mode, buffering, encoding="utf-8", errors="replace", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def flush(self) -> None:
        for stream in (sys.stdout, sys.__stdout__, sys.stderr):
            with suppress(AttributeError, OSError, ValueError):  # The program may have closed it.
                stream.flush()  # type: ignore[union-attr]

    def describe(self, error: BaseException) -> Json:
        """The error, and the last line of the learner's own that it passed through."""
        import linecache

        file, line, text, link = self.path, None, "", error.__traceback__
        with suppress(Exception):
            text = str(error)
        while link:
            if self.is_learners(link.tb_frame.f_code.co_filename):
                file, line = link.tb_frame.f_code.co_filename, link.tb_lineno
            link = link.tb_next
        if isinstance(error, SyntaxError) and self.is_learners(error.filename or ""):
            file, line, text = error.filename or file, error.lineno, error.msg
        stored = self.source_file if file == self.path else file
        is_unread = isinstance(error, SyntaxError) or self.code is None
        return {
            "error": f"{type(error).__name__}: {text}".removesuffix(": ")[:MAX_TEXT],
            "file": os.path.basename(file),
            "line": line or None,
            "source": linecache.getline(stored, line or 0).strip(" \t\r\n")[:MAX_TEXT],
            "undecodable": is_unread and not is_decodable(stored),
            "compiled": self.code is not None,
        }
