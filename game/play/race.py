"""The race: reach G before breadth-first search does, in one maze after another."""

from dataclasses import replace

from game.core.generate.recipe import Recipe
from game.core.messages import MeiroError, Progress, no_progress
from game.core.run import RACE, Origin, Run
from game.core.search.guide import Guide
from game.storage.facts import Fact, FactStore

# Tiles a second. A first race then lasts about 25, 35, 45 and 60 seconds.
FIRST_PACES = {"easy": 1.15, "normal": 1.5, "hard": 1.8, "expert": 2.1}
QUICKENING = 1.08  # after each win


def pace(level: str, wins: int) -> float:
    return FIRST_PACES[level] * QUICKENING**wins


def race_run(recipe: Recipe, report: Progress = no_progress) -> Run:
    if recipe.level not in FIRST_PACES:
        raise MeiroError("--race goes with --level {names}", names=", ".join(FIRST_PACES))
    return Run(replace(Origin.of(recipe), level=RACE, name=recipe.level), Guide(recipe.build(report)))


def is_race(run: Run) -> bool:
    """Practice that was taken over from the review of a race is an ordinary walk."""
    return run.origin.level == RACE and run.origin.name in FIRST_PACES and not run.practice


def best_streaks(facts: FactStore) -> dict[str, int]:
    kept = facts.of(Fact.RACE_STREAK)
    return {level: wins if isinstance(wins := kept.get(level), int) else 0 for level in FIRST_PACES}
