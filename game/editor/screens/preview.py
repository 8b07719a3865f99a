"""The preview: a maze as it was read, with the means to correct the reading before it is played."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.core.maze import Tile
from game.core.messages import MeiroError
from game.core.rules import beside
from game.core.search.scout import UNKNOWN as UNKNOWN_PAR
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.editor.interpretation import Interpretation, interpret, with_end_at, with_role
from game.editor.screens.preview_panels import (
    MazeView,
    Notes,
    Original,
    draw_row,
    listed_symbols,
    role_buttons,
)
from game.formats.grid import NO_OVERRIDES, UNKNOWN, Overrides
from game.i18n.phrases import printable, tile_text
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.board.board import floor_at
from game.ui.board.camera import steer_camera
from game.ui.canvas import Canvas
from game.ui.dialogs import report_error
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.jobs import REDRAW_SECONDS, Job, SceneWithJobs
from game.ui.layout import GAP, HEADING, LOWER, MARGIN, ROW, SMALL, UPPER
from game.ui.widgets import Button, Pages, Widget, arranged, cells

SIDE_WIDTH, CAPTION, PITCH, SYMBOLS_A_PAGE = 310, 28, ROW + 5, 7
PADDING = 16


class Areas(NamedTuple):
    maze: Rect
    original: Rect | None
    notes: Rect
    side: Rect


class Preview(SceneWithJobs):
    """`accept` is given the interpretation that the player agrees to, and `verb` says what it will do."""

    def __init__(
        self,
        app: App,
        interpretation: Interpretation,
        original: Original | None,
        verb: str,
        accept: Callable[[Interpretation], object],
    ) -> None:
        super().__init__(app)
        self.interpretation, self.choices = interpretation, interpretation.choices
        self.view, self.notes = MazeView(interpretation), Notes(interpretation)
        self._original, self._verb, self._accept = original, verb, accept
        # The order is fixed at the start, so that a row does not move away as soon as it is answered.
        self._symbols = listed_symbols(interpretation.legend)
        self._pages = Pages(SYMBOLS_A_PAGE, lambda: self._symbols)
        self._job: Job[Interpretation] | None = None
        self._next_end = START  # the end that a click puts down
        self.cursor: Tile | None = None  # It is set while an end is being placed with the arrows.
        self._centre = interpretation.rules.maze.clamp(interpretation.rules.maze.start)
        self._notes_height = 0  # It never shrinks, so that the maze stays still between two clicks.
        self.focus = "accept" if interpretation.run else f"{self._symbols[0]} {WALL}"

    # Reading again

    def _change(self, choices: Overrides) -> None:
        """One reading runs at a time, since only its search can be cancelled. The latest comes next."""
        self.choices = choices
        if self._job:
            self._job.cancel()
            return
        source = self.interpretation.source
        self._job = Job(lambda report: interpret(source, choices, report))
        self._job.start()
        self._job.wait(self.app.progress_delay_seconds)
        self._collect()

    def _collect(self) -> None:
        job = self._job
        if job is None or not job.is_done:
            return
        self._job = None
        if job.is_cancelled:
            self._change(self.choices)
            return
        try:
            self.interpretation = job.result()
        except MeiroError as error:
            self.choices = self.interpretation.choices
            report_error(self.app, _("This choice can't be used"), error)
            return
        self.view, self.notes = MazeView(self.interpretation, self.view), Notes(self.interpretation)
        if set(self._symbols) != set(self.interpretation.legend.roles):
            self._symbols = listed_symbols(self.interpretation.legend)

    def leave(self) -> None:
        super().leave()
        if self._job:
            self._job.cancel()

    def update(self, seconds: float) -> None:
        self.view.board.camera.follow(self._centre, self.app.animated(seconds))
        self._collect()

    def rest(self) -> float:
        if self.view.board.camera.moving:
            return 0
        return REDRAW_SECONDS if self._job else math.inf

    # Choosing

    def _choose_role(self, symbol: str, role: str) -> None:
        self._change(with_role(self.choices, symbol, role))

    def _pick_up(self, end: str) -> None:
        maze = self.view.board.maze
        self._next_end = end
        self.cursor = self._centre = maze.clamp(maze.goals[0] if end == GOAL and maze.goals else maze.start)

    def _put_down(self, tile: Tile | None) -> None:
        if tile is None or self.view.board.maze[tile] == WALL:
            self.app.tell(_("Choose a floor tile."))
            return
        end, self.cursor = self._next_end, None
        self._next_end = GOAL if end == START else START
        self.app.tell("")
        choices, legend = with_end_at(self.choices, end, tile), self.interpretation.legend
        symbol = legend.rows[tile[0]][tile[1]]
        self._change(choices.with_role(symbol, FLOOR) if legend.roles[symbol] == UNKNOWN else choices)

    def _finish(self) -> None:
        if self._job:
            self.app.tell(_("One moment"))
        elif self.interpretation.run:
            self._accept(self.interpretation)
        else:
            self.app.tell(_("The first note must be settled before you go on."))

    def click(self, at: Point) -> None:
        if self.view.board.tile_at(self.app.canvas, at):
            self._put_down(floor_at(self.app.canvas, self.view.board, at))

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.cursor = None
        return super().handle(event)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        if self.pointer and self._areas(canvas).side.collidepoint(self.pointer):
            self._pages.turn(-notches)
        else:
            self._centre = self.view.board.tile_at(canvas, self.pointer) or self._centre
            self.view.board.camera.zoom(notches)

    def press(self, press: Press) -> None:
        if steer_camera(self.view.board.camera, press.action):
            return
        if self.cursor and press.action in DIRECTIONS:
            self.cursor = self._centre = self.view.board.maze.clamp(
                beside(self.cursor, DIRECTIONS[press.action])
            )
        elif self.cursor and press.action is Action.CONFIRM:
            self._put_down(self.cursor)
        elif self.cursor:
            self.cursor = None
        elif press.action is Action.MENU:
            self.app.home()
        else:
            super().press(press)

    # Drawing

    def _areas(self, canvas: Canvas) -> Areas:
        whole = canvas.stage.inflate(-2 * MARGIN, 0)
        side = Rect(whole.right - SIDE_WIDTH, whole.top + CAPTION, SIDE_WIDTH, whole.height - CAPTION)
        width = side.left - MARGIN - whole.left
        height = self.notes.height(canvas, width)
        notes = Rect(whole.left, whole.bottom - height, width, height)
        if height:
            self._notes_height = max(self._notes_height, height + GAP)
        room = Rect(whole.topleft, (width, whole.height - self._notes_height))
        if not self._original:
            return Areas(_below_caption(room), None, notes, side)
        maze = self.view.board.maze
        original, read = max(
            (list(map(_below_caption, cells(room, *shape))) for shape in ((2, 1), (1, 2))),
            key=lambda halves: min(halves[0].width / maze.width, halves[0].height / maze.height),
        )
        return Areas(read, original, notes, side)

    def _rows(self, side: Rect) -> dict[str, Rect]:
        shown = enumerate(self._pages.shown())
        return {symbol: Rect(side.left, side.top + PITCH * at, side.width, ROW) for at, symbol in shown}

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        areas, widgets = self._areas(canvas), list[Widget]()
        legend = self.interpretation.legend
        roles = dict(legend.roles) | dict(self.choices.with_symbols_for(legend.words).roles)
        for symbol, row in self._rows(areas.side).items():
            widgets += role_buttons(symbol, roles[symbol], row, self._choose_role)
        top = areas.side.top + PITCH * min(len(self._symbols), SYMBOLS_A_PAGE) + GAP
        swap = Button("swap", _("Swap wall and floor"), lambda: self._change(self.choices.swapped()))
        swap.rect = Rect(areas.side.left, top, SIDE_WIDTH, ROW)
        ends = [
            Button("start", _("Place the start"), partial(self._pick_up, START)),
            Button("goal", _("Place the goal"), partial(self._pick_up, GOAL)),
        ]
        widgets += [swap, *arranged(ends, swap.rect.move(0, PITCH), 2, gap=PITCH - ROW)]
        return widgets + self.footer(canvas, *self._footer_buttons(canvas, areas))

    def _footer_buttons(self, canvas: Canvas, areas: Areas) -> list[Button]:
        def next_notes() -> None:
            self.notes.page += 1

        def next_symbols() -> None:
            self._pages.number = (self._pages.number + 1) % self._pages.count

        buttons = [self.back_button()]
        if len(self.notes.pages(canvas, areas.notes.width)) > 1:
            buttons.append(Button("notes", _("More notes"), next_notes))
        if self._pages.count > 1:
            buttons.append(Button("symbols", _("More symbols"), next_symbols))
        reset = Button("reset", _("Reset"), partial(self._change, NO_OVERRIDES))
        return [*buttons, reset, Button("accept", self._verb, self._finish)]

    def status(self) -> str:
        if self.cursor:
            key = self.app.controls.label(Action.CONFIRM)
            return tile_text(self.cursor) + "  ·  " + _("Move the frame, then press {key}.").format(key=key)
        if UNKNOWN in self.interpretation.legend.roles.values():
            return _("Choose what each unknown symbol stands for.")
        if self.app.controls.on_gamepad:
            return ""
        if self._next_end == START:
            return _("Click a tile to put the start there.")
        return _("Click a tile to put the goal there.")

    def paint(self, canvas: Canvas) -> None:
        areas, legend, board = self._areas(canvas), self.interpretation.legend, self.view.board
        self._paint_header(canvas)
        rows = self._rows(areas.side)
        for symbol, row in rows.items():
            draw_row(canvas, legend, symbol, row)
        pointed = (symbol for symbol, row in rows.items() if self.pointer and row.collidepoint(self.pointer))
        focused = (symbol for symbol in rows if not self.pointer and self.focus[:-2] == symbol)
        for pane in filter(None, (areas.maze, areas.original)):
            canvas.panel(pane, canvas.theme.background, canvas.theme.line)
        self.view.draw(canvas, areas.maze.inflate(-PADDING, -PADDING), next(pointed, "") or next(focused, ""))
        hovered = board.tile_at(canvas, self.pointer)
        board.draw_cursor(canvas, hovered or self.cursor, canvas.theme.accent)
        if self._original and areas.original:
            self._original.draw(canvas, areas.original.inflate(-PADDING, -PADDING))
        self.notes.draw(canvas, areas.notes)
        captions = (_("As it was read"), _("The picture"), _("Colours") if legend.colours else _("Symbols"))
        for caption, area in zip(captions, (areas.maze, areas.original, areas.side), strict=True):
            if area:
                canvas.text(
                    caption, (area.left, area.top - CAPTION / 2), SMALL, canvas.theme.muted, bold=True
                )

    def _paint_header(self, canvas: Canvas) -> None:
        theme, maze, run = canvas.theme, self.view.board.maze, self.interpretation.run
        room, right = canvas.area.width / 2, canvas.area.right - MARGIN
        canvas.text(_("Is this your maze?"), (MARGIN, UPPER), HEADING, bold=True)
        name = canvas.shortened(printable(self.interpretation.source.name), room, SMALL)
        details = [name, f"{maze.width}×{maze.height}"]
        if self.choices != NO_OVERRIDES:
            details.append(_("with your choices"))
        canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, theme.muted)
        if self._job or not run or run.par == UNKNOWN_PAR:
            par, colour = "…" if self._job else "–", theme.muted
        else:
            par, colour = (_("No route"), theme.warning) if run.stuck else (str(run.par), theme.accent)
        canvas.text(par, (right, UPPER), HEADING, colour, anchor="midright", bold=True)
        target = _("Best known") if run and not run.proven else _("Par")
        canvas.text(target, (right, LOWER), SMALL, theme.muted, anchor="midright")


def _below_caption(area: Rect) -> Rect:
    return Rect(area.left, area.top + CAPTION, area.width, area.height - CAPTION)
