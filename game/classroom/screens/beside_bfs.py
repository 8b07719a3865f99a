"""The order in which a learner's function looked at the tiles, replayed beside BFS."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Generic, TypeVar

from pygame import Rect

from game.classroom.answers import Answer
from game.classroom.checking import Reads, Report, reads_of
from game.classroom.screens.report import draw_tiles_as_route, right_answer, short_answer, still_board
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze, Tile
from game.core.messages import MeiroError, Progress
from game.core.search.bfs import distances_from
from game.core.tiles import WALL
from game.i18n.phrases import moves_text, printable, sentence
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.fonts import rendered
from game.ui.art.sprites import stamp
from game.ui.board.panes import SHADES, fitting_number_size, heat_shades
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.jobs import Job
from game.ui.playback import COUNTS_HEIGHT, Playback, draw_numbers
from game.ui.theme import LARGE, MARGIN, SMALL, mix
from game.ui.widgets import Button, Chooser, Widget, cells

# Work on a learner's file that is done on a thread, and done again whenever the file is saved.


T = TypeVar("T")
IsCancelled = Callable[[], bool]
REDRAW_SECONDS = 1 / 15
POLL_SECONDS = 0.1
# An editor may empty the file before it writes, or move it aside before it puts the new one in its place.
SETTLE_SECONDS, MISSING_SECONDS = 0.2, 1.0

Version = tuple[int, int, int]


class SavedFile:
    """Notices that a file has been saved, by asking the system about it each time the window wakes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.version = self._latest = self._look()  # None while the file is missing
        self._next_poll = self._settled_at = 0.0

    def _look(self) -> Version | None:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def poll(self, now: float) -> None:
        """Bring `version` up to date, once the file has stopped changing."""
        if now < self._next_poll:
            return
        self._next_poll = now + POLL_SECONDS
        if (found := self._look()) != self._latest:
            self._latest, self._settled_at = found, now + (SETTLE_SECONDS if found else MISSING_SECONDS)
        elif now >= self._settled_at:
            self.version = found

    @property
    def is_changing(self) -> bool:
        return self._latest != self.version

    def rest(self) -> float:
        """An idle window wakes often enough to notice a save, so it needs to hurry only after one."""
        return POLL_SECONDS if self.is_changing else math.inf


class Rerun(Generic[T]):
    """The last result stays until there is a new one, so that the screen does not flicker at each save."""

    def __init__(self, path: Path, work: Callable[[Progress, IsCancelled], T]) -> None:
        self.file, self._work = SavedFile(path), work
        self.job: Job[T] | None = None
        self.result: T | None = None
        self.error: MeiroError | None = None
        self._started_on: object = None  # the version of the file that the job or the result is for

    @property
    def is_missing(self) -> bool:
        return self.file.version is None

    def stop(self) -> None:
        """End the job. The next update begins it again."""
        if self.job:
            self.again()

    def again(self) -> None:
        """Have the next update do the work afresh."""
        if self.job:
            self.job.cancel()
        self.job = self._started_on = None

    def update(self, now: float) -> bool:
        """Return True if a job has just ended."""
        self.file.poll(now)
        if self.file.is_changing or self.is_missing:
            self.again()
        elif self._started_on != self.file.version:
            self.again()
            self._started_on, self.job = self.file.version, self._start_job()
        elif self.job and self.job.is_done:
            job, self.job = self.job, None
            try:
                self.result, self.error = job.result(), None
            except MeiroError as error:
                self.result, self.error = None, error
            return True
        return False

    def _start_job(self) -> Job[T]:
        def work(progress: Progress) -> T:
            return self._work(progress, lambda: job.is_cancelled)

        job = Job(work, delays_exit=True)  # A cancelled job has yet to end the learner's program.
        job.start()
        return job

    def rest(self) -> float:
        is_due = self._started_on is None and not self.is_missing
        return REDRAW_SECONDS if self.job or is_due else self.file.rest()

    def status(self) -> str:
        if self.is_missing:
            return _("The file has gone. It will be run again when it is back.")
        return _("Running your program…") if self.job else ""


# One half of a replay: the open tiles that a search has looked at so far, numbered in that order.


TAIL = 8  # so many of the latest tiles glow, which shows whether the search stays in one place or jumps about


