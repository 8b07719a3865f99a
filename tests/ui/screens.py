"""A way to reach every screen, in its fullest state. A new screen joins this table."""

from datetime import date
from pathlib import Path

import pygame

from game.classroom.screens.class_marks import ChooseAssignment
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Puzzle, Recipe
from game.core.messages import Stage
from game.core.replays import replayed
from game.core.run import Run, daily_run
from game.core.search.solving import solve
from game.play.campaign import puzzle_run, puzzles
from game.play.screens.review import open_replay
from game.ui.jobs import Job, Waiting
from tests.support import run_of
from tests.ui import programs

BACK = str.maketrans("UDLR", "DURL")


def finish(game, level="normal", detours=0):
    route = solve(game.play(Run.of(Recipe(level, 3, edition=1))).maze)
    game.walk(route[:9] + (route[9:15] + route[9:15][::-1].translate(BACK)) * detours + route[9:])
    game.wait(3, frame=0.5)


def begin(game, kind="expert", fog=False):
    run = game.play(Run.of(Recipe(kind, 3, edition=1, fog=fog)))
    game.walk(solve(run.maze)[:60])
    game.app.change(clock=True)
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
    game.walk("".join(made.move for made in game.scene.helping.hint.steps()))
    game.wait(3, frame=0.5)


def conflict(game):
    game.press("f1")
    game.click("change", "UNDO")
    game.press("h")


def history(game):
    for level, detours in [
        ("easy", 0),
        ("normal", 2),
        ("hard", 1),
        ("easy", 1),
        ("expert", 30),
        ("normal", 0),
    ]:
        finish(game, level, detours)
        game.press("m")
    for run in (
        daily_run(date.today()),
        puzzle_run(next(iter(puzzles()))),
        Run.of(Recipe.of(Plan(9, 9), 1, fog=True)),
    ):
        game.play(run)
        game.press("h")
        game.walk(solve(run.maze))
        game.press("m")


def after_history(*names):
    return lambda game: (history(game), game.click(*names))


def daily_result(game):
    game.click("daily")
    game.walk(game.run.guide.route)
    game.wait(3, frame=0.5)


def review(game):
    finish(game, detours=2)
    game.press("h", "v", "down")


def special_tiles(game):
    game.play(run_of(SPECIAL_TILES))
    game.walk("RRRRRR")


def sketch(game):
    run = game.play(Run.of(Recipe("hard", 3, 2)))
    game.walk(run.guide.route[:5])
    game.drag(run.tile, *(made.tile for made in list(run.guide.route_from(run.state))[:40]))


def climbed(game):
    game.click("climb", "climb")
    for makes_par in (True, True, True, False, True, True, False):
        if not makes_par:
            game.reveal("h")
        game.walk(game.run.guide.route)
        game.press("n")
    game.press("m")
    game.click("climb")


def full_pause(game):
    finish(game)
    game.press("r", "down", "r", "down", "z", "escape")


def won_race(game):
    game.click("race", "expert")
    game.wait(20, frame=1)
    game.walk(game.run.guide.route)


SPECIAL_TILES = "########### #Sabc.>~~.# #.######### #1..G#1.B.# ###########"


def watching(show, share, *names):
    def reach(game):
        game.click("learn", show, *names)
        game.wait(1, frame=0.25)
        game.scene.seek(round(game.scene.length * share))
        game.wait(1, frame=0.25)

    return reach


def watching_run(kind, share):
    def reach(game):
        game.play(Run.of(Recipe(kind, 3, edition=1)))
        game.press("b")
        game.wait(2, frame=0.05)
        game.scene.seek(round(game.scene.length * share))
        game.press("e", "down", "down")

    return reach


def lesson(name, answers=0):
    """With so many right answers given, and then a wrong one."""

    def reach(game):
        game.click("learn", name)
        for _ in range(answers):
            answer(game, rightly=True)
        if not game.scene.done:
            answer(game, rightly=False)
        game.wait(4, frame=1)

    return reach


def quiz(name, answers):
    """With so many wrong answers given, and the last one being explained."""

    def reach(game):
        game.click("learn", name, "NEW")
        for number in range(answers):
            if number > 0:
                game.click("next")
            answer(game, rightly=False)
        game.wait(4, frame=1)

    return reach


