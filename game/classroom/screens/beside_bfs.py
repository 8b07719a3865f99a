"""The order in which a learner's function looked at the tiles, replayed beside BFS."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from pygame import Rect

from game.classroom.answers import Answer
from game.classroom.checking import Report
from game.classroom.reads import Reads, reads_of
from game.classroom.runner import can_confine
from game.classroom.screens.report import draw_tiles_as_route, right_answer, short_answer, still_board
from game.classroom.screens.rerun import IsCancelled, Rerun
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze, Tile
from game.core.messages import Progress
from game.core.search.bfs import distances_from
from game.core.tiles import WALL
from game.i18n.phrases import moves_text, printable, sentence
from game.i18n.translations import _, explain
from game.look.themes import mix
from game.ui.app import App
from game.ui.art import figures, shapes
from game.ui.art.fonts import rendered
from game.ui.art.shapes import stamp
from game.ui.board.panes import SHADES, fitting_number_size, heat_shades
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import LARGE, MARGIN, SMALL
from game.ui.playback import COUNTS_HEIGHT, Playback, draw_numbers
from game.ui.widgets import Button, Chooser, Widget, cells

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
            stamp(canvas.surface, figures.mouse(theme, board.figure_size(canvas), "D"), at)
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
            stamp(canvas.surface, shapes.square(side, fill), camera.pixel(tile))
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
        return reads_of(
            self._path, self.maze, earlier=self._earlier, cancelled=is_cancelled, confined=can_confine()
        )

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
