"""The screen of a run, with its bottom bar, its pause menu and the screens that they lead to."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.core.maze import Maze
from game.i18n import phrases
from game.i18n.phrases import title_fields
from game.i18n.translations import _
from game.play.review import steps_on_par
from game.play.screens.climb import ask_in_climb
from game.play.screens.hud import slim
from game.play.screens.modes import Ending
from game.play.screens.result import Result
from game.play.screens.walking import Walking
from game.ui.board.camera import steer_camera
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, MorePause, Pause
from game.ui.input import Action, Press
from game.ui.widgets import Button, Card, Widget

LONGEST_SHOWN_CODE = 24


class Play(Walking):
    def press(self, press: Press) -> None:
        commands: dict[Action, Callable[[], object]] = {
            Action.MENU: self.mode.way_out().go,
            Action.HELP: self.app.go.help,
            Action.COPY: self._copy_code,
            Action.SAVE: self._save_as,
            Action.EDIT: self.edit,
            Action.WATCH: self._watch,
            Action.HINT: self._nudge if press.shift else self._hint,
            Action.NUDGE: self._nudge,
            Action.RESTART: self.restart,
        }
        if self.mode.is_in_editor:
            commands[Action.TEST] = self.edit
        elif press.action is Action.NEW:
            commands[Action.NEW] = self.mode.onward(self).go
        if command := commands.get(press.action):
            command()
        else:
            super().press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.run.finished:
            if self.helping.think() and self.helping.awaits_nudge:
                self._give_nudge()
            self._charge_for_hint()
        if self.app.focused and self.app.scene is self:
            self.mode.update(self, seconds)

    def arrived(self, ending: Ending) -> None:
        self.app.open(Result(self.app, self, self.mode, self.board, ending))

    def go_back(self) -> None:
        self.app.back(to=self.app.scenes[self.app.scenes.index(self) - 1])

    def restart(self) -> None:
        if not self.run.finished:  # A race that is won is about to lead on.
            self.begin(self.run.again())

    def _copy_code(self) -> None:
        self.app.back(to=self)
        if code := self.run.code:
            self.app.copy(code, _("The code is copied."))

    # Help

    def _ask_in_climb(self, question: str, label: str, give_help: Callable[[], object]) -> None:
        self.app.back(to=self)
        ask_in_climb(self.app, self.run, question, label, give_help)

    def _hint(self) -> None:
        self._ask_in_climb(_("Take a hint?"), _("Hint"), self._toggle_hint)

    def _nudge(self) -> None:
        self._ask_in_climb(_("Take a nudge?"), _("Nudge"), self._give_nudge)

    def _toggle_hint(self) -> None:
        if self.run.finished:
            return
        if self.run.stuck and not self.shows_stuck:
            self.asked_for_route = True
            self.active_run.take_nudge()  # hearing that no route is left tells as much as one does
        self.helping.toggle_hint(shows_search=not self.app.settings.reduced_motion)
        self._charge_for_hint()
        if self.helping.hint.is_shown:
            self._announce_help()

    def _charge_for_hint(self) -> None:
        """A hint that has no route to show costs nothing."""
        run, hint = self.run, self.helping.hint
        if hint.is_shown and not run.hinted:
            self.active_run.take_hint()
        elif hint.is_on and run.stuck and not run.had_help:
            self.active_run.take_nudge()

    def _announce_help(self) -> None:
        self.board.ripple(self.app.theme.route)
        self.app.sounds.play("hint")
        self.app.dismiss_notice()

    def _give_nudge(self) -> None:
        app, run = self.app, self.run
        if run.finished:
            return
        if self.helping.is_lost:
            self.helping.give_nudge()
            return
        self.active_run.take_nudge()
        if run.guide.scout and run.stuck:  # It can't say where the last route was lost.
            self.asked_for_route, self.helping.awaits_nudge = True, False
            return
        steps = len(run.steps) if run.guide.scout else steps_on_par(run)
        has_gone_on = self.helping.nudge and not run.stuck
        if steps == len(run.steps) or has_gone_on or self.mode.is_timed:
            self._show_nudge()
            return

        def go_back() -> None:
            run.undo_to(steps)
            self.show_undone()
            self._show_nudge()

        moves = phrases.moves_text(sum(made.cost for made in run.steps[steps:]))
        text = _("You left the last shortest route {moves} ago.").format(moves=moves)
        choices = {_("Go back there"): go_back}
        if not run.stuck:
            choices[_("Go on from here")] = self._show_nudge
        app.open(dialog := Dialog(app, _("Par is out of reach"), text, choices))
        dialog.focus = _("Go back there")

    def _show_nudge(self) -> None:
        self.helping.give_nudge()
        self._announce_help()
        if not self.helping.nudge:
            self.app.tell(_("There is only one way on from here."))

    # The screens that show the route

    def route_was_shown(self, maze: Maze) -> None:
        if maze == self.run.maze and not self.run.finished:
            self.active_run.take_hint()

    def _ask_before_showing(self, show: Callable[[], object]) -> None:
        ask_in_climb(self.app, self.run, _("Show the route?"), _("Show me"), show)

    def _watch(self) -> None:
        self.app.back(to=self)
        self._ask_before_showing(lambda: self.app.go.watch(self.run.maze))

    def edit(self) -> None:
        if self.mode.is_in_editor:
            self.go_back()
        else:
            self._ask_before_showing(lambda: self.app.go.edit(self.run.maze, title_fields(self.run.origin)))

    def _save_as(self) -> None:
        self.app.back(to=self)
        dialog = self.mode.save_as()
        dialog.ask_for_solution = self._ask_before_showing
        self.app.open(dialog)

    # The pause menu and the bottom bar

    def _onward_button(self, quiet: bool = False) -> Button:
        onward = self.mode.onward(self)
        return self.button(onward.action, onward.go, onward.label, quiet)

    def _redo_from_pause(self) -> None:
        self.app.back(to=self)
        self.redo()

    def _pause(self) -> None:
        way_out = self.mode.way_out()
        leave = self.button(Action.MENU, way_out.go, way_out.label)
        self.app.open(Pause(self.app, self, self._pause_choices, leave=leave))

    def _pause_choices(self) -> list[Button]:
        choices = [
            self.button(Action.RESTART, self.restart),
            self._onward_button(),
            self.button(Action.HINT, self._hint),
            self.button(Action.NUDGE, self._nudge),
        ]
        if self.run.can_redo:
            choices.append(self.button(Action.REDO, self._redo_from_pause))
        if self.active_run.earlier_runs:
            choices.append(Button("bring back", _("Bring back the earlier run"), self.bring_back))
        if self.run.has_code:
            code = self.run.origin.code or ""
            is_short = 0 < len(code) <= LONGEST_SHOWN_CODE
            label = _("Copy the code {code}").format(code=code) if is_short else _("Copy the code")
            choices.append(self.button(Action.COPY, self._copy_code, label))
        more = MorePause(self.app, self, self._more_choices, _("More"))
        return [*choices, Button("more", _("More"), lambda: self.app.open(more))]

    def _more_choices(self) -> list[Button]:
        return [
            self.button(Action.WATCH, self._watch, _("Watch the search")),
            self.button(Action.EDIT, self.edit),
            self.button(Action.SAVE, self._save_as),
        ]

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        canvas, camera = slim(canvas), self.board.camera
        buttons = [self.button(Action.UNDO, self.undo, quiet=True)]
        if not self.mode.is_timed:
            buttons.append(self.button(Action.RESTART, self.restart, quiet=True))
            if self.run.maze.specials:
                buttons.append(self.button(Action.NUDGE, self._nudge, quiet=True))
            buttons.append(self.button(Action.HINT, self._hint, quiet=True))
        if camera.overview or not camera.shows_all:
            overview = partial(steer_camera, camera, Action.OVERVIEW)
            buttons.append(self.button(Action.OVERVIEW, overview, quiet=True))
        if self.mode.is_in_editor:
            buttons.append(self._onward_button(quiet=True))
        bar = self.footer(canvas, *buttons, self.button(Action.BACK, self._pause, _("Pause"), quiet=True))
        if self.shows_stuck:
            rect = canvas.status_line.inflate(-100, -2)
            return [Card("stuck", self.undo, self._stuck_face, rect=rect, focusable=False), *bar]
        return bar

    def _stuck_face(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        text = _("G can no longer be reached. Press {key} to undo.")
        paper, ink = theme.warning, theme.background
        if self.run.caught:
            text = _("Caught! Press {key} to slip away and try another move.")
            paper, ink = theme.raised, theme.text
        canvas.panel(rect, paper)
        text = text.format(key=self.app.controls.label(Action.UNDO))
        canvas.text(text, rect.center, colour=ink, anchor="center", bold=True)
