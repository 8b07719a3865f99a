"""The climb: a ladder of mazes on which par moves a player up and anything else moves them down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from game.core.generate.edition2.puzzles.plan import PuzzlePlan
from game.core.generate.levels import LATEST_EDITION
from game.core.generate.recipe import Kind, Recipe
from game.core.play.run import CLIMB, Origin, Run

STREAK = 3  # from this many pars in a row, each is worth two rungs


def _rung(*names: str) -> tuple[Kind, ...]:
    """Each name is a level, or a kind of puzzle and its grade."""
    return tuple(PuzzlePlan(name[:-2], int(name[-1])) if name[-1].isdigit() else name for name in names)


# What each rung may deal, from the bottom. A new tile has a rung to itself, at grade 1.
LADDER = (
    _rung("easy"),
    _rung("keys 1"),
    _rung("one-ways 1"),
    _rung("easy", "keys 2"),
    _rung("ice 1"),
    _rung("one-ways 2", "ice 2"),
    _rung("portals 1"),
    _rung("normal"),
    _rung("mud 1"),
    _rung("portals 2", "mud 2", "keys 2"),
    _rung("switches 1"),
    _rung("switches 2", "normal"),
    _rung("chaser 1"),
    _rung("chaser 2", "mixed 1"),
    _rung("mixed 2"),
    _rung("keys 3", "one-ways 3"),
    _rung("normal", "ice 3"),
    _rung("portals 3", "mud 3"),
    _rung("hard"),
    _rung("switches 3", "chaser 3"),
    _rung("mixed 3"),
    _rung("keys 4", "one-ways 4"),
    _rung("hard", "mud 4"),
    _rung("ice 4", "portals 4"),
    _rung("switches 4", "chaser 4"),
    _rung("expert"),
    _rung("mixed 4"),
    _rung("keys 5", "one-ways 5", "mud 5"),
    _rung("expert", "portals 5"),
    _rung("switches 5", "ice 5"),
    _rung("chaser 5", "ice 5"),
    _rung("mixed 5", "chaser 5"),
)
TOP = len(LADDER)


class Outcome(Enum):
    """The values are stored, so they never change."""

    PAR = "par"
    MISS = "miss"
    HELP = "help"
    SKIP = "skip"


@dataclass(frozen=True)
class Standing:
    rung: int = 1
    best: int = 1
    streak: int = 0

    def after(self, outcome: Outcome) -> "Standing":
        if outcome is not Outcome.PAR:
            return Standing(max(1, self.rung - 1), self.best)
        rung = self.rung + 1
        # A streak never jumps over the rung that brings in a tile which the player has yet to meet.
        if self.streak + 1 >= STREAK and not (rung > self.best and new_tile_on(rung)):
            rung += 1
        return Standing(min(rung, TOP), max(self.best, min(rung, TOP)), self.streak + 1)


def standings(outcomes: Sequence[Outcome]) -> list[Standing]:
    """Where a player stood at first, and after each maze."""
    found = [Standing()]
    for outcome in outcomes:
        found.append(found[-1].after(outcome))
    return found


def new_tile_on(rung: int) -> str | None:
    """The kind of tile that a rung brings in, if any."""
    kind = LADDER[min(rung, TOP) - 1][0]
    return kind.kind if isinstance(kind, PuzzlePlan) and kind.grade == 1 else None


def rung_recipe(rung: int, seed: int) -> Recipe:
    kinds = LADDER[rung - 1]
    return Recipe(kinds[seed % len(kinds)], seed, LATEST_EDITION)


def climb_origin(rung: int, recipe: Recipe) -> Origin:
    return replace(Origin.of(recipe), level=CLIMB, name=str(rung))


def outcome_of(run: Run) -> Outcome | None:
    """Help settles a maze at once, without waiting for the run to end."""
    if run.hinted or run.checked:
        return Outcome.HELP
    if run.finished and not run.practice:
        return Outcome.MISS if run.over else Outcome.PAR
    return None
