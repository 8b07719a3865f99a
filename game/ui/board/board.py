"""The board draws the terrain, the special tiles, the cat and the player through one camera."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import Rect

from game.core.maze import Maze, Tile
from game.core.play.fog import seen_from
from game.core.rules import MOVES, Rules, State, Step
from game.core.tiles import CAT, GOAL, ICE, MUD, ONE_WAYS, SPECIAL, START
from game.ui.art import cat, sprites, tiles
from game.ui.art.sheet import Point
from game.ui.art.strokes import fill, stamp
from game.ui.board.camera import MIN_DRAWN_TILE, Camera
from game.ui.board.chase import Chase, towards
from game.ui.board.terrain import Terrain
from game.ui.board.walker import Walker
from game.ui.canvas import Canvas
from game.ui.theme import Colour

BUMP_SECONDS, RIPPLE_SECONDS, BEACON_SECONDS = 0.16, 0.5, 1.1
SWAP_SECONDS, SWAP_FRAMES = 0.18, 6
BEACON_SIZE, HALO_SIZE, MAX_BEACONS = 150, 76, 4  # the sizes are in units
# These are in layout units. On small tiles the figures overhang, so that they stay visible.
MIN_PLAYER_SIZE, MIN_MARK_SIZE = 20, 17
MARKED = re.compile(f"[{re.escape(SPECIAL.replace(ICE, '').replace(CAT, ''))}]")


class Board:
    def __init__(self, rules: Rules, steps: Iterable[Step] = (), fog: bool = False) -> None:
        self.rules, self.maze = rules, rules.maze
        maze = rules.maze
        self.fog = fog
        self.terrain = Terrain(maze, fog)
        self._place_figures()
        self.shows_player = True
        self.shows_halo = False
        # A finished route only makes sense beside the keys and gates as they began.
        self.shows_start = False
        # The moves that the player is pointing at or sketching. They are set anew for each drawing.
        self.considered: Sequence[Step] = ()
        # If a tile shows a number, its mark moves to the corner to make room.
        self.is_numbered: Callable[[Tile], bool] = lambda tile: False
        self._look_from([maze.start])
        for made in steps:
            self.walk(made)
        self.arrive()
        self.camera = Camera(maze, self.walker.place)
        self._bump_left = self._ripple_left = self._beacon_left = 0.0
        self._ripple_colour: Colour = (0, 0, 0)

    def _place_figures(self) -> None:
        rules = self.rules
        self.walker = Walker(rules)
        self.chase = Chase(rules, start) if (start := rules.cat_tile_of(rules.start)) else None
        self._swapped = 0.0  # It goes from 0 to 1 as the gates swap.
        self._searched: State | None = None

    def show_searched(self, state: State) -> None:
        """Show the gates and the cat of a state that a search is looking at."""
        self._searched, self._swapped = state, self.rules.is_switched(state)

    def arrive(self) -> None:
        """Put everything that is on its way where it is going."""
        self.walker.arrive()
        self._follow_walker(math.inf)

    def _follow_walker(self, seconds: float) -> None:
        if self.chase:
            self.chase.follow(self.walker.moves_shown, seconds)
        change = seconds / SWAP_SECONDS * (1 if self._is_switched else -1)
        self._swapped = min(1, max(0, self._swapped + change))

    @property
    def _shown_state(self) -> State:
        return self.rules.start if self.shows_start else self.walker.state

    @property
    def _is_switched(self) -> bool:
        return self.rules.is_switched(self._searched or self._shown_state)

    def walk(self, made: Step) -> None:
        if self.chase:
            self.chase.add(self.walker.moves_made, made)
        self.walker.walk(made)
        self._look_from([*made.path[1:], made.tile])

    def _look_from(self, places: Iterable[Tile]) -> None:
        for tile in places if self.fog else ():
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

    def bump(self, move: str) -> None:
        if not self.walker.moving:
            self.walker.facing, self._bump_left = move, BUMP_SECONDS

    def ripple(self, colour: Colour) -> None:
        """Start a ring that spreads out from the player."""
        self._ripple_colour, self._ripple_left = colour, RIPPLE_SECONDS

    def point_out_ends(self) -> None:
        """Rings close in on the player and the goal, so that both are found at a glance."""
        self.shows_halo, self._beacon_left = True, BEACON_SECONDS

    def update(self, seconds: float) -> None:
        self._beacon_left = max(0.0, self._beacon_left - seconds)
        self._bump_left = max(0.0, self._bump_left - seconds)
        self._ripple_left = max(0.0, self._ripple_left - seconds)
        self.walker.update(seconds)
        self._follow_walker(seconds)
        self.camera.follow(self.walker.place, seconds)

    @property
    def moving(self) -> bool:
        return (
            self.walker.moving
            or self.camera.moving
            or bool(self.chase and self.chase.moving)
            or self._swapped != self._is_switched
            or self._bump_left + self._ripple_left + self._beacon_left > 0
        )

    @contextmanager
    def drawing(self, canvas: Canvas, area: Rect | None, happy: bool = False) -> Iterator[None]:
        """Draws the terrain, then whatever the caller lays on it, then the marks and the player."""
        view = canvas.pixels(area) if area else canvas.surface.get_rect()
        self.camera.frame(view, canvas.scale)
        canvas.surface.set_clip(None if self.camera.shows_all else view)
        self.terrain.draw(canvas.surface, self.camera, canvas.theme)
        if self.shows_halo:
            self._draw_beacons(canvas)
        self.considered = ()
        yield
        self._draw_marks(canvas)
        self._draw_cat(canvas)
        if self.shows_player:
            self._draw_player(canvas, happy)
        canvas.surface.set_clip(None)
        if self.camera.bounds.height > view.height:
            for y in (view.top, view.bottom):
                fill(canvas.surface, canvas.theme.line, Rect(view.left, y, view.width, canvas.px(1)))

    def _draw_beacons(self, canvas: Canvas) -> None:
        theme, size = canvas.theme, self.figure_size(canvas)
        goals = [(goal, theme.goal) for goal in self.maze.goals[:MAX_BEACONS] if self.terrain.shows(goal)]
        for place, colour in [(self.walker.place, theme.player), *goals]:
            at = self.camera.pixel(place)
            if size < canvas.px(HALO_SIZE / 2):  # larger figures stand out by themselves
                stamp(canvas.surface, sprites.halo(canvas.px(HALO_SIZE), colour), at)
            if left := self._beacon_left / BEACON_SECONDS:
                side = round(size * 1.3 + canvas.px(BEACON_SIZE) * left**2)
                ring = pygame.transform.smoothscale(sprites.ring(192, colour, 0.05), (side, side))
                ring.set_alpha(round(255 * min(1, 4 * left)))
                stamp(canvas.surface, ring, at)

    def _draw_marks(self, canvas: Canvas) -> None:
        maze, camera, state = self.maze, self.camera, self._shown_state
        keys = self.rules.keys_held(state)
        rows, columns = camera.visible()
        marks = [
            ((row, found.start()), found[0])
            for row in (rows if maze.specials and camera.tile >= MIN_DRAWN_TILE else ())
            for found in MARKED.finditer(maze.rows[row], columns.start, columns.stop)
            if found[0] not in keys
            # Mud is part of the terrain, and needs a mark only where a number hides it.
            and (found[0] != MUD or self.is_numbered((row, found.start())))
        ]
        swapped = round(self._swapped * SWAP_FRAMES) / SWAP_FRAMES
        for (row, column), symbol in [*marks, (maze.start, START), *((goal, GOAL) for goal in maze.goals)]:
            # One-ways are never drawn larger than their tile, because many of them would overlap.
            size, aside = max(round(camera.tile), 0 if symbol in ONE_WAYS else canvas.px(MIN_MARK_SIZE)), 0.0
            if self.is_numbered((row, column)):
                size, aside = max(round(camera.tile * 0.46), canvas.px(13)), 0.44
            if row in rows and column in columns and self.terrain.shows((row, column)):
                sprite = tiles.special(canvas.theme, size, symbol, self.rules.is_open(symbol, state), swapped)
                stamp(canvas.surface, sprite, camera.pixel((row - aside, column - aside)))

    def _draw_cat(self, canvas: Canvas) -> None:
        camera, size = self.camera, self._cat_size(canvas)
        if self._searched and (tile := self.rules.cat_tile_of(self._searched)):
            aside = 0.36 * self.is_numbered(tile)
            gaze = towards(tile, self.rules.tile_of(self._searched))
            figure = cat.cat(canvas.theme, round(size * (1 - aside)), gaze=gaze)
            stamp(canvas.surface, figure, camera.pixel((tile[0] - aside, tile[1] + aside)))
        elif self.chase:
            if self.considered and not (self.walker.moving or self.chase.moving):
                self.chase.draw_forecast(canvas, camera, size, self.considered, self.terrain.shows)
            else:
                self.chase.draw_prints(canvas, camera, self.terrain.shows)
            if self.terrain.shows(self.chase.tile):
                self.chase.draw(canvas, camera, size, self.walker.place)

    def _cat_size(self, canvas: Canvas) -> int:
        return max(round(self.camera.tile * 1.1), canvas.px(MIN_PLAYER_SIZE))

    def draw_cursor(self, canvas: Canvas, tile: Tile | None, colour: Colour | None = None) -> None:
        if not (tile and self.camera.view.collidepoint(self.camera.pixel(tile))):
            return
        size = max(round(self.camera.tile * 1.16), canvas.px(14))
        stamp(canvas.surface, sprites.frame(size, colour or canvas.theme.text), self.camera.pixel(tile))
        if self.is_numbered(tile):  # The tile's mark overlaps the cursor, so it is drawn again on top.
            self._draw_marks(canvas)

    def figure_size(self, canvas: Canvas) -> int:
        return max(round(self.camera.tile * 1.2), canvas.px(MIN_PLAYER_SIZE))

    def draw_ghost(self, canvas: Canvas, ghost: Walker) -> None:
        if self.terrain.shows(ghost.last_tile):
            figure = sprites.ghost(canvas.theme, self.figure_size(canvas), ghost.facing)
            stamp(canvas.surface, figure, self.camera.pixel(ghost.place))

    def _draw_player(self, canvas: Canvas, happy: bool) -> None:
        size, (row, column) = self.figure_size(canvas), self.walker.place
        if self._ripple_left:
            left = self._ripple_left / RIPPLE_SECONDS
            ring = sprites.ring(size * 2, self._ripple_colour, 0.07)
            spread = pygame.transform.smoothscale(ring, (round(size * (3.6 - 2.6 * left**2)),) * 2)
            spread.set_alpha(round(230 * left))
            stamp(canvas.surface, spread, self.camera.pixel((row, column)))
        down, right = MOVES[self.walker.facing]
        lean = 0.22 * math.sin(math.pi * self._bump_left / BUMP_SECONDS)
        # A mouse that is caught ducks, so that the cat shows behind it.
        held = self.chase.held if self.chase else 0
        row, column = row + down * lean + 0.16 * held, column + right * lean
        if held == 1:
            figure = sprites.player(canvas.theme, round(size * 0.72), "D", glow=False)
        else:
            figure = sprites.player(canvas.theme, size, "D" if happy else self.walker.facing, happy)
        stamp(canvas.surface, figure, self.camera.pixel((row, column)))
        if held == 1:
            paws = cat.paws(canvas.theme, self._cat_size(canvas))
            stamp(canvas.surface, paws, self.camera.pixel((row + 0.1, column)))
