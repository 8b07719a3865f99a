"""Which part of the maze is on screen, and how large."""

import math

from pygame import Rect

from game.core.generate.recipe import LEVELS
from game.core.maze import Maze
from game.ui.art.shapes import Pixel
from game.ui.input import Action

Place = tuple[float, float]  # (row, column), perhaps between tiles

# Tile sizes in units.
LARGEST_TILE, SCROLLING_TILE, SMALLEST_WHOLE_TILE = 80, 26, 12
MIN_DRAWN_TILE = 4  # pixels; below this a maze is shown as a plain picture
ZOOM_STEP = 1.25
FOLLOW_SECONDS = 0.12
LARGEST_UNSCROLLED = LEVELS["expert"]


def fitting_tile(maze: Maze, size: tuple[int, int]) -> float:
    """The tile size that shows all of a maze: whole pixels, unless it is too small to draw."""
    exact = max(0.01, min(size[0] / maze.width, size[1] / maze.height))
    return math.floor(exact) if exact >= MIN_DRAWN_TILE else exact


class Camera:
    def __init__(self, maze: Maze, centre: Place) -> None:
        self.maze = maze
        self.overview = False
        self.view = Rect(0, 0, 1, 1)
        self.tile = 1.0
        self.origin = (0, 0)  # the maze's top left corner on screen
        self._zoom = 1.0
        self._centre = self._target = centre
        self._smallest = self._largest = self._usual = 1.0

    def frame(self, view: Rect, scale: float) -> None:
        """Fit the camera to a part of the screen."""
        maze = self.maze
        self.view, self._largest = view, max(MIN_DRAWN_TILE, round(LARGEST_TILE * scale))
        whole = min(fitting_tile(maze, view.size), self._largest)
        is_small = maze.width <= LARGEST_UNSCROLLED.width and maze.height <= LARGEST_UNSCROLLED.height
        self._usual = (
            whole if is_small or whole >= SMALLEST_WHOLE_TILE * scale else round(SCROLLING_TILE * scale)
        )
        self._smallest = min(self._usual, max(whole, MIN_DRAWN_TILE))
        zoomed = min(max(round(self._usual * self._zoom), self._smallest), self._largest)
        self.tile = whole if self.overview else zoomed
        self.origin = (
            self._edge(view.left, view.width, maze.width, self._centre[1]),
            self._edge(view.top, view.height, maze.height, self._centre[0]),
        )

    def _edge(self, start: int, room: int, tiles: int, centre: float) -> int:
        spare = room - tiles * self.tile
        return start + round(
            spare / 2 if spare >= 0 else min(0, max(spare, room / 2 - (centre + 0.5) * self.tile))
        )

    def zoom(self, steps: int) -> None:
        self.overview = False
        self._zoom = min(
            max(self._zoom * ZOOM_STEP**steps, self._smallest / self._usual), self._largest / self._usual
        )

    def follow(self, target: Place, seconds: float) -> None:
        self._target = target
        kept = math.exp(-seconds / FOLLOW_SECONDS) if self.moving else 0
        row, column = (to + (at - to) * kept for at, to in zip(self._centre, target, strict=True))
        self._centre = row, column

    @property
    def moving(self) -> bool:
        return not self.shows_all and math.dist(self._centre, self._target) * self.tile > 0.5

    @property
    def bounds(self) -> Rect:
        """The whole maze, in pixels."""
        return Rect(self.origin, (round(self.maze.width * self.tile), round(self.maze.height * self.tile)))

    @property
    def shows_all(self) -> bool:
        return self.bounds.width <= self.view.width and self.bounds.height <= self.view.height

    def pixel(self, place: Place) -> Pixel:
        """Return the screen position of a tile's centre."""
        x, y = self.origin
        return x + int((place[1] + 0.5) * self.tile), y + int((place[0] + 0.5) * self.tile)

    def place(self, pixel: tuple[float, float]) -> Place:
        return (pixel[1] - self.origin[1]) / self.tile - 0.5, (pixel[0] - self.origin[0]) / self.tile - 0.5

    def visible(self) -> tuple[range, range]:
        """The rows and columns in view, with one to spare on each side."""
        (top, left), (bottom, right) = self.place(self.view.topleft), self.place(self.view.bottomright)
        return (
            range(max(0, int(top) - 1), min(self.maze.height, int(bottom) + 3)),
            range(max(0, int(left) - 1), min(self.maze.width, int(right) + 3)),
        )


def steer_camera(camera: Camera, action: Action) -> bool:
    """Apply a zoom or overview action to the camera. Return False for any other action."""
    if action is Action.OVERVIEW:
        camera.overview = not camera.overview
    elif action in (Action.ZOOM_IN, Action.ZOOM_OUT):
        camera.zoom(1 if action is Action.ZOOM_IN else -1)
    else:
        return False
    return True
