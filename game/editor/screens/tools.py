"""What the editor works with: its board, its brushes, Fill and Reshape."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from game.core.codes import MAX_GRID_CODE_SIDE, has_grid_code
from game.core.maze import Maze, Tile
from game.core.messages import N_, MeiroError
from game.core.rules import Rules, beside
from game.core.tiles import BASIC_TYPES, FLOOR, KINDS, TileKind, TileType
from game.editor.drafts import Draft
from game.editor.editing import (
    can_fill,
    filled,
    grown,
    lone_portals,
    mirrored,
    shifted,
    trimmed,
    trims_an_end,
)
from game.editor.survey import PuzzleSurvey, Reachability
from game.i18n.translations import _, ngettext
from game.look.themes import mix
from game.ui.app import App
from game.ui.art import shapes, tiles
from game.ui.art.shapes import stamp
from game.ui.board.board import Board
from game.ui.board.routes import Links, draw_route
from game.ui.canvas import Canvas
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import BODY, GAP, HEADING, LOWER, MARGIN, SMALL, UPPER
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Widget, arranged, centred

if TYPE_CHECKING:
    from game.editor.screens.editor import Editor


# The maze in the editor, with its shortest route, the floor that can't be reached and the idle tiles.


STATES_A_FRAME = 1200
DETAILS_WIDTH = 150  # what the editor writes on the left of the remarks


class EditorBoard:
    def __init__(self, maze: Maze) -> None:
        self.board = Board(Rules(maze))
        self.board.shows_player, self.board.camera.overview = False, True
        self.reachability = Reachability(maze)
        self.survey: PuzzleSurvey | None = None  # It begins once par is known.
        self._route, self._par = Links(maze), 0

    @property
    def is_working(self) -> bool:
        return not self.reachability.complete or (self.survey is not None and not self.survey.complete)

    def show(self, maze: Maze) -> None:
        if maze is not self.reachability.maze:
            self.board.change_to(maze)
            self.reachability, self.survey = Reachability(maze), None
        if not self.reachability.complete:
            self.reachability.advance(STATES_A_FRAME)
            steps = list(self.board.rules.follow(self.reachability.route or ""))
            self._route, self._par = Links(maze, steps), sum(made.cost for made in steps)
            if self.reachability.complete and steps:
                self.survey = PuzzleSurvey(self.board.rules, steps)
        if self.survey:
            self.survey.advance(STATES_A_FRAME)

    def draw(self, canvas: Canvas, area: Rect, cursor: Tile | None) -> None:
        board, theme = self.board, canvas.theme
        with board.drawing(canvas, area):
            size, (rows, columns) = max(3, round(board.camera.tile * 0.5)), board.camera.visible()
            cross = shapes.cross(size, mix(theme.floor, theme.warning, 0.8))
            spots = (tile for tile in self.reachability.unreachable if tile[0] in rows and tile[1] in columns)
            canvas.surface.blits(
                [(cross, (x - size // 2, y - size // 2)) for x, y in map(board.camera.pixel, spots)], False
            )
            draw_route(canvas.surface, board.camera, theme, self._route)
        self._draw_idle_tiles(canvas)
        board.draw_cursor(canvas, cursor, theme.accent)
        self._draw_verdict(canvas)

    def _draw_idle_tiles(self, canvas: Canvas) -> None:
        camera = self.board.camera
        ring = shapes.ring(max(5, round(camera.tile * 1.05)), canvas.theme.warning, 0.07)
        for at in map(camera.pixel, self.survey.idle if self.survey else []):
            if camera.view.collidepoint(at):
                stamp(canvas.surface, ring, at)

    def _draw_verdict(self, canvas: Canvas) -> None:
        reachability, theme, right = self.reachability, canvas.theme, canvas.area.right - MARGIN
        if reachability.route:
            verdict, colour = _("Par {par}").format(par=self._par), theme.text
        elif reachability.has_too_many_states:
            verdict, colour = _("Par can't be proved"), theme.warning
        elif reachability.complete:
            verdict, colour = _("No route"), theme.warning
        else:
            verdict, colour = "…", theme.muted
        taken = canvas.text(verdict, (right, UPPER), HEADING, colour, anchor="midright", bold=True)
        if self.survey and self.survey.waypoints is not None:
            depth = ngettext("{n} waypoint", "{n} waypoints", self.survey.waypoints)
            canvas.text(depth, (right - taken - GAP, UPPER + 2), BODY, theme.muted, anchor="midright")
        remarks, room = "  ·  ".join(self.remarks()), right - MARGIN - DETAILS_WIDTH
        canvas.text(remarks, (right, LOWER), SMALL, theme.warning, anchor="midright", width=room)

    def remarks(self) -> list[str]:
        reachability, survey = self.reachability, self.survey
        remarks = [
            _("portal {symbol} needs a twin").format(symbol=portal)
            for portal in lone_portals(reachability.maze)[:1]
        ]
        if lost := len(reachability.unreachable):
            remarks.append(ngettext("× {n} tile can't be reached", "× {n} tiles can't be reached", lost))
        if survey and survey.idle:
            remarks.append(
                ngettext("○ {n} tile changes nothing", "○ {n} tiles change nothing", len(survey.idle))
            )
        if survey and survey.complete and not (survey.tried_every_tile or reachability.has_too_many_states):
            remarks.append(_("not every tile was tried"))
        return remarks


# The editor's brushes.


def _brushes_of(kind: TileKind) -> list[TileType]:
    """Return a kind's brushes. Portals share one brush, and each key is listed next to its door."""
    if kind.types[0].teleports:
        return [kind.types[0]]
    return sorted(kind.types, key=lambda tile: tile.gives | tile.needs)


