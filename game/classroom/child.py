"""The process in which a learner's program runs. It needs only the standard library, to start quickly.

It confines itself, and then reads requests and writes replies, each a line of JSON.
"""

import builtins
import gc
import json
import os
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from typing import NoReturn

from game.classroom.host import Host, Json
from game.classroom.notebook_host import NotebookHost

FLAG = "--as-checked-program"  # makes a portable build of Meiro act as this process
OUTSIDE = "outside"  # A file beside the working folder. A confined process can't open it.
STACK_BYTES = 120 * 2**20
MAX_FILE_BYTES = 256 * 2**20


def confine(greeting: Json) -> str | None:
    """Return None if the process is now confined, and otherwise what the system said, if anything."""
    from game.classroom import confinement

    try:
        confinement.confine(greeting["readable"], greeting["writable"], greeting["compiles"])
    except OSError as error:
        return str(error.strerror)
    if confinement.can_reach(os.path.join(greeting["folder"], OUTSIDE)) or sys.platform == "win32":
        return ""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
    confinement.explain_refusals(greeting["readable"], greeting["writable"])
    return None


def deepen_stacks() -> None:
    threading.stack_size(STACK_BYTES)
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(
                resource.RLIMIT_STACK, (STACK_BYTES, resource.getrlimit(resource.RLIMIT_STACK)[1])
            )


def main(cells: Collection[str] = ()) -> NoReturn:
    """The program runs on the main thread, which is the only one that may handle signals.

    `cells` names the files of a live function, which are the learner's wherever they lie.
    """
    requests, replies, process = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.getpid()
    greeting, read_line = json.loads(requests.readline()), input
    if "readable" in greeting and (fault := confine(greeting)) is not None:
        replies.write(json.dumps({"unconfined": fault}).encode() + b"\n")
        replies.flush()
        os._exit(0)
    os.chdir(greeting["working"])
    host = (NotebookHost if greeting["is_notebook"] else Host)(greeting, cells)
    # A prompt is no part of the answer, and a portable build has no `exit` of its own.
    vars(builtins).update(input=lambda prompt="": read_line(), exit=sys.exit, quit=sys.exit)
    vars(sys).update(setrecursionlimit=host.limit_recursion)
    deepen_stacks()
    gc.freeze()
    reply: Json = {}
    try:
        while os.getpid() == process:  # A copy made by `os.fork` must not answer too.
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            reply = host.answer(json.loads(requests.readline()))
    finally:
        os._exit(0)
