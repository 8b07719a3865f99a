"""Runs one program in a process and a temporary folder of its own, within limits."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from types import UnionType
from typing import IO, NoReturn

from game.classroom import allowance, child, host
from game.classroom.host import Json
from game.classroom.process_group import MAX_MEMORY
from game.core.messages import MeiroError, Message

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
# In the line that a shell is given.
COMPILER = re.compile(r"(^|[ /;])(g?cc|[gc]\+\+|clang(\+\+)?|rustc|make) ")
MAX_REPLY = 4 * 2**20
REPLY_FIELDS: dict[str, type | UnionType] = {
    **dict.fromkeys(["error", "file", "source", "text", "limit"], str),
    **dict.fromkeys(["status", "lines"], int),
    **dict.fromkeys(["failures", "endless"], list),
    "line": int | None,
}
COMES_WITH = {"error": {"file", "line", "source", "undecodable"}, "value": {"text"}, "ended": {"status"}}
START_CHILD = (
    "import sys; sys.path[:0] = sys.argv[1:]; from game.classroom import child; del sys.path[0]; child.main()"
)


@dataclass(frozen=True)
class Setup:
    """A program, and how it is to be run."""

    path: Path
    source: str | bytes | None = None  # to be run in place of the file's own
    is_notebook: bool = False
    command: Sequence[str] = ()  # for another language
    files: allowance.OwnFiles | None = None  # None for a file that was named by itself
    is_confined: bool = True
    fork: Callable[[], NoReturn] | None = None  # to be called in a copy of this process


def child_command() -> list[str]:
    if getattr(sys, "frozen", False):  # In a portable build, the executable is Meiro itself.
        return [sys.executable, child.FLAG]
    return [sys.executable, "-P", "-c", START_CHILD, str(Path(child.__file__).parents[2])]


@cache
def can_confine() -> bool:
    with closing(Runner(Setup(Path("probe.py"), source="", files={}), lambda: None)) as runner:
        try:
            runner.ask({"style": "script", "input": ""})
        except MeiroError:
            return False
    return True


class Runner:
    """`on_wait` is called often, and can cancel the work by raising."""

    def __init__(self, setup: Setup, on_wait: Callable[[], None]) -> None:
        self._setup, self._on_wait = setup, on_wait
        self._temporary = tempfile.TemporaryDirectory(prefix="meiro-", ignore_cleanup_errors=True)
        self._folder = Path(self._temporary.name).resolve()
        self._group: ProcessGroup | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._startup: dict[str, float] = {}  # how long the first request of each style took
        self.endless: list[int] = []  # a notebook's statements that are to be passed over
        self.path, self._working = setup.path.absolute(), self._folder / "work"
        self._root = self.path.parent  # of the pupil's files
        self._lay_out()
        self._own_names = None if setup.fork else [path.name for path in self._working.iterdir()]
        self.command = [word.replace(str(setup.path.absolute()), str(self.path)) for word in setup.command]

    def _lay_out(self) -> None:
        setup = self._setup
        for name in ("work", "home"):
            (self._folder / name).mkdir()
        for name in (*host.STREAMS, host.READS, child.OUTSIDE):
            (self._folder / name).touch()
        if setup.source is not None:
            source = (
                setup.source if isinstance(setup.source, bytes) else setup.source.encode(errors="replace")
            )
            (self._folder / host.SOURCE).write_bytes(source)
        if setup.fork:
            self._working = Path.cwd()  # where the notebook's data files are
        if setup.files is None and not setup.is_confined:
            return
        files = allowance.files_named_by(setup.path) if setup.files is None else setup.files
        own = {place: file for place, file in files.items() if file == setup.path}
        allowance.copy_files({**own, **files}, self._working)
        if own or not setup.command:
            self.path = self._working / next(iter(own), setup.path.name)
            self._root, self._working = self._working, self.path.parent
            self._working.mkdir(parents=True, exist_ok=True)

    def _greeting(self) -> Json:
        """The program may write in the files that we read, but can't put a link in the place of one."""
        setup, folder = self._setup, self._folder
        greeting: Json = {"path": str(self.path), "folder": str(folder), "is_notebook": setup.is_notebook}
        greeting |= {"root": str(self._root), "working": str(self._working), "own_names": self._own_names}
        if setup.is_confined:
            writable = [folder / name for name in ("work", "home", *host.STREAMS, host.READS)]
            greeting["writable"] = [*map(str, writable), os.devnull]
            # The pupil chose the file's name, so only the rest is the teacher's word.
            typed = [word.replace(str(setup.path.absolute()), "") for word in setup.command[1:]]
            greeting["compiles"] = any(map(COMPILER.search, typed))
            greeting["readable"] = [*allowance.readable(self.command), str(folder / host.SOURCE)]
        return greeting

    def close(self) -> None:
        self._end()
        try:
            self._temporary.cleanup()
        except RecursionError:  # The program has nested more folders than Python can remove.
            subprocess.run(["/bin/rm", "-rf", self._folder], check=False)

    def restart(self) -> None:
        """The next request gets a new process."""
        self._end()

    def ask(self, request: Json, patient: bool = True, extra_seconds: float = 0) -> Json:
        """The child's reply, or the `limit` that was passed, or the `status` with which the process ended."""
        self._on_wait()
        if self._setup.fork and not request.get("again"):  # Only a new copy has the variables as they were.
            self._end()
        if not self._group:
            self._start()
        began = time.monotonic()
        hurried = min(MAX_SECONDS, RETRY_SECONDS + 3 * max(self._startup.values(), default=0))
        seconds = (MAX_SECONDS if patient else hurried) + extra_seconds
        reply = self._exchange(request | {"endless": self.endless}, seconds)
        if "limit" not in reply:
            self._startup.setdefault(request["style"], time.monotonic() - began)
        return reply | {"output": self.written(host.OUTPUT), "errors": self.written(host.ERRORS)}

    def written(self, name: str, most: int = KEPT_OUTPUT) -> str:
        """The end of one of the child's files."""
        with suppress(OSError), (self._folder / name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read(most).decode(errors="replace")
        return ""

    def _start(self) -> None:
        for name in (host.OUTPUT, host.ERRORS):  # They may be over the limit from the last process.
            with suppress(OSError):
                (self._folder / name).write_bytes(b"")
        try:
            self._group = self._new_group()
        except OSError as error:
            raise MeiroError("a process for the program could not be started") from error
        self._replies = SimpleQueue()
        threading.Thread(target=_relay, args=(self._group.process.stdout, self._replies), daemon=True).start()
        reply = self._exchange(self._greeting(), START_SECONDS)
        if "unconfined" in reply:
            why = Message("a trial could still reach a file outside its folder")
            if reply["unconfined"]:
                why = Message("the system said: {fault}", fault=reply["unconfined"])
            raise MeiroError(
                "programs can't be confined on this computer, so none was run ({why}). "
                "If you trust them, add --unconfined",
                why=why,
            )
        if reply:
            raise MeiroError("a process for the program could not be started")

    def _new_group(self) -> ProcessGroup:
        if self._setup.fork and sys.platform != "win32":
            return ProcessGroup(self._setup.fork)
        environment = os.environ | allowance.SETTINGS
        if self._setup.is_confined:
            environment = allowance.environment(self._folder / "home", self.command)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return ProcessGroup(child_command(), cwd=self._folder / "work", env=environment, **pipes)

    def _exchange(self, request: Json, seconds: float) -> Json:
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
                return _parsed(line)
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
                sum((self._folder / name).stat().st_size for name in (host.OUTPUT, host.ERRORS)) > MAX_OUTPUT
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


def _parsed(line: bytes) -> Json | None:
    """The program shares the child's process, so it can write anything in place of a reply."""
    with suppress(ValueError, RecursionError):
        if _is_reply(reply := json.loads(line)):
            return dict(reply)
    return None


def _is_reply(reply: object) -> bool:
    if not isinstance(reply, dict):
        return False
    if not all(isinstance(value, REPLY_FIELDS.get(name, object)) for name, value in reply.items()):
        return False
    if not all(reply.keys() >= others for name, others in COMES_WITH.items() if name in reply):
        return False
    return all(_is_reply(each) and "error" in each for each in reply.get("failures", []))


def _relay(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    """Windows can't wait on a pipe with a time limit, so a thread does the reading."""
    with pipe:
        while (line := pipe.readline(MAX_REPLY)).endswith(b"\n"):
            replies.put(line)
    replies.put(b"")
