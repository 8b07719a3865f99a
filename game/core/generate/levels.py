"""The levels. An *edition* is one way of making them from a seed, and a released edition never changes."""

from collections.abc import Mapping

from game.core.generate.edition1.levels import FIRST_EDITION, MeasuredLevel
from game.core.generate.edition2.contest import ContestLevel

CLASSIC = "classic"
LEVELS: dict[str, ContestLevel | MeasuredLevel] = {
    "easy": ContestLevel(21, 13, par=(26, 34), choices=4, close_calls=3, lures=1),
    "normal": ContestLevel(31, 19, par=(46, 60), choices=10, close_calls=8, lures=3),
    "hard": ContestLevel(47, 27, par=(72, 94), choices=18, close_calls=15, lures=5),
    "expert": ContestLevel(71, 41, par=(112, 146), choices=28, close_calls=24, lures=8),
    CLASSIC: FIRST_EDITION[CLASSIC],
}
EDITIONS: dict[int, Mapping[str, ContestLevel | MeasuredLevel]] = {1: FIRST_EDITION, 2: LEVELS}
LATEST_EDITION = max(EDITIONS)
