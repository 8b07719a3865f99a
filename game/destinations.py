"""The way to every screen. This imports them all, so it is imported only after the menu is drawn."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from game.classroom.screens.check import CheckProgram
from game.core.generate.recipe import CUSTOM, LEVELS, Recipe
from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.run import CLIMB, DAILY, FILE, PUZZLE, Run, daily_origin, daily_run
from game.editor.interpretation import remember_choices
from game.editor.screens.editor import edit
from game.editor.screens.own_mazes import OwnMazes
from game.formats.grid import NO_OVERRIDES, Overrides
from game.formats.packs import Pack
from game.formats.source import Source
from game.i18n.translations import _
from game.launch import launch
from game.learn.screens.overview import Learn
from game.learn.screens.watch import open_watch
from game.opening import edit_file, open_dropped, open_file, open_pasted, open_source, open_typed, read_source
from game.play.dealing import fresh_maker
from game.play.race import is_race, race_run
from game.play.screens.climb import Climb
from game.play.screens.daily import open_daily
from game.play.screens.levels import Custom, Levels
from game.play.screens.modes import EditorTest, mode_of
from game.play.screens.more import CodeEntry, More
from game.play.screens.picker import PuzzleMap, show_pack
from game.play.screens.play import Play
from game.play.screens.race import RaceMode
from game.play.screens.records import Records
from game.play.screens.review import open_replay
from game.play.screens.settings import Help, SettingsScreen
from game.play.screens.starting import play_or_resume, resume, start
from game.storage.runs import Record
from game.ui.app import App, Navigator
from game.ui.file_dialogs import remember_file
from game.ui.scene import Scene
from game.ui.window import connect_to_display

SCREENS: dict[str, Callable[[App], Scene]] = {
    CLIMB: Climb,
    CUSTOM: Custom,
    PUZZLE: PuzzleMap,
    FILE: OwnMazes,
    "mazes": Levels,
    "more": More,
    "quit": partial(More, focus="quit"),
    "learn": Learn,
    "check": CheckProgram,
    "records": Records,
    "code": CodeEntry,
}


class Destinations(Navigator):
    def __init__(self, app: App) -> None:
        self._app = app

    def to(self, name: str) -> None:
        if name in LEVELS:
            start(self._app, fresh_maker(self._app.database, name))
        elif name == DAILY:
            open_daily(self._app)
        else:
            self._app.open(SCREENS[name](self._app))

    def play(self, run: Run) -> None:
        self._app.open(Play(self._app, run, RaceMode if is_race(run) else mode_of))

    def test(self, run: Run) -> None:
        self._app.open(Play(self._app, run, EditorTest))

    def race(self, level: str) -> None:
        start(self._app, partial(race_run, Recipe.of(level)))

    def resume(self, record: Record) -> None:
        resume(self._app, record)

    def watch(self, maze: Maze, on_change: Callable[[Maze], object] | None = None) -> None:
        open_watch(self._app, maze, on_change=on_change)

    def edit(self, maze: Maze, fields: Mapping[str, str]) -> None:
        edit(self._app, maze, fields)

    def file(self, path: Path) -> None:
        open_file(self._app, path)

    def preview(self, name: str, data: bytes, then: Callable[[Run], object]) -> None:
        read_source(self._app, Source(data, name), _("Play this maze"), lambda opened, run: then(run))

    def edit_file(self, path: Path) -> None:
        edit_file(self._app, path)

    def code(self, text: str) -> None:
        open_typed(self._app, text)

    def dropped_file(self, path: Path) -> None:
        open_dropped(self._app, path)

    def clipboard(self) -> None:
        open_pasted(self._app)

    def help(self) -> None:
        self._app.open(Help(self._app))

    def settings(self) -> None:
        self._app.open(SettingsScreen(self._app))


# The screens that a command can open the window on.


def play(
    run: Run | None, language: str | None, source: Source | None = None, choices: Overrides = NO_OVERRIDES
) -> None:
    """Show the menu, or go straight into a run. `source` is the file that the run came from."""

    def begin(app: App) -> None:
        if source and source.path:
            remember_file(app, source.path)
            if choices != NO_OVERRIDES:
                remember_choices(app.facts, source, choices)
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
    launch(language, lambda app: open_replay(app, replay))


def play_pack(pack: Pack, language: str | None) -> None:
    launch(language, lambda app: show_pack(app, pack))


def has_display() -> bool:
    with suppress(MeiroError):
        connect_to_display()
        return True
    return False


def preview(source: Source, choices: Overrides, language: str | None) -> None:
    launch(language, lambda app: open_source(app, source, choices))


def watch(maze: Maze, language: str | None) -> None:
    launch(language, lambda app: app.go.watch(maze))
