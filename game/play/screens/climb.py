"""The screens of the Climb."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.core import codes
from game.core.generate.recipe import MazeKind, Recipe
from game.core.run import Origin, Run
from game.core.search.guide import Guide
from game.i18n.phrases import kind_name
from game.i18n.translations import _
from game.look.themes import mix
from game.play.climb import LADDER, STREAK, ClimbStore, Outcome, climb_origin, next_kind, standings
from game.play.dealing import Maker, fresh_recipe
from game.play.screens.menu import draw_ladder, standing_text
from game.play.screens.starting import resume
from game.storage.runs import precomputed
from game.ui.app import App
from game.ui.art import shapes
from game.ui.canvas import Canvas
from game.ui.dialogs import Dialog
from game.ui.jobs import wait_for
from game.ui.layout import GAP, LARGE, MARGIN, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Widget, centred

# Dealing the mazes of the climb.


def _maker(rung: int, recipe: Recipe) -> Maker:
    return lambda report: precomputed(Run(climb_origin(rung, recipe), Guide(recipe.build(report))))


def _fresh(app: App) -> Maker:
    climbs = ClimbStore(app.database)
    rung = climbs.standing().rung
    return _maker(rung, fresh_recipe(app.database, next_kind(rung, climbs.kinds_dealt())))


def _dealt(app: App) -> tuple[Origin, Maker] | None:
    deal = ClimbStore(app.database).open_deal()
    if deal and isinstance(recipe := codes.decode(deal.code), Recipe):
        return climb_origin(deal.rung, recipe), _maker(deal.rung, recipe)
    return None


def origin_at_stake(app: App) -> Origin | None:
    dealt = _dealt(app)
    return dealt[0] if dealt else None


def deal_climb(app: App, then: Callable[[Run], object]) -> None:
    """Pass on the maze that is at stake, or else deal a new one on the player's rung."""
    climbs = ClimbStore(app.database)

    def made(run: Run) -> None:
        if climbs.is_at_stake(run):
            then(run)
            return
        climbs.deal(run)
        # Only the file knows whether another window dealt first. If it did, both play its maze.
        database = app.database
        wait_for(app, lambda report: database.trouble or database.flush(), lambda _: begin(run))

    def begin(run: Run) -> None:
        if climbs.is_at_stake(run) or not (dealt := _dealt(app)):
            then(run)
        else:
            wait_for(app, dealt[1], then)

    dealt = _dealt(app)
    wait_for(app, dealt[1] if dealt else _fresh(app), made)


def ask_in_climb(app: App, run: Run, question: str, label: str, give_help: Callable[[], object]) -> None:
    """Help is given at once, unless it would cost a rung."""
    if ClimbStore(app.database).is_at_stake(run):
        app.open(Dialog(app, question, _("Help moves you down a rung."), {label: give_help}))
    else:
        give_help()


def settled_text(app: App, outcome: Outcome) -> str:
    """What the last maze did to the player's rung."""
    rung = ClimbStore(app.database).standing().rung
    if outcome.is_par:
        return _("On to rung {n}!").format(n=rung)
    return _("Next is rung {n}.").format(n=rung)


# The climb: where the player stands on the ladder, and how they got there.


MAX_CHARTED = 60
CAPTION = 30


class Climb(Scene):
    def enter(self) -> None:
        self._outcomes, self._origin = ClimbStore(self.app.database).outcomes(), origin_at_stake(self.app)
        self._standings = standings(self._outcomes)
        if self._origin and self._origin.kind:
            self._kinds: Sequence[MazeKind] = [self._origin.kind]
        else:
            self._kinds = LADDER[self._standings[-1].rung - 1]
        self.focus = "climb"

    def _play(self) -> None:
        app = self.app
        if record := app.runs.unfinished_of(self._origin) if self._origin else None:
            resume(app, record)
        else:
            deal_climb(app, app.go.play)

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        label = _("Continue") if self._origin else _("Play rung {n}").format(n=self._standings[-1].rung)
        return self.footer(canvas, self.back_button(), Button("climb", label, self._play))

    def status(self) -> str:
        text = _("Par moves you up, and {n} in a row move you faster. Help, a miss or a skip moves you down.")
        return text.format(n=STREAK)

    def paint(self, canvas: Canvas) -> None:
        theme, standing, area = canvas.theme, self._standings[-1], centred(canvas.content, 9999, 500)
        self.heading(canvas, _("Climb"), standing_text(standing))
        upper = Rect(area.left, area.top + 4, area.width, area.height * 11 // 20)
        canvas.panel(upper, edge=theme.line)
        draw_ladder(canvas, upper.inflate(-2 * MARGIN, -MARGIN - GAP), standing)
        at = upper.left + MARGIN, upper.top + 30
        canvas.text(_("On this rung"), at, SMALL, theme.muted, bold=True)
        for line, kind in enumerate(self._kinds, 1):
            canvas.text(kind_name(kind), (at[0], at[1] + 26 * line), LARGE, bold=True)
        lower = Rect(area.left, upper.bottom + CAPTION, area.width, area.bottom - upper.bottom - CAPTION - 4)
        canvas.text(
            _("Your climb so far"), (lower.left, lower.top - CAPTION / 2), SMALL, theme.muted, bold=True
        )
        self._draw_history(canvas, lower)

    def _draw_history(self, canvas: Canvas, rect: Rect) -> None:
        """The rung after each maze. A par is a star, and anything else is a ring."""
        theme, rungs = canvas.theme, [each.rung for each in self._standings[-MAX_CHARTED - 1 :]]
        canvas.panel(rect, edge=theme.line)
        if not self._outcomes:
            canvas.text(
                _("Nothing yet. The first rung is an easy one."),
                rect.center,
                SMALL,
                theme.muted,
                anchor="center",
            )
            return
        low, high = min(rungs), max(*rungs, min(rungs) + 4)
        plot = Rect(rect.left + 52, rect.top + 20, rect.width - 76, rect.height - 40)
        for rung, y in ((low, plot.bottom), (high, plot.top)):
            canvas.panel(Rect(plot.left, y, plot.width, 1), mix(theme.panel, theme.line, 0.7), radius=0)
            canvas.text(str(rung), (plot.left - 14, y), SMALL, theme.muted, anchor="midright")
        pitch = plot.width / max(20, len(rungs) - 1)
        points = [
            (plot.left + pitch * at, plot.bottom - plot.height * (rung - low) / (high - low))
            for at, rung in enumerate(rungs)
        ]
        for start, end in pairwise(points):
            pygame.draw.aaline(canvas.surface, theme.muted, canvas.pixel(start), canvas.pixel(end))
        for outcome, point in zip(self._outcomes[-MAX_CHARTED:], points[1:], strict=True):
            star, ring = (
                shapes.star(canvas.px(14), theme.star, True),
                shapes.ring(canvas.px(9), theme.muted, 0.22),
            )
            canvas.stamp(star if outcome.is_par else ring, point)
