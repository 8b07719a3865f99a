"""Learners' programs, and the steps that check them in the window."""

from pathlib import Path

from game.classroom import checking
from game.classroom.marking import Mark
from game.classroom.screens.check import CheckProgram
from game.classroom.screens.class_marks import ClassMarks

QUEUE = """
def solve(maze):
    height, width = len(maze), len(maze[0])
    start = next((r, c) for r in range(height) for c in range(width) if maze[r][c] == "S")
    routes, waiting = {start: ""}, [start]
    while waiting:
        r, c = waiting.pop(0)
        if maze[r][c] == "G":
            return routes[r, c]
        for move, y, x in ("D", r + 1, c), ("U", r - 1, c), ("R", r, c + 1), ("L", r, c - 1):
            if 0 <= y < height and 0 <= x < width and maze[y][x] != 1 and (y, x) not in routes:
                routes[y, x] = routes[r, c] + move
                waiting.append((y, x))
"""
STACK = QUEUE.replace("pop(0)", "pop()")
LONG_ERROR = f"def solve(maze):\n    raise ValueError('{'迷路 W' * 90}')\n"
DOES_NOT_COMPILE = "def solve(maze)\n"


def open_screen(game):
    game.app.open(CheckProgram(game.app))
    game.send()


def finish(game, rerun):
    """Let a save be noticed, and wait for the work that it starts."""
    game.wait(2, frame=0.25)
    if rerun.job:
        assert rerun.job.wait(60)
    game.send()


def start(game, source, name="mine.py"):
    Path(name).write_text(source, encoding="utf-8")
    open_screen(game)
    game.drop(name)
    game.click(list(game.widgets())[-1])
    game.send()
    return game.scene


def check(game, source, name="mine.py"):
    finish(game, start(game, source, name).checking)
    return game.scene.view.report


def replay(game):
    game.click("replay")
    finish(game, game.scene.reading)
    return game.scene.views


def show_class(game):
    report = checking.check(Path("a.py"), source=STACK)
    marks = [
        Mark("山田 太郎 " * number, "a long name " * 9, report, ("b.py",)) for number in range(12, 0, -1)
    ]
    game.app.open(ClassMarks(game.app, Path("a long name " * 9), marks))
    game.send()
