"""At the goal: the score, and a replay of the run. After a miss, the shortest route if it is asked for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from game.core.errors import MeiroError
from game.core.play.guidance import can_tangle
from game.core.play.run import CLIMB, FILE, PUZZLE, Run
from game.i18n import phrases
from game.i18n.translations import _, explain
from game.storage.packs import PackPlace
from game.ui.app import App
from game.ui.art import sprites
from game.ui.art.strokes import lines
from game.ui.board.board import Board
from game.ui.board.links import Links
from game.ui.board.replay import Replay
from game.ui.board.routes import draw_route, draw_trail, trail_strokes
from game.ui.canvas import Canvas
from game.ui.input.actions import Action, Press
from game.ui.mazes import puzzles
from game.ui.scene import Scene
from game.ui.scenery import scenery_of, with_scenery
from game.ui.scenes.common.dialog import ask_before_showing
from game.ui.scenes.common.hud import LOWER, UPPER, steer_camera
from game.ui.scenes.common.save_as import SaveAs
from game.ui.scenes.play.celebration import celebration_of
from game.ui.theme import GAP, HEADING, MARGIN, SMALL, STATUS, mix
from game.ui.widgets import Widget

SIDE_BY_SIDE = 0.17  # tiles from the middle of the corridor
STAR_SIZE, STAR_DELAY, STAR_SECONDS = 38, 0.16, 0.3


class Result(Scene):
    def __init__(
        self,
        app: App,
        run: Run,
        board: Board,
        news: str,
        begin: Callable[[Run], None],
        new_maze: Callable[[], None],
        edit: Callable[[], None],
        place: PackPlace | None = None,
    ) -> None:
        super().__init__(app)
        self.run, self.news, self._place = run, news, place
        self.replay = Replay(board, run.steps)
        self.celebration = celebration_of(run, app.runs)
        self._begin, self._new_maze, self._edit = begin, new_maze, edit
        self._is_secret, self._star_limit = False, ""
        self._routes = run.guide.count_routes()
        has_next = place or run.origin.level != FILE
        self.focus = (Action.NEW if has_next and not run.over else Action.RESTART).name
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
        self._star_limit = phrases.star_limit_text(self.run, history.is_hinted, history.is_nudged)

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
        ask_before_showing(app, self.run.maze, lambda: app.go.review(self.run, self._begin))

    def share_text(self) -> str:
        return phrases.share_text(self.run)

    def _copy_result(self) -> None:
        self.app.copy(
            self.share_text(), _("The result is copied. Press again to add your run, as a spoiler.")
        )
        self._copies_replay = True

    def _copy_replay(self) -> None:
        self._copies_replay = False
        try:
            text = self.share_text() + "\n" + phrases.replay_line(self.run)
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
            self.app.back(to=self.app.scenes[-3])  # to wherever the maze was chosen
        elif press.action is Action.EDIT or (press.action is Action.TEST and self.run.origin.level == FILE):
            self._edit()
        elif press.action is Action.WATCH:
            self._watch()
        elif press.action is Action.HELP:
            self.app.go.help()
        elif press.action is Action.SAVE:
            self.app.open(SaveAs.of_run(self.app, self.run))
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        app, run, begin = self.app, self.run, self._begin
        onward = self.button(Action.NEW, self._new_maze, _("Next maze"))
        if run.origin.level == PUZZLE and run.origin.name == list(puzzles())[-1]:
            onward = self.button(Action.NEW, self._end_campaign, _("Finish"))
        elif self._place and self._place.is_last:
            onward = self.button(Action.NEW, self._new_maze, _("Finish"))
        elif run.origin.level == FILE and not self._place:
            onward = self.button(Action.EDIT, self._edit)
        buttons = [self.button(Action.RESTART, lambda: begin(run.again()), _("Try again"))]
        if not self.knows_route:
            buttons.append(self.button(Action.HINT, self._show_route, _("Show me")))
        buttons += [onward, self.button(Action.REVIEW, self._review)]
        if self.knows_route:
            buttons.append(self.button(Action.WATCH, self._watch))
        copy = self.button(Action.COPY, self._copy_result)
        if self._copies_replay:
            copy = self.button(Action.COPY, self._copy_replay, _("Add run"))
        return self.footer(canvas, *buttons, copy, self.button(Action.MENU, app.home))

    def _end_campaign(self) -> None:
        self.press(Press(Action.BACK))
        self.app.tell(_("That was the last puzzle. Well done! Are there any stars left to win?"))

    def status(self) -> str:
        if self.app.database.trouble:
            return explain(self.app.database.trouble_message)
        if self.knows_route:
            return ""
        if self._is_secret:
            return _("There is a shorter way. Once it is shown, this maze gives one star until tomorrow.")
        return _("There is a shorter way.")

    def paint(self, canvas: Canvas) -> None:
        canvas = canvas.with_theme(with_scenery(canvas.theme, scenery_of(self.run.origin)))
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
        news = self.news
        if self.celebration.milestone and run.origin.level != CLIMB:  # there the new rung matters more
            news = self.celebration.milestone
        canvas.text(news, (left, LOWER), SMALL, theme.accent, bold=True)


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
