"""The board draws the terrain, the special tiles, the pieces and the player through one camera."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, product

import pygame
from pygame import Rect

from game.core.corridors import MAX_CORRIDOR, corridor, seen_from
from game.core.maze import Maze, Tile
from game.core.rules import MOVES, Rules, State, Step
from game.core.tiles import CAT, CRATE, GOAL, ICE, MUD, ONE_WAYS, PIECES, PIT, SPECIAL, START, WALL
from game.look.themes import Colour
from game.ui.art import figures, shapes, tiles
from game.ui.art.shapes import fill, stamp
from game.ui.art.sheet import Point
from game.ui.board.camera import MIN_DRAWN_TILE, Camera
from game.ui.board.mouse import Mouse, needs_glow
from game.ui.board.pieces import MIN_FIGURE_SIZE, Chase, PieceAnimation, Pushing, View
from game.ui.board.routes import Walker
from game.ui.board.terrain import Terrain
from game.ui.canvas import Canvas

RIPPLE_SECONDS, BEACON_SECONDS, SWAP_SECONDS = 0.5, 1.1, 0.18
BEACON_SIZE, MAX_BEACONS = 150, 4  # the size is in units
MIN_MARK_SIZE = 18  # units; on small tiles a mark overhangs, so that it stays visible
COVERED_WITHIN = 0.2  # tiles
MARKED = re.compile("|".join(re.escape(symbol) for symbol in SPECIAL if symbol not in ICE + PIECES))
# Each animation, with the pieces that need it, in the order in which they are drawn.
ANIMATIONS: dict[str, type[PieceAnimation]] = {CRATE + PIT: Pushing, CAT: Chase}


class Board:
    def __init__(self, rules: Rules, steps: Iterable[Step] = (), fog: bool = False) -> None:
        self.rules, self.maze = rules, rules.maze
        maze = rules.maze
        self.fog = fog
        self.terrain = Terrain(maze, fog)
        self._place_figures()
        self.shows_player = self.shows_start = True
        # The moves that the player is pointing at or sketching. They are set anew for each drawing.
        self.considered: Sequence[Step] = ()
        # If a tile shows a number, its mark moves to the corner to make room.
        self.is_numbered: Callable[[Tile], bool] = lambda tile: False
        self._look_from([maze.start])
        for made in steps:
            self.walk(made)
        self.arrive()
        self.camera = Camera(maze, self.walker.place)
        self._ripple_left = self._beacon_left = 0.0
        self._ripple_colour: Colour = (0, 0, 0)

    def _place_figures(self) -> None:
        self.walker = Walker(self.rules)
        self.mouse = Mouse(self.walker)
        self.animations = [
            animation(self.walker)
            for symbols, animation in ANIMATIONS.items()
            if set(symbols) & set(self.maze.specials)
        ]
        self._swapped = 0.0  # It goes from 0 to 1 as the gates swap.

    def arrive(self) -> None:
        """Put everything that is on its way where it is going."""
        self.walker.arrive()
        self._follow_walker(math.inf)

    def _follow_walker(self, seconds: float) -> None:
        for animation in self.animations:
            animation.update(seconds)
        change = seconds / SWAP_SECONDS * (1 if self._is_switched else -1)
        self._swapped = min(1, max(0, self._swapped + change))

    @property
    def _shown_state(self) -> State:
        """The state whose keys, doors and gates are drawn."""
        return self.walker.state

    @property
    def _is_switched(self) -> bool:
        return self.rules.is_switched(self._shown_state)

    def walk(self, made: Step) -> None:
        for animation in self.animations:
            animation.add(made)
        self.walker.walk(made)
        self._look_from([*made.path[1:], made.tile])

    def _look_from(self, places: Iterable[Tile]) -> None:
        if self.fog:
            for tile in places:
                self.terrain.reveal(seen_from(self.maze, tile))

    def change_to(self, maze: Maze) -> None:
        if maze != self.maze:
            self.maze = self.camera.maze = maze
            self.terrain.change_to(maze)
            self.rules = Rules(maze)
            self._place_figures()

    def tile_at(self, canvas: Canvas, at: Point | None) -> Tile | None:
        """The tile under a point of the screen."""
        if at is None or not self.camera.bounds.clip(self.camera.view).collidepoint(canvas.pixel(at)):
            return None
        row, column = self.camera.place(canvas.pixel(at))
        return self.maze.clamp((round(row), round(column)))

    def lift_fog(self) -> None:
        if self.fog:
            self.fog, self.terrain = False, Terrain(self.maze)

    def ripple(self, colour: Colour) -> None:
        """Start a ring that spreads out from the player."""
        self._ripple_colour, self._ripple_left = colour, RIPPLE_SECONDS

    def point_out_ends(self) -> None:
        """Rings close in on the player and the goal, so that both are found at a glance."""
        self._beacon_left = BEACON_SECONDS

    def update(self, seconds: float) -> None:
        self._beacon_left = max(0.0, self._beacon_left - seconds)
        self._ripple_left = max(0.0, self._ripple_left - seconds)
        self.mouse.update(seconds)
        self.walker.update(seconds)
        self._follow_walker(seconds)
        self.camera.follow(self.walker.place, seconds)

    @property
    def moving(self) -> bool:
        return (
            self.walker.moving
            or self.camera.moving
            or any(animation.moving for animation in self.animations)
            or self._swapped != self._is_switched
            or self.mouse.moving
            or self._ripple_left + self._beacon_left > 0
        )

    @contextmanager
    def drawing(self, canvas: Canvas, area: Rect | None) -> Iterator[None]:
        """Draws the terrain, then whatever the caller lays on it, then the marks and the player."""
        view = canvas.pixels(area) if area else canvas.surface.get_rect()
        self.camera.frame(view, canvas.scale)
        canvas.surface.set_clip(None if self.camera.shows_all else view)
        self.terrain.draw(canvas.surface, self.camera, canvas.theme)
        if self._beacon_left:
            self._draw_beacons(canvas)
        for animation in self.animations:
            animation.draw_on_ground(View(canvas, self.camera, self.terrain.shows))
        self.considered = ()
        yield
        self._draw_marks(canvas)
        self._draw_pieces(canvas)
        self._draw_hidden_goals(canvas)
        if self.shows_player:
            self._draw_player(canvas)
        canvas.surface.set_clip(None)
        if self.camera.bounds.height > view.height:
            for y in (view.top, view.bottom):
                fill(canvas.surface, canvas.theme.line, Rect(view.left, y, view.width, canvas.px(1)))

    def _draw_beacons(self, canvas: Canvas) -> None:
        theme, size = canvas.theme, self.figure_size(canvas)
        goals = [(goal, theme.star) for goal in self.maze.goals[:MAX_BEACONS] if self.terrain.shows(goal)]
        left = self._beacon_left / BEACON_SECONDS
        side = round(size * 1.3 + canvas.px(BEACON_SIZE) * left**2)
        for place, colour in [(self.walker.place, theme.text), *goals]:
            ring = pygame.transform.smoothscale(shapes.ring(192, colour, 0.05), (side, side))
            ring.set_alpha(round(255 * min(1, 4 * left)))
            stamp(canvas.surface, ring, self.camera.pixel(place))

    def _visible_marks(self) -> Iterator[tuple[Tile, str]]:
        maze, (rows, columns) = self.maze, self.camera.visible()
        if maze.specials and self.camera.tile >= MIN_DRAWN_TILE:
            keys = self.rules.keys_held(self._shown_state)
            for row in rows:
                for found in MARKED.finditer(maze.rows[row], columns.start, columns.stop):
                    tile, symbol = (row, found.start()), found[0]
                    # Mud is part of the terrain, and needs a mark only where a number hides it.
                    if symbol not in keys and (symbol != MUD or self.is_numbered(tile)):
                        yield tile, symbol
        ends = [(maze.start, START)] if self.shows_start else []
        hidden = self._goals_under_pieces()
        for tile, symbol in [*ends, *((goal, GOAL) for goal in maze.goals if goal not in hidden)]:
            # Under the mouse, a mark would only peek out between its ears.
            is_covered = self.shows_player and math.dist(tile, self.walker.place) < COVERED_WITHIN
            if tile[0] in rows and tile[1] in columns and not is_covered:
                yield tile, symbol

    def _draw_marks(self, canvas: Canvas) -> None:
        camera, state = self.camera, self._shown_state
        for (row, column), symbol in self._visible_marks():
            # One-ways are never drawn larger than their tile, because many of them would overlap.
            size, aside = max(round(camera.tile), 0 if symbol in ONE_WAYS else canvas.px(MIN_MARK_SIZE)), 0.0
            if symbol == GOAL:
                size = max(size, canvas.px(MIN_FIGURE_SIZE))
            if self.is_numbered((row, column)):
                size, aside = max(round(camera.tile * 0.46), canvas.px(13)), 0.44
            elif symbol == GOAL and needs_glow(canvas, camera) and self.terrain.shows((row, column)):
                stamp(canvas.surface, shapes.glow(2 * size, canvas.theme.star), camera.pixel((row, column)))
            if self.terrain.shows((row, column)):
                sprite = tiles.special(
                    canvas.theme, size, symbol, self.rules.is_open(symbol, state), self._swapped
                )
                stamp(canvas.surface, sprite, camera.pixel((row - aside, column - aside)))

    def _draw_pieces(self, canvas: Canvas) -> None:
        for animation in self.animations:
            animation.draw(View(canvas, self.camera, self.terrain.shows), self.considered)

    def _goals_under_pieces(self) -> set[Tile]:
        places = (place for animation in self.animations for _, place in animation.places())
        return {(round(row), round(column)) for row, column in places}.intersection(self.maze.goals)

    def _draw_hidden_goals(self, canvas: Canvas) -> None:
        """A goal with a crate or the cat on it is drawn small and in front instead."""
        for row, column in filter(self.terrain.shows, self._goals_under_pieces()):
            badge = tiles.special(canvas.theme, max(8, round(self.camera.tile * 0.56)), GOAL)
            stamp(canvas.surface, badge, self.camera.pixel((row + 0.27, column + 0.24)))

    def draw_cursor(self, canvas: Canvas, tile: Tile | None, colour: Colour | None = None) -> None:
        if not (tile and self.camera.view.collidepoint(self.camera.pixel(tile))):
            return
        size = max(round(self.camera.tile * 1.16), canvas.px(14))
        stamp(canvas.surface, shapes.frame(size, colour or canvas.theme.text), self.camera.pixel(tile))
        if self.is_numbered(tile):  # The tile's mark overlaps the cursor, so it is drawn again on top.
            self._draw_marks(canvas)

    def figure_size(self, canvas: Canvas) -> int:
        return max(round(self.camera.tile * 1.08), canvas.px(MIN_FIGURE_SIZE))

    def draw_ghost(self, canvas: Canvas, ghost: Walker) -> None:
        if self.terrain.shows(ghost.last_tile):
            figure = figures.ghost(canvas.theme, self.figure_size(canvas), ghost.facing)
            stamp(canvas.surface, figure, self.camera.pixel(ghost.place))

    def _draw_player(self, canvas: Canvas) -> None:
        size, (row, column) = self.figure_size(canvas), self.walker.place
        if self._ripple_left:
            left = self._ripple_left / RIPPLE_SECONDS
            ring = shapes.ring(size * 2, self._ripple_colour, 0.07)
            spread = pygame.transform.smoothscale(ring, (round(size * (3.6 - 2.6 * left**2)),) * 2)
            spread.set_alpha(round(230 * left))
            stamp(canvas.surface, spread, self.camera.pixel((row, column)))
        held = max((animation.held for animation in self.animations), default=0)
        self.mouse.draw(canvas, self.camera, size, held)
        for animation in self.animations:
            animation.draw_over_player(View(canvas, self.camera, self.terrain.shows))


# What the pointer means on the board.


CLICK_REACH = 0.9  # tiles; so that a click on the edge of a wall still means the corridor beside it


def way_to(canvas: Canvas, board: Board, state: State, at: Point) -> list[Step]:
    """The steps to the tile under the pointer, if no fork lies between. Any tile of a slide will do."""
    if not board.camera.view.collidepoint(canvas.pixel(at)):
        return []
    place = board.camera.place(canvas.pixel(at))
    options = [(math.dist(board.rules.tile_of(state), place), 0, list[Step]())]
    for move in MOVES:
        steps = list(islice(corridor(board.rules, state, move), MAX_CORRIDOR))
        options += [
            (math.dist(tile, place), count, steps)
            for count, made in enumerate(steps, 1)
            for tile in (*made.path[1:], made.tile)
            if board.terrain.shows(tile)
        ]
    distance, count, steps = min(options, key=lambda option: option[:2])
    return steps[:count] if distance <= CLICK_REACH else []


def floor_at(canvas: Canvas, board: Board, at: Point) -> Tile | None:
    """The nearest tile that is not a wall, if there is one within reach."""
    row, column = place = board.camera.place(canvas.pixel(at))
    around = product((math.floor(row), math.ceil(row)), (math.floor(column), math.ceil(column)))
    near = [tile for tile in around if board.maze[tile] != WALL and math.dist(tile, place) <= CLICK_REACH]
    return min(near, key=lambda tile: math.dist(tile, place), default=None)
