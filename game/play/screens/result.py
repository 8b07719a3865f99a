"""At the goal: the success, the score and the finished board. The shortest route is there on request."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import pygame
from pygame import Rect

from game.core.messages import MeiroError
from game.core.rules import can_tangle
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.look.scenery import with_scenery
from game.look.themes import mix
from game.play.screens.celebration import celebration_of
from game.play.screens.daily import PANEL_WIDTH
from game.play.screens.hud import draw_help_mark
from game.play.screens.modes import Ending, Mode, RunScreen
from game.play.screens.replay import Replay
from game.play.screens.review import open_review
from game.play.sharing import replay_line
from game.ui.app import App
from game.ui.art import shapes
from game.ui.art.shapes import lines
from game.ui.art.sprites import draw_place
from game.ui.board.board import Board
from game.ui.board.camera import steer_camera
from game.ui.board.routes import Links, draw_route, draw_trail, trail_strokes
from game.ui.canvas import Canvas
from game.ui.input import DIRECTIONS, Action, Press
from game.ui.layout import GAP, HEADER, LARGE, LOWER, MARGIN, SMALL, UPPER
from game.ui.scene import Scene
from game.ui.widgets import Widget

SIDE_BY_SIDE = 0.17  # tiles from the middle of the corridor
HEADLINE_SIZE = 32
STAR_SIZE, STAR_DELAY, STAR_SECONDS = 38, 0.16, 0.3
OVERSHOOT_SECONDS = 0.4  # One arrow too many at G must not move the focus off Next.
SETTLE_SECONDS = 0.25  # for the board to make room for the score and the buttons


class Result(Scene):
    def __init__(self, app: App, screen: RunScreen, mode: Mode, board: Board, ending: Ending) -> None:
        super().__init__(app)
        run = mode.run
        self.run, self.news = run, ending.news
        self._screen, self._mode = screen, mode
        self.replay = self._own_replay = Replay(board, run.steps)
        self.celebration = celebration_of(run, ending.milestone)
        self._routes = run.guide.count_routes()
        self.compares = False  # whether the shortest route is shown
        self._beside: Links | None = None  # that route, if it is drawn beside the player's
        links = [frozenset(link) for made in run.steps for link in pairwise(made.path)]
        self._doubled_back = not run.maze.specials and len(set(links)) < len(links)
        self._age: float | None = None  # since the figure reached the goal
        self._copies_replay = False  # Once the result is copied, the same button adds the run to it.
        self._opened_at = app.now
        self._bounds_in_play = board.camera.bounds
        self._settled = 0.0 if board.camera.shows_all and not app.settings.reduced_motion else 1.0
        board.camera.overview = True
        if not run.over:
            board.lift_fog()

    @property
    def board(self) -> Board:
        return self.replay.board

    def enter(self) -> None:
        self.panel = self._mode.result_panel()

    def _compare(self) -> None:
        run, shortest = self.run, self.run.nearest_shortest()
        self.compares = True
        self.board.lift_fog()
        if can_tangle(run.rules):  # One board can't agree with two routes, so the shortest gets its own.
            self.replay = Replay(Board(run.rules, shortest), shortest)
            self.board.camera.overview = True
            self.replay.start()
        else:
            self._beside = Links(run.maze, shortest)

    def _replay(self) -> None:
        self.replay, self.compares = self._own_replay, bool(self._beside)
        self.replay.start()

    def _review(self) -> None:
        open_review(self.app, self.run, self._screen.begin)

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
        self._settled = min(1, self._settled + seconds / SETTLE_SECONDS)
        self.replay.update(seconds, self.app.settings.reduced_motion)
        if self._age is not None:
            self._age += seconds
        elif not self.board.walker.moving:
            self._age = self.app.animated(0)
            self.board.ripple(self.app.theme.star)
            self.board.update(self.app.animated(0))
            self.app.sounds.play(self.celebration.sound)

    def rest(self) -> float:
        is_celebrating = self._age is None or self._age < self.celebration.seconds
        return 0 if is_celebrating or not self.replay.is_at_goal or self.board.moving else math.inf

    def press(self, press: Press) -> None:
        if press.action is Action.BACK:
            self._screen.go_back()
        elif press.action is Action.EDIT or (press.action is Action.TEST and self._mode.is_in_editor):
            self._screen.edit()
        elif press.action is Action.HELP:
            self.app.go.help()
        elif press.action is Action.SAVE:
            self.app.open(self._mode.save_as())
        elif press.action in DIRECTIONS and self.app.now < self._opened_at + OVERSHOOT_SECONDS:
            return
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        onward = self._mode.onward_from_result(self._screen)
        buttons = [
            self.button(onward.action, onward.go, onward.label),
            self.button(Action.RESTART, lambda: self._screen.begin(self.run.again()), _("Try again")),
        ]
        if self.run.over:
            buttons.append(
                self.button(Action.HINT, self._compare, _("Shortest") if self.run.proven else _("Best known"))
            )
        buttons += [self.button(Action.REPLAY, self._replay), self.button(Action.REVIEW, self._review)]
        copy = self.button(Action.COPY, self._copy_result)
        if self._copies_replay:
            copy = self.button(Action.COPY, self._copy_replay, _("Add run"))
        way_out = self._mode.way_out()
        return self.footer(canvas, *buttons, copy, self.button(Action.MENU, way_out.go, way_out.label))

    def status(self) -> str:
        run = self.run
        if self.app.database.trouble:
            return self.app.database.notice()
        if not (run.proven or run.over):
            return _("No shorter route is known, but there may be one.")
        if self.compares or run.stars == 3:
            return ""
        if run.over:
            return ngettext("Can you do it in {n} move?", "Can you do it in {n} moves?", run.par)
        return _("Try again without help, for three stars.")

    def paint(self, canvas: Canvas) -> None:
        stage = canvas.stage.copy()
        if self.panel:
            stage.width -= PANEL_WIDTH + MARGIN
        self._paint_run(canvas.with_stage(stage).with_theme(with_scenery(canvas.theme, self._mode.scenery())))
        if self.panel:
            self.panel.draw(canvas, Rect(stage.topright, (PANEL_WIDTH, stage.height)))
        self._draw_score(canvas)
        if self.run.proven and not (self.app.notice or self.status()):
            _draw_legend(canvas, self._routes, bool(self._beside), self._doubled_back)

    def _paint_run(self, canvas: Canvas) -> None:
        draw_place(canvas.surface, canvas.theme)
        with self.board.drawing(canvas, canvas.stage):
            self._draw_routes(canvas)
        if self._settled < 1:
            self._draw_settling(canvas)
        if self._age is not None:
            self.celebration.draw(canvas, self.board, self._age)

    def _draw_settling(self, canvas: Canvas) -> None:
        """Move the picture of the board part of the way back to where it lay during the run."""
        surface, left = canvas.surface, (1 - self._settled) ** 2
        bounds = self.board.camera.bounds
        if not surface.get_rect().contains(bounds):  # in a window too small for the screen
            return
        between = Rect(
            [round(now + (was - now) * left) for was, now in zip(self._bounds_in_play, bounds, strict=True)]
        )
        picture = pygame.transform.smoothscale(surface.subsurface(bounds), between.size)
        surface.fill(canvas.theme.background)
        draw_place(surface, canvas.theme)
        surface.blit(picture, between)

    def _draw_routes(self, canvas: Canvas) -> None:
        surface, theme, camera, walker = canvas.surface, canvas.theme, self.board.camera, self.board.walker
        is_shortest = self.replay is not self._own_replay or not self.run.over
        if self._beside:
            draw_route(surface, camera, theme, self._beside, aside=-SIDE_BY_SIDE)
            draw_trail(surface, camera, theme, walker, SIDE_BY_SIDE * 1.3)
            return
        # In a puzzle most of the trail is faint, since it may now cross a gate or a crate.
        if self.run.maze.specials or is_shortest:
            faint = mix(theme.floor, theme.route if is_shortest else theme.trail, 0.35)
            theme = replace(theme, trail=faint)
        draw_trail(surface, camera, theme, walker)
        if is_shortest:
            draw_route(surface, camera, theme, self.replay.stretch)

    def _draw_score(self, canvas: Canvas) -> None:
        run, theme, middle = self.run, canvas.theme, HEADER / 2
        headline = _("Perfect!") if run.stars == 3 and run.proven else _("Solved!")
        left = MARGIN + canvas.text(headline, (MARGIN, middle), HEADLINE_SIZE, bold=True) + GAP
        self._draw_stars(canvas, left, middle)
        left += 3 * (STAR_SIZE + 2) + GAP
        right = canvas.area.right - MARGIN

        news = [*([_("First try!")] if run.is_first_try_par else []), *filter(None, [self.news])]
        for text in news:
            width = canvas.measure(text, SMALL, bold=True) + 12
            canvas.tag(text, (left + width / 2, middle), theme.accent)
            left += width + 6
        left += draw_help_mark(canvas, run, (left, middle))

        score, room = phrases.against_par_text(run), right - left - GAP
        canvas.text(score, (right, UPPER - 3), LARGE + 2, anchor="midright", bold=True, width=room)
        details = [phrases.title(run.origin)]
        if self.app.settings.clock or (self.news and run.origin.has_best):
            details.append(phrases.clock_text(run.seconds))
        if run.attempt > 1 or run.practice:
            details.append(_("practice") if run.practice else phrases.attempt_text(run))
        line = canvas.shortened("  ·  ".join(details), room, SMALL)
        canvas.text(line, (right, LOWER - 3), SMALL, theme.muted, anchor="midright")

    def _draw_stars(self, canvas: Canvas, left: float, middle: float) -> None:
        for index in range(3):
            at = left + (index + 0.5) * (STAR_SIZE + 2), middle
            grown = min(1.0, ((self._age or 0) - index * STAR_DELAY) / STAR_SECONDS)
            if grown > 0 and index < self.run.stars:
                size = STAR_SIZE * (grown + 0.6 * math.sin(math.pi * grown))  # overshoots, then settles
                canvas.stamp(shapes.star(canvas.px(size), canvas.theme.star, True), at)
            else:
                canvas.stamp(shapes.star(canvas.px(STAR_SIZE), canvas.theme.muted, False), at)


def _draw_legend(canvas: Canvas, routes: int | None, has_trail: bool, doubled_back: bool) -> None:
    surface, theme, y = canvas.surface, canvas.theme, canvas.status_line.centery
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
    canvas.stamp(shapes.chevron(canvas.px(10), theme.on_route, "R"), (x - sum(widths) + 13, y))
    for times, colour, width in trail_strokes(theme, canvas.px(28)):
        lines(surface, samples[times] if times < len(samples) else [], colour, width)