def answer(game, rightly):
    game.wait(4, frame=1)
    question = game.scene.question
    chosen = next(option for option in question.options if rightly == (option == question.answer))
    if question.choices:
        game.click(str(chosen))
    else:
        game.click_at(game.scene.view.board.camera.pixel(chosen))


def some_files():
    Path("more mazes").mkdir()
    for name in ["a very long name " * 9 + ".txt", "迷路.txt", *(f"maze {n}.csv" for n in range(20))]:
        Path(name).write_text("S..#\n.#.G")


def editor(game):
    game.play(run_of(SPECIAL_TILES))
    game.press("e")
    game.press(*["tab"] * 5, "down", "down", "return")


def own_mazes(game):
    some_files()
    for path in sorted(Path().glob("*.*"))[:9]:
        game.drop(path)
    editor(game)
    game.press("m")
    game.click("file")


def dialog(game):
    Path("wide " * 40).write_text("")
    game.drop("wide " * 40)


def preview_of_symbols(game):
    Path("wide " * 40).write_text("#########\n#S?& 🌲$%#\n#+=;.🟪^G#\n#########", encoding="utf-8")
    game.drop("wide " * 40)


def preview_of_a_picture(game):
    picture = pygame.Surface((7, 5))
    for tile in [(1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (4, 3), (5, 3), (1, 2), (1, 3), (5, 2)]:
        picture.set_at(tile, "white")
    picture.set_at((5, 1), "red")
    pygame.image.save(picture, "maze.png")
    game.drop("maze.png")


def waiting(game):
    job = Job(lambda report: None)  # It is never started, so it never ends.
    job.stage, job.share = Stage.BUILDING, 0.4
    game.app.open(Waiting(game.app, job, print, ""))


NEW_TILES = "########### #S..:..#.M# #.#.::.#..# #.#!#..-..# #...#.##### #.a.~~.A=G# ###########"


def with_new_tiles(route="", key=""):
    def reach(game):
        game.play(run_of(NEW_TILES))
        game.walk(route)
        if key:
            game.press(key)
        game.wait(2, frame=0.25)

    return reach


def watching_new_tiles(game):
    with_new_tiles(key="b")(game)
    game.scene.seek(game.scene.length * 2 // 3)
    game.press("e", "down", "down")


def checked(source, replay=False):
    def reach(game):
        programs.check(game, source, "a long name " * 9 + ".py")
        if replay:
            programs.replay(game)
            game.press("end")

    return reach


def pack(game):
    folder = Path("a long name " * 9 + "pack")
    folder.mkdir()
    for number in range(11):
        (folder / f"{'wide ' * number}{number}.txt").write_text(
            str(Recipe("easy", number, edition=1).build())
        )
        (folder / f"{'shut ' * 30}{number}.txt").write_text("S#G")
    game.drop(folder)


SCREENS = {
    "pack": pack,
    "skipped files": lambda game: (pack(game), game.click("skipped")),
    "listed pack": lambda game: (pack(game), game.press("escape")),
    "open a pack": lambda game: (some_files(), game.click("file", "pack")),
    "no own mazes": lambda game: game.click("file"),
    "own mazes": own_mazes,
    "make a pack": lambda game: (own_mazes(game), game.click("make pack", "entry 0", "entry 3")),
    "save a pack": lambda game: (own_mazes(game), game.click("make pack", "entry 0", "save")),
    "open": lambda game: (some_files(), game.click("file", "open")),
    "save": lambda game: (some_files(), begin(game), game.press("x")),
    "dialog": dialog,
    "preview of symbols": preview_of_symbols,
    "preview of a picture": preview_of_a_picture,
    "no route": lambda game: (Path("shut").write_text("S#G"), game.drop("shut")),
    "waiting": waiting,
    "editor": editor,
    "new editor": lambda game: game.click("file", "generated"),
    "editor menu": lambda game: (editor(game), game.press("escape")),
    "reshape": lambda game: (editor(game), game.press("r", "right", "right")),
    "fill": lambda game: (editor(game), game.press("g", "return", "right", "right", "up")),
    "shared replay": lambda game: open_replay(game.app, replayed(run_of("S..G"), "RRR")),
    "result copied": lambda game: (game.play(run_of("S..G")), game.walk("RLRRR"), game.press("c")),
    "test play": lambda game: (game.click("file", "blank"), game.press("t")),
    "learn": lambda game: game.click("learn"),
    "watch": watching("search", 0.5),
    "watch tracing back": watching("search", 0.95),
    "watch call stack": watching("search", 0.4, "mode"),
    "watch a*": watching("search", 0.4, "mode", "mode", "mode"),
    "watch a* beside bfs": watching("compare", 0.25, "mode", "mode"),
    "watch edited": lambda game: (watching("keys", 0.3)(game), game.press("e", "left", "return", "escape")),
    "whole frontier": lambda game: (watching("compare", 0.2)(game), game.click("whole 1")),
    "watch two": watching("compare", 1),
    "watch keys": watching("keys", 0.66),
    "watch normal": watching_run("normal", 0.6),
    "watch large": watching_run(Plan(201, 201, "wilson", 0.3), 0.6),
    "building": watching("build", 0.4),
    "lesson": lesson("order", 2),
    "lesson numbers": lesson("distances", 2),
    "lesson choices": lesson("stack", 3),
    "lesson done": lesson("back", 7),
    "lesson on mud": lesson("mud", 1),
    "quiz": quiz("mud", 0),
    "quiz score": quiz("no route", 4),
    "last quiz score": quiz("mud", 4),
    "check": programs.open_screen,
    "check passed": checked(programs.QUEUE),
    "check failed": checked(programs.STACK),
    "check error": checked(programs.LONG_ERROR),
    "check unknown style": checked("x = 1"),
    "which assignment": lambda game: (
        game.app.open(ChooseAssignment(game.app, ["迷路", "a long name " * 9] * 6, print)),
        game.send(),
    ),
    "class": programs.show_class,
    "pupil's report": lambda game: (programs.show_class(game), game.click("pupil 0")),
    "saving marks": lambda game: (programs.show_class(game), game.click("save")),
    "check replay": checked(programs.STACK, replay=True),
    "records": after_history("records"),
    "no records": lambda game: game.click("records"),
    "calendar": after_history("daily"),
    "puzzles": after_history("puzzle"),
    "code": lambda game: game.click("code", "digit 1", "open"),
    "review": review,
    "stuck": special_tiles,
    "full pause": full_pause,
    "countdown": lambda game: game.click("race", "expert"),
    "race won": won_race,
    "race lost": lambda game: (game.click("race", "easy"), game.wait(40, frame=1)),
    "race menu": lambda game: (won_race(game), game.press("m")),
    "nudge": lambda game: (game.play(Run.of(Recipe.of(Puzzle("mixed", 5), 1))), game.press("k")),
    "first menu": lambda game: None,
    "menu": menu,
    "more": lambda game: game.click("more"),
    "levels": after_history("mazes"),
    "daily result": daily_result,
    "first calendar": lambda game: game.click("daily", "BACK", "NEW"),
    "custom": lambda game: game.click("custom", "method", "method", "method", "method"),
    "settings": lambda game: game.click("settings"),
    "help": lambda game: game.press("f1"),
    "tile help": lambda game: (game.press("f1"), game.click("tiles")),
    "new climb": lambda game: game.click("climb"),
    "climb": climbed,
    "climb result": lambda game: (
        game.click("climb", "climb"),
        game.walk(game.run.guide.route),
        game.wait(3, frame=0.5),
    ),
    "endless": lambda game: (game.click("puzzle"), game.press("n")),
    "rebind": conflict,
    "first run": lambda game: game.play(Run.of(Recipe("easy", 1, edition=1))),
    "play": begin,
    "scrolling": lambda game: begin(game, Plan(121, 81, "prim", 0.3)),
    "fog": lambda game: begin(game, Plan(41, 25, "digging", 0.3), fog=True),
    "sketch": sketch,
    "asking": lambda game: (game.click("climb", "climb"), game.press("e")),
    "par check": lambda game: (game.play(run_of("..S..G", "LL")), game.press("k")),
    "tip": lambda game: (game.play(run_of("S~~.G")), game.wait(1)),
    "first try": finish,
    "pause": pause,
    "result": lambda game: finish(game, detours=1),
    "hinted result": result,
    "new tiles": with_new_tiles("RRDD"),
    "caught": with_new_tiles("RRRRRDDR"),
    "editor with new tiles": with_new_tiles(key="e"),
    "watch new tiles": watching_new_tiles,
}
