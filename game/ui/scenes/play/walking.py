"""Walking a maze: moves, undo, the hint and the ghost. `play` adds what leads away from it."""

import math
from itertools import islice

from game.core.corridors import corridor, only_way_on
from game.core.play.run import Run
from game.core.rules import Step
from game.i18n.phrases import score_text
from game.i18n.translations import _, ngettext
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.sheet import Point
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.board.ghost import Ghost
from game.ui.board.hint import Extent, Hint
from game.ui.board.miniatures import draw_minimap, minimap_rect
from game.ui.board.pointing import LONGEST_WALK, way_to
from game.ui.board.routes import draw_trail
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.scene import Scene
from game.ui.scenes.play.active_run import ActiveRun
from game.ui.scenes.play.hud import draw_hud, steer_camera

FIRST_LINE_MOVES = 8


class Walking(Scene):
    def __init__(self, app: App, run: Run) -> None:
        super().__init__(app)
        self.active_run = ActiveRun(app.runs, run)
        self._newcomer = not app.runs.any_finished()
        self._set_board()

    def _set_board(self) -> None:
        self.board = Board(self.run.rules, self.run.steps, self.run.origin.fog)
        self.board.ripple(self.app.theme.player)
        self.hint = Hint(self.run)
        rival = None if self.run.practice else self.app.runs.best_on_same_maze(self.run)
        self.ghost = Ghost(rival, self.run.seconds) if rival else None

    @property
    def run(self) -> Run:
        return self.active_run.run

    # Input

    def press(self, press: Press) -> None:
        if move := DIRECTIONS.get(press.action):
            ahead = corridor(self.run.rules, self.run.state, move)
            if steps := list(islice(ahead, LONGEST_WALK if press.shift else 1)):
                self._walk(steps)
            else:
                self.board.bump(move)
                self.app.sounds.play("bump")
            if press.shift:
                self.app.controls.stop_repeating()
        elif press.action is Action.HINT:
            self.toggle_hint(Extent.TO_FORK if press.shift else Extent.ROUTE)
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def repeat(self, held: list[Action]) -> None:
        """A held key only walks where there is no choice to make."""
        if held[0] in DIRECTIONS and self.run.steps:
            onward = only_way_on(self.run.rules, self.run.steps[-1])
            if onward and onward.move in map(DIRECTIONS.get, held):
                self._walk([onward])
        elif held[0] is Action.UNDO and self.run.steps:
            self.undo()
        else:
            steer_camera(self.board.camera, held[0])

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self.board.camera.zoom(notches)

    def click(self, at: Point) -> None:
        canvas, camera = self.app.canvas, self.board.camera
        if not camera.shows_all and minimap_rect(canvas, self.board).collidepoint(at):
            camera.overview = True
        elif steps := way_to(canvas, self.board, self.run.state, at):
            self._walk(steps)
        elif camera.bounds.clip(camera.view).collidepoint(canvas.pixel(at)):
            self.app.tell(_("Click along your corridor, as far as the next fork."))

    # What the input does

    def _walk(self, steps: list[Step]) -> None:
        for made in steps:
            self.run.move(made.move)
            self.board.walk(made)
        self.app.sounds.play("step")
        self.hint.refresh()
        if self.run.stuck:
            self.app.tell("")
            self.board.ripple(self.app.theme.warning)
        if self.run.finished:
            self._newcomer = False
            self.arrived(is_best=self.active_run.finish())

    def arrived(self, is_best: bool) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        if self.run.undo():
            self.board.walker.seek(len(self.run.steps))
            self.app.sounds.play("step")
            self.hint.refresh()
        elif self.active_run.earlier_runs:
            self.bring_back()

    def toggle_hint(self, extent: Extent) -> None:
        self.hint.toggle(extent)
        if self.hint.extent:
            self.run.hinted = True
            self.board.ripple(self.app.theme.route)
            self.app.sounds.play("hint")
            self.app.tell("")

    def begin(self, run: Run) -> None:
        self.active_run.replace_with(run)
        self._set_board()
        self.app.back(to=self)

    def bring_back(self) -> None:
        self.active_run.bring_back()
        self._set_board()
        self.app.back(to=self)
        self.app.tell(_("Your earlier run is back."))

    # Time

    def leave(self) -> None:
        self.active_run.save()

    def update(self, seconds: float) -> None:
        if self.app.focused:
            self.run.seconds += seconds
        self.hint.update(seconds, self.app.settings.reduced_motion)
        self.board.update(self.app.animated(seconds))
        if self.ghost:
            self.ghost.keep_up(self.run.seconds, self.app.animated(seconds))
        self.active_run.update(seconds)

    @property
    def _racing(self) -> Ghost | None:
        return self.ghost if self.app.settings.ghost else None

    def rest(self) -> float:
        now, ghost = self.run.seconds, self._racing
        if self.board.moving or self.hint.flowing or (ghost and ghost.moving):
            return 0
        next_change = min(now // 1 + 1, ghost.next_move_at(now) if ghost else math.inf)
        return next_change - now if self.app.focused else math.inf

    # Drawing

    def status(self) -> str:
        run, aside = self.run, self.active_run.earlier_runs
        if run.stuck:
            return ""
        if self.hint.extent:
            return ngettext("{n} move left", "{n} moves left", run.guide.moves_left(run.state))
        if aside and not run.moves:
            key = self.app.controls.label(Action.UNDO)
            return _("{key} brings back your earlier run, at move {n}.").format(key=key, n=aside[-1].moves)
        if aside and run.moves < FIRST_LINE_MOVES:
            return _("Your earlier run can be brought back from the pause menu.")
        if self._racing and run.moves < FIRST_LINE_MOVES:
            return _("The ghost is your best run here: {score}").format(
                score=score_text(self._racing.run.moves, run.par)
            )
        if self._newcomer and run.moves < FIRST_LINE_MOVES:
            if self.app.controls.on_gamepad:
                return _("Walk to G with the D-pad. Par is the shortest route: can you match it?")
            return _("Walk to G with the arrow keys. Par is the shortest route: can you match it?")
        return ""

    def paint(self, canvas: Canvas) -> None:
        board, surface, theme = self.board, canvas.surface, canvas.theme
        if self.app.settings.reduced_motion:
            board.update(math.inf)
        with board.drawing(canvas, canvas.stage):
            draw_trail(surface, board.camera, theme, board.walker)
            self.hint.draw(canvas, board.camera)
            if self._racing:
                board.draw_ghost(canvas, self._racing)
            if self.pointer and (steps := way_to(canvas, self.board, self.run.state, self.pointer)):
                ring = sprites.ring(max(6, round(board.camera.tile * 0.8)), theme.accent, 0.14)
                stamp(surface, ring, board.camera.pixel(steps[-1].tile))
        if not board.camera.shows_all:
            draw_minimap(canvas, board)
        draw_hud(canvas, self.run)
