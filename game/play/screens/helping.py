"""The hint and the nudge on screen: what each draws, and what it says."""

import time

from pygame import Rect

from game.core.maze import Tile
from game.core.messages import N_
from game.core.run import Run
from game.core.search.scout import UNKNOWN
from game.core.tiles import KEYS, PIECES, SWITCH
from game.i18n.translations import _, ngettext
from game.play.help import Nudge, nudge_for
from game.play.screens.hint import Hint
from game.ui.art import shapes
from game.ui.art.shapes import stamp
from game.ui.board.board import Board
from game.ui.board.camera import LARGEST_TILE
from game.ui.board.routes import Links, draw_route
from game.ui.canvas import Canvas
from game.ui.layout import GAP, MARGIN
from game.ui.widgets import centred

AIM_WIDTH, MAX_AIM_WIDTH, AIM_CAPTION = 270, 330, 32
MAX_AIM_TILES = 21  # a side; a larger maze could not be read at that size
THINKING_SECONDS, STATES_AT_A_TIME = 0.005, 10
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
        self.awaits_nudge = False  # until the guide knows a route from here
        self._aim: Board | None = None  # the nudge's position, if a ring alone can't show it

    def toggle_hint(self, shows_search: bool) -> None:
        self.hint.toggle(shows_search)
        self.nudge, self.awaits_nudge = None, False
        self._ask()

    def give_nudge(self) -> None:
        run, camera = self._run, self._board.camera
        if self.hint.is_on:
            self.hint.toggle()
        self.awaits_nudge = self.is_lost
        self._ask()
        if self.is_lost:
            self.nudge = None
            return
        self.nudge, self._aim = nudge_for(run, self.nudge), None
        if not (self.nudge and self.nudge.is_position):
            return
        later = self.nudge.step
        if not camera.view.collidepoint(camera.pixel(later.tile)):
            camera.overview = True
        board_changes = any(symbol in run.maze.specials for symbol in KEYS + SWITCH + PIECES)
        if board_changes and max(run.maze.width, run.maze.height) <= MAX_AIM_TILES:
            self._aim = Board(run.rules, [*run.steps, *self.nudge.way])
            self._aim.camera.overview = True

    def refresh(self) -> None:
        """After every move. A nudge stays until the player is as near to G as it would have got them."""
        self.hint.refresh()
        self.awaits_nudge = False
        self._ask()
        if self.nudge and not (self._run.stuck or self.is_lost) and self.nudge.moves_from(self._run) <= 0:
            self.nudge = None

    @property
    def is_lost(self) -> bool:
        """Whether the guide knows nothing of where the player stands."""
        return self._run.guide.moves_left(self._run.state) == UNKNOWN

    def _ask(self) -> None:
        """Only help that is waiting for a route is worth a search."""
        run = self._run
        run.guide.ask(run.state if self.hint.is_on or self.awaits_nudge else run.rules.start)

    def think(self) -> bool:
        """Give the guide a part of this frame. Say whether it found something out."""
        run, guide = self._run, self._run.guide
        if not guide.scout:
            return False
        before = guide.scout, guide.is_proven, guide.moves_left(run.state)
        until = time.perf_counter() + (THINKING_SECONDS if self._board.moving else 2 * THINKING_SECONDS)
        while guide.is_thinking and time.perf_counter() < until:
            guide.think(STATES_AT_A_TIME)
        if before == (guide.scout, guide.is_proven, guide.moves_left(run.state)):
            return False
        run.update_par()
        self.hint.begin_anew()
        return True

    def text(self, nudge_key: str) -> str:
        run, nudge = self._run, self.nudge
        if self.is_lost and (self.hint.is_on or self.awaits_nudge):
            if run.guide.is_thinking:
                return _("No route from here is known yet. You can play on while Meiro looks.")
            return _("No route from here is known: there are too many positions to search.")
        if self.hint.is_on:
            left = ngettext("{n} move left", "{n} moves left", run.guide.moves_left(run.state))
            return _("{left}. Walk to the ring to see more.").format(left=left) if self.hint.goes_on else left
        if not nudge:
            return ""
        if not nudge.is_position:
            return _(TURNS[nudge.step.move])
        text = _("Get to the position that is shown.") if self._aim else _("Aim for the ring.")
        if len(nudge.way) > 1:
            text += "  " + _("{key} shows one on the way there.").format(key=nudge_key)
        return text

    def draw_aim(self, canvas: Canvas, stage: Rect) -> Rect:
        """Draw the nudge's position at the side of the stage, and return what is left for the board."""
        if not (self.nudge and self._aim):
            return stage
        maze, theme = self._run.maze, canvas.theme
        margin = round(stage.width - maze.width * min(stage.height / maze.height, LARGEST_TILE)) // 2
        width = min(max(margin, AIM_WIDTH), MAX_AIM_WIDTH)
        side = Rect(stage.right - width, stage.top, width, stage.height).inflate(-MARGIN, 0)
        panel = centred(side, side.width, side.width * maze.height // maze.width + AIM_CAPTION)
        canvas.panel(panel, theme.background, theme.route, width=2)
        at = panel.centerx, panel.top + AIM_CAPTION / 2 + 4
        canvas.text(_("Aim for this"), at, colour=theme.route, anchor="center", bold=True)
        picture = Rect(panel.left, panel.top + AIM_CAPTION, panel.width, panel.height - AIM_CAPTION)
        with self._aim.drawing(canvas, picture.inflate(-GAP, -GAP)):
            pass
        return stage if width <= margin else Rect(stage.topleft, (stage.width - width, stage.height))

    def draw_on_floor(self, canvas: Canvas) -> None:
        if self.hint.discovery:
            self.hint.discovery.draw_wave(canvas, self._board.camera)

    def draw(self, canvas: Canvas) -> None:
        """Call it while the board is drawing, which then adds the pieces as they will be."""
        board, nudge = self._board, self.nudge
        self.hint.draw(canvas, board.camera)
        if self.hint.stretch:
            board.considered = self.hint.stretch[-1:]
        elif nudge and nudge.is_position:
            board.considered = [] if self._aim else [nudge.step]
        elif nudge and board.terrain.shows(nudge.step.origin):
            draw_route(canvas.surface, board.camera, canvas.theme, Links(board.maze, [nudge.step]), 0.75)

    @property
    def ringed_tile(self) -> Tile | None:
        if self.nudge:
            return self.nudge.step.tile if self.nudge.is_position else self.nudge.step.origin
        return self.hint.stretch[-1].tile if self.hint.goes_on else None

    def draw_ring(self, canvas: Canvas) -> None:
        """It goes over the finished board, since a crate may stand there for now."""
        camera, tile = self._board.camera, self.ringed_tile
        if tile and self._board.terrain.shows(tile) and camera.view.collidepoint(camera.pixel(tile)):
            size = max(canvas.px(26), round(camera.tile * 1.2))
            if tile == self._run.tile:  # it goes round the mouse, and not over its face
                size = round(self._board.figure_size(canvas) * 1.5)
            ring = shapes.ring(size, canvas.theme.route, 0.085)
            stamp(canvas.surface, ring, camera.pixel(tile))
