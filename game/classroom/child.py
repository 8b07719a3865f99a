"""The process in which a learner's program runs. It imports only the standard library, to start quickly.

It reads requests and writes replies, each a line of JSON. The program gets files in place of the standard
streams, and is loaded anew for each maze, which is much quicker than a process for each.
"""

import atexit
import builtins
import gc
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

FLAG = "--as-checked-program"  # makes a portable build of Meiro act as this process
INPUT, OUTPUT, ERRORS, READS = "input", "output", "errors", "reads"  # files beside the working folder
SOURCE = "source"  # another, which takes the place of the program's own file if it is there
RECURSION_LIMIT, STACK_BYTES = 20_000, 128 * 2**20  # enough to recurse once for each tile of any test maze
MAX_ITEMS, MAX_TEXT, MAX_READS = 20_000, 200, 20_000
Json = dict[str, Any]


class StopProgram(BaseException):
    """Ends the learner's code early. `except Exception` does not catch it."""


def plain(value: Any, depth: int = 2) -> Any:
    """What a function returned, as JSON. What can't be part of an answer becomes an empty dict."""
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        value = value.tolist()
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return value[:MAX_ITEMS]
    if depth and hasattr(value, "__iter__") and not isinstance(value, dict | set | frozenset):
        return [plain(item, depth - 1) for item in islice(value, MAX_ITEMS)]
    return {}


def recording(grid: list[list[Any]], by_comparison: bool) -> list[Any]:
    """The grid, made to write down each tile that is indexed, or else each tile that is compared."""
    log, count = open(os.path.join(os.pardir, READS), "wb", buffering=0), iter(range(MAX_READS))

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


