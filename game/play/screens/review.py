"""Reviews a run: it marks the mistakes, and replays the run beside a ghost on a shortest route."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import attrgetter

from game.core.run import Run
from game.core.search.guide import Guide
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.look.scenery import with_scenery
from game.play.climb import ClimbStore, Outcome
from game.play.review import Mistake, find_mistakes, is_wholly_judged, mistake_text
from game.play.screens.climb import ask_in_climb
from game.play.screens.hint import RemainingRoute
from game.play.screens.modes import mode_of
from game.ui.app import App
from game.ui.art.sheet import Point
from game.ui.art.sprites import draw_place
from game.ui.board.board import Board
from game.ui.board.camera import steer_camera
from game.ui.board.routes import Walker, draw_route, draw_trail
from game.ui.canvas import Canvas
from game.ui.input import Action, Press
from game.ui.jobs import wait_for
from game.ui.layout import HEADING, LOWER, MARGIN, SMALL, UPPER
from game.ui.scene import Scene
from game.ui.widgets import Timeline, Widget

REPLAY_SECONDS = 0.12  # a move, unless the pieces need longer
MAX_MARKED_MISTAKES = 200  # At most this many mistakes are marked at once.


def open_review(app: App, run: Run, begin: Callable[[Run], None]) -> None:
    """Without a table of every state, the run's moves have first to be searched from."""

    def show(guide: Guide) -> None:
        run.update_par()
        app.runs.tell_of_known_routes(run)
        if not run.proven:
            run.offer_route(run.route)
        app.open(Review(app, run, begin))

    wait_for(app, lambda report: run.guide.think_through(report, run.steps), show)


def open_replay(app: App, replay: Run) -> None:
    """Open the review of a run from elsewhere."""

    def begin(practice: Run) -> None:
        app.home()
        app.go.play(practice)

    def show() -> None:
        app.route_was_shown(replay.maze)  # before a run in play is put away
        ClimbStore(app.database).settle(replay, Outcome.HELP)
        app.home()
        open_review(app, replay, begin)

    ask_in_climb(app, replay, _("Watch the replay?"), _("Show me"), show)


