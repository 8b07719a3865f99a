"""Watching a generator build its maze."""

from array import array
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from pygame import Rect

from game.core.generate.dice import Dice
from game.core.generate.edition1.generators import GENERATORS, OPEN, SOLID, CellGrid, Plan
from game.core.generate.recipe import Recipe, fresh_seed
from game.core.maze import Maze, Tile
from game.core.messages import N_
from game.core.rules import Rules
from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.i18n.phrases import METHODS, tile_text
from game.i18n.translations import _
from game.look.themes import mix
from game.ui.app import App
from game.ui.art import shapes
from game.ui.art.shapes import stamp
from game.ui.board.board import Board
from game.ui.canvas import Canvas
from game.ui.input import Action
from game.ui.layout import SMALL
from game.ui.playback import Playback
from game.ui.widgets import Button, Chooser, Widget

# A record of a generator at work, for Watch. It is a grid that notes every change made to it.


VISIT = 0  # stands in place of a symbol where the generator looked at a tile's neighbours


class _WatchedTiles(bytearray):
    on_change: Callable[[int, int], None]

    def __setitem__(self, where: Any, symbol: Any) -> None:
        if isinstance(where, int) and self[where] != symbol:
            self.on_change(where, symbol)
        super().__setitem__(where, symbol)


class BuildHistory(CellGrid):
    """Beat 0 is the untouched grid. At each later beat one tile is opened, walled or visited."""

    def __init__(self, plan: Plan, seed: int) -> None:
        super().__init__(plan.width, plan.height)
        self._places, self._symbols = array("i"), array("B")
        self.tiles = _WatchedTiles(self.tiles)
        self.tiles.on_change = self._note
        self._untouched = b""
        self.maze = plan.build(Dice(seed), self)

    def _note(self, tile: int, symbol: int) -> None:
        if not self._untouched:
            self._untouched = bytes(self.tiles)
        self._places.append(tile)
        self._symbols.append(symbol)

    def ways(self, tile: int) -> list[int]:
        self._note(tile, VISIT)
        return super().ways(tile)

    @property
    def length(self) -> int:
        return len(self._places)

    def event(self, beat: int) -> tuple[Tile, int]:
        return divmod(self._places[beat - 1], self.width), self._symbols[beat - 1]

    def after(self, beat: int) -> Maze:
        places = np.frombuffer(self._places[:beat], np.int32)
        symbols = np.array(self._symbols[:beat], np.uint8)
        grid = CellGrid(self.width, self.height)
        grid.tiles[:] = self._untouched
        np.frombuffer(grid.tiles, np.uint8).put(places[symbols != VISIT], symbols[symbols != VISIT])
        return grid.to_maze()


# The screen.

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
            dot = shapes.disc(round(size * (0.3 + 0.7 * fresh)), mix(theme.wall, theme.accent, fresh))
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
