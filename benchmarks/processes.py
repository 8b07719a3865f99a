"""The real program in a process of its own. Linux only, and the window's rows need a display."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.measuring import Row, at_most, best_of, faster, sample
from benchmarks.solvers import agreed
from game import solve

ROOT = Path(__file__).resolve().parent.parent
MEIRO = "import sys; from game.cli import main; main()"
WITHOUT_FAST = "import sys; sys.modules['numba'] = None; "
UNTIL_FIRST_FRAME = (
    "import os, pygame; flip = pygame.display.flip; pygame.display.flip = lambda: (flip(), os._exit(0)); "
)
BARE_WINDOW = "pygame.display.init(); pygame.display.set_mode((1280, 720)); pygame.display.flip()"
THEN_PEAK = "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
SETTLE_SECONDS, IDLE_SECONDS = 3, 10


def _command(code: str, *arguments: object) -> list[str]:
    return [sys.executable, "-c", code, *map(str, arguments)]


def _output(code: str, *arguments: object) -> str:
    return subprocess.run(
        _command(code, *arguments), cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout


def _peak_bytes(code: str, *arguments: object) -> int:
    return 1024 * int(_output(code + THEN_PEAK, *arguments).split()[-1])


def _idle_share(*arguments: str) -> float:
    def used() -> float:
        user, system = Path(f"/proc/{game.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen(_command(MEIRO, *arguments), cwd=ROOT) as game:
        time.sleep(SETTLE_SECONDS)
        before = used()
        time.sleep(IDLE_SECONDS)
        share, has_ended = (used() - before) / IDLE_SECONDS, game.poll() is not None
        game.kill()
    if has_ended:
        raise SystemExit("The game did not stay open.")
    return share


def _solving(file: Path) -> Iterator[Row]:
    maze = sample(2001, 0.3)
    file.write_text(str(maze))
    command = partial(_output, WITHOUT_FAST + MEIRO, "solve", file, "--json")
    if json.loads(command())["route"] != solve(maze):
        raise SystemExit("The command and the function disagree.")
    ours, theirs = best_of(5, command, agreed(maze, peers.textbook, peers.as_lists(maze)))
    yield faster(
        "the whole `solve --json` at 2001×2001, with loops", ours, "textbook search alone", theirs, 1.5
    )

    file.write_text(_output(MEIRO, "generate", "--size", "4001x4001", "--method", "backtracker", "--seed", 1))
    _output(MEIRO, "solve", file, "--json")  # numba compiles once, and keeps the result
    idle = _peak_bytes("pass")
    for name, code in (("", WITHOUT_FAST + MEIRO), (", `fast`", MEIRO)):
        used = _peak_bytes(code, "solve", file, "--json") - idle
        each = used / 4001**2
        what = f"peak memory of `solve` at 4001×4001{name}"
        yield Row(
            what,
            f"{used / 1e6:.0f} MB",
            "16 million tiles",
            f"{each:.1f} bytes a tile",
            "at most 16",
            each <= 16,
        )


def _window() -> Iterator[Row]:
    for place, arguments in (("the menu", []), ("a run", ["--level", "expert"])):
        share = _idle_share(*arguments)
        yield Row(
            f"CPU with no input, in {place}",
            f"{share:.1%}",
            "one core",
            f"{share:.1%}",
            "at most 5%",
            share <= 0.05,
        )
    ours, bare = best_of(9, *(partial(_output, UNTIL_FIRST_FRAME + code) for code in (MEIRO, BARE_WINDOW)))
    yield at_most("launch to first frame", ours, "a bare pygame window", bare, 1.5)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        # The bare window gets the setting that makes ours open quickly under X11.
        os.environ |= {"MEIRO_HOME": folder, "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as on a player's second start
        yield from _solving(Path(folder) / "maze.txt")
        yield from _window()
