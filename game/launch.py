"""Opening the window on the menu. Whatever the first frame does not need is imported after it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from game.core.run import FILE
from game.editor.drafts import drafts_caption
from game.learn.lessons import lessons_caption
from game.play.screens.menu import LEARN, Menu
from game.storage.database import Database
from game.storage.files import database_path
from game.ui.app import App, Navigator, main_loop
from game.ui.crash import crashes_logged
from game.ui.window import connect_to_display, disconnect_from_display, native_errors_hidden


def launch(language: str | None = None, begin: Callable[[App], object] = lambda app: None) -> None:
    """Show the menu, and whatever `begin` opens above it, until the player quits."""
    connect_to_display()
    path = database_path()
    # Closing saves everything, and it comes before the log, so a crash loses no moves.
    with (
        crashes_logged(path.parent),
        closing(Database(path)) as database,
        closing(App(database, _navigator, language)) as app,
    ):
        app.open(main_menu(app))
        begin(app)
        app.draw()
        app.window.flip()
        with native_errors_hidden():
            app.sounds.open()
        _ = app.go  # This imports the other screens now, so that the first key press does not wait for them.
        main_loop(app)
    disconnect_from_display()


def main_menu(app: App) -> Menu:
    """Two of its cards belong to other features, which say how far the player has got."""
    return Menu(
        app, {LEARN: partial(lessons_caption, app.facts), FILE: partial(drafts_caption, app.database)}
    )


def _navigator(app: App) -> Navigator:
    from game.destinations import Destinations  # The first frame does not wait for other screens.

    return Destinations(app)
