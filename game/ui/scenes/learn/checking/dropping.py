"""A file that is dropped on the window may be a maze or a program. Dropping it never runs it."""

from pathlib import Path

from game.core.errors import MeiroError
from game.formats import opening
from game.ui.app import App
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.learn.checking.choosing import is_program
from game.ui.scenes.learn.checking.screen import CheckProgram
from game.ui.scenes.play.starting import open_file


def open_dropped(app: App, path: Path) -> None:
    """A .py file can hold a maze as a list. Outside Check my program, it is a program only if it doesn't."""

    def go_on(is_maze: bool) -> None:
        if is_maze:
            open_file(app, path)
        else:
            CheckProgram(app).offer(path)

    if not is_program(path):
        open_file(app, path)
    elif screens := [scene for scene in app.scenes if isinstance(scene, CheckProgram)]:
        screens[-1].offer(path)
    else:
        wait_for(app, lambda report: _is_maze(path), go_on)


def _is_maze(path: Path) -> bool:
    try:
        opening.open_file(path)
    except MeiroError:
        return False
    return True
