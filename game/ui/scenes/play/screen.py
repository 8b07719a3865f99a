"""The screen of a run, with its bottom bar, its pause menu and the screens that they lead to."""

from collections.abc import Callable, Sequence
from datetime import date

from pygame import Rect

from game.core.generate.recipe import LIBRARY_EDITION
from game.core.play.climb import Outcome
from game.core.play.run import CLIMB, DAILY, Run
from game.i18n import phrases
from game.i18n.translations import _
from game.storage.packs import PackPlace, place_of
from game.storage.seen import mark_seen
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.mazes import next_maker, title_fields
from game.ui.scenes.common.dialog import Dialog, ask_before_showing
from game.ui.scenes.common.hud import steer_camera
from game.ui.scenes.common.pause import MorePause, Pause
from game.ui.scenes.common.save_as import SaveAs
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.play.climbing import deal_climb, settled_text
from game.ui.scenes.play.daily_result import DailyResult
from game.ui.scenes.play.result import Result
from game.ui.scenes.play.walking import Walking
from game.ui.widgets import Button, Card, Widget


class Play(Walking):
    def __init__(self, app: App, run: Run, is_test: bool = False) -> None:
        """A test is a run of the maze in the editor, which is the screen below this one."""
        super().__init__(app, run)
        self._is_test = is_test
        self._place: PackPlace | None = None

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
        if self._is_test:
            commands[Action.TEST] = self.edit
        if command := commands.get(press.action):
            command()
        else:
            super().press(press)

    def arrived(self, is_best: bool) -> None:
        app, outcome = self.app, self.active_run.climb_outcome
        if outcome:
            news = settled_text(app, outcome)
        elif is_best and self.run.origin.level != DAILY:  # a day has only one first attempt
            news = _("New best!")
        else:
            news = ""
        screen = DailyResult if self.run.origin.level == DAILY else Result
        app.open(screen(app, self.run, self.board, news, self.begin, self.new_maze, self.edit, self._place))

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

    def enter(self) -> None:
        self._place = None if self._is_test else place_of(self.app.facts, self.run)
        if self.run.origin.edition == LIBRARY_EDITION:
            mark_seen(self.app.database, self.run.maze)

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
        if app.climbs.is_at_stake(self.run):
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
        if (steps := run.steps_on_par()) == len(run.steps):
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
        app = self.app
        if self._is_test:
            app.back(to=app.scenes[app.scenes.index(self) - 1])
        else:
            fields = title_fields(self.run.origin)
            self._ask_then_show(lambda: app.go.edit(self.run.maze, fields))

    def _save_as(self) -> None:
        self.app.back(to=self)
        self.app.open(SaveAs.of_run(self.app, self.run, self.active_run.route_was_shown))

    def restart(self) -> None:
        self.begin(self.run.again())

    def new_maze(self) -> None:
        app = self.app
        if self.run.origin.level == DAILY:
            app.go.calendar(date.fromisoformat(self.run.origin.name))
        elif self._place:
            app.go.next_in_pack(self._place)
        elif self.run.origin.level != CLIMB:
            wait_for(app, next_maker(app.database, self.run.origin), self.begin)
        elif app.climbs.is_at_stake(self.run):
            app.open(
                Dialog(
                    app, _("Skip this maze?"), _("Skipping moves you down a rung."), {_("Skip"): self._skip}
                )
            )
        else:
            deal_climb(app, self.begin)

    def _skip(self) -> None:
        self.app.climbs.settle(self.run, Outcome.SKIP)
        deal_climb(self.app, self.begin)

    def _new_maze_button(self, quiet: bool = False) -> Button:
        label = ""
        if self.run.origin.level == DAILY:
            label = _("Calendar")
        elif self._place:
            label = _("Finish") if self._place.is_last else _("Next maze")
        elif self.run.origin.level == CLIMB and not self.active_run.climb_outcome:
            label = _("Skip")
        return self.button(Action.NEW, self.new_maze, label, quiet)

    def _pause(self) -> None:
        self.app.open(Pause(self.app, self, self._pause_choices))

    def _pause_choices(self) -> list[Button]:
        choices = [
            self.button(Action.HINT, self._hint),
            self.button(Action.CHECK, self._nudge),
            self.button(Action.RESTART, self.restart),
        ]
        if not self._is_test:
            choices.append(self._new_maze_button())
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
            self.button(Action.CHECK, self._nudge, quiet=True),
            self.button(Action.UNDO, self.undo, quiet=True),
            self.button(Action.REDO, self.redo, quiet=True),
            self.button(Action.RESTART, self.restart, quiet=True),
            self._new_maze_button(quiet=True),
            self.button(Action.BACK, self._pause, _("Pause"), quiet=True),
        ]
        if self._is_test:
            buttons[5] = self.button(Action.EDIT, self.edit, _("Back to the editor"), quiet=True)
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
