"""The screen of a run, with its bottom bar, its pause menu and the screens that they lead to."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pygame import Rect

from game.i18n import phrases
from game.i18n.phrases import title_fields
from game.i18n.translations import _
from game.play.climb import ClimbStore
from game.play.review import steps_on_par
from game.play.screens.modes import Ending
from game.play.screens.result import Result
from game.play.screens.walking import Walking
from game.ui.board.camera import steer_camera
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog, MorePause, Pause, ask_before_showing
from game.ui.input import Action, Press
from game.ui.widgets import Button, Card, Widget


class Play(Walking):
    def press(self, press: Press) -> None:
        commands = {
            Action.MENU: self.app.home,
            Action.HELP: self.app.go.help,
            Action.GHOST: self._toggle_ghost,
            Action.COPY: self._copy_code,
            Action.SAVE: self._save_as,
            Action.EDIT: self.edit,
            Action.WATCH: self._watch,
            Action.HINT: self._nudge if press.shift else self._hint,
        }
        if self.mode.is_in_editor:
            commands[Action.TEST] = self.edit
        if command := commands.get(press.action):
            command()
        else:
            super().press(press)

    def arrived(self, ending: Ending) -> None:
        self.app.open(Result(self.app, self, self.mode, self.board, ending))

    def go_back(self) -> None:
        self.app.back(to=self.app.scenes[self.app.scenes.index(self) - 1])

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

    def _ask_then_show(self, show: Callable[[], object]) -> None:
        """`show` opens a screen that has the shortest route on it, and says whether it could."""
        run = self.run

        def shown() -> None:
            if show():
                self.active_run.route_was_shown()
                self.active_run.save()

        ask_before_showing(
            self.app, run.maze, shown, spoils_run=not (run.finished or run.hinted or run.practice)
        )

    def _watch(self) -> None:
        self.app.back(to=self)
        self._ask_then_show(lambda: self.app.go.watch(self.run.maze))

    def _ask_in_climb(self, title: str, label: str, give_help: Callable[[], None]) -> None:
        app = self.app
        app.back(to=self)
        if ClimbStore(app.database).is_at_stake(self.run):
            app.open(Dialog(app, title, _("Help moves you down a rung."), {label: give_help}))
        else:
            give_help()

    def _hint(self) -> None:
        self._ask_in_climb(_("Take a hint?"), _("Hint"), self._toggle_hint)

    def _nudge(self) -> None:
        self._ask_in_climb(_("Take a nudge?"), _("Nudge"), self._give_nudge)

    def _toggle_hint(self) -> None:
        if self.run.stuck and not self.shows_stuck:
            self.asked_for_route = True
            self.active_run.nudge_was_given()  # hearing that no route is left tells as much as one does
        self.helping.toggle_hint()
        if self.helping.hint.is_on:
            self._show_help(self.active_run.route_was_shown)

    def _show_help(self, record: Callable[[], None]) -> None:
        limit = self.active_run.star_limit_text
        record()
        if self.active_run.star_limit_text != limit:
            self.price_of_help = phrases.sentence(self.active_run.star_limit_text)
        self.board.ripple(self.app.theme.route)
        self.app.sounds.play("hint")
        self.app.dismiss_notice()

    def _give_nudge(self) -> None:
        app, run = self.app, self.run
        self._show_help(self.active_run.nudge_was_given)
        if (steps := steps_on_par(run)) == len(run.steps):
            self.helping.give_nudge()
            if not self.helping.nudge:
                app.tell(
                    "  ·  ".join(filter(None, [_("There is only one way on from here."), self.price_of_help]))
                )
            return

        def go_back() -> None:
            run.undo_to(steps)
            self.show_undone()

        moves = phrases.moves_text(sum(made.cost for made in run.steps[steps:]))
        text = _("You left the last shortest route {moves} ago.").format(moves=moves)
        app.open(dialog := Dialog(app, _("Par is out of reach"), text, {_("Go back there"): go_back}))
        dialog.focus = _("Go back there")
        app.tell(self.price_of_help)

    def edit(self) -> None:
        if self.mode.is_in_editor:
            self.go_back()
        else:
            self._ask_then_show(lambda: self.app.go.edit(self.run.maze, title_fields(self.run.origin)))

    def _save_as(self) -> None:
        def saved(path: Path, shows_route: bool) -> None:
            if shows_route:
                self.active_run.route_was_shown()

        self.app.back(to=self)
        self.app.open(self.mode.save_as(saved))

    def _onward_button(self, quiet: bool = False) -> Button:
        onward = self.mode.onward(self)
        return self.button(onward.action, onward.go, onward.label, quiet)

    def restart(self) -> None:
        self.begin(self.run.again())

    def _pause(self) -> None:
        self.app.open(Pause(self.app, self, self._pause_choices))

    def _pause_choices(self) -> list[Button]:
        choices = [
            self.button(Action.HINT, self._hint),
            self.button(Action.NUDGE, self._nudge),
            self.button(Action.RESTART, self.restart),
            self._onward_button(),
        ]
        if self.active_run.earlier_runs:
            choices.append(Button("bring back", _("Bring back the earlier run"), self.bring_back))
        more = MorePause(self.app, self, self._more_choices, _("More"))
        return [*choices, Button("more", _("More"), lambda: self.app.open(more))]

    def _more_choices(self) -> list[Button]:
        choices = [
            self.button(Action.WATCH, self._watch, _("Watch the search")),
            self.button(Action.EDIT, self.edit),
            self.button(Action.SAVE, self._save_as),
        ]
        if self.run.has_code:
            choices.append(self.button(Action.COPY, self._copy_code, _("Copy the code")))
        if self.ghost:
            label = _("Hide the ghost") if self.app.settings.ghost else _("Race your ghost")
            choices.append(self.button(Action.GHOST, self._toggle_ghost, label))
        return choices

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        camera = self.board.camera
        buttons = [
            self.button(Action.HINT, self._hint, quiet=True),
            self.button(Action.NUDGE, self._nudge, quiet=True),
            self.button(Action.UNDO, self.undo, quiet=True),
            self.button(Action.REDO, self.redo, quiet=True),
            self.button(Action.RESTART, self.restart, quiet=True),
            self._onward_button(quiet=True),
            self.button(Action.BACK, self._pause, _("Pause"), quiet=True),
        ]
        if camera.overview or not camera.shows_all:
            buttons.insert(
                4, self.button(Action.OVERVIEW, lambda: steer_camera(camera, Action.OVERVIEW), quiet=True)
            )
        if self.shows_stuck:
            rect = canvas.status_line.inflate(-100, -2)
            return [
                Card("stuck", self.undo, self._stuck_face, rect=rect, focusable=False),
                *self.footer(canvas, *buttons),
            ]
        return self.footer(canvas, *buttons)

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
