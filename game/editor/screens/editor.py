"""The editor's screen."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pygame
from pygame import Rect

from game.core import codes
from game.core.codes import MAX_GRID_CODE_SIDE, has_grid_code
from game.core.maze import MAX_TILES_WITH_CAT, Maze, Tile, end_moved, is_end
from game.core.messages import MeiroError, Progress
from game.core.rules import beside
from game.core.run import FILE, Origin, Run
from game.core.search.guide import Guide
from game.core.tiles import CAT, FLOOR, GOAL, ICE, MUD, START, WALL
from game.editor.drafts import Draft, StoredDraft
from game.editor.editing import brush_of, brushed, lone_portals
from game.editor.screens.tools import BRUSHES, SIDE, EditorBoard, Fill, Reshape, next_brush, palette
from game.i18n.phrases import printable, tile_text
from game.i18n.translations import _
from game.storage.database import SAVE_SECONDS
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.board.camera import steer_camera
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, Pause, report_error
from game.ui.file_dialogs import SaveAs
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.jobs import wait_for
from game.ui.layout import HEADING, LOWER, MARGIN, SMALL, UPPER
from game.ui.scene import Scene
from game.ui.widgets import Button, Widget

# Leaving the editor. A maze is called kept only once it is on disk, or else the player can save it.


Command = Callable[[], object]


class Closing:
    def __init__(
        self, editor: Scene, draft: Draft, ways_to_save: Callable[[], Mapping[str, Command]]
    ) -> None:
        self._app, self._editor, self._draft, self._ways_to_save = editor.app, editor, draft, ways_to_save
        self.has_asked = False  # since the editor was last on top

    def close(self, leave: Command) -> None:
        def leave_and_tell() -> None:
            leave()
            if self._draft.is_unsaved:
                self._app.tell(_("Your unsaved maze is kept under Own mazes."))

        self._once_kept(leave_and_tell, leave_anyway=leave)

    def delays(self, leave: Command) -> bool:
        """Not while waiting for the file or offering to save, so that the window can always be closed."""
        if self.has_asked or not self._draft.is_unsaved:
            return False
        self._once_kept(leave, leave_anyway=leave)
        return True

    def _once_kept(self, leave: Command, leave_anyway: Command) -> None:
        def decide(is_kept: bool) -> None:
            self.has_asked = False
            if is_kept:
                leave()
            else:
                self._offer_to_save(leave_anyway)

        self._draft.store()
        if self._draft.is_unsaved:
            self.has_asked = True
            wait_for(self._app, lambda report: self._draft.reaches_file(), decide)
        else:
            leave()

    def _offer_to_save(self, leave: Command) -> None:
        def leave_anyway() -> None:
            self.has_asked = True
            leave()

        app = self._app
        app.back(to=self._editor)
        choices = {**self._ways_to_save(), _("Close anyway"): leave_anyway}
        app.open(Dialog(app, _("This maze is not stored"), app.database.notice(), choices))
        self.has_asked = True


# Drawing a maze.

DRAG_BRUSHES = WALL + FLOOR + ICE + MUD + START + GOAL  # These keep painting while they are dragged.


def edit(app: App, maze: Maze, fields: Mapping[str, str], stored: StoredDraft | None = None) -> None:
    """Open the editor, or show an error if the maze is too large."""
    if has_grid_code(maze):
        app.open(Editor(app, Draft(app.database, maze, fields, stored)))
    else:
        error = MeiroError("the editor takes mazes of up to {n} tiles a side", n=MAX_GRID_CODE_SIDE)
        report_error(app, _("This maze is too large to edit"), error)


class Editor(Scene):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self.editor_board, self.brush = draft, EditorBoard(draft.maze), WALL
        self.cursor = self._centre = draft.maze.start
        self._path: Path | None = None  # where it was last saved
        self._stroke = ""  # This is the symbol that the current stroke paints.
        self._dragged_end: Tile | None = None  # This is the start or goal that is being moved.
        self._drawing = False  # whether a held arrow key paints
        self._closing = Closing(self, draft, self._ways_to_save)

    # The brush

    def _begin_stroke(self, tile: Tile, brush: str) -> None:
        maze = self.draft.maze
        self.draft.lift()
        self.cursor, self._stroke = tile, brush
        self._dragged_end = tile if is_end(maze, tile) and brush != FLOOR else None
        if not self._dragged_end:
            self.draft.change(brushed(maze, tile, self._stroke))
            if brush == CAT and maze.width * maze.height > MAX_TILES_WITH_CAT:
                text = _("This maze is too large for a cat. With one, the limit is {n} tiles.")
                self.app.tell(text.format(n=MAX_TILES_WITH_CAT))

    def _draw_to(self, tile: Tile) -> None:
        """Paint every tile on the way to `tile`, so that a fast drag leaves no gaps."""
        while self.cursor != tile:
            self.cursor = beside(self.cursor, _move_towards(self.cursor, tile))
            if self._dragged_end:
                self.draft.change(end_moved(self.draft.maze, self._dragged_end, self.cursor))
                if not is_end(self.draft.maze, self._dragged_end):
                    self._dragged_end = self.cursor
            elif self._stroke in DRAG_BRUSHES and (self.cursor == tile or self._stroke not in START + GOAL):
                self.draft.change(brushed(self.draft.maze, self.cursor, self._stroke))

    def _end_stroke(self) -> None:
        self._stroke, self._dragged_end = "", None
        self.cursor = self.draft.maze.clamp(self.cursor)

    def _tile_at(self, at: Point | None) -> Tile | None:
        tile = self.editor_board.board.tile_at(self.app.canvas, at)
        return self.draft.maze.clamp(tile) if tile else None

    def handle(self, event: pygame.event.Event) -> bool:
        super().handle(event)
        tile = self._tile_at(self.pointer)
        if tile and _picks_brush(event):
            self._choose(brush_of(self.draft.maze, tile))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (
            pygame.BUTTON_LEFT,
            pygame.BUTTON_RIGHT,
        ):
            self._end_stroke()
            if tile and self.app.scene is self:
                self._begin_stroke(tile, self.brush if event.button == pygame.BUTTON_LEFT else FLOOR)
        elif event.type == pygame.MOUSEMOTION and tile:
            if self._stroke and any(event.buttons):
                self._draw_to(tile)
            else:
                self._end_stroke()
                self.cursor = tile
        return False

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._centre = self.cursor
        self.editor_board.board.camera.zoom(notches)

    def press(self, press: Press) -> None:
        if press.action in DIRECTIONS:
            self._drawing = press.shift
            self._move(DIRECTIONS[press.action])
        elif press.action is Action.CONFIRM:  # A second press erases the tile.
            self._begin_stroke(
                self.cursor, FLOOR if self.draft.maze[self.cursor] == self.brush else self.brush
            )
        elif press.action in (Action.NEXT, Action.HINT):
            self._choose(next_brush(self.brush, -1 if press.shift else 1))
        elif press.action is Action.UNDO and press.shift:
            self._step(self.draft.redo)
            self.app.controls.stop_repeating()
        elif target := next((button for button in self._commands() if button.shortcut is press.action), None):
            target.activate()
        elif press.action is Action.HELP:
            self._help()
        elif press.action is Action.MENU:
            self._closing.close(self.app.home)
        elif not steer_camera(self.editor_board.board.camera, press.action):
            super().press(press)

    def repeat(self, held: list[Action]) -> None:
        self.press(Press(held[0], self._drawing and held[0] in DIRECTIONS))

    def _move(self, move: str) -> None:
        if not self._drawing:
            self._end_stroke()
        elif not self._stroke:
            self._begin_stroke(self.cursor, self.brush)
        self._centre = self.draft.maze.clamp(beside(self.cursor, move))
        if self._stroke:
            self._draw_to(self._centre)
        self.cursor = self._centre

    def move_cursor_to(self, tile: Tile) -> None:
        self.cursor = self._centre = self.draft.maze.clamp(tile)

    def _choose(self, brush: str) -> None:
        self.brush = brush
        self._end_stroke()

    def _step(self, through_history: Callable[[], None]) -> None:
        if self.app.scene is not self:  # Going back releases held keys, so it is only done when needed.
            self.app.back(to=self)
        through_history()
        self._end_stroke()

    # Commands

    def _commands(self) -> list[Button]:
        app, draft = self.app, self.draft
        return [
            self.button(Action.TEST, self._if_portals_paired(self._test)),
            self.button(Action.UNDO, lambda: self._step(draft.undo)),
            self.button(Action.REDO, lambda: self._step(draft.redo)),
            self.button(Action.FILL, lambda: self._open_tool(Fill(self)), _("Fill")),
            self.button(Action.RESTART, lambda: self._open_tool(Reshape(app, self, draft)), _("Reshape")),
            self.button(Action.SAVE, self._if_portals_paired(self._save_as)),
            self.button(
                Action.COPY,
                self._if_portals_paired(self._copy_code),
                _("Copy the code"),
            ),
            self.button(
                Action.WATCH,
                lambda: app.go.watch(draft.maze, on_change=self._apply_change),
                _("Watch the search"),
            ),
        ]

    def _if_portals_paired(self, command: Callable[[], object]) -> Callable[[], None]:
        def checked() -> None:
            self.app.back(to=self)
            if lone_portals(self.draft.maze):
                self.app.tell(_("A portal has no twin: add one, or rub it out."))
            else:
                command()

        return checked

    def _test(self) -> None:
        maze, origin = self.draft.maze, Origin(FILE, name=self._title)

        def job(report: Progress) -> Run:
            return Run(origin, Guide(maze, report, self.draft.fields.get("route", "")), practice=True)

        def play(run: Run) -> None:
            if run.stuck:
                self.app.tell(_("There is no way from S to G in this maze."))
            else:
                self.app.go.test(run)

        wait_for(self.app, job, play)

    def _apply_change(self, maze: Maze) -> None:
        self.draft.change(maze)
        self.draft.store()

    def _open_tool(self, tool: Scene) -> None:
        self.app.back(to=self)
        self.app.open(tool)

    def _save_as(self) -> None:
        def saved(path: Path) -> None:
            self._path = path
            self.draft.mark_saved()

        self.app.open(
            SaveAs(
                self.app,
                self.draft.maze,
                self.draft.fields,
                self.draft.fields.get("title", "maze"),
                saved,
                self._path,
            )
        )

    def _more(self) -> None:
        close = Button("close", _("Close the editor"), self._close)
        self.app.open(Pause(self.app, self, lambda: [*self._commands(), close], _("Editor"), self._help))

    def _help(self) -> None:
        text = _(
            "The arrows move the frame. Enter paints, and again rubs out. With Shift held, the arrows draw, "
            "or carry S or G. Tab changes the brush. With the mouse, drag to paint, right-click to rub out, "
            "and middle-click or Alt+click to take a tile's brush. Esc lists the other keys."
        )
        self.app.open(Dialog(self.app, _("Keys"), text))

    def _close(self) -> None:
        self.app.back(to=self)
        self._closing.close(self.app.back)

    def _ways_to_save(self) -> dict[str, Callable[[], None]]:
        return {
            _("Save to a file"): self._if_portals_paired(self._save_as),
            _("Copy the code"): self._if_portals_paired(self._copy_code),
        }

    def _copy_code(self) -> None:
        self.app.copy(codes.encode(self.draft.maze), _("The code is copied."))

    def delays_leaving(self, leave: Callable[[], object]) -> bool:
        return self._closing.delays(leave)

    def close(self) -> None:
        self.draft.close()

    # Time

    def enter(self) -> None:
        self._closing.has_asked = False
        self.app.route_was_shown(self.draft.maze)
        self.draft.lift()
        self._end_stroke()

    def leave(self) -> None:
        self.draft.store()

    def update(self, seconds: float) -> None:
        self.editor_board.board.camera.follow(self._centre, self.app.animated(seconds))
        self.draft.update(seconds)

    def rest(self) -> float:
        if self.editor_board.board.camera.moving or self.editor_board.is_working:
            return 0
        return math.inf if self.draft.is_stored else SAVE_SECONDS

    # Drawing

    @property
    def _title(self) -> str:
        if title := self.draft.fields.get("title"):
            return printable(title)
        return printable(self._path.name) if self._path else _("Untitled")

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        buttons = [*self._commands()[:6], self.button(Action.BACK, self._more, _("More"))]
        for button in buttons:
            button.focusable = False
        return [*self.palette(canvas), *self.footer(canvas, *buttons)]

    def palette(self, canvas: Canvas) -> list[Widget]:
        return palette(Rect(canvas.stage.topleft, (canvas.stage.width, SIDE)), self.brush, self._choose)

    def status(self) -> str:
        if self.pointer:
            advice = _("Drag to paint, right-click to rub out. S and G can be dragged.")
        elif self.app.controls.on_gamepad:
            advice = _("A paints, also while you move. Y changes the brush.")
        else:
            advice = _("Enter paints, Shift + arrow draws, Tab changes the brush.")
        return "  ·  ".join([_(BRUSHES[self.brush]), tile_text(self.cursor), advice])

    def paint(self, canvas: Canvas) -> None:
        maze, stage = self.draft.maze, canvas.stage
        self.editor_board.show(maze)
        self.editor_board.draw(
            canvas,
            Rect(0, stage.top + SIDE + 8, stage.width, stage.height - SIDE - 8),
            maze.clamp(self.cursor),
        )
        canvas.text(
            canvas.shortened(self._title, stage.width * 0.45, HEADING, True),
            (MARGIN, UPPER),
            HEADING,
            bold=True,
        )
        details = [f"{maze.width}×{maze.height}"]
        if self.draft.is_unsaved:
            details.append(_("unsaved"))
        canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, canvas.theme.muted)


def _picks_brush(event: pygame.event.Event) -> bool:
    if event.type != pygame.MOUSEBUTTONDOWN:
        return False
    has_alt = bool(pygame.key.get_mods() & pygame.KMOD_ALT)
    return bool(event.button == pygame.BUTTON_MIDDLE or (event.button == pygame.BUTTON_LEFT and has_alt))


def _move_towards(here: Tile, there: Tile) -> str:
    down, right = there[0] - here[0], there[1] - here[1]
    if abs(down) > abs(right):
        return "D" if down > 0 else "U"
    return "R" if right > 0 else "L"
