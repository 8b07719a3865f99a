"""Watching a generator build its maze."""

from dataclasses import replace

from pygame import Rect

from game.core.generate.build_history import VISIT, BuildHistory
from game.core.generate.edition1.cell_grid import OPEN, SOLID
from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.messages import N_
from game.core.play.run import Origin, Run
from game.core.rules import Rules
from game.core.search.guide import Guide
from game.i18n.phrases import tile_text
from game.i18n.translations import _
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.mazes import METHODS
from game.ui.scenes.learn.playback import Playback
from game.ui.theme import SMALL, mix
from game.ui.widgets import Button, Chooser, Widget

SIZES = [(11, 7), (21, 13), (31, 19), (47, 27), (71, 41), (201, 201)]
MAX_DETAILED_TILES = 5000  # tiles
TAIL = 24  # beats
EVENTS = {
    VISIT: N_("Looks round from {tile}."),
    OPEN: N_("Digs out {tile}."),
    SOLID: N_("Puts a wall on {tile}."),
}


class WatchBuilding(Playback):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._build(Plan(*SIZES[1]))

    def _build(self, plan: Plan) -> None:
        self.plan, self._seed = plan, fresh_seed()
        self.building = BuildHistory(plan, self._seed)
        self.board = Board(Rules(self.building.after(0)))
        self.board.shows_player, self.board.camera.overview = False, True
        self.board.terrain.flat = plan.width * plan.height > MAX_DETAILED_TILES
        self.boards = [self.board]
        self.rewind(self.length)

    @property
    def length(self) -> int:
        return self.building.length

    def update(self, seconds: float) -> None:
        super().update(seconds)
        head = self.building.event(max(1, self.position))[0]
        self.board.camera.follow(head, self.app.animated(seconds))

    def choosers(self) -> list[Widget]:
        plan, methods = self.plan, {method: _(METHODS[method][0]) for method in GENERATORS}
        sizes = {size: f"{size[0]}×{size[1]}" for size in SIZES}
        return [
            Chooser("method", "", methods, plan.method, lambda name: self._build(replace(plan, method=name))),
            Chooser(
                "size",
                "",
                sizes,
                (plan.width, plan.height),
                lambda to: self._build(Plan(*to, plan.method)),
                False,
            ),
        ]

    def buttons(self) -> list[Button]:
        return [
            self.button(Action.NEW, lambda: self._build(self.plan)),
            Button("walk", _("Walk it"), self._walk),
        ]

    def _walk(self) -> None:
        run = Run(Origin.of(Recipe.of(self.plan, self._seed)), Guide(self.building.maze))
        self.app.go.play(run)

    def status(self) -> str:
        return _("The dots are where it has just been.") if self.playing else super().status()

    def _draw_latest_tiles(self, canvas: Canvas) -> None:
        board, theme = self.board, canvas.theme
        size = max(canvas.px(7), round(board.camera.tile * 0.62))
        for beat in range(max(1, self.position - TAIL), self.position + 1):
            fresh = 1 - (self.position - beat) / (TAIL + 1)
            dot = sprites.disc(round(size * (0.3 + 0.7 * fresh)), mix(theme.wall, theme.accent, fresh))
            stamp(canvas.surface, dot, board.camera.pixel(self.building.event(beat)[0]))

    def paint(self, canvas: Canvas) -> None:
        room, board, theme = self.room(canvas), self.board, canvas.theme
        board.change_to(self.building.after(self.position))
        working = 0 < self.position < self.length
        with board.drawing(canvas, Rect(room.topleft, (room.width, room.height - 26))):
            if working:
                self._draw_latest_tiles(canvas)
        y, now = room.bottom - 12, ""
        if working:
            tile, symbol = self.building.event(self.position)
            walks = symbol == VISIT and self.plan.method == "wilson"
            now = (_("Walks on at random from {tile}.") if walks else _(EVENTS[symbol])).format(
                tile=tile_text(tile)
            )
        canvas.text(_(METHODS[self.plan.method][1]), (room.left, y), SMALL, width=room.width - 230)
        canvas.text(now, (room.right, y), SMALL, theme.accent, anchor="midright", width=220)
