"""The screens that a command can open the window on."""

from contextlib import suppress
from datetime import date
from functools import partial

from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.play.daily import daily_origin, daily_run
from game.core.play.run import DAILY, Run
from game.formats.grid import NO_OVERRIDES, Overrides
from game.formats.packs import Pack
from game.formats.source import Source
from game.ui.app import App
from game.ui.launch import launch
from game.ui.scenes.common.file_browser import remember_file
from game.ui.scenes.menus.pack import show_pack
from game.ui.scenes.opening import open_source
from game.ui.scenes.play.review import offer_replay
from game.ui.scenes.play.starting import play_or_resume
from game.ui.scenes.preview.choices import remember_choices
from game.ui.window import connect_to_display


def play(
    run: Run | None, language: str | None, source: Source | None = None, choices: Overrides = NO_OVERRIDES
) -> None:
    """Show the menu, or go straight into a run. `source` is the file that the run came from."""

    def begin(app: App) -> None:
        if source and source.path:
            remember_file(app, source.path)
            if choices != NO_OVERRIDES:
                remember_choices(app, source, choices)
        if run and run.origin.level == DAILY:
            play_or_resume(app, run.origin, lambda report: run)
        elif run:
            app.go.play(run)

    launch(language, begin)


def play_daily(day: date, edition: int | None, language: str | None) -> None:
    """Without an edition, this is the maze that the calendar has for the day."""

    def begin(app: App) -> None:
        chosen = edition or app.runs.daily_edition(day)
        play_or_resume(app, daily_origin(day, chosen), partial(daily_run, day, chosen))

    launch(language, begin)


def review(replay: Run, language: str | None) -> None:
    launch(language, lambda app: offer_replay(app, replay))


def play_pack(pack: Pack, language: str | None) -> None:
    launch(language, lambda app: show_pack(app, pack))


def has_display() -> bool:
    with suppress(MeiroError):
        connect_to_display()
        return True
    return False


def preview(source: Source, choices: Overrides, language: str | None) -> None:
    launch(language, lambda app: open_source(app, source, choices))


def open_watch(maze: Maze, language: str | None) -> None:
    launch(language, lambda app: app.go.watch(maze))
