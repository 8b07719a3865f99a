"""Walking a maze: moves, sketches, and undo. `play.py` adds help and the menus around it."""

import math
from itertools import islice

import pygame

from game.core.corridors import MAX_CORRIDOR, corridor, only_way_on
from game.core.rules import Step
from game.core.run import Run
from game.core.tiles import CAT
from game.i18n.translations import _
from game.look.scenery import with_scenery
from game.play.screens.active_run import ActiveRun
from game.play.screens.helping import Helping
from game.play.screens.hud import draw_hud, slim
from game.play.screens.modes import Ending, Mode, ModeMaker, mode_of
from game.play.screens.sketching import Sketching
from game.play.screens.tips import NewRules, Tips
from game.ui.app import App
from game.ui.art import shapes
from game.ui.art.shapes import stamp
from game.ui.art.sheet import Point
from game.ui.art.sprites import draw_place
from game.ui.board.board import Board, way_to
from game.ui.board.camera import steer_camera
from game.ui.board.miniatures import draw_minimap, minimap_rect
from game.ui.board.routes import draw_trail
from game.ui.canvas import Canvas
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import GAP, HEADING
from game.ui.scene import Scene
from game.ui.sound import Effect, sound_of

OPENING_MOVES = 8  # the status line speaks of earlier runs only for this long
PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
MAX_PADDED_ROWS = 30  # a taller maze needs every pixel
MAX_EARLY_TURN = 3  # tiles before a fork at which a turn may be pressed