# Each brush's symbol and name. The kinds with the fewest brushes come first.
BRUSHES = {tile.symbol: tile.name for tile in chain(BASIC_TYPES, *sorted(map(_brushes_of, KINDS), key=len))}
SIDE, BRUSH_GAP = 42, 4


def next_brush(brush: str, by: int) -> str:
    return list(BRUSHES)[(list(BRUSHES).index(brush) + by) % len(BRUSHES)]


def palette(area: Rect, chosen: str, choose: Callable[[str], object]) -> list[Widget]:
    cards = [
        Card(
            f"brush {brush}", partial(choose, brush), partial(_face, brush, brush == chosen), focusable=False
        )
        for brush in BRUSHES
    ]
    # In a narrow window the cards narrow too.
    return arranged(
        cards,
        centred(area.inflate(-2 * BRUSH_GAP, 0), len(cards) * (SIDE + BRUSH_GAP) - BRUSH_GAP, SIDE),
        len(cards),
        BRUSH_GAP,
    )


def _face(brush: str, is_chosen: bool, canvas: Canvas, rect: Rect) -> None:
    theme, size = canvas.theme, canvas.px(min(26, rect.width - 10))
    canvas.panel(rect, theme.floor, theme.accent if is_chosen else theme.line, width=3 if is_chosen else 1)
    canvas.stamp(tiles.icon(theme, size, brush), rect.center)


# Filling rectangles in the editor, each from one corner to the opposite one.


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
        elif press.action is Action.FILL:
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


# Growing, trimming, shifting and mirroring the maze in the editor: choose a tool, and then a direction.


ARROWS = {Action.LEFT: "←", Action.UP: "↑", Action.DOWN: "↓", Action.RIGHT: "→"}


class Tool(NamedTuple):
    name: str
    advice: str
    apply: Callable[[Maze, str], Maze]


GROW = Tool(N_("Grow"), N_("An arrow adds a row or a column on that side."), grown)
TRIM = Tool(N_("Trim"), N_("An arrow takes a row or a column off that side."), trimmed)
SHIFT = Tool(N_("Shift"), N_("An arrow shifts the drawing. What leaves one side enters the other."), shifted)
MIRROR = Tool(N_("Mirror"), N_("← or → swaps left and right. ↑ or ↓ swaps top and bottom."), mirrored)
TOOLS = [GROW, TRIM, SHIFT, MIRROR]


class Reshape(Scene):
    def __init__(self, app: App, behind: Scene, draft: Draft) -> None:
        super().__init__(app)
        self._behind, self._draft, self.tool = behind, draft, GROW

    def _apply(self, move: str) -> None:
        before = self._draft.maze
        self.app.dismiss_notice()
        try:
            after = self.tool.apply(before, move)
            if not has_grid_code(after):
                raise MeiroError("the editor takes mazes of up to {n} tiles a side", n=MAX_GRID_CODE_SIDE)
        except MeiroError as error:
            self.app.tell_of(error)
            return
        self._draft.change(after)
        if self.tool is TRIM and trims_an_end(before, move):
            self.app.tell(_("S or G was in the way, and has moved to the nearest floor."))

    def _begin(self, move: str) -> None:
        self._draft.lift()
        self._apply(move)

    def repeat(self, held: list[Action]) -> None:
        """All that a held arrow does is one undo."""
        if held[0] in DIRECTIONS and self.tool is not MIRROR:
            self._apply(DIRECTIONS[held[0]])

    def _choose(self, tool: Tool) -> None:
        self.tool = tool
        self.app.dismiss_notice()

    def _next_tool(self, by: int) -> None:
        self._choose(TOOLS[(TOOLS.index(self.tool) + by) % len(TOOLS)])

    def press(self, press: Press) -> None:
        if press.action in (Action.NEXT, Action.HINT):
            self._next_tool(-1 if press.shift else 1)
        elif press.action is Action.REDO or (press.action is Action.UNDO and press.shift):
            self._draft.redo()
        elif press.action in (Action.CONFIRM, Action.RESTART):
            self.app.back()
        else:
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        tabs = [
            Card(tool.name, partial(self._choose, tool), partial(self._face, tool), focusable=False)
            for tool in TOOLS
        ]
        buttons: list[Button] = []
        for action, arrow in ARROWS.items():
            buttons.append(self.button(action, partial(self._begin, DIRECTIONS[action]), quiet=True))
            buttons[-1].key = arrow
        next_tool = Action.HINT if self.app.controls.on_gamepad else Action.NEXT
        buttons += [
            self.button(next_tool, partial(self._next_tool, 1), _("Next tool"), quiet=True),
            self.button(Action.UNDO, self._draft.undo, quiet=True),
            self.button(Action.BACK, self.app.back, _("Done"), quiet=True),
        ]
        strip = centred(Rect(canvas.stage.topleft, (canvas.stage.width, SIDE)), 560, SIDE)
        return [*arranged(tabs, strip, len(tabs), 8), *self.footer(canvas, *buttons)]

    def _face(self, tool: Tool, canvas: Canvas, rect: Rect) -> None:
        if tool is self.tool:
            canvas.panel(rect, canvas.theme.raised, canvas.theme.accent, width=3)
        canvas.text(_(tool.name), rect.center, anchor="center", bold=True, width=rect.width - 8)

    def leave(self) -> None:
        self._behind.leave()

    def update(self, seconds: float) -> None:
        self._behind.update(seconds)

    def rest(self) -> float:
        return self._behind.rest()

    def status(self) -> str:
        return _(self.tool.advice)

    def paint(self, canvas: Canvas) -> None:
        self._behind.paint(canvas)
