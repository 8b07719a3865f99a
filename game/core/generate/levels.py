"""The levels. An *edition* is one way of making them from a seed, and a released edition never changes."""

from collections.abc import Mapping

from game.core.generate.edition1.levels import FIRST_EDITION, MeasuredLevel
from game.core.generate.edition2.contest import ContestLevel
from game.core.generate.edition2.levels import SECOND_EDITION

CLASSIC = "classic"
LEVELS: dict[str, ContestLevel | MeasuredLevel] = {**SECOND_EDITION, CLASSIC: FIRST_EDITION[CLASSIC]}
EDITIONS: dict[int, Mapping[str, ContestLevel | MeasuredLevel]] = {1: FIRST_EDITION, 2: LEVELS}
LATEST_EDITION = max(EDITIONS)  # that has levels of its own
