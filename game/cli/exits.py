"""How a command ends: its exit code, and output that may be closed, full or no longer read."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from game.core.messages import CrashError, MeiroError
from game.i18n.translations import explain

# Standard output and standard error, which may be closed, full, or no longer read.


class GuardedStream:
    """Drops whatever follows a failed write, so that a command still reaches its own exit code.

    If the stream is essential, the failure is raised as well, unless it is only that the reader has gone.
    """

    def __init__(self, stream: TextIO | None, is_essential: bool) -> None:
        self._stream, self._is_essential = stream, is_essential
        self.has_failed = False
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in its legacy code page, which may have no Japanese.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")

    def write(self, text: str) -> int:
        try:
            if self._stream is None:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            if self._stream:
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _fail(self, error: OSError) -> None:
        self.has_failed = True
        if self._stream:
            # Python flushes what is left once more on its way out, so give it somewhere to write.
            with suppress(OSError), open(os.devnull, "wb") as sink:  # noqa: PTH123
                os.dup2(sink.fileno(), self._stream.fileno())
        if self._is_essential and not _is_closed_pipe(error):
            raise MeiroError("the output cannot be written ({cause})", cause=error.strerror) from None


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def is_output_read() -> bool:
    """False once the reader has gone, as after `| head`."""
    return not getattr(sys.stdout, "has_failed", False)


@contextmanager
def guarded_streams() -> Iterator[None]:
    # A closed stream's descriptor would go to the next file opened, and C libraries would print into that.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    output, errors = GuardedStream(sys.stdout, True), GuardedStream(sys.stderr, False)
    with redirect_stdout(output), redirect_stderr(errors):
        yield


# Exit codes, and which of them each kind of failure gets.

SUCCESS, NO_ROUTE, BAD_INPUT = 0, 1, 2
CHECK_FAILED = 1
CRASHED = 70  # EX_SOFTWARE. Python's own code for a traceback is 1, which would mean "no route".


def exit_code_of(command: Callable[[], int]) -> int:
    with guarded_streams():
        try:
            try:
                return command()
            finally:
                sys.stdout.flush()  # Python's own flush at exit is too late to report a failure.
        except CrashError as crash:
            from game.ui.crash import show_crash

            _report(crash)
            show_crash(crash)
            return BAD_INPUT if isinstance(crash.__cause__, MemoryError) else CRASHED
        except MeiroError as error:
            _report(error)
            return BAD_INPUT
        except OSError as error:
            cause = error.strerror or str(error)
            _report(MeiroError("{name}: {cause}", name=error.filename or type(error).__name__, cause=cause))
            return BAD_INPUT
        except MemoryError:
            pass  # It is reported below, once the traceback has let go of what filled the memory.
        except Exception as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # Python 3.11 wraps one that lands in a class
                raise KeyboardInterrupt from None
            sys.excepthook(type(error), error, error.__traceback__)
            return CRASHED
        _report(MeiroError("there is not enough memory for this maze"))
        return BAD_INPUT


def _report(error: MeiroError) -> None:
    from game.i18n.phrases import printable

    print(f"meiro: {printable(explain(error))}", file=sys.stderr)
