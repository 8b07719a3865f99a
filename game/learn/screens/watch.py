"""Watching a search, or two side by side, on a maze that can be changed."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count, permutations

from pygame import Rect

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze, Tile, end_moved, is_end, wall_toggled
from game.core.messages import MeiroError
from game.core.rules import USUAL_ORDER, Rules, beside
from game.core.search.state_search import Search
from game.core.tiles import SWITCH, WALL
from game.i18n.phrases import tile_text
from game.i18n.translations import _
from game.learn.screens.building import BuildHistory
from game.learn.screens.narration import (
    ARROWS,
    METHOD_NAMES,
    draw_counts,
    draw_legend,
    draw_panel,
    split_for_panel,
    visit_text,
)
from game.learn.screens.search_drawing import Snapshot
from game.learn.screens.search_view import SearchView, draw_label, frontier_title, label_pitch
from game.learn.trace import Beat, Trace
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.canvas import Canvas
from game.ui.file_dialogs import SaveAs
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import LARGE, MARGIN
from game.ui.playback import COUNTS_HEIGHT, TIMELINE, Playback
from game.ui.scene import Scene
from game.ui.widgets import Button, Chooser, Widget, cells

# The mazes of the demonstrations.


SAMPLE = Plan(15, 11, "kruskal", 0.7)
KEY_MAZE = "########### #a..#.....# #.#.#.###.# #.#..S..#.# #.###.#A### #.....#..G# ###########"
SAMPLE_SEED = 17  # depth-first search takes a longer route here in every neighbour order


@cache
def sample(show: str) -> Maze:
    if show == "build":
        building = BuildHistory(Plan(SAMPLE.width, SAMPLE.height, "backtracker"), 2)
        return building.after(building.length // 3)
    return Maze.from_rows(KEY_MAZE.split()) if show == "keys" else Recipe.of(SAMPLE, SAMPLE_SEED).build()


# Every entry of a frontier that is too long to fit beneath its maze.


class WholeFrontier(Scene):
    def __init__(self, app: App, snapshot: Snapshot) -> None:
        super().__init__(app)
        self.snapshot, self._page = snapshot, 0

    def _slots(self, canvas: Canvas) -> list[Rect]:
        area, (across, down) = canvas.content, label_pitch(canvas, self.snapshot)
        return [
            Rect(area.left + column * across, area.top + row * down, across - 4, down - 4)
            for row in range(area.height // down)
            for column in range(area.width // across)
        ]

    def _pages(self, canvas: Canvas) -> int:
        return math.ceil(len(self.snapshot.frontier) / len(self._slots(canvas)))

    def _turn(self, by: int) -> None:
        self._page = (self._page + by) % self._pages(self.app.canvas)

    def press(self, press: Press) -> None:
        if press.action in (Action.STEP, Action.STEP_BACK):
            self._turn(1 if press.action is Action.STEP else -1)
        else:
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        if self._pages(canvas) <= 1:
            return self.footer(canvas, self.back_button())
        turning = [
            Button("previous", _("Previous page"), lambda: self._turn(-1)),
            Button("next", _("Next page"), lambda: self._turn(1)),
        ]
        return self.footer(canvas, self.back_button(), *turning)

    def status(self) -> str:
        return _("The first entry is the next to leave.")

    def paint(self, canvas: Canvas) -> None:
        slots, pages = self._slots(canvas), self._pages(canvas)
        self._page = min(self._page, pages - 1)  # a window that has grown needs fewer
        self.heading(
            canvas, frontier_title(self.snapshot), f"{self._page + 1} / {pages}" if pages > 1 else ""
        )
        first = self._page * len(slots)
        for slot, entry in zip(slots, self.snapshot.frontier[first : first + len(slots)], strict=False):
            draw_label(canvas, slot, self.snapshot, entry)


# The screen.

SEARCHES = ("bfs", "recursive-dfs", "dijkstra", "astar")
MODES = [*((method,) for method in SEARCHES), *(("bfs", method) for method in SEARCHES[1:])]
ORDERS = ["".join(order) for order in permutations(USUAL_ORDER)]
# A search is run in slices, so that a large maze never holds the window up.
BEATS_AT_ONCE, BEATS_A_FRAME = 5000, 2500
TRACING_SECONDS = 4


def open_watch(
    app: App,
    maze: Maze,
    methods: tuple[str, ...] = MODES[0],
    on_change: Callable[[Maze], object] | None = None,
) -> None:
    """Open the screen, or show why it can't open. `on_change` is called with each edit to the maze."""
    try:
        app.open(Watch(app, maze, methods, on_change))
    except MeiroError as error:
        app.tell_of(error)