class Review(Scene):
    def __init__(self, app: App, run: Run, begin: Callable[[Run], None]) -> None:
        super().__init__(app)
        self.run, self._begin = run, begin
        self._scenery = mode_of(app, run).scenery()
        self.mistakes = find_mistakes(run.guide, run.steps)
        self._is_wholly_judged = is_wholly_judged(run.guide, run.steps)
        self.board = Board(run.rules, run.steps)
        shortest = run.nearest_shortest()
        self.ghost = Walker(run.rules, shortest)
        # The ghost keeps level by the moves counted, so that it pulls ahead while the player is in mud.
        self._spent = list(accumulate((made.cost for made in run.steps), initial=0))
        self._ghost_spent = list(accumulate(made.cost for made in shortest))
        self._remaining = RemainingRoute(run.guide)
        self._at_move = {mistake.move - 1: mistake for mistake in self.mistakes}
        self._routes = run.guide.count_routes()
        self._until_next_move = 0.0
        self.seek(self.mistakes[0].move - 1 if self.mistakes else 0)
        self.playing = not self.mistakes and not app.settings.reduced_motion
        self.board.arrive()
        self.ghost.arrive()

    def enter(self) -> None:
        self.app.route_was_shown(self.run.maze)

    def seek(self, position: int) -> None:
        """Show the run after so many moves."""
        self.playing = False
        self.position = min(max(position, 0), self.length)
        self.board.walker.seek(self.position)
        self.ghost.seek(bisect_right(self._ghost_spent, self._spent[self.position]))

    @property
    def length(self) -> int:
        return len(self.run.steps)

    @property
    def mistake(self) -> Mistake | None:
        """The mistake that the next move makes, if there is one."""
        return self._at_move.get(self.position)

    def _skip(self, by: int) -> None:
        ahead = [m.move - 1 for m in self.mistakes[::by] if (m.move - 1 - self.position) * by > 0]
        self.seek(ahead[0] if ahead else self.position)

    def _toggle_replay(self) -> None:
        playing = self.playing
        self.seek(0 if self.position == self.length else self.position)
        self.board.arrive()
        self.ghost.arrive()
        self.playing = not playing

    def _take_over(self) -> None:
        can_go_on = not (self.run.finished or self.run.caught)
        self._begin(self.run.taken_over(min(self.position, self.length if can_go_on else self.length - 1)))

    def press(self, press: Press) -> None:
        if press.action in (Action.LEFT, Action.RIGHT):
            self.seek(
                self.position + (10 if press.shift else 1) * (1 if press.action is Action.RIGHT else -1)
            )
        elif press.action is Action.HELP:
            self.app.go.help()
        elif not steer_camera(self.board.camera, press.action):
            super().press(press)

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self.board.camera.zoom(notches)

    def click(self, at: Point) -> None:
        canvas = self.app.canvas
        for mistake in self.mistakes:
            if math.dist(at, self._tag_place(canvas, mistake)) < 18:
                self.seek(mistake.move - 1)

    def update(self, seconds: float) -> None:
        self.board.update(self.app.animated(seconds))
        self.ghost.update(self.app.animated(seconds))
        self._until_next_move -= seconds
        if self.playing and self._until_next_move <= 0:
            self.seek(self.position + 1)
            pace = max([REPLAY_SECONDS, *(animation.move_seconds for animation in self.board.animations)])
            self.playing, self._until_next_move = self.position < self.length, pace

    def rest(self) -> float:
        return 0 if self.playing or self.board.moving or self.ghost.moving else math.inf

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        ticks = [
            mistake.move - 1 for mistake in self.mistakes[:: len(self.mistakes) // MAX_MARKED_MISTAKES + 1]
        ]
        bar = Timeline(
            "timeline",
            self.position,
            self.length,
            self.seek,
            ticks,
            rect=canvas.status_line,
            focusable=False,
        )
        previous = self.button(Action.UP, lambda: self._skip(-1), _("Previous mistake"), quiet=True)
        following = self.button(Action.DOWN, lambda: self._skip(1), _("Next mistake"), quiet=True)
        step = self.button(Action.RIGHT, lambda: self.seek(self.position + 1), _("Step"), quiet=True)
        previous.key, following.key, step.key = "↑", "↓", "←→"
        buttons = [previous, following, step] if self.mistakes else [step]
        return [
            bar,
            *self.footer(
                canvas,
                *buttons,
                self.button(
                    Action.CONFIRM,
                    self._toggle_replay,
                    _("Stop") if self.playing else _("Replay"),
                    quiet=True,
                ),
                self.button(Action.UNDO, self._take_over, _("Take over"), quiet=True),
                self.button(Action.BACK, self.app.back, quiet=True),
            ),
        ]

    def _tag_place(self, canvas: Canvas, mistake: Mistake) -> Point:
        x, y = self.board.camera.pixel(self.run.rules.tile_of(mistake.before))
        return x / canvas.scale, (y - self.board.figure_size(canvas) * 0.55) / canvas.scale - 11

    def paint(self, canvas: Canvas) -> None:
        canvas = canvas.with_theme(with_scenery(canvas.theme, self._scenery))
        board, theme, run, current = self.board, canvas.theme, self.run, self.mistake
        draw_place(canvas.surface, theme)
        with board.drawing(canvas, canvas.stage):
            draw_trail(canvas.surface, board.camera, theme, board.walker)
            if current and current.better and not board.walker.moving:
                self._remaining.follow(current.before)
                draw_route(canvas.surface, board.camera, theme, self._remaining.links)
            board.draw_ghost(canvas, self.ghost)
        placed: list[Point] = []
        # Several mistakes can share a tile. The one on show comes first, and hides the others.
        first = max(
            0, bisect_left(self.mistakes, self.position, key=attrgetter("move")) - MAX_MARKED_MISTAKES // 2
        )
        for mistake in sorted(
            self.mistakes[first : first + MAX_MARKED_MISTAKES], key=lambda mistake: mistake is not current
        ):
            at = self._tag_place(canvas, mistake)
            crowded = any(abs(at[0] - x) < 40 and abs(at[1] - y) < 20 for x, y in placed)
            if not crowded and canvas.stage.inflate(0, 12).collidepoint(at):
                label = "×" if mistake.cost is None else f"+{mistake.cost}"
                canvas.tag(label, at, theme.accent if mistake is current else theme.warning)
                placed.append(at)

        room = canvas.area.width - 2 * MARGIN
        line = _("move {move} of {moves}").format(move=self.position, moves=self.length)
        line = mistake_text(current) if current else line
        canvas.text(phrases.sentence(line), (MARGIN, UPPER), HEADING, bold=True, width=room)
        count = (
            ngettext("{n} mistake", "{n} mistakes", len(self.mistakes)) if self.mistakes else _("no mistakes")
        )
        if not self._is_wholly_judged:
            count = _("too many positions to judge every move")
        details = [
            phrases.title(run.origin),
            phrases.score_text(run) if run.finished else phrases.unfinished_text(run),
            count,
        ]
        if not run.guide.scout:
            details.append(phrases.routes_text(self._routes))
        canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, theme.muted, width=room)
