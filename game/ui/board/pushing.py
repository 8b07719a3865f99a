"""Animates crates and pits. A crate keeps pace with the figure that pushes it, and then drops."""

from collections.abc import Sequence

from game.core.maze import Tile
from game.core.rules import State, Step
from game.core.tiles import CRATE, GOAL, PIT
from game.ui.art import crates as art
from game.ui.art import sprites
from game.ui.art.strokes import stamp
from game.ui.board.camera import MIN_DRAWN_TILE, Place
from game.ui.board.pieces import PieceAnimation, View
from game.ui.board.walker import Walker
from game.ui.theme import mix

DROP_SECONDS, DROP_FRAMES = 0.3, 8


class Pushing(PieceAnimation):
    move_seconds = 0.24

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker)
        self._state = walker.rules.start
        self._crates, self._pits = self._tiles_of(CRATE, self._state), self._tiles_of(PIT, self._state)
        self._all_pits = self._pits
        self._sunk: dict[Tile, float] = {}  # for each filled pit, how far its crate has dropped

    def _tiles_of(self, symbol: str, state: State) -> set[Tile]:
        return {piece.tile for piece in self._walker.rules.pieces(state) if piece.symbol == symbol}

    def _catch_up(self) -> None:
        rules, state = self._walker.rules, self._walker.state
        if rules.arrangement(state) != rules.arrangement(self._state):
            self._state = state
            self._crates, self._pits = self._tiles_of(CRATE, state), self._tiles_of(PIT, state)
            self._sunk = {pit: self._sunk.get(pit, 0) for pit in self._all_pits - self._pits}

    def update(self, seconds: float) -> None:
        self._catch_up()
        self._sunk = {pit: min(1, sunk + seconds / DROP_SECONDS) for pit, sunk in self._sunk.items()}

    @property
    def moving(self) -> bool:
        return any(sunk < 1 for sunk in self._sunk.values())

    def places(self) -> list[tuple[str, Place]]:
        self._catch_up()  # an undone step can be replaced between two updates
        places: dict[Tile, Place] = {tile: tile for tile in sorted(self._crates)}
        motions, part = self._walker.under_way
        for motion in motions:
            if motion.symbol == CRATE:
                (row, column), (y, x) = motion.path
                places[row, column] = row + (y - row) * part, column + (x - column) * part
        return [*((PIT, pit) for pit in self._pits), *((CRATE, place) for place in places.values())]

    def draw_on_ground(self, view: View) -> None:
        for pit, sunk in self._sunk.items():
            if sunk < 1:
                self._draw_dust(view, pit, sunk)
            self._stamp(view, CRATE, pit, round(sunk**2 * DROP_FRAMES) / DROP_FRAMES)

    def _draw_dust(self, view: View, pit: Tile, age: float) -> None:
        theme, camera = view.canvas.theme, view.camera
        puff = sprites.disc(max(1, round(camera.tile * 0.26 * (1 - age))), mix(theme.floor, theme.crate, 0.7))
        reach = 0.45 + 0.3 * age
        for down, right in ((-1, -0.6), (-1, 0.6), (1, -0.6), (1, 0.6), (0, -1.1), (0, 1.1)):
            stamp(view.canvas.surface, puff, camera.pixel((pit[0] + down * reach, pit[1] + right * reach)))

    def draw(self, view: View, considered: Sequence[Step]) -> None:
        for symbol, place in self.places():
            self._stamp(view, symbol, place)
        theme, camera, surface = view.canvas.theme, view.camera, view.canvas.surface
        for row, column in self._crates.intersection(self._walker.rules.maze.goals):
            badge = sprites.mark(theme, max(8, round(camera.tile * 0.5)), GOAL)
            stamp(surface, badge, camera.pixel((row - 0.08, column)))  # or the crate would hide the goal
        if considered:
            later = considered[-1].state
            filled = self._pits - self._tiles_of(PIT, later)
            for tile in filter(view.is_seen, (self._tiles_of(CRATE, later) - self._crates) | filled):
                stamp(surface, art.faint_crate(theme, round(camera.tile)), camera.pixel(tile))

    def _stamp(self, view: View, symbol: str, place: Place, sunk: float = 0) -> None:
        theme, camera = view.canvas.theme, view.camera
        size, at = max(MIN_DRAWN_TILE, round(camera.tile)), camera.pixel(place)
        is_in_view = camera.view.inflate(2 * size, 2 * size).collidepoint(at)
        if is_in_view and view.is_seen((round(place[0]), round(place[1]))):
            stamp(
                view.canvas.surface,
                art.pit(theme, size) if symbol == PIT else art.crate(theme, size, sunk),
                at,
            )
