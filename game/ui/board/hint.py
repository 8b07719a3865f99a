"""The hint: the shortest route, flowing towards the goal. One that would tangle comes a stretch at a time."""

from collections.abc import Callable

from game.core.maze import Tile
from game.core.play.guidance import can_tangle, first_stretch
from game.core.play.run import Run
from game.core.rules import Step
from game.ui.board.camera import Camera
from game.ui.board.links import Links
from game.ui.board.remaining_route import RemainingRoute
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas

FLOW_TILES_A_SECOND = 1.6
FLOW_SECONDS = 5.0  # after the last input the hint comes to rest, and so does the processor


class Hint:
    def __init__(self, run: Run, is_seen: Callable[[Tile], bool]) -> None:
        self.is_on = False
        self.stretch: list[Step] = []  # what is left of it; empty unless the route comes in stretches
        self._run, self._is_seen = run, is_seen
        self._remaining = RemainingRoute(run.guide)
        self._flow = self._flow_left = 0.0
        self.refresh()

    def toggle(self) -> None:
        self.is_on = not (self.is_on or self._run.stuck)
        self.refresh()

    def refresh(self) -> None:
        """After every move, even while it is hidden: then showing it never takes long."""
        run = self._run
        self._remaining.follow(run.state)
        self._flow_left = FLOW_SECONDS if self.is_on else 0
        is_shown = self.is_on and not run.stuck
        self.stretch = self._stretch_ahead() if is_shown and can_tangle(run.rules) else []
        is_whole = not is_shown or not (self.stretch or run.origin.fog)
        self._links = self._remaining.links if is_whole else Links(run.maze, self.steps())

    def _stretch_ahead(self) -> list[Step]:
        """A stretch keeps its end while the player walks along it, so that there is one place to aim at."""
        state = self._run.state
        for walked, made in enumerate(self.stretch[:-1], 1):
            if made.state == state:
                return self.stretch[walked:]
        return first_stretch(self._run.rules, state, self._remaining)

    def steps(self) -> list[Step]:
        """Those that are drawn."""
        if not self.is_on or self._run.stuck:
            return []
        steps = []
        for made in self.stretch or self._remaining:
            steps.append(made)
            if not self._is_seen(made.tile):  # the first step into the fog is shown, to give the direction
                break
        return steps

    @property
    def goes_on(self) -> bool:
        """Whether more of the route is to come after this stretch."""
        return bool(self.stretch) and not self._run.rules.is_goal(self.stretch[-1].state)

    @property
    def flowing(self) -> bool:
        return self._flow_left > 0

    def update(self, seconds: float, reduced_motion: bool) -> None:
        if reduced_motion:
            self._flow_left = 0
        elif self.flowing:
            self._flow += seconds * FLOW_TILES_A_SECOND
            self._flow_left -= seconds

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        if self.is_on and not self._run.stuck:
            draw_route(canvas.surface, camera, canvas.theme, self._links, (self._flow + 0.5) % 1)
