"""The special tiles, each with its rule."""

from collections.abc import Sequence

from pygame import Rect

from game.core.tiles import KINDS
from game.i18n.translations import _
from game.ui.art import tiles
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.theme import SMALL
from game.ui.widgets import Widget, cells, centred

ROW_HEIGHT, ICON_SIZE, TEXT_LEFT = 76, 32, 136


class TileHelp(Scene):
    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        return self.footer(canvas, self.back_button())

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Special tiles"))
        theme, area = canvas.theme, centred(canvas.content, 760, ROW_HEIGHT * len(KINDS))
        for kind, row in zip(KINDS, cells(area, 1, len(KINDS), gap=6), strict=True):
            canvas.panel(row)
            canvas.panel(Rect(row.left + 8, row.top + 6, TEXT_LEFT - 20, row.height - 12), theme.floor)
            samples = kind.samples
            for number, symbol in enumerate(samples):
                x = row.left + TEXT_LEFT / 2 - 2 + (number - (len(samples) - 1) / 2) * (ICON_SIZE + 4)
                canvas.stamp(tiles.icon(theme, canvas.px(ICON_SIZE), symbol), (x, row.centery))
            left = row.left + TEXT_LEFT
            canvas.text(_(kind.name), (left, row.centery - 11), bold=True)
            canvas.text(
                _(kind.rule), (left, row.centery + 12), SMALL, theme.muted, width=row.right - left - 8
            )
