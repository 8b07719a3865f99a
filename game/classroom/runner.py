"""Runs one program in a process and a temporary folder of its own, within limits."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from game.classroom import child
from game.classroom.child import Json
from game.classroom.process_group import MAX_MEMORY
from game.core.messages import MeiroError

if sys.platform == "win32":
    from game.classroom.windows_job import ProcessGroup
else:
    from game.classroom.process_group import ProcessGroup

MAX_SECONDS = 3.0  # of CPU time for one maze
RETRY_SECONDS = 0.2  # for a program that has run out of time before, on top of what it needs to start
START_SECONDS = 30.0
MAX_OUTPUT = 32 * 2**20
KEPT_OUTPUT = 4096  # bytes, from the end
POLL_SECONDS = 0.05
# These keep the order of sets the same from run to run, plots off the screen, and numpy on one core.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}


def child_command() -> list[str]:
    if getattr(sys, "frozen", False):  # In a portable build, the executable is Meiro itself.
        return [sys.executable, child.FLAG]
    return [sys.executable, "-P", child.__file__]


class Runner:
    """`on_wait` is called often, and can cancel the work by raising."""

    def __init__(self, path: Path, on_wait: Callable[[], None], source: str | bytes | None = None) -> None:
        self._path, self._on_wait = path.absolute(), on_wait
        self._temporary = tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True)
        self._folder = Path(self._temporary.name)
        if source is not None:
            content = source if isinstance(source, bytes) else source.encode(errors="replace")
            (self._folder / child.SOURCE).write_bytes(content)
        self._group: ProcessGroup | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._startup: dict[str, float] = {}  # how long the first request of each style took

    def close(self) -> None:
        self._end()
        self._temporary.cleanup()

    def restart(self) -> None:
        """The next request gets a new process."""
        self._end()

    def ask(self, request: Json, patient: bool = True) -> Json:
        """The child's reply, or the `limit` that was passed, or the `status` with which the process ended."""
        self._on_wait()
        if not self._group:
            self._start()
        began = time.monotonic()
        hurried = min(MAX_SECONDS, RETRY_SECONDS + 3 * max(self._startup.values(), default=0))
        reply = self._exchange(request, MAX_SECONDS if patient else hurried)
        if "limit" not in reply:
            self._startup.setdefault(request["style"], time.monotonic() - began)
        return reply | {"output": self.written(child.OUTPUT), "errors": self.written(child.ERRORS)}

    def written(self, name: str, most: int = KEPT_OUTPUT) -> str:
        """The end of one of the child's files."""
        with suppress(OSError), (self._folder / name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read(most).decode(errors="replace")
        return ""

    def _start(self) -> None:
        for name in (child.OUTPUT, child.ERRORS):  # They may be over the limit from the last process.
            with suppress(OSError):
                (self._folder / name).write_bytes(b"")
        try:
            (working := self._folder / "work").mkdir(exist_ok=True)
            self._group = ProcessGroup(
                child_command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=working,
                env=os.environ | ENVIRONMENT,
            )
        except OSError as error:
            raise MeiroError("a process for the program could not be started") from error
        self._replies = SimpleQueue()
        threading.Thread(target=_relay, args=(self._group.process.stdout, self._replies), daemon=True).start()
        if self._exchange(str(self._path), START_SECONDS):
            raise MeiroError("a process for the program could not be started")

    def _exchange(self, request: Json | str, seconds: float) -> Json:
        assert self._group and self._group.process.stdin
        process = self._group.process
        with suppress(OSError):  # If the process has ended, its status is the reply.
            self._group.process.stdin.write(json.dumps(request).encode() + b"\n")
            self._group.process.stdin.flush()
        reply = self._wait(self._group, seconds)
        if reply is None or "limit" in reply or reply.get("spent"):
            self._end()
        return {"status": process.returncode, "ended": True} if reply is None else reply

    def _wait(self, group: ProcessGroup, seconds: float) -> Json | None:
        """Time spent waiting for a busy machine is not counted. Time spent asleep counts for half."""
        spent, before = 0.0, None
        while spent <= seconds:
            with suppress(Empty):
                line = self._replies.get(timeout=POLL_SECONDS)
                if self._printed_too_much():
                    return {"limit": "output"}
                return json.loads(line) if line else None
            self._on_wait()
            usage = group.usage()
            if usage.memory > MAX_MEMORY:
                return {"limit": "memory"}
            if self._printed_too_much():
                return {"limit": "output"}
            used = 0.0 if before is None else max(0.0, usage.seconds - before)
            spent += used if used or usage.runnable else POLL_SECONDS / 2
            before = usage.seconds
        return {"limit": "time"}

    def _printed_too_much(self) -> bool:
        with suppress(OSError):
            return (
                sum((self._folder / name).stat().st_size for name in (child.OUTPUT, child.ERRORS))
                > MAX_OUTPUT
            )
        return False

    def _end(self) -> None:
        if group := self._group:
            self._group = None
            group.end()
            group.process.wait()
            with suppress(OSError):
                assert group.process.stdin
                group.process.stdin.close()


def _relay(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    """Windows can't wait on a pipe with a time limit, so a thread does the reading."""
    with pipe:
        for line in pipe:
            replies.put(line if line.endswith(b"\n") else b"")
    replies.put(b"")
