"""The map of the campaign. Every puzzle is open from the start."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.assets import CHAPTER_LENGTH, puzzle_files
from game.core.messages import N_
from game.core.play.run import PUZZLE, Origin
from game.core.tiles import KINDS
from game.i18n.translations import _
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.mazes import puzzle_run, puzzle_title, puzzles
from game.ui.scene import Scene
from game.ui.scenes.menus.endless import Endless
from game.ui.scenes.play.starting import play_or_resume
from game.ui.theme import LARGE, MARGIN, SMALL
from game.ui.widgets import Button, Card, Widget, cells, centred

_KINDS = {kind.id: (kind.name, kind.rule) for kind in KINDS}
CHAPTERS = [  # each one's name, and the rule that it teaches
    (N_("Loops"), N_("There is more than one way. Which is the shortest?")),
    _KINDS["keys"],
    _KINDS["one-ways"],
    _KINDS["ice"],
    (N_("Portals and mixtures"), _KINDS["portals"][1]),
]
NAME_HEIGHT = 26


def stars_text(stars: dict[str, int]) -> str:
    names = [path.stem for path in puzzle_files()]
    return _("{earned} of {all} stars").format(
        earned=sum(stars.get(name, 0) for name in names), all=3 * len(names)
    )


class PuzzleMap(Scene):
    def enter(self) -> None:
        self._stars = self.app.runs.stars(PUZZLE)
        self._score = stars_text(self._stars)
        onward = [name for name in puzzles() if name >= self.focus and name not in self._stars]
        self.focus = onward[0] if onward else self.focus

    def _rows(self, canvas: Canvas) -> list[Rect]:
        area = centred(canvas.content, 9999, 500)
        return cells(Rect(area.topleft, (area.width * 0.66, area.height)), 1, len(CHAPTERS), gap=6)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        strips = [
            Rect(row.left, row.top + NAME_HEIGHT, row.width, row.height - NAME_HEIGHT)
            for row in self._rows(canvas)
        ]
        rects = [rect for strip in strips for rect in cells(strip, CHAPTER_LENGTH, 1, gap=10)]
        cards = [
            Card(name, partial(self._play, name), partial(self._face, name), rect=rect)
            for name, rect in zip(puzzles(), rects, strict=False)
        ]
        endless = Button("endless", _("Endless puzzles"), lambda: self.app.open(Endless(self.app)))
        return [*cards, *self.footer(canvas, self.back_button(), endless)]

    def _play(self, name: str) -> None:
        play_or_resume(self.app, Origin(PUZZLE, name=name), lambda report: puzzle_run(name))

    def _face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        canvas.text(name.split("-")[1], (rect.centerx, rect.centery - 9), LARGE, anchor="center", bold=True)
        canvas.stars(self._stars.get(name, 0), rect.centerx - 19.5, rect.centery + 14, 12)

    def status(self) -> str:
        names = list(puzzles())
        return _(CHAPTERS[names.index(self.focus) // CHAPTER_LENGTH][1]) if self.focus in names else ""

    def paint(self, canvas: Canvas) -> None:
        theme, rows, right = canvas.theme, self._rows(canvas), canvas.content.right
        self.heading(canvas, _("Puzzles"), self._score)
        for number, ((name, _rule), row) in enumerate(zip(CHAPTERS, rows, strict=True), 1):
            canvas.text(
                f"{number}  {_(name)}", (row.left, row.top + NAME_HEIGHT / 2), SMALL, theme.muted, bold=True
            )
            path = Rect(row.left + 8, row.centery + NAME_HEIGHT // 2 - 2, row.width - 16, 4)
            canvas.panel(path, theme.wall)
        if self.focus in puzzles():
            side = right - rows[0].right - MARGIN
            picture = Rect(right - side, canvas.content.centery - side // 2, side, side * 4 // 5)
            draw_preview(canvas, picture, puzzles()[self.focus].maze)
            canvas.text(
                puzzle_title(self.focus),
                (picture.centerx, picture.bottom + 20),
                LARGE,
                anchor="center",
                bold=True,
                width=side,
            )
