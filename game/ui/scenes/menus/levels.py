"""What lies behind the Mazes card: every level with its best, Classic and Custom."""

from collections.abc import Sequence
from functools import cache, partial

from pygame import Rect

from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import CUSTOM, LEVELS, Recipe
from game.core.maze import Maze
from game.i18n import phrases
from game.i18n.translations import _
from game.ui.app import App
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.scenes.menus.custom_plan import custom_origin
from game.ui.scenes.menus.progress import best_of_level, level_text
from game.ui.theme import LARGE, SMALL
from game.ui.widgets import Card, Widget, arranged, centred

# A level's own maze would be a blur on a card, so each shows a smaller one of its kind.
PREVIEWS = {
    "easy": Plan(9, 7, "backtracker", 0.4),
    "normal": Plan(15, 11, "digging", 0.4),
    "hard": Plan(21, 15, "wilson", 0.15),
    "expert": Plan(29, 21, "kruskal", 0.1),
    "classic": Plan(15, 15),
    CUSTOM: Plan(19, 13, "prim", 0.8),
}


@cache
def _preview_maze(level: str) -> Maze:
    return Recipe.of(PREVIEWS[level], 3).build()


class Levels(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = "classic"

    def enter(self) -> None:
        runs = self.app.runs
        self._bests = {level: best_of_level(runs, level) for level in LEVELS}
        self._bests[CUSTOM] = runs.best(custom_origin(self.app.settings))

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        cards = [
            Card(level, partial(self.app.go.menu_choice, level), partial(self._face, level))
            for level in self._bests
        ]
        area = centred(canvas.content, 9999, 520)
        return [*arranged(cards, area, 3), *self.footer(canvas, self.back_button())]

    def _face(self, level: str, canvas: Canvas, rect: Rect) -> None:
        inner, best = rect.inflate(-20, -20), self._bests[level]
        draw_preview(canvas, Rect(inner.topleft, (inner.width, inner.height - 52)), _preview_maze(level))
        left, upper, lower = inner.left + 2, inner.bottom - 31, inner.bottom - 8
        canvas.text(phrases.level_name(level), (left, upper), LARGE, bold=True)
        line = phrases.best_text(best.over, best.seconds) if best else _("No best yet")
        canvas.text(line, (left, lower), SMALL, canvas.theme.muted)
        if best:
            canvas.stars(best.stars, inner.right - 52, upper, 16)

    def status(self) -> str:
        if self.focus == CUSTOM:
            return _("Your own size, generator, loops and special tiles.")
        return level_text(self.focus) if self.focus in LEVELS else ""

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Mazes"))
