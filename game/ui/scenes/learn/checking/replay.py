"""The order in which a learner's function looked at the tiles, replayed beside BFS."""

from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.classroom.checking import Report, reads_of
from game.classroom.reads import Reads
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze
from game.core.progress import Report as Progress
from game.i18n.phrases import printable, sentence
from game.i18n.translations import _, explain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.scenes.learn.checking.look_view import LookView
from game.ui.scenes.learn.checking.rerun import IsCancelled, Rerun
from game.ui.scenes.learn.narration import METHOD_NAMES
from game.ui.scenes.learn.playback import Playback
from game.ui.theme import MARGIN, SMALL
from game.ui.widgets import Button, Chooser, Widget, cells

ROOMY, CENTRE = Plan(23, 15, "kruskal", 1), (7, 11)
ROOMY_SEED = 26  # in every neighbour order, a stack's route here is five times as long as the shortest
MAX_FAILING_TILES = 2500  # the tiles of a larger maze are too small to follow


def roomy_maze(seed: int) -> Maze:
    """S is in the middle, so that a queue has room to spread and a stack has room to dive."""
    return replace(Recipe.of(ROOMY, seed).build(), start=CENTRE)


class Replay(Playback):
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
        titles = _("Your program"), _(METHOD_NAMES["bfs"])
        for view, half, title in zip(self.views, halves, titles, strict=False):
            view.draw(canvas, half, title, self.position, self.length)
        at = (room.centerx, room.bottom - 11) if self.views else room.center
        note = canvas.shortened(self._note(), room.width, SMALL)
        canvas.text(note, at, SMALL, canvas.theme.muted, anchor="center")