class Watch(Playback):
    opens_paused = True

    def __init__(
        self,
        app: App,
        maze: Maze,
        methods: tuple[str, ...],
        on_change: Callable[[Maze], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._on_change = on_change
        self.maze, self.methods, self.order = maze, methods, USUAL_ORDER
        self.traces: list[Trace] = []
        self.views: list[SearchView] = []
        self.cursor: Tile | None = None  # for changing the maze without a mouse
        self._dragged_end: Tile | None = None  # This is the start or goal that is being moved.
        self._pending_position = 0.0  # the position to return to once the search has got that far
        self._before_edits: list[tuple[Maze, int]] = []  # each with the position that was on screen
        self._drag_has_moved = False
        self.shows_all_layers = True
        self._begin(maze)

    @property
    def length(self) -> int:
        return max(map(len, self.traces)) - 1

    def enter(self) -> None:
        self.app.route_was_shown(self.maze)

    def _begin(self, maze: Maze) -> None:
        self.rewind(2 * maze.open_tiles)
        self.traces, self._before_edits = [], []
        self.maze = maze
        self._search()

    def _search(self) -> None:
        """Run the search again after a change. If the end was on screen, jump to the new end."""
        at_end = bool(self.traces) and (self.position == self.length or self._pending_position == math.inf)
        self.traces = [Trace(self.maze, method, self.order).advance(BEATS_AT_ONCE) for method in self.methods]
        self._pending_position = math.inf if at_end else self.position
        if len(self.views) != len(self.traces):
            self.views = [SearchView(trace) for trace in self.traces]
            self.boards = [view.board for view in self.views]
        self._catch_up()

    def _choose_methods(self, methods: tuple[str, ...]) -> None:
        self.methods = methods
        self._search()

    def _choose_order(self, order: str) -> None:
        self.order = order
        self._search()

    def _choose_layers(self, shows_all: bool) -> None:
        self.shows_all_layers = shows_all

    def _catch_up(self) -> None:
        self.position = int(min(self._pending_position, self.length))
        if self.position >= self._pending_position or all(trace.complete for trace in self.traces):
            self._pending_position = 0

    def seek(self, position: int) -> None:
        self._pending_position = 0
        super().seek(position)

    def seek_end(self) -> None:
        """On a large maze the end is still being searched for, so keep up with it."""
        super().seek_end()
        self._pending_position = math.inf
        self._catch_up()

    def toggle(self) -> None:
        self._pending_position = 0
        super().toggle()

    def pace(self) -> float:
        """Slow down while the route is traced back, because that short phase would otherwise flash by."""
        if all(view.snapshot.kind in (Beat.FOUND, Beat.BACK, Beat.NO_ROUTE) for view in self.views):
            longest = max(len(trace.route or ()) for trace in self.traces)
            return min(self.speed, max(4, longest / TRACING_SECONDS))
        return self.speed

    def update(self, seconds: float) -> None:
        for trace in self.traces:
            trace.advance(BEATS_A_FRAME)
        if self._pending_position:
            self._catch_up()
        super().update(min(seconds, 0.1) if self.speed > 10 else seconds)
        for view in self.views:
            view.update(self.app.animated(seconds), self.cursor)

    def rest(self) -> float:
        busy = any(not trace.complete for trace in self.traces) or any(view.moving for view in self.views)
        return 0 if busy else super().rest()

    # Changing the maze

    def _pointed_tile(self, at: Point | None) -> Tile | None:
        canvas = self.app.canvas
        return next(filter(None, (board.tile_at(canvas, at) for board in self.boards)), None)

    def _change(self, maze: Maze) -> None:
        self.maze = maze
        self._search()
        if self._on_change:
            self._on_change(maze)

    def _undo(self) -> None:
        maze, position = self._before_edits.pop()
        self._dragged_end, self.playing = None, False
        self._change(maze)
        self._pending_position = position
        self._catch_up()
        if not self._before_edits:  # the button has gone
            self.focus = TIMELINE

    def _edit_tile(self, tile: Tile) -> None:
        self._dragged_end = tile if is_end(self.maze, tile) else None
        self._drag_has_moved = False
        if not self._dragged_end:
            self._before_edits.append((self.maze, self.position))
            self._change(wall_toggled(self.maze, tile))

    def _drag_end_to(self, tile: Tile) -> None:
        if self._dragged_end and (moved := end_moved(self.maze, self._dragged_end, tile)) is not self.maze:
            if not self._drag_has_moved:  # a whole drag is undone at once
                self._before_edits.append((self.maze, self.position))
            self._dragged_end, self._drag_has_moved = tile, True
            self._change(moved)

    def click(self, at: Point) -> None:
        self.cursor = self._dragged_end = None
        if tile := self._pointed_tile(at):
            self._edit_tile(tile)

    def drag(self, at: Point) -> None:
        if tile := self._pointed_tile(at):
            self._drag_end_to(tile)

    def _toggle_cursor(self) -> None:
        self.cursor = None if self.cursor else self.maze.start
        self._dragged_end = None
        self.focus = TIMELINE

    def press(self, press: Press) -> None:
        if self.cursor and press.action in DIRECTIONS:
            self.cursor = self.maze.clamp(beside(self.cursor, DIRECTIONS[press.action]))
            self._drag_end_to(self.cursor)
        elif self.cursor and press.action is Action.CONFIRM:
            if self._dragged_end:
                self._dragged_end = None
            else:
                self._edit_tile(self.cursor)
        elif self.cursor and press.action is Action.BACK:
            self._toggle_cursor()
        elif press.action is Action.SAVE:
            self.app.open(SaveAs(self.app, self.maze, {}, "maze"))
        else:
            super().press(press)

    def _new_maze(self) -> None:
        """Pick a maze where depth-first search finds a longer route, so that there is a difference to see."""
        self.cursor = self._dragged_end = self._on_change = None
        mazes = (Recipe.of(SAMPLE, fresh_seed()).build() for _ in count())
        self._begin(
            next(
                maze
                for maze in mazes
                if _length(maze, "recursive-dfs", self.order) > _length(maze, "bfs", self.order)
            )
        )

    # Drawing

    def choosers(self) -> list[Widget]:
        names = {
            "bfs": "BFS",
            "dfs": _("Stack"),
            "recursive-dfs": "DFS",
            "dijkstra": _("Dijkstra"),
            "astar": "A*",
        }
        modes = {
            mode: _("{one} against {other}").format(one=names[mode[0]], other=names[mode[1]])
            if len(mode) > 1
            else _(METHOD_NAMES[mode[0]])
            for mode in [*MODES, self.methods]
        }
        orders = {order: _("Order {arrows}").format(arrows=order.translate(ARROWS)) for order in ORDERS}
        choosers: list[Widget] = [
            Chooser("mode", "", modes, self.methods, self._choose_methods),
            Chooser("order", "", orders, self.order, self._choose_order),
        ]
        if self.traces[0].can_have_layers:
            layers = {True: _("All layers"), False: _("One layer")}
            choosers.append(Chooser("layers", "", layers, self.shows_all_layers, self._choose_layers))
        return choosers

    def buttons(self) -> list[Button]:
        buttons = [self.button(Action.EDIT, self._toggle_cursor), self.button(Action.NEW, self._new_maze)]
        if self._before_edits:
            buttons.append(self.button(Action.UNDO, self._undo, _("Undo edit")))
        return buttons

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        openers = [
            Button(f"whole {index}", _("All"), partial(self._open_frontier, view), rect=view.ellipsis)
            for index, view in enumerate(self.views)
            if view.ellipsis
        ]
        return [*super().widgets(canvas), *openers]

    def _open_frontier(self, view: SearchView) -> None:
        self.playing, self.focus = False, TIMELINE
        self.app.open(WholeFrontier(self.app, view.snapshot))

    def status(self) -> str:
        canvas = self.app.canvas
        view = next((view for view in self.views if view.board.tile_at(canvas, self.pointer)), self.views[0])
        tile, snapshot = self.cursor or view.board.tile_at(canvas, self.pointer), view.snapshot
        if not tile:
            return super().status()
        trace, key = snapshot.trace, self.app.controls.label(Action.CONFIRM)
        entries = trace.entries_on(tile, snapshot.beat)
        # Gates, pieces and estimates take more words, so the line holds one visit and no advice.
        is_wordy = (
            trace.rules.has_pieces or SWITCH in self.maze.specials or (trace.estimate and len(entries) > 1)
        )
        fitting = 1 if is_wordy else 3
        if is_wordy:
            entries.sort(key=lambda entry: trace.layer_of(entry) == view.pointed_layer)
        visits = [visit_text(trace, entry) for entry in entries[-fitting:]]
        if len(entries) > fitting:
            visits.append(_("{n} states in all").format(n=len(entries)))
        if visits:
            found = ", ".join(visits)
        elif self.maze[tile] == WALL:
            found = _("wall")
        else:
            found = _("not reached")
        if visits and fitting == 1:
            return f"{tile_text(tile)} {found}"
        advice = _("{key} toggles a wall, or picks up and drops S or G.").format(key=key)
        return f"{tile_text(tile)} {found}  ·  " + (
            advice if self.cursor else _("Click for a wall. Drag S or G.")
        )

    def paint(self, canvas: Canvas) -> None:
        for view, trace in zip(self.views, self.traces, strict=True):
            view.shows_all_layers, view.ellipsis_is_button = self.shows_all_layers, True
            view.most_rows = 2 if len(self.views) == 1 else 1  # so that two mazes have the same size
            view.show(trace, self.position, smoothly=not self.app.settings.reduced_motion)
        room, pointed = self.room(canvas), self.cursor or self._pointed_tile(self.pointer)
        if len(self.views) == 1:
            area, side = split_for_panel(canvas, room)
            self.views[0].draw(canvas, area, pointed)
            draw_panel(canvas, side, self.views[0].snapshot)
        else:
            halves = cells(Rect(room.topleft, (room.width, room.height - 24)), 2, 1, MARGIN)
            for view, half in zip(self.views, halves, strict=True):
                _draw_half(canvas, half, view, pointed)
            draw_legend(canvas, Rect(room.centerx - 250, room.bottom - 22, 500, 22), columns=4)
        for board in self.boards:
            board.draw_cursor(canvas, pointed)


def _length(maze: Maze, method: str, order: str) -> int:
    return len(Search.named(Rules(maze), method, order).route() or "")


def _draw_half(canvas: Canvas, rect: Rect, view: SearchView, pointed: Tile | None) -> None:
    name = _(METHOD_NAMES[view.snapshot.trace.method])
    canvas.text(name, (rect.centerx, rect.top + 11), LARGE, anchor="center", bold=True)
    counts = Rect(rect.left, rect.bottom - COUNTS_HEIGHT, rect.width, COUNTS_HEIGHT)
    view.draw(canvas, Rect(rect.left, rect.top + 24, rect.width, counts.top - rect.top - 26), pointed)
    draw_counts(canvas, counts, view.snapshot, with_route=True)
