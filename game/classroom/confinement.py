"""How a process gives up, for good and for all that it starts, everything but its own files.

The operating system enforces it, and an audit hook only puts a refusal into plain words. This runs in the
learner's process, so it imports only the standard library.
"""

import ctypes
import errno
import json
import os
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

REFUSAL = "Meiro allows no files but the program's own, and no network"


def confine(readable: Sequence[str], writable: Sequence[str], compiles: bool) -> None:
    """Raises an OSError if the system can't. Call it before any thread is started."""
    if sys.platform == "linux":
        _confine_on_linux(readable, writable, compiles)
    elif sys.platform == "darwin":
        _confine_on_macos(readable, writable)


def can_reach(path: str) -> bool:
    """The probe: whether a file can still be read or written."""
    for flags in (os.O_RDONLY, os.O_WRONLY):
        with suppress(PermissionError):
            os.close(os.open(path, flags))
            return True
    return False


# Linux. Landlock guards the files (landlock(7)), and a seccomp filter the rest (seccomp(2)).


CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every processor
ASK_VERSION = PATH_BENEATH = 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE, MAKE_FILE = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 5, 1 << 8
MAKE_DEVICES, TRUNCATE = 1 << 6 | 1 << 11, 1 << 14
RIGHTS_SINCE = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}  # how many rights each version of Landlock knows
SCOPES_SINCE, SIGNALS_AND_ABSTRACT_SOCKETS = 6, 0b11
LOCAL_SOCKETS_SINCE = 9  # Before it, a socket could reach the desktop's services, which run anything.

SET_NO_NEW_PRIVILEGES, SET_SECCOMP, MODE_FILTER = 38, 22, 2
LOAD, AND, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, (16, 24, 32)  # places in a call's description
ALLOW, PRETEND, REFUSE = 0x7FFF0000, 0x50000, 0x50000 | errno.EACCES  # To pretend is to return 0.
X32_CALLS = 0x40000000
AF_UNIX, SOCK_STREAM, SOCK_SEQPACKET, SOCKET_TYPE = 1, 1, 5, 0xF

PROCESSORS = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# The numbers of the system calls, for each of those processors.
SOCKET, SOCKETPAIR = (41, 198), (53, 199)
CHMOD = (90, 1), (53, 2)  # as a linker calls it, and which argument is the mode
PRETENDED = {
    # A process must stay in the group that is ended.
    "setsid, setpgid": ([112, 109], [157, 154]),
    # Landlock would let these change any file. Copying a file calls them, so they must not fail.
    "chmod": ([90, 91, 268, 452], [52, 53, 452]),
    "chown": ([92, 93, 94, 260], [54, 55]),
    "utime": ([132, 235, 261, 280], [88]),
    "setxattr": ([188, 189, 190, 463, 469], [5, 6, 7, 463, 469]),
    "removexattr": ([197, 198, 199, 466], [14, 15, 16, 466]),
}
REFUSED = {
    "truncate, which Landlock's first versions miss": ([76], [45]),
    "io_uring, which makes sockets too": ([425], [425]),
    "the user's keys": ([248, 249, 250], [217, 218, 219]),
    "other programs' memory and queues": (
        [29, 30, 31, 64, 68, 69, 70, 71],
        [*range(186, 191), 194, 195, 196],
    ),
}


