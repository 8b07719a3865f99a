"""The time to take a frame's events, save and draw it at 1280×720. Showing it is the same for any maze."""

import os
import statistics
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product, starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from benchmarks.measuring import Row, at_most, best_of, duration, faster, sample, seconds
from game.core.generate.edition1.generators import Plan
from game.core.generate.library import GRADES, LIBRARY_KINDS, PUZZLES_PER_GRADE
from game.core.generate.recipe import LEVELS, MazeKind, Puzzle, Recipe
from game.core.maze import Maze
from game.core.run import FILE, Origin, Run
from game.core.search.guide import Guide
from game.core.tiles import WALL
from game.destinations import Destinations
from game.launch import main_menu
from game.play.screens.play import Play
from game.storage.database import Database
from game.storage.runs import precomputed
from game.ui.app import App
from game.ui.board.camera import SCROLLING_TILE
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.window import connect_to_display

FRAME, FRAMES_A_MOVE, MOVES, LONG_RUN = 1 / 60, 4, 300, 100_000
ACTIONS = {move: action for action, move in DIRECTIONS.items()}


class Walk:
    """Along the shortest route with the hint on, as fast as a held key goes and a little more."""

    def __init__(self, app: App, maze: Maze, moves_before: int = 0) -> None:
        self.app, self.run = app, precomputed(Run(Origin(FILE), Guide(maze)))
        for move in self.run.guide.route[:moves_before]:
            self.run.move(move)
        app.home()
        app.open(play := Play(app, self.run))
        for _ in range(10):  # a small maze is zoomed until it scrolls like a large one
            self.frame()
            if play.board.camera.tile < SCROLLING_TILE * app.canvas.scale * 0.9:
                play.board.camera.zoom(1)
        self.hint_frame = self.frame(Action.HINT)
        route = self.run.guide.route[moves_before:-1][:MOVES]
        self.times = [
            self.frame(action) for move in route for action in [ACTIONS[move], *[None] * (FRAMES_A_MOVE - 1)]
        ]
        self.median, self.slow = statistics.median(self.times), statistics.quantiles(self.times, n=100)[-1]
        self.save = min(self._save() for _ in range(20))

    def frame(self, action: Action | None = None) -> float:
        def work() -> None:
            self.app.tick(FRAME)
            if action:
                self.app.scene.press(Press(action))
            self.app.draw()

        return seconds(work)

    def _save(self) -> float:
        self.run.seconds += 1
        return seconds(lambda: self.app.runs.save(self.run))


def _calmest(app: App, *walks: tuple[Maze, int]) -> list[Walk]:
    """Of three turns each, the one that other programs disturbed least."""
    turns = [[Walk(app, *walk) for walk in walks] for _ in range(3)]
    return [min(same, key=lambda walk: walk.slow) for same in zip(*turns, strict=True)]


def _every_tile(surface: pygame.Surface, maze: Maze, tile: int = 30) -> None:
    for y, row in enumerate(maze.rows):
        for x, symbol in enumerate(row):
            pygame.draw.rect(
                surface, (0, 160, 0) if symbol == WALL else (0, 0, 0), (x * tile, y * tile, tile, tile)
            )


def _rows(app: App) -> Iterator[Row]:
    giant, usual = sample(2001, 0), Recipe.of(Plan(71, 41, "backtracker"), 1).build()
    small, large, long, middle = _calmest(
        app, (usual, 0), (giant, 0), (giant, LONG_RUN), (sample(1001, 0), 0)
    )
    yield at_most("scrolling frame at 2001×2001, median", large.median, "71×41", small.median, 1.5)
    yield at_most("the same, 99th percentile", large.slow, "71×41", small.slow, 1.5)
    plain = best_of(2, lambda: _every_tile(app.window.surface, sample(1001, 0)))[0]
    yield faster("scrolling frame at 1001×1001", middle.median, "drawing every tile", plain, 100)
    times = [large.hint_frame, *large.times]
    dropped, one = sum(time > FRAME for time in times), f"one frame, {duration(FRAME)}"
    slowest = f"H {duration(times[0])}, slowest {duration(max(times))}"
    yield Row(f"H and {MOVES} moves at 2001×2001", slowest, one, f"{dropped} dropped", "none", not dropped)
    yield at_most(f"frame after {LONG_RUN:,} moves, median", long.median, "a new run", large.median, 1.5)
    yield at_most(f"saving after {LONG_RUN:,} moves", long.save, "a new run", large.save, 1.5)


def _level_rows(app: App) -> Iterator[Row]:
    """From choosing a level to its first frame."""

    def choose(level: MazeKind, seed: int) -> None:
        app.open(Play(app, precomputed(Run.of(Recipe.of(level, seed)))))
        app.draw()
        app.home()

    for level in LEVELS:
        times = [seconds(partial(choose, level, seed)) for seed in range(200)]
        slow, what = statistics.quantiles(times, n=20)[-1], f"a new {level} maze on screen, 95th percentile"
        yield at_most(what, slow, "the limit", 0.3, 1)
    slowest = []
    for plan in starmap(Puzzle, product(LIBRARY_KINDS, GRADES)):
        times = [seconds(partial(choose, plan, seed)) for seed in range(PUZZLES_PER_GRADE)]
        slowest.append((statistics.quantiles(times, n=20)[-1], f"{plan.kind} at grade {plan.grade}"))
    slow, name = max(slowest)
    yield at_most(f"a library puzzle on screen, {name}, 95th percentile", slow, "the limit", 0.3, 1)


def rows() -> Iterator[Row]:
    with patch.dict(os.environ, SDL_VIDEODRIVER="dummy"), TemporaryDirectory() as home:
        connect_to_display()
        with closing(Database(Path(home) / "meiro.db")) as database:
            app = App(database, Destinations, "en")
            app.window.resize((1280, 720))
            app.open(main_menu(app))
            yield from _rows(app)
            yield from _level_rows(app)
