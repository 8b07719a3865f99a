"""A file that is dropped on the window may be a maze or a program. Dropping it never runs it."""

from functools import partial
from pathlib import Path

from game.core.errors import MeiroError
from game.formats import opening
from game.i18n.translations import _
from game.ui.app import App
from game.ui.scenes.common.dialog import Dialog
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.learn.checking.choosing import is_program
from game.ui.scenes.learn.checking.screen import CheckProgram
from game.ui.scenes.play.starting import open_file


def open_dropped(app: App, path: Path) -> None:
    if not is_program(path):
        open_file(app, path)
    elif screens := [scene for scene in app.scenes if isinstance(scene, CheckProgram)]:
        screens[-1].offer(path)
    else:
        wait_for(app, lambda report: _contents(path), lambda found: _open_python(app, path, *found))


def _contents(path: Path) -> tuple[bool, bool]:
    """Whether the file holds a maze as a list, and if so, whether it has a solve function too."""
    try:
        opening.open_file(path)
        return True, b"def solve(" in path.read_bytes()
    except (MeiroError, OSError):
        return False, False


def _open_python(app: App, path: Path, has_maze: bool, has_function: bool) -> None:
    as_maze, as_program = partial(open_file, app, path), partial(CheckProgram(app).offer, path)
    if has_maze and has_function:  # as the starter file has
        choices = {_("Play the maze"): as_maze, _("Check it"): as_program}
        app.open(
            Dialog(app, _("Maze or program?"), _("This file has both a maze and a search in it."), choices)
        )
    elif has_maze:
        as_maze()
    else:
        as_program()
