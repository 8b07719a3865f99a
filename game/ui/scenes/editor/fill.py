"""Filling rectangles in the editor, each from one corner to the opposite one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.core.editing import can_fill, filled
from game.core.maze import Tile
from game.core.rules import beside
from game.core.tiles import FLOOR
from game.i18n.translations import _
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.scene import Scene
from game.ui.scenes.editor.palette import BRUSHES
from game.ui.widgets import Widget

if TYPE_CHECKING:
    from game.ui.scenes.editor.screen import Editor

# These work as they do in the editor.
PASSED_ON = {Action.NEXT, Action.HINT, Action.OVERVIEW, Action.ZOOM_IN, Action.ZOOM_OUT}
PAINTING_BUTTONS = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT


class Fill(Scene):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor, self._draft = editor, editor.draft
        self._corner: Tile | None = None

    def _mark_corner(self, brush: str) -> None:
        cursor = self._draft.maze.clamp(self._editor.cursor)
        self.app.dismiss_notice()
        if not can_fill(brush):
            self.app.tell(_("S, G, portals and the cat can't fill a rectangle. Choose another brush."))
        elif self._corner is None:
            self._corner = cursor
        else:
            self._draft.lift()
            self._draft.change(filled(self._draft.maze, self._corner, cursor, brush))
            self._corner = None

    def handle(self, event: pygame.event.Event) -> bool:
        super().handle(event)
        tile = self._editor.editor_board.board.tile_at(self.app.canvas, self.pointer)
        if tile and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._editor.cursor = tile
        is_click = event.type == pygame.MOUSEBUTTONDOWN and tile is not None
        ends_drag = event.type == pygame.MOUSEBUTTONUP and self._corner not in (None, self._editor.cursor)
        if (is_click or ends_drag) and event.button in PAINTING_BUTTONS and not self._is_on_widget():
            self._mark_corner(self._editor.brush if event.button == pygame.BUTTON_LEFT else FLOOR)
        return False

    def _is_on_widget(self) -> bool:
        return self._pointed(self.widgets(self.app.canvas)) is not None

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._editor.wheel(notches, canvas)

    def press(self, press: Press) -> None:
        if press.action in DIRECTIONS:
            self._editor.move_cursor_to(beside(self._editor.cursor, DIRECTIONS[press.action]))
        elif press.action is Action.CONFIRM:
            self._mark_corner(self._editor.brush)
        elif press.action in PASSED_ON:
            self._editor.press(press)
        elif press.action is Action.REDO or (press.action is Action.UNDO and press.shift):
            self._corner = None
            self._draft.redo()
        elif press.action is Action.GHOST:
            self.app.back()
        else:
            super().press(press)

    def _undo(self) -> None:
        if self._corner is None:
            self._draft.undo()
        self._corner = None

    def _back(self) -> None:
        if self._corner is None:
            self.app.back()
        self._corner = None

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        undo = self.button(Action.UNDO, self._undo, quiet=True)
        back = self.button(Action.BACK, self._back, _("Cancel") if self._corner else _("Done"), quiet=True)
        return [*self._editor.palette(canvas), *self.footer(canvas, undo, back)]

    def leave(self) -> None:
        self._editor.leave()

    def update(self, seconds: float) -> None:
        self._editor.update(seconds)

    def rest(self) -> float:
        return self._editor.rest()

    def status(self) -> str:
        parts = [_(BRUSHES[self._editor.brush])]
        if self._corner:
            (top, left), (bottom, right) = self._corner, self._editor.cursor
            parts += [f"{abs(right - left) + 1}×{abs(bottom - top) + 1}", _("Choose the opposite corner.")]
        elif self.pointer:
            parts.append(_("Drag a rectangle to fill it."))
        else:
            key = self.app.controls.label(Action.CONFIRM)
            parts.append(_("Press {key} on a corner of the rectangle.").format(key=key))
        return "  ·  ".join(parts)

    def paint(self, canvas: Canvas) -> None:
        self._editor.paint(canvas)
        if self._corner:
            camera = self._editor.editor_board.board.camera
            one, other = (Rect(camera.pixel(tile), (0, 0)) for tile in (self._corner, self._editor.cursor))
            side = round(camera.tile)
            outline = one.inflate(side, side).union(other.inflate(side, side)).clip(camera.view)
            pygame.draw.rect(canvas.surface, canvas.theme.accent, outline, canvas.px(3))
