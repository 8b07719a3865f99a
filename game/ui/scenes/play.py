"""Walking a maze."""

import math
from collections.abc import Sequence
from itertools import islice

from pygame import Rect

from game.core.rules import Step, corridor, only_way_on
from game.core.run import Run
from game.storage.phrases import score_text
from game.storage.translations import _, ngettext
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
from game.ui.mazes import next_run, prepared
from game.ui.scene import Scene
from game.ui.scenes.help import Help
from game.ui.scenes.hud import draw_hud, steer_camera
from game.ui.scenes.learn.watch import watch
from game.ui.scenes.own.editor import Editor, edit
from game.ui.scenes.own.saving import SaveAs
from game.ui.scenes.pause import Pause
from game.ui.scenes.result import Result
from game.ui.scenes.waiting import wait_for
from game.ui.sitting import Sitting
from game.ui.widgets import Button, Card, Widget

FIRST_LINE_MOVES = 8


class Play(Scene):
    def __init__(self, app: App, run: Run) -> None:
        super().__init__(app)
        self.sitting = Sitting(app.runs, run)
        self._newcomer = not app.runs.any_finished()
        self._set_board()

    def _set_board(self) -> None:
        self.board = Board(self.run.maze, self.run.steps, self.run.origin.fog)
        self.board.ripple(self.app.theme.player)
        self.hint = Hint(self.run)
        rival = None if self.run.practice else self.app.runs.best_on_same_maze(self.run)
        self.ghost = Ghost(rival, self.run.seconds) if rival else None

    @property
    def run(self) -> Run:
        return self.sitting.run

    # Input

    def press(self, press: Press) -> None:
        if move := DIRECTIONS.get(press.action):
            ahead = corridor(self.run.maze, self.run.state, move)
            if steps := list(islice(ahead, LONGEST_WALK if press.shift else 1)):
                self._walk(steps)
            else:
                self.board.bump(move)
                self.app.sounds.play("bump")
            if press.shift:
                self.app.controls.stop_repeating()
        elif press.action is Action.HINT:
            self.toggle_hint(Extent.TO_FORK if press.shift else Extent.ROUTE)
        elif press.action is Action.MENU:
            self.app.home()
        elif press.action is Action.GHOST:
            self._toggle_ghost()
        elif press.action is Action.COPY:
            self._copy_code()
        elif press.action is Action.SAVE:
            self._save_as()
        elif press.action is Action.EDIT or (press.action is Action.TEST and self._is_test):
            self.edit()
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def repeat(self, held: list[Action]) -> None:
        """A held key only walks where there is no choice to make."""
        if held[0] in DIRECTIONS and self.run.steps:
            onward = only_way_on(self.run.maze, self.run.steps[-1])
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
            is_best = self.sitting.finish()
            self._newcomer = False
            self.app.open(
                Result(self.app, self.run, self.board, is_best, self._begin, self.new_maze, self.edit)
            )

    def undo(self) -> None:
        if self.run.undo():
            self.board.walker.seek(self.run.moves)
            self.app.sounds.play("step")
            self.hint.refresh()
        elif self.sitting.put_aside:
            self.bring_back()

    def toggle_hint(self, extent: Extent) -> None:
        self.hint.toggle(extent)
        if self.hint.extent:
            self.run.hinted = True
            self.board.ripple(self.app.theme.route)
            self.app.sounds.play("hint")
            self.app.tell("")

    def _toggle_ghost(self) -> None:
        self.app.change(ghost=not self.app.settings.ghost)
        self.app.back(to=self)
        self.app.tell(
            _("The ghost of your best run is on.") if self.app.settings.ghost else _("The ghost is off.")
        )

    def _copy_code(self) -> None:
        self.app.back(to=self)
        if code := self.run.code:
            self.app.copy(code, _("The code is copied."))

    def _watch(self) -> None:
        self.app.back(to=self)
        if watch(self.app, self.run.maze):
            self._give_away()

    def _give_away(self) -> None:
        """The shortest route was seen on another screen, or in a file."""
        if not self.run.finished:
            self.run.hinted = True
            self.sitting.save()

    @property
    def _is_test(self) -> bool:
        return isinstance(self.app.scenes[self.app.scenes.index(self) - 1], Editor)

    def edit(self) -> None:
        app = self.app
        if self._is_test:
            app.back(to=app.scenes[app.scenes.index(self) - 1])
        elif edit(app, self.run.maze, {}, lambda run: app.open(Play(app, run))):
            self._give_away()

    def _save_as(self) -> None:
        self.app.back(to=self)
        self.app.open(SaveAs.of_run(self.app, self.run, self._give_away))

    def restart(self) -> None:
        self._begin(self.run.again())

    def new_maze(self) -> None:
        origin = self.run.origin
        wait_for(self.app, lambda report: prepared(next_run(origin, report)), self._begin)

    def _begin(self, run: Run) -> None:
        self.sitting.replace_with(run)
        self._set_board()
        self.app.back(to=self)

    def bring_back(self) -> None:
        self.sitting.bring_back()
        self._set_board()
        self.app.back(to=self)
        self.app.tell(_("Your earlier run is back."))

    def _pause(self) -> None:
        self.app.open(Pause(self.app, self, self._pause_choices))

    def _pause_choices(self) -> list[Button]:
        def small_hint() -> None:
            self.app.back()
            self.toggle_hint(Extent.TO_FORK)

        choices = [
            Button("small hint", _("Way to the next fork"), small_hint),
            self.button(Action.WATCH, self._watch, _("Watch the search")),
            self.button(Action.RESTART, self.restart),
            self.button(Action.NEW, self.new_maze),
            self.button(Action.EDIT, self.edit),
            self.button(Action.SAVE, self._save_as),
        ]
        if self.run.has_code:
            choices.append(self.button(Action.COPY, self._copy_code, _("Copy the code")))
        if self.ghost:
            label = _("Hide the ghost") if self.app.settings.ghost else _("Race your ghost")
            choices.append(self.button(Action.GHOST, self._toggle_ghost, label))
        if self.sitting.put_aside:
            choices.append(Button("bring back", _("Bring back the earlier run"), self.bring_back))
        return choices

    # Time

    def leave(self) -> None:
        self.sitting.save()

    def update(self, seconds: float) -> None:
        if self.app.focused:
            self.run.seconds += seconds
        reduced_motion = self.app.settings.reduced_motion
        self.hint.update(seconds, reduced_motion)
        self.board.update(seconds, reduced_motion)
        if self.ghost:
            self.ghost.keep_up(self.run.seconds, math.inf if reduced_motion else seconds)
        self.sitting.update(seconds)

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

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        camera = self.board.camera
        buttons = [
            self.button(Action.HINT, lambda: self.toggle_hint(Extent.ROUTE), _("Route"), quiet=True),
            self.button(Action.WATCH, self._watch, quiet=True),
            self.button(Action.UNDO, self.undo, quiet=True),
            self.button(Action.RESTART, self.restart, quiet=True),
            self.button(Action.NEW, self.new_maze, quiet=True),
            self.button(Action.BACK, self._pause, _("Pause"), quiet=True),
            self.button(Action.HELP, lambda: self.app.open(Help(self.app)), quiet=True),
        ]
        if self._is_test:
            buttons[4] = self.button(Action.EDIT, self.edit, _("Back to the editor"), quiet=True)
        if camera.overview or not camera.shows_all:
            buttons.insert(
                3, self.button(Action.OVERVIEW, lambda: steer_camera(camera, Action.OVERVIEW), quiet=True)
            )
        if self.run.stuck:
            rect = canvas.status_line.inflate(-100, -2)
            return [
                Card("stuck", self.undo, self._stuck_face, rect=rect, focusable=False),
                *self.footer(canvas, *buttons),
            ]
        return self.footer(canvas, *buttons)

    def _stuck_face(self, canvas: Canvas, rect: Rect) -> None:
        text = _("G can no longer be reached. Press {key} to undo.").format(
            key=self.app.controls.label(Action.UNDO)
        )
        canvas.panel(rect, canvas.theme.warning)
        canvas.text(text, rect.center, colour=canvas.theme.background, anchor="center", bold=True)

    def status(self) -> str:
        run, aside = self.run, self.sitting.put_aside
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
            board.update(0, reduced_motion=True)
        with board.drawing(canvas, canvas.stage):
            draw_trail(surface, board.camera, theme, board.walker)
            self.hint.draw(canvas, board.camera)
            if self._racing:
                board.draw_ghost(canvas, self._racing)
            if self.pointer and (steps := way_to(canvas, self.board, self.run.state, self.pointer)):
                ring = sprites.ring(max(6, round(board.camera.tile * 0.8)), theme.accent, 0.14)
                stamp(surface, ring, board.camera.pixel(steps[-1].state.tile))
        if not board.camera.shows_all:
            draw_minimap(canvas, board)
        draw_hud(canvas, self.run)
