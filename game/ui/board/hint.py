"""The hint: the whole shortest route or the way to the next fork, flowing towards the goal."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import islice

from game.core.corridors import only_way_on
from game.core.maze import Tile
from game.core.play.run import Run
from game.core.rules import Step
from game.ui.board.camera import Camera
from game.ui.board.links import Links
from game.ui.board.remaining_route import RemainingRoute
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas

FLOW_TILES_A_SECOND = 1.6
FLOW_SECONDS = 5.0  # after the last input the hint comes to rest, and so does the processor
LONGEST_TO_FORK = 300  # moves


class Extent(Enum):
    ROUTE = auto()
    TO_FORK = auto()


class Hint:
    def __init__(self, run: Run, is_seen: Callable[[Tile], bool]) -> None:
        self._is_seen = is_seen
        self.extent: Extent | None = None
        self._run, self._remaining = run, RemainingRoute(run.guide)
        self._links = self._remaining.links
        self._flow = self._flow_left = 0.0
        self.refresh()

    def toggle(self, extent: Extent) -> None:
        self.extent = None if self.extent is extent or self._run.stuck else extent
        self.refresh()

    def refresh(self) -> None:
        """After every move, even while it is hidden: then showing it never takes long."""
        self._remaining.follow(self._run.state)
        is_whole = not self.extent or (self.extent is Extent.ROUTE and not self._run.origin.fog)
        self._links = self._remaining.links if is_whole else Links(self._run.maze, self.steps())
        self._flow_left = FLOW_SECONDS if self.extent else 0

    def steps(self) -> list[Step]:
        if not self.extent or self._run.stuck:
            return []
        steps, to_fork = [], self.extent is Extent.TO_FORK
        for made in islice(self._remaining, LONGEST_TO_FORK if to_fork else None):
            steps.append(made)
            # In fog, the first step onto an unseen tile is still shown, to give the direction.
            if not self._is_seen(made.tile) or (to_fork and not only_way_on(self._run.rules, made)):
                break
        return steps

    @property
    def flowing(self) -> bool:
        return self._flow_left > 0

    def update(self, seconds: float, reduced_motion: bool) -> None:
        if reduced_motion:
            self._flow_left = 0
        elif self.flowing:
            self._flow, self._flow_left = (
                self._flow + seconds * FLOW_TILES_A_SECOND,
                self._flow_left - seconds,
            )

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if self.extent and not self._run.stuck:
            draw_route(canvas.surface, camera, canvas.theme, self._links, (self._flow + 0.5) % 1)
