"""The real program in a process of its own. Linux only, and the window's rows need a display."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.measuring import Row, at_most, best_of, faster, sample
from benchmarks.solvers import agreed
from game import solve
from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.storage.database import Database
from game.storage.files import database_path
from game.storage.runs import RunStore

ROOT = Path(__file__).resolve().parent.parent
MEIRO = "import sys; from game.cli import main; main()"
WITHOUT_FAST = "import sys; sys.modules['numba'] = None; "
UNTIL_FIRST_FRAME = """
import os
from game.cli import prepare_for_pygame
prepare_for_pygame()
from game.ui.window import Window
for kind in Window.__subclasses__():
    kind.flip = lambda window, flip=kind.flip: (flip(window), os._exit(0))
"""
# It gets every advantage that Meiro gives itself before it imports pygame.
BARE_WINDOW = """
from game.cli import prepare_for_pygame
prepare_for_pygame()
import os, pygame
pygame.display.init()
pygame.display.set_mode((1280, 720))
pygame.display.flip()
os._exit(0)
"""
RECORDS = 50_000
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

    if not find_spec("numba"):
        raise SystemExit("The benchmarks need the fast extra.")
    for side in (3001, 4001):  # It is loaded from 2,829 tiles a side.
        file.write_text(str(sample(side, 0)))
        plain, fast = (
            partial(_output, code, "solve", file, "--json") for code in (WITHOUT_FAST + MEIRO, MEIRO)
        )
        fast()  # numba compiles once, and keeps the result
        ours, theirs = best_of(5, fast, plain)
        yield at_most(f"the whole `solve --json` at {side}×{side}, `fast`", ours, "without it", theirs, 1)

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
    yield _launch()
    yield _finishing()


def _store_records() -> None:
    """Finish one run, and copy it over the four levels and the last five years, with a maze for each copy."""
    run = Run.of(Recipe("easy", 1, edition=1))
    run.walk(solve(run.maze) or "")
    with closing(Database(database_path())) as database:
        RunStore(database).save(run)
    with closing(sqlite3.connect(database_path())) as file, file:
        file.row_factory = sqlite3.Row
        record = dict(file.execute("SELECT * FROM runs WHERE finished").fetchone())
        _, *stretch = file.execute("SELECT * FROM stretches WHERE run = ?", [record["id"]]).fetchone()
        (grid,) = file.execute("SELECT grid FROM mazes WHERE digest = ?", [record["maze"]]).fetchone()
        add_run = f"INSERT INTO runs VALUES ({', '.join(':' + column for column in record)})"
        for number in range(1, RECORDS):
            name = f"{number:064x}"
            changes = {
                "id": name,
                "maze": name,
                "level": ("easy", "normal", "hard", "expert")[number % 4],
                "seconds": 10 + number % 97,
                "saved_at": record["saved_at"] - 3000 * number,
            }
            file.execute("INSERT INTO mazes VALUES (?, ?)", [name, grid])
            file.execute(add_run, record | changes)
            file.execute("INSERT INTO stretches VALUES (?, ?, ?, ?)", [name, *stretch])
    if len(json.loads(_output(MEIRO, "records", "--json"))) != RECORDS:
        raise SystemExit("The game does not see all the records.")


def _launch() -> Row:
    _store_records()
    ours, bare = best_of(9, partial(_output, UNTIL_FIRST_FRAME + MEIRO), partial(_output, BARE_WINDOW))
    return at_most(
        f"launch to first frame, with {RECORDS:,} records", ours, "a bare pygame window", bare, 1.5
    )


def _finishing() -> Row:
    """Until a finished run is in the file and in the backup. The launch's records are still there."""
    run = Run.of(Recipe.of("easy", 1))
    run.walk(solve(run.maze) or "")

    def finish(database: Database) -> None:
        RunStore(database).save(run)
        database.flush()

    path = database_path()
    with closing(Database(path)) as many, closing(Database(path.parent / "new" / path.name)) as few:
        ours, theirs = best_of(9, partial(finish, many), partial(finish, few))
    return at_most(f"saving a finished run, with {RECORDS:,} records", ours, "with none", theirs, 2)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        # The bare window gets the setting that makes ours open quickly under X11.
        os.environ |= {"MEIRO_HOME": folder, "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as on a player's second start
        yield from _solving(Path(folder) / "maze.txt")
        yield from _window()
