"""Choosing the size of the maze in the editor, while looking at it."""

from collections.abc import Sequence

from pygame import Rect

from game.core.codes.grid_code import MAX_GRID_CODE_SIDE
from game.core.editing import resized
from game.core.generate.edition1.generators import MIN_SIDE
from game.core.maze import MAX_TILES_WITH_CAT
from game.core.tiles import CAT
from game.i18n.translations import _
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.scene import Scene
from game.ui.scenes.editor.draft import Draft
from game.ui.theme import FOOTER, ROW
from game.ui.widgets import Chooser, Widget, arranged, centred


def _sides(now: int) -> dict[int, str]:
    """Return the side lengths to offer. The current one is included even if it is below the minimum."""
    return {side: str(side) for side in sorted({now, *range(MIN_SIDE, MAX_GRID_CODE_SIDE + 1)})}


def too_large_for_cat() -> str:
    return _("This maze is too large for a cat. With one, the limit is {n} tiles.").format(
        n=MAX_TILES_WITH_CAT
    )


class Resize(Scene):
    def __init__(self, app: App, behind: Scene, draft: Draft) -> None:
        super().__init__(app)
        self._behind, self._draft = behind, draft
        # Every resize starts from this maze, so shrinking and growing again loses nothing.
        self._before = draft.maze
        draft.lift()

    def _resize(self, width: int, height: int) -> None:
        self._draft.change(resized(self._before, max(MIN_SIDE, width), max(MIN_SIDE, height)))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        width, height = self._draft.maze.width, self._draft.maze.height
        row = [
            Chooser("width", _("Width"), _sides(width), width, lambda n: self._resize(n, height), False),
            Chooser("height", _("Height"), _sides(height), height, lambda n: self._resize(width, n), False),
            self.button(Action.BACK, self.app.back, _("Done")),
        ]
        return arranged(
            row, centred(Rect(0, canvas.area.bottom - FOOTER, canvas.area.width, ROW), 720, ROW), 3
        )

    def press(self, press: Press) -> None:
        """Move between the choosers with up and down, because left and right change their values."""
        is_vertical = press.action in (Action.UP, Action.DOWN)
        super().press(Press(Action.NEXT, press.action is Action.UP) if is_vertical else press)

    def leave(self) -> None:
        self._draft.lift()
        self._draft.store()

    def update(self, seconds: float) -> None:
        self._behind.update(seconds)

    def rest(self) -> float:
        return self._behind.rest()

    def status(self) -> str:
        maze = self._draft.maze
        if CAT in self._before.specials and maze.width * maze.height > MAX_TILES_WITH_CAT:
            return too_large_for_cat()
        return _("← and → change the size, ↑ and ↓ choose the side.")

    def paint(self, canvas: Canvas) -> None:
        self._behind.paint(canvas)
