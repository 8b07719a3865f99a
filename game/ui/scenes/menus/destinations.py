"""Where the menu leads. This imports every other screen, so the menu imports it only after it is drawn."""

from game.core.generate.levels import LEVELS
from game.core.generate.recipe import CUSTOM
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE
from game.ui.app import App
from game.ui.mazes import fresh_maker
from game.ui.scenes.learn.overview import Learn
from game.ui.scenes.menus.calendar import Calendar
from game.ui.scenes.menus.climb import Climb
from game.ui.scenes.menus.code_entry import CodeEntry
from game.ui.scenes.menus.custom import Custom
from game.ui.scenes.menus.help import Help
from game.ui.scenes.menus.own_mazes import OwnMazes
from game.ui.scenes.menus.puzzles import PuzzleMap
from game.ui.scenes.menus.records import Records
from game.ui.scenes.menus.settings import SettingsScreen
from game.ui.scenes.play.climbing import prepare_climb
from game.ui.scenes.play.starting import start

SCREENS = {
    CLIMB: Climb,
    CUSTOM: Custom,
    DAILY: Calendar,
    PUZZLE: PuzzleMap,
    FILE: OwnMazes,
    "learn": Learn,
    "records": Records,
    "code": CodeEntry,
    "settings": SettingsScreen,
    "help": Help,
}


def prepare(app: App, name: str) -> None:
    """Make ahead the maze that a card would open."""
    if name == CLIMB:
        prepare_climb(app, is_playing=False)
    else:
        app.prefetcher.prepare({name: fresh_maker(name)} if name in LEVELS else {})


def go_to(app: App, name: str) -> None:
    if name in LEVELS:
        start(app, app.prefetcher.take(name, fresh_maker(name)))
    else:
        app.open(SCREENS[name](app))
