"""Dealing the mazes of the climb."""

from collections.abc import Callable, Hashable

from game.core import codes
from game.core.generate.library import LibraryPlan
from game.core.generate.recipe import Recipe
from game.core.play.climb import Outcome, climb_origin, next_kind
from game.core.play.run import CLIMB, Origin, Run
from game.core.search.guide import Guide
from game.i18n.translations import _
from game.storage.seen import next_seed
from game.ui.app import App
from game.ui.mazes import precomputed
from game.ui.prefetch import Maker
from game.ui.scenes.common.waiting import wait_for


def _maker(rung: int, recipe: Recipe) -> Maker:
    return lambda report: precomputed(Run(climb_origin(rung, recipe), Guide(recipe.build(report))))


def _fresh(app: App, rung: int) -> tuple[Hashable, Maker]:
    kind = next_kind(rung, app.climbs.kinds_dealt())
    if isinstance(kind, LibraryPlan):  # It has no key, since a prefetched puzzle might be seen meanwhile.
        return None, _maker(rung, Recipe(kind, next_seed(app.database, kind)))
    return (CLIMB, rung, kind), _maker(rung, Recipe.fresh(kind))


def _dealt(app: App) -> tuple[Origin, Maker] | None:
    deal = app.climbs.open_deal()
    if deal and isinstance(recipe := codes.decode(deal.code), Recipe):
        return climb_origin(deal.rung, recipe), _maker(deal.rung, recipe)
    return None


def origin_at_stake(app: App) -> Origin | None:
    dealt = _dealt(app)
    return dealt[0] if dealt else None


def prepare_climb(app: App, is_playing: bool) -> None:
    """Make ahead what the climb may ask for next. During its maze, that is one for each outcome."""
    standing, dealt = app.climbs.standing(), _dealt(app)
    if dealt and not is_playing:
        app.prefetcher.prepare(dict([dealt]))
    else:
        nexts = [standing.after(Outcome.PAR), standing.after(Outcome.MISS)] if dealt else [standing]
        makers = [_fresh(app, each.rung) for each in nexts]
        app.prefetcher.prepare({key: make for key, make in makers if key})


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
            wait_for(app, app.prefetcher.take(*dealt), then)

    wait_for(app, app.prefetcher.take(*(_dealt(app) or _fresh(app, app.climbs.standing().rung))), made)


def settled_text(app: App, outcome: Outcome) -> str:
    """What the last maze did to the player's rung."""
    rung = app.climbs.standing().rung
    if outcome.is_par:
        return _("On to rung {n}!").format(n=rung)
    return _("Next is rung {n}.").format(n=rung)
