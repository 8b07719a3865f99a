"""What is recorded of a command: its exit code, and the maze or the JSON that it prints, if any."""

import io
import json
from contextlib import redirect_stdout
from hashlib import sha256

from game import load
from game.cli import main

MAZE, NOTHING = "maze", "-"


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def outcome(arguments, kept):
    """`kept` is MAZE, NOTHING, or the names of the JSON fields with commas between. Others may be added."""
    with redirect_stdout(io.StringIO()) as printed:
        status = main(arguments)
    if kept == NOTHING:
        return status, NOTHING
    if kept == MAZE:
        return status, digest(str(load(printed.getvalue())))
    fields = json.loads(printed.getvalue())
    return status, digest(json.dumps([fields[name] for name in kept.split(",")]))