class Host:
    def __init__(self, path: str) -> None:
        self.path, self.folder = path, os.path.dirname(path)
        self.files = [open(os.path.join(os.pardir, name), "w+b", 0) for name in (INPUT, OUTPUT, ERRORS)]
        given = os.path.abspath(os.path.join(os.pardir, SOURCE))
        self.source_file = given if os.path.exists(given) else path
        self.module = ModuleType("program")
        self.code: CodeType | None = None
        # The folder comes last, so that one pupil's random.py can't break the programs of a whole class.
        sys.path.append(self.folder)
        sys.argv, sys.dont_write_bytecode = [path], True
        self.libraries = tuple(os.path.join(entry, "") for entry in sys.path[:-1] if entry != self.folder)

    def answer(self, request: Json) -> Json:
        if not request.get("again"):
            self.unload()
        self.redirect(request["input"])
        try:
            reply: Json = getattr(self, request["style"])(request)
        except StopProgram:
            reply = {"stopped": True}
        except BaseException as error:
            reply = self.describe(error)
        self.flush()
        return reply | {"read_input": self.files[0].tell() > 0}

    def command(self, request: Json) -> Json:
        import subprocess

        return {"status": subprocess.call(request["command"], stdin=0, stdout=1, stderr=2)}

    def script(self, request: Json) -> Json:
        ours, failures = set(threading.enumerate()), []
        threading.excepthook = lambda hook: failures.append(hook.exc_value)
        with suppress(SystemExit):
            self.load("__main__")
        for thread in set(threading.enumerate()) - ours:  # Contest scripts use one to get a deep stack.
            if not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        for failure in failures:
            if failure and not isinstance(failure, SystemExit):
                raise failure
        self.unload()  # This flushes any stream that the script opened itself.
        return {"status": 0}

    def imports(self, request: Json) -> Json:
        self.load_function()
        return {}

    def function(self, request: Json) -> Json:
        if not (request.get("again") and hasattr(self.module, "solve")):
            self.load_function()
        if not callable(solve := getattr(self.module, "solve", None)):
            return {"missing": True}
        grid = request["grid"]
        if request.get("record"):
            grid = recording(grid, request["record"] == "comparisons")
        try:
            value = solve(grid)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:  # It takes other arguments.
                return {"missing": True}
            raise
        return {"value": plain(value), "text": repr(value)[:MAX_TEXT]}

    def compiled(self) -> CodeType:
        if not self.code:
            with open(self.source_file, "rb") as file:
                self.code = compile(file.read(), self.path, "exec", dont_inherit=True)
        return self.code

    def load(self, name: str) -> None:
        sys.modules[name] = self.module = ModuleType(name)
        self.module.__file__ = self.path
        sys.setrecursionlimit(RECURSION_LIMIT)
        exec(self.compiled(), vars(self.module))

    def load_function(self) -> None:
        """Run the file as far as its own first call of `solve`, so that the first call is ours."""
        defined = [each for each in self.compiled().co_consts if getattr(each, "co_name", "") == "solve"]

        def stop_at_solve(frame: FrameType, event: str, argument: object) -> None:
            if defined and frame.f_code is defined[-1] and hasattr(self.module, "solve"):
                raise StopProgram

        sys.settrace(stop_at_solve)
        try:
            self.load("program")
        except (StopProgram, SystemExit):
            pass
        except Exception as error:
            # The learner's own trial may want a keyboard or a data file that it does not have here.
            excused = isinstance(error, OSError) or self.files[0].tell() > 0
            if not (excused and hasattr(self.module, "solve")):
                raise
        finally:
            sys.settrace(None)

    def is_learners(self, file: str) -> bool:
        beside = file.startswith(os.path.join(self.folder, "")) and file != __file__
        inside = [library for library in self.libraries if not self.path.startswith(library)]
        return file == self.path or (beside and not file.startswith(tuple(inside)))

    def unload(self) -> None:
        self.flush()
        for name, module in list(sys.modules.items()):
            if self.is_learners(getattr(module, "__dict__", {}).get("__file__") or ""):
                del sys.modules[name]
        vars(self.module).clear()
        gc.collect()  # A forgotten open(0) must close now, and not in the middle of the next maze.

    def redirect(self, text: str) -> None:
        for number, file in enumerate(self.files):
            file.seek(0)
            file.truncate()
            file.write(b"" if number else text.encode())
            file.seek(0)
            os.dup2(file.fileno(), number)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            stream = open(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def flush(self) -> None:
        for stream in (sys.stdout, sys.__stdout__, sys.stderr):
            with suppress(AttributeError, OSError, ValueError):  # The program may have closed it.
                stream.flush()  # type: ignore[union-attr]

    def describe(self, error: BaseException) -> Json:
        """The error, and the last line of the learner's own that it passed through."""
        import linecache

        file, line, text, link = self.path, None, str(error), error.__traceback__
        while link:
            if self.is_learners(link.tb_frame.f_code.co_filename):
                file, line = link.tb_frame.f_code.co_filename, link.tb_lineno
            link = link.tb_next
        if isinstance(error, SyntaxError) and self.is_learners(error.filename or ""):
            file, line, text = error.filename or file, error.lineno, error.msg
        return {
            "error": f"{type(error).__name__}: {text}".removesuffix(": ")[:MAX_TEXT],
            "file": os.path.basename(file),
            "line": line or None,
            "source": linecache.getline(self.source_file if file == self.path else file, line or 0).strip()[
                :MAX_TEXT
            ],
            "compiled": self.code is not None,
        }


def main() -> NoReturn:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    waiting: SimpleQueue[Json] = SimpleQueue()
    host, read_line = Host(json.loads(requests.readline())), input
    # A prompt is no part of the answer, and a portable build has no `exit` of its own.
    vars(builtins).update(input=lambda prompt="": read_line(), exit=sys.exit, quit=sys.exit)

    def serve() -> None:
        reply: Json = {}
        try:
            while True:
                replies.write(json.dumps(reply).encode() + b"\n")
                replies.flush()
                reply = host.answer(waiting.get())
        finally:
            os._exit(1)

    gc.freeze()
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=serve).start()
    for line in requests:
        waiting.put(json.loads(line))
    # Meiro has gone, perhaps killed, so nobody else is left to end an endless loop. Windows has its job.
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    main()
