"""One maze a day, the same for everybody."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date, timedelta

from game.core.generate.edition2.levels import puzzle_of_day
from game.core.generate.recipe import DailyPool, Puzzle, Recipe
from game.core.play.run import DAILY, Origin, Run
from game.core.progress import Report, no_progress
from game.core.search.guide import Guide


def daily_recipe(day: date, edition: int | None = None) -> Recipe:
    date_as_number = day.year * 10000 + day.month * 100 + day.day
    if edition == 1:
        return Recipe("hard", date_as_number, edition)
    if edition == 2:
        plan = puzzle_of_day(day)
        return Recipe(Puzzle(plan.kind, plan.grade), date_as_number, edition)
    return Recipe.of(DailyPool(), day.toordinal() - 1, edition)


def daily_origin(day: date, edition: int | None = None) -> Origin:
    return replace(Origin.of(daily_recipe(day, edition)), level=DAILY, name=day.isoformat())


def daily_run(day: date, edition: int | None = None, report: Report = no_progress) -> Run:
    return Run(daily_origin(day, edition), Guide(daily_recipe(day, edition).build(report)))


def day_of(recipe: Recipe, today: date) -> date | None:
    """The day of the past year whose maze this is. A friend further east may be on tomorrow's already."""
    days = (today - timedelta(days=ago) for ago in range(-1, 366))
    return next((day for day in days if daily_recipe(day, recipe.edition) == recipe), None)


def counts_for_streak(day: date, begun_on: date) -> bool:
    """The next day will do, so that crossing time zones breaks no streak."""
    return 0 <= (begun_on - day).days <= 1


def streak(days: Collection[date], today: date) -> int:
    """Days in a row up to today, whose maze may still be to come.

    If the date has gone back, the days that now lie ahead still count.
    """
    done = {day.toordinal() for day in days}
    ends = [day for day in done if day >= today.toordinal() - 1 and day + 1 not in done]
    longest = 0
    for last in ends:
        length = 0
        while last - length in done:
            length += 1
        longest = max(longest, length)
    return longest


def stars_of_week(stars: Mapping[str, int], day: date) -> list[int]:
    """From Monday to Sunday of that day's week, with 0 for an unfinished day. `stars` is by ISO date."""
    monday = day.toordinal() - day.weekday()
    days = (date.fromordinal(min(monday + later, date.max.toordinal())) for later in range(7))
    return [stars.get(each.isoformat(), 0) for each in days]
