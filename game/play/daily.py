"""The streak and the week of the daily maze."""

from collections.abc import Collection, Mapping
from datetime import date

from game.core.run import DAILY
from game.storage.runs import RunStore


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


def daily_streak(runs: RunStore, today: date) -> int:
    days = set()
    for record in runs.of_level(DAILY):
        day = date.fromisoformat(record.origin.name)
        if record.begun_on and counts_for_streak(day, record.begun_on):
            days.add(day)
    return streak(days, today)


def stars_of_week(stars: Mapping[str, int], day: date) -> list[int]:
    """From Monday to Sunday of that day's week, with 0 for an unfinished day. `stars` is by ISO date."""
    monday = day.toordinal() - day.weekday()
    days = (date.fromordinal(min(monday + later, date.max.toordinal())) for later in range(7))
    return [stars.get(each.isoformat(), 0) for each in days]
