"""One maze a day, the same for everybody."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from game.core.recipe import Recipe
from game.core.run import DAILY, Run


def daily_recipe(day: date) -> Recipe:
    return Recipe("hard", day.year * 10000 + day.month * 100 + day.day)


def daily_run(day: date) -> Run:
    run = Run.of(daily_recipe(day))
    run.origin = replace(run.origin, level=DAILY, name=day.isoformat())
    return run


def streak(days: Collection[date], today: date) -> int:
    """Days in a row up to today. Today's maze may still be to come."""
    done = {day.toordinal() for day in days}
    last = today.toordinal() - (today not in days)
    length = 0
    while last - length in done:
        length += 1
    return length
