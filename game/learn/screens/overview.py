"""The Learn menu, which lists the demonstrations and the lessons."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.core.messages import N_
from game.i18n.translations import _
from game.learn.lessons import LESSONS
from game.learn.screens.building import WatchBuilding
from game.learn.screens.lesson import LessonScreen, score_text
from game.learn.screens.search_drawing import Snapshot, draw_search
from game.learn.screens.watch import open_watch, sample
from game.learn.trace import Trace
from game.storage.facts import Fact
from game.ui.art import shapes
from game.ui.board.board import Board
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.layout import BODY, HEADING, LARGE, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Card, Widget, arranged, centred

CAPTION = 30
DEMOS = {  # its name, and what it is about
    "search": (N_("The search"), N_("Breadth-first search, step by step, with its queue.")),
    "compare": (N_("Side by side"), N_("Breadth-first against depth-first search or A*.")),
    "keys": (N_("With a key"), N_("Once a key is held, every tile is worth another visit.")),
    "build": (N_("Building"), N_("Seven ways to make a maze.")),
}


class Learn(Scene):
    def enter(self) -> None:
        self._done = self.app.facts.of(Fact.LESSON)

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect]:
        area = centred(canvas.content, 9999, 480)
        shows = Rect(area.left, area.top + CAPTION, area.width, area.height * 2 // 5)
        return shows, Rect(
            area.left, shows.bottom + CAPTION + 8, area.width, area.bottom - shows.bottom - CAPTION - 12
        )

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, (upper, lower) = self.app, self._areas(canvas)
        openers: dict[str, Callable[[], object]] = {
            "search": lambda: open_watch(app, sample("search")),
            "compare": lambda: open_watch(app, sample("compare"), ("bfs", "recursive-dfs")),
            "keys": lambda: open_watch(app, sample("keys")),
            "build": lambda: app.open(WatchBuilding(app)),
        }
        shows = [Card(show, openers[show], partial(_demo_face, show)) for show in DEMOS]
        lessons = [
            Card(name, partial(self._take, name), partial(self._lesson_face, name)) for name in LESSONS
        ]
        check = Card("check", lambda: app.go.to("check"), _check_face)
        return [
            *arranged(shows, upper, 4),
            *arranged([*lessons, check], lower, 2),
            *self.footer(canvas, self.back_button()),
        ]

    def _take(self, name: str) -> None:
        self.app.open(LessonScreen(self.app, name))

    def _lesson_face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        theme, done = canvas.theme, name in self._done
        canvas.text(
            str(list(LESSONS).index(name) + 1),
            (rect.left + 18, rect.centery),
            HEADING,
            theme.muted,
            bold=True,
        )
        canvas.text(_(LESSONS[name].title), (rect.left + 52, rect.centery), bold=True, width=rect.width - 150)
        if isinstance(score := self._done.get(name), int):
            canvas.text(
                score_text(name, score), (rect.right - 46, rect.centery), BODY, theme.muted, anchor="midright"
            )
        canvas.stamp(
            shapes.star(canvas.px(20), theme.star if done else theme.muted, done),
            (rect.right - 26, rect.centery),
        )

    def status(self) -> str:
        if self.focus == "check":
            return _("Write the search in Python, and see where it goes wrong.")
        demo = self.focus or "search"
        return _(DEMOS[demo][1]) if demo in DEMOS else ""

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Learn"))
        for caption, area in zip((_("Demonstrations"), _("Lessons")), self._areas(canvas), strict=True):
            canvas.text(caption, (area.left, area.top - CAPTION / 2), SMALL, canvas.theme.muted, bold=True)


def _check_face(canvas: Canvas, rect: Rect) -> None:
    """It is filled, so that it stands out from the lessons that lead to it."""
    theme = canvas.theme
    canvas.panel(rect.inflate(-12, -12), theme.accent, radius=6)
    title, at = _("Check my program"), (rect.left + 20, rect.centery)
    canvas.text(title, at, LARGE, theme.on_accent, bold=True, width=rect.width - 100)
    canvas.stamp(shapes.chevron(canvas.px(18), theme.on_accent, "R"), (rect.right - 26, rect.centery))


def _draw_part_way(method: str, canvas: Canvas, board: Board) -> None:
    trace, board.shows_player = Trace(board.maze, method).advance(), False
    draw_search(canvas, board.camera, Snapshot(trace, len(trace) * 3 // 5))


PART_WAY = {"search": partial(_draw_part_way, "bfs"), "compare": partial(_draw_part_way, "recursive-dfs")}


def _demo_face(show: str, canvas: Canvas, rect: Rect) -> None:
    inner = rect.inflate(-20, -20)
    picture = Rect(inner.topleft, (inner.width, inner.height - 28))
    draw_preview(canvas, picture, sample(show), overlay=PART_WAY.get(show))
    canvas.text(_(DEMOS[show][0]), (inner.left + 2, inner.bottom - 9), BODY, bold=True, width=inner.width)
