"""The launch of the portable build that is in dist/. Linux only, and it needs a display."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, at_most
from scripts.build_portable import ROOT, archive_path

WHAT, ROUNDS = "launch of the portable build, to first frame and sound", 9


def _launch_seconds(command: list[str], folder: Path) -> float:
    """A build can't be patched to report its first frame. The game opens its sound device after that frame,
    so SDL is given a file for a device, and the file's appearance ends the timing."""
    sound = folder / "sound.raw"
    sound.unlink(missing_ok=True)
    settings = {"MEIRO_HOME": str(folder), "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)}
    began = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as game:
        while not sound.exists():
            if game.poll() is not None:
                raise SystemExit("The game did not stay open.")
            time.sleep(0.001)
        seconds = time.perf_counter() - began
        game.kill()
    return seconds


def rows() -> Iterator[Row]:
    if not archive_path().exists():
        yield Row(WHAT, "skipped", "", "no build: run `python -m scripts.build_portable`", "", True)
        return
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as on a player's second start
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["tar", "-xf", archive_path(), "--strip-components=1"], cwd=folder, check=True)
        commands = [str(folder / "meiro")], [sys.executable, str(ROOT / "main.py")]
        rounds = [[_launch_seconds(command, folder) for command in commands] for _ in range(ROUNDS)]
    built, checkout = map(min, zip(*rounds, strict=True))
    yield at_most(WHAT, built, "the same from a checkout", checkout, 1.5)
