"""The levels of the second edition, and its week of daily puzzles."""

from datetime import date

from game.core.generate.edition2.contest import ContestLevel
from game.core.generate.edition2.puzzles.plan import PuzzlePlan

SECOND_EDITION = {
    "easy": ContestLevel(21, 13, par=(26, 34), choices=4, close_calls=3, lures=1),
    "normal": ContestLevel(31, 19, par=(46, 60), choices=10, close_calls=8, lures=3),
    "hard": ContestLevel(47, 27, par=(72, 94), choices=18, close_calls=15, lures=5),
    "expert": ContestLevel(71, 41, par=(112, 146), choices=28, close_calls=24, lures=8),
}

# From Monday to Sunday. There is one kind more than there are days, so Tuesday's takes turns week by week.
WEEK = (
    (PuzzlePlan("keys", 2),),
    (PuzzlePlan("one-ways", 3), PuzzlePlan("portals", 3)),
    (PuzzlePlan("ice", 3),),
    (PuzzlePlan("mud", 4),),
    (PuzzlePlan("switches", 4),),
    (PuzzlePlan("chaser", 4),),
    (PuzzlePlan("mixed", 5),),
)


def puzzle_of_day(day: date) -> PuzzlePlan:
    plans = WEEK[day.weekday()]
    return plans[day.toordinal() // 7 % len(plans)]
