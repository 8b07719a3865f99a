"""The hint and the nudge on screen: what each draws, and what it says."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator

import numpy as np

from game.core.maze import Tile
from game.core.messages import N_
from game.core.rules import MOVES, State, Step, can_tangle
from game.core.run import Run
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.state_search import state_list
from game.i18n.translations import _, ngettext
from game.play.help import Nudge, first_stretch, nudge_for
from game.ui.art import sprites
from game.ui.art.sprites import stamp
from game.ui.board.board import Board
from game.ui.board.camera import Camera
from game.ui.board.routes import WAYS, Links, draw_route
from game.ui.canvas import Canvas


class RemainingRoute:
    """The shortest route from where the player stands. After each move it is repaired, not found again.

    It is a stack of moves with the next one on top. Each is stored with the state that it starts from.
    """

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.links = Links(guide.maze)
        self._states, self._moves, self._moves_left = state_list(guide.rules), bytearray(), array("i")
        if not guide.maze.specials and guide.route:
            self._fill_from_start()

    def _fill_from_start(self) -> None:
        """Build the whole route with NumPy, since `follow` is too slow for a million moves."""
        maze, route = self.guide.maze, self.guide.route.encode()
        ways = np.frombuffer(route.translate(bytes.maketrans(WAYS.encode(), bytes(range(4)))), np.uint8)
        strides = np.array([down * maze.width + right for down, right in MOVES.values()])[ways]
        places = maze.start[0] * maze.width + maze.start[1] + strides.cumsum() - strides
        self.links.counts.reshape(-1, len(WAYS))[places, ways] = 1
        self._moves = bytearray(route[::-1])
        self._states = self.guide.rules.states_along_plain_route(self.guide.route)[-2::-1]
        self._moves_left.frombytes(np.arange(1, len(route) + 1, dtype=np.int32).tobytes())

    def follow(self, state: State) -> None:
        """Make the route begin at a state. Where no goal can be reached, it stays as it was."""
        guide, detour = self.guide, []
        if guide.moves_left(state) == UNREACHED:
            return
        while not self._steps_left_from(state) and (best := guide.best_steps(state)):
            # Prefer to rejoin the displayed route, so that it does not flicker between equally short ones.
            made = max(best, key=lambda made: self._steps_left_from(made.state) > 0)
            detour.append((state, made))
            state = made.state
        for height in reversed(range(self._steps_left_from(state), len(self._states))):
            self.links.remove(self._step(height))
            del self._states[height], self._moves[height], self._moves_left[height]
        for before, made in reversed(detour):
            self.links.add(made)
            self._states.append(before)
            self._moves.append(ord(made.move))
            self._moves_left.append(guide.moves_left(before))

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, reversed(range(len(self._states))))

    def _steps_left_from(self, state: State) -> int:
        """How many steps of the route are left from a state, or 0 if the route does not pass through it."""
        at = bisect_left(self._moves_left, self.guide.moves_left(state))
        return at + 1 if at < len(self._states) and self._states[at] == state else 0

    def _step(self, height: int) -> Step:
        made = self.guide.rules.step(self._states[height], chr(self._moves[height]))
        assert made
        return made


# The hint: the shortest route, flowing towards the goal. One that would tangle comes a stretch at a time.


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


# The hint and the nudge together.

TURNS = {
    "U": N_("Go up at the ring."),
    "D": N_("Go down at the ring."),
    "L": N_("Go left at the ring."),
    "R": N_("Go right at the ring."),
}


class Helping:
    def __init__(self, run: Run, board: Board) -> None:
        self._run, self._board = run, board
        self.hint = Hint(run, board.terrain.shows)
        self.nudge: Nudge | None = None

    def toggle_hint(self) -> None:
        self.hint.toggle()
        self.nudge = None

    def give_nudge(self) -> None:
        if self.hint.is_on:
            self.hint.toggle()
        self.nudge = nudge_for(self._run)

    def refresh(self) -> None:
        """After every move. A nudge stays until the player is as near to G as it would have got them."""
        self.hint.refresh()
        moves_left = self._run.guide.moves_left
        if self.nudge and 0 <= moves_left(self._run.state) <= moves_left(self.nudge.step.state):
            self.nudge = None

    def text(self) -> str:
        run, rules = self._run, self._run.rules
        if self.hint.is_on:
            left = ngettext("{n} move left", "{n} moves left", run.guide.moves_left(run.state))
            return _("{left}. Walk to the ring to see more.").format(left=left) if self.hint.goes_on else left
        if not self.nudge:
            return ""
        if not self.nudge.is_waypoint:
            return _(TURNS[self.nudge.step.move])
        later = self.nudge.step.state
        moves_crates = rules.arrangement(later) != rules.arrangement(run.state)
        moves_cat = rules.cat_tile_of(later) != rules.cat_tile_of(run.state)
        if moves_crates and moves_cat:
            return _("First get to the ring, with the cat and the crates as shown.")
        if moves_crates:
            return _("First get to the ring, with the crates as shown.")
        if moves_cat:
            return _("First get to the ring, with the cat as shown.")
        return _("First get to the ring.")

    def draw(self, canvas: Canvas) -> None:
        """Call it while the board is drawing, which then adds the pieces as they will be."""
        board, nudge = self._board, self.nudge
        self.hint.draw(canvas, board.camera)
        if self.hint.stretch:
            board.considered = self.hint.stretch[-1:]
        elif nudge and nudge.is_waypoint:
            board.considered = [nudge.step]
        elif nudge and board.terrain.shows(nudge.step.origin):
            draw_route(canvas.surface, board.camera, canvas.theme, Links(board.maze, [nudge.step]), 0.75)

    @property
    def ringed_tile(self) -> Tile | None:
        if self.nudge:
            return self.nudge.step.tile if self.nudge.is_waypoint else self.nudge.step.origin
        return self.hint.stretch[-1].tile if self.hint.goes_on else None

    def draw_ring(self, canvas: Canvas) -> None:
        """It goes over the finished board, since a crate may stand there for now."""
        camera, tile = self._board.camera, self.ringed_tile
        if tile and self._board.terrain.shows(tile) and camera.view.collidepoint(camera.pixel(tile)):
            size = max(canvas.px(26), round(camera.tile * 1.2))
            if tile == self._run.tile:  # it goes round the mouse, and not over its face
                size = round(self._board.figure_size(canvas) * 1.5)
            ring = sprites.ring(size, canvas.theme.route, 0.085)
            stamp(canvas.surface, ring, camera.pixel(tile))
