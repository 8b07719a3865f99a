"""The map of the campaign. Every puzzle is open from the start."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.assets import CHAPTER_LENGTH
from game.core.messages import N_
from game.core.play.run import PUZZLE, Origin
from game.core.tiles import KINDS
from game.i18n.translations import _
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.mazes import puzzle_run, puzzle_title, puzzles
from game.ui.scene import Scene
from game.ui.scenes.menus.endless import Endless
from game.ui.scenes.menus.progress import stars_text
from game.ui.scenes.play.starting import play_or_resume
from game.ui.theme import GAP, LARGE, MARGIN, SMALL
from game.ui.widgets import Button, Card, Widget, cells, centred

_KINDS = {kind.id: (kind.name, kind.rule) for kind in KINDS}
CHAPTERS = [  # each one's name, and the rule that it teaches
    (N_("Loops"), N_("There is more than one way. Which is the shortest?")),
    _KINDS["keys"],
    _KINDS["one-ways"],
    _KINDS["ice"],
    _KINDS["portals"],
    _KINDS["mud"],
    (N_("Switches"), _KINDS["switches"][1]),
    _KINDS["chaser"],
    (N_("All together"), N_("The tiles meet, and each changes what the others can do.")),
    (N_("Crates"), _KINDS["crates"][1]),
    (N_("Cat and crates"), N_("Crates and pits are walls for the cat, until you move or fill them.")),
]
NAME_WIDTH = 156


class PuzzleMap(Scene):
    def enter(self) -> None:
        self._stars = self.app.runs.stars(PUZZLE)
        self._score = stars_text(self._stars)
        names = list(puzzles())
        if self.focus in names:
            names = names[names.index(self.focus) :]
        onward = [name for name in names if name not in self._stars]
        self.focus = onward[0] if onward else self.focus

    def _rows(self, canvas: Canvas) -> list[Rect]:
        area = centred(canvas.content, 9999, 500)
        return cells(Rect(area.topleft, (area.width * 0.68, area.height - GAP)), 1, len(CHAPTERS), gap=4)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        strips = [
            Rect(row.left + NAME_WIDTH, row.top, row.width - NAME_WIDTH, row.height)
            for row in self._rows(canvas)
        ]
        rects = [rect for strip in strips for rect in cells(strip, CHAPTER_LENGTH, 1, gap=4)]
        cards = [
            Card(name, partial(self._play, name), partial(self._face, name), rect=rect)
            for name, rect in zip(puzzles(), rects, strict=False)
        ]
        endless = Button("endless", _("Endless puzzles"), lambda: self.app.open(Endless(self.app)))
        return [*cards, *self.footer(canvas, self.back_button(), endless)]

    def _play(self, name: str) -> None:
        play_or_resume(self.app, Origin(PUZZLE, name=name), lambda report: puzzle_run(name))

    def _face(self, name: str, canvas: Canvas, rect: Rect) -> None:
        """Only a solved puzzle shows stars, since hollow ones on every card would crowd the map."""
        stars = self._stars.get(name, 0)
        middle = rect.centery - 7 if stars else rect.centery
        canvas.text(name.split("-")[1], (rect.centerx, middle), anchor="center", bold=True)
        if stars:
            canvas.stars(stars, rect.centerx - 16, rect.centery + 10, 10)

    def status(self) -> str:
        names = list(puzzles())
        return _(CHAPTERS[names.index(self.focus) // CHAPTER_LENGTH][1]) if self.focus in names else ""

    def paint(self, canvas: Canvas) -> None:
        theme, rows, right = canvas.theme, self._rows(canvas), canvas.content.right
        self.heading(canvas, _("Puzzles"), self._score)
        for number, ((name, _rule), row) in enumerate(zip(CHAPTERS, rows, strict=True), 1):
            is_current = self.focus.startswith(f"{number}-")
            canvas.text(
                f"{number}  {_(name)}",
                row.midleft,
                SMALL,
                theme.text if is_current else theme.muted,
                bold=True,
                width=NAME_WIDTH - GAP,
            )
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
