"""Growing, trimming, shifting and mirroring the maze in the editor: choose a tool, and then a direction."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.core.codes.grid_code import MAX_GRID_CODE_SIDE, has_grid_code
from game.core.editing import grown, mirrored, shifted, trimmed, trims_an_end
from game.core.errors import MeiroError
from game.core.maze import Maze
from game.core.messages import N_
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.scene import Scene
from game.ui.scenes.editor.draft import Draft
from game.ui.scenes.editor.palette import SIDE
from game.ui.widgets import Button, Card, Widget, arranged, centred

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
