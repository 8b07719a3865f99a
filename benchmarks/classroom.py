"""Checking the programs of a whole class."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measuring import Row, at_most, seconds

PUPILS, LIMIT_SECONDS = 40, 60


def rows() -> Iterator[Row]:
    samples = import_module("tests.classroom.programs")  # by name, because the tests have no annotations
    others = zip(cycle((samples.RIGHT_SCRIPTS | samples.RIGHT_FUNCTIONS).values()), samples.WRONG.values())
    sources = [*samples.SLOW.values(), samples.ENDLESS, *(source for pair in others for source in pair)]
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(islice(sources, PUPILS)):
            Path(folder, f"{number}.py").write_text(source, "utf-8")
        command = [sys.executable, "main.py", "check", folder]
        time = seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=False))
    what = f"`check`, {PUPILS} programs of which {len(samples.SLOW) + 1} never finish"
    yield at_most(what, time, "the limit", LIMIT_SECONDS, 1)