class LookView:
    def __init__(self, maze: Maze, reads: Iterable[Tile], answer: Answer) -> None:
        self.board, self.answer = still_board(maze), answer
        self.tiles = list(dict.fromkeys([maze.start, *(tile for tile in reads if maze[tile] != WALL)]))
        distances = distances_from(maze, maze.start)
        self.furthest = list(accumulate((distances.get(tile, 0) for tile in self.tiles), max))
        self._is_right = answer.is_right(maze)

    @classmethod
    def of_bfs(cls, maze: Maze) -> "LookView":
        order, goal = list(distances_from(maze, maze.start)), maze.goals[0]
        return cls(maze, order[: order.index(goal) + 1] if goal in order else order, right_answer(maze))

    @property
    def length(self) -> int:
        """There is a step for each tile after S, and one more for the answer."""
        return len(self.tiles)

    def draw(self, canvas: Canvas, rect: Rect, title: str, position: int, longest: int) -> None:
        """Both halves are given the same `longest`, so that a colour means the same moment in each."""
        board, theme, is_over = self.board, canvas.theme, position >= self.length
        shown = self.tiles[: position + 1]
        canvas.text(title, (rect.centerx, rect.top + 11), LARGE, anchor="center", bold=True)
        counts = Rect(rect.left, rect.bottom - COUNTS_HEIGHT, rect.width, COUNTS_HEIGHT)
        with board.drawing(canvas, Rect(rect.left, rect.top + 28, rect.width, counts.top - rect.top - 36)):
            self._draw_tiles(canvas, shown, longest, is_over)
            if is_over:
                colour = theme.route if self._is_right else theme.warning
                draw_tiles_as_route(canvas, board.camera, self.answer.tiles, colour)
        if position and not is_over and board.camera.view.collidepoint(at := board.camera.pixel(shown[-1])):
            stamp(canvas.surface, sprites.player(theme, board.figure_size(canvas), "D"), at)
        answer = canvas.shortened(short_answer(self.answer), counts.width / 2, LARGE, bold=True)
        draw_numbers(
            canvas,
            counts,
            [
                (_("Tiles looked at"), str(len(shown))),
                (_("Furthest from S"), moves_text(self.furthest[len(shown) - 1])),
                (_("Answer"), answer if is_over else "–"),
            ],
        )

    def _draw_tiles(self, canvas: Canvas, tiles: list[Tile], longest: int, is_over: bool) -> None:
        camera, theme = self.board.camera, canvas.theme
        shades, side = heat_shades(theme), max(2, int(camera.tile))
        digits = fitting_number_size(camera, longest)
        for number, tile in enumerate(tiles):
            fill, ink, age = shades[number * (SHADES - 1) // longest], theme.text, len(tiles) - 1 - number
            if is_over and self.answer.tiles:  # the tiles give way to the route
                fill, digits = mix(fill, theme.floor, 0.45), 0
            elif not is_over and age < TAIL:
                fill, ink = mix(theme.accent, fill, 0.45 * age / TAIL), theme.on_accent
            stamp(canvas.surface, sprites.square(side, fill), camera.pixel(tile))
            if digits and tile not in (camera.maze.start, *camera.maze.goals):
                stamp(canvas.surface, rendered(str(number), digits, True, ink), camera.pixel(tile))


# The screen.

ROOMY, CENTRE = Plan(23, 15, "kruskal", 1), (7, 11)
ROOMY_SEED = 26  # in every neighbour order, a stack's route here is five times as long as the shortest
MAX_FAILING_TILES = 2500  # the tiles of a larger maze are too small to follow


def roomy_maze(seed: int) -> Maze:
    """S is in the middle, so that a queue has room to spread and a stack has room to dive."""
    return replace(Recipe.of(ROOMY, seed).build(), start=CENTRE)


class BesideBfs(Playback):
    def __init__(self, app: App, path: Path, report: Report) -> None:
        super().__init__(app)
        self._path, self._earlier = path, report.earlier
        self._mazes = {"roomy": roomy_maze(ROOMY_SEED)}
        if report.maze and report.maze.width * report.maze.height <= MAX_FAILING_TILES:
            self._mazes["failing"] = report.maze
        self._choice = "roomy"
        self.views: list[LookView] = []
        self.reading = Rerun(path, self._read)

    @property
    def maze(self) -> Maze:
        return self._mazes[self._choice]

    @property
    def length(self) -> int:
        return max((view.length for view in self.views), default=0)

    def _read(self, progress: Progress, is_cancelled: IsCancelled) -> Reads:
        return reads_of(self._path, self.maze, earlier=self._earlier, cancelled=is_cancelled)

    def _show(self, choice: str) -> None:
        self._choice, self.views, self.boards = choice, [], []
        self.seek(0)
        self.reading.stop()
        self.reading = Rerun(self._path, self._read)

    def _new_maze(self) -> None:
        self._mazes["roomy"] = roomy_maze(fresh_seed())
        self._show("roomy")

    def leave(self) -> None:
        self.reading.stop()

    def update(self, seconds: float) -> None:
        super().update(min(seconds, 0.1) if self.speed > 10 else seconds)
        if self.reading.update(self.app.now):
            reads, maze = self.reading.result, self.maze
            if reads:
                self.views = [LookView(maze, reads.tiles, reads.answer), LookView.of_bfs(maze)]
            else:
                self.views = []
            self.boards = [view.board for view in self.views]
            self.rewind(self.length)
        for view in self.views:
            latest = view.tiles[min(self.position, view.length - 1)]
            view.board.camera.follow(latest, self.app.animated(seconds))

    def rest(self) -> float:
        return min(super().rest(), self.reading.rest())

    def choosers(self) -> list[Widget]:
        names = {"roomy": _("A roomy maze"), "failing": _("The maze it got wrong")}
        return [Chooser("maze", "", names, self._choice, self._show)] if "failing" in self._mazes else []

    def buttons(self) -> list[Button]:
        return [self.button(Action.NEW, self._new_maze)]

    def status(self) -> str:
        return self.reading.status() or super().status()

    def _note(self) -> str:
        if not self.views:
            return sentence(printable(explain(self.reading.error))) if self.reading.error else ""
        own = self.views[0]
        if own.answer.error:
            return printable(own.answer.error.text)
        if len(own.tiles) == 1:
            return _("No search was seen. To be replayed, it must read maze[row][column] as it goes.")
        return _("Tiles light up in the order that they were first looked at.")

    def paint(self, canvas: Canvas) -> None:
        room = self.room(canvas)
        halves = cells(Rect(room.topleft, (room.width, room.height - 26)), 2, 1, MARGIN)
        titles = _("Your program"), _("Breadth-first")
        for view, half, title in zip(self.views, halves, titles, strict=False):
            view.draw(canvas, half, title, self.position, self.length)
        at = (room.centerx, room.bottom - 11) if self.views else room.center
        note = canvas.shortened(self._note(), room.width, SMALL)
        canvas.text(note, at, SMALL, canvas.theme.muted, anchor="center")
