"""The pieces that move when the player does: crates, pits and the cat."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.core.maze import Tile
from game.core.rules import CAT_STEPS, Rules, State, Step
from game.core.tiles import CAT, CRATE, PIT
from game.look.sprites import DEGREES, Mood, Sprite
from game.look.themes import mix
from game.ui.art import figures, shapes, tiles
from game.ui.art.shapes import stamp
from game.ui.art.sprites import faded, picture
from game.ui.board.camera import MIN_DRAWN_TILE, Camera, Place
from game.ui.board.mouse import squashed
from game.ui.board.routes import CATCH_UP_SECONDS, FACING, Walker
from game.ui.canvas import Canvas

# What the board asks of the animation of one kind of piece. The two below are examples.


MIN_FIGURE_SIZE = 24  # units; on small tiles a figure overhangs, so that it stays visible


class View(NamedTuple):
    canvas: Canvas
    camera: Camera
    is_seen: Callable[[Tile], bool]  # through fog


class PieceAnimation(ABC):
    """It follows the player's figure as that follows the game, so it never delays input."""

    move_seconds: float  # how long a replay must give each move, so that these pieces can be followed

    def __init__(self, walker: Walker) -> None:
        self._walker = walker

    def add(self, made: Step) -> None:
        """Hear of a step just before the walker does. It replaces any steps that were undone."""
        return

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @property
    @abstractmethod
    def moving(self) -> bool: ...

    @abstractmethod
    def places(self) -> list[tuple[str, Place]]:
        """The symbol of each piece, and where it is on screen."""

    @abstractmethod
    def draw(self, view: View, considered: Sequence[Step]) -> None:
        """Draw the pieces, and where they would go if the `considered` steps were made."""

    @property
    def held(self) -> float:
        """How far a piece has got hold of the mouse, from 0 to 1."""
        return 0

    def draw_on_ground(self, view: View) -> None:
        """Draw what trails and routes pass over."""
        return

    def draw_over_player(self, view: View) -> None:
        return


def _tile_size(view: View) -> int:
    return max(MIN_DRAWN_TILE, round(view.camera.tile))


def _stamp(view: View, sprite: pygame.Surface, place: Place) -> None:
    at = view.camera.pixel(place)
    is_in_view = view.camera.view.inflate(sprite.get_size()).collidepoint(at)
    if is_in_view and view.is_seen((round(place[0]), round(place[1]))):
        stamp(view.canvas.surface, sprite, at)


# Animates crates and pits. A crate keeps pace with the figure that pushes it, and then drops.


DROP_SECONDS = 0.3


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
        theme, size = view.canvas.theme, _tile_size(view)
        for pit, sunk in self._sunk.items():
            _stamp(view, picture(Sprite("filled-pit"), theme, size), pit)
            if sunk < 1:
                self._draw_dust(view, pit, sunk)
                _stamp(
                    view,
                    faded(tiles.special(theme, size, CRATE), 1 - sunk**2),
                    (pit[0] + 0.12 * sunk, pit[1]),
                )

    def _draw_dust(self, view: View, pit: Tile, age: float) -> None:
        theme, camera = view.canvas.theme, view.camera
        puff = shapes.disc(max(1, round(camera.tile * 0.26 * (1 - age))), mix(theme.floor, theme.crate, 0.7))
        reach = 0.45 + 0.3 * age
        for down, right in ((-1, -0.6), (-1, 0.6), (1, -0.6), (1, 0.6), (0, -1.1), (0, 1.1)):
            stamp(view.canvas.surface, puff, camera.pixel((pit[0] + down * reach, pit[1] + right * reach)))

    def draw(self, view: View, considered: Sequence[Step]) -> None:
        theme, size = view.canvas.theme, _tile_size(view)
        for symbol, place in self.places():
            _stamp(view, tiles.special(theme, size, symbol), place)
        if considered:
            later = considered[-1].state
            filled = self._pits - self._tiles_of(PIT, later)
            # It is small, so that it can't pass for a real one or hide a pit.
            faint = faded(tiles.special(theme, round(size * 0.66), CRATE), 0.66)
            for tile in (self._tiles_of(CRATE, later) - self._crates) | filled:
                _stamp(view, faint, tile)


# Animates the cat.


STEP_SECONDS, POUNCE_SECONDS, UNDO_SECONDS = 0.17, 0.3, 0.05
STEP_HEIGHT, POUNCE_HEIGHT, HOLDING_HEIGHT = 0.08, 0.6, 0.3  # in tiles
STRETCH = 0.1  # the share by which it grows longer in mid-stride