def _call(function: Any, *arguments: int | bytes) -> int:
    result: int = function(*(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _confine_on_linux(readable: Sequence[str], writable: Sequence[str], compiles: bool) -> None:
    if sys.platform != "linux" or os.uname().machine not in PROCESSORS:
        raise OSError(errno.ENOSYS, "an unknown processor")
    libc = ctypes.CDLL(None, use_errno=True)
    version = _call(libc.syscall, CREATE_RULESET, 0, 0, ASK_VERSION)
    known = (1 << max(count for since, count in RIGHTS_SINCE.items() if since <= version)) - 1
    scopes = SIGNALS_AND_ABSTRACT_SOCKETS if version >= SCOPES_SINCE else 0
    handled = struct.pack("=QQQ", known, 0, scopes)
    ruleset = _call(libc.syscall, CREATE_RULESET, handled, len(handled), 0)
    rules = dict.fromkeys([*readable, "/proc/self"], EXECUTE | READ_FILE | READ_DIR)
    rules |= dict.fromkeys(writable, known & ~MAKE_DEVICES)
    rules["/dev/shm"] = MAKE_FILE | READ_FILE | WRITE_FILE | REMOVE_FILE  # the locks of `multiprocessing`
    for path, rights in rules.items():
        if os.path.exists(path):
            if not os.path.isdir(path):
                rights &= EXECUTE | READ_FILE | WRITE_FILE | TRUNCATE
            place = os.open(path, os.O_PATH)
            _call(libc.syscall, ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
            os.close(place)
    _call(libc.prctl, SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call(libc.syscall, RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)

    os.umask(0o077)
    steps = _filter(os.uname().machine, version >= LOCAL_SOCKETS_SINCE, compiles)
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in steps))
    _call(libc.prctl, SET_SECCOMP, MODE_FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)
    if version < LOCAL_SOCKETS_SINCE and sys.version_info >= (3, 14):
        import _socket

        del _socket.SCM_RIGHTS  # `multiprocessing` then starts its workers without a socket.


def _filter(processor: str, allows_local_sockets: bool, compiles: bool) -> list[tuple[int, int, int, int]]:
    """Each step is an operation, how many steps to skip if it is true and if it is false, and a value."""

    def if_it_is(value: int, verdict: int) -> list[tuple[int, int, int, int]]:
        return [(JUMP_IF_EQUAL, 0, 1, value), (RETURN, 0, 0, verdict)]

    column, refuse = list(PROCESSORS).index(processor), (RETURN, 0, 0, REFUSE)
    steps = [(LOAD, 0, 0, ARCHITECTURE), (JUMP_IF_EQUAL, 1, 0, PROCESSORS[processor]), refuse]
    steps += [(LOAD, 0, 0, NUMBER), (JUMP_IF_AT_LEAST, 0, 1, X32_CALLS), refuse]
    if compiles:  # A linker makes its output executable, which with our umask is for the owner alone.
        number, mode = CHMOD[column]
        tests = [(LOAD, 0, 0, ARGUMENTS[mode]), *if_it_is(0o700, ALLOW), (RETURN, 0, 0, PRETEND)]
        steps += [(JUMP_IF_EQUAL, 0, len(tests), number), *tests]
    for calls, verdict in ((PRETENDED, PRETEND), (REFUSED, REFUSE)):
        for numbers in calls.values():
            for number in numbers[column]:
                steps += if_it_is(number, verdict)
    socket = [(LOAD, 0, 0, ARGUMENTS[0]), *if_it_is(AF_UNIX, ALLOW if allows_local_sockets else REFUSE)]
    # A pair of datagram sockets could send to any other.
    pair = [(LOAD, 0, 0, ARGUMENTS[1]), (AND, 0, 0, SOCKET_TYPE)]
    pair += if_it_is(SOCK_STREAM, ALLOW) + if_it_is(SOCK_SEQPACKET, ALLOW)
    for number, tests in ((SOCKET[column], socket), (SOCKETPAIR[column], pair)):
        steps += [(JUMP_IF_EQUAL, 0, len(tests) + 1, number), *tests, refuse]
    return [*steps, (RETURN, 0, 0, ALLOW)]


# macOS has a sandbox that takes its rules as text.


MACOS_RULES = """(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/"))
(allow file-read* file-map-executable {readable} {writable})
(allow file-write* network* {writable})
"""


def _confine_on_macos(readable: Sequence[str], writable: Sequence[str]) -> None:
    def listed(paths: Sequence[str]) -> str:
        return " ".join(
            f"(subpath {json.dumps(os.path.realpath(path), ensure_ascii=False)})" for path in paths
        )

    rules = MACOS_RULES.format(readable=listed(readable), writable=listed(writable))
    fault = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(os.fsencode(rules), ctypes.c_uint64(0), ctypes.byref(fault)):
        raise OSError(errno.ENOSYS, os.fsdecode(fault.value or b""))


# The audit hook. The events are listed at https://docs.python.org/3/library/audit_events.html


READS = {"open", "os.listdir", "os.scandir"}
WRITES = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.chmod", "shutil.rmtree"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname"}


def explain_refusals(readable: Sequence[str], writable: Sequence[str]) -> None:
    def prefixes(paths: Sequence[str]) -> tuple[str, ...]:
        return tuple(os.path.join(os.path.realpath(path), "") for path in paths)

    may_read, may_write = prefixes([*readable, *writable, "/proc/self"]), prefixes(writable)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in LOOKUPS or (event == "socket.__new__" and arguments[1] not in (AF_UNIX, -1)):
            raise PermissionError(REFUSAL)
        if (event in READS or event in WRITES) and isinstance(arguments[0], str | bytes | os.PathLike):
            writes = event in WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
            path = os.path.realpath(os.fsdecode(arguments[0]))
            is_stream = path.startswith(("/proc/", "/dev/"))  # such as /dev/stdin; the system will judge
            is_allowed = is_stream or os.path.join(path, "").startswith(may_write if writes else may_read)
            # Reading a file that is not there gives the usual error, which libraries expect.
            if not is_allowed and (writes or os.path.exists(path)):
                raise PermissionError(REFUSAL)

    sys.addaudithook(hook)
