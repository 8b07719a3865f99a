"""The hint and the nudge on screen: what each draws, and what it says."""

from game.core.maze import Tile
from game.core.messages import N_
from game.core.play.guidance import Nudge, nudge_for
from game.core.play.run import Run
from game.i18n.translations import _, ngettext
from game.ui.art import sprites
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.board.hint import Hint
from game.ui.board.links import Links
from game.ui.board.routes import draw_route
from game.ui.canvas import Canvas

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
