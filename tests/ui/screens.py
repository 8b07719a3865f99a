"""A way to reach every screen, in its fullest state. A new screen joins this table."""

from game.core.generators import Plan
from game.core.recipe import Recipe
from game.core.run import Run
from game.core.search import solve

BACK = str.maketrans("UDLR", "DURL")


def finish(game, level="normal", detours=0):
    route = solve(game.play(Run.of(Recipe(level, 3))).maze)
    game.walk(route[:9] + (route[9:15] + route[9:15][::-1].translate(BACK)) * detours + route[9:])
    game.wait(3, frame=0.5)


def begin(game, kind="expert", fog=False):
    run = game.play(Run.of(Recipe(kind, 3), fog))
    game.walk(solve(run.maze)[:60])
    game.press("z", "h")
    game.run.seconds = 3725
    game.wait(1, frame=0.5)


def menu(game):
    finish(game, "expert", detours=9)
    game.press("m")
    begin(game, Plan(41, 25), fog=True)
    game.press("m")


def pause(game):
    begin(game)
    game.press("r", "escape")


def result(game):
    begin(game)
    game.walk("".join(made.move for made in game.scene.hint_steps))
    game.wait(3, frame=0.5)


def conflict(game):
    game.press("f1")
    game.click("change", "UNDO")
    game.press("h")


SCREENS = {
    "first menu": lambda game: None,
    "menu": menu,
    "custom": lambda game: game.click("custom", "method", "method", "method", "method"),
    "settings": lambda game: game.click("settings"),
    "help": lambda game: game.press("f1"),
    "rebind": conflict,
    "first run": lambda game: game.play(Run.of(Recipe("easy", 1))),
    "play": begin,
    "scrolling": lambda game: begin(game, Plan(121, 81, "prim", 0.3)),
    "fog": lambda game: begin(game, Plan(41, 25, "digging", 0.3), fog=True),
    "pause": pause,
    "result": lambda game: finish(game, detours=1),
    "hinted result": result,
}
