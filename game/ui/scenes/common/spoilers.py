"""Asking before a screen gives the shortest route away."""

from collections.abc import Callable

from game.core.maze import Maze
from game.i18n.translations import _
from game.ui.app import App
from game.ui.scenes.common.dialog import Dialog


def ask_before_showing(app: App, maze: Maze, show: Callable[[], object], spoils_run: bool = False) -> None:
    """Call `show`, but ask first if that would spoil the maze or the run in progress."""
    if app.histories.of(maze).is_secret:
        text = _("This shows the shortest route. From then on, a run on this maze gets one star at most.")
    elif spoils_run:
        text = _("This shows the shortest route, so this run will get one star at most.")
    else:
        show()
        return
    app.open(Dialog(app, _("Show the route?"), text, {_("Show me"): show}))
