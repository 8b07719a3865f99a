"""A process together with all that it starts, measured and ended as one. Windows has `windows_job`."""

import os
import signal
import subprocess
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

MAX_MEMORY = 2**30


class Usage(NamedTuple):
    seconds: float  # of CPU time
    memory: int
    runnable: bool = False  # it is waiting only for its turn on a busy machine


class Fork:
    """A copy of this process, with as much of `subprocess.Popen` as a `Runner` uses."""

    def __init__(self, main: Callable[[], NoReturn]) -> None:
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        with warnings.catch_warnings(action="ignore"):  # about threads, which every notebook has
            self.pid = os.fork()
        if not self.pid:
            try:
                os.setsid()
                os.dup2(their_input, 0)
                os.dup2(their_output, 1)
                main()
            finally:
                os._exit(1)
        os.close(their_input)
        os.close(their_output)
        self.stdin, self.stdout = os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb")
        self.returncode = 0

    def wait(self) -> None:
        os.kill(self.pid, signal.SIGKILL)  # It may have been too young to have a group that could be ended.
        self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class ProcessGroup:
    def __init__(self, command: list[str] | Callable[[], NoReturn], **options: Any) -> None:
        self.process: subprocess.Popen[bytes] | Fork
        if callable(command):
            self.process = Fork(command)
        else:
            self.process = subprocess.Popen(command, start_new_session=True, **options)
        self._inherited: int | None = None if callable(command) else 0  # memory that is not the program's
        # If Meiro is killed, as when its terminal is closed, this pipe closes and the shell ends the group.
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -s KILL -- -{self.process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def usage(self) -> Usage:
        members = (
            _from_proc(self.process.pid) if Path("/proc/self/stat").exists() else _from_ps(self.process.pid)
        )
        memory = sum(each.memory for each in members)
        if self._inherited is None:
            self._inherited = memory
        return Usage(
            sum(each.seconds for each in members),
            memory - self._inherited,
            any(each.runnable for each in members),
        )

    def end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second if all have exited
            os.killpg(self.process.pid, signal.SIGKILL)
        self._guard.kill()
        self._guard.communicate()


def _stat(folder: Path) -> list[bytes]:
    """The fields of proc(5) from the third on. The second is a name, which may hold spaces."""
    return (folder / "stat").read_bytes().rpartition(b")")[2].split()


def _from_proc(group: int) -> list[Usage]:
    members = []
    for folder in Path("/proc").iterdir():
        with suppress(OSError, IndexError):  # A process can end at any moment.
            if folder.name.isdigit() and os.getpgid(int(folder.name)) == group:
                fields = _stat(folder)
                seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
                runnable = any(_stat(thread)[0] == b"R" for thread in (folder / "task").iterdir())
                members.append(Usage(seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE"), runnable))
    return members


def _from_ps(group: int) -> list[Usage]:
    command = ["ps", "-A", "-o", "pgid=", "-o", "time=", "-o", "rss=", "-o", "state="]
    listing = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    members = []
    for number, clock, kilobytes, state in map(str.split, listing.splitlines()):
        if int(number) == group:
            seconds = sum(float(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))
            members.append(Usage(seconds, int(kilobytes) * 1024, state.startswith("R")))
    return members
