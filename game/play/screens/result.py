"""At the goal: the score, and a replay of the run. After a miss, the shortest route if it is asked for."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from pygame import Rect

from game.core.messages import MeiroError
from game.core.rules import Step, can_tangle
from game.i18n import phrases
from game.i18n.translations import _
from game.play.help import star_limit_text
from game.play.screens.celebration import celebration_of
from game.play.screens.daily import PANEL_WIDTH
from game.play.screens.modes import Ending, Mode, RunScreen
from game.play.screens.review import Review
from game.play.screens.scenery import with_scenery
from game.play.sharing import replay_line
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.sprites import lines
from game.ui.board.board import Board
from game.ui.board.camera import steer_camera
from game.ui.board.routes import MUD_STEP_SECONDS, STEP_SECONDS, Links, draw_route, draw_trail, trail_strokes
from game.ui.canvas import Canvas
from game.ui.dialogs import ask_before_showing
from game.ui.input import Action, Press
from game.ui.scene import Scene
from game.ui.theme import GAP, HEADING, LOWER, MARGIN, SMALL, STATUS, UPPER, Theme, mix
from game.ui.widgets import Widget

# Walks a finished route again on its board, so that the gates, keys and pieces always agree with it.


# A longer replay is speeded up to fit. Where the board changes there is more to follow.
PLAIN_SECONDS, PUZZLE_SECONDS = 3.0, 8.0
MAX_STEPS = 20_000  # going back to the start of a longer route would delay a frame


class Replay:
    def __init__(self, board: Board, steps: Sequence[Step]) -> None:
        """The board has already been given the steps."""
        self.board, self._steps = board, steps
        self._starts: list[float] = []  # when each step begins; empty unless the replay is playing
        self._clock, self._speed = 0.0, 1.0
        self._stretch, self._stretch_end = Links(board.maze), 0

    def start(self) -> None:
        if len(self._steps) > MAX_STEPS:
            return
        *self._starts, seconds = accumulate(map(self._seconds_for, self._steps), initial=0.0)
        most = PUZZLE_SECONDS if can_tangle(self.board.rules) else PLAIN_SECONDS
        self._clock, self._speed = 0.0, max(1.0, seconds / most)
        self._stretch, self._stretch_end = Links(self.board.maze), 0
        self.board.walker.seek(0)
        self.board.arrive()

    def _seconds_for(self, made: Step) -> float:
        own = MUD_STEP_SECONDS if made.cost > 1 else STEP_SECONDS
        sliding = STEP_SECONDS * (len(made.path) - 2)
        return sliding + max([own, *(animation.move_seconds for animation in self.board.animations)])

    def update(self, seconds: float) -> None:
        if self._starts:
            seconds *= self._speed
            self._clock += seconds
            self.board.walker.seek(bisect_right(self._starts, self._clock))
        self.board.update(seconds)
        if self.is_at_goal:
            self._starts = []

    @property
    def is_at_goal(self) -> bool:
        return self.board.walker.moves_shown == len(self._steps)

    @property
    def stretch(self) -> Links:
        """What has been walked since a key, a switch or a push last changed the board."""
        rules, steps = self.board.rules, self._steps
        for index in range(self._stretch_end, self.board.walker.moves_shown):
            before = steps[index - 1].state if index else rules.start
            if rules.maze.specials and not rules.have_same_ways(before, steps[index].state):
                self._stretch = Links(rules.maze)
            self._stretch.add(steps[index])
            self._stretch_end = index + 1
        return self._stretch


# The screen.

SIDE_BY_SIDE = 0.17  # tiles from the middle of the corridor
STAR_SIZE, STAR_DELAY, STAR_SECONDS = 38, 0.16, 0.3


class BesidePanel(Canvas):
    """A canvas whose stage leaves room for the panel on its right."""

    def with_theme(self, theme: Theme) -> "BesidePanel":
        return BesidePanel(self.surface, theme, self.scale)

    @property
    def stage(self) -> Rect:
        stage = super().stage
        stage.width -= PANEL_WIDTH + MARGIN
        return stage


class Result(Scene):
    def __init__(self, app: App, screen: RunScreen, mode: Mode, board: Board, ending: Ending) -> None:
        super().__init__(app)
        run = mode.run
        self.run, self.news = run, ending.news
        self._screen, self._mode = screen, mode
        self.replay = Replay(board, run.steps)
        self.celebration = celebration_of(run, ending.milestone)
        self._is_secret, self._star_limit = False, ""
        self._routes = run.guide.count_routes()
        self.focus = mode.default_action().name
        self.knows_route = not run.over  # after a miss the shortest route is secret until the player asks
        self._beside: Links | None = None  # that route, if it is drawn beside the player's
        links = [frozenset(link) for made in run.steps for link in pairwise(made.path)]
        self._doubled_back = run.over > 0 and len(set(links)) < len(links)  # at par it was no mistake
        self._age: float | None = None  # since the figure reached the goal
        self._awaits_replay = True
        self._copies_replay = False  # Once the result is copied, the same button adds the run to it.
        board.camera.overview = True
        if not run.over:
            board.lift_fog()

    @property
    def board(self) -> Board:
        return self.replay.board

    def enter(self) -> None:
        history = self.app.histories.of(self.run.maze)
        self._is_secret = history.is_secret
        self._star_limit = star_limit_text(self.run, history.is_hinted, history.is_nudged)
        self.panel = self._mode.result_panel()

    def _show_route(self) -> None:
        run, shortest = self.run, self.run.nearest_shortest()
        self.app.histories.route_was_shown(run.maze)
        self.knows_route = True
        self.board.lift_fog()
        if can_tangle(run.rules):  # One board can't agree with two routes, so the shortest gets its own.
            self.replay, self._awaits_replay = Replay(Board(run.rules, shortest), shortest), False
            self.board.camera.overview = True
            if not self.app.settings.reduced_motion:
                self.replay.start()
        else:
            self._beside = Links(run.maze, shortest)

    def _watch(self) -> None:
        ask_before_showing(self.app, self.run.maze, lambda: self.app.go.watch(self.run.maze))

    def _review(self) -> None:
        app = self.app
        ask_before_showing(app, self.run.maze, lambda: app.open(Review(app, self.run, self._screen.begin)))

    def _copy_result(self) -> None:
        self.app.copy(
            self._mode.share_text(), _("The result is copied. Press again to add your run, as a spoiler.")
        )
        self._copies_replay = True

    def _copy_replay(self) -> None:
        self._copies_replay = False
        try:
            text = self._mode.share_text() + "\n" + replay_line(self.run)
        except MeiroError as error:
            self.app.tell_of(error)
        else:
            self.app.copy(text, _("The result is copied with your run. It gives your route away."))

    def update(self, seconds: float) -> None:
        self.replay.update(self.app.animated(seconds))
        if self._age is not None:
            self._age += seconds
        elif not self.board.walker.moving:
            self._age = self.app.animated(0)
            self.board.ripple(self.app.theme.goal)
            self.board.update(self.app.animated(0))
            self.app.sounds.play(self.celebration.sound)
        if self._awaits_replay and (self._age or 0) >= self.celebration.pause:
            self._awaits_replay = False
            if not self.app.settings.reduced_motion:
                self.replay.start()

    def rest(self) -> float:
        is_celebrating = self._age is None or self._age < self.celebration.seconds
        return 0 if is_celebrating or not self.replay.is_at_goal or self.board.moving else math.inf

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self._screen.go_back()
        elif press.action is Action.EDIT or (press.action is Action.TEST and self._mode.is_in_editor):
            self._screen.edit()
        elif press.action is Action.WATCH:
            self._watch()
        elif press.action is Action.HELP:
            self.app.go.help()
        elif press.action is Action.SAVE:
            self.app.open(self._mode.save_as(lambda path, shows_route: None))
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, run, begin = self.app, self.run, self._screen.begin
        onward = self._mode.onward_from_result(self._screen)
        buttons = [self.button(Action.RESTART, lambda: begin(run.again()), _("Try again"))]
        if not self.knows_route:
            buttons.append(self.button(Action.HINT, self._show_route, _("Show me")))
        buttons.append(self.button(onward.action, onward.go, onward.label))
        buttons.append(self.button(Action.REVIEW, self._review))
        if self.knows_route:
            buttons.append(self.button(Action.WATCH, self._watch))
        copy = self.button(Action.COPY, self._copy_result)
        if self._copies_replay:
            copy = self.button(Action.COPY, self._copy_replay, _("Add run"))
        return self.footer(canvas, *buttons, copy, self.button(Action.MENU, app.home))

    def status(self) -> str:
        if self.app.database.trouble:
            return self.app.database.notice()
        if self.knows_route:
            return ""
        if self._is_secret:
            return _("There is a shorter way. Once it is shown, this maze gives one star until tomorrow.")
        return _("There is a shorter way.")

    def paint(self, canvas: Canvas) -> None:
        if self.panel:
            beside = BesidePanel(canvas.surface, canvas.theme, canvas.scale)
            self._paint_run(beside)
            self.panel.draw(canvas, Rect(beside.stage.topright, (PANEL_WIDTH, canvas.stage.height)))
        else:
            self._paint_run(canvas)

    def _paint_run(self, canvas: Canvas) -> None:
        canvas = canvas.with_theme(with_scenery(canvas.theme, self._mode.scenery()))
        with self.board.drawing(canvas, canvas.stage, happy=self._age is not None and self.replay.is_at_goal):
            self._draw_routes(canvas)
        if self._age is not None:
            self.celebration.draw(canvas, self._age)
        self._draw_score(canvas)
        if not (self.app.notice or self.status()):
            _draw_legend(canvas, self._routes, bool(self._beside), self._doubled_back)

    def _draw_routes(self, canvas: Canvas) -> None:
        surface, theme, camera, walker = canvas.surface, canvas.theme, self.board.camera, self.board.walker
        if self.knows_route and not self._beside:
            # What was walked before the board last changed is faint: it may now cross a gate or a crate.
            if self.run.maze.specials or not self.replay.is_at_goal:
                faint = mix(theme.floor, theme.route, 0.4)
                draw_trail(surface, camera, replace(theme, trail=faint, doubled=faint, floor=faint), walker)
            draw_route(surface, camera, theme, self.replay.stretch)
            return
        if self._beside:
            draw_route(surface, camera, theme, self._beside, aside=-SIDE_BY_SIDE)
        if not self._doubled_back:
            theme = replace(theme, doubled=theme.trail)
        draw_trail(surface, camera, theme, walker, SIDE_BY_SIDE * 1.3 if self._beside else 0)

    def _draw_score(self, canvas: Canvas) -> None:
        run, theme = self.run, canvas.theme
        middle = (UPPER + LOWER) / 2 - 3
        for index in range(3):
            at = (canvas.area.right - MARGIN - (2.5 - index) * (STAR_SIZE + 4), middle)
            grown = (
                min(1.0, ((self._age or 0) - index * STAR_DELAY) / STAR_SECONDS) if index < run.stars else 0
            )
            if grown > 0:
                size = STAR_SIZE * (grown + 0.6 * math.sin(math.pi * grown))  # overshoots, then settles
                canvas.stamp(sprites.star(canvas.px(size), theme.star, True), at)
            else:
                canvas.stamp(sprites.star(canvas.px(STAR_SIZE), theme.muted, False), at)

        room = canvas.area.width - 2 * MARGIN - 3 * (STAR_SIZE + 8)
        limit_width = canvas.text(
            self._star_limit, (MARGIN + room, UPPER), SMALL, theme.accent, anchor="midright"
        )
        canvas.text(
            phrases.score_text(run.moves, run.par, run.hinted),
            (MARGIN, UPPER),
            HEADING,
            bold=True,
            width=room - limit_width - GAP,
        )
        details = [phrases.title(run.origin), phrases.clock_text(run.seconds)]
        if run.attempt > 1:
            details.append(phrases.attempt_text(run))
        details += phrases.marks(run)
        taken = canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, theme.muted, width=room - 270)
        left = MARGIN + taken + 16
        if run.is_first_try_par:
            width = canvas.measure(_("First try!"), SMALL, bold=True) + 12
            canvas.tag(_("First try!"), (left + width / 2, LOWER), theme.accent)
            left += width + 12
        canvas.text(self.news, (left, LOWER), SMALL, theme.accent, bold=True)


def _draw_legend(canvas: Canvas, routes: int | None, has_trail: bool, doubled_back: bool) -> None:
    surface, theme, y = canvas.surface, canvas.theme, canvas.stage.bottom + STATUS / 2
    labels = [phrases.routes_text(routes)]
    if has_trail:
        labels.append(_("Your route"))
    if has_trail and doubled_back:
        labels.append(_("Doubled back"))
    widths = [canvas.measure(label, SMALL) + 64 for label in labels]
    x = canvas.area.centerx - sum(widths) / 2 + 12
    samples = []
    for label, width in zip(labels, widths, strict=True):
        samples.append([(canvas.pixel((x, y)), canvas.pixel((x + 26, y)))])
        canvas.text(label, (x + 38, y), SMALL, theme.muted)
        x += width
    lines(surface, samples[0], theme.route, canvas.px(10))
    canvas.stamp(sprites.chevron(canvas.px(10), theme.on_route, "R"), (x - sum(widths) + 13, y))
    for times, colour, width in trail_strokes(theme, canvas.px(28)):
        lines(surface, samples[times] if times < len(samples) else [], colour, width)
