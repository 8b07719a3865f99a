"""Walking a maze."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto

from pygame import Rect

from game.core.rules import MOVES, Step, corridor, only_way_on
from game.core.run import Run
from game.storage.phrases import score_text
from game.storage.runs import Record
from game.storage.translations import _, ngettext
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.sheet import Point
from game.ui.art.strokes import stamp
from game.ui.board.board import Board
from game.ui.board.miniatures import draw_minimap, minimap_rect
from game.ui.board.routes import draw_route, draw_trail
from game.ui.board.walker import Walker
from game.ui.canvas import Canvas
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.mazes import next_run
from game.ui.scene import Scene
from game.ui.scenes.help import Help
from game.ui.scenes.hud import draw_hud, steer_camera
from game.ui.scenes.learn.watch import watch
from game.ui.scenes.pause import Pause
from game.ui.scenes.result import Result
from game.ui.sitting import Sitting
from game.ui.widgets import Button, Card, Widget

FLOW_TILES_A_SECOND = 1.6
FLOW_SECONDS = 5.0  # after the last input the hint comes to rest, and so does the processor
FIRST_LINE_MOVES = 8
CLICK_REACH = 0.9  # tiles: walls are slimmer than their tiles, so what looks like floor reaches this far


class Hint(Enum):
    ROUTE = auto()
    TO_FORK = auto()


class Play(Scene):
    def __init__(self, app: App, run: Run) -> None:
        super().__init__(app)
        self.sitting = Sitting(app.runs, run)
        self._newcomer = not app.runs.any_finished()
        self._set_board()

    def _set_board(self) -> None:
        self.board = Board(self.run.maze, self.run.steps, self.run.origin.fog)
        self.board.ripple(self.app.theme.player)
        self.hint: Hint | None = None
        self.hint_steps: list[Step] = []
        self._flow = self._flow_left = 0.0
        self._rival = None if self.run.practice else self.app.runs.best_on_same_maze(self.run)
        self.ghost = Walker(self.run.maze.start, self._rival.steps if self._rival else ())
        self._move_ghost(math.inf)

    @property
    def run(self) -> Run:
        return self.sitting.run

    # Input

    def press(self, press: Press) -> None:
        if move := DIRECTIONS.get(press.action):
            steps = list(corridor(self.run.maze, self.run.state, move))
            if steps:
                self._walk(steps if press.shift else steps[:1])
            else:
                self.board.bump(move)
                self.app.sounds.play("bump")
            if press.shift:
                self.app.controls.stop_repeating()
        elif press.action is Action.HINT:
            self.toggle_hint(Hint.TO_FORK if press.shift else Hint.ROUTE)
        elif press.action is Action.MENU:
            self.app.home()
        elif press.action is Action.GHOST:
            self._toggle_ghost()
        elif press.action is Action.COPY:
            self._copy_code()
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
        elif steps := self._way_to(canvas, at):
            self._walk(steps)
        elif camera.bounds.clip(camera.view).collidepoint(canvas.pixel(at)):
            self.app.tell(_("Click along your corridor, as far as the next fork."))

    def _way_to(self, canvas: Canvas, at: Point) -> list[Step]:
        """The steps to the tile under the pointer, if no fork lies between."""
        if not canvas.stage.collidepoint(at):
            return []
        place, run = self.board.camera.place(canvas.pixel(at)), self.run
        options = [(math.dist(run.state.tile, place), 0, list[Step]())]
        for move in MOVES:
            steps = list(corridor(run.maze, run.state, move))
            options += [
                (math.dist(made.state.tile, place), count, steps)
                for count, made in enumerate(steps, 1)
                if self.board.terrain.shows(made.state.tile)
            ]
        distance, count, steps = min(options, key=lambda option: option[:2])
        return steps[:count] if distance <= CLICK_REACH else []

    # What the input does

    def _walk(self, steps: list[Step]) -> None:
        for made in steps:
            self.run.move(made.move)
            self.board.walk(made)
        self.app.sounds.play("step")
        self._refresh_hint()
        if self.run.stuck:
            self.app.tell("")
            self.board.ripple(self.app.theme.warning)
        if self.run.finished:
            is_best = self.sitting.finish()
            self._newcomer = False
            self.app.open(Result(self.app, self.run, self.board, is_best, self._begin))

    def undo(self) -> None:
        if self.run.undo():
            self.board.walker.seek(self.run.moves)
            self.app.sounds.play("step")
            self._refresh_hint()
        elif self.sitting.put_aside:
            self.bring_back()

    def toggle_hint(self, hint: Hint) -> None:
        self.hint = None if self.hint is hint else hint
        if self.hint and self.run.stuck:
            self.hint = None  # there is nothing to show, so it costs nothing
        if self.hint:
            self.run.hinted = True
            self.board.ripple(self.app.theme.route)
            self.app.sounds.play("hint")
            self.app.tell("")
        self.hint_steps = []
        self._refresh_hint()

    def _refresh_hint(self) -> None:
        guide, state = self.run.guide, self.run.state
        if self.hint:
            # Keeping to the route on show stops it from flicking between equally short ones.
            shown = set(self.hint_steps)
            steps = (
                guide.route_from(state, like=shown) if self.hint is Hint.ROUTE else guide.route_to_fork(state)
            )
            self.hint_steps, self._flow_left = list(steps), FLOW_SECONDS

    def _toggle_ghost(self) -> None:
        self.app.change(ghost=not self.app.settings.ghost)
        self.app.back(to=self)
        self.app.tell(
            _("The ghost of your best run is on.") if self.app.settings.ghost else _("The ghost is off.")
        )

    def _copy_code(self) -> None:
        self.app.back(to=self)
        if code := self.run.origin.code:
            self.app.copy(code, _("The code is copied."))

    def _watch(self) -> None:
        self.app.back(to=self)
        if watch(self.app, self.run.maze):
            self.run.hinted = True
            self.sitting.save()

    def restart(self) -> None:
        self._begin(self.run.again())

    def new_maze(self) -> None:
        self._begin(next_run(self.run.origin))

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
            self.toggle_hint(Hint.TO_FORK)

        choices = [
            Button("small hint", _("Way to the next fork"), small_hint),
            self.button(Action.WATCH, self._watch, _("Watch the search")),
            self.button(Action.RESTART, self.restart),
            self.button(Action.NEW, self.new_maze),
        ]
        if self.run.origin.code:
            choices.append(self.button(Action.COPY, self._copy_code, _("Copy the code")))
        if self._rival:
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
        if self._flowing:
            self._flow, self._flow_left = (
                self._flow + seconds * FLOW_TILES_A_SECOND,
                self._flow_left - seconds,
            )
        self.board.update(seconds, self.app.settings.reduced_motion)
        self._move_ghost(math.inf if self.app.settings.reduced_motion else seconds)
        self.sitting.update(seconds)

    def _move_ghost(self, seconds: float) -> None:
        self.ghost.seek(bisect_right(self._rival.times, self.run.seconds) if self._rival else 0)
        self.ghost.update(seconds)

    @property
    def _racing(self) -> Run | None:
        return self._rival if self.app.settings.ghost else None

    @property
    def _flowing(self) -> bool:
        return bool(self.hint) and self._flow_left > 0 and not self.app.settings.reduced_motion

    def rest(self) -> float:
        if self.board.moving or self._flowing or (self._racing and self.ghost.moving):
            return 0
        now, ghost_times = self.run.seconds, self._racing.times if self._racing else []
        next_change = min([now // 1 + 1, *ghost_times[bisect_right(ghost_times, now) :][:1]])
        return next_change - now if self.app.focused else math.inf

    # Drawing

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        camera = self.board.camera
        buttons = [
            self.button(Action.HINT, lambda: self.toggle_hint(Hint.ROUTE), _("Route"), quiet=True),
            self.button(Action.WATCH, self._watch, quiet=True),
            self.button(Action.UNDO, self.undo, quiet=True),
            self.button(Action.RESTART, self.restart, quiet=True),
            self.button(Action.NEW, self.new_maze, quiet=True),
            self.button(Action.BACK, self._pause, _("Pause"), quiet=True),
            self.button(Action.HELP, lambda: self.app.open(Help(self.app)), quiet=True),
        ]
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
        if self.hint:
            return ngettext("{n} move left", "{n} moves left", run.guide.moves_left(run.state))
        if aside and not run.moves:
            key = self.app.controls.label(Action.UNDO)
            return _("{key} brings back your earlier run, at move {n}.").format(key=key, n=aside[-1].moves)
        if aside and run.moves < FIRST_LINE_MOVES:
            return _("Your earlier run can be brought back from the pause menu.")
        if self._racing and run.moves < FIRST_LINE_MOVES:
            return _("The ghost is your best run here: {score}").format(
                score=score_text(self._racing.moves, run.par)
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
            draw_route(surface, board.camera, theme, self.hint_steps, (self._flow + 0.5) % 1)
            if self._racing:
                board.draw_ghost(canvas, self.ghost)
            if self.pointer and (steps := self._way_to(canvas, self.pointer)):
                ring = sprites.ring(max(6, round(board.camera.tile * 0.8)), theme.accent, 0.14)
                stamp(surface, ring, board.camera.pixel(steps[-1].state.tile))
        if not board.camera.shows_all:
            draw_minimap(canvas, board)
        draw_hud(canvas, self.run)


def resume(app: App, record: Record) -> None:
    if run := app.runs.resume(record):
        app.open(Play(app, run))
    else:
        app.scene.enter()
        app.tell(_("That run can no longer be continued."))
