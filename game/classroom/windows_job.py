"""What `process_group` does, done on Windows with a job object."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_void_p
from typing import Any

from game.classroom.process_group import MAX_MEMORY, Usage

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
LIMIT_JOB_MEMORY, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000
BASIC_ACCOUNTING, EXTENDED_LIMITS = 1, 9
TICKS_PER_SECOND = 10**7
BUSY_SHARE = 0.9
STARVED_SECONDS = 10  # Windows gives a turn to any thread that has waited for about four seconds.

kernel32, ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
kernel32.CreateJobObjectW.restype = c_void_p


class Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION"""

    _fields_ = (("user", c_int64), ("kernel", c_int64), ("period", c_int64 * 2), ("counts", c_uint32 * 4))


class Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
        ("io", c_int64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peak_process_memory", c_size_t),
        ("peak_job_memory", c_size_t),
    )


@contextmanager
def _system_libraries() -> Iterator[None]:
    """A portable build looks for DLLs in its own folder first, and a program that it starts would too."""
    build_folder = getattr(sys, "_MEIPASS", None)
    if build_folder is None:
        yield
        return
    kernel32.SetDllDirectoryW(None)
    try:
        yield
    finally:
        kernel32.SetDllDirectoryW(build_folder)


def _machine_times() -> tuple[int, int]:
    """The ticks for which all cores together have been busy, and the ticks in all."""
    idle, kernel, user = c_int64(), c_int64(), c_int64()
    kernel32.GetSystemTimes(ctypes.byref(idle), ctypes.byref(kernel), ctypes.byref(user))
    total = kernel.value + user.value  # The kernel's time includes the idle time.
    return total - idle.value, total


class ProcessGroup:
    def __init__(self, command: list[str], **options: Any) -> None:
        self._job = c_void_p(kernel32.CreateJobObjectW(None, None))
        flags = LIMIT_JOB_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
        limits = Limits(flags=flags, job_memory=MAX_MEMORY)
        size = ctypes.sizeof(limits)
        if not kernel32.SetInformationJobObject(self._job, EXTENDED_LIMITS, ctypes.byref(limits), size):
            raise ctypes.WinError(ctypes.get_last_error())
        # A virtual environment's python.exe starts the real one at once, so it must be in the job first.
        flags = CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
        with _system_libraries():
            self.process: subprocess.Popen[bytes] = subprocess.Popen(command, creationflags=flags, **options)
        handle = c_void_p(int(vars(self.process)["_handle"]))
        if not kernel32.AssignProcessToJobObject(self._job, handle):
            self.process.kill()
            raise ctypes.WinError(ctypes.get_last_error())
        ntdll.NtResumeProcess(handle)
        self._machine, self._seconds, self._last_ran = _machine_times(), 0.0, time.monotonic()

    def usage(self) -> Usage:
        """Memory is left out, because the job itself refuses any beyond the limit."""
        spent = Accounting()
        size = ctypes.sizeof(spent)
        kernel32.QueryInformationJobObject(self._job, BASIC_ACCOUNTING, ctypes.byref(spent), size, None)
        seconds = (spent.user + spent.kernel) / TICKS_PER_SECOND
        if seconds > self._seconds:
            self._seconds, self._last_ran = seconds, time.monotonic()
        # A job does not say whether its threads are ready to run. With a core idle, they would be running.
        before, self._machine = self._machine, _machine_times()
        busy, total = (now - then for now, then in zip(self._machine, before, strict=True))
        ran_lately = time.monotonic() - self._last_ran < STARVED_SECONDS
        return Usage(seconds, 0, runnable=ran_lately and busy >= BUSY_SHARE * total)

    def end(self) -> None:
        kernel32.TerminateJobObject(self._job, 1)
        kernel32.CloseHandle(self._job)