class Chase(PieceAnimation):
    move_seconds = 0.45

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker)
        self._rules = rules = walker.rules
        self._tiles = [piece.tile for piece in rules.pieces(rules.start) if piece.symbol == CAT]
        self._steps: list[Step] = []
        self._ends = [0]  # where in `_tiles` each move ends
        self._move = 0
        self._at = 0.0

    def add(self, made: Step) -> None:
        earlier_moves = self._walker.moves_made
        del self._steps[earlier_moves:], self._ends[earlier_moves + 1 :], self._tiles[self._ends[-1] + 1 :]
        self._move, self._at = min(self._move, earlier_moves), min(self._at, self._ends[-1])
        self._steps.append(made)
        self._tiles += made.path_of(CAT)[1:]
        self._ends.append(len(self._tiles) - 1)

    def update(self, seconds: float) -> None:
        self._move = moves = self._walker.moves_shown
        behind = self._ends[moves] - self._at
        pace = POUNCE_SECONDS if self._is_pouncing else STEP_SECONDS
        if behind < 0:
            pace = UNDO_SECONDS
        # The latest move is always shown at its own pace. Only those before it are hurried.
        backlog = max(0.0, abs(behind) - CAT_STEPS)
        reach = seconds / pace + backlog * (1 - math.exp(-2 * seconds / CATCH_UP_SECONDS))
        self._at = self._ends[moves] if reach >= abs(behind) else self._at + math.copysign(reach, behind)

    @property
    def moving(self) -> bool:
        return self._at != self._ends[self._move]

    @property
    def _catches(self) -> bool:
        return self._move > 0 and self._rules.is_caught(self._steps[self._move - 1].state)

    @property
    def _is_pouncing(self) -> bool:
        return self._catches and 0 < self._ends[self._move] - self._at <= 1

    @property
    def mood(self) -> Mood:
        if self.moving:
            return Mood.POUNCING if self._is_pouncing else Mood.STALKING
        return _mood_after(self._rules, self._steps[self._move - 1]) if self._move else Mood.WATCHING

    @property
    def tile(self) -> Tile:
        return self._tiles[round(self._at)]

    @property
    def place(self) -> Place:
        """It slows to a stop on each tile, so that its steps can be counted."""
        (row, column), (y, x) = self._tiles[int(self._at)], self._tiles[math.ceil(self._at)]
        part = (1 - math.cos(math.pi * (self._at % 1))) / 2
        return row + (y - row) * part, column + (x - column) * part

    def places(self) -> list[tuple[str, Place]]:
        return [(CAT, self.place)]

    @property
    def held(self) -> float:
        if self._is_pouncing:
            return self._at % 1
        return 1 if self.mood is Mood.PLEASED else 0

    def draw(self, view: View, considered: Sequence[Step]) -> None:
        if considered:
            self._draw_forecast(view, considered)
        else:  # mark the tiles that it has left in its latest move
            first, last = self._ends[max(0, self._move - 1)], min(round(self._at), self._ends[self._move])
            _draw_prints(view, self._tiles[first : last + 1], "cat", opacity=0.6)
        if view.is_seen(self.tile):
            self._draw_cat(view)

    def _draw_forecast(self, view: View, steps: Sequence[Step]) -> None:
        """Fog must not be seen through by pointing."""
        if not all(view.is_seen(tile) for made in steps for tile in made.path_of(CAT)):
            return
        path, mood, theme = steps[-1].path_of(CAT), _mood_after(self._rules, steps[-1]), view.canvas.theme
        _draw_prints(view, path, "warning" if mood is Mood.PLEASED else "accent")
        if path[-1] != self.tile:
            _stamp(view, faded(figures.cat(theme, _size(view), mood=mood), 0.55), path[-1])

    def _draw_cat(self, view: View) -> None:
        (row, column), arc = self.place, math.sin(math.pi * (self._at % 1))
        here, there = self._tiles[int(self._at)], self._tiles[math.ceil(self._at)]
        facing = FACING.get((there[0] - here[0], there[1] - here[1]), "D")  # At rest it sits and faces us.
        stride = int(self._at) if self.moving else None
        figure = figures.cat(view.canvas.theme, _size(view), facing, self.mood, stride)
        hop = (POUNCE_HEIGHT if self._is_pouncing else STEP_HEIGHT) * arc
        stretch = STRETCH * arc if facing in "LR" else -STRETCH * arc
        at = view.camera.pixel((row - hop - HOLDING_HEIGHT * self.held, column))
        stamp(view.canvas.surface, squashed(figure, stretch), at)

    def draw_over_player(self, view: View) -> None:
        if self.held == 1:
            row, column = self._walker.place
            paws = picture(Sprite("holding-paws"), view.canvas.theme, _size(view))
            stamp(view.canvas.surface, paws, view.camera.pixel((row + 0.26, column)))


def _size(view: View) -> int:
    return max(round(view.camera.tile * 1.04), view.canvas.px(MIN_FIGURE_SIZE))


def _mood_after(rules: Rules, made: Step) -> Mood:
    if rules.is_caught(made.state):
        return Mood.PLEASED
    return Mood.WATCHING if len(made.path_of(CAT)) > CAT_STEPS else Mood.SULKING


def _draw_prints(view: View, path: Sequence[Tile], tint: str, opacity: float = 1) -> None:
    for here, there in pairwise(path):
        turn = f"rotate({DEGREES[FACING[there[0] - here[0], there[1] - here[1]]]})"
        sprite = picture(
            Sprite("paw-print", tint=tint, transform=turn), view.canvas.theme, round(view.camera.tile * 0.42)
        )
        _stamp(view, faded(sprite, opacity), here)
