"""Dealing the mazes of the climb."""

from collections.abc import Callable

from game.core import codes
from game.core.generate.recipe import Recipe
from game.core.play.climb import Outcome, climb_origin, next_kind
from game.core.play.run import Origin, Run
from game.core.search.guide import Guide
from game.i18n.translations import _
from game.ui.app import App
from game.ui.mazes import Maker, fresh_recipe, precomputed
from game.ui.scenes.common.waiting import wait_for


def _maker(rung: int, recipe: Recipe) -> Maker:
    return lambda report: precomputed(Run(climb_origin(rung, recipe), Guide(recipe.build(report))))


def _fresh(app: App) -> Maker:
    rung = app.climbs.standing().rung
    return _maker(rung, fresh_recipe(app.database, next_kind(rung, app.climbs.kinds_dealt())))


def _dealt(app: App) -> tuple[Origin, Maker] | None:
    deal = app.climbs.open_deal()
    if deal and isinstance(recipe := codes.decode(deal.code), Recipe):
        return climb_origin(deal.rung, recipe), _maker(deal.rung, recipe)
    return None


def origin_at_stake(app: App) -> Origin | None:
    dealt = _dealt(app)
    return dealt[0] if dealt else None


def deal_climb(app: App, then: Callable[[Run], object]) -> None:
    """Pass on the maze that is at stake, or else deal a new one on the player's rung."""

    def made(run: Run) -> None:
        if app.climbs.is_at_stake(run):
            then(run)
            return
        app.climbs.deal(run)
        # Only the file knows whether another window dealt first. If it did, both play its maze.
        database = app.database
        wait_for(app, lambda report: database.trouble or database.flush(), lambda _: begin(run))

    def begin(run: Run) -> None:
        if app.climbs.is_at_stake(run) or not (dealt := _dealt(app)):
            then(run)
        else:
            wait_for(app, dealt[1], then)

    dealt = _dealt(app)
    wait_for(app, dealt[1] if dealt else _fresh(app), made)


def settled_text(app: App, outcome: Outcome) -> str:
    """What the last maze did to the player's rung."""
    rung = app.climbs.standing().rung
    if outcome.is_par:
        return _("On to rung {n}!").format(n=rung)
    return _("Next is rung {n}.").format(n=rung)
