"""The way to every screen. This imports them all, so it is imported only after the menu is drawn."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from pathlib import Path

from game.core.generate.recipe import CUSTOM, LEVELS
from game.core.maze import Maze
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE, Run
from game.storage.drafts import StoredDraft
from game.storage.packs import PackPlace
from game.storage.runs import Record
from game.ui.app import App
from game.ui.mazes import fresh_maker
from game.ui.navigator import Navigator
from game.ui.scene import Scene
from game.ui.scenes.editor.screen import edit
from game.ui.scenes.learn.overview import Learn
from game.ui.scenes.learn.watch import watch
from game.ui.scenes.menus.calendar import Calendar, open_daily
from game.ui.scenes.menus.climb import Climb
from game.ui.scenes.menus.code_entry import CodeEntry
from game.ui.scenes.menus.custom import Custom
from game.ui.scenes.menus.help import Help
from game.ui.scenes.menus.levels import Levels
from game.ui.scenes.menus.more import More
from game.ui.scenes.menus.own_mazes import OwnMazes
from game.ui.scenes.menus.pack import go_on_in_pack, open_pack
from game.ui.scenes.menus.puzzles import PuzzleMap
from game.ui.scenes.menus.records import Records
from game.ui.scenes.menus.settings import SettingsScreen
from game.ui.scenes.opening import open_dropped, open_pasted
from game.ui.scenes.play.review import Review
from game.ui.scenes.play.screen import Play
from game.ui.scenes.play.starting import resume, start

MENU_SCREENS: dict[str, Callable[[App], Scene]] = {
    CLIMB: Climb,
    CUSTOM: Custom,
    PUZZLE: PuzzleMap,
    FILE: OwnMazes,
    "mazes": Levels,
    "more": More,
    "quit": partial(More, focus="quit"),
    "learn": Learn,
    "records": Records,
    "code": CodeEntry,
}


class Destinations(Navigator):
    def __init__(self, app: App) -> None:
        self._app = app

    def menu_choice(self, name: str) -> None:
        if name in LEVELS:
            start(self._app, fresh_maker(self._app.database, name))
        elif name == DAILY:
            open_daily(self._app)
        else:
            self._app.open(MENU_SCREENS[name](self._app))

    def calendar(self, day: date) -> None:
        self._app.home()
        self._app.open(Calendar(self._app, day))

    def play(self, run: Run) -> None:
        self._app.open(Play(self._app, run))

    def test(self, run: Run) -> None:
        self._app.open(Play(self._app, run, is_test=True))

    def resume(self, record: Record) -> None:
        resume(self._app, record)

    def review(self, run: Run, begin: Callable[[Run], None]) -> None:
        self._app.open(Review(self._app, run, begin))

    def watch(self, maze: Maze, on_change: Callable[[Maze], object] | None = None) -> bool:
        return watch(self._app, maze, on_change=on_change)

    def edit(self, maze: Maze, fields: Mapping[str, str], draft: StoredDraft | None = None) -> bool:
        return edit(self._app, maze, fields, draft)

    def pack(self, path: Path) -> None:
        open_pack(self._app, path)

    def next_in_pack(self, place: PackPlace) -> None:
        go_on_in_pack(self._app, place)

    def dropped_file(self, path: Path) -> None:
        open_dropped(self._app, path)

    def clipboard(self) -> None:
        open_pasted(self._app)

    def help(self) -> None:
        self._app.open(Help(self._app))

    def settings(self) -> None:
        self._app.open(SettingsScreen(self._app))
