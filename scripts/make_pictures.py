"""Play the real game off screen and save the README's pictures: python -m scripts.make_pictures"""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pygame
from PIL import Image

from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.core.tiles import KINDS
from game.destinations import Destinations
from game.launch import main_menu
from game.learn.screens.watch import Watch, sample
from game.play.campaign import puzzle_run, puzzles
from game.play.race import race_run
from game.play.screens.play import Play
from game.storage.database import Database
from game.storage.facts import Fact
from game.ui.app import App
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.window import connect_to_display

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
FRAME = 0.05
KEYS = {move: action for action, move in DIRECTIONS.items()}
SEARCH_WITH_A_STACK = """
def solve(maze):
    (start,) = [(y, row.index("S")) for y, row in enumerate(maze) if "S" in row]
    distances, waiting = {start: 0}, [start]
    while waiting:
        y, x = here = waiting.pop()
        if maze[y][x] == "G":
            return distances[here]
        for y, x in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
            if 0 <= y < len(maze) and 0 <= x < len(maze[0]) and maze[y][x] != 1 and (y, x) not in distances:
                distances[y, x] = distances[here] + 1
                waiting.append((y, x))
"""


class Studio:
    def __init__(self, app: App) -> None:
        self.app = app
        self._lasting_threads = set(threading.enumerate())  # such as the database's
        self.film: list[Image.Image] | None = None

    def picture(self) -> Image.Image:
        self.app.draw()
        surface = self.app.window.surface
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))

    def save(self, name: str) -> None:
        self.picture().save(FOLDER / f"{name}.png", optimize=True)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            self.app.database.flush()  # Our time runs faster than the disk, for which the result waits.
            self.app.tick(FRAME)
            if self.film is not None:
                self.film.append(self.picture())

    def wait_for_threads(self) -> None:
        self.wait(2)
        for thread in set(threading.enumerate()) - self._lasting_threads:
            thread.join()
        self.wait(FRAME)

    def press(self, action: Action, then: float = 0.1) -> None:
        self.app.scene.press(Press(action))
        self.wait(then)

    def play(self, run: Run) -> Run:
        self.app.open(Play(self.app, run))
        self.wait(0.8)
        return run

    def walk(self, run: Run, moves: int = 9999, pace: float = 0.1) -> None:
        """Along the shortest route."""
        for made in list(run.guide.route_from(run.state))[:moves]:
            self.press(KEYS[made.move], then=pace)

    def stray(self, run: Run, moves: int) -> None:
        """On to the next fork, and then the wrong way."""
        while moves and not run.finished:
            left = run.guide.moves_left(run.state)
            walked = {made.state for made in run.steps}
            fresh = [made for made in run.rules.steps_from(run.state) if made.state not in walked]
            if not fresh:
                return
            worst = max(fresh, key=lambda made: run.guide.moves_left(made.state))
            if run.guide.moves_left(worst.state) > left:
                moves -= 1
            self.press(KEYS[worst.move])


@contextmanager
def studio(language: str = "en", size: tuple[int, int] = (1120, 700)) -> Iterator[Studio]:
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home) / "meiro.db")) as database:
        app = App(database, Destinations, language)
        app.window.resize(size)
        for name in (*(kind.id for kind in KINDS), "walk", "undo", "run", "sketch", "par"):
            app.facts.keep(Fact.TIP, name)
        app.open(main_menu(app))
        yield Studio(app)


def puzzle_named(number: str) -> Run:
    return puzzle_run(next(name for name in puzzles() if name.startswith(number)))


def stills(language: str) -> None:
    suffix = "" if language == "en" else f"-{language}"
    with studio(language) as game:
        run = game.play(Run.of(Recipe("normal", 3, 2)))
        game.walk(run, 11)
        game.stray(run, 6)
        game.walk(run, 12)
        game.press(Action.HINT, then=1)
        game.save(f"play{suffix}")
        game.press(Action.MENU)
        game.app.open(watch := Watch(game.app, sample("search"), ("bfs",)))
        watch.seek(100)
        game.save(f"watch{suffix}")
        if language != "en":
            return
        game.app.home()
        for level, mistake in (("easy", 0), ("hard", 14), ("normal", 3)):
            run = game.play(Run.of(Recipe(level, 8, 2)))
            game.walk(run, 18)
            game.stray(run, mistake)
            game.walk(run)
            game.wait(4)
            if level == "normal":
                game.save("result")
            game.press(Action.MENU)
        game.save("menu")
        run = game.play(puzzle_named("9-8"))
        game.walk(run, 4)
        game.wait(1.5)
        game.save("puzzle")


def learners_search() -> None:
    with studio() as game, tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "mine.py"
        program.write_text(SEARCH_WITH_A_STACK)
        game.app.tick(0, [pygame.event.Event(pygame.DROPFILE, file=str(program))])
        game.press(Action.RIGHT)
        game.press(Action.CONFIRM)
        game.wait_for_threads()
        game.press(Action.CONFIRM)
        game.wait_for_threads()
        game.wait(7)
        game.save("check")


def animation() -> None:
    """A puzzle, then a hint, then a race."""
    with studio(size=(1000, 600)) as game:
        film: list[Image.Image] = []
        game.film = film
        game.walk(game.play(puzzle_named("11-6")), pace=0.3)
        game.wait(2)
        run = game.play(Run.of(Recipe("normal", 1, 2)))
        game.walk(run, 5)
        game.press(Action.HINT, then=1.6)
        game.film = None
        game.app.go.play(run := race_run(Recipe("easy", 1, 2)))
        game.wait(15)
        game.film = film
        game.walk(run)
        game.wait(1)
    # With one palette for all frames, each stores only what changed.
    samples = film[:: len(film) // 12]
    strip = Image.new("RGB", (film[0].width, film[0].height * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, frame.height * number))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in film)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=FRAME * 1000, loop=0)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    connect_to_display()
    FOLDER.mkdir(exist_ok=True)
    stills("en")
    stills("ja")
    learners_search()
    animation()