class Walking(Scene):
    def __init__(self, app: App, run: Run, make_mode: ModeMaker = mode_of) -> None:
        super().__init__(app)
        self.active_run = ActiveRun(app, run, make_mode)
        self.tips, self.new_rules = Tips(app), NewRules(app, run)
        self._set_board()

    def _set_board(self) -> None:
        run = self.run
        self.board = Board(run.rules, run.steps, run.origin.fog)
        self.board.point_out_ends()
        self.helping = Helping(run, self.board)
        if run.maze != self.new_rules.maze:
            self.new_rules = NewRules(self.app, run)
        self.sketching = Sketching(run, self.board)
        self._early_turn, self._early_turn_until = "", 0
        self.asked_for_route = self._awaits_result = False
        self.tips.start_run()

    @property
    def run(self) -> Run:
        return self.active_run.run

    @property
    def mode(self) -> Mode:
        return self.active_run.mode

    @property
    def shows_stuck(self) -> bool:
        """Among pieces, saying unasked that no route is left would give the puzzle away."""
        run = self.run
        is_told = run.caught or self.asked_for_route or self.helping.hint.is_on
        return run.stuck and (is_told or not run.rules.has_pieces)

    # Keys

    def handle(self, event: pygame.event.Event) -> bool:
        if self._awaits_result and event.type in PRESSES:  # It is meant for the result.
            self._show_result()
            return self.app.scene.handle(event)
        return super().handle(event)

    def press(self, press: Press) -> None:
        if move := DIRECTIONS.get(press.action):
            self._press_direction(move, press.shift)
        elif press.action is Action.REDO or (press.action is Action.UNDO and press.shift):
            self.redo()
            if press.shift:
                self.app.controls.stop_repeating()
        elif self.sketching.route and press.action is Action.CONFIRM:
            self._walk(self.sketching.route)
        elif self.sketching.route and press.action is Action.BACK:
            self.sketching.clear()
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def _press_direction(self, move: str, runs: bool) -> None:
        controls, self._early_turn = self.app.controls, ""
        steps = list(islice(corridor(self.run.rules, self.run.state, move), MAX_CORRIDOR if runs else 1))
        onward = self._way_on(controls.held)
        if self.mode.holds_player:  # If the key is still held at the start, it counts then.
            self._early_turn = move
            return
        if self.run.finished:
            return
        if steps:
            self._walk(_route(steps))
        elif onward and not runs:
            self._early_turn, self._early_turn_until = move, len(self.run.steps) + MAX_EARLY_TURN
            controls.keep_repeating()
        elif not self.run.caught:
            self.board.mouse.bump(move)
            self.app.sounds.play("bump")
        if runs:
            controls.stop_repeating()

    def _way_on(self, held: list[Action], coasts: bool = False) -> str:
        """The move that a held key makes next. It only walks where there is no choice to make.

        With a turn waiting, the figure `coasts` straight on even if the first key has been let go.
        """
        if not self.run.steps:
            return ""
        last = self.run.steps[-1]
        moves = [DIRECTIONS.get(action) for action in held]
        if coasts:
            moves.append(last.move)
        onward = only_way_on(self.run.rules, last)
        return onward.move if onward and onward.move in moves else ""

    def repeat(self, held: list[Action]) -> None:
        run, turn = self.run, self._early_turn
        if self.mode.holds_player:
            return
        if held[0] in DIRECTIONS:
            is_pending = bool(turn) and len(run.steps) <= self._early_turn_until
            if is_pending and run.rules.step(run.state, turn):
                self._early_turn = ""
                self._walk(turn)
            elif move := self._way_on(held, coasts=is_pending):
                self._walk(move)
        elif held[0] is Action.UNDO and (run.steps or self.sketching.route):
            self.undo()
        elif held[0] is Action.REDO:
            self.redo()
        else:
            steer_camera(self.board.camera, held[0])

    # The pointer

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self.board.camera.zoom(notches)

    def click(self, at: Point) -> None:
        canvas, camera = self.app.canvas, self.board.camera
        if self.mode.holds_player:
            return
        if not camera.shows_all and minimap_rect(canvas, self.board).collidepoint(at):
            camera.overview = True
        elif self.board.tile_at(canvas, at) and not self.sketching.grab(canvas, at):
            self._click_board(at, is_on_figure=False)

    def drag(self, at: Point) -> None:
        self.sketching.drag(self.app.canvas, at)

    def release(self) -> None:
        if at := self.sketching.release():
            self._click_board(at, is_on_figure=True)

    def _click_board(self, at: Point, is_on_figure: bool) -> None:
        if route := self.sketching.route or _route(way_to(self.app.canvas, self.board, self.run.state, at)):
            self._walk(route)
        elif not (is_on_figure or self.run.caught):
            self.app.tell(_("Click as far as the next fork, or drag from your figure to sketch a route."))

    # What the input does

    def _walk(self, route: str) -> None:
        if not (self.mode.holds_player or self.run.finished):
            self._show_steps(self.run.walk(route))

    def redo(self) -> None:
        if steps := self.run.redo():
            self._show_steps(steps)

    def _show_steps(self, steps: list[Step]) -> None:
        for made in steps:
            self.board.walk(made)
        rules, earlier = self.run.rules, self.run.steps[-len(steps) - 1 : -len(steps)]
        self._moved(sound_of(rules, earlier[0].state if earlier else rules.start, steps) if steps else "step")
        if not self.run.caught and any(len(made.path_of(CAT)) > 1 for made in steps):
            self.app.sounds.play("cat")
        if self.shows_stuck and not self.run.caught:
            self.board.ripple(self.app.theme.warning)
        if steps and self.run.finished:
            self.active_run.finish()
            self._awaits_result = self.mode.finish()
            self._show_result_once_free()

    def _show_result_once_free(self) -> None:
        """The result reads the records. Until they can be had without waiting, the figure walks on."""
        if self._awaits_result and not self.app.database.is_busy:
            self._show_result()

    def _show_result(self) -> None:
        self._awaits_result = False
        self.arrived(self.active_run.ending())

    def _moved(self, sound: Effect = "step") -> None:
        self.asked_for_route = False
        self.app.sounds.play(sound)
        self.app.dismiss_notice()
        self.helping.refresh()
        self.sketching.clear()

    def arrived(self, ending: Ending) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        if steps := self.sketching.sketch.steps:
            self.sketching.sketch.shorten_to(len(steps) - 1)
        elif self.run.undo():
            self.show_undone()
        elif self._undo_brings_back:
            self.bring_back()

    def show_undone(self) -> None:
        self._early_turn = ""
        self.board.walker.seek(len(self.run.steps))
        self._moved()

    @property
    def _undo_brings_back(self) -> bool:
        """Only straight after R or N, so that one undo too many does nothing."""
        run, earlier = self.run, self.active_run.earlier_runs
        return (
            bool(earlier)
            and not run.has_moved
            and (self.mode.undo_reaches_other_mazes or earlier[-1].maze == run.maze)
        )

    def begin(self, run: Run, make_mode: ModeMaker | None = None) -> None:
        self.active_run.replace_with(run, make_mode)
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
        if self.app.focused and not (self.run.finished or self.mode.holds_player):
            self.run.seconds += seconds
            self.new_rules.update(seconds)
            if self._has_room_for_tip:
                self.tips.update(seconds, self.run)
        self.helping.hint.update(seconds, self.app.settings.reduced_motion)
        self.board.update(self.app.animated(seconds))
        self.active_run.update(seconds)
        self._show_result_once_free()

    def rest(self) -> float:
        if (
            self._awaits_result
            or self.board.moving
            or self.helping.hint.flowing
            or self.run.guide.is_thinking
        ):
            return 0
        if not self.app.focused:
            return math.inf
        if self.mode.is_timed or self.new_rules.moving:
            return 0
        return 1 - self.run.seconds % 1  # for the clock and the tips

    # Drawing

    @property
    def _has_room_for_tip(self) -> bool:
        return not (self.app.notice or self.status() or self.shows_stuck or self.mode.is_timed)

    @property
    def _nudge_key(self) -> str:
        label = self.app.controls.label
        return label(Action.NUDGE) or f"{label(Action.CONFIRM)}+{label(Action.HINT)}"

    def status(self) -> str:
        run, earlier, label = self.run, self.active_run.earlier_runs, self.app.controls.label
        if self.shows_stuck:
            return ""
        if self.sketching.route:
            text = _(
                "Click or {walk} walks the sketch. Dragging back or {undo} shortens it. {clear} rubs it out."
            )
            return text.format(walk=label(Action.CONFIRM), undo=label(Action.UNDO), clear=label(Action.BACK))
        if text := self.helping.text(self._nudge_key) or self.mode.status():
            return text
        if self._undo_brings_back:
            text = _("{key} brings back your earlier run, at move {n}.")
            return text.format(key=label(Action.UNDO), n=earlier[-1].moves)
        if self.tips.text or run.moves >= OPENING_MOVES:
            return ""
        if earlier and run.has_moved:
            return _("Your earlier run can be brought back from the pause menu.")
        return ""

    def draw(self, canvas: Canvas) -> None:
        super().draw(slim(canvas))

    def paint(self, canvas: Canvas) -> None:
        canvas = slim(canvas).with_theme(with_scenery(canvas.theme, self.mode.scenery()))
        draw_place(canvas.surface, canvas.theme)
        draw_hud(canvas, self.mode, self.active_run.title, self.sketching.sketch.cost)
        is_on_top = self.app.scene is self
        if not self.mode.is_timed or (is_on_top and self.app.focused):
            self._paint_board(canvas)
        elif is_on_top:
            canvas.text(_("Paused"), canvas.stage.center, HEADING, anchor="center", bold=True)
        self.new_rules.draw(canvas)
        if self.tips.text and self._has_room_for_tip and is_on_top:
            self.tips.draw(canvas)

    def _paint_board(self, canvas: Canvas) -> None:
        board, surface, theme, sketch = self.board, canvas.surface, canvas.theme, self.sketching.sketch
        if self.app.settings.reduced_motion:
            board.update(math.inf)
        stage = canvas.stage.copy()
        stage.height -= self.new_rules.height
        if board.maze.height <= MAX_PADDED_ROWS:
            stage.inflate_ip(-GAP, -GAP)
        stage = self.helping.draw_aim(canvas, stage)
        with board.drawing(canvas, stage):
            self.mode.draw_on_floor(canvas, board)
            self.helping.draw_on_floor(canvas)
            draw_trail(surface, board.camera, theme, board.walker)
            self.helping.draw(canvas)
            if sketch.steps:
                self.sketching.draw(canvas)
                board.considered = sketch.steps
            elif self.pointer and (steps := way_to(canvas, board, self.run.state, self.pointer)):
                ring = shapes.ring(max(6, round(board.camera.tile * 0.8)), theme.accent, 0.14)
                stamp(surface, ring, board.camera.pixel(steps[-1].tile))
                board.considered = steps
        self.helping.draw_ring(canvas)
        if not board.camera.shows_all:
            draw_minimap(canvas, board)
        self.mode.draw_over_board(canvas, board)


def _route(steps: list[Step]) -> str:
    return "".join(made.move for made in steps)
